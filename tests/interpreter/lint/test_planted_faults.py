"""Each fault of the board, the names and the play, planted in a real game."""

import shlex
import textwrap

import pytest
from support import write

import patamat
from patamat.dsl.diagnostics import RulesError
from patamat.dsl.merge.merger import merge
from patamat.interpreter.examples.suite import run_examples
from patamat.interpreter.lint import Request, check_files

HOUSE = "patamat: 1\nextends: clovece\n"
RED = "red: [t1..t40, red1..red4]"
STATIC = [
    ("clovece", "  lucky: 6", "  lucky: 6\n  spare: 1", {"unused": "spare"}),
    ("clovece", "  yard: {per: player}", "  yard: {per: player}\n  jail: {}", {"unused": "jail"}),
    ("clovece", "end game unless play_on", "end game", {"unused": "play_on", "no-effect": "end turn"}),
    (
        "clovece",
        RED,
        "red: [[t1..t40], [red1..red4]]",
        {"unreachable-cell": "red1..red4", "unreachable-goal": "all-home"},
    ),
    ("clovece", RED, "red: [[t1..t40, red1], [red9]]", {"unreachable-cell": "red9", "misread": "count of my goal"}),
    ("vylet", "s17: s6", "s14: s4", {"jump-cycle": "detours"}),
    ("michacka", "m16: m8", "m13: m4", {"jump-cycle": "rubble"}),
    (
        "clovece",
        "      - rank me next\n      - end game unless play_on\n",
        "      - roll die if play_on\n",
        {"no-ending": "turn"},
    ),
]
IN_PLAY = [
    ("clovece", "lucky: 6", "lucky: 7", {"stuck": "turn"}),
    ("pig", "goal: 100", "goal: 1000000", {"endless": "turn"}),
    ("pig", "win if my banked", "win if me is p1 and my banked", {"never-wins": "2"}),
    ("clovece", "reads: move <origin>", "reads: move", {"two-effects": "advance"}),
    ("clovece", "\nrules:\n", "\nrules:\n  idle: {forbid: die is lucky + 1}\n", {"never-in-play": "idle"}),
    ("clovece", "\nrules:\n", "\nrules:\n  idle: {prefer: die is lucky + 1}\n", {"never-in-play": "idle"}),
    (
        "clovece",
        "\nrules:\n",
        "\nrules:\n  idle: {after: moves, if: die is lucky + 1, do: win}\n",
        {"never-in-play": "idle"},
    ),
    (
        "clovece",
        "\nmoves:\n",
        "\nmoves:\n  idle: {if: die is lucky + 1, pick piece: my pawns, pick target: ring}\n",
        {"never-in-play": "idle"},
    ),
]
DIVIDES = "variables: {pace: {begins: 0}}\nrules: {measure: {after: capture, do: set pace to 6 / (die - 1)}}\n"
LOOPS = "variables: {n: {begins: 0}}\nrules: {count: {after: enter, do: set n to 1 while n is less than 2}}\n"


def marked(diagnostics):
    return {found.code: found.span.text for found in diagnostics if found.code != "example"}


@pytest.mark.parametrize(("name", "old", "new", "expected"), STATIC)
def test_found_without_playing(check, planted, name, old, new, expected):
    assert marked(check(planted(name, old, new))) == expected


@pytest.mark.parametrize(("name", "old", "new", "expected"), IN_PLAY)
def test_found_only_in_play(check, planted, name, old, new, expected):
    assert check(planted(name, old, new)) == []
    assert marked(check(planted(name, old, new), play=True)) == expected


def test_a_card_that_is_never_carried_out(check):
    cards = """
        zones: {deck: {}}
        cards:
          gift: {begins: deck, do: add 1 to my banked}
          lost: {do: add 2 to my banked}
        setup: {open: perform cards in deck}
    """
    assert marked(check("patamat: 1\nextends: pig\n" + textwrap.dedent(cards), play=True)) == {"never-in-play": "lost"}


