"""What a seat sees of a position. It follows from what the rules file declares, and from nothing else."""

from patamat.interpreter.abi.layout import NO_NUMBER
from patamat.interpreter.abi.records import (
    ABSENT,
    APPEND,
    CHOICE,
    CLEAR,
    HOLDS,
    ITEM,
    NULL,
    OWNERS,
    SEAT,
    SEEN_AT,
    SET,
    STATUS,
    VALUES_AT,
    VARIABLE_SLOTS,
)
from patamat.interpreter.kernel.items import known_by
from patamat.interpreter.kernel.lists import sort_by_keys
from patamat.interpreter.kernel.play import score_of, score_viewers_of
from patamat.interpreter.kernel.prelude import game, inline, mem
from patamat.interpreter.kernel.records import begin_records, is_among, item_record, namesake, new_record, put_value

_BACKS = 1 << 30  # sorts after every face


def write_view(seat: int) -> int:
    """Gives the number of records."""
    begin_records(seat)
    over = mem[game.over]
    actor = mem[game.actor] if mem[game.actor] and not over else NULL
    new_record(STATUS, NULL if over else seat_on_turn(), actor, over, ABSENT)
    for player in range(1, game.seats + 1):
        place = mem[game.rank + player] if mem[game.rank + player] else ABSENT
        record = new_record(SEAT, player, seen_score(player), place, mem[game.again + player])
        mem[record + 5] = mem[game.miss + player]
    write_table(seat)
    return mem[game.record_count]


def write_table(seat: int) -> None:
    """What lies where, and the variables."""
    for place in range(game.first_place, game.places_end):
        if mem[game.first + place] | mem[game.first + game.card_lists + place]:
            write_place(seat, place)
    for row in range(mem[game.legend.of_others]):
        variable = mem[game.legend.of_others + 1 + row]
        owners = mem[game.legend.variables + VARIABLE_SLOTS * variable + OWNERS]
        for index in range(mem[owners]):
            write_variable(variable, mem[owners + 1 + index], ABSENT)


@inline
def seat_on_turn() -> int:
    return mem[game.paused_for] if mem[game.in_setup] else mem[game.turn]


@inline
def seen_score(player: int) -> int:
    if not game.has_score:
        return ABSENT
    if not mem[game.over] and not is_among(score_viewers_of(player)):
        return NULL
    score = score_of(player)
    return ABSENT if score == NO_NUMBER else score


@inline
def is_seen(item: int) -> int:
    return is_among(mem[game.seen + item]) if game.has_hidden_items else 1


def line_up(item: int, count: int) -> int:
    """Adds a list of items to the `count` that are lined up. A hidden piece is left out, and a card's back is not."""
    while item:
        is_open = is_seen(item)
        if is_open or item >= game.first_card:
            key = mem[game.legend.alphabetical + item] if is_open else _BACKS + (mem[game.owner + item] - 1 & 255)
            mem[game.legend.sorting + count] = item
            mem[game.legend.sorting + game.legend.most_records + count] = key
            count += 1
        item = mem[game.next + item]
    return count


@inline
def line_up_place(seat: int, place: int) -> int:
    """Leaves what the seat can tell is there at `game.legend.sorting`, in the order it sees, and gives the count."""
    count = line_up(mem[game.first + place], 0)
    if game.has_cards:
        count = line_up(mem[game.first + game.card_lists + place], count)
    owner = mem[game.owner + place]
    if owner != seat and mem[game.seen_by + place] == 1 << owner and game.seats > 1:
        sort_by_keys(game.legend.sorting, game.legend.sorting + game.legend.most_records, count)
    return count


@inline
def write_place(seat: int, place: int) -> None:
    for index in range(line_up_place(seat, place)):
        item = mem[game.legend.sorting + index]
        is_open = is_seen(item)
        item_record(ITEM, item, is_open, namesake(place))
        for row in range(mem[game.legend.of_items] if is_open else 0):
            variable = mem[game.legend.of_items + 1 + row]
            if item_has(item, variable):
                write_variable(variable, item, namesake(place))


@inline
def item_has(item: int, variable: int) -> int:
    return mem[mem[game.legend.variables + VARIABLE_SLOTS * variable + OWNERS] + item]


def write_variable(variable: int, owner: int, place: int) -> None:
    row = game.legend.variables + VARIABLE_SLOTS * variable
    of = namesake(owner) if owner else ABSENT
    if mem[row + SEEN_AT] and not is_among(mem[mem[row + SEEN_AT] + owner]):
        new_record(SET, variable, of, place, NULL)
        return
    is_list = mem[row + HOLDS] > 0
    at = mem[row + VALUES_AT] + owner * (mem[row + HOLDS] + 1)
    if is_list:
        new_record(CLEAR, variable, of, place, ABSENT)
    for address in range(at + is_list, at + 1 + is_list * mem[at]):
        record = new_record(APPEND if is_list else SET, variable, of, place, ABSENT)
        put_value(record, mem[address], is_among(known_by(mem[address])))


def write_choices(seat: int) -> int:
    """Of the moves on offer. They are sorted, since the order of the offers can depend on hidden things."""
    begin_records(seat)
    count = mem[game.offers] if seat and mem[game.actor] == seat and not mem[game.over] else 0
    for index in range(count):
        mem[game.legend.sorting + index] = mem[game.offer_numbers + index]
    sort_by_keys(game.legend.sorting, game.legend.sorting, count)
    for index in range(count):
        new_record(CHOICE, mem[game.legend.sorting + index], ABSENT, ABSENT, ABSENT)
    return count
