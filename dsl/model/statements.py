"""The typed tree's statements: one class for each kind of thing that a script can do."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias, cast

from patamat.dsl.diagnostics import Origin, Span
from patamat.dsl.model.moves import Menu, Spelling
from patamat.dsl.model.symbols import Binding, Variable
from patamat.dsl.model.tellings import Telling
from patamat.dsl.model.values import Node, Value

Script: TypeAlias = tuple["Statement", ...]


@dataclass(eq=False)
class _Statement:
    """What all kinds share. It is worked out from their fields, so a new kind need not state it."""

    span: Span

    def _contents(self, kind: type) -> list[Any]:
        contents = [getattr(self, name) for name in self.__match_args__]
        members = (member for content in contents for member in (content if type(content) is tuple else [content]))
        return [member for member in members if isinstance(member, kind)]

    @cached_property
    def operands(self) -> list[Value]:
        """The values among its fields, in order."""
        return self._contents(Node)

    @cached_property
    def inner(self) -> list["Statement"]:
        """The statements among its fields, in order."""
        return self._contents(_Statement)

    @cached_property
    def size(self) -> int:
        """How many nodes it has, its values' included."""
        return sum(1 + sum(value.size for value in each.operands) for each in self.descendants())

    def descendants(self) -> Iterator["Statement"]:
        return all_statements([cast(Statement, self)])


def all_statements(script: Iterable["Statement"]) -> Iterator["Statement"]:
    """Each statement, and after it all that it holds, short of the routines that it calls."""
    pending = list(script)[::-1]
    while pending:
        statement = pending.pop()
        yield statement
        pending += reversed(statement.inner)


@dataclass(eq=False)
class Routine:
    """An action, a card or a menu, for one set of types. The names that it takes from its caller are parameters."""

    origin: Origin
    parameters: tuple[Binding, ...]
    body: Script = ()


# Statements that govern others


@dataclass(eq=False)
class If(_Statement):
    test: Value
    then: Script
    otherwise: Script = ()


@dataclass(eq=False)
class While(_Statement):
    test: Value
    body: Script


@dataclass(eq=False)
class ForEach(_Statement):
    """The members are settled before the first is dealt with."""

    member: Binding
    collection: Value
    body: Script


@dataclass(eq=False)
class Let(_Statement):
    binding: Binding
    value: Value
    body: Script


@dataclass(eq=False)
class Part(_Statement):
    """A named part of the rules, with the rules that react to it. Only a rule has a `condition` that is not true."""

    origin: Origin
    condition: Value
    body: Script
    before: tuple["Part", ...]
    instead: tuple["Part", ...]
    after: tuple["Part", ...]
    tellings: tuple[Telling, ...] = ()

    @property
    def is_rule(self) -> bool:
        return self.origin.kind == "rule"


@dataclass(eq=False)
class Discreetly(_Statement):
    """Unless everybody knows the card, no history names what `body` does."""

    card: Value
    body: Script


@dataclass(eq=False)
class Call(_Statement):
    routine: Routine
    arguments: tuple[Value, ...]


@dataclass(eq=False)
class Require(_Statement):
    """An error in play, unless the test holds."""

    test: Value
    message: str


# Statements that wait for a move


@dataclass(eq=False)
class Choose(_Statement):
    player: Value
    menu: Menu
    #: What each of the menu's moves does. It sees the move's names.
    effects: tuple[Part, ...]
    questions: tuple[Telling, ...] = ()


@dataclass(eq=False)
class Roll(_Statement):
    player: Value
    faces: Value
    origin: Origin
    #: It keeps the last roll.
    die: Variable
    #: The name by which `spelling` speaks of a face.
    face: Binding
    spelling: Spelling
    questions: tuple[Telling, ...] = ()

    @cached_property
    def operands(self) -> list[Value]:
        return [self.player, self.faces, *self.spelling.fields]


@dataclass(eq=False)
class Shuffle(_Statement):
    player: Value
    place: Value


# Pieces and cards


@dataclass(eq=False)
class _Transfer(_Statement):
    #: One of each, except in a `Deal`.
    items: Value
    places: Value


class Send(_Transfer):
    """The item becomes the place's last."""


class Stack(_Transfer):
    """The item becomes the place's first."""


class Deal(_Transfer):
    """Sends the items one at a time, round and round the places."""


@dataclass(eq=False)
class ShowItem(_Statement):
    item: Value
    viewers: Value


@dataclass(eq=False)
class HideItem(_Statement):
    item: Value


# Variables


@dataclass(eq=False)
class _OfVariable(_Statement):
    variable: Variable
    #: None if the game has just one of this variable.
    owner: Value | None


@dataclass(eq=False)
class ShowVariable(_OfVariable):
    viewers: Value


@dataclass(eq=False)
class HideVariable(_OfVariable):
    """It is again seen only by the keeper of its last change, or by its first keeper."""


@dataclass(eq=False)
class _Change(_OfVariable):
    value: Value
    #: If it is secret: the player who alone sees it afterwards, or none.
    keeper: Value


class Assign(_Change):
    pass


class Append(_Change):
    pass


class Discard(_Change):
    """Takes the first copy out of a list. If there is none, nothing changes."""


# The turn and the result


@dataclass(eq=False)
class _OfPlayer(_Statement):
    player: Value


class PlayAgain(_OfPlayer):
    pass


class MissTurn(_OfPlayer):
    pass


class PutOnTurn(_OfPlayer):
    """Only an example's `given` says this."""


class PassTo(_OfPlayer):
    pass


@dataclass(eq=False)
class RepeatFrom(_Statement):
    step: str


class EndTurn(_Statement):
    pass


class EndGame(_Statement):
    pass


@dataclass(eq=False)
class _Rank(_Statement):
    players: Value


class RankNext(_Rank):
    pass


class RankLast(_Rank):
    pass


# A kind is a `Statement` only through one of these groups, so none is added without saying how it bears on the flow.

Transfer: TypeAlias = Send | Stack | Deal
Change: TypeAlias = Assign | Append | Discard
Visibility: TypeAlias = ShowItem | HideItem | ShowVariable | HideVariable
#: It can end the game.
Finish: TypeAlias = EndGame | RankNext | RankLast
#: It can skip the statements that remain.
Jump: TypeAlias = PassTo | RepeatFrom | EndTurn | Finish
#: It waits for a move.
Decision: TypeAlias = Choose | Roll | Shuffle
#: It only changes the position.
Effect: TypeAlias = Transfer | Change | Visibility | PlayAgain | MissTurn | PutOnTurn
#: It does nothing but run other statements, or fail.
Control: TypeAlias = If | While | ForEach | Let | Part | Discreetly | Call | Require
Statement: TypeAlias = Control | Effect | Decision | Jump
