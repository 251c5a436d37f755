"""Bots for any game. They think inside the game's own module, and only about what their seat knows."""

import random
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from patamat.dsl.wording import listed
from patamat.interpreter.executors.machine import Failure
from patamat.interpreter.host import Slicer
from patamat.interpreter.ir.nodes import Mode
from patamat.interpreter.kernel import bots
from patamat.interpreter.kernel.chance import MASK
from patamat.interpreter.play.game import CHANCE, Game, State, chance_move, native
from patamat.interpreter.runner import Runner

BOTS = {"random": bots.RANDOM, "greedy": bots.GREEDY, "search": bots.SEARCH}
#: It plays by a book, which only Python can have written, so the page has no such bot.
PERFECT = "perfect"
NAMES = (*BOTS, PERFECT)
#: The search's rounds for each move.
LEVELS = {"easy": 100, "normal": 4_000, "hard": 40_000}
DEFAULT_LEVEL = "normal"
MOST_ROUNDS = 10_000_000
ENTRY_POINTS = (bots.begin_thinking, bots.think, bots.finish_thinking)
#: Each game's machines in which no bot is thinking now. Bots in several threads take one each.
_thinkers: WeakKeyDictionary[Game, list[Runner]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Bot:
    """It keeps nothing between moves: its choice follows from its seed and from what its seat has seen."""

    name: str
    #: With None, each choice takes a new seed, so that no two games need go alike.
    seed: int | None
    level: int

    def choose(self, state: State) -> str:
        """A legal move. Where chance is to move, one drawn by chance's weights."""
        if state.over:
            raise ValueError("the game is over, so there is no move to choose")
        seed = random.getrandbits(48) if self.seed is None else self.seed
        if state.actor == CHANCE:
            return chance_move(state, seed)
        moves, game = state.moves(), state._game
        if self.name == PERFECT:
            from patamat.interpreter.solve.book import book_of

            return game._compiled.spellings.text(
                book_of(game._compiled).best_move(state._position, seed, state._past.moves)
            )
        if len(moves) == 1:
            return moves[0]
        with _thinker(game) as runner:
            if self.name == "search" and (past := runner.layout.past).is_kept:
                steps = state._past.from_the_start()[1 : 1 + past.most_moves]
                runner.machine.write(past.log, [step.number for step in steps])
            runner.call("play_at_random", 0, on=state._position)
            runner.call("begin_thinking", BOTS[self.name], self.level, seed & MASK, state._past.moves)
            _think(runner)
            number = runner.slot(runner.layout.offer_numbers + runner.call("finish_thinking"))
        return game._compiled.spellings.text(number)


@contextmanager
def _thinker(game: Game) -> Iterator[Runner]:
    free = _thinkers.setdefault(game, [])
    try:
        runner = free.pop()
    except IndexError:
        runner = Runner(game._compiled, game._engine, Mode.FAST, ENTRY_POINTS)
    try:
        yield runner
    finally:
        free.append(runner)


def _think(runner: Runner) -> None:
    """How the rounds are cut into slices changes nothing that the bot does."""
    slicer, is_done = Slicer(), False
    while not is_done:
        with suppress(Failure):  # an error in an imagined game ends that playout alone
            is_done = not slicer.run(lambda rounds: not runner.machine.call("think", rounds))


def rounds_for(level: int | str | None) -> int:
    rounds = LEVELS.get(level or DEFAULT_LEVEL) if isinstance(level, str | None) else level
    if type(rounds) is not int or not 1 <= rounds <= MOST_ROUNDS:
        raise ValueError(f"a level is {listed(LEVELS)}, or a count from 1 to {MOST_ROUNDS:,}; not {level!r}")
    return rounds


def bot(name: str, seed: int | None = None, level: int | str | None = None) -> Bot:
    """`name` is "random", "greedy", "search" or "perfect". Only the search has levels."""
    if name not in NAMES:
        raise ValueError(f"a bot is {listed(NAMES)}, not {name!r}")
    if not isinstance(seed := native(seed), int | None):
        raise ValueError(f"a seed is a whole number, not {seed!r}")
    return Bot(name, seed, rounds_for(native(level)))
