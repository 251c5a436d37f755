"""Lays fixed tables out in memory, and reads them."""

from collections.abc import Callable, Hashable, Sequence
from itertools import product
from math import prod

from patamat.dsl.diagnostics import fault
from patamat.dsl.model.symbols import Row
from patamat.dsl.model.types import Sort, Type
from patamat.dsl.model.values import Lookup
from patamat.interpreter.ir.nodes import ZERO, Expr, all_of, any_of, expr, load
from patamat.interpreter.lower.unit import Frame
from patamat.interpreter.lower.values import Values

MOST_ENTRIES = 1_100_000
Key = tuple[Expr, Type]


def span_of(type: Type) -> range:
    """The run of values that a table must cover for a key of this type."""
    if type.sort in (Sort.NUMBER, Sort.TRUTH):
        return range(type.low, type.high + 1)
    return range(min(type.things, default=0) if type.certain else 0, max(type.things, default=0) + 1)


def entries_for(keys: Sequence[Key]) -> int:
    return prod(1 if key.op == "const" else len(span_of(type)) for key, type in keys)


def table_entry(frame: Frame, keys: Sequence[Key], entry: Callable[[Row], int], name: Hashable = None) -> Expr:
    """Reads the entry for the keys, from a table of `entry` for all that their types allow.

    `name` stands for `entry`, so that a table which is asked for again is not worked out again.
    """
    if entries_for(keys) > MOST_ENTRIES:
        raise fault("too-large", frame.b.span or frame.layout.span, "This needs too large a table.")
    spans = tuple(range(key.number, key.number + 1) if key.op == "const" else span_of(type) for key, type in keys)
    known = frame.unit.named_tables if name else {}
    if (name, spans) not in known:
        entries = list(map(entry, product(*spans)))
        known[name, spans] = (True, entries[0]) if len(set(entries)) == 1 else (False, frame.layout.table(entries))
    is_uniform, found = known[name, spans]
    if is_uniform:
        return expr(found)
    index = ZERO
    for (key, _), span in zip(keys, spans, strict=True):
        offset = key - span.start
        index = index * len(span) + (frame.b.keep(offset) if span.start < 0 else offset)
    return load(index + found)


def within_numbers(rows: dict[Row, Row], keys: Sequence[Key]) -> tuple[list[Key], Expr]:
    """Narrows each number key to the numbers that have rows. Gives the keys, and the test that they are among those."""
    narrowed, tests = [], []
    for position, (key, type) in enumerate(keys):
        if type.sort is Sort.NUMBER and type.size > 64:
            present = [row[position] for row in rows] or [0]
            type = Type(Sort.NUMBER, low=min(present), high=max(present))
            tests += [key >= type.low, key <= type.high]
        narrowed.append((key, type))
    return narrowed, all_of(*tests)


def is_among(frame: Frame, key: Expr, type: Type, row: Row) -> Expr:
    """Whether a value, which is not none, is in a fixed collection."""
    span = span_of(type.member())
    is_number = type.sort in (Sort.NUMBER, Sort.TRUTH)
    members = {value for value in row if (value in span if is_number else value in type.things)}
    if key.op == "const" or not members:
        return expr(key.op == "const" and key.number in row)
    low, high = min(members), max(members)
    between = high - low + 1 if is_number else sum(low <= thing <= high for thing in type.things)
    in_span = all_of(key >= low if low > span.start else 1, key <= high if high < span[-1] else 1)
    if between == len(members):
        return key.eq(low) if low == high and in_span.op != "const" else in_span
    if len(members) == 2 or high - low > MOST_ENTRIES:
        return any_of(*(key.eq(value) for value in sorted(members)))
    if is_number:
        bounded = Type(Sort.NUMBER, low=low, high=high)
        return frame.b.short_circuit(
            "and", in_span, lambda: table_entry(frame, [(key, bounded)], lambda one: one[0] in members)
        )
    return table_entry(frame, [(key, type.member())], lambda one: one[0] in members)


def looked_up(f: Values, value: Lookup, entry: Callable[..., int], *more: Key, name: str = "") -> Expr:
    """`entry` of the lookup's row; it also gets the further keys."""
    rows, count = value.table.rows, len(value.keys)
    keys, in_range = within_numbers(rows, [(f.b.keep(f.one(arg)), arg.type) for arg in value.keys])

    def read() -> Expr:
        return table_entry(
            f, [*keys, *more], lambda key: entry(rows.get(key[:count], ()), *key[count:]), name and (name, value.table)
        )

    if in_range.op == "const" and in_range.number:
        return read()
    result = f.b.variable(entry((), *[0] * len(more)))
    with f.b.when(in_range):
        f.b.set(result, read())
    return result
