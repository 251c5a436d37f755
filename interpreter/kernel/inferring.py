"""Infers from one turn where the cards that a seat does not know can be.

The turn is played again from its start, with the moves that the seat saw, in many deals. A deal *explains* it if those
moves are legal and the seat ends up seeing what it really saw. A card is barred from a zone if no deal that explains
the turn leaves it there. So the rules need not be understood, and only what the seat saw of the real cards is read.

`turn` is the address of a state whose journal has the turn. The belief of its start is `past.deal.believed`.
"""

from patamat.interpreter.kernel.beliefs import (
    card_in,
    face_in,
    fit_deal,
    have_one_back,
    is_barred,
    knows,
    list_spots,
    may_swap,
    misfits,
    swap_spots,
)
from patamat.interpreter.kernel.chance import MASK, below, scramble, seed_random
from patamat.interpreter.kernel.journal import NUMBER_SHIFT, SECRET
from patamat.interpreter.kernel.offers import offer_numbered
from patamat.interpreter.kernel.play import play, run
from patamat.interpreter.kernel.prelude import game, inline, ir, mem, past, secrets
from patamat.interpreter.kernel.redeal import deal_cards, guess_other_secrets, rename_cards

#: So many deals are tried for a first one that explains the turn. The last of them doubt what was believed.
_DEALS, _TRUSTING_DEALS, _DEALS_WITH_ONE_PINNING = 1_200, 1_000, 200
_DEALS_BEFORE_A_BAR, _SWEEPS_FOR_A_NEED = 6, 4


def sighting(subject: int, value: int) -> int:
    return scramble((subject * 0x1E3779B97F4A7C15 + value) & MASK) >> 16


def look_of(seat: int, item: int) -> int:
    if item < game.first_card:
        return mem[game.owner + item]
    return mem[secrets.first_copy + item] if knows(seat, item) else game.items_end + mem[secrets.back + item]


def sight_after(seat: int, turn: int) -> int:
    """A hash of what the seat can tell of the game in memory. The order of things in a place does not count."""
    turns = mem[game.past_setup] - mem[turn + game.past_setup]
    sight = sighting(0, ((turns * 32 + mem[game.turn]) * 32 + mem[game.actor]) * 2 + mem[game.over])
    for item in range(game.first_item, game.items_end):
        if item >= game.first_card or mem[game.seen + item] >> seat & 1:
            sight += sighting(mem[game.place + item], look_of(seat, item))
    for row in range(mem[past.open_variables]):
        at = past.open_variables + 1 + 3 * row
        for address in range(mem[at], mem[at] + 1 + mem[at + 1] * mem[mem[at]]):
            value = mem[address]
            if mem[at + 2] and address >= mem[at] + mem[at + 1] and game.first_item <= value < game.items_end:
                value = look_of(seat, value)
            sight += sighting(game.items_end + mem[at], value)
    return sight


def rewind(turn: int) -> None:
    ir.copy(0, turn + game.turn_start, game.turn_start_slots)
    mem[game.stack_pointer] = game.stack
    mem[game.past_setup] = mem[turn + game.past_setup]


@inline
def plays_alike(seat: int, turn: int) -> int:
    rewind(turn)
    rename_cards(seat, mem[past.deal.cards])
    guess_other_secrets(seat)
    mem[game.auto] = 0
    run(0)
    mem[game.past_setup] -= 1  # the turn has been counted twice
    for index in range(mem[turn + game.journal_length]):
        move = mem[turn + game.journal_moves + index]
        offer = -1 if mem[game.over] else offer_numbered(move >> NUMBER_SHIFT)
        if offer < 0 or (mem[game.actor] and mem[game.actor] != move & (SECRET - 1)):
            return 0
        play(mem[game.offer_payloads + offer])
    return sight_after(seat, turn) == mem[past.deal.sight]


def explains(seat: int, turn: int) -> int:
    """If the deal does, notes where it leaves the cards. Other secrets are guessed by `luck`, to hold them still."""
    random = mem[game.random]
    seed_random(0, mem[past.deal.luck])
    is_alike = plays_alike(seat, turn)
    mem[game.random] = random
    if not is_alike:
        return 0
    ending = mem[past.deal.ending]
    for card in range(game.first_card, game.items_end):
        mem[past.deal.reached + mem[secrets.first_copy + card]] |= hiding_mark(seat, card, ending)
    for spot in range(mem[past.deal.spots]):
        mem[past.deal.after + spot] = hiding_mark(seat, card_in(spot), ending)
        if mem[past.deal.after + spot] != mem[past.deal.before + spot]:
            served = mem[past.deal.believed + past.serves + face_in(spot)] & mem[past.deal.before + spot]
            mem[past.deal.learnt + past.held] = mem[past.deal.learnt + past.held] & ~served
    return 1


