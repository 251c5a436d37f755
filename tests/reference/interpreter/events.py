"""What happens in play, each with those who see it. `histories` tells it to a seat."""

from dataclasses import dataclass
from typing import TypeAlias

from patamat.dsl.model.symbols import Row, Variable

from .position import Seats


@dataclass(frozen=True)
class OfPlayer:
    kind: str  # turn, skipped, again, miss
    player: int


@dataclass(frozen=True)
class Moved:
    player: int
    move: str
    seen_by: Seats
    #: If it is a roll.
    die: str | None = None


@dataclass(frozen=True)
class Shuffled:
    place: int


@dataclass(frozen=True)
class Sent:
    item: int
    left: int
    entered: int
    seen_before: Seats
    known_after: Seats


@dataclass(frozen=True)
class Turned:
    kind: str  # show, hide
    item: int
    place: int
    seen_by: Seats


@dataclass(frozen=True)
class OfVariable:
    kind: str  # set, shown, append, discard, clear, hide
    variable: Variable
    owner: int
    value: Row
    seen_by: Seats
    #: Who can tell which thing the owner is, and which the value is.
    owner_known_by: Seats
    value_known_by: Seats


@dataclass(frozen=True)
class Ranked:
    players: Row
    place: int


Event: TypeAlias = OfPlayer | Moved | Shuffled | Sent | Turned | OfVariable | Ranked
