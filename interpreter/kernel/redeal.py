"""Deals anew all that a seat does not know, so that a bot cannot cheat.

The result depends only on what the seat knows and on the random generator: known copies of a card are renumbered
in the order in which they lie, and a hand that the seat cannot see into is sorted first.
"""

from patamat.interpreter.ir.pausing import ITEM_MARK
from patamat.interpreter.kernel.beliefs import fit_deal, is_a_hand, is_blank, knows, list_spots, mix_up_faded_cards
from patamat.interpreter.kernel.chance import below
from patamat.interpreter.kernel.items import audience_at, known_by, link_last, unlink
from patamat.interpreter.kernel.lists import sort_by_keys
from patamat.interpreter.kernel.prelude import game, inline, ir, mem, past, secrets

_TRIES_FOR_A_FREE_CELL = 20


def redeal(seat: int, is_turn_start: int) -> None:
    """As the bot in thought remembers and believes it, now or when the turn began."""
    if game.has_cards:
        count = deal_cards(seat)
        if past.can_forget and mem[past.forgets]:
            mix_up_faded_cards(seat, count)
        if past.can_infer and mem[past.infers]:
            belief = past.turn_belief if is_turn_start else past.belief
            if not is_blank(belief):
                list_spots(seat, count)
                fit_deal(belief)
        rename_cards(seat, count)
    guess_other_secrets(seat)


def deal_cards(seat: int) -> int:
    """Lines the cards up and says which is imagined for which, but moves none. Gives their number."""
    count = line_cards_up(seat)
    name_known_cards(seat, count)
    for back in range(secrets.backs):
        name_unknown_cards(seat, count, back)
    return count


def guess_other_secrets(seat: int) -> None:
    if game.has_hidden_pieces:
        scatter_hidden_pieces(seat)
    for row in range(mem[secrets.variables]):
        at = secrets.variables + 1 + 3 * row
        if not mem[mem[at + 1]] >> seat & 1:
            mem[mem[at]] = any_row(mem[at + 2])


@inline
def any_row(table: int) -> int:
    return mem[table + 1 + below(mem[table])]


def line_cards_up(seat: int) -> int:
    count = 0
    for place in range(game.first_place, game.places_end):
        first = count
        card = mem[game.first + game.card_lists + place]
        while card:
            mem[secrets.order + count] = card
            unknown_key = game.items_end + mem[secrets.back + card]
            known_key = mem[secrets.first_copy + card] * 2 + (mem[game.seen + card] >> seat & 1)
            mem[secrets.keys + count] = known_key if knows(seat, card) else 2 * unknown_key
            count += 1
            card = mem[game.next + card]
        if is_a_hand(place) and mem[game.owner + place] != seat:
            sort_by_keys(secrets.order + first, secrets.keys + first, count - first)
    return count


def name_known_cards(seat: int, count: int) -> None:
    for card in range(game.first_card, game.items_end):
        mem[secrets.taken + card] = 0
    for index in range(count):
        card = mem[secrets.order + index]
        if knows(seat, card):
            copy = mem[secrets.first_copy + card]
            while mem[secrets.taken + copy] or mem[secrets.first_copy + copy] != mem[secrets.first_copy + card]:
                copy += 1
            mem[secrets.taken + copy] = 1
            mem[secrets.renamed + card] = copy


def name_unknown_cards(seat: int, count: int, back: int) -> None:
    left = 0
    for card in range(game.first_card, game.items_end):
        if mem[secrets.back + card] == back and not mem[secrets.taken + card]:
            mem[secrets.pool + left] = card
            left += 1
    for index in range(count):
        card = mem[secrets.order + index]
        if mem[secrets.back + card] == back and not knows(seat, card):
            drawn = secrets.pool + below(left)
            left -= 1
            mem[secrets.renamed + card] = mem[drawn]
            mem[drawn] = mem[secrets.pool + left]


@inline
def renamed(value: int) -> int:
    return mem[secrets.renamed + value] if game.first_card <= value < game.items_end else value


@inline
def supposed(seat: int, viewers: int, audience: int) -> int:
    """A seat is not told what the others were shown, so it supposes that all were shown just what it was."""
    if viewers >> seat & 1:
        return audience if audience >> seat & 1 else game.everyone
    return 0 if audience >> seat & 1 else audience


def any_unknown_card(seat: int, cards: int) -> int:
    """One from this table, each as likely as another."""
    chosen = mem[cards + 1]
    count = 0
    for index in range(mem[cards]):
        if not known_by(mem[cards + 1 + index]) >> seat & 1:
            count += 1
            if below(count) == 0:
                chosen = mem[cards + 1 + index]
    return chosen


def rename_cards(seat: int, count: int) -> None:
    """Each card's new id takes its place, and all that the state says of it."""
    ir.copy(secrets.before, 0, game.journal)
    for place in range(game.first_place, game.places_end):
        mem[game.first + game.card_lists + place] = 0
        mem[game.last + game.card_lists + place] = 0
    for index in range(count):
        old = mem[secrets.order + index]
        new = mem[secrets.renamed + old]
        link_last(new, mem[secrets.before + game.place + old], game.card_lists)
        audience = audience_at(new, mem[game.place + new])
        mem[game.seen + new] = supposed(seat, mem[secrets.before + game.seen + old], audience)
        mem[game.known + new] = supposed(seat, mem[secrets.before + game.known + old], audience)
    for row in range(mem[secrets.card_arrays]):
        at = secrets.card_arrays + 1 + 4 * row
        stride = mem[at + 1]
        for old in range(mem[at + 2], mem[at + 3]):
            new = renamed(old)
            if mem[at + 2] <= new < mem[at + 3]:
                ir.copy(mem[at] + new * stride, secrets.before + mem[at] + old * stride, stride)
    for row in range(mem[secrets.card_holders]):
        at = mem[secrets.card_holders + 1 + 3 * row]
        is_list = mem[secrets.card_holders + 2 + 3 * row]
        for address in range(at + is_list, at + 1 + is_list * mem[at]):
            mem[address] = renamed(mem[address])
            if not known_by(mem[address]) >> seat & 1:
                mem[address] = any_unknown_card(seat, mem[secrets.card_holders + 3 + 3 * row])
    for address in range(game.stack, mem[game.stack_pointer]):
        if ITEM_MARK <= mem[address] < ITEM_MARK + game.items_end:
            mem[address] = ITEM_MARK + renamed(mem[address] - ITEM_MARK)


@inline
def is_unseen_on_a_cell(seat: int, piece: int) -> int:
    return not mem[game.seen + piece] >> seat & 1 and mem[game.seen_by + mem[game.place + piece]] < 0


def scatter_hidden_pieces(seat: int) -> None:
    for row in range(mem[secrets.pieces]):
        piece = mem[secrets.pieces + 1 + 2 * row]
        if is_unseen_on_a_cell(seat, piece):
            unlink(piece, 0)
    for row in range(mem[secrets.pieces]):
        piece = mem[secrets.pieces + 1 + 2 * row]
        if is_unseen_on_a_cell(seat, piece):
            cell = 0
            for _ in range(_TRIES_FOR_A_FREE_CELL):
                cell = any_row(mem[secrets.pieces + 2 + 2 * row])
                if not mem[game.first + cell]:
                    break
            link_last(piece, cell, 0)