@inline
def hiding_mark(seat: int, card: int, state: int) -> int:
    return 0 if mem[state + game.known + card] >> seat & 1 else mem[past.mark + mem[state + game.place + card]]


@inline
def place_bit(card: int) -> int:
    return 1 << mem[game.place + card] % 61


def mix_deal(belief: int) -> int:
    """Deals the spots that are not pinned anew. Gives whether they fit the belief, if there is one."""
    for spot in range(mem[past.deal.spots]):
        other = below(spot + 1)
        if may_swap(spot, other):
            swap_spots(spot, other)
    return not belief or fit_deal(belief)


def find_explanation(seat: int, turn: int) -> int:
    """A card that came to light where it should is pinned, so that several need not all fall right at once."""
    for number in range(_DEALS):
        for spot in range(0 if number % _DEALS_WITH_ONE_PINNING else mem[past.deal.spots]):
            mem[past.deal.pinned + spot] = 0
        mem[past.deal.luck] = number
        if mix_deal(past.deal.believed if number < _TRUSTING_DEALS else 0):
            is_found = explains(seat, turn)
            for spot in range(mem[past.deal.spots]):
                if knows(seat, card_in(spot)) and mem[past.deal.shown + face_in(spot)] & place_bit(card_in(spot)):
                    mem[past.deal.pinned + spot] = 1
            if is_found:
                return 1
    return 0


def explains_swapped(seat: int, turn: int, one: int, other: int) -> int:
    """1 if so, and then the swap stays. 0 if not; -1 if the deal does not even fit what was believed."""
    swap_spots(one, other)
    found = -1 if misfits(past.deal.believed) else explains(seat, turn)
    if found < 1:
        swap_spots(one, other)
    return found


def explains_mixed(seat: int, turn: int, one: int, other: int) -> int:
    """Likewise, with the card of `one` in `other` and the rest dealt anew."""
    ir.copy(past.deal.kept + game.first_card, secrets.renamed + game.first_card, game.items_end - game.first_card)
    swap_spots(one, other)
    mem[past.deal.pinned + other] += 1
    found = explains(seat, turn) if mix_deal(past.deal.believed) else -1
    mem[past.deal.pinned + other] -= 1
    if found < 1:
        ir.copy(secrets.renamed + game.first_card, past.deal.kept + game.first_card, game.items_end - game.first_card)
    return found


def is_ruled_out(seat: int, turn: int, card: int, mark: int) -> int:
    """Whether the card cannot end in that zone. In doubt, it can."""
    spots = mem[past.deal.spots]
    own = 0
    while card_in(own) != card:
        own += 1
    ways = 0
    failures = 0
    for spot in range(spots):
        leads_there = mem[past.deal.after + spot] == mark and have_one_back(own, spot)
        if leads_there and not is_barred(past.deal.believed, face_in(own), spot):
            mem[secrets.pool + ways] = spot
            ways += 1
    for attempt in range(ways + _DEALS_BEFORE_A_BAR if ways else 0):
        if attempt < ways:
            found = explains_swapped(seat, turn, own, mem[secrets.pool + attempt])
        else:
            found = explains_mixed(seat, turn, own, mem[secrets.pool + below(ways)])
        if found > 0:
            return 0
        failures += found == 0
    return not ways or failures > 0


def learn_bars(seat: int, turn: int) -> None:
    for card in range(game.first_card, game.items_end):
        face = mem[secrets.first_copy + card]
        tried = 0
        for spot in range(0 if mem[secrets.taken + card] else mem[past.deal.spots]):
            mark = mem[past.deal.after + spot]
            is_open = mark & ~(tried | mem[past.deal.reached + face])
            if is_open and mem[past.deal.reached + face] and is_ruled_out(seat, turn, card, mark):
                mem[past.deal.learnt + past.barred + face] |= mark
            tried |= mark
    for face in range(game.first_card, game.items_end):
        at = past.deal.learnt + past.barred + face
        mem[at] = mem[at] & ~mem[past.deal.reached + face]


@inline
def stays(spot: int) -> int:
    return mem[past.deal.after + spot] and mem[past.deal.after + spot] == mem[past.deal.before + spot]


def is_a_fair_swap(one: int, other: int) -> int:
    """Whether it is between two zones, and goes against no bar that was just learnt."""
    if mem[past.deal.before + one] == mem[past.deal.before + other] or not may_swap(one, other):
        return 0
    barred = past.deal.learnt + past.barred
    return not (
        mem[barred + face_in(one)] & mem[past.deal.after + other]
        or mem[barred + face_in(other)] & mem[past.deal.after + one]
    )


