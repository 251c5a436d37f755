"""Bends a deal of the cards that a seat does not know to what it believes, and to what it has forgotten.

A deal is `secrets.renamed`: for each real card, the one that is imagined in its place.
"""

from patamat.interpreter.kernel.chance import below
from patamat.interpreter.kernel.prelude import game, inline, ir, mem, past, secrets

_FEWEST_SWEEPS, _MOST_SWEEPS, _TRIES_FOR_A_MISFIT = 2, 12, 8


@inline
def knows(seat: int, card: int) -> int:
    return mem[game.known + card] >> seat & 1


@inline
def is_a_hand(place: int) -> int:
    return mem[game.owner + place] and mem[game.seen_by + place] == 1 << mem[game.owner + place]


def list_spots(seat: int, count: int) -> None:
    """Of the `count` cards that are lined up."""
    spots = 0
    for index in range(count):
        card = mem[secrets.order + index]
        if not knows(seat, card):
            mem[past.deal.real + spots] = card
            mem[past.deal.before + spots] = mem[past.mark + mem[game.place + card]]
            mem[past.deal.pinned + spots] = 0
            spots += 1
    mem[past.deal.spots] = spots


@inline
def card_in(spot: int) -> int:
    return mem[secrets.renamed + mem[past.deal.real + spot]]


@inline
def face_in(spot: int) -> int:
    return mem[secrets.first_copy + card_in(spot)]


@inline
def swap_cards(one: int, other: int) -> None:
    card = mem[secrets.renamed + one]
    mem[secrets.renamed + one] = mem[secrets.renamed + other]
    mem[secrets.renamed + other] = card


def swap_spots(one: int, other: int) -> None:
    swap_cards(mem[past.deal.real + one], mem[past.deal.real + other])


@inline
def have_one_back(one: int, other: int) -> int:
    return mem[secrets.back + mem[past.deal.real + one]] == mem[secrets.back + mem[past.deal.real + other]]


@inline
def may_swap(one: int, other: int) -> int:
    return not mem[past.deal.pinned + one] | mem[past.deal.pinned + other] and have_one_back(one, other)


@inline
def is_barred(belief: int, face: int, spot: int) -> int:
    return mem[belief + past.barred + face] & mem[past.deal.before + spot] != 0


def unserved(belief: int) -> int:
    """How many times a zone holds none of the cards of which it is believed to hold one."""
    wanting = mem[belief + past.held]
    for spot in range(mem[past.deal.spots] if wanting else 0):
        wanting = wanting & ~(mem[belief + past.serves + face_in(spot)] & mem[past.deal.before + spot])
    return ir.bit_count(wanting)


def misfits(belief: int) -> int:
    count = unserved(belief)
    for spot in range(mem[past.deal.spots]):
        count += is_barred(belief, face_in(spot), spot)
    return count


def swap_unless_worse(belief: int, one: int, other: int) -> int:
    """Whether it swapped them."""
    a = face_in(one)
    b = face_in(other)
    harm = is_barred(belief, a, other) + is_barred(belief, b, one)
    harm -= is_barred(belief, a, one) + is_barred(belief, b, other)
    if harm > 0:
        return 0
    serves = mem[belief + past.serves + a] != mem[belief + past.serves + b]
    if serves:
        harm -= unserved(belief)
    swap_spots(one, other)
    if serves and harm + unserved(belief) > 0:
        swap_spots(one, other)
        return 0
    return 1


def fit_deal(belief: int) -> int:
    """Swaps cards at random, never for the worse. Gives whether the deal then fits the belief."""
    spots = mem[past.deal.spots]
    for sweep in range(1, _MOST_SWEEPS + 1):
        for spot in range(spots):
            for _ in range(_TRIES_FOR_A_MISFIT):
                other = below(spots)
                if may_swap(spot, other):
                    swap_unless_worse(belief, spot, other)
                if not is_barred(belief, face_in(spot), spot):
                    break
        if sweep >= _FEWEST_SWEEPS and not misfits(belief):
            return 1
    return 0


def is_blank(belief: int) -> int:
    for slot in range(past.belief_slots):
        if mem[belief + slot]:
            return 0
    return 1


def last_glimpse(card: int) -> int:
    """Nobody can tell which copy lies where in a hand."""
    if is_a_hand(mem[game.place + card]):
        return mem[past.face_glimpsed + mem[secrets.first_copy + card]]
    return mem[past.glimpsed + card]


@inline
def is_only_remembered(seat: int, card: int) -> int:
    return knows(seat, card) and not mem[game.seen + card] >> seat & 1


def mix_up_faded_cards(seat: int, count: int) -> None:
    """The seat still knows which cards it has seen, and in which places, but not which was where."""
    for back in range(secrets.backs):
        faded = 0
        for index in range(count):
            card = mem[secrets.order + index]
            is_hidden = mem[secrets.back + card] == back and is_only_remembered(seat, card)
            if is_hidden and last_glimpse(card) < mem[past.fading_before]:
                mem[secrets.pool + faded] = card
                faded += 1
                swap_cards(card, mem[secrets.pool + below(faded)])
