"""The examples of every shipped file hold, and one that does not says why."""

from textwrap import dedent, indent

import pytest
from support import BOX, SHIPPED, write

from patamat import RulesError
from patamat.dsl.examples.example_reader import examples_of
from patamat.dsl.merge.merger import merge
from patamat.interpreter.examples.suite import all_examples, example_state, run_examples

RACE = """
patamat: 1
seats: {2: [red, green], 3: [red, green, blue]}
options:
  fast: {default: false}
board:
  road: c0..c9
pieces:
  pawn: {plural: pawns, per: player, begins: c0}
dice:
  die: {faces: 1..3}
turn:
  throw: roll die
  play: choose from moves
moves:
  go:
    reads: go <target>
    pick piece: my pawn
    pick target: walk from origin along road by (if fast then 2 * die else die)
  wait:
    if: my turn-number is more than 1
rules:
  not-five:
    forbid: target is c5
    covers: go
  bump:
    after: go
    do: send opposing pawns on target to c0
  goal:
    after: go
    do: win if target is c9
score: position of place of my pawn in road
"""
BUMPING = """
bumping:
  given: {red: c1, green: c3}
  play: [roll 2, go c3]
  then: pawn of green is on c0
"""


def with_examples(folder, examples, rules=RACE, name="game.rules"):
    return write(folder, f"{dedent(rules).strip()}\nexamples:\n{indent(dedent(examples), '  ')}", name)


def found(path, *house):
    return run_examples(merge(str(path), [str(rule) for rule in house])).diagnostics


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_file_has_an_example_of_its_own(name):
    assert examples_of(merge(name).main.root)[0]


@pytest.mark.parametrize("name", BOX)
def test_the_examples_of_a_game_of_the_box_hold(name):
    """CI runs those of every shipped file, with `patamat check`."""
    assert list(map(str, run_examples(merge(name)).diagnostics)) == []


def test_every_kind_of_expectation_can_hold(tmp_path):
    examples = """
    winning:
      players: 3
      options: {fast: true}
      given: {turn: blue, blue: c7, red: c2}
      play: [roll 1, go c9]
      then: [my pawn is on c9, pawn of green is on c0]
      scores: {blue: 10, red: 3}
      places: {blue: 1, red: 2}
      only: []
    later in the turn and in the game:
      given: {red: c3, die: 2, step: play, turn-number: 2}
      legal: wait
      illegal: go c5
    the first turn:
      given: {red: c3, die: 1, step: play}
      only: go c4
    """
    report = run_examples(merge(str(with_examples(tmp_path, examples))))
    assert (report.diagnostics, report.count) == ([], 3)
    assert {("rule", "goal"), ("rule", "not-five"), ("move", "go")} <= report.fired
    assert not {("rule", "bump"), ("move", "wait")} & report.fired


@pytest.mark.parametrize(
    ("lines", "at", "said"),
    [
        ("play: [roll 2, go c3], then: pawn of green is on c3", "pawn of green is on c3", "pawn of green on c0"),
        ("play: [roll 2, go c3], then: any pawn of red on c4", "any pawn of red on c4", "Fired: rule `bump`"),
        ("play: [roll 2, go c4], then: die is 2", "go c4", "as move 2: red can play `go c3`"),
        ("play: roll 2, legal: wait", "wait", "to be legal, but red can play `go c3`"),
        ("play: roll 2, illegal: go c3", "go c3", "to be illegal"),
        ("play: roll 2, only: [go c3, wait]", "go c3", "only `go c3` and `wait`, but"),
        ("play: roll 2, only: [wait, go c3]", "wait", "Missing: `wait`."),
        ("only: [roll 1, roll 3]", "roll 1", "Not expected: `roll 2`."),
        ("play: roll 2, illegal: wiat", "wiat", "Did you mean `wait`?"),
        ("scores: {red: 7}", "red", "the score 7 for red, but it is 2"),
        ("scores: {blue: 1}", "blue", "not in this game"),
        ("places: {red: 1}", "red", "the game is not over"),
        ("players: 9, legal: wait", "x", "2 or 3 players, not 9"),
        ("options: {fats: true}, legal: wait", "x", "Did you mean `fast`?"),
        ("setup: roll 1, legal: roll 1", "roll 1", "was never legal"),
        ("then: 1 / (position of c0 in place of pawn of red) is 1", "x", "none"),
    ],
)
def test_a_failure_shows_expected_beside_actual(tmp_path, lines, at, said):
    (failure,) = found(with_examples(tmp_path, f"x: {{given: {{red: c1, green: c3}}, {lines}}}"))
    assert (failure.code, failure.span.text) == ("example", at)
    assert said in failure.message


def test_a_part_may_be_written_in_any_order(tmp_path):
    rules = "patamat: 1\nseats: 2\nturn: {play: choose from moves}\nmoves: {keep: {pick 2 pair: 1..3}}"
    examples = "x: {play: keep 2+1, legal: keep 3+1, only: [keep 2+1, keep 3+1, keep 3+2], illegal: keep 3+2}"
    (remark,) = found(with_examples(tmp_path, examples, rules))
    assert (remark.severity, "is spelt `keep 2+3`, and that is legal" in remark.message) == ("warning", True)


def test_a_failure_names_the_rule_that_refused(tmp_path):
    (failure,) = found(with_examples(tmp_path, "x: {given: {red: c3, turn-number: 2}, play: roll 2, legal: go c5}"))
    assert "refused by `not-five`" in failure.message


