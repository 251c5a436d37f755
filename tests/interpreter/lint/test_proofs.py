"""What `check` proves by walking every position, and the claims that must always hold."""

import re

import pytest
from support import BOX, cli, write

import patamat
from patamat.dsl.examples.example_reader import filed_examples
from patamat.dsl.merge.merger import merge
from patamat.interpreter.lint import Request, check_files

#: Only twelve right digits in a row open the lock, which random play does once in 10**12 tries.
LOCK = """
    patamat: 1
    seats: 2
    variables: {right: {begins: 0}}
    turn: {play: choose from moves}
    moves:
      dial:
        pick digit: 0..9
        do: set right to (if digit is 7 then right + 1 else 0) if right is less than 12
      stop: {if: right is less than 12, do: win}
"""
ENDING = LOCK.replace("stop: {if: right is less than 12, ", "stop: {")
SEVENS = ", ".join(["dial 7"] * 12)
CLAIM = "    examples:\n      stays shut:\n        always: right is less than 12\n"


def shown_game(found):
    return re.search(r'--moves "(.*)"', found.notes[-2 if found.code != "claim" else -1].lines)[1]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (LOCK, "endless"),
        (LOCK.replace("pick digit", "if: right is less than 12\n        pick digit"), "stuck"),
        (ENDING + "    rules: {odd: {after: dial, do: win if 24 / (12 - right) is 0}}\n", "run-time"),
        (ENDING + CLAIM, "claim"),
    ],
)
def test_a_fault_that_random_play_misses_comes_with_its_shortest_game(check, monkeypatch, text, code):
    (found,) = check(text, play=True)
    assert (found.code, shown_game(found)) == (code, SEVENS)
    assert "in no shorter game" in "".join(note.says for note in found.notes)
    monkeypatch.setattr("patamat.interpreter.lint.playing._PROVING", 0)
    assert code not in [found.code for found in check(text, play=True)]


def test_a_seat_and_a_rule_that_need_luck_are_not_reported_once_proved(check):
    rare = "    rules: {jackpot: {after: dial, do: win as p2 if right is 12}}\n"
    assert check(ENDING.replace("do: win}", "do: win as p1}") + rare, play=True) == []


def test_a_seat_and_a_rule_that_never_can_are_told_so(check):
    idle = "    rules: {jackpot: {after: dial, do: win as p2 if right is 13}}\n"
    found = {each.code: each.message for each in check(ENDING.replace("do: win}", "do: win as p1}") + idle, play=True)}
    assert "`p2` can never win" in found["never-wins"] and "in any position" in found["never-in-play"]


def test_the_last_line_says_which_it_was(tmp_path):
    proved = cli("check", write(tmp_path, ENDING)).stdout.splitlines()
    assert "all 28 positions (no rule fails, nobody is ever stuck, the game can always end, each seat" in proved[0]
    assert proved[-1] == "No faults in 1 file. Play was proved, in every position."
    assert cli("check", "connect-four").stdout.endswith("Play was only sampled.\n")


@pytest.mark.parametrize("name", BOX)
def test_each_game_of_the_box_has_claims(name):
    assert sum(bool(each.example.always) for each in filed_examples(merge(name))) >= 2


def test_a_claim_is_sampled_in_a_large_game_and_said_for_each_seat(check):
    text = "patamat: 1\nextends: clovece\nexamples:\n  only red comes home:\n"
    text += "    always: me is red or none of my pawns on my goal\n"
    found = next(each for each in check(text, play=True, players=2) if each.code == "claim")
    assert (found.severity, found.line) == ("error", 5) and "does not hold for green" in found.message
    state = patamat.load("clovece").start()
    for move in shown_game(found).split(", "):
        state.play(move)
    assert re.search(r"'to': 'green[1-4]'", str(state.history("red")))


def test_a_house_rule_that_breaks_a_claim_of_its_base_is_warned_until_it_says_so(check, tmp_path):
    write(tmp_path, ENDING.replace("right + 1 else 0", "1 else 0") + CLAIM, "base.rules")
    house = "patamat: 1\nextends: base\nrules: {oil: {after: dial, do: set right to 12 if digit is 3}}\n"
    (found,) = check(house, "house.rules", play=True)
    assert (found.code, found.severity, found.file, found.line) == ("claim", "warning", "house.rules", 3)
    assert shown_game(found) == "dial 3" and "`right` gives 12" in found.message
    assert check(house + "examples: {stays shut: outdated}\n", "house.rules", play=True) == []


def test_a_claim_that_a_house_rule_leaves_without_its_words_is_only_a_warning(check, tmp_path):
    write(tmp_path, ENDING + "    define: {most: 13}\n" + CLAIM.replace("12", "most"), "base.rules")
    (found,) = check("patamat: 1\nextends: base\nremove: most\n", "house.rules")
    assert (found.code, found.severity, found.line) == ("claim", "warning", 3)


def test_a_broken_claim_hides_no_other_fault(check):
    failing = "    rules: {odd: {after: dial, do: win if 24 / (12 - right) is 0}}\n"
    found = check(ENDING + failing + CLAIM.replace("12", "2"), play=True)
    assert sorted(each.code for each in found) == ["claim", "run-time"]


def test_a_claim_can_be_narrowed_to_some_players(check, tmp_path):
    text = (
        ENDING.replace("seats: 2", "seats: 2..3")
        + "    examples: {pair: {players: N, always: count of players is 2}}\n"
    )
    assert [found.code for found in check(text.replace("N", "3"), play=True)] == ["claim"]
    assert check(text.replace("N", "2"), play=True) == []
    (verdict,) = check_files(["game.rules"], Request())
    assert "1 claim holds" in verdict.proved[-1]


def test_a_claim_is_about_every_game(check):
    (found,) = check(ENDING + CLAIM + "        play: stop\n")
    assert (found.code, found.span.text) == ("unknown-key", "play")


def test_a_file_may_only_claim_something_of_its_base(check):
    text = "patamat: 1\nextends: tic-tac-toe\nexamples: {room: {always: 10 / count of PLACES is at least 1}}\n"
    assert check(text.replace("PLACES", "cells"), play=True) == []
    (found,) = check(text.replace("PLACES", "free cells"), play=True)
    assert found.message == "The claim `room` cannot be worked out: it divides by 0."
