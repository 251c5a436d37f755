"""What a game declares, for one number of players and one choice of options."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from patamat.dsl.diagnostics import Source, Span, fault
from patamat.dsl.model.board import Board
from patamat.dsl.model.entities import Kind, Things
from patamat.dsl.model.symbols import Row, Table, Variable
from patamat.dsl.model.types import Sort
from patamat.dsl.model.values import Value
from patamat.dsl.parse.game_tree import Outline, Written, WrittenDie, WrittenWalk

OptionValue = bool | int | str


class PerThing(NamedTuple):
    """A zone or a way of each player, or an attribute of pieces and cards."""

    table: Table


class Keyed(NamedTuple):
    """A zone for each of some things, or the pairs that a variable is kept for."""

    table: Table
    #: The constants with all that can stand after `of`, and for pairs after `in`.
    keys: tuple[Value, ...]


Meaning = Value | PerThing | Keyed | Variable | Written | WrittenWalk | WrittenDie


class Declared(NamedTuple):
    #: In the author's words: "a cell", "a variable".
    what: str
    span: Span
    meaning: Meaning
    #: A sentence may give this name to something else, as in `pick tile: tiles`.
    may_be_hidden: bool = False


class Option(NamedTuple):
    name: str
    default: OptionValue
    choices: tuple[OptionValue, ...]
    value: OptionValue


@dataclass
class World:
    outline: Outline
    #: In the order in which they apply, so that a clash is put down to the later one.
    files: tuple[Source, ...] = ()
    things: Things = field(default_factory=Things)
    names: dict[str, Declared] = field(default_factory=dict)
    #: The seats in play, in turn order. Their ids are 1, 2, ...
    seats: Row = ()
    player_counts: Row = ()
    #: Each seat's side: itself and its partners.
    teams: dict[int, Row] = field(default_factory=dict)
    options: dict[str, Option] = field(default_factory=dict)
    variables: dict[str, Variable] = field(default_factory=dict)
    #: The pieces or cards that each key declares.
    families: dict[str, Row] = field(default_factory=dict)
    attributes: dict[str, Table] = field(default_factory=dict)
    #: For an attribute such as `rank: [7..10, J, Q]`, the words that stand for numbers.
    numerals: dict[str, dict[int, str]] = field(default_factory=dict)
    #: Each family and owner has a supply of its own, so that taking a piece needs no search.
    supplies: dict[tuple[str, int], int] = field(default_factory=dict)
    begins: dict[int, int] = field(default_factory=dict)
    #: The pieces and cards that begin in the supply, whatever `begins` says.
    spares: set[int] = field(default_factory=set)
    #: The sides of each piece or card that has some, clockwise from north.
    tiles: dict[int, Row] = field(default_factory=dict)
    #: By the name of a variable.
    pairs: dict[str, Keyed] = field(default_factory=dict)
    _owners: dict[int, Table] = field(default_factory=dict)

    @cached_property
    def board(self) -> Board:
        return Board(self.things)

    def declare(self, name: str, span: Span, what: str, meaning: Meaning, may_be_hidden: bool = False) -> None:
        if old := self.names.get(name):
            first, second = sorted([(old.what, old.span), (what, span)], key=lambda each: self._order(each[1]))
            message = f"`{name}` is the name of {first[0]} already, at {first[1]}. Choose another for {second[0]}."
            raise fault("duplicate-name", second[1], message)
        self.names[name] = Declared(what, span, meaning, may_be_hidden)

    def _order(self, span: Span) -> tuple[int, int]:
        return next((index for index, file in enumerate(self.files) if file is span.source), 0), span.start

    @property
    def owner_of(self) -> Table:
        """It is made anew when more things have been declared."""
        things = self.things.all
        if len(things) not in self._owners:
            self._owners = {len(things): Table(Sort.THING, {(it.id,): (it.owner,) for it in things if it.owner})}
        return self._owners[len(things)]

    @cached_property
    def keeper_of(self) -> Table:
        """Who sees a `seen-by: owner` variable that is kept for a thing: the player themself, or the thing's owner."""
        return Table(Sort.THING, self.owner_of.rows | {(seat,): (seat,) for seat in self.seats})

    @property
    def owned_kinds(self) -> frozenset[Kind]:
        return self.things.kinds(frozenset(id for (id,) in self.owner_of.rows))

    @cached_property
    def supply_of(self) -> Table:
        items = [self.things[item] for family in self.families.values() for item in family]
        return Table(Sort.THING, {(item.id,): (self.supplies[item.family, item.owner],) for item in items})

    @cached_property
    def copies(self) -> list[Row]:
        """All pieces and cards, in groups that are alike in name, owner and attributes."""
        groups: dict[object, list[int]] = {}
        for item in (self.things[id] for family in self.families.values() for id in family):
            attributes = [table.rows.get((item.id,)) for table in self.attributes.values()]
            groups.setdefault((item.name, item.family, item.owner, *attributes), []).append(item.id)
        return [tuple(group) for group in groups.values()]

    @cached_property
    def first_copy(self) -> dict[int, int]:
        """By an item's id: the first of the items that are like it."""
        return {item: copies[0] for copies in self.copies for item in copies}

    def spell(self, sort: Sort, value: int) -> str:
        if sort is Sort.TRUTH:
            return "true" if value else "false"
        return str(value) if sort is Sort.NUMBER else self.things[value].name
