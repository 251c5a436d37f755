"""A game, and a state of it: the public Python API."""

import os
import warnings
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any, TypeVar

from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.merge.merger import merge
from patamat.dsl.merge.rules import Rules
from patamat.dsl.model.world import OptionValue
from patamat.dsl.pipeline import type_check
from patamat.dsl.wording import nearest
from patamat.interpreter.abi.layout import NO_NUMBER
from patamat.interpreter.abi.move_numbers import tidied
from patamat.interpreter.compiler import Compiled, Engine
from patamat.interpreter.host import without_collecting
from patamat.interpreter.ir.nodes import Mode
from patamat.interpreter.kernel import chance
from patamat.interpreter.play import history
from patamat.interpreter.play.observer import Observer
from patamat.interpreter.play.views import CHANCE as CHANCE
from patamat.interpreter.runner import Position, Runner

ENGINES = ("python", "wasm")
PathLike = str | os.PathLike[str]
T = TypeVar("T")


class IllegalMove(ValueError):
    """The move is not among the legal ones. The state is as it was."""


@dataclass(slots=True, eq=False)
class Past:
    """The moves so far, each with the trace of what it brought about. The first has no move. It never changes."""

    before: "Past | None"
    move: str | None
    trace: Sequence[int]
    #: How many moves have been made, and how many of them by chance.
    moves: int = 0
    chance_moves: int = 0
    number: int = 0

    def from_the_start(self) -> list["Past"]:
        steps, step = [], self
        while step.before:
            steps.append(step)
            step = step.before
        return [step, *reversed(steps)]


class Game:
    """A game with its players, options and house rules settled. `patamat.load` makes one."""

    def __init__(self, checked: CheckedGame, engine: Engine = "wasm") -> None:
        if engine not in ENGINES:
            raise ValueError(f"engine must be 'python' or 'wasm', not {engine!r}")
        self._checked, self._engine = checked, engine
        self._compiled = Compiled(checked)

    @property
    def players(self) -> list[str]:
        """The seats' names, in turn order."""
        world = self._checked.world
        return [world.things[seat].name for seat in world.seats]

    @cached_property
    def _runner(self) -> Runner:
        return Runner(self._compiled, self._engine, Mode.TRACE)

    @cached_property
    def _observer(self) -> Observer:
        return Observer(self._compiled, self._engine)

    def start(self) -> "State":
        position, trace = self._runner.advance("start", 0)
        return State(self, position, Past(None, None, trace))

    def __deepcopy__(self, memo: object) -> "Game":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """It travels as its merged rules, so the other process needs no files."""
        options = {name: option.value for name, option in self._checked.world.options.items()}
        return _settled, (self._checked.rules, len(self.players), options, self._engine)

    def _seat(self, name: str) -> int:
        if name not in self.players:
            raise ValueError(f"{name!r} is not a seat of this game; the seats are {', '.join(self.players)}")
        return self.players.index(name) + 1


