"""The file that keeps a game. It destroys neither an unrelated file nor the moves of another run."""

import errno
import json
import sys
from pathlib import Path

import typer

from patamat.cli.files import claim, write_atomically
from patamat.cli.presentation.plain_text import plain
from patamat.dsl.merge.rules import Rules
from patamat.interpreter.play import saves
from patamat.interpreter.play.referee import Referee


class ChangedElsewhere(OSError):
    pass


class SaveFile:
    """A referee's store."""

    def __init__(self, path: Path) -> None:
        self.path = path
        #: What the file held when this run last read or wrote it.
        self._known = b""

    def _content(self) -> bytes:
        return saves.content_of(self.path) if self.path.is_file() else b""

    def open(self) -> Referee:
        self._known = saves.content_of(self.path)
        try:
            return Referee(saves.loads(self._known))
        except saves.DamagedSave as error:
            print(plain(f"patamat: cannot open `{self.path}`: {str(error).removesuffix('.')}."), file=sys.stderr)
            raise typer.Exit(1) from None

    def claim(self, rules: Rules, language: str) -> None:
        """Only a game of the same rules that bots alone played is replaced without asking."""

        def is_spare(content: bytes) -> bool:
            try:
                record = json.loads(content)
                return record["rules"] == saves.rules_record(rules) and saves.HUMAN not in record["seats"].values()
            except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
                return False

        self._known = self._content()
        claim(self.path, is_spare, language)

    def __call__(self, save: saves.Save) -> None:
        content, found = saves.dumps(save).encode("utf-8", "replace"), self._content()
        if found not in (b"", self._known, content):
            reason = "something else has written to it meanwhile, so I left it as it is"
            raise ChangedElsewhere(errno.EBUSY, reason, str(self.path))
        write_atomically(self.path, content)
        self._known = content


def path_of(referee: Referee) -> Path | None:
    return referee.store.path if isinstance(referee.store, SaveFile) else None
