"""Where pieces and cards are, and who sees and knows them."""

from patamat.interpreter.kernel.chance import MASK
from patamat.interpreter.kernel.prelude import game, inline, ir, mem


@inline
def unlink(item: int, lists: int) -> None:
    """`lists` is 0 for a piece, and `game.card_lists` for a card."""
    place = mem[game.place + item] + lists
    before = mem[game.previous + item]
    after = mem[game.next + item]
    mem[game.next + before if before else game.first + place] = after
    mem[game.previous + after if after else game.last + place] = before
    if game.sums_keys and not lists:
        add_to_key(item, place, -1)
    if game.bit_slots and not lists and place < game.cells_end:
        if before | after:
            leave_crowded_cell(item, place)
        else:
            flip_bit(game.occupied, place)
            flip_bit(mem[game.group_bits + item], place)


@inline
def add_to_key(piece: int, place: int, sign: int) -> None:
    at = mem[game.group_bits + piece] + game.bit_slots
    mem[at] = (mem[at] + mem[game.standing_keys + piece] * mem[game.standing_keys + place] * sign) & MASK


@inline
def flip_bit(bits: int, cell: int) -> None:
    at = bits + ((cell - game.first_place) >> 6 if game.bit_slots > 1 else 0)
    mem[at] = ir.unsigned(mem[at]) ^ 1 << ((cell - game.first_place) & 63)


def leave_crowded_cell(item: int, cell: int) -> None:
    mem[game.crowding] -= 1
    other = mem[game.first + cell]
    while other:
        if mem[game.group_bits + other] == mem[game.group_bits + item]:
            return
        other = mem[game.next + other]
    flip_bit(mem[game.group_bits + item], cell)


@inline
def enter_cell(item: int, place: int, lists: int) -> None:
    if game.sums_keys and not lists:
        add_to_key(item, place, 1)
    if game.bit_slots and not lists and place < game.cells_end:
        slot = (place - game.first_place) >> 6 if game.bit_slots > 1 else 0
        bit = 1 << ((place - game.first_place) & 63)
        group = mem[game.group_bits + item]
        if mem[game.first + place]:
            mem[game.crowding] += 1
        mem[game.occupied + slot] = ir.unsigned(mem[game.occupied + slot]) | bit
        mem[group + slot] = ir.unsigned(mem[group + slot]) | bit


@inline
def link_last(item: int, place: int, lists: int) -> None:
    enter_cell(item, place, lists)
    before = mem[game.last + place + lists]
    mem[game.place + item] = place
    mem[game.previous + item] = before
    mem[game.next + item] = 0
    mem[game.last + place + lists] = item
    mem[game.next + before if before else game.first + place + lists] = item


def link_first(item: int, place: int, lists: int) -> None:
    enter_cell(item, place, lists)
    after = mem[game.first + place + lists]
    mem[game.place + item] = place
    mem[game.previous + item] = 0
    mem[game.next + item] = after
    mem[game.first + place + lists] = item
    mem[game.previous + after if after else game.last + place + lists] = item


@inline
def lists_of(item: int) -> int:
    return game.card_lists if game.has_cards and item >= game.first_card else 0


@inline
def audience_at(item: int, place: int) -> int:
    """Who sees the item there, unless it is shown."""
    audience = mem[game.seen_by + place]
    own = mem[game.seen_by + item]
    return own if audience < 0 else audience if item >= game.first_card else game.everyone


def look_after_move(item: int, left: int) -> None:
    """Those who cannot see into a hand lose track of its cards when one leaves it unseen."""
    seen = audience_at(item, mem[game.place + item])
    if item >= game.first_card and mem[game.owner + left] and mem[game.seen_by + left] == 1 << mem[game.owner + left]:
        following = mem[game.seen + item] | seen | mem[game.seen_by + left]
        mem[game.known + item] &= following
        card = mem[game.first + game.card_lists + left] * (following != game.everyone)
        while card:
            mem[game.known + card] &= following | mem[game.seen + card]
            card = mem[game.next + card]
    mem[game.seen + item] = seen
    mem[game.known + item] = (mem[game.known + item] if item >= game.first_card else 0) | seen


def known_by(thing: int) -> int:
    """Who can tell which thing it is."""
    return mem[game.known + thing] if game.has_cards and game.first_card <= thing < game.items_end else game.everyone


def viewers_of_item(thing: int, cards: int) -> int:
    """`cards` is `game.seen` or `game.known`. A hidden piece must be seen, for it may have moved unseen."""
    if not game.first_item <= thing < game.items_end:
        return game.everyone
    return mem[(cards if thing >= game.first_card else game.seen) + thing]


def viewers_of_cards(place: int, cards: int) -> int:
    """Those who see, or know, every card there."""
    viewers = game.everyone
    card = mem[game.first + game.card_lists + place] if game.first_place <= place < game.places_end else 0
    while card:
        viewers &= mem[cards + card]
        card = mem[game.next + card]
    return viewers


def turn_down(item: int) -> None:
    audience = audience_at(item, mem[game.place + item])
    mem[game.seen + item] = 0 if audience == game.everyone and item >= game.first_card else audience


def forget_order(place: int) -> int:
    """Nobody knows the cards there any more, unless they can see them. Gives their number."""
    count = 0
    card = mem[game.first + game.card_lists + place]
    while card:
        mem[game.seen + card] = audience_at(card, place)
        mem[game.known + card] = mem[game.seen + card]
        count += 1
        card = mem[game.next + card]
    return count


def card_at(place: int, index: int) -> int:
    card = mem[game.first + game.card_lists + place]
    for _ in range(index):
        card = mem[game.next + card]
    return card


def place_all_items() -> None:
    for item in range(game.first_item, game.items_end):
        link_last(item, mem[game.begins + item], lists_of(item))
        if game.has_hidden_items:
            mem[game.seen + item] = audience_at(item, mem[game.begins + item])
            mem[game.known + item] = game.everyone if item >= game.first_card else mem[game.seen + item]
