"""Small cases with their right values, for the engine and the reference alike."""

import pytest
from support import write

import patamat
from patamat.interpreter.play.internals import checked_of

from .comparing import FAILS, Setting, compare
from .interpreter.errors import PlayError
from .interpreter.state import State

GAME = """
patamat: 1
seats: 3
board:
  ring: [t1..t4, t1]
  forks: [[t1, t2, t4, t1], [t1, t3, t4]]
pieces:
  pawn: {plural: pawns, copies: 3, begins: [t3, t1, t1]}
cards:
  joker: {begins: t2}
dice:
  die: {faces: 1..2}
variables:
  answer: {begins: 0}
  zero: {begins: 0}
  height: {per: cell, begins: {t1: 0, t2: 1, t3: 2, t4: 0}}
walks:
  lap: {gives: path}
  past: {until: here is t3}
  fifth: {until: step is 5}
  steep: {if: 2 / height of there is at least 1}
turn:
  play: choose from moves
"""


def played(tmp_path, more, *moves, game=GAME):
    """The engine's state after the moves, or `FAILS`. The reference must agree on it, and in random play."""
    loaded = patamat.load(write(tmp_path, game + more), engine="python")
    checked = checked_of(loaded)
    compare(checked, 0, Setting(moves=3, playout=3))
    try:
        state = loaded.start()
        for move in moves:
            state.play(move)
    except patamat.RulesError:
        with pytest.raises(PlayError):
            expected = State.start(checked)
            for move in moves:
                expected = expected.after(move)
        return FAILS
    return state


def answer(tmp_path, value):
    state = played(tmp_path, f"moves:\n  go:\n    do: set answer to {value}\n", "go")
    return state if state == FAILS else state.view("p1")["variables"]["answer"]


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("count of (lap from place of joker along ring)", 4),
        ("count of (past from t1 along forks)", 1),
        ("count of (fifth from t1 along forks)", 1),
    ],
)
def test_a_walk_with_no_count_of_steps(tmp_path, value, expected):
    assert answer(tmp_path, value) == expected


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("any (t1..t3) where it is free and 2 / height of it is 2", 1),
        ("any (t1..t3) where 2 / height of it is 2 and it is free", FAILS),
        ("any (t2, t1) where 2 / height of it is 2", 1),
        ("any (t4, t2) where it is free and 2 / height of it is 2", FAILS),
        ("any (pawns on (t3, t2, t1)) where 2 / height of place of it is 1", 1),
        ("any (pawns on (t1..t3)) where 2 / height of place of it is 1", FAILS),
        ("t2 is one of (cells where 2 / height of it is 2)", 1),
        ("any steep from t1 along forks", 1),
        ("count of (steep from t1 along forks) is 2", FAILS),
        ("any (1, 1 / zero)", FAILS),
    ],
)
def test_a_value_fails_just_where_the_language_says(tmp_path, condition, expected):
    assert answer(tmp_path, f"(if {condition} then 1 else 0)") == expected


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("if: {a: cell is free, b: 2 / height of cell is 2}", ["go t2"]),
        ("if: {a: 2 / height of cell is 2, b: cell is free}", FAILS),
        ("let slope: 2 / height of cell, if: {a: cell is free, b: slope is 2}", ["go t2"]),
        ("let slope: 2 / height of cell", ["go t1", "go t2", "go t3"]),
        ("reads: go <2 / height of cell>", FAILS),
    ],
)
def test_a_menu_fails_just_where_the_language_says(tmp_path, lines, expected):
    state = played(tmp_path, f"moves:\n  go: {{pick cell: t1..t3, {lines}}}\n")
    assert (state if state == FAILS else state.moves()) == expected


def test_a_move_is_not_tried_for_a_value_that_is_always_none(tmp_path):
    more = "moves:\n  go:\n    if: no afterwards (pawns in none)\n    do: set answer to 1 / zero\n"
    assert played(tmp_path, more).moves() == ["go"]


def test_a_playout_fails_at_a_spelling_as_play_does(tmp_path):
    path = write(tmp_path, GAME + "moves:\n  go: {reads: go <2 / (1 - answer)>, do: set answer to 1}\n")
    game = patamat.load(path, engine="python")
    with pytest.raises(patamat.RulesError, match="divides by 0"):
        game._runner.call("play_at_random", 2, on=game.start()._position)


def test_of_like_spellings_the_first_is_made(tmp_path):
    more = """
setup:
  turn-over: send first of pawns on t1 to t1
moves:
  go: {pick piece: pawns on cells, do: set answer to position of piece in pawns}
"""
    assert played(tmp_path, more, "go t1").view("p1")["variables"]["answer"] == 3


def test_a_die_keeps_its_last_roll_until_the_next(tmp_path):
    game = GAME.replace("faces: 1..2", "faces: (1..3) except die")
    state = played(tmp_path, "moves:\n  go: {do: [roll die, roll die]}\n", "go", "roll 2", game=game)
    assert (state.moves(), state.view("p1")["dice"]) == (["roll 1", "roll 3"], {"die": 2})


def test_a_roll_is_told_as_it_was_offered_and_by_its_move(tmp_path):
    game = GAME.replace("faces: 1..2", "faces: 1..2, reads: from <die> to <face>")
    more = "moves:\n  go: {do: roll die}\nrules:\n  note: {before: die, do: set die to 2}\n"
    told = played(tmp_path, more, "go", "from 2 to 1", game=game).history("p2")[-2]
    assert (told["move"], told["by"]) == ("from 2 to 1", "move go")


def test_an_open_piece_is_not_told_as_shown_even_beside_a_card(tmp_path):
    state = played(tmp_path, 'moves:\n  go: {do: "show (pawns, joker)"}\n', "go")
    assert [event.get("card") for event in state.history("p1") if event["event"] == "show"] == ["joker"]


def test_the_ranking_is_not_said_for_a_player_who_has_a_place(tmp_path):
    more = "moves:\n  go: {do: [rank me last, end game]}\nranking: [highest: 2 / ((position of me in players) - 1)]\n"
    assert played(tmp_path, more, "go").places == {"p1": 3, "p2": 1, "p3": 2}


def test_a_list_with_an_empty_part_can_still_have_a_member_twice(tmp_path):
    assert answer(tmp_path, "count of different of (p2 in (p1, p3), p1, p1 where answer is 0)") == 1


@pytest.mark.parametrize(
    "script",
    ["roll die, set answer to die", "shuffle t2, set answer to position of (first of cards on t2) in cards"],
)
def test_of_chance_moves_that_are_spelt_alike_a_playout_makes_the_first_too(tmp_path, script):
    text = GAME.replace("1..2}", "1..6, reads: toss}").replace("{begins: t2}", "{begins: t2, copies: 6}")
    game = patamat.load(write(tmp_path, text + f"moves:\n  go: {{do: [{script}, end game]}}\n"), engine="python")
    start = game.start()
    for bits in range(1, 6):
        game._runner.machine.write(0, start._position.slots)
        game._runner.machine.write(game._compiled.layout.random, [bits])
        end, _ = game._runner.advance("play_at_random", 7)
        assert game._observer.view(end, 1)["variables"]["answer"] == 1