@pytest.mark.parametrize(
    ("given", "code", "at"),
    [
        ("rde: c1", "unknown-name", "rde"),
        ("blue: c1", "players", "blue"),
        ("red: [c1, c2]", "wrong-shape", "[c1, c2]"),
        ("fast: true", "wrong-type", "fast"),
        ("die: 7", "wrong-type", "7"),
        ("step: paly", "unknown-name", "paly"),
    ],
)
def test_an_unreadable_example_keeps_no_other_from_running(tmp_path, given, code, at):
    examples = f"bad: {{given: {{{given}}}, legal: roll 1}}\nuntrue: {{legal: wait}}"
    unreadable, untrue = found(with_examples(tmp_path, examples))
    assert (unreadable.code, unreadable.span.text, untrue.span.text) == (code, at, "wait")


def test_a_fault_of_the_game_is_told_once(tmp_path):
    (fault,) = found(with_examples(tmp_path, BUMPING + "two: {legal: roll 1}", RACE.replace("win if", "wni if")))
    assert fault.span.text == "wni"


def test_a_set_up_can_be_tried(tmp_path):
    examples = """
    the order of the shuffle:
      setup: [shuffle 6-6, shuffle 5-5]
      then: [6-6 is in hand of p1, 5-5 is in hand of p2]
      legal: open 6-6
    """
    assert found(with_examples(tmp_path, examples, "patamat: 1\nextends: domino")) == []


def test_a_set_up_that_repeats_on_a_tie_still_ends(tmp_path):
    rules = RACE + "setup:\n  lots: [roll die, repeat from lots if die is 1]"
    assert found(with_examples(tmp_path, BUMPING, rules)) == []
    (endless,) = found(with_examples(tmp_path, BUMPING, rules.replace("if die is 1", "if die is less than 9")))
    assert "has not ended" in endless.message


def test_the_state_of_an_example_can_be_played_on(tmp_path):
    rules = merge(str(with_examples(tmp_path, BUMPING + "stuck: {play: go c1, legal: wait}")))
    bumping, stuck = all_examples(rules)
    state = example_state(rules, bumping)
    state.play("roll 1")
    assert (state.turn, state.moves(), state.scores) == ("green", ["go c1"], {"red": 4, "green": 1})
    with pytest.raises(RulesError, match="cannot play `go c1`"):
        example_state(rules, stuck)


PEACE = "patamat: 1\nextends: game.rules\nremove: bump"


@pytest.fixture
def base(tmp_path):
    return with_examples(tmp_path, BUMPING)


@pytest.mark.parametrize("change", ["remove: bump", "replace: {road: [c0, c5, c9]}"])
def test_a_house_rule_that_makes_an_example_untrue_is_warned_of_it(tmp_path, base, change):
    rules = f"patamat: 1\nextends: game.rules\n{change}"
    house = write(tmp_path, rules, "house.rules")
    (warning,) = found(house)
    assert (warning.severity, warning.file, warning.line) == ("warning", str(house), 2)
    assert "`bumping: outdated`" in warning.message
    assert found(base, house) == [warning]
    assert found(with_examples(tmp_path, "bumping: outdated", rules, "house.rules")) == []
    assert found(write(tmp_path, "patamat: 1\nextends: house.rules", "further.rules")) == []


@pytest.mark.usefixtures("base")
def test_an_example_takes_the_place_of_its_namesake(tmp_path):
    assert found(with_examples(tmp_path, BUMPING.replace("on c0", "on c3"), PEACE, "house.rules")) == []
    (error,) = found(with_examples(tmp_path, BUMPING, PEACE, "house.rules"))
    assert error.severity == "error"


@pytest.mark.usefixtures("base")
def test_a_needless_outdated_is_reported(tmp_path):
    (error,) = found(with_examples(tmp_path, "bumpign: outdated", PEACE, "house.rules"))
    assert (error.severity, error.fix) == ("error", "bumping")
    (warning,) = found(with_examples(tmp_path, "bumping: outdated", PEACE.replace("bump", "goal"), "house.rules"))
    assert (warning.severity, "still holds" in warning.message) == ("warning", True)


def test_a_house_rule_is_not_blamed_for_a_broken_base(tmp_path):
    base = with_examples(tmp_path, BUMPING.replace("on c0", "on c1"))
    (error,) = found(write(tmp_path, PEACE, "house.rules"))
    assert (error.severity, error.file) == ("error", str(base))


def test_stacked_house_rules_only_warn_of_each_other(tmp_path, base):
    other = write(tmp_path, "patamat: 1\nextends: game.rules\nremove: goal", "other.rules")
    (warning,) = found(base, write(tmp_path, PEACE, "peace.rules"), other)
    assert (warning.severity, "together with other, peace" in warning.message) == ("warning", True)


def test_a_failure_names_a_step_that_jumped(tmp_path):
    text = """
        patamat: 1
        extends: clovece
        examples:
          one roll: {play: roll 2, then: player-on-turn is green}
    """
    (failure,) = run_examples(merge(str(write(tmp_path, text)))).diagnostics
    assert "Fired: step `try-again`." in failure.message


def test_a_house_rule_that_seats_fewer_leaves_the_examples_their_players(tmp_path):
    text = """
        patamat: 1
        extends: kvarteto
        replace:
          seats: 2..6
    """
    report = run_examples(merge(str(write(tmp_path, text))))
    assert (report.diagnostics, report.count > 0) == ([], True)
