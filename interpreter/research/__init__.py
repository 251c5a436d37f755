"""Any rules file as an environment for PettingZoo or OpenSpiel. Neither library is imported until it is asked for."""

from collections.abc import Iterable, Mapping
from typing import Any

from patamat.dsl.model.world import OptionValue
from patamat.interpreter.compiler import Engine
from patamat.interpreter.extras import require
from patamat.interpreter.play.game import PathLike, load
from patamat.interpreter.research.episodes import MAX_MOVES, Arena


def pettingzoo(
    path: PathLike,
    players: int | None = None,
    options: Mapping[str, OptionValue] | None = None,
    house: Iterable[PathLike] | PathLike = (),
    engine: Engine = "wasm",
    max_moves: int = MAX_MOVES,
) -> Any:
    """The game as a `pettingzoo.AECEnv`. It is truncated after `max_moves` moves, chance's included."""
    require("pettingzoo", "research", "patamat.pettingzoo")
    from patamat.interpreter.research.aec import environment

    return environment(Arena(load(path, players, options, house, engine), max_moves))


def openspiel(
    path: PathLike,
    players: int | None = None,
    options: Mapping[str, OptionValue] | None = None,
    house: Iterable[PathLike] | PathLike = (),
    engine: Engine = "wasm",
    max_moves: int = MAX_MOVES,
) -> Any:
    """The game as a `pyspiel.Game`. It ends with returns of 0 after `max_moves` moves, chance's included."""
    require("pyspiel", "research", "patamat.openspiel")
    from patamat.interpreter.research.spiel import SpielGame, parameters_of

    arena = Arena(load(path, players, options, house, engine), max_moves)
    return SpielGame(parameters_of(arena), arena)
