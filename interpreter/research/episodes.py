"""What both adapters share: moves as numbers, the cap on moves, and rewards."""

from dataclasses import dataclass
from functools import cached_property
from operator import index
from typing import Any

from patamat.dsl.diagnostics import fault
from patamat.interpreter.play.game import CHANCE, Game, IllegalMove, State, native
from patamat.interpreter.research.features import Features

MAX_MOVES = 2_000
#: Both libraries make a mask with an entry for each action, at every step.
MOST_ACTIONS = 10_000_000
CONTINUE = "continue"


class Arena:
    """The players' actions count from 0, and so do chance's."""

    def __init__(self, game: Game, max_moves: int) -> None:
        max_moves = native(max_moves)
        if isinstance(max_moves, bool) or not isinstance(max_moves, int) or not 1 <= max_moves <= 10**9:
            raise ValueError(f"max_moves must be a whole number from 1 to 1,000,000,000, not {max_moves!r}")
        self.game, self.max_moves, self.seats = game, max_moves, game.players
        self.world, self.spellings = game._checked.world, game._compiled.spellings
        self.name = game._checked.rules.main.name
        self.has_decisions = self.spellings.decisions > 0
        self.actions = self.spellings.decisions or 1
        self.chance_actions = self.spellings.total - self.spellings.decisions
        if self.spellings.total > MOST_ACTIONS:
            shape = max(self.spellings.shapes, key=lambda shape: shape.size)
            message = f"This move can be spelt in {shape.size:,} ways, but an environment has {MOST_ACTIONS:,} actions"
            cure = "Split it into several choices."
            if any(texts.amounts for texts in shape.texts):
                cure = "Give its amounts a fixed bound: `(10..2000 by 10) where it is at most my chips`."
            elif any(texts.parts for texts in shape.texts):
                cure = "Say how many values it takes, as in `pick 1..4 NAME`, or have them picked one at a time."
            raise fault("too-large", shape.spellings[0].span, f"{message} at most. {cure}")
        self.is_cooperative = game._compiled.layout.sides == 1

    @cached_property
    def features(self) -> Features:
        return Features(self.world)

    def __deepcopy__(self, memo: object) -> "Arena":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Arena, (self.game, self.max_moves)

    def start(self) -> "Episode":
        return Episode(self, self.game.start(), waits=not self.has_decisions)

    def move_of(self, action: int, by_chance: bool = False) -> str:
        count = self.chance_actions if by_chance else self.actions
        if not 0 <= index(action) < count:
            raise IllegalMove(f"There is no action {action}: they count from 0 to {count - 1}.")
        if by_chance:
            return self.spellings.text(index(action) + self.spellings.decisions)
        return self.spellings.text(index(action)) if self.has_decisions else CONTINUE

    def rewards(self, places: dict[str, int]) -> list[float]:
        """Opponents beaten less opponents lost to, scaled to -1..1. With no opponents, 1 for a win and else -1."""
        if self.is_cooperative:
            return [1.0 if min(places.values()) == 1 else -1.0] * len(places)
        seats, place = self.world.seats, dict(zip(self.world.seats, places.values(), strict=True))
        opponents = {seat: [other for other in seats if other not in self.world.teams[seat]] for seat in seats}
        most = max(map(len, opponents.values()))
        return [
            sum((place[seat] < place[other]) - (place[seat] > place[other]) for other in opponents[seat]) / most
            for seat in seats
        ]


@dataclass(frozen=True, eq=False)
class Episode:
    """One moment of a game. It never changes."""

    arena: Arena
    state: State
    #: In a game with no decisions, the player on turn has yet to let chance go on.
    waits: bool

    @property
    def is_cut_off(self) -> bool:
        return not self.state.over and self.state._past.moves >= self.arena.max_moves

    @cached_property
    def actor(self) -> str | None:
        """A seat or "chance"; None once the game is over or cut off."""
        if self.is_cut_off:
            return None
        return self.state.turn if self.waits else self.state.actor

    def actions(self) -> list[int]:
        """The legal ones, in ascending order."""
        if self.actor is None:
            return []
        if self.waits:
            return [0]
        first = self.arena.spellings.decisions if self.actor == CHANCE else 0
        return [offer.number - first for offer in self.state._position.offers.values()]

    def after(self, move: str) -> "Episode":
        if self.is_cut_off:
            raise IllegalMove(f"Cannot play {move!r}: the game was cut off after {self.arena.max_moves} moves.")
        if self.waits and self.actor:
            return Episode(self.arena, self.state, waits=False)
        state = self.state.copy()
        state.play(move)
        return Episode(self.arena, state, waits=not self.arena.has_decisions)

    def rewards(self) -> list[float]:
        places = self.state.places
        return self.arena.rewards(places) if places else [0.0] * len(self.arena.seats)

    def moves(self) -> list[str]:
        return [step.move or "" for step in self.state._past.from_the_start()[1:]]

    def __deepcopy__(self, memo: object) -> "Episode":
        return self
