"""The values that working out a value or a statement comes to, beyond its own operands."""

from collections.abc import Iterable, Iterator

from patamat.dsl.model import values as v
from patamat.dsl.model.moves import Menu
from patamat.dsl.model.statements import Call, Choose, Routine, Statement, all_statements
from patamat.dsl.model.symbols import Variable
from patamat.dsl.model.values import Value


def values_of(menu: Menu) -> list[Value]:
    of_lines = [value for move in menu.moves for line in move.lines for value in line.values]
    return of_lines + [value for move in menu.moves for value in move.spelling.fields]


def values_in(statement: Statement) -> list[Value]:
    return [*statement.operands, *(values_of(statement.menu) if isinstance(statement, Choose) else ())]


def values_behind(value: Value) -> list[Value]:
    """Those of the menu, the tried moves or the aspect that it asks about."""
    if isinstance(value, v.IsStuck):
        return values_of(value.menu)
    if isinstance(value, v.TimesStood):
        return list(value.aspect.parts)
    if not isinstance(value, v.Lookahead):
        return []
    scripts, called, found = [value.effect.body], set[Routine](), list[Value]()
    scripts += [(value.further,)] if isinstance(value, v.Eventually) else []
    for statement in (statement for script in scripts for statement in all_statements(script)):
        found += values_in(statement)
        if isinstance(statement, Call) and statement.routine not in called:
            called.add(statement.routine)
            scripts.append(statement.routine.body)
    return found


def reached_from(values: Iterable[Value]) -> Iterator[Value]:
    """These, their parts, and the values behind them."""
    pending = list(values)
    while pending:
        for part in pending.pop().descendants():
            yield part
            pending += values_behind(part)


def variables_read(values: Iterable[Value]) -> frozenset[Variable]:
    return frozenset(part.variable for part in reached_from(values) if isinstance(part, v.Read))
