"""Patamat: a language for the rules of board and card games."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from patamat.dsl.diagnostics import RulesError
    from patamat.interpreter.play.bots import bot
    from patamat.interpreter.play.game import Game, IllegalMove, State, load
    from patamat.interpreter.research import batch, openspiel, pettingzoo

__all__ = ["Game", "IllegalMove", "RulesError", "State", "batch", "bot", "load", "openspiel", "pettingzoo"]

# Each name is imported when it is first used, so that a command pays only for what it needs.
_HOMES = {
    "Game": "interpreter.play.game",
    "IllegalMove": "interpreter.play.game",
    "RulesError": "dsl.diagnostics",
    "State": "interpreter.play.game",
    "batch": "interpreter.research",
    "bot": "interpreter.play.bots",
    "load": "interpreter.play.game",
    "openspiel": "interpreter.research",
    "pettingzoo": "interpreter.research",
}

if not TYPE_CHECKING:

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'patamat' has no attribute {name!r}")
        return getattr(import_module(f"patamat.{_HOMES[name]}"), name)
