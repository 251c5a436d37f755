"""The values that working out a value or a statement comes to, beyond its own operands."""

from collections.abc import Iterable, Iterator

from patamat.dsl.model import values as v
from patamat.dsl.model.moves import Menu
from patamat.dsl.model.symbols import Variable
from patamat.dsl.model.values import Value


def values_of(menu: Menu) -> list[Value]:
    return [value for move in menu.moves for value in (*(line.value for line in move.lines), *move.spelling.fields)]


def reached_from(values: Iterable[Value]) -> Iterator[Value]:
    """These, their parts, and the values of all that they ask about."""
    pending = list(values)
    while pending:
        for part in pending.pop().descendants():
            yield part
            if isinstance(part, v.IsStuck):
                pending += values_of(part.menu)


def variables_read(values: Iterable[Value]) -> frozenset[Variable]:
    return frozenset(part.variable for part in reached_from(values) if isinstance(part, v.Read))
