"""What a seat is told beside the deeds: the file's own sentences, and why nothing was done or something has ended.

A sentence is written when its part begins, and taken back at its end if the seat has seen the part do nothing.
"""

from patamat.interpreter.abi.debug_info import DISCREET, EVENT_SLOTS
from patamat.interpreter.abi.layout import NO_NUMBER
from patamat.interpreter.abi.records import (
    ABSENT,
    ASKED,
    BARRED,
    CLOSING,
    NULL,
    OPENING,
    RECORD_SLOTS,
    RESULT,
    SITE_ORIGIN,
    SITE_SLOTS,
    THING,
    TOLD,
    TOLD_COVERS,
    VALUE,
)
from patamat.interpreter.kernel.prelude import game, inline, mem
from patamat.interpreter.kernel.records import is_among, namesake, new_record

#: In the legend's `sorting`: the site of the sentence just told; how many parts are open; and where each began.
_SAID, _DEPTH, _OPEN = range(3)


@inline
def begin_asides() -> None:
    mem[game.legend.sorting + _SAID] = 0
    mem[game.legend.sorting + _DEPTH] = 0


def write_aside(kind: int, at: int, by: int) -> None:
    """`at` is its address in the trace."""
    scratch = game.legend.sorting
    if kind <= ASKED:
        is_hushed = kind == TOLD and mem[at + 1] & DISCREET
        if mem[at] != mem[scratch + _SAID] and is_among(mem[at + 3]) and not is_hushed:
            mem[scratch + _SAID] = mem[at]
            write_sentence(kind, at, by)
    elif kind == OPENING:
        mem[scratch + _SAID] = 0
        mem[scratch + _OPEN + mem[scratch + _DEPTH]] = mem[game.record_count]
        mem[scratch + _DEPTH] += 1
    elif kind == CLOSING:
        mem[scratch + _SAID] = 0
        if mem[scratch + _DEPTH]:  # or else it began before the last move, which all have seen
            mem[scratch + _DEPTH] -= 1
            close_part(mem[scratch + _OPEN + mem[scratch + _DEPTH]], mem[at + 2])
    elif kind == RESULT:
        if mem[at + 3] != NO_NUMBER:
            new_record(kind, mem[at + 2], mem[at + 3] if is_among(mem[at + 4]) else NULL, ABSENT, ABSENT)
    elif kind == BARRED:
        if not mem[at + 1] & DISCREET:
            new_record(kind, mem[at + 2], mem[game.legend.sites + SITE_SLOTS * mem[at] + SITE_ORIGIN], ABSENT, ABSENT)
    elif kind != VALUE and not mem[at + 1] & DISCREET:
        new_record(kind, mem[at + 2], by, ABSENT, ABSENT)


@inline
def write_sentence(kind: int, at: int, by: int) -> None:
    """Its values stand just before it, in the trace and in the records."""
    for index in range(mem[at + 4]):
        value = at - EVENT_SLOTS * (mem[at + 4] - index)
        record = new_record(VALUE, mem[value + 2], ABSENT, ABSENT, ABSENT)
        mem[record + 2 + mem[value + 4]] = namesake(mem[value + 3]) if mem[value + 4] == THING else mem[value + 3]
    new_record(kind, mem[at + 2], mem[at + 4], NULL if mem[at + 5] else 0, by if kind == TOLD else ABSENT)


def close_part(first: int, is_seen: int) -> None:
    """Settles the sentences from this record on, or takes them back."""
    count = mem[game.record_count]
    for index in range(first, count):
        record = game.records + RECORD_SLOTS * index
        if mem[record] == TOLD:
            if mem[record + TOLD_COVERS] == NULL:
                mem[record + TOLD_COVERS] = count - index - 1
        elif mem[record] != VALUE:
            is_seen = 1
    if not is_seen:
        mem[game.record_count] = first
