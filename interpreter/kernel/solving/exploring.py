"""Walks all positions that play can come to, breadth first, and notes each once, with its moves as edges."""

from patamat.dsl import limits
from patamat.interpreter.kernel.keys import position_key
from patamat.interpreter.kernel.offers import first_with_number, forget_numbers
from patamat.interpreter.kernel.play import play, play_at_random, restore_state, save_state, score_of, test_claims_here
from patamat.interpreter.kernel.prelude import game, inline, mem
from patamat.interpreter.kernel.solving import graph as g
from patamat.interpreter.kernel.solving.queue import dequeue_state, enqueue_state, has_room_for_state

#: How a call of `explore` ends. With `TOO_COARSE`, positions of one key may go on differently.
GOING_ON, WHOLE, NO_NODES, NO_ROOM, TOO_COARSE = range(5)


def begin_exploring(sheet: int) -> None:
    """From the state in memory. The hash table must be empty."""
    for slot in range(g.NEXT_NODE, g.SKIPS_TWINS):
        mem[sheet + slot] = 0
    mem[sheet + g.NEXT_NODE] = mem[sheet + g.NODES]
    mem[sheet + g.CURRENT] = mem[sheet + g.NODES] - g.NODE_SLOTS
    mem[sheet + g.NEXT_EDGE] = mem[sheet + g.EDGES]
    mem[sheet + g.HEAD] = mem[sheet + g.QUEUE]
    mem[sheet + g.TAIL] = mem[sheet + g.QUEUE]
    mem[game.keys.is_too_coarse] = 0
    save_state(mem[sheet + g.START])
    node_here(sheet, position_key())


def facts_here(sheet: int) -> int:
    if not mem[game.over]:
        return mem[game.actor] + g.CAN_DECIDE if mem[game.actor] else 0
    first = 0
    sides = 0
    for seat in range(1, game.seats + 1):
        if mem[game.rank + seat] == 1:
            sides += not first & mem[game.team + seat]
            first |= 1 << seat
    if first != game.everyone or game.sides == 1:
        mem[sheet + g.WINNERS] |= first
    return g.OVER + g.CAN_END + (sides << g.SIDES_SHIFT) + (first << g.FIRST_SHIFT)


def node_here(sheet: int, key: int) -> int:
    """Gives 0 if it is new, and there is no room for it."""
    if game.has_cards and mem[game.actor] and not mem[game.over]:
        for card in range(game.first_card, game.items_end):
            mem[sheet + g.HAS_SECRETS] |= mem[game.known + card] != game.everyone
    table = mem[sheet + g.TABLE]
    index = key & mem[sheet + g.TABLE_MASK]
    while mem[table + index]:
        if mem[mem[table + index] + g.KEY] == key:
            return mem[table + index]
        index = (index + 1) & mem[sheet + g.TABLE_MASK]
    node = mem[sheet + g.NEXT_NODE]
    if node == mem[sheet + g.NODES_END]:
        return 0
    mem[table + index] = node
    mem[sheet + g.NEXT_NODE] = node + g.NODE_SLOTS
    mem[node + g.KEY] = key
    mem[node + g.ORIGIN] = mem[sheet + g.ARRIVAL]
    mem[node + g.FACTS] = facts_here(sheet)
    mem[node + g.VALUE] = 0
    mem[sheet + g.EFFORT] += mem[game.stack_pointer] >> 4
    if not mem[game.over]:
        enqueue_state(sheet)
    if game.has_score and (mem[game.over] or not mem[game.in_setup]):
        for seat in range(1, game.seats + 1):
            score_of(seat)  # the players are shown it, so it must not fail
    test_claims_here()
    return node


