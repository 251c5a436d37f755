"""What every environment shares: moves as numbers, the cap on moves, observations and rewards."""

from functools import cached_property
from operator import index
from typing import Any

import numpy as np
from numpy.typing import NDArray

from patamat.dsl.diagnostics import fault
from patamat.interpreter.abi.features import Features
from patamat.interpreter.ir.nodes import Mode
from patamat.interpreter.kernel.features import write_features
from patamat.interpreter.kernel.rewards import write_rewards
from patamat.interpreter.play.game import CHANCE, Game, IllegalMove, State
from patamat.interpreter.research.settings import Rewards, count_up_to, score_sign
from patamat.interpreter.runner import Caller

#: Both libraries make a mask with an entry for each action, at every step.
MOST_ACTIONS = 10_000_000
CONTINUE = "continue"


class Arena:
    """The players' actions count from 0, and so do chance's."""

    def __init__(self, game: Game, max_moves: int, rewards: Rewards = "places") -> None:
        self.game, self.max_moves, self.seats = game, count_up_to(10**9, "max_moves", max_moves), game.players
        self.rewarded, self.score_sign = rewards, score_sign(game._checked, rewards)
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
        most_opponents = len(self.seats) - min(map(len, self.world.teams.values()))
        #: It scales the kernel's rewards for places to lie from -1 to 1.
        self.reward_divisor = 1 if self.score_sign or self.is_cooperative else most_opponents

    @property
    def features(self) -> Features:
        return self.game._compiled.layout.features

    @cached_property
    def _encoder(self) -> Caller:
        return Caller(self.game._compiled, self.game._engine, Mode.FAST, [write_features], 2 * self.features.size)

    @cached_property
    def _judge(self) -> Caller:
        return Caller(self.game._compiled, self.game._engine, Mode.FAST, [write_rewards], len(self.seats))

    def __deepcopy__(self, memo: object) -> "Arena":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Arena, (self.game, self.max_moves, self.rewarded)

    def start(self) -> "Episode":
        return Episode(self, self.game.start(), waits=not self.has_decisions)

    def move_of(self, action: int, by_chance: bool = False) -> str:
        count = self.chance_actions if by_chance else self.actions
        if not 0 <= index(action) < count:
            raise IllegalMove(f"There is no action {action}: they count from 0 to {count - 1}.")
        if by_chance:
            return self.spellings.text(index(action) + self.spellings.decisions)
        return self.spellings.text(index(action)) if self.has_decisions else CONTINUE

    def observation(self, state: State, seat: int) -> NDArray[np.float32]:
        """Seats count from 1."""
        encoder = self._encoder
        with encoder.lock:
            encoder.call("write_features", seat, encoder.spare, on=state._position)
            return np.array(encoder.machine.window(encoder.spare, self.features.size), np.float32)

    def rewards(self, state: State) -> list[float]:
        if not state.over:
            return [0.0] * len(self.seats)
        judge = self._judge
        with judge.lock:
            judge.call("write_rewards", judge.spare, self.score_sign, on=state._position)
            return [reward / self.reward_divisor for reward in judge.machine.read(judge.spare, len(self.seats))]


class Episode:
    """One moment of a game. It never changes."""

    def __init__(self, arena: Arena, state: State, waits: bool) -> None:
        self.arena, self.state = arena, state
        #: In a game with no decisions, the player on turn has yet to let chance go on.
        self.waits = waits
        self.is_cut_off = state._past.moves >= arena.max_moves and not state.over
        #: A seat or "chance"; None once the game is over or cut off.
        self.actor = None if self.is_cut_off else state.turn if waits else state.actor

    def actions(self) -> list[int]:
        """The legal ones, in ascending order."""
        if self.actor is None:
            return []
        if self.waits:
            return [0]
        first = self.arena.spellings.decisions if self.actor == CHANCE else 0
        return [number - first for number in sorted(self.state._position.numbers)]

    def after(self, action: int) -> "Episode":
        by_chance = self.actor == CHANCE
        move = self.arena.move_of(action, by_chance)
        if self.is_cut_off:
            raise IllegalMove(f"Cannot play {move!r}: the game was cut off after {self.arena.max_moves} moves.")
        if self.waits and self.actor:
            return Episode(self.arena, self.state, waits=False)
        state, number = self.state.copy(), index(action) + self.arena.spellings.decisions * by_chance
        if number not in state._position.numbers:
            raise state._refusal(move, move)
        state._make(number, move)
        return Episode(self.arena, state, waits=not self.arena.has_decisions)

    def rewards(self) -> list[float]:
        return self.arena.rewards(self.state)

    def moves(self) -> list[str]:
        return [step.move or "" for step in self.state._past.from_the_start()[1:]]

    def __deepcopy__(self, memo: object) -> "Episode":
        return self
