"""Reads a line, with editing and completion where Python has `readline`."""

import io
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from types import ModuleType
from typing import TextIO

from patamat.cli.presentation.narration.typed_moves import folded
from patamat.cli.presentation.plain_text import plain

_LONGEST_LINE = 4_096
#: An Enter that comes so soon after a question was not meant for it.
_DOUBLE_PRESS_SECONDS = 0.4


class Keyboard:
    def __init__(self, stream: TextIO) -> None:
        self._stream, self._offered, self._matches = stream, list[str](), list[str]()
        self._editor: ModuleType | None = None
        if isinstance(sys.stdin, io.TextIOWrapper):
            with suppress(io.UnsupportedOperation):  # a question has been answered already
                sys.stdin.reconfigure(errors="replace")
        if sys.stdin and sys.stdin.isatty() and stream is sys.stdout and stream.isatty():
            with suppress(ImportError):
                import readline

                readline.set_completer_delims("")
                readline.set_completer(self._complete)
                is_libedit = "libedit" in (readline.__doc__ or "")
                readline.parse_and_bind("bind ^I rl_complete" if is_libedit else "tab: complete")
                readline.parse_and_bind("set show-all-if-ambiguous on")
                self._editor = readline

    def read(self, prompt: str, offered: Iterable[str] = ()) -> str:
        """Raises `EOFError` once the input is closed."""
        self._offered, prompt = [plain(each) for each in offered], plain(prompt)
        try:
            return plain(input(prompt) if self._editor else self._read_plainly(prompt)).strip()
        except EOFError:
            print(file=self._stream)
            raise

    def read_from_another(self, prompt: str, offered: Iterable[str] = ()) -> str:
        """Somebody else is asked now, so the last player's second Enter must not answer for them."""
        is_typed, offered = bool(sys.stdin and sys.stdin.isatty()), list(offered)
        asked = time.monotonic()
        while True:
            typed = self.read(prompt, offered)
            if typed or not is_typed or time.monotonic() - asked > _DOUBLE_PRESS_SECONDS:
                return typed

    def _read_plainly(self, prompt: str) -> str:
        print(prompt, end="", file=self._stream, flush=True)
        line = sys.stdin.readline(_LONGEST_LINE) if sys.stdin else ""
        if not line:
            raise EOFError
        if not sys.stdin.isatty():
            print(file=self._stream)
        return line.strip()

    def forget(self) -> None:
        """The up arrow must not show what the last player typed."""
        if self._editor:
            self._editor.clear_history()

    def _complete(self, typed: str, index: int) -> str | None:
        if index == 0:
            self._matches = completions(typed, self._offered)
        return self._matches[index] if index < len(self._matches) else None


def completions(typed: str, offered: Iterable[str]) -> list[str]:
    """Up to the end of the word that is being typed, so that a hundred moves do not flood the screen."""
    start = folded(typed) + " " * (typed.endswith(" ") and bool(typed.strip()))
    count = start.count(" ") + 1
    fitting = (each.split(" ") for each in offered if folded(each).startswith(start))
    return list(dict.fromkeys(" ".join(words[:count]) + " " * (len(words) > count) for words in fitting))
