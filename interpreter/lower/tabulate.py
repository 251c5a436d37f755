"""Replaces what the board and the declarations alone decide with tables, worked out at load."""

from collections.abc import Hashable
from dataclasses import replace
from itertools import product
from math import prod

from patamat.dsl import limits
from patamat.dsl.model import builders
from patamat.dsl.model.constant_folding import FIXED_OPS, Evaluator, NotFixed
from patamat.dsl.model.tree import Binding, Row, Table, Value
from patamat.dsl.model.types import type_of

_MOST_ROWS = 2_500
_BUDGET = 40_000


class Tabulator:
    def __init__(self, enabled: bool = True) -> None:
        self.enabled = enabled
        self._done: dict[Value, Value] = {}
        self._tables: dict[Hashable, Value | None] = {}
        self._work: dict[Value, int | None] = {}

    def __call__(self, value: Value) -> Value:
        if not self.enabled or not value.args:
            return value
        if value not in self._done:
            result = self._table(value) or replace(value, args=tuple(map(self, value.args)))
            self._done[value] = self._done[result] = result
        return self._done[value]

    def work(self, value: Value) -> int | None:
        """About how many steps it takes to work the value out; None if play decides it."""
        if value not in self._work:
            parts = [self.work(arg) for arg in value.args]
            known = [part for part in parts if part is not None]
            if value.op not in FIXED_OPS or len(known) < len(parts):
                self._work[value] = None
            elif value.op == "walk":
                steps = value.args[1].type.high if value.args[1].type.most else len(value.type.things) // 2
                self._work[value] = 1 + sum(known[:2]) + known[3] * steps // 2
            else:
                self._work[value] = 1 + (known[0] + known[1] * value.args[0].type.most if value.binds else sum(known))
        return self._work[value]

    def _table(self, value: Value) -> Value | None:
        work = self.work(value)
        is_cheap = all(map(builders.is_atom, value.args)) and value.op != "walk" and not value.binds
        if work is None or (is_cheap and value.free):
            return None
        keys: list[Binding] = list(
            dict.fromkeys(part.binding for part in value.descendants() if part.binding in value.free)
        )
        if not all(key.type.single and key.type.certain for key in keys):
            return None
        count = prod(key.type.size for key in keys)
        if not 0 < count <= _MOST_ROWS or count * work > _BUDGET:
            return None
        shape = _shape(value, {key: index for index, key in enumerate(keys)})
        if shape not in self._tables:
            self._tables[shape] = _worked_out(value, keys)
        found = self._tables[shape]
        return replace(found, args=tuple(map(builders.ref, keys))) if found and found.table else found


def _shape(value: Value, names: dict[Binding, int]) -> Hashable:
    """Equal for values that differ only in their names, as two uses of one definition do."""
    bound = [(names.setdefault(name, len(names)), name.type) for name in (value.binding, *value.binds) if name]
    rows = value.table and (tuple(value.table.rows.items()) if len(value.table.rows) <= limits.SEATS else value.table)
    return value.op, value.type, value.row, rows, value.walk, *bound, *(_shape(arg, names) for arg in value.args)


def _worked_out(value: Value, keys: list[Binding]) -> Value | None:
    evaluator, rows = Evaluator(2 * _BUDGET), dict[Row, Row]()
    try:
        for key in product(*(key.type.values() for key in keys)):
            rows[key] = evaluator.row(value, {binding: (one,) for binding, one in zip(keys, key, strict=True)})
    except NotFixed:
        return None
    sort, results = value.type.sort, set(rows.values())
    if len(results) == 1:
        return builders.constant(sort, results.pop())
    return Value("lookup", type_of(sort, results), table=Table(sort, rows))
