"""Bots for any game. They think inside the game's own module, and only about what their seat knows."""

import random
import time
from contextlib import suppress
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from patamat.dsl.wording import listed
from patamat.interpreter.executors.machine import Failure
from patamat.interpreter.host import next_slice
from patamat.interpreter.ir.nodes import Mode
from patamat.interpreter.kernel import bots
from patamat.interpreter.kernel.chance import MASK
from patamat.interpreter.play.game import CHANCE, Game, State, chance_move
from patamat.interpreter.play.runner import Runner

BOTS = {"random": bots.RANDOM, "greedy": bots.GREEDY, "search": bots.SEARCH}
#: The search's rounds for each move.
LEVELS = {"easy": 100, "normal": 4_000, "hard": 40_000}
DEFAULT_LEVEL = "normal"
MOST_ROUNDS = 10_000_000
ENTRY_POINTS = (bots.begin_thinking, bots.think, bots.finish_thinking)
_thinkers: WeakKeyDictionary[Game, Runner] = WeakKeyDictionary()


@dataclass(frozen=True)
class Bot:
    """It keeps nothing between moves: its choice follows from its seed and from what its seat has seen."""

    name: str
    seed: int
    level: int

    def choose(self, state: State) -> str:
        """A legal move. Where chance is to move, one drawn by chance's weights."""
        if state.over:
            raise ValueError("the game is over, so there is no move to choose")
        if state.actor == CHANCE:
            return chance_move(state, self.seed)
        moves, game = state.moves(), state._game
        if len(moves) == 1:
            return moves[0]
        if game not in _thinkers:
            _thinkers[game] = Runner(game._compiled, game._engine, Mode.FAST, ENTRY_POINTS)
        runner = _thinkers[game]
        with runner.lock:
            runner.call("play_at_random", 0, on=state._position)
            runner.call("begin_thinking", BOTS[self.name], self.level, self.seed & MASK, state._past.moves)
            _think(runner)
            number = runner.slot(runner.layout.offer_numbers + runner.call("finish_thinking"))
        return game._compiled.spellings.text(number)


def _think(runner: Runner) -> None:
    """How the rounds are cut into slices changes nothing that the bot does."""
    rounds, done = 64, 0
    while not done:
        began = time.perf_counter()
        with suppress(Failure):  # an error in an imagined game ends that playout alone
            done = runner.machine.call("think", rounds)
        rounds = next_slice(rounds, time.perf_counter() - began)


def rounds_for(level: int | str | None) -> int:
    rounds = LEVELS.get(level or DEFAULT_LEVEL) if isinstance(level, str | None) else level
    if type(rounds) is not int or not 1 <= rounds <= MOST_ROUNDS:
        raise ValueError(f"a level is {listed(LEVELS)}, or a count from 1 to {MOST_ROUNDS:,}; not {level!r}")
    return rounds


def bot(name: str, seed: int | None = None, level: int | str | None = None) -> Bot:
    """`name` is "random", "greedy" or "search". Only the search has levels."""
    if name not in BOTS:
        raise ValueError(f"a bot is {listed(BOTS)}, not {name!r}")
    return Bot(name, random.getrandbits(48) if seed is None else seed, rounds_for(level))
