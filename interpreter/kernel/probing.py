"""Plays games for `check`: writes their moves down, and compares the effects of moves that are spelt alike.

`pad` is the address of a block of scratch memory, and the names in capitals are places in it.
"""

from patamat.dsl import limits
from patamat.interpreter.kernel.bots import choose_greedily, finish_thinking
from patamat.interpreter.kernel.chance import MASK, below, scramble, seed_random
from patamat.interpreter.kernel.offers import first_with_number, forget_numbers, offer_numbered
from patamat.interpreter.kernel.play import (
    play,
    play_at_random,
    restore_state,
    save_state,
    score_of,
    start,
    test_claims_here,
)
from patamat.interpreter.kernel.prelude import game, mem
from patamat.interpreter.kernel.search import chance_offer

#: The addresses of tables: what each item is alike to, scratch for each item, the variables, a copy of the state.
ALIKE, MARKS, VARIABLES, SAVED = range(4)
#: How many rows the table of variables has, and how many of them (the first) outlast a turn.
ROWS, LASTING_ROWS = 4, 5
#: Of this game: its number, the moves made, those of the set-up, and the last at which something happened.
STREAM, MADE, SETUP_MOVES, LAST_EVENT, LAST_LOOK = range(6, 11)
#: A hash of the whole game, to tell whether two sets of rules played it alike.
SIGNATURE = 11
#: The effort so far, in units that depend on no clock; and the part of it that went into twins.
EFFORT, TWIN_EFFORT = 12, 13
#: Which twins to compare: `NO_TWINS`, `ANY_TWINS`, or those of one move number. And whether it is doing so now.
TWINS_OF, COMPARING = 14, 15
NO_TWINS, ANY_TWINS = -2, -1
#: The number of the move that has two effects, and the payloads of both.
TWIN_NUMBER, TWIN_A, TWIN_B = 16, 17, 18
BOT_FAILED = 19
#: The players' moves have the numbers below this one.
DECISIONS = 20
MOST_PAIRS, LOG_SIZE = 16, 32_768
PAIRS = 21
SCRIPT = PAIRS + 3 * MOST_PAIRS
LOG = SCRIPT + LOG_SIZE
PAD_SLOTS = LOG + LOG_SIZE
#: A row of the table of variables: the address, how many it holds, the owner, whether it holds things, a salt.
ROW_SLOTS = 5

GOING_ON, OVER, TWO_EFFECTS = range(3)
_LOOKS_EVERY = 64


def blend(hash: int, value: int) -> int:
    return scramble((hash * 31 + value + 1) & MASK)


def likeness(pad: int, thing: int) -> int:
    """Two pieces or cards are the same to the rules if they are alike and lie in one place."""
    if game.first_item <= thing < game.items_end:
        return blend(mem[mem[pad + ALIKE] + thing], mem[game.place + thing])
    return thing


def fingerprint(pad: int, rows: int) -> int:
    """Where things are and what the variables hold, in whatever order, and whichever of two alike things is which."""
    marks = mem[pad + MARKS]
    total = 0
    for item in range(game.first_item, game.items_end):
        mem[marks + item] = likeness(pad, item)
    for index in range(rows):
        row = mem[pad + VARIABLES] + index * ROW_SLOTS
        at = mem[row]
        end = at + 1
        if mem[row + 1]:
            end += mem[at]
            at += 1
        held = 0
        for address in range(at, end):
            held += blend(mem[row + 4], likeness(pad, mem[address]) if mem[row + 3] else mem[address])
        owner = mem[row + 2]
        if game.first_item <= owner < game.items_end:
            mem[marks + owner] = (mem[marks + owner] + held) & MASK
        else:
            total += blend(held, owner)
    for item in range(game.first_item, game.items_end):
        total += scramble(mem[marks + item])
    for seat in range(1, game.seats + 1):
        total = blend(total, mem[game.rank + seat])
    return total


def effect_of(pad: int, payload: int) -> int:
    restore_state(mem[pad + SAVED])
    play(payload)
    total = fingerprint(pad, mem[pad + ROWS])
    mem[pad + TWIN_EFFORT] += 10 + mem[game.offers] + (game.items_end - game.first_item + mem[pad + ROWS]) // 4
    if mem[game.over]:
        return total
    for seat in range(1, game.seats + 1):
        total = blend(blend(total, mem[game.again + seat]), mem[game.miss + seat])
    for index in range(mem[game.offers]):
        total += blend(mem[game.offer_numbers + index], mem[game.offer_weights + index])
    return blend(blend(total, mem[game.turn]), mem[game.actor])


def note_pairs(pad: int) -> int:
    """Offers every candidate, and notes some that have the spelling of an earlier one. Gives their number."""
    mem[game.keep_twins] = 1
    play_at_random(0)
    mem[game.keep_twins] = 0
    forget_numbers()
    count = mem[game.offers]
    mem[pad + TWIN_EFFORT] += 4 + count
    pairs = 0
    for index in range(count):
        number = mem[game.offer_numbers + index]
        first = first_with_number(number, index)
        if first != index and (mem[pad + TWINS_OF] == ANY_TWINS or mem[pad + TWINS_OF] == number):
            # Once the list is full, each later pair has a fair chance to take a place in it.
            slot = pairs if pairs < MOST_PAIRS else blend(mem[pad + MADE], index) % (pairs + 1)
            pairs += 1
            if slot < MOST_PAIRS:
                mem[pad + PAIRS + 3 * slot] = number
                mem[pad + PAIRS + 3 * slot + 1] = mem[game.offer_payloads + first]
                mem[pad + PAIRS + 3 * slot + 2] = mem[game.offer_payloads + index]
    return min(pairs, MOST_PAIRS)


