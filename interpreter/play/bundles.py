"""A game as bytes, for a process that does not have its files: a save with no moves."""

from patamat.interpreter.compiler import Engine
from patamat.interpreter.play import saves
from patamat.interpreter.play.game import Game


def bundle(game: Game) -> bytes:
    return saves.dumps(saves.Save(game, 0, dict.fromkeys(game.players, saves.HUMAN))).encode()


def unbundle(rules: bytes, engine: Engine = "wasm") -> Game:
    game = saves.loads(rules).game
    return game if engine == game._engine else Game(game._checked, engine)
