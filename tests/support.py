"""What many tests need."""

import os
import random
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from textwrap import dedent

import pytest

import patamat
from patamat.dsl.read.files import shipped

ROOT = Path(__file__).resolve().parent.parent
GAMES = ROOT / "games"
#: Every shipped game and house rule, by name.
SHIPPED = [name for name in shipped() if "/" not in name]
BOX = [path.stem for path in sorted(GAMES.glob("*.rules"))]
CLASSICS = [path.stem for path in sorted(GAMES.glob("classics/*.rules"))]


def thorough_beyond(quick, cases, ids=None):
    """The cases of a slow test. Those that are not among the quick ones run only with `-m thorough`, as in CI."""
    return [
        pytest.param(case, marks=() if case in quick else pytest.mark.thorough, id=ids and ids(case)) for case in cases
    ]


@cache
def game(name, players=None, engine="wasm"):
    return patamat.load(name, players=players, engine=engine)


def installed(*names):
    """The path of a program that has one of these names. Without it the test is skipped, but in CI it fails."""
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"there is no {names[0]} on PATH")
    return path


def write(folder, text, name="game.rules"):
    path = folder / name
    path.write_text(dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def cli(*arguments, **details):
    """Runs `patamat` as a user would, with no terminal."""
    command = [sys.executable, "-m", "patamat", *map(str, arguments)]
    details = {"cwd": ROOT, "timeout": 300, "input": "", **details}
    return subprocess.run(command, capture_output=True, text=True, check=False, **details)


def played_at_random(loaded, seed, moves):
    """Each state of one random game, from the start."""
    rng, state = random.Random(seed), loaded.start()
    yield state.copy()
    for _ in range(moves):
        if state.over:
            return
        state.play(rng.choices(state.moves(), state.weights())[0])
        yield state.copy()


#: A game that ends before its second seat has a score.
ONE_SCORE = """
    patamat: 1
    seats: 2
    variables: {x: {per: player}}
    turn: {play: choose from moves}
    moves: {a: {do: [set my x to 0 - 5, end game]}}
    score: my x
    ranking: {highest: my score}
"""