def has_two_effects(pad: int) -> int:
    mem[pad + COMPARING] = 1
    spellings = mem[game.offers]
    pairs = note_pairs(pad)
    found = 0
    if pairs:
        save_state(mem[pad + SAVED])
        for index in range(pairs):
            pair = pad + PAIRS + 3 * index
            if effect_of(pad, mem[pair + 1]) != effect_of(pad, mem[pair + 2]):
                for slot in range(3):
                    mem[pad + TWIN_NUMBER + slot] = mem[pair + slot]
                found = 1
                break
        restore_state(mem[pad + SAVED])
    if pairs or mem[game.offers] != spellings:
        play_at_random(0)
    mem[pad + COMPARING] = 0
    return found


def begin_probe(pad: int, stream: int) -> None:
    for place in range(MADE, SIGNATURE + 1):
        mem[pad + place] = 0
    mem[pad + STREAM] = stream
    mem[pad + COMPARING] = 0
    mem[pad + EFFORT] += 20 + game.journal // 16
    mem[game.keep_twins] = 0
    seed_random(0, stream)
    start(0)
    test_claims_here()


def make_offer(pad: int, index: int) -> None:
    """The move is written down first, so that the log ends with the one that fails."""
    made = mem[pad + MADE]
    if made < LOG_SIZE:
        mem[pad + LOG + made] = mem[game.offer_numbers + index]
    mem[pad + MADE] = made + 1
    mem[pad + SETUP_MOVES] += mem[game.in_setup]
    if mem[game.actor]:
        mem[pad + LAST_EVENT] = made + 1
    mem[pad + SIGNATURE] = blend(mem[pad + SIGNATURE], (mem[game.offers] * 32 + mem[game.actor]) * 32 + mem[game.turn])
    play(mem[game.offer_payloads + index])
    mem[pad + EFFORT] += 4 + mem[game.offers] + (limits.WORK - mem[game.work]) // 256
    test_claims_here()
    if mem[game.over] or made % _LOOKS_EVERY == 0:
        take_a_look(pad)


def take_a_look(pad: int) -> None:
    look = fingerprint(pad, mem[pad + LASTING_ROWS])
    if look != mem[pad + LAST_LOOK]:
        mem[pad + LAST_LOOK] = look
        mem[pad + LAST_EVENT] = mem[pad + MADE]
    if game.has_hidden_items:
        for item in range(game.first_item, game.items_end):
            look = blend(look, mem[game.seen + item] * 65_536 + mem[game.known + item])
    if mem[game.over]:
        for seat in range(1, game.seats + 1):
            look = blend(look, score_of(seat))
    mem[pad + SIGNATURE] = blend(mem[pad + SIGNATURE], look)


def offer_at_random() -> int:
    return below(mem[game.offers]) if mem[game.actor] else chance_offer()


def offer_by_hints(pad: int) -> int:
    count = mem[game.offers]
    mem[pad + EFFORT] += count * (16 + count)
    return choose_greedily(mem[pad + STREAM], mem[pad + MADE])


def forget_failed_thought(pad: int) -> None:
    """The bot met an error in a game that it only imagined. The next move is left to chance."""
    finish_thinking()
    mem[pad + BOT_FAILED] = 1


def probe(pad: int, last_move: int, bot_from: int, last_effort: int) -> int:
    """Plays on at random, and by the hints from the move `bot_from`, until either limit."""
    while not mem[game.over]:
        if mem[pad + MADE] >= last_move or mem[pad + EFFORT] >= last_effort:
            return GOING_ON
        is_due = mem[pad + TWINS_OF] != NO_TWINS and mem[pad + TWIN_EFFORT] <= mem[pad + EFFORT] + 50_000
        if is_due and mem[game.actor] and has_two_effects(pad):
            return TWO_EFFECTS
        thinks = mem[game.actor] and mem[game.offers] > 1 and mem[pad + MADE] >= bot_from and not mem[pad + BOT_FAILED]
        mem[pad + BOT_FAILED] = 0
        make_offer(pad, offer_by_hints(pad) if thinks else offer_at_random())
    return OVER


def follow_script(pad: int, length: int) -> int:
    """Passes over a move that is not legal when its turn comes; but a player who is to move makes another."""
    for step in range(length + 1):
        if mem[game.over]:
            return OVER
        is_due = mem[pad + TWINS_OF] >= 0 and offer_numbered(mem[pad + TWINS_OF]) >= 0
        if is_due and mem[game.actor] and has_two_effects(pad):
            return TWO_EFFECTS
        index = offer_numbered(mem[pad + SCRIPT + step]) if step < length else -1
        if index >= 0 or (step < length and mem[game.actor] and mem[pad + SCRIPT + step] < mem[pad + DECISIONS]):
            make_offer(pad, max(index, 0))
    return GOING_ON
