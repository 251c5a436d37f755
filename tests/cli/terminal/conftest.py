import io
import os
import re
import sys
from subprocess import CompletedProcess

import pexpect
import pytest
from support import ROOT

from patamat.cli.main import main
from patamat.cli.terminal.interactive import InteractiveGame
from patamat.cli.terminal.save_file import SaveFile
from patamat.cli.terminal.wording import Wording
from patamat.interpreter.play.referee import Referee
from patamat.interpreter.play.saves import Save

CLEAR = "\x1b[2J\x1b[H"


@pytest.fixture(autouse=True)
def english_terminal(monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    for name, value in {"LANG": "C.UTF-8", "TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24"}.items():
        monkeypatch.setenv(name, value)


@pytest.fixture
def run(monkeypatch, capsys):
    """Like `support.cli`, but in this process, which is much quicker."""

    def call(*arguments, cwd=ROOT):
        monkeypatch.chdir(cwd)
        monkeypatch.setattr(sys, "argv", ["patamat", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.StringIO())
        with pytest.raises(SystemExit) as stopped:
            main()
        status, (output, errors) = stopped.value.code, capsys.readouterr()
        if isinstance(status, str):  # Python prints it as it exits
            status, errors = 1, f"{errors}{status}\n"
        return CompletedProcess(arguments, status, output, errors)

    return call


@pytest.fixture
def spawn():
    """Starts `patamat` on a real pseudo-terminal."""
    children = []

    def start(*arguments, **details):
        command = ["-m", "patamat", *map(str, arguments)]
        details = {"cwd": ROOT, "env": os.environ, "encoding": "utf-8", "timeout": 120, **details}
        children.append(pexpect.spawn(sys.executable, command, dimensions=(24, 80), **details))
        children[-1].delaybeforesend = None
        return children[-1]

    yield start
    for child in children:
        child.close(force=True)


class Shown(io.StringIO):
    referee: Referee

    def isatty(self):
        return True

    @property
    def screens(self):
        """Each picture's text, without its colours."""
        return [re.sub("\x1b\\[[0-9;]*[mJ]", "", screen) for screen in self.getvalue().split(CLEAR)[1:]]

    @property
    def prompts(self):
        """The pictures that waited for a move."""
        return [screen for screen in self.screens if re.search("^[^\n]*> \n", screen, re.MULTILINE)]


@pytest.fixture
def sit(monkeypatch):
    """Types these lines into a game in this process, and then closes the input."""

    def play(game, lines, humans=None, seed=1, moves=(), language="en", path=None):
        humans = humans or game.players[:1]
        seats = {seat: "human" if seat in humans else "greedy" for seat in game.players}
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        shown = Shown()
        shown.referee = Referee(Save(game, seed, seats, moves))
        shown.referee.store = path and SaveFile(path)
        InteractiveGame(shown.referee, Wording(game._checked, language), shown, 20_000).play()
        return shown

    return play
