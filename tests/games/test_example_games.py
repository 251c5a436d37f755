"""The games of other shapes, in games/examples/."""

import random

import pytest
from support import GAMES

import patamat
from patamat.dsl.checker.declare.seats import seatings
from patamat.dsl.merge.merger import merge

PATHS = sorted(GAMES.glob("examples/*.rules"))


@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)
def test_both_engines_play_it_alike_to_its_end(path):
    for players in seatings(merge(str(path)).root):
        python, wasm = (patamat.load(path, players=players, engine=engine).start() for engine in ("python", "wasm"))
        choose = random.Random(players).choice
        for _ in range(3000):
            assert python.moves() == wasm.moves()
            if wasm.over:
                break
            move = choose(wasm.moves())
            python.play(move)
            wasm.play(move)
        assert wasm.over
        assert (python.places, python.scores) == (wasm.places, wasm.scores)
