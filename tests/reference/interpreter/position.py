"""All that the rules can ask about and change."""

from dataclasses import dataclass, field, replace
from typing import Any

from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.model.entities import NONE, Audience, Kind
from patamat.dsl.model.symbols import Row, Variable
from patamat.dsl.model.types import Sort
from patamat.dsl.model.values import Aspect
from patamat.dsl.model.world import World

Seats = frozenset[int]
NOBODY = Seats()


@dataclass
class Position:
    game: CheckedGame
    on_turn: int
    #: The pieces and cards of each place, first to last.
    contents: dict[int, Row] = field(default_factory=dict)
    place_of: dict[int, int] = field(default_factory=dict)
    #: By item: who sees it now, and who can tell which it is.
    sees: dict[int, Seats] = field(default_factory=dict)
    knows: dict[int, Seats] = field(default_factory=dict)
    #: By variable and owner. The owner is `NONE` if the game has just one of the variable.
    values: dict[tuple[Variable, int], Row] = field(default_factory=dict)
    #: Who sees the value now, and who does when it is not being shown.
    readers: dict[tuple[Variable, int], Seats] = field(default_factory=dict)
    keepers: dict[tuple[Variable, int], Seats] = field(default_factory=dict)
    plays_again: Seats = NOBODY
    misses_a_turn: Seats = NOBODY
    #: The places in the result that were given in play, and those of all the seats once the game is over.
    ranks: dict[int, int] = field(default_factory=dict)
    result: dict[int, int] = field(default_factory=dict)

    #: How each aspect stood as the turns began.
    earlier: dict[Aspect, tuple[object, ...]] = field(default_factory=dict)

    @property
    def world(self) -> World:
        return self.game.world

    @classmethod
    def at_the_start(cls, game: CheckedGame) -> "Position":
        world = game.world
        position = cls(game, on_turn=world.seats[0])
        for item, place in sorted(world.begins.items()):
            position.contents[place] = (*position.contents.get(place, ()), item)
            position.place_of[item] = place
            position.sees[item] = position.audience(item, place)
            position.knows[item] = position.everyone if world.things[item].kind is Kind.CARD else position.sees[item]
        for variable in world.variables.values():
            position.begin_anew(variable)
        return position

    def copy(self) -> "Position":
        tables: dict[str, Any] = {name: dict(table) for name, table in vars(self).items() if isinstance(table, dict)}
        return replace(self, **tables)

    @property
    def everyone(self) -> Seats:
        return Seats(self.world.seats)

    @property
    def playing(self) -> list[int]:
        return [seat for seat in self.world.seats if seat not in self.ranks]

    def lying(self, place: int, *kinds: Kind) -> list[int]:
        """Pieces come before cards."""
        things, items = self.world.things, self.contents.get(place, ())
        found = [item for item in items if things[item].kind in kinds]
        return sorted(found, key=lambda item: things[item].kind is Kind.CARD)

    def seats_of(self, audience: Audience, owner: int) -> Seats:
        if audience is Audience.EVERYONE:
            return self.everyone
        return self.everyone & {owner} if audience is Audience.OWNER else NOBODY

    def audience(self, item: int, place: int) -> Seats:
        """Who sees an item that lies there and is not being shown."""
        thing, where = self.world.things[item], self.world.things[place]
        if where.kind is Kind.CELL:
            return self.seats_of(thing.seen_by, thing.owner)
        return self.everyone if thing.kind is Kind.PIECE else self.seats_of(where.seen_by, where.owner)

    def can_tell(self, thing: int) -> Seats:
        """Who may be told which thing it is."""
        return self.knows[thing] if self.world.things[thing].kind is Kind.CARD else self.everyone

    def begin_anew(self, variable: Variable) -> None:
        unset = (0,) if variable.type.sort is Sort.TRUTH else ()
        for owner in owners_of(variable):
            thing = self.world.things[owner]
            keeper = owner if thing.kind is Kind.PLAYER else thing.owner
            self.store(variable, owner, variable.begins.get(owner) or unset, keeper)

    def store(self, variable: Variable, owner: int, value: Row, keeper: int) -> None:
        self.values[variable, owner] = value
        self.readers[variable, owner] = self.keepers[variable, owner] = self.seats_of(variable.seen_by, keeper)


def owners_of(variable: Variable) -> Row:
    return (NONE,) if variable.owners is None else variable.owners
