"""Each limit holds up to its value, and passing it is an error that says where."""

import re
from pathlib import Path

import pytest

import patamat
from patamat.dsl import limits

PLAY = "turn: {play: choose from moves}\n"
GAME = f"seats: 2\n{PLAY}moves: {{go: {{}}}}\n"
COUNTER = "seats: 2\nvariables: {n: {begins: 0}, kept: {holds: 1000}}\n" + PLAY


def doing(script, more=""):
    return f"{COUNTER}moves:\n  go:\n    do: {script}\n{more}"


def doubling(depth):
    lines = "".join(f"  d{level}: d{level - 1} + d{level - 1}\n" for level in range(1, depth + 1))
    return f"{GAME}variables: {{d0: {{begins: 0}}}}\ndefine:\n{lines}score: d{depth}"


def chain(length):
    variables = ", ".join(f"v{index}: {{}}" for index in range(length + 1))
    script = ", ".join(f"set v{index} to v{index + 1}" for index in range(length))
    return f"{GAME}variables: {{{variables}}}\nsetup: {{copy: [{script}, set v{length} to 1]}}"


def branching(count):
    others = "".join(f"      - else if n is {count - index}: [add {index} to n]\n" for index in range(2, count + 1))
    return doing(f"\n      - if n is {count}: [add 1 to n]\n{others}")


def spelling(words):
    picks = "".join(f"    pick n{index}: 0..999 where it is n\n" for index in range(words))
    return f"{COUNTER}moves:\n  go:\n{picks}"


def diving(depth, before="", after=""):
    return doing("dive", f"actions:\n  dive: [add 1 to n, {before} dive if n is less than {depth}, {after}]")


#: For each limit: a game of a given size, a size that must play, and one that must not.
CASES = {
    "FILE_BYTES": (lambda n: GAME + "#" * n, limits.FILE_BYTES - 200, limits.FILE_BYTES),
    "NESTING": (lambda n: f"{GAME}score: {'(' * n}1{')' * n}", limits.NESTING - 1, limits.NESTING + 1),
    "BRANCHES": (branching, limits.BRANCHES, limits.BRANCHES + 1),
    "MOVES_AHEAD": (
        lambda n: doing(f"add 1 to n\n    if: n is at most {n}", "rules: {far: {prefer: {highest: eventually (n)}}}"),
        limits.MOVES_AHEAD - 1,
        limits.MOVES_AHEAD + 1,
    ),
    "UNDONE_CHANGES": (
        lambda n: doing(f"add 1 to n for each j in 1..5 for each k in 1..{n // 5}\n    if: afterwards (n is not 0)"),
        limits.UNDONE_CHANGES // 5,
        limits.UNDONE_CHANGES + 5,
    ),
    "SEATS": (lambda n: GAME.replace("2", str(n)), limits.SEATS, limits.SEATS + 1),
    "CELLS": (lambda n: f"{GAME}board: {{way: [start, c2..c{n}]}}", limits.CELLS, limits.CELLS + 1),
    "KEYED_ZONES": (lambda n: f"{GAME}zones: {{column: {{per: 1..{n}}}}}", limits.KEYED_ZONES, limits.KEYED_ZONES + 1),
    "PAIRS": (
        lambda n: f"{GAME}grid: {{columns: 10, rows: 10}}\nvariables: {{mark: {{per: cell, in: 1..{n}}}}}",
        limits.PAIRS // 100,
        limits.PAIRS // 100 + 1,
    ),
    "PIECES_AND_CARDS": (
        lambda n: f"{GAME}pieces: {{king: {{}}, pawn: {{copies: {n - 1}}}}}",
        limits.PIECES_AND_CARDS,
        limits.PIECES_AND_CARDS + 1,
    ),
    "COLLECTION": (
        lambda n: doing(f"[add {n} to n, set n to sum of (1..n)]"),
        limits.COLLECTION,
        limits.COLLECTION + 1,
    ),
    "PASSES": (chain, 10, limits.PASSES + 1),
    "NUMBER": (lambda n: doing(f"[add {n - 1} to n, add 1 to n]"), limits.NUMBER, limits.NUMBER + 1),
    "SPELT_NUMBER": (
        lambda n: doing(f"add {n} to n", "  say: {reads: say <n>}"),
        limits.SPELT_NUMBER,
        limits.SPELT_NUMBER + 1,
    ),
    "MOVE_NUMBERS": (spelling, 4, 5),
    "PICK_SOME": (
        lambda n: doing(f"set n to {n}", "  take: {reads: take, pick some part: 1..n, if: sum of part is 1}"),
        limits.PICK_SOME,
        limits.PICK_SOME + 1,
    ),
    "MOVE_NUMBERS of parts": (
        lambda n: doing(f"set n to {n}", f"  take:\n    pick some part: (1..{n}) where it is n"),
        18,
        99,
    ),
    "SPELT_WORDS": (
        lambda n: doing("set n to 0", f"  say:\n    reads: say <a>-<a>\n    pick a: (0..{n}) where it is n"),
        30,
        400,
    ),
    "HANDED_ON": (
        lambda n: doing(
            "set n to count of run of (n + 1)", f"define:\n  run of k: if k is 0 then 1..{n - 1} else (k, run of 0)"
        ),
        limits.HANDED_ON,
        limits.HANDED_ON + 1,
    ),
    "CALL_DEPTH of definitions": (
        lambda n: doing(f"set n to down of {n}", "define:\n  down of k: if k is 1 then 0 else down of (k - 1)"),
        limits.CALL_DEPTH,
        limits.CALL_DEPTH + 1,
    ),
    "LOOP_COST": (
        lambda n: doing(f"add 1 to n while n is less than {n}"),
        limits.WORK // limits.LOOP_COST - 100,
        limits.WORK // limits.LOOP_COST + 1,
    ),
    "ACTION_COST": (
        lambda n: doing(f"tick while n is less than {n}", "actions: {tick: add 1 to n}"),
        limits.WORK // (limits.LOOP_COST + limits.ACTION_COST) - 10,
        limits.WORK // (limits.LOOP_COST + limits.ACTION_COST) + 10,
    ),
    "TURN_COST": (
        lambda n: doing("set n to 0").replace(PLAY, f"turn: {{play: [add 1 to n, choose from moves if n is {n}]}}\n"),
        limits.WORK // limits.TURN_COST - 10,
        limits.WORK // limits.TURN_COST + 10,
    ),
    "CALL_DEPTH": (diving, limits.CALL_DEPTH, limits.CALL_DEPTH + 1),
    "STACK_WORDS": (
        lambda n: diving(n, "set kept to 1..1000, let all be kept,", "set kept to all"),
        2,
        50,
    ),
}


