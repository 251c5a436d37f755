"""Writes the records of `abi/records.py`, for the seat in `game.observer`."""

from patamat.interpreter.abi.layout import NO_NUMBER
from patamat.interpreter.abi.records import ABSENT, NULL, NUMBER, ONLOOKER, RECORD_SLOTS, SORT, TRUTH, VARIABLE_SLOTS
from patamat.interpreter.kernel.prelude import game, inline, ir, mem


def begin_records(seat: int) -> None:
    mem[game.observer] = game.everyone if seat == ONLOOKER else 1 << seat
    mem[game.record_count] = 0


@inline
def is_among(viewers: int) -> int:
    """Whether the observer sees what these seats see."""
    return not mem[game.observer] & ~viewers


@inline
def namesake(thing: int) -> int:
    return mem[game.legend.namesake + thing]


def new_record(kind: int, a: int, b: int, c: int, d: int) -> int:
    """Gives its address. Its other fields are absent."""
    count = mem[game.record_count]
    if count == game.legend.most_records:
        ir.fail("limit", "there is too much to be shown")
    mem[game.record_count] = count + 1
    at = game.records + RECORD_SLOTS * count
    mem[at] = kind
    mem[at + 1] = a
    mem[at + 2] = b
    mem[at + 3] = c
    mem[at + 4] = d
    for slot in range(5, RECORD_SLOTS):
        mem[at + slot] = ABSENT
    return at


def item_record(kind: int, item: int, face_is_seen: int, place: int) -> int:
    face = namesake(item) if face_is_seen else NULL
    owner = mem[game.owner + item] if mem[game.owner + item] else ABSENT
    if item >= game.first_card:
        return new_record(kind, ABSENT, face, owner, place)
    return new_record(kind, face, ABSENT, owner, place)


def put_value(record: int, value: int, is_known: int) -> None:
    """Into a record about a variable. `is_known` is whether the observer can tell which thing the value is."""
    sort = mem[game.legend.variables + VARIABLE_SLOTS * mem[record + 1] + SORT]
    if sort == NUMBER:
        mem[record + 4] = NULL if value == NO_NUMBER else value
    elif sort == TRUTH:
        mem[record + 5] = value
    else:
        mem[record + 6] = namesake(value) if value and is_known else NULL
