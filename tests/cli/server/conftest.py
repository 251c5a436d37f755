import pytest
from serving import running
from support import GAMES

FEW = [GAMES / name for name in ("classics/tic-tac-toe.rules", "classics/pig.rules", "kvarteto.rules")]


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with running(tmp_path_factory.mktemp("data"), FEW) as address:
        yield address


@pytest.fixture
def serve(tmp_path):
    """Each server that it starts has the same store."""
    return lambda paths=FEW[:1], **limits: running(tmp_path / "data", paths, **limits)