def first_move(play, text):
    state = play(text)
    state.play(state.moves()[0])
    return state


@pytest.mark.parametrize("name", CASES)
def test_limit(play, name, engine):
    game, within, beyond = CASES[name]
    assert first_move(play, game(within)).moves()
    with pytest.raises(patamat.RulesError) as raised:
        first_move(play, game(beyond))
    (error,) = raised.value.diagnostics
    assert error.code in ("too-large", "limit", "stuck", "wrong-type"), error


def test_definitions_cannot_double_without_end(play, monkeypatch):
    monkeypatch.setattr(limits, "SENTENCE_PARTS", 2000)
    assert play(doubling(5)).scores == {"p1": 0, "p2": 0}
    with pytest.raises(patamat.RulesError) as raised:
        play(doubling(35))
    assert [error.code for error in raised.value.diagnostics] == ["too-large"]


def test_a_die_remembers_its_last_rolls(play):
    game = "seats: 1\ndice: {die: {faces: 1..2}}\nturn: {throw: roll die while true}\nscore: sum of rolls of die"
    assert play(game, "roll 2", *["roll 1"] * (limits.TALLY - 1)).scores == {"p1": limits.TALLY + 1}
    assert play(game, "roll 2", *["roll 1"] * limits.TALLY).scores == {"p1": limits.TALLY}


def test_only_so_many_turns_are_remembered(play):
    game = f"{GAME}score: times-stood of (count of playing)"
    assert play(game, *["go"] * (limits.REMEMBERED_TURNS + 5)).scores["p1"] == limits.REMEMBERED_TURNS


def test_a_loop_that_pauses_has_no_limit(play):
    half = limits.WORK // limits.LOOP_COST // 2
    game = doing(f"[set n to 0, add 1 to n while n is less than {half}, repeat from play]")
    assert play(game, *["go"] * 5).turn == "p1"


def test_a_list_holds_what_it_says(play):
    with pytest.raises(patamat.RulesError, match="`kept` gets more than the 1000"):
        play(doing("add 0..1000 to kept"), "go")


def test_an_empty_supply_is_an_error(play):
    with pytest.raises(patamat.RulesError, match=r"`go`.*`stone`.*none left"):
        play(doing("put stone on a1", "grid: {columns: 1, rows: 1}\npieces: {stone: {}}"), "go", "go")


def test_putting_what_may_be_none_does_not_blame_the_supply_alone(play):
    box = "grid: {columns: 1, rows: 1}\npieces: {stone: {}}"
    with pytest.raises(patamat.RulesError, match="gives none at all"):
        play(doing("put (stone where a1 is not free) on a1", box), "go")


def test_every_limit_is_tested():
    stated = set(re.findall(r"(?m)^([A-Z_]+) =", Path(limits.__file__).read_text(encoding="utf-8")))
    assert stated == {*(name.split()[0] for name in CASES), "SENTENCE_PARTS", "TALLY", "REMEMBERED_TURNS", "WORK"}
