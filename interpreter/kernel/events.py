"""What a seat is told of the trace. A rule is named only through those of its deeds that the seat sees."""

from patamat.interpreter.abi.debug_info import DISCREET, EVENT_SLOTS
from patamat.interpreter.abi.records import (
    ABSENT,
    CLEAR,
    HIDE,
    MISS,
    MOVE,
    NULL,
    RANK,
    RECORD_SLOTS,
    ROLL,
    SEND,
    SEND_BY,
    SEND_CARD,
    SEND_FACE_UP,
    SEND_FROM,
    SEND_OWNER,
    SEND_PIECE,
    SEND_TO,
    SET,
    SHUFFLE,
    SITE_KIND,
    SITE_ORIGIN,
    SITE_SLOTS,
    SITE_VARIABLE,
    SKIPPED,
    TOLD,
)
from patamat.interpreter.kernel.asides import begin_asides, close_part, write_aside
from patamat.interpreter.kernel.items import audience_at
from patamat.interpreter.kernel.lists import sort_by_keys
from patamat.interpreter.kernel.prelude import game, inline, ir, mem
from patamat.interpreter.kernel.records import begin_records, is_among, item_record, namesake, new_record, put_value


def write_events(seat: int) -> int:
    """Gives the number of records."""
    begin_records(seat)
    begin_asides()
    for index in range(mem[game.trace_length] // EVENT_SLOTS):
        at = game.trace + EVENT_SLOTS * index
        site = game.legend.sites + SITE_SLOTS * mem[at]
        if mem[site + SITE_KIND] >= 0:
            by = ABSENT if mem[at + 1] & DISCREET else mem[game.legend.sites + SITE_SLOTS * mem[at + 1] + SITE_ORIGIN]
            if mem[site + SITE_KIND] >= TOLD:
                write_aside(mem[site + SITE_KIND], at, by)
            else:
                write_event(site, by, mem[at + 2], mem[at + 3], mem[at + 4], mem[at + 5], mem[at + 6])
    close_part(0, 1)
    if game.has_cards:
        record = game.records
        end = record + RECORD_SLOTS * mem[game.record_count]
        while record < end:
            record = order_run(record, end) if sends_a_card(record) else record + RECORD_SLOTS
    return mem[game.record_count]


@inline
def write_event(site: int, by: int, a: int, b: int, c: int, d: int, e: int) -> None:
    """The values are those that `abi/debug_info.py` lists."""
    kind = mem[site + SITE_KIND]
    if kind <= MISS:
        new_record(kind, a, by if kind > SKIPPED else ABSENT, ABSENT, ABSENT)
    elif kind <= ROLL:
        die = ABSENT if kind == MOVE else mem[site + SITE_ORIGIN]
        new_record(kind, a, die, b if is_among(c) else NULL, ABSENT if kind == MOVE else by)
    elif kind == SHUFFLE:
        new_record(kind, namesake(a), by, ABSENT, ABSENT)
    elif kind == RANK:
        new_record(kind, a, b, by, ABSENT)
    elif kind == SEND:
        write_send(by, a, namesake(b), c, is_among(d), is_among(e))
    elif is_among(c):
        if kind <= HIDE:
            record = item_record(kind, a, 1, namesake(b))
            mem[record + 5] = by
        else:
            of = (namesake(a) if is_among(d) else NULL) if a else ABSENT
            record = new_record(kind, mem[site + SITE_VARIABLE], of, ABSENT, ABSENT)
            mem[record + 7] = by
            if kind != CLEAR:
                put_value(record, b, is_among(e))


@inline
def write_send(by: int, item: int, left: int, entered: int, seen_before: int, known_after: int) -> None:
    """A card shows its back where its face is not seen, and a hidden piece shows nothing."""
    if item >= game.first_card:
        record = item_record(SEND, item, seen_before | known_after, left)
        mem[record + SEND_TO] = namesake(entered)
        mem[record + SEND_FACE_UP] = is_among(audience_at(item, entered))
    elif seen_before | known_after:
        record = item_record(SEND, item, 1, left if seen_before else NULL)
        mem[record + SEND_TO] = namesake(entered) if known_after else NULL
    else:
        return
    mem[record + SEND_BY] = by


@inline
def sends_a_card(record: int) -> int:
    return mem[record] == SEND and mem[record + SEND_PIECE] == ABSENT


def order_run(first: int, end: int) -> int:
    """Puts the run of cards' sends that begins here into an order that cannot depend on their faces. Gives its end."""
    count = 0
    has_backs = 0
    after = first
    while after < end:
        if not SET <= mem[after] <= CLEAR and mem[after] < TOLD:
            if not sends_a_card(after) or mem[after + SEND_BY] != mem[first + SEND_BY] or follows_on(after, count):
                break
            mem[game.legend.sorting + count] = after
            has_backs |= mem[after + SEND_CARD] == NULL
            count += 1
        after += RECORD_SLOTS
    if has_backs and not is_a_deal(count):
        sort_run(count)
        ir.copy(game.legend.unsorted, first, after - first)
        record = first
        for index in range(count):
            while mem[record] != SEND:
                record += RECORD_SLOTS
            ir.copy(record, game.legend.unsorted + mem[game.legend.sorting + index] - first, RECORD_SLOTS)
            record += RECORD_SLOTS
    return after


@inline
def follows_on(send: int, count: int) -> int:
    """Whether it leaves a place that an earlier send of the run entered, or enters one that was left."""
    for index in range(count if mem[send + SEND_FROM] != mem[send + SEND_TO] else 0):
        earlier = mem[game.legend.sorting + index]
        meets = mem[earlier + SEND_TO] == mem[send + SEND_FROM] or mem[earlier + SEND_FROM] == mem[send + SEND_TO]
        if meets and mem[earlier + SEND_FROM] != mem[earlier + SEND_TO]:
            return 1
    return 0


@inline
def is_a_deal(count: int) -> int:
    """Whether the run goes from one place to several."""
    first = mem[game.legend.sorting]
    spreads = 0
    for index in range(1, count):
        send = mem[game.legend.sorting + index]
        if mem[send + SEND_FROM] != mem[first + SEND_FROM]:
            return 0
        spreads |= mem[send + SEND_TO] != mem[first + SEND_TO]
    return spreads


@inline
def sort_run(count: int) -> None:
    """By the place left, then by the place entered; backs by their owners, and then the faces."""
    keys = game.legend.sorting + game.legend.most_records
    for index in range(count):
        send = mem[game.legend.sorting + index]
        look = max(mem[send + SEND_OWNER], 0) if mem[send + SEND_CARD] == NULL else game.seats + 1
        mem[keys + index] = (mem[send + SEND_FROM] * game.places_end + mem[send + SEND_TO]) * (game.seats + 2) + look
    sort_by_keys(game.legend.sorting, keys, count)
