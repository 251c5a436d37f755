"""Replaces what the board and the declarations alone decide with tables, worked out at load."""

from collections.abc import Hashable
from dataclasses import replace
from itertools import product
from math import prod

from patamat.dsl.model import builders
from patamat.dsl.model import values as v
from patamat.dsl.model.constant_folding import Evaluator, Known, NotFixed
from patamat.dsl.model.symbols import Binding, Row, Table
from patamat.dsl.model.types import type_of
from patamat.dsl.model.values import Value
from patamat.interpreter.lower.failing import MayFail, is_a_safe_cost
from patamat.interpreter.lower.rewriting import plainer
from patamat.interpreter.lower.shapes import free_names, shape_of

_MOST_ROWS = 2_500
_BUDGET = 40_000


class Tabulator:
    def __init__(self, enabled: bool = True) -> None:
        self.enabled = enabled
        self._may_fail = MayFail()
        self._done: dict[Value, Value] = {}
        self._tables: dict[Hashable, Value | None] = {}
        self._work: dict[Value, int | None] = {}

    def __call__(self, value: Value) -> Value:
        if not self.enabled or not value.operands:
            return value
        if value not in self._done:
            result = self._table(value) or self._plain(value.rebuilt(self))
            if result.operands:
                result.written = result.written or value.written
            self._done[value] = self._done[result] = result
        return self._done[value]

    def _plain(self, value: Value) -> Value:
        found = plainer(value, self._may_fail, self)
        return value if found is value else self(found)

    def work(self, value: Value) -> int | None:
        """About how many steps it takes to work the value out; None if play decides it."""
        if value not in self._work:
            known = {part: work for part in value.operands if (work := self.work(part)) is not None}
            if isinstance(value, v.Query | v.Laborious) or not all(part in known for part in value.operands):
                self._work[value] = None
            elif isinstance(value, v.Walk):
                steps = value.steps.type.high if value.steps else len(value.type.things) // 2
                steps += 2 * value.here.type.size * value.onward.type.most if value.goals else 0
                self._work[value] = 2 + known[value.start] + known[value.onward] * steps // 2
            elif isinstance(value, v.Each | v.Filter | v.Sorted):
                collection, body = value.operands
                self._work[value] = 1 + known[collection] + known[body] * collection.type.most
            else:
                self._work[value] = 1 + sum(known[part] for part in value.operands)
        return self._work[value]

    def _table(self, value: Value) -> Value | None:
        work = self.work(value)
        is_cheap = all(isinstance(part, v.Atom) for part in value.operands) and not value.binds
        if work is None or (is_cheap and value.free):
            return None
        keys = free_names(value)
        if not all(key.type.single and key.type.certain for key in keys):
            return None
        count = prod(key.type.size for key in keys)
        if not 0 < count <= _MOST_ROWS or count * work > _BUDGET:
            return None
        shape = shape_of(value, with_spans=False)
        if shape not in self._tables:
            self._tables[shape] = _worked_out(value, keys)
        found = self._tables[shape]
        return replace(found, keys=tuple(map(builders.ref, keys))) if isinstance(found, v.Lookup) else found


class _Measurer(Evaluator):
    """It also finds the cheapest route, where every step costs the same."""

    def walk(self, walk: v.Walk, known: Known) -> Row:
        is_plain = isinstance(walk.cost, v.Constant) and walk.names_in_steps.isdisjoint({walk.previous, walk.step})
        if not (walk.goals and is_plain and is_a_safe_cost(walk.cost)):
            return super().walk(walk, known)
        goals, waiting = self.row(walk.goals, known), list(self.row(walk.start, known))
        steps = dict.fromkeys(waiting, 0)
        for here in waiting:
            if here in goals:
                return (steps[here] * v.row_of(walk.cost)[0],)
            names = {**known, walk.here: (here,)}
            for there in self.row(walk.onward, names):
                if there not in steps and self.row(walk.allowed, {**names, walk.there: (there,)})[0]:
                    steps[there] = steps[here] + 1
                    waiting.append(there)
        return ()


def _worked_out(value: Value, keys: list[Binding]) -> Value | None:
    evaluator, rows = _Measurer(2 * _BUDGET), dict[Row, Row]()
    try:
        for key in product(*(key.type.values() for key in keys)):
            rows[key] = evaluator.row(value, {binding: (one,) for binding, one in zip(keys, key, strict=True)})
    except NotFixed:
        return None
    sort, results = value.type.sort, set(rows.values())
    if len(results) == 1:
        return builders.constant(sort, results.pop())
    return v.Lookup(type_of(sort, results), Table(sort, rows), ())
