"""What to play, and what came of it."""

from collections import Counter
from dataclasses import dataclass, field

from patamat.dsl.diagnostics import RulesError

MOST_MOVES = 10_000


@dataclass(frozen=True)
class Player:
    bot: str = "random"
    #: The search's rounds for each move.
    level: int = 0

    def __str__(self) -> str:
        return f"{self.bot}:{self.level}" if self.level else self.bot


@dataclass(frozen=True)
class Plan:
    """Games are numbered from 0, and each depends only on its number and this plan, not on who plays it."""

    games: int
    #: One for each seat, in turn order.
    players: tuple[Player, ...]
    seed: int = 0
    most_moves: int = MOST_MOVES
    #: In the first so many games, rules and landings are counted too. That is slower.
    counted: int = 0

    @property
    def is_random(self) -> bool:
        return all(player.bot == "random" for player in self.players)


@dataclass
class Tally:
    """Its counts are whole numbers, so tallies add up to the same however the games were shared out."""

    games: int = 0
    unfinished: int = 0
    counted: int = 0
    seconds: float = field(default=0.0, compare=False)
    #: Finished games, by their number of moves.
    lengths: Counter[int] = field(default_factory=Counter)
    #: By seat, from 1, and place.
    places: Counter[tuple[int, int]] = field(default_factory=Counter)
    #: By seat and the number of sides in first place, of games in which the seat came first. Seat 0 has all.
    firsts: Counter[tuple[int, int]] = field(default_factory=Counter)
    #: By seat: the sum of its final scores, and the number of games in which it had one.
    scores: Counter[int] = field(default_factory=Counter)
    scored: Counter[int] = field(default_factory=Counter)
    #: By the kind and name of a part of the rules.
    fired: Counter[tuple[str, str]] = field(default_factory=Counter)
    #: By the id of a cell or zone.
    landings: Counter[int] = field(default_factory=Counter)

    @property
    def finished(self) -> int:
        return self.games - self.unfinished

    def add(self, other: "Tally") -> None:
        """Adds all of it even if Ctrl-C comes meanwhile, so that what was played so far can be reported."""
        totals = {name: getattr(self, name) + getattr(other, name) for name in ("games", "unfinished", "counted")}
        updates = [(vars(self), totals)]
        for name in ("lengths", "places", "firsts", "scores", "scored", "fired", "landings"):
            mine = getattr(self, name)
            updates.append((mine, {key: mine[key] + n for key, n in getattr(other, name).items()}))

        def store() -> None:
            for target, sums in updates:
                dict.update(target, sums)

        try:
            store()
        except KeyboardInterrupt:
            store()
            raise


class GameFailed(Exception):
    """The rules went wrong in the game of this number."""

    def __init__(self, number: int, error: RulesError) -> None:
        super().__init__(number, error)
        self.number, self.error = number, error