def mends(seat: int, turn: int, outside: int, inside: int) -> int:
    """Whether that card would explain the turn, if it lay in the zone of `inside` in another spot. -1 if untold."""
    spots = mem[past.deal.spots]
    first = below(spots)
    for index in range(spots):
        spot = (first + index) % spots
        is_beside = spot != inside and mem[past.deal.before + spot] == mem[past.deal.before + inside]
        if is_beside and stays(spot) and is_a_fair_swap(spot, outside):
            found = explains_swapped(seat, turn, spot, outside)
            if found > 0:
                swap_spots(spot, outside)
            if found >= 0:
                return found
    return -1


def mends_anywhere(seat: int, turn: int, outside: int, inside: int) -> int:
    """Whether the fault was where that card came, and not where it went missing."""
    spots = mem[past.deal.spots]
    for _ in range(_SWEEPS_FOR_A_NEED):
        spot = below(spots)
        is_elsewhere = mem[past.deal.before + spot] != mem[past.deal.before + inside] and may_swap(spot, outside)
        if is_elsewhere and explains_swapped(seat, turn, spot, outside) > 0:
            return 1
    return 0


def learn_need(seat: int, turn: int, inside: int, outside: int) -> None:
    """The deal stopped explaining the turn when a card left `inside` for `outside`. Finds all that would serve too."""
    mark = mem[past.deal.before + inside]
    free = mark & ~mem[past.deal.learnt + past.held]
    bit = free & ~(free - 1)
    if not free or mends_anywhere(seat, turn, outside, inside):
        return
    for _ in range(_SWEEPS_FOR_A_NEED):
        if mends(seat, turn, outside, inside) < 1:
            return
    for face in range(game.first_card, game.items_end):
        mem[past.deal.learnt + past.serves + face] = mem[past.deal.learnt + past.serves + face] & ~bit
    for spot in range(mem[past.deal.spots]):
        is_elsewhere = mem[past.deal.before + spot] != mark and not mem[past.deal.pinned + spot]
        is_possible = not mem[past.deal.learnt + past.barred + face_in(spot)] & mark
        if is_elsewhere and is_possible and mends(seat, turn, spot, inside):
            mem[past.deal.learnt + past.serves + face_in(spot)] |= bit
    mem[past.deal.learnt + past.held] |= bit


def look_for_a_need(seat: int, turn: int) -> None:
    """Swaps card after card out of the hands of those who moved, until the turn can do without it no more."""
    movers = 0
    for index in range(mem[turn + game.journal_length]):
        movers |= 1 << (mem[turn + game.journal_moves + index] & (SECRET - 1))
    spots = mem[past.deal.spots]
    for step in range(_SWEEPS_FOR_A_NEED * spots):
        spot = step % spots
        owner = mem[game.owner + mem[turn + game.turn_start + game.place + mem[past.deal.real + spot]]]
        for _ in range(_SWEEPS_FOR_A_NEED if movers >> owner & 1 and stays(spot) else 0):
            other = below(spots)
            found = explains_swapped(seat, turn, spot, other) if is_a_fair_swap(spot, other) else -1
            if found == 0:
                swap_spots(spot, other)
                learn_need(seat, turn, spot, other)
                return
            if found > 0:
                break


def examine_turn(seat: int, turn: int, ending: int, belief: int) -> None:
    """The game in memory is the real one after those moves. `ending` is the part of a state that `belief` is about.

    It must already hold what is safe to believe in any case, for that stays if nothing explains the turn.
    """
    mem[past.deal.sight] = sight_after(seat, turn)
    mem[past.deal.ending] = ending
    for face in range(game.first_card, game.items_end):
        mem[past.deal.shown + face] = 0
        mem[past.deal.reached + face] = 0
    for card in range(game.first_card, game.items_end):
        mem[past.deal.shown + mem[secrets.first_copy + card]] |= knows(seat, card) * place_bit(card)
    ir.copy(past.deal.learnt, past.deal.believed, past.belief_slots)
    for face in range(game.first_card, game.items_end):
        mem[past.deal.learnt + past.barred + face] = 0
    rewind(turn)
    mem[past.deal.cards] = deal_cards(seat)
    list_spots(seat, mem[past.deal.cards])
    if not mem[past.deal.spots] or not find_explanation(seat, turn):
        return
    if misfits(past.deal.believed):  # so it was wrong
        for slot in range(past.belief_slots):
            mem[belief + slot] = 0
        return
    learn_bars(seat, turn)
    look_for_a_need(seat, turn)
    for face in range(game.first_card, game.items_end):
        mem[past.deal.learnt + past.serves + face] &= mem[past.deal.learnt + past.held]
    ir.copy(belief, past.deal.learnt, past.belief_slots)