def test_nobody_can_move_in_a_game_without_chance(check):
    (found,) = check("patamat: 1\nextends: tic-tac-toe\nremove: full-board\n", play=True)[-1:]
    assert (found.code, found.file, found.span.text) == ("stuck", "game.rules", "full-board")
    assert len(moves_of(found)) == 9


def test_a_position_with_no_way_to_the_end(check):
    trap = """
        variables: {frozen: {begins: false}}
        replace: {goal: if frozen then 1000000 else 10}
        rules: {freeze: {after: moves, if: total is 7, do: set frozen to true}}
    """
    found = [
        each
        for each in check("patamat: 1\nextends: pig\n" + textwrap.dedent(trap), play=True)
        if each.code not in ("example", "stale-text", "misread")  # the texts can no longer show `goal`
    ]
    assert [each.code for each in found] == ["endless"]
    state = patamat.load("game.rules").start()
    for move in moves_of(found[0]):
        state.play(move)
    assert state.view("p1")["variables"]["frozen"]
    assert len(moves_of(found[0])) <= 6


def moves_of(found):
    command = shlex.split(next(note.lines for note in found.notes if note.lines.startswith("patamat run")))
    return command[command.index("--moves") + 1].split(", ")


@pytest.mark.parametrize(("rule", "code", "shortest"), [(DIVIDES, "run-time", 12), (LOOPS, "limit", 2)])
def test_an_error_in_play_comes_with_a_short_game_that_shows_it(check, tmp_path, rule, code, shortest):
    (found,) = [each for each in check(HOUSE + rule, play=True, players=2) if each.code != "example"]
    assert (found.code, found.line) == (code, 4)
    *before, last = moves = moves_of(found)
    assert len(moves) <= 2 * shortest
    state = patamat.load("game.rules").start()
    for move in before:
        state.play(move)
    with pytest.raises(RulesError, match=code):
        state.play(last)

    pasted = "examples:\n" + textwrap.indent(found.notes[-1].lines, "  ")
    for text, fails in ((HOUSE + rule + pasted, True), (HOUSE + pasted, False)):
        report = run_examples(merge(str(write(tmp_path, text))))
        assert any("found by check" in each.message for each in report.diagnostics) == fails


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("replace: {goal: 50 + 50}", {"no-change": "pig"}),
        ("replace: {goal: 101}", {}),
        ("rules: {quiet: {prefer: roll, if: total is 0}}", {}),
    ],
)
def test_a_house_rule_that_changes_nothing(check, change, expected):
    assert marked(check(f"patamat: 1\nextends: pig\n{change}", play=True)) == expected


def test_an_example_vouches_for_a_rare_rule(check):
    rare = "patamat: 1\nextends: pig\nrules: {mercy: {after: moves, if: my banked is -7, do: win}}\n"
    assert marked(check(rare, play=True)) == {"never-in-play": "mercy", "always-same": "my banked is -7"}
    shown = "examples: {it pays: {given: {banked of p1: -7}, play: [stop], places: {p1: 1}}}"
    assert check(rare + shown, play=True) == []


def test_a_two_way_tunnel_is_no_circle(check):
    tunnel = "patamat: 1\nextends: vylet\nreplace: {detours: {s17: s6, s6: s17}}"
    assert [found.code for found in check(tunnel)] == ["stale-text"]


def test_a_fault_of_one_setting_says_which(check):
    (found,) = check(HOUSE + "replace: {copies of pawn: if play_on then 4 else 9999}")
    assert "play_on=false" in found.notes[0].says
    (found,) = check(HOUSE + "replace: {copies of pawn: 3 - count of players}")
    assert "4 players" in found.notes[0].says


def test_the_result_is_the_same_on_every_run_and_any_number_of_cores(tmp_path):
    broken = write(tmp_path, "patamat: 1\nextends: pig\nreplace: {goal: 100 + 0 / (total - 9)}")
    alone, together = (check_files([str(broken), "tic-tac-toe"], Request(), jobs) for jobs in (1, 2))
    assert alone == together
    assert alone[0].has_errors and alone[1].proved_settings
