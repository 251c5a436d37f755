"""A book of the best moves, and play by it. It is a hash set of pairs of keys: before a move, and after it.

A book's first slot has the mask of its table, which follows.
"""

from patamat.interpreter.kernel import batches
from patamat.interpreter.kernel.batches import play_bot_batch
from patamat.interpreter.kernel.bots import BOT_STREAMS
from patamat.interpreter.kernel.chance import below, seed_random
from patamat.interpreter.kernel.keys import fact, position_key
from patamat.interpreter.kernel.play import play, play_at_random, restore_state, save_state
from patamat.interpreter.kernel.prelude import game, ir, mem
from patamat.interpreter.kernel.solving import graph as g
from patamat.interpreter.kernel.solving.components import edges_end

#: Stands for the perfect bot on a batch's sheet, where the other bots have numbers from 0 up.
PERFECT = -1


def entry_for(before: int, after: int) -> int:
    return fact(before, after) | 1


def slot_of_entry(book: int, entry: int) -> int:
    """Where it is, or else the empty slot where it belongs."""
    index = entry >> 1 & mem[book]
    while mem[book + 1 + index] and mem[book + 1 + index] != entry:
        index = (index + 1) & mem[book]
    return book + 1 + index


def write_book(sheet: int, book: int) -> int:
    """Gives the number of best moves. With no book, it only counts them."""
    count = 0
    node = mem[sheet + g.NODES]
    while node < mem[sheet + g.NEXT_NODE]:
        for edge in range(mem[node + g.FIRST_EDGE], edges_end(node) if mem[node + g.FACTS] & g.ACTOR else 0):
            count += mem[edge] & 1
            if book and mem[edge] & 1:
                entry = entry_for(mem[node + g.KEY], mem[(mem[edge] >> g.LOW_BITS) + g.KEY])
                mem[slot_of_entry(book, entry)] = entry
        node += g.NODE_SLOTS
    return count


def best_offer(book: int, seed: int, stream: int) -> int:
    """The index of one of the best moves, drawn by the seed.

    The slots after the book's table are room for a state, and for the moves on offer.
    """
    here = book + 2 + mem[book]
    payloads = here + game.state_slots
    count = mem[game.offers]
    key = position_key()
    random = mem[game.random]
    ir.copy(payloads, game.offer_payloads, count)
    save_state(here)
    seed_random(seed, stream + BOT_STREAMS)
    mem[game.thinking] = 1
    best = 0
    found = 0
    for index in range(count):
        play(mem[payloads + index])
        if mem[slot_of_entry(book, entry_for(key, position_key()))]:
            found += 1
            best = best if below(found) else index
        restore_state(here)
    play_at_random(0)
    mem[game.thinking] = 0
    mem[game.random] = random
    return best


def play_batch_by_book(sheet: int, budget: int) -> None:
    """As `play_bot_batch`. A perfect seat has the book's address for its level."""
    for _ in range(budget):
        seat = sheet + mem[game.actor]
        made = mem[sheet + batches.MADE]
        is_on = mem[sheet + batches.BEGUN] and not mem[game.over] and made < mem[sheet + batches.MOST_MOVES]
        if is_on and not mem[game.thinking] and mem[game.actor] and mem[seat + batches.BOTS] == PERFECT:
            play(
                mem[game.offer_payloads + best_offer(mem[seat + batches.LEVELS], mem[sheet + batches.BOTS_SEED], made)]
            )
            mem[sheet + batches.MADE] = made + 1
        else:
            play_bot_batch(sheet, 1)
