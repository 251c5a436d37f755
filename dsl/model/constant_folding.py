"""Works out at load the values that play cannot change."""

from collections.abc import Callable

from patamat.dsl import limits
from patamat.dsl.model.tree import Binding, Row, Value

Known = dict[Binding, Row]


class NotFixed(Exception):
    """The value depends on play, fails, or takes too long to work out at load."""


_OF_ROWS: dict[str, Callable[..., Row]] = {
    "not": lambda a: (1 - a[0],),
    "less": lambda a, b: (int(bool(a and b) and a[0] < b[0]),),
    "at_most": lambda a, b: (int(bool(a and b) and a[0] <= b[0]),),
    "member": lambda a, b: (int(bool(a) and a[0] in b),),
    "position": lambda a, b: (b.index(a[0]) + 1,) if a[0] in b else (),
    "next": lambda a, b: (b[(b.index(a[0]) + 1) % len(b)],) if a[0] in b else (),
    "any": lambda a: (int(bool(a)),),
    "count": lambda a: (len(a),),
    "first": lambda a: a[:1],
    "last": lambda a: a[-1:],
    "highest": lambda a: (max(a),) if a else (),
    "lowest": lambda a: (min(a),) if a else (),
    "different": lambda a: tuple(dict.fromkeys(a)),
    "join": lambda *parts: tuple(member for part in parts for member in part),
}
_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "add": lambda a, b: a + b,
    "subtract": lambda a, b: a - b,
    "multiply": lambda a, b: a * b,
    "divide": lambda a, b: a // b,
    "remainder": lambda a, b: a % b,
}
FIXED_OPS = frozenset(
    {*_OF_ROWS, *_ARITHMETIC}
    | {"constant", "ref", "lookup", "and", "or", "if", "sum", "range", "except", "each", "filter", "sorted", "walk"}
)


class Evaluator:
    def __init__(self, budget: int = 200_000) -> None:
        self.budget = budget

    def row(self, value: Value, known: Known) -> Row:
        self.budget -= 1
        op, args = value.op, value.args
        if op == "constant":
            return value.row
        if value.binding in known:
            return known[value.binding]
        if self.budget < 0 or op == "ref" or op not in FIXED_OPS:
            raise NotFixed
        if op in ("and", "or"):
            left = self.row(args[0], known)
            return self.row(args[1], known) if left[0] == (op == "and") else left
        if op == "if":
            return self.row(args[1] if self.row(args[0], known)[0] else args[2], known)
        if op == "walk":
            return self.walk(value, known)
        if value.binds:
            return self.over_members(value, known)
        rows = [self.row(arg, known) for arg in args]
        if value.table:
            return value.table.rows.get(sum(rows, ()), ())
        self.budget -= sum(map(len, rows)) // 16
        if op in _OF_ROWS:
            return _bounded(_OF_ROWS[op](*rows))
        if op == "except":
            return _without(*rows)
        if op == "sum":
            return _number(sum(rows[0]))
        if not all(rows) or (op in ("divide", "remainder") and rows[1][0] == 0):
            raise NotFixed
        if op == "range":
            return _bounded(tuple(range(rows[0][0], min(rows[1][0], rows[0][0] + limits.COLLECTION) + 1)))
        return _number(_ARITHMETIC[op](rows[0][0], rows[1][0]))

    def over_members(self, value: Value, known: Known) -> Row:
        members = self.row(value.args[0], known)
        results = [self.row(value.args[1], {**known, value.binds[0]: (member,)}) for member in members]
        if value.op == "each":
            return _bounded(tuple(member for result in results for member in result))
        if value.op == "filter":
            return tuple(member for member, result in zip(members, results, strict=True) if result[0])
        if not all(results):
            raise NotFixed
        return tuple(member for member, _ in sorted(zip(members, results, strict=True), key=lambda pair: pair[1]))

    def walk(self, value: Value, known: Known) -> Row:
        """Only a plain walk along a way with no branches; the others are left to the interpreter."""
        start, steps, _, onward, allowed, _, _ = value.args
        walk, here = value.walk, value.binds[0]
        assert walk
        if walk.has_goal or walk.has_until or allowed.row != (1,) or not onward.type.single:
            raise NotFixed
        if onward.free & set(value.binds[1:]):
            raise NotFixed
        count = self.row(steps, known)[0] if walk.counted else None
        at, path = self.row(start, known), list[int]()
        while len(path) != count and (count is None or count > 0):
            at = self.row(onward, {**known, here: at})
            if not at or (count is None and at[0] in path):
                break
            path += at
        if count is None or walk.gives_path:
            return _bounded(tuple(path))
        return at if count >= 0 else ()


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
