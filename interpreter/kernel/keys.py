"""A position's key: 63 bits that are equal for positions which no rule can tell apart.

It is a sum of scrambled facts, so their order does not count. No fact has the id of a copy: all that the position
says of an item (its kind, place, variables, and who holds it in mind) is summed up as one fact.

Two things can still depend on what such a key leaves out: which of two moves of one spelling is made, and which
turn `times-stood` forgets first. Whoever meets either can ask for fine keys, which have every id and every order.
"""

from patamat.dsl import limits
from patamat.interpreter.abi.key_tables import BASE, FIRST_OWNER, HAS_ITEMS, HOLDS, OWNERS_END, ROW_SLOTS
from patamat.interpreter.ir.pausing import BOOKKEEPING_MARK, ITEM_MARK
from patamat.interpreter.kernel.chance import MASK, scramble
from patamat.interpreter.kernel.prelude import game, inline, mem


def fact(subject: int, value: int) -> int:
    return scramble((((subject + 1) * 0x1E3779B97F4A7C15) & MASK) ^ (value & MASK))


@inline
def is_item(thing: int) -> int:
    return game.first_item <= thing < game.items_end


@inline
def add_trait(item: int, subject: int, value: int) -> None:
    mem[game.keys.traits + item] = (mem[game.keys.traits + item] + fact(subject, value)) & MASK


def position_key() -> int:
    """Of the game in memory, which is paused or over."""
    is_fine = mem[game.keys.is_fine]
    for item in range(game.first_item, game.items_end):
        mem[game.keys.traits + item] = (item if is_fine else mem[game.keys.kind + item]) << 32 | mem[game.place + item]
        if is_fine:
            add_trait(item, game.previous, mem[game.previous + item])
        if game.keys.reads_knowledge:
            add_trait(item, game.known, mem[game.known + item] << 20 | mem[game.seen + item])
    for index in range(mem[game.keys.ordered]):
        note_order(mem[game.keys.ordered + 1 + index])
    key = key_of_variables(mem[game.keys.variables + (0 if mem[game.over] else mem[game.decision])])
    for seat in range(1, game.seats + 1):
        promised = 0 if mem[game.over] else 2 * mem[game.again + seat] + mem[game.miss + seat]
        key = (key + fact(game.rank + seat, 4 * mem[game.rank + seat] + promised)) & MASK
    if not mem[game.over]:
        key = (key + key_of_script()) & MASK
    for item in range(game.first_item, game.items_end):
        key = (key + scramble(mem[game.keys.traits + item])) & MASK
    return key


def note_order(place: int) -> None:
    for is_card in range(1 + game.has_cards):
        item = mem[game.first + place + is_card * game.card_lists]
        index = 0
        while item:
            add_trait(item, game.next, index)
            item = mem[game.next + item]
            index += 1


def key_of_variables(rows: int) -> int:
    key = 0
    for index in range(mem[rows]):
        row = rows + 1 + index * ROW_SLOTS
        stride = mem[row + HOLDS] + 1
        for owner in range(mem[row + FIRST_OWNER], mem[row + OWNERS_END]):
            at = mem[row + BASE] + owner * stride
            for offset in range(1 + (mem[at] if stride > 1 else 0)):
                value = mem[at + offset]
                if is_item(owner):
                    add_trait(owner, mem[row + BASE] + mem[row + FIRST_OWNER] * stride + offset, value)
                elif mem[row + HAS_ITEMS] and (offset or stride == 1) and is_item(value):
                    add_trait(value, at + offset, 0)
                else:
                    key = (key + fact(at + offset, value)) & MASK
    return key


def key_of_script() -> int:
    """Whose turn it is, where the script stands, what it holds, and how the earlier turns began."""
    key = fact(game.turn, mem[game.turn] << 32 | mem[game.ranked_first] << 16 | mem[game.ranked_last])
    for address in range(game.stack, mem[game.stack_pointer]):
        value = mem[address]
        if ITEM_MARK <= value < BOOKKEEPING_MARK and is_item(value - ITEM_MARK):
            add_trait(value - ITEM_MARK, address, 0)
        elif value < BOOKKEEPING_MARK:
            key = (key + fact(address, value)) & MASK
    for index in range(mem[game.keys.earlier]):
        earlier = mem[game.keys.earlier + 1 + index]
        for turn in range(min(mem[earlier], limits.REMEMBERED_TURNS)):
            key = (key + fact(earlier + turn * mem[game.keys.is_fine], mem[earlier + 1 + turn])) & MASK
        if mem[earlier] > limits.REMEMBERED_TURNS:
            key = (key + fact(earlier - 1, mem[earlier] % limits.REMEMBERED_TURNS)) & MASK
            mem[game.keys.is_too_coarse] = not mem[game.keys.is_fine]
    return key
