"""The checked tree: values and statements in which every name is resolved and every type known."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from math import prod
from typing import NamedTuple

from patamat.dsl.diagnostics import Origin, Span
from patamat.dsl.model.entities import Audience
from patamat.dsl.model.types import Sort, Type, type_of

Row = tuple[int, ...]


@dataclass(eq=False)
class Binding:
    """A name that a sentence, a heading or a move gives to a value."""

    name: str
    type: Type


_NO_BINDINGS = frozenset[Binding]()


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


@dataclass(eq=False, slots=True)
class Value:
    """An operation on values. `binds` are the names that it gives to some of its `args`.

    | op | args |
    |---|---|
    | constant, ref, lookup, read | see `row`, `binding`, `table` (keys), `variable` (owner, if any) |
    | not, and, or, if | as usual |
    | add, subtract, multiply, divide, remainder, less, at_most | two numbers |
    | member, position, next | one value and a collection |
    | any, count, sum, first, last, highest, lowest, different | a collection |
    | range, join, except | the ends; the parts; the whole and what is taken out |
    | each, filter, sorted | a collection, and a value or test or key of its member |
    | place, free, playing | an item; a cell; a player |
    | stuck | the parameters of `menu` |
    | known | an item and a player |
    | lying | items and places |
    | line | a cell, and a test of a cell; `table` has the step along each axis |
    | walk | see `Walk` |
    | on_turn | none |
    """

    op: str
    type: Type
    args: tuple["Value", ...] = ()
    binds: tuple[Binding, ...] = ()
    row: Row = ()
    binding: Binding | None = None
    table: Table | None = None
    variable: Variable | None = None
    walk: "Walk | None" = None
    menu: "Menu | None" = None
    #: Where it was written, if it can fail in play.
    span: Span | None = None

    #: The bindings that it takes from outside.
    free: frozenset[Binding] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        free = frozenset([self.binding]) if self.binding else _NO_BINDINGS
        for arg in self.args:
            free = free | arg.free if free else arg.free
        self.free = free.difference(self.binds) if self.binds else free

    def descendants(self) -> Iterator["Value"]:
        pending = [self]
        while pending:
            value = pending.pop()
            yield value
            pending += value.args


class Walk(NamedTuple):
    """How to read a `walk` value.

    Its args are: start, steps, goals, onward cells, allowed, until, cost. It binds here, there, previous and step.
    """

    counted: bool
    has_goal: bool
    has_until: bool
    gives_path: bool


@dataclass(eq=False)
class Statement:
    """Something to do. `body` and `otherwise` are the statements that it governs.

    | op | args |
    |---|---|
    | if, while | a truth |
    | each, let | the value that `binding` takes: each member in turn, or the whole |
    | call | the `routine`'s parameters |
    | part | a rule's condition; `origin` names the part, and `reactions` hang on it |
    | discreetly | a card: unless all know it, no history names what `body` does |
    | choose | the player; see `menu` |
    | roll | the player, the faces, and a value of `binding` to spell; see `variable`, `spelling` |
    | send, stack, deal | an item and a place (for `deal`, several of each) |
    | shuffle | the player and a place |
    | show, hide | an item, or the owner of `variable`; then the players who see, unless an item is hidden |
    | set, append, discard | a value, who may see it, and the owner of `variable` if it has one |
    | rank_next, rank_last | players |
    | pass, again, miss, seat | a player (`seat` puts them on turn, for an example) |
    | repeat, end_turn, end_game | none; `text` is the step to repeat from |
    | need | a truth; `text` is the error if it is false |
    """

    op: str
    span: Span
    args: tuple[Value, ...] = ()
    body: tuple["Statement", ...] = ()
    otherwise: tuple["Statement", ...] = ()
    binding: Binding | None = None
    variable: Variable | None = None
    routine: "Routine | None" = None
    menu: "Menu | None" = None
    origin: Origin | None = None
    reactions: "Reactions | None" = None
    spelling: "Spelling | None" = None
    text: str = ""

    def descendants(self) -> Iterator["Statement"]:
        """Itself and all that it holds, short of the routines that it calls."""
        yield self
        inner = [*self.body, *self.otherwise]
        if self.reactions:
            inner += [*self.reactions.before, *self.reactions.instead, *self.reactions.after]
        if self.menu:
            inner += [move.effect for move in self.menu.moves if move.effect]
        for statement in inner:
            yield from statement.descendants()


class Reactions(NamedTuple):
    before: tuple[Statement, ...] = ()
    instead: tuple[Statement, ...] = ()
    after: tuple[Statement, ...] = ()


@dataclass(eq=False)
class Routine:
    """An action, a card or a menu, for one set of types. The names that it takes from its caller are parameters."""

    origin: Origin
    parameters: tuple[Binding, ...]
    body: tuple[Statement, ...] = ()


@dataclass(frozen=True, eq=False)
class Spelling:
    """A move's words. Each word is made of fixed texts and single values, or is one collection."""

    words: tuple[tuple[str | Value, ...], ...]
    span: Span
    secret: bool = False

    @property
    def fields(self) -> list[Value]:
        return [part for word in self.words for part in word if isinstance(part, Value)]


@dataclass(frozen=True, eq=False)
class Line:
    """One line of a move: `pick`, `some`, `let`, or a test (`if`, `forbid`, `prefer`)."""

    op: str
    origin: Origin
    value: Value
    binding: Binding | None = None


@dataclass(eq=False)
class Move:
    origin: Origin
    lines: tuple[Line, ...]
    spelling: Spelling
    #: None in a menu that is only asked whether it has a move.
    effect: Statement | None


@dataclass(eq=False)
class Menu:
    origin: Origin
    #: The names that its moves take from the place of use.
    parameters: tuple[Binding, ...]
    moves: tuple[Move, ...]
    #: The `prefer` rules, in the order in which they narrow the moves.
    preferences: tuple[Origin, ...]
