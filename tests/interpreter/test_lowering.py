"""Cases at the seams of the lowering, on both executors."""

import pytest
from support import write

import patamat

GAME = """
    patamat: 1
    seats: 2
    grid: {columns: 8, rows: 8}
    pieces:
      pawn: {plural: pawns, per: player, copies: 2, begins: {p1: h8, p2: supply}}
    variables:
      answer: {begins: 0}
    turn:
      play: choose from moves
    moves:
      go:
        do: [SCRIPT]
"""


def after_go(tmp_path, engine, script):
    state = patamat.load(write(tmp_path, GAME.replace("SCRIPT", script)), engine=engine).start()
    state.play("go")
    return state.view("p1")


@pytest.mark.parametrize("engine", ["python", "wasm"])
@pytest.mark.parametrize(
    ("script", "answer"),
    [
        # The 64th cell is the sign bit of a word, and a cell stays taken until its last piece leaves.
        ("send first of my pawns to a1, set answer to count of free cells", 62),
        ("send my pawns to a1, set answer to count of free cells", 63),
        (
            "send my pawns to place of first of pawns of p2, put my pawn on b2, set answer to count of pawns in supply",
            3,
        ),
        ("set answer to (0 - 7) / 2", -4),
        ("set answer to (remainder of (answer - 7) by 3)", 2),
    ],
)
def test_the_answer(tmp_path, engine, script, answer):
    assert after_go(tmp_path, engine, script)["variables"]["answer"] == answer


@pytest.mark.parametrize("engine", ["python", "wasm"])
def test_sorting_counts_as_work(tmp_path, engine):
    with pytest.raises(patamat.RulesError, match="steps of work"):
        after_go(tmp_path, engine, "set answer to first of (answer..9000 sorted by 0 - it)")


@pytest.mark.parametrize("engine", ["python", "wasm"])
@pytest.mark.parametrize(
    ("lines", "menu"),
    [
        ("{pick n: 1..5 where it is more than answer + 2, if: n is not 4}", [3, 5]),
        ("{pick n: 1..9 where it is more than answer + 2 and it is at most 5}", [3, 4, 5]),
        ("{pick n: 1..9, if: {a: n is more than answer + 1, b: n is not 4, c: n is less than 6}}", [2, 3, 5]),
    ],
)
def test_every_condition_of_a_move_counts(tmp_path, engine, lines, menu):
    text = GAME.replace("go:\n        do: [SCRIPT]", f"go: {lines}")
    assert patamat.load(write(tmp_path, text), engine=engine).start().moves() == [f"go {n}" for n in menu]
