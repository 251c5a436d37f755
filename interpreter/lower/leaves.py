"""Constants, names, tables and variables."""

from patamat.dsl.model.tree import Row, Value, Variable
from patamat.dsl.model.types import Type
from patamat.interpreter.abi.layout import none_of
from patamat.interpreter.ir.nodes import ZERO, Expr, expr, load
from patamat.interpreter.lower.tables import entries_for, is_among, looked_up
from patamat.interpreter.lower.unit import Listed
from patamat.interpreter.lower.values import LISTS, SINGLES, STREAMS, TESTS, Consume, Values, lowers

_MOST_TEST_ENTRIES = 40_000
_LENGTH_BITS = 16


def _is_run(row: Row) -> bool:
    return not row or row == tuple(range(row[0], row[0] + len(row)))


@lowers(SINGLES, "constant")
def _constant(f: Values, value: Value) -> Expr:
    return expr(value.row[0])


@lowers(STREAMS, "constant")
def _each_constant(f: Values, value: Value, consume: Consume, ordered: bool) -> None:
    if _is_run(value.row):
        with f.b.count(value.row[0], value.row[-1] + 1) as member, f.repeated(len(value.row)):
            consume(f.b.keep(member))
    else:
        f.each_listed(f.listed(value), len(value.row), consume)


@lowers(TESTS, "constant")
def _in_constant(f: Values, value: Value, one: Expr, type: Type) -> Expr | None:
    return is_among(f, one, type, value.row)


@lowers(SINGLES, "ref")
def _ref(f: Values, value: Value) -> Expr:
    assert value.binding
    found = f.bound[value.binding]
    assert isinstance(found, Expr)
    return found


@lowers(STREAMS, "ref")
def _each_ref(f: Values, value: Value, consume: Consume, ordered: bool) -> None:
    f.each_listed(f.listed(value), value.type.most, consume)


@lowers(SINGLES, "lookup")
def _lookup(f: Values, value: Value) -> Expr:
    return looked_up(f, value, lambda row: row[0] if row else none_of(value.type.sort), name="one")


@lowers(LISTS, "lookup")
def _row(f: Values, value: Value) -> Listed | None:
    packed = f.b.keep(looked_up(f, value, lambda row: f.layout.table(row) << _LENGTH_BITS | len(row), name="row"))
    return Listed(f.b.keep(packed >> _LENGTH_BITS), f.b.keep(packed & (1 << _LENGTH_BITS) - 1))


@lowers(TESTS, "lookup")
def _in_lookup(f: Values, value: Value, one: Expr, type: Type) -> Expr | None:
    keys = [(one, type.member()), *((load(0), arg.type) for arg in value.args)]
    if value.type.single or entries_for(keys) > _MOST_TEST_ENTRIES:
        return None
    sets: dict[int, frozenset[int]] = {}

    def has(row: Row, member: int) -> int:
        if id(row) not in sets:
            sets[id(row)] = frozenset(row)
        return member in sets[id(row)]

    return looked_up(f, value, has, keys[0], name="has")


def variable_at(f: Values, variable: Variable, owner: Expr = ZERO) -> Expr:
    return owner * (variable.holds + 1) + f.layout.variables[variable]


def read_at(f: Values, value: Value) -> Expr:
    assert value.variable
    return variable_at(f, value.variable, *map(f.one, value.args))


@lowers(SINGLES, "read")
def _read(f: Values, value: Value) -> Expr:
    return load(read_at(f, value))


@lowers(STREAMS, "read")
def _each_read(f: Values, value: Value, consume: Consume, ordered: bool) -> None:
    at = f.b.keep(read_at(f, value))
    f.each_listed(Listed(at + 1, load(at)), value.type.most, consume)
