"""The typed tree's menus: which moves there are, when each is legal, and how it is spelt."""

from dataclasses import dataclass
from typing import TypeAlias

from patamat.dsl.diagnostics import Origin, Span
from patamat.dsl.model.symbols import Binding
from patamat.dsl.model.types import Sort
from patamat.dsl.model.values import Lookahead, Value


@dataclass(frozen=True, eq=False)
class Spelling:
    """A move's words. Each word is made of fixed texts and single values, or is one collection."""

    words: tuple[tuple[str | Value, ...], ...]
    span: Span
    secret: bool = False
    #: The numbers that are picked from a range with steps. They are spelt however large they are.
    amounts: frozenset[Binding] = frozenset()

    @property
    def fields(self) -> list[Value]:
        return [part for word in self.words for part in word if not isinstance(part, str)]


@dataclass(frozen=True, eq=False)
class _Line:
    origin: Origin
    value: Value

    @property
    def values(self) -> tuple[Value, ...]:
        """All that the line works out."""
        return (self.value,)

    @property
    def looks_ahead(self) -> bool:
        """Such a test comes after all picks and all other tests, so that only moves that they allow are tried."""
        return any(isinstance(part, Lookahead) for part in self.value.descendants())


@dataclass(frozen=True, eq=False)
class _Naming(_Line):
    binding: Binding


class Pick(_Naming):
    """One candidate for each member."""


class PickSome(_Naming):
    """One candidate for each part that is not empty."""


@dataclass(frozen=True, eq=False)
class PickSoMany(_Naming):
    """One candidate for each part that has one of the sizes, in the order of `EachPart`."""

    sizes: Value

    @property
    def values(self) -> tuple[Value, ...]:
        return self.value, self.sizes


class Alias(_Naming):
    """A move's `let`."""


class Condition(_Line):
    """One of the move's own conditions."""


class Forbid(_Line):
    """The rule of `origin` takes away the candidates that match."""


class Prefer(_Line):
    """The rule of `origin` keeps the candidates that match, if any does; or those with the highest number."""

    @property
    def is_by_number(self) -> bool:
        """None is lower than any. It is worked out only for the candidates that the earlier rules have left."""
        return self.value.type.sort is Sort.NUMBER


Choice: TypeAlias = Pick | PickSome | PickSoMany
Naming: TypeAlias = Choice | Alias
Line: TypeAlias = Naming | Condition | Forbid | Prefer


@dataclass(eq=False)
class Move:
    origin: Origin
    lines: tuple[Line, ...]
    spelling: Spelling

    @property
    def namings(self) -> list[Naming]:
        return [line for line in self.lines if isinstance(line, Naming)]

    @property
    def choices(self) -> list[Choice]:
        return [line for line in self.lines if isinstance(line, Choice)]


@dataclass(eq=False)
class Menu:
    origin: Origin
    #: The names that its moves take from the place of use.
    parameters: tuple[Binding, ...]
    moves: tuple[Move, ...]
    #: The `prefer` rules, in the order in which they narrow the moves.
    preferences: tuple[Origin, ...]