def list_moves(sheet: int) -> None:
    """Lists the moves of one spelling too. Play makes the first, but which is first is no part of a key."""
    mem[sheet + g.LISTING_TWINS] = not mem[sheet + g.SKIPS_TWINS]
    mem[game.keep_twins] = mem[sheet + g.LISTING_TWINS]
    play_at_random(0)
    mem[game.keep_twins] = 0
    mem[sheet + g.LISTING_TWINS] = 0
    forget_numbers()
    for index in range(mem[game.offers]):
        move = sheet + g.LISTED + index * g.MOVE_SLOTS
        mem[move + g.PAYLOAD] = mem[game.offer_payloads + index]
        mem[move + g.NUMBER] = mem[game.offer_numbers + index]
        mem[move + g.WEIGHT] = 1 if mem[game.actor] else mem[game.offer_weights + index]
        mem[move + g.FIRST_TWIN] = first_with_number(mem[game.offer_numbers + index], index)
    mem[sheet + g.MOVES] = mem[game.offers]
    mem[sheet + g.CURSOR] = 0
    save_state(mem[sheet + g.HERE])


@inline
def effort_of_move() -> int:
    slots = (mem[game.stack_pointer] >> 6) + ((game.items_end - game.first_item) >> 1)
    return 8 + mem[game.offers] + slots + (limits.WORK - mem[game.work]) // 256


def explore(sheet: int, last_effort: int) -> int:
    while mem[sheet + g.EFFORT] < last_effort:
        node = mem[sheet + g.CURRENT]
        index = mem[sheet + g.CURSOR]
        if index == mem[sheet + g.MOVES]:
            node += g.NODE_SLOTS
            mem[sheet + g.CURRENT] = node
            mem[node + g.FIRST_EDGE] = mem[sheet + g.NEXT_EDGE]
            if node == mem[sheet + g.NEXT_NODE]:
                return WHOLE
            if not mem[node + g.FACTS] & g.OVER:
                mem[sheet + g.ARRIVAL] = mem[node + g.ORIGIN]
                dequeue_state(sheet)
                list_moves(sheet)
                mem[sheet + g.EFFORT] += effort_of_move()
            continue
        if mem[sheet + g.NEXT_EDGE] == mem[sheet + g.EDGES_END] or not has_room_for_state(sheet):
            return NO_ROOM
        move = sheet + g.LISTED + index * g.MOVE_SLOTS
        twin = sheet + g.LISTED + mem[move + g.FIRST_TWIN] * g.MOVE_SLOTS
        is_twin = twin != move
        # Until it is over, a twin counts as being listed: play never makes it, so its failure is none of the game's.
        mem[sheet + g.LISTING_TWINS] = is_twin
        mem[sheet + g.ARRIVAL] = node << g.LOW_BITS | mem[sheet + g.NEXT_EDGE] - mem[node + g.FIRST_EDGE]
        restore_state(mem[sheet + g.HERE])
        play(mem[move + g.PAYLOAD])
        mem[sheet + g.LISTING_TWINS] = 0
        mem[sheet + g.EFFORT] += effort_of_move()
        key = position_key()
        mem[move + g.KEY_AFTER] = key
        if mem[game.keys.is_too_coarse] or key != mem[twin + g.KEY_AFTER]:
            return TOO_COARSE
        if not is_twin:
            target = node_here(sheet, key)
            if not target:
                return NO_NODES
            mem[mem[sheet + g.NEXT_EDGE]] = target << g.LOW_BITS | mem[move + g.WEIGHT]
            mem[sheet + g.NEXT_EDGE] += 1
        mem[sheet + g.CURSOR] = index + 1
    return GOING_ON


def close_frontier(sheet: int) -> None:
    """After a walk that was cut short: whatever was not looked into may lead anywhere, so it is no dead end."""
    node = max(mem[sheet + g.CURRENT], mem[sheet + g.NODES])
    while node < mem[sheet + g.NEXT_NODE]:
        mem[node + g.FACTS] |= g.CAN_END
        if node > mem[sheet + g.CURRENT]:
            mem[node + g.FIRST_EDGE] = mem[sheet + g.NEXT_EDGE]
        node += g.NODE_SLOTS
    mem[node + g.FIRST_EDGE] = mem[sheet + g.NEXT_EDGE]
