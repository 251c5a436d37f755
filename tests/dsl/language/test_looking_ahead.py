"""`afterwards`, `eventually`, `looking-ahead`, `times-stood`, and a `prefer` that goes by a number."""

import pytest
from support import write

import patamat
from patamat.interpreter.explain.refusals import why_not

COUNTING = """
    patamat: 1
    seats: 2
    zones: {deck: {seen-by: nobody}, pile: {}}
    cards: {plain: {begins: deck, every: {rank: 1..3}}}
    dice: {die: {faces: 1..2}}
    variables: {total: {begins: 0}}
    turn: {play: choose from moves}
    moves: {gain: {pick n: 1..3, if: total is less than 9, do: add n to total}}
    menus: {question: {agree: {}}}
    score: total
"""


@pytest.fixture(params=["python", "wasm"])
def start(request, tmp_path):
    def start(*rules, more=""):
        lines = "".join(f"  rule{index}: {{{rule}}}\n" for index, rule in enumerate(rules))
        write(tmp_path, COUNTING)
        house = write(tmp_path, f"patamat: 1\nextends: game.rules\nrules:\n{lines}{more}", "house.rules")
        return patamat.load(house, engine=request.param).start()

    return start


def test_a_trial_runs_the_reactions_and_leaves_no_trace(start):
    bonus = "after: gain, do: [add 10 to total, send first of cards in deck to pile]"
    plain, state = start(bonus), start(bonus, "forbid: afterwards (total is 12 and any cards in pile)")
    assert state.moves() == ["gain 1", "gain 3"]
    assert (state.view("p1"), state.history("p1")) == (plain.view("p1"), plain.history("p1"))


@pytest.mark.parametrize("wait", ["roll die", "shuffle deck", "choose from question as others"])
def test_a_trial_stops_where_the_game_would_wait(start, wait):
    state = start(
        f"after: gain, do: [add 10 to total, {wait}, add 100 to total]",
        "after: gain, do: add 1000 to total",
        "prefer: afterwards (total is 12)",
    )
    assert state.moves() == ["gain 2"]


def test_a_rule_can_say_what_a_trial_supposes(start):
    state = start(
        "after: gain, do: [roll die, add die to total]",
        "instead: die, if: looking-ahead, do: set die to 2",
        "prefer: afterwards (total is 5)",
    )
    state.play(*state.moves())
    assert (state.scores["p1"], state.actor) == (3, "chance")


def test_only_moves_that_the_other_tests_allow_are_tried(start):
    state = start("forbid: afterwards (total is 7)", "forbid: n is 2", "after: gain, do: add 6 / (2 - n) to total")
    assert state.moves() == ["gain 3"]


def test_stuck_may_be_asked_in_and_after_a_tried_move(start):
    state = start("after: gain, do: win if others are stuck", "forbid: afterwards (others are stuck)")
    for move in ("gain 3", "gain 3"):
        state.play(move)
    assert state.moves() == ["gain 1", "gain 2"]


@pytest.mark.parametrize(
    ("wish", "left"),
    [
        ("{highest: n}", [3]),
        ("{lowest: remainder of n by 2}", [2]),
        ("{lowest: n where it is more than 1}", [2]),
        ("{highest: n where it is 9 - total}", [1, 2, 3]),
        ("{lowest: n is 3}", [3]),  # a table of one condition
    ],
)
def test_a_prefer_by_a_number(start, wish, left):
    assert start(f"prefer: {wish}").moves() == [f"gain {n}" for n in left]


def test_playing_on_obeys_the_rules_above_and_ends_at_a_jump(start):
    rules = "forbid: total is 2", "after: gain, do: end turn if total is 1"
    assert start(*rules, "prefer: eventually (total is 11)").moves() == ["gain 3"]
    assert start(*rules, "prefer: {lowest: eventually (total)}").moves() == ["gain 1"]
    threes = "prefer: total is 0 or n is 3"
    assert start(threes, "prefer: eventually (total is 10)").moves() == ["gain 1"]
    assert start("prefer: eventually (total is 10)", threes).moves() == ["gain 1", "gain 2", "gain 3"]


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ("moves: {wait: {}}", "still moves to make after 100"),
        ("replace: {if of gain: total is less than 40}", "1,000,000 steps of work"),
    ],
)
def test_playing_on_is_bounded(start, more, said):
    with pytest.raises(patamat.RulesError, match=f"rule `rule0`.*{said}"):
        start("prefer: {lowest: eventually (total)}", more=more)


@pytest.mark.parametrize(
    ("rule", "code"),
    [
        ("after: gain, do: win if afterwards (total is 1)", "name-not-here"),
        ("forbid: afterwards (afterwards (total is 1))", "name-not-here"),
        ("forbid: eventually (total is 1)", "name-not-here"),
        ("forbid: afterwards total is 1", "wrong-call"),
        ("forbid: (total is 1) afterwards", "wrong-call"),
        ("prefer: eventually (me) is p1", "wrong-type"),
        ("prefer: {highest: 1..n}", "several"),
        ("forbid: times-stood of n is 1", "name-not-here"),
        ("forbid: times-stood of stuck is 1", "circular"),
    ],
)
def test_what_is_refused(start, rule, code):
    with pytest.raises(patamat.RulesError) as error:
        start(rule)
    assert [found.code for found in error.value.diagnostics] == [code]


def test_an_error_says_whether_its_move_was_only_tried(start):
    dividing = "after: gain, do: set total to 6 / (total - 3)"
    with pytest.raises(patamat.RulesError, match=r"`rule0`.*only being tried"):
        start(dividing, "forbid: afterwards (total is 1)")
    state = start(dividing, "forbid: n is 1 and afterwards (total is 1)")
    with pytest.raises(patamat.RulesError, match="`rule0`") as error:
        state.play("gain 3")
    assert "tried" not in str(error.value)


def test_a_declared_name_hides_the_words(start):
    state = start("forbid: any afterwards (n)", more="define: {afterwards: 1..2}")
    assert state.moves() == ["gain 3"]


def test_why_names_the_rule_unless_a_secret_is_behind_it(start):
    assert why_not(start("forbid: afterwards (total is 2)"), "gain 2").origin.name == "rule0"
    peek = "after: gain, do: add rank of first of cards in deck to total"
    assert why_not(start(peek, "forbid: afterwards (total is 2)"), "gain 1").reason == "untold"


def test_only_what_is_named_counts_and_each_copy_has_its_own_past(start):
    state = start("before: turn, do: end game if times-stood of (remainder of total by 2) is 3")
    state.play("gain 2")
    other = state.copy()
    state.play("gain 2")
    other.play("gain 1")
    assert (state.over, other.over) == (True, False)


def test_like_pieces_that_change_places_repeat_a_position(tmp_path):
    text = """
        patamat: 1
        seats: 1
        board: {lane: [a, b, c]}
        pieces: {stone: {plural: stones, copies: 2, begins: [a, b]}}
        turn: {play: choose from moves}
        moves: {go: {pick piece: stones, pick target: free cells, if: afterwards (times-stood of stones) is 0}}
    """
    state = patamat.load(write(tmp_path, text)).start()
    state.play("go a c")
    assert state.moves() == ["go b a"]
    with pytest.raises(patamat.RulesError, match="nobody ever gets to move"):
        state.play("go b a")  # `go c b` would only have the two stones change places
