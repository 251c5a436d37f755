"""Stacked house rules that change one thing: they compose, say the same, or one of them is dropped."""

import json

import pytest
from support import cli, write

import patamat
from patamat.cli.presentation.rules.quoting import written
from patamat.dsl.merge.merger import merge
from patamat.dsl.pipeline import type_check

TWO_DICE = """
dice: {second: {faces: 1..6}}
replace:
  throw: [usual, roll second]
  if of enter: usual or second is lucky
  target of advance: walk from origin along my track by die + second
"""
ONE_ENTERS = "replace: {if of enter: usual or die is 1}"


def stacked(folder, *texts, base="clovece"):
    """The files apply in the order of their texts."""
    return [str(write(folder, f"patamat: 1\nextends: {base}\n{text}\n", f"{n}.rules")) for n, text in enumerate(texts)]


def after(house, *moves):
    state = patamat.load("clovece", house=house).start()
    for move in moves:
        state.play(move)
    return state


@pytest.mark.parametrize("texts", [(TWO_DICE, ONE_ENTERS), (ONE_ENTERS, TWO_DICE)])
def test_two_dice_and_a_one_enters(tmp_path, texts):
    house = stacked(tmp_path, *texts)
    for rolls in (("roll 1", "roll 2"), ("roll 2", "roll 6"), ("roll 6", "roll 2")):
        assert after(house, *rolls).moves() == ["enter"]
    assert after(house, "roll 2", "roll 1").actor == "chance"


@pytest.mark.parametrize(
    ("texts", "tries"),
    [
        (("tries: usual + 1", "tries: usual * 2"), 8),
        (("tries: usual * 2", "tries: {text: More., is: usual + 1}"), 7),
        (("tries: usual + 1", "tries: usual * 2", "tries: usual  + 1"), 8),
        (("tries: 5", "tries: {text: Five., is: 5}"), 5),
    ],
)
def test_wrappers_compose_in_the_fixed_order_and_the_same_is_said_once(tmp_path, texts, tries):
    house = stacked(tmp_path, *(f"replace: {{{text}}}\nscore: tries" for text in texts))
    assert after(house).scores == after(house[::-1]).scores == {"red": tries, "green": tries}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("throw: [usual, add 1 to n]", "do of throw: [usual, add 10 to n]"),
        ("throw: {text: Shake., do: [usual, add 1 to n]}", "throw: [usual, add 10 to n]"),
        ("capture: {after: throw, do: [usual, add 1 to n]}", "do of capture: [usual, add 10 to n]"),
        ("capture: {after: throw, do: [usual, add 1 to n]}", "capture: {after: usual, do: [usual, add 10 to n]}"),
    ],
)
def test_scripts_and_the_lines_of_blocks_compose(tmp_path, one, other):
    base = "replace: {do of capture: set n to n}\nvariables: {n: {begins: 0}}\nscore: n"
    base = write(tmp_path, f"patamat: 1\nextends: clovece\n{base}", "base.rules")
    for texts in ((one, other), (other, one)):
        house = stacked(tmp_path, *(f"replace: {{{text}}}" for text in texts), base=base.name)
        assert after(house, "roll 6").scores["red"] == 11


@pytest.mark.parametrize(
    "text",
    [
        "rules: {bonus: {after: capture, do: play again}}",
        "turn: {rest after throw: miss a turn if die is 1}",
        "remove: try-again\nturn: {try-again before play: usual}",
        "remove: capture\nrules: {capture: {after: enter, do: win}}",
        TWO_DICE,
    ],
)
def test_a_house_rule_stacks_with_a_copy_of_itself(tmp_path, text):
    one, copy = stacked(tmp_path, text, text)
    both = merge("clovece", [one, copy])
    assert (written(both.root), both.dropped) == (written(merge(one).root), [])


@pytest.mark.parametrize(
    ("removing", "changing"),
    [
        ("remove: capture", "replace: {do of capture: win}"),
        ("remove: capture", "replace: {capture: {after: enter, do: win}}"),
        ("remove: enter", "moves: {enter: {if: die is 6}}"),
        ("remove: six-again", "replace: {six-again: usual unless die is 1}"),
        ("remove: try-again", "remove: try-again\nturn: {try-again: usual}"),
    ],
)
def test_a_change_to_what_the_other_removes_is_dropped(tmp_path, removing, changing):
    for texts in ((removing, changing), (changing, removing)):
        house = stacked(tmp_path, *texts)
        remover, changer = (house[texts.index(text)] for text in (removing, changing))
        rules = merge("clovece", house)
        (warning,) = rules.dropped
        assert (warning.code, warning.file) == ("dropped-change", changer)
        assert f"{remover}:3" in warning.message
        assert written(rules.root) == written(merge(remover).root)
        assert type_check(rules)


def test_the_german_rules_play_in_teams_and_say_what_is_dropped():
    both = ("clovece", "--with", "clovece-german", "--with", "clovece-teams")
    (found,) = json.loads(cli("check", "--static", "--json", *both).stdout)["diagnostics"]
    assert (found["code"], found["severity"]) == ("dropped-change", "warning")
    played = cli("run", "--seed", 1, "--json", *both)
    assert sorted(json.loads(played.stdout)["places"].values()) == [1, 1, 3, 3]
    assert "removes `play_on`" in played.stderr
    with pytest.warns(UserWarning, match="removes `play_on`"):
        patamat.load("clovece-german", house=["clovece-teams"])