class State:
    """A game in progress."""

    def __init__(self, game: Game, position: Position, past: Past) -> None:
        self._game, self._position, self._past = game, position, past
        self._layout = game._compiled.layout

    def _name(self, address: int) -> str:
        return self._game._checked.world.things[self._position.slots[address]].name

    def _spelt(self, typed: str) -> str:
        return typed if typed in self._position.moves else self._game._compiled.spellings.as_spelt(typed)

    @property
    def over(self) -> bool:
        return bool(self._position.slots[self._layout.over])

    @property
    def turn(self) -> str | None:
        """Whose turn it is. The set-up has no turns, so there it is whoever is acting or being rolled for."""
        layout = self._layout
        return (
            None
            if self.over
            else self._name(layout.paused_for if self._position.slots[layout.in_setup] else layout.turn)
        )

    @property
    def actor(self) -> str | None:
        """The seat that is to move, or "chance"."""
        if self.over:
            return None
        return self._name(self._layout.actor) if self._position.slots[self._layout.actor] else CHANCE

    def moves(self) -> list[str]:
        return self._position.moves.copy()

    def weights(self) -> list[int] | None:
        """How likely chance is to make each of `moves()`, in whole numbers; None if a player is to move."""
        return self._position.weights if self.actor == CHANCE else None

    def play(self, move: str) -> None:
        position = self._position
        moves = position.moves
        text = move if isinstance(move, str) else ""
        if text not in moves and (text := tidied(text)) not in moves:
            raise self._refusal(move, text)
        at = moves.index(text)
        self._make(sorted(position.numbers)[at], moves[at])

    def _refusal(self, move: object, text: str) -> IllegalMove:
        moves = self._position.moves
        guess = in_order if (in_order := self._spelt(text)) in moves else nearest(text, moves)
        reason = "the game is over." if self.over else f"it is not a legal move for {self.actor} now."
        return IllegalMove(f"Cannot play {move!r}: {reason}" + (f" Did you mean {guess!r}?" if guess else ""))

    def _make(self, number: int, text: str) -> None:
        """The move must be on offer."""
        position, past = self._position, self._past
        after, trace = self._game._runner.step(position, number)
        chance_moves = past.chance_moves + (not position.slots[self._layout.actor])
        self._position, self._past = after, Past(past, text, trace, past.moves + 1, chance_moves, number)

    @property
    def places(self) -> dict[str, int] | None:
        """Each seat's place in the result, from 1, once the game is over."""
        ranks = self._position.slots[self._layout.rank + 1 : self._layout.rank + 1 + self._layout.seats]
        return dict(zip(self._game.players, ranks, strict=True)) if self.over else None

    @property
    def scores(self) -> dict[str, int | None] | None:
        """The true scores, even where they rest on a secret. A seat that has no score has None."""
        if "score" not in self._game._checked.formulas:
            return None
        runner, players = self._game._runner, self._game.players
        with runner.lock:
            found = runner.machine.read(runner.call("all_scores", on=self._position), len(players))
        scores = dict(zip(players, found, strict=True))
        if all(score == NO_NUMBER for score in scores.values()):
            return None
        return {name: None if score == NO_NUMBER else score for name, score in scores.items()}

    def copy(self) -> "State":
        return State(self._game, self._position, self._past)

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "State":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return _replayed, (self._game, [step.move for step in self._past.from_the_start()[1:]])

    def view(self, seat: str) -> dict[str, Any]:
        """What that seat sees now, as JSON-ready data."""
        return self._game._observer.view(self._position, self._game._seat(seat))

    def history(self, seat: str) -> list[dict[str, Any]]:
        """What that seat has seen happen, as JSON-ready data."""
        traces = (step.trace for step in self._past.from_the_start())
        return history.events(self._game._observer, traces, self._game._seat(seat))


def chance_move(state: State, seed: int) -> str:
    """What chance does now in the game of this seed. It depends only on how many chance moves came before."""
    return state._position.moves[chance_index(state, seed)]


def chance_index(state: State, seed: int) -> int:
    """Where that move comes in `moves()`."""
    weights = state.weights() or []
    drawn = state._game._runner.call("draw", seed & chance.MASK, state._past.chance_moves, sum(weights))
    return bisect_right(list(accumulate(weights)), drawn)


def _replayed(game: Game, moves: Iterable[str]) -> State:
    state = game.start()
    for move in moves:
        state.play(move)
    return state


def native(value: T) -> T:
    """NumPy's numbers, truths and texts as Python's own. Anything else stays as it is."""
    return value.item() if hasattr(value, "item") else value


#: A game never changes, so loading the same text again need not check and compile it again.
_lately_loaded: dict[object, Game] = {}
_KEPT_GAMES = 4


@without_collecting()
def load(
    path: PathLike,
    players: int | None = None,
    options: Mapping[str, OptionValue] | None = None,
    house: Iterable[PathLike] | PathLike = (),
    engine: Engine = "wasm",
) -> Game:
    """Reads a rules file, or the shipped game of that name. A bad file raises `RulesError`."""
    houses = [house] if isinstance(house, str | os.PathLike) else house or ()
    rules = merge(os.fspath(path), [os.fspath(rule) for rule in houses])
    for dropped in rules.dropped:
        warnings.warn(str(dropped), stacklevel=3)
    return _settled(rules, native(players), {name: native(value) for name, value in (options or {}).items()}, engine)


def _settled(rules: Rules, players: int | None, options: Mapping[str, OptionValue], engine: Engine) -> Game:
    key = tuple(layer.source for layer in (rules.main, *rules.layers)), repr((players, options, engine))
    game = _lately_loaded.pop(key, None) or Game(type_check(rules, players, options), engine)
    _lately_loaded[key] = game
    for old in list(_lately_loaded)[:-_KEPT_GAMES]:
        _lately_loaded.pop(old, None)
    return game
