from textwrap import dedent

import pytest

import patamat


@pytest.fixture(params=["python", "wasm"])
def engine(request):
    return request.param


@pytest.fixture
def play(engine, tmp_path):
    """Loads a game from its text, less the version line, and makes the moves."""

    def play(text, *moves, **settings):
        path = tmp_path / "game.rules"
        path.write_text("patamat: 1\n" + dedent(text), encoding="utf-8")
        state = patamat.load(path, engine=engine, **settings).start()
        for move in moves:
            state.play(move)
        return state

    return play
