"""A seat's view as a vector of numbers. What the seat sees is for `views.py` to say, and nothing is decided here."""

from patamat.interpreter.abi.features import (
    ACTOR,
    AMOUNT,
    ENCODING_SLOTS,
    FINISHED,
    FIRST,
    MEMBER_STEP,
    MISSES_A_TURN,
    OBSERVER,
    ON_TURN,
    OWNER_STEP,
    PLAYS_AGAIN,
    SCORES,
    THINGS,
    UNKNOWN,
)
from patamat.interpreter.abi.records import ABSENT, CLEAR, NULL, RECORD_SLOTS
from patamat.interpreter.kernel.prelude import game, inline, ir, mem
from patamat.interpreter.kernel.records import begin_records
from patamat.interpreter.kernel.views import is_seen, item_has, line_up_place, seat_on_turn, seen_score, write_variable


def write_features(seat: int, vector: int) -> None:
    """As many slots after the vector as it has must be 0."""
    ir.copy(vector, vector + game.features.size, game.features.size)
    add_features(seat, vector)


def add_features(seat: int, vector: int) -> None:
    """To a vector of zeros."""
    begin_records(seat)
    add_seats(seat, vector - 1)
    for piece in range(game.first_item, game.first_card):
        if is_seen(piece):
            add_item(vector, piece, 1, mem[game.features.place + mem[game.place + piece]])
    if game.has_cards:
        add_cards(seat, vector)
    for index in range(mem[game.features.values]):
        row = game.features.values + 1 + 3 * index
        add_variable(vector, mem[row], mem[row + 1], mem[row + 2])


@inline
def add_seats(seat: int, by_seat: int) -> None:
    mem[by_seat + OBSERVER * game.seats + seat] = 1
    if not mem[game.over]:
        mem[by_seat + ON_TURN * game.seats + seat_on_turn()] = 1
        if mem[game.actor]:
            mem[by_seat + ACTOR * game.seats + mem[game.actor]] = 1
    for player in range(1, game.seats + 1):
        if game.has_score:
            score = seen_score(player)
            mem[by_seat + SCORES * game.seats + player] = 0 if score == NULL or score == ABSENT else score  # noqa: SIM109
        mem[by_seat + FINISHED * game.seats + player] = mem[game.rank + player]
        mem[by_seat + PLAYS_AGAIN * game.seats + player] = mem[game.again + player] != 0
        mem[by_seat + MISSES_A_TURN * game.seats + player] = mem[game.miss + player] != 0


@inline
def add_item(vector: int, item: int, is_open: int, where: int) -> None:
    mem[vector + game.features.counts + where * game.features.looks + mem[game.features.look + 2 * item + is_open]] += 1
    if game.features.has_item_variables and is_open:
        for row in range(mem[game.legend.of_items]):
            variable = mem[game.legend.of_items + 1 + row]
            if item_has(item, variable):
                add_variable(vector, variable, item, where)


@inline
def add_cards(seat: int, vector: int) -> None:
    last_where = -1
    bottom = 0
    for index in range(mem[game.features.places_in_order]):
        place = mem[game.features.places_in_order + 1 + index]
        where = mem[game.features.place + place]
        for at in range(line_up_place(seat, place) if mem[game.first + game.card_lists + place] else 0):
            card = mem[game.legend.sorting + at]
            if card >= game.first_card:
                is_open = is_seen(card)
                add_item(vector, card, is_open, where)
                end = vector + where * game.features.card_looks + mem[game.features.card_look + 2 * card + is_open]
                if where == last_where:
                    mem[bottom] = 0
                else:
                    mem[end + game.features.tops] = 1
                last_where = where
                bottom = end + game.features.bottoms
                mem[bottom] = 1


def add_variable(vector: int, variable: int, owner: int, where: int) -> None:
    """From the records that a view has of it."""
    mem[game.record_count] = 0
    write_variable(variable, owner, ABSENT)
    row = game.features.variables + ENCODING_SLOTS * variable
    at = vector + mem[row + FIRST] + where * mem[row + OWNER_STEP]
    for index in range(mem[game.records] == CLEAR, mem[game.record_count]):
        record = game.records + RECORD_SLOTS * index
        number = mem[record + 4]
        thing = mem[record + 6]
        if number == NULL or thing == NULL:
            mem[at + UNKNOWN] += 1
        elif thing != ABSENT:
            mem[at + mem[mem[row + THINGS] + thing]] += 1
        else:
            mem[at + AMOUNT] += number if number != ABSENT else mem[record + 5] != 0
        at += mem[row + MEMBER_STEP]
