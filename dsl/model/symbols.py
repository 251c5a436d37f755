"""What the typed tree refers to: names that sentences give, fixed tables, and variables."""

from dataclasses import dataclass, field
from itertools import product
from math import prod

from patamat.dsl.diagnostics import Span
from patamat.dsl.model.entities import Audience
from patamat.dsl.model.types import Sort, Type, type_of

Row = tuple[int, ...]


@dataclass(eq=False)
class Binding:
    """A name that a sentence, a heading or a move gives to a value."""

    name: str
    type: Type


@dataclass(eq=False)
class Table:
    """A fixed function of things or numbers. A key with no row gives nothing."""

    sort: Sort
    rows: dict[Row, Row]
    _types: dict[tuple[Type, ...], Type] = field(default_factory=dict)

    def type_for(self, keys: tuple[Type, ...]) -> Type:
        if keys not in self._types:
            combinations = prod(key.size for key in keys)
            if combinations <= len(self.rows):
                rows = [self.rows[key] for key in product(*(key.values() for key in keys)) if key in self.rows]
            else:
                rows = [row for key, row in self.rows.items() if all(map(_can_be, keys, key))]
            self._types[keys] = type_of(self.sort, rows if len(rows) == combinations else [*rows, ()])
        return self._types[keys]


def _can_be(type: Type, value: int) -> bool:
    return value in type.things if type.sort is Sort.THING else type.low <= value <= type.high


@dataclass(eq=False)
class Variable:
    name: str
    span: Span
    #: Of one owner's value.
    type: Type
    #: It has one value for each of these things; or one for the game, if this is None.
    owners: Row | None = None
    #: A list's capacity; 0 for a single value.
    holds: int = 0
    begins: dict[int, Row] = field(default_factory=dict)
    lasts_a_turn: bool = False
    seen_by: Audience = Audience.EVERYONE
    #: False for what the interpreter keeps for a built-in word, such as the rolls of a die.
    declared: bool = True
