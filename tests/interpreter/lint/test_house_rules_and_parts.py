"""Which file answers for a fault, and `waive`."""

import pytest
from support import write

from patamat.interpreter.lint import static_diagnostics

HOUSE = "patamat: 1\nextends: clovece\n"
PART = """
    patamat: 1
    part: true
    seats: 2
    dice: {die: {faces: 1..6}}
    define: {low: 1, high: 6, middle: 3}
"""


def user(goal):
    return f"patamat: 1\nuse: dice.rules\nturn: {{throw: roll die, end: win if die is {goal}}}"


def places(diagnostics):
    return [(found.code, found.file, found.span.text) for found in diagnostics]


@pytest.mark.parametrize(
    ("change", "code", "word"),
    [
        ("remove: [capture, lucky]", "unknown-name", "lucky"),
        ("replace: {tries: 2, lucky: my yard}", "wrong-type", "lucky"),
        (
            "replace: {tries: 2}\nremove: throw of turn\nrules: {x: {after: play, do: expel victims}}",
            "unknown-name",
            "expel",
        ),
        ("rules: {a: {forbid: die is 5}, b: {after: throw, do: send victims to my yard}}", "name-not-here", "b"),
    ],
)
def test_an_error_that_a_house_rule_causes_points_into_it(check, change, code, word):
    assert (code, "game.rules", word) in places(found := check(HOUSE + change))
    assert {each.file for each in found} == {"game.rules"}


def test_a_games_own_faults_are_not_put_down_to_its_house_rule(check, planted):
    house = "patamat: 1\nextends: base.rules\nreplace: {tries: 2}"
    check(planted("clovece", "if: die is lucky", "if: die is lukcy"), "base.rules")
    assert places(check(house)) == [("unknown-name", "base.rules", "lukcy")]
    assert places(check(planted("clovece", "  lucky: 6", "  lucky: 6\n  spare: 1"), "base.rules")) != []
    assert check(house) == []


def test_every_example_that_a_house_rule_makes_untrue_is_named(check):
    found = check(HOUSE + "replace: {lucky: 5}", play=True, players=2)
    assert len({each.message for each in found if each.code == "example"}) > 1


def test_a_stack_of_house_rules(check, tmp_path):
    write(tmp_path, HOUSE + "remove: [six-again, lucky]", "other.rules")
    assert places(check(HOUSE, house=("other.rules",))) == [("unknown-name", "other.rules", "lucky")]


def test_a_part_is_checked_through_its_users(check, tmp_path):
    assert places(check(PART, "dice.rules")) == [("unused", "dice.rules", "true")]
    assert check(user("low"), "one.rules") == check(user("high"), "two.rules") == []
    assert places(static_diagnostics("dice.rules")) == [("unused", "dice.rules", "middle")]
    assert places(check(PART.replace("high: 6", "high: sixx"), "dice.rules")) == [
        ("unknown-name", "dice.rules", "sixx")
    ]


@pytest.mark.parametrize(
    ("written", "left"),
    [
        ("define: {a: {is: 1, waive: {unused: for later}}, b: 2}", [("unused", "b")]),
        ("define: {a: 1, b: 2, waive: {unused b: for later}}", [("unused", "a")]),
        ("define: {a: 1}\nwaive: {unused: for later}", []),
        (
            "define: {a: 1, b: 2}\nwaive: {unused: all}",
            [("unused", "a"), ("unused", "b"), ("needless-waive", "unused")],
        ),
        ("define: {a: 1}\nrules: {waive: {unused: elsewhere}}", [("unused", "a"), ("needless-waive", "unused")]),
        ("waive: {never-wins: it takes play to tell}", []),
        ("waive: {unused: true}", [("waive", "true")]),
        ("waive: {syntax: I like it}", [("waive", "syntax")]),
        ("waive: {unsued: why not}", [("waive", "unsued")]),
    ],
)
def test_waive_silences_one_warning(check, written, left):
    assert [(found.code, found.span.text) for found in check(HOUSE + written)] == left


@pytest.mark.parametrize(
    ("change", "is_dropped"),
    [
        ("replace: {hand: {per: player}}", True),
        ("replace: {hand: {per: player, seen-by: usual}}", False),
        ("remove: seen-by of hand\nreplace: {hand: {per: player}}", False),
    ],
)
def test_a_whole_replacement_loses_no_line_without_a_word(check, change, is_dropped):
    found = check(f"patamat: 1\nextends: prsi\n{change}")
    assert places(found) == [("dropped-key", "game.rules", "hand")] * is_dropped
    assert all("`seen-by: usual`" in each.message for each in found)
