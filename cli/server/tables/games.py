"""The games that tables play. Tables with the same rules and setting share one, with all its machines."""

import hashlib
import json
import threading
from collections import deque
from functools import cached_property
from weakref import WeakValueDictionary

from patamat.cli.presentation.phrases.catalogue import LANGUAGES
from patamat.cli.server.tables.store import Store
from patamat.cli.web.look_data import look_data
from patamat.cli.web.page import game_data
from patamat.dsl.checked_game import CheckedGame
from patamat.interpreter.play import saves
from patamat.interpreter.play.game import Game
from patamat.interpreter.play.internals import checked_of
from patamat.interpreter.play.referee.choices import Previewer

_KEPT_UNUSED = 2


def as_text(message: object) -> str:
    return json.dumps(message, separators=(",", ":"))


def _blank_save(game: Game) -> bytes:
    return saves.dumps(saves.Save(game, 0, dict.fromkeys(game.players, saves.HUMAN))).encode()


class SharedGame:
    def __init__(self, game: Game, digest: str) -> None:
        """Raises `RulesError` if the game cannot even begin."""
        self.game, self.digest, self.previewer = game, digest, Previewer(game)
        game.start().view(game.players[0])  # it compiles now, and not while players wait
        checked = checked_of(game)
        looks = {language: look_data(checked, language) for language in LANGUAGES}
        #: The first message for each device. None of it is secret.
        self.message = as_text({"type": "game", "game": game_data(checked.rules), "looks": looks})

    @cached_property
    def save(self) -> bytes:
        """With no moves: the tables' own copy of the rules."""
        return _blank_save(self.game)


class Games:
    """Its methods take seconds, and are for threads."""

    def __init__(self, store: Store) -> None:
        self._store, self._lock = store, threading.Lock()
        self._in_use = WeakValueDictionary[str, SharedGame]()
        self._latest = deque[SharedGame](maxlen=_KEPT_UNUSED)

    def of(self, checked: CheckedGame) -> SharedGame:
        game = Game(checked)
        return self._shared(hashlib.sha256(_blank_save(game)).hexdigest(), game)

    def stored(self, digest: str) -> SharedGame:
        return self._shared(digest, None)

    def _shared(self, digest: str, game: Game | None) -> SharedGame:
        if shared := self._in_use.get(digest):
            return shared
        with self._lock:
            shared = self._in_use.get(digest) or SharedGame(game or saves.loads(self._store.rules(digest)).game, digest)
            self._in_use[digest] = shared
            self._latest.append(shared)
            return shared
