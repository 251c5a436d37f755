"""Any rules file as an environment: for PettingZoo, for OpenSpiel, or as a batch. No library is imported unasked."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from patamat.dsl.model.world import OptionValue
from patamat.interpreter.compiler import Engine
from patamat.interpreter.extras import require
from patamat.interpreter.play.game import PathLike, load
from patamat.interpreter.research.settings import MAX_MOVES, Rewards

if TYPE_CHECKING:
    from patamat.interpreter.research.batches import Batch


def pettingzoo(
    path: PathLike,
    players: int | None = None,
    options: Mapping[str, OptionValue] | None = None,
    house: Iterable[PathLike] | PathLike = (),
    engine: Engine = "wasm",
    max_moves: int = MAX_MOVES,
    rewards: Rewards = "places",
) -> Any:
    """The game as a `pettingzoo.AECEnv`. It is truncated after `max_moves` moves, chance's included."""
    require("pettingzoo", "research", "patamat.pettingzoo")
    from patamat.interpreter.research.aec import environment
    from patamat.interpreter.research.episodes import Arena

    return environment(Arena(load(path, players, options, house, engine), max_moves, rewards))


def openspiel(
    path: PathLike,
    players: int | None = None,
    options: Mapping[str, OptionValue] | None = None,
    house: Iterable[PathLike] | PathLike = (),
    engine: Engine = "wasm",
    max_moves: int = MAX_MOVES,
    rewards: Rewards = "places",
) -> Any:
    """The game as a `pyspiel.Game`. It ends with returns of 0 after `max_moves` moves, chance's included."""
    require("pyspiel", "research", "patamat.openspiel")
    from patamat.interpreter.research.episodes import Arena
    from patamat.interpreter.research.spiel import SpielGame, parameters_of

    arena = Arena(load(path, players, options, house, engine), max_moves, rewards)
    return SpielGame(parameters_of(arena), arena)


def batch(
    path: PathLike,
    size: int,
    players: int | None = None,
    options: Mapping[str, OptionValue] | None = None,
    house: Iterable[PathLike] | PathLike = (),
    engine: Engine = "wasm",
    max_moves: int = MAX_MOVES,
    rewards: Rewards = "places",
) -> "Batch":
    """`size` games that are stepped by one call, with NumPy arrays. A game that ends is followed by a new one."""
    require("numpy", "research", "patamat.batch")
    from patamat.interpreter.research.batches import Batch
    from patamat.interpreter.research.episodes import Arena

    return Batch(Arena(load(path, players, options, house, engine), max_moves, rewards), size)
