"""Constants, names, tables and variables."""

from patamat.dsl.model.symbols import Row, Variable
from patamat.dsl.model.types import Type
from patamat.dsl.model.values import Constant, Lookup, Read, Ref
from patamat.interpreter.abi.layout import none_of
from patamat.interpreter.ir.nodes import ZERO, Expr, expr, load
from patamat.interpreter.lower.tables import entries_for, is_among, looked_up
from patamat.interpreter.lower.unit import Listed
from patamat.interpreter.lower.values import Consume, Values

_MOST_TEST_ENTRIES = 40_000
_LENGTH_BITS = 16


def _is_run(row: Row) -> bool:
    return not row or row == tuple(range(row[0], row[0] + len(row)))


def constant(f: Values, value: Constant) -> Expr:
    return expr(value.row[0])


def each_constant(f: Values, value: Constant, consume: Consume, ordered: bool) -> None:
    if _is_run(value.row):
        with f.b.count(value.row[0], value.row[-1] + 1) as member, f.repeated(len(value.row)):
            consume(f.b.keep(member))
    else:
        f.each_listed(f.listed(value), len(value.row), consume)


def in_constant(f: Values, value: Constant, one: Expr, type: Type) -> Expr | None:
    return is_among(f, one, type, value.row)


def ref(f: Values, value: Ref) -> Expr:
    found = f.bound[value.binding]
    assert isinstance(found, Expr)
    return found


def each_ref(f: Values, value: Ref, consume: Consume, ordered: bool) -> None:
    f.each_listed(f.listed(value), value.type.most, consume)


def lookup(f: Values, value: Lookup) -> Expr:
    return looked_up(f, value, lambda row: row[0] if row else none_of(value.type.sort), name="one")


def row(f: Values, value: Lookup) -> Listed | None:
    packed = f.b.keep(looked_up(f, value, lambda row: f.layout.table(row) << _LENGTH_BITS | len(row), name="row"))
    return Listed(f.b.keep(packed >> _LENGTH_BITS), f.b.keep(packed & (1 << _LENGTH_BITS) - 1))


def in_lookup(f: Values, value: Lookup, one: Expr, type: Type) -> Expr | None:
    keys = [(one, type.member()), *((load(0), arg.type) for arg in value.keys)]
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


def read_at(f: Values, value: Read) -> Expr:
    return variable_at(f, value.variable, f.one(value.owner) if value.owner else ZERO)


def read(f: Values, value: Read) -> Expr:
    return load(read_at(f, value))


def each_read(f: Values, value: Read, consume: Consume, ordered: bool) -> None:
    at = f.b.keep(read_at(f, value))
    f.each_listed(Listed(at + 1, load(at)), value.type.most, consume)
