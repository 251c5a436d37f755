"""Works out at load the values that play cannot change."""

from typing import assert_never

from patamat.dsl import limits
from patamat.dsl.model import values as v
from patamat.dsl.model.symbols import Binding, Row
from patamat.dsl.model.values import Value

Known = dict[Binding, Row]


class NotFixed(Exception):
    """The value depends on play, fails, or takes too long to work out at load."""


class Evaluator:
    def __init__(self, budget: int = 200_000) -> None:
        self.budget = budget

    def row(self, value: Value, known: Known) -> Row:
        self.budget -= 1
        match value:
            case v.Ref() if value.binding in known:
                return known[value.binding]
            case v.Constant():
                return value.row
            case _ if self.budget < 0:
                raise NotFixed
            case v.Lookup():
                keys: Row = ()
                for key in value.keys:
                    keys += self.row(key, known)
                return value.table.rows.get(keys, ())
            case v.And() | v.Or():
                left = self.row(value.left, known)
                return self.row(value.right, known) if left[0] == isinstance(value, v.And) else left
            case v.Conditional():
                return self.row(value.then if self.row(value.test, known)[0] else value.otherwise, known)
            case v.Each():
                return _bounded(tuple(one for _, result in self.pairs(value, value.result, known) for one in result))
            case v.Filter():
                return tuple(member for member, result in self.pairs(value, value.test, known) if result[0])
            case v.Sorted():
                pairs = self.pairs(value, value.key, known)
                if value.key.type.single and not all(key for _, key in pairs):
                    raise NotFixed
                return tuple(member for member, _ in sorted(pairs, key=lambda pair: pair[1]))
            case v.Named():
                return self.row(value.result, {**known, value.binding: self.row(value.value, known)})
            case v.Walk():
                return self.walk(value, known)
        if isinstance(value, v.Ref | v.Query | v.Laborious):
            raise NotFixed
        rows = [self.row(operand, known) for operand in value.operands]
        self.budget -= sum(map(len, rows)) // 16
        a, b = rows[0], rows[-1]
        match value:
            case v.Member():
                return (int(bool(a) and a[0] in b),)
            case v.Not():
                return (1 - a[0],)
            case v.Exists():
                return (int(bool(a)),)
            case v.Less():
                return (int(bool(a and b) and a[0] < b[0]),)
            case v.AtMost():
                return (int(bool(a and b) and a[0] <= b[0]),)
            case v.PositionIn():
                return (b.index(a[0]) + 1,) if a[0] in b else ()
            case v.NextIn():
                return (b[(b.index(a[0]) + 1) % len(b)],) if a[0] in b else ()
            case v.Count():
                return (len(a),)
            case v.Sum():
                return _number(sum(a))
            case v.First():
                return a[:1]
            case v.Last():
                return a[-1:]
            case v.MemberAt():
                return a[b[0] - 1 : b[0]] if b[0] > 0 else ()
            case v.Highest():
                return (max(a),) if a else ()
            case v.Lowest():
                return (min(a),) if a else ()
            case v.Different():
                return tuple(dict.fromkeys(a))
            case v.Join():
                return _bounded(tuple(member for row in rows for member in row))
            case v.Except():
                return _without(a, b)
            case v.Range():
                return _bounded(tuple(range(_needed(a), min(_needed(b), a[0] + limits.COLLECTION) + 1)))
            case v.Steps():
                if _needed(b) < 1:
                    raise NotFixed
                return _bounded(tuple(range(_needed(a), _needed(rows[1]) + 1, b[0])[: limits.COLLECTION + 1]))
            case v.Add():
                return _number(_needed(a) + _needed(b))
            case v.Subtract():
                return _number(_needed(a) - _needed(b))
            case v.Multiply():
                return _number(_needed(a) * _needed(b))
            case v.Divide() | v.Remainder():
                if _needed(b) == 0:
                    raise NotFixed
                return _number(divmod(_needed(a), b[0])[isinstance(value, v.Remainder)])
            case _:
                assert_never(value)

    def pairs(self, value: v.Each | v.Filter | v.Sorted, body: Value, known: Known) -> list[tuple[int, Row]]:
        """Each member, and what `body` gives for it."""
        return [(one, self.row(body, {**known, value.member: (one,)})) for one in self.row(value.collection, known)]

    def walk(self, walk: v.Walk, known: Known) -> Row:
        """Only a plain walk along a way with no branches; the others are left to the interpreter."""
        if walk.goals or walk.until or v.row_of(walk.allowed) != (1,) or not walk.onward.type.single:
            raise NotFixed
        if walk.onward.free & {walk.there, walk.previous, walk.step}:
            raise NotFixed
        count = self.row(walk.steps, known)[0] if walk.steps else None
        at, path = self.row(walk.start, known), list[int]()
        while len(path) != count and (count is None or count > 0):
            at = self.row(walk.onward, {**known, walk.here: at})
            if not at or (count is None and at[0] in path):
                break
            path += at
        if count is None or walk.gives_path:
            return _bounded(tuple(path))
        return at if count >= 0 else ()


def _needed(row: Row) -> int:
    if not row:
        raise NotFixed
    return row[0]


def _without(whole: Row, taken: Row) -> Row:
    rest = list(whole)
    for member in taken:
        if member in rest:
            rest.remove(member)
    return tuple(rest)


def _bounded(row: Row) -> Row:
    if len(row) > limits.COLLECTION:
        raise NotFixed
    return row


def _number(number: int) -> Row:
    if abs(number) > limits.NUMBER:
        raise NotFixed
    return (number,)
