"""What to play, and what came of it."""

from collections import Counter
from dataclasses import dataclass, field

from patamat.dsl.diagnostics import RulesError


@dataclass(frozen=True)
class Plan:
    """Games are numbered from 0, and each depends only on its number and this plan, not on who plays it."""

    games: int
    seed: int = 0
    most_moves: int = 10_000
    #: In the first so many games, rules and landings are counted too. That is slower.
    counted: int = 0


@dataclass
class Tally:
    """Whole numbers only, so that tallies add up to the same in any order. Seats count from 1."""

    games: int = 0
    unfinished: int = 0
    counted: int = 0
    #: Finished games, by their number of moves.
    lengths: Counter[int] = field(default_factory=Counter)
    #: By seat and place.
    places: Counter[tuple[int, int]] = field(default_factory=Counter)
    #: By seat and the number of sides in first place, of games in which the seat came first.
    firsts: Counter[tuple[int, int]] = field(default_factory=Counter)
    #: By the kind and name of a part of the rules.
    fired: Counter[tuple[str, str]] = field(default_factory=Counter)
    #: By the id of a cell or zone.
    landings: Counter[int] = field(default_factory=Counter)

    @property
    def finished(self) -> int:
        return self.games - self.unfinished

    def add(self, other: "Tally") -> None:
        self.games += other.games
        self.unfinished += other.unfinished
        self.counted += other.counted
        for name in ("lengths", "places", "firsts", "fired", "landings"):
            getattr(self, name).update(getattr(other, name))


class GameFailed(Exception):
    """The rules went wrong in the game of this number."""

    def __init__(self, number: int, error: RulesError) -> None:
        super().__init__(number, error)
        self.number, self.error = number, error
