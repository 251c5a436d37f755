"""Everything that a game can speak of, numbered: seats, cells, zones, ways, words, pieces and cards."""

from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    PLAYER = "player"
    CELL = "cell"
    ZONE = "zone"
    WAY = "way"
    WORD = "word"
    PIECE = "piece"
    CARD = "card"
    #: Two things, for which a variable is kept. No sentence gives one.
    PAIR = "pair"


class Audience(StrEnum):
    EVERYONE = "everyone"
    OWNER = "owner"
    NOBODY = "nobody"


PLACES = frozenset({Kind.CELL, Kind.ZONE})
ITEMS = frozenset({Kind.PIECE, Kind.CARD})
NONE = 0


class Thing(NamedTuple):
    id: int
    kind: Kind
    #: As moves spell it. Copies of a piece or a card share one name.
    name: str
    #: The key that declared it.
    family: str = ""
    owner: int = NONE
    #: Who sees into a zone, or sees a piece or a card's face while it lies on a cell.
    seen_by: Audience = Audience.EVERYONE


class Things:
    """Ids count from 1, and the seats in play come first, in turn order."""

    def __init__(self) -> None:
        self.all = [Thing(NONE, Kind.WORD, "none")]
        self._of_kind: dict[tuple[tuple[Kind, ...], int], tuple[int, ...]] = {}
        self._kinds: dict[frozenset[int], frozenset[Kind]] = {}

    def add(
        self, kind: Kind, name: str, family: str = "", owner: int = NONE, seen_by: Audience = Audience.EVERYONE
    ) -> int:
        self.all.append(Thing(len(self.all), kind, name, family, owner, seen_by))
        return len(self.all) - 1

    def __getitem__(self, id: int) -> Thing:
        return self.all[id]

    def of_kind(self, *kinds: Kind) -> tuple[int, ...]:
        key = kinds, len(self.all)
        if key not in self._of_kind:
            self._of_kind[key] = tuple(thing.id for thing in self.all[1:] if thing.kind in kinds)
        return self._of_kind[key]

    def kinds(self, ids: frozenset[int]) -> frozenset[Kind]:
        if ids not in self._kinds:
            self._kinds[ids] = frozenset(self.all[id].kind for id in ids)
        return self._kinds[ids]

    def label(self, id: int) -> str:
        """A name that tells owners apart: `yard of red`."""
        thing = self.all[id]
        if thing.kind is Kind.PAIR or (thing.kind is Kind.ZONE and thing.name == "supply"):
            return thing.name
        return f"{thing.name} of {self.all[thing.owner].name}" if thing.owner else thing.name
