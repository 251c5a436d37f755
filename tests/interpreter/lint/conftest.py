import pytest
from support import GAMES, write

from patamat.interpreter.lint import Request, check_files, playing


@pytest.fixture
def check(tmp_path, monkeypatch):
    """Checks a file of this text, in fewer games than the command plays."""
    monkeypatch.setattr(playing, "EFFORT", 300_000)
    monkeypatch.chdir(tmp_path)

    def checked(text, name="game.rules", play=False, **request):
        write(tmp_path, text, name)
        (verdict,) = check_files([name], Request(play, **request))
        return verdict.diagnostics

    return checked


@pytest.fixture
def planted():
    """A shipped game without its examples and its look, and with one thing changed."""

    def text_of(name, old, new):
        text = next(GAMES.rglob(f"{name}.rules")).read_text(encoding="utf-8")
        text = text.split("\nexamples:")[0].split("\nlook:")[0] + "\n"
        assert text.count(old) == 1, f"{name} no longer has `{old}` once"
        return text.replace(old, new)

    return text_of
