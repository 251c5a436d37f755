"""What Patamat's own commands need of a game or a state, beyond the public API of docs/python.md."""

from collections.abc import Sequence

from patamat.dsl.checked_game import CheckedGame
from patamat.interpreter.compiler import Compiled
from patamat.interpreter.play.game import Game, State


def checked_of(game: Game) -> CheckedGame:
    return game._checked


def compiled_of(game: Game) -> Compiled:
    return game._compiled


def game_of(state: State) -> Game:
    return state._game


def is_in_setup(state: State) -> bool:
    return bool(state._position.slots[state._layout.in_setup])


def last_trace(state: State) -> Sequence[int]:
    """All that the last move brought about, secrets included."""
    return state._past.trace
