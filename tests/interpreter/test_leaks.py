"""A bot learns nothing from a paused script, a history nothing from its order, and a view nothing from a score."""

import pytest
from support import game, write

import patamat
from patamat.interpreter.abi.records import ONLOOKER
from patamat.interpreter.lint.scores import secret_scores

GUESSING = """
    patamat: 1
    seats: 2
    zones:
      deck: {seen-by: nobody}
      box: {seen-by: nobody}
    cards:
      low: {begins: deck, has: {worth: 1}, do: [ask 1]}
      high: {begins: deck, has: {worth: 2}, do: [ask 2]}
    dice:
      die: {faces: 1..2, secret: true}
    variables:
      kept: {seen-by: nobody}
      left: {seen-by: nobody, begins: 0}
    define:
      top: first of cards in deck
    setup:
      mix: shuffle deck
    turn:
      luck: roll die
      play: choose from moves
    moves:
      conceal:
        secret: true
        pick hidden: 1..2
        do: SCRIPT
    actions:
      ask answer: choose from guesses as p2
    menus:
      guesses:
        guess:
          pick said: 1..2
          do:
            - win if said is answer
            - win as p1
"""
#: Each asks p2 for 1 in one game and for 2 in the other.
SCRIPTS = {
    "a secret pick": "ask hidden",
    "a number worked out from a card": "[let sum be worth of top + 5, ask (sum - 5)]",
    "a secret roll": "ask die",
    "a secret variable": "[set kept to hidden, ask kept]",
    "a list": "['let both be (hidden, 3 - hidden)', ask (first of both)]",
    "a loop": "[{for each n in 1..2: [{if n is hidden: [ask n]}]}]",
    "a branch": "[{if top is low: [ask 1]}, ask 2]",
    "a counter": "[set left to 2, {while left is more than hidden: [subtract 1 from left]}, ask left]",
    "an unseen card's script": "perform top",
    "a card that is held": "[let held be low, send top to box, ask (if held is in box then 1 else 2)]",
}
OPENINGS = [
    ["shuffle low", "shuffle high", "roll 1", "conceal 1"],
    ["shuffle high", "shuffle low", "roll 2", "conceal 2"],
]


def played(loaded, moves):
    state = loaded.start()
    for move in moves:
        state.play(move)
    return state


def loaded_from(tmp_path, text, engine="wasm"):
    return patamat.load(write(tmp_path, text), engine=engine)


@pytest.mark.parametrize("script", SCRIPTS.values(), ids=SCRIPTS)
def test_a_bot_has_to_guess_what_a_paused_script_knows(tmp_path, script):
    loaded = loaded_from(tmp_path, GUESSING.replace("SCRIPT", script), "python")
    states = [played(loaded, moves) for moves in OPENINGS]
    assert states[0].history("p2") == states[1].history("p2")
    assert [played(loaded, [*moves, "guess 1"]).places["p2"] for moves in OPENINGS] == [1, 2]
    for name in ("greedy", "search"):
        first, second = ([patamat.bot(name, seed, level=9).choose(state) for seed in range(12)] for state in states)
        assert first == second
        assert set(first) == {"guess 1", "guess 2"}


def test_a_bot_that_has_lost_track_of_the_script_still_thinks(tmp_path):
    """Of the answers 1, 2 and 2, it takes the likelier."""
    text = GUESSING.replace("pick hidden: 1..2", "pick hidden: 1..3").replace("SCRIPT", "ask (1 + hidden / 2)")
    state = played(loaded_from(tmp_path, text), OPENINGS[0])
    assert {patamat.bot("search", seed, level=500).choose(state) for seed in range(8)} == {"guess 2"}


GATHERING = """
    patamat: 1
    seats: 2
    zones:
      deck: {seen-by: nobody}
      hand: {per: player, seen-by: owner}
      box: {seen-by: nobody}
    cards:
      chip: {reads: k<worth>, begins: deck, every: {worth: 1..3}}
    variables:
      mark: {per: hand, seen-by: owner, begins: 0}
      points: {per: player}
    setup:
      mix: [shuffle deck, deal 1 from deck to hand of players]
    turn:
      play: choose from moves
    moves:
      gather: {do: GATHER}
      note: {do: set mark of hand of p2 to 5}
      stop: {do: [set my points to 0 - 5, end game]}
    score: SCORE
"""
DEALS = [[f"shuffle k{worth}" for worth in order] for order in ("123", "321")]


def gathering(tmp_path, gather="send cards to box", score="my points"):
    return loaded_from(tmp_path, GATHERING.replace("GATHER", gather).replace("SCORE", score))


@pytest.mark.parametrize(
    "gather",
    [
        "send cards to box",
        "send cards to deck",
        "send (cards sorted by 0 - worth of it) to box",
        "[{for each one in cards: [send one to box, set my points to 1]}]",
    ],
)
def test_the_order_of_events_does_not_tell_which_card_lay_where(tmp_path, gather):
    loaded = gathering(tmp_path, gather)
    first, second = (played(loaded, [*deal, "gather"]).history("p2") for deal in DEALS)
    assert first == second


@pytest.mark.parametrize(
    ("score", "true", "for_p2"),
    [
        ("sum of worth of cards in my hand", [1, 2], [None, 2]),
        ("count of (cards in my hand where worth of it is 1)", [1, 0], [None, 0]),
        ("if k1 is in my hand then 1 else 0", [1, 0], [None, 0]),
        ("worth of first of cards in deck", [3, 3], [None, None]),
        ("mark of my hand", [0, 0], [None, 0]),
        ("count of cards in my hand", [1, 1], [1, 1]),
    ],
)
def test_a_score_is_shown_to_those_who_see_what_it_rests_on(tmp_path, score, true, for_p2):
    loaded = gathering(tmp_path, score=score)
    state = played(loaded, DEALS[0])
    assert (list(state.scores.values()), list(state.view("p2")["scores"].values())) == (true, for_p2)
    assert len(list(secret_scores([loaded._checked]))) == (true != for_p2)
    onlooker = loaded._observer.view(state._position, ONLOOKER)
    assert list(onlooker["scores"].values()) == (true if true == for_p2 else [None, None])
    state.play("stop")
    assert state.view("p2")["scores"] == state.scores


def test_the_pips_in_another_hand_are_hidden():
    state = game("domino-pips").start()
    while state.actor == "chance":
        state.play(state.moves()[0])
    assert state.view("p1")["scores"] == {"p1": state.scores["p1"], "p2": None}


def test_a_seat_with_no_score_has_none(tmp_path):
    state = played(gathering(tmp_path), DEALS[0])
    assert state.scores is state.view("p1")["scores"] is None
    state.play("stop")
    assert state.scores == state.view("p2")["scores"] == {"p1": -5, "p2": None}


def test_a_variable_of_an_owned_zone_is_seen_by_its_owner_whoever_sets_it(tmp_path):
    state = played(gathering(tmp_path), [*DEALS[0], "note"])
    assert [state.view(seat)["variables"]["mark"] for seat in ("p1", "p2")] == [
        {"hand of p1": 0, "hand of p2": None},
        {"hand of p1": None, "hand of p2": 5},
    ]


def test_only_the_actor_is_told_the_choices(tmp_path):
    loaded = gathering(tmp_path)
    state = played(loaded, DEALS[0])
    assert [loaded._observer.choices(state._position, seat) for seat in (ONLOOKER, 1, 2)] == [[], state.moves(), []]
    assert loaded._observer.choices(loaded.start()._position, ONLOOKER) == []


def test_hiding_a_variable_gives_it_back_to_whoever_set_it(tmp_path):
    loaded = loaded_from(tmp_path, GUESSING.replace("SCRIPT", "[show die, hide die as p2, ask 1]"))
    state = played(loaded, OPENINGS[0])
    assert [state.view(seat)["dice"]["die"] for seat in ("p1", "p2")] == [1, None]


def test_a_bot_cannot_tell_the_backs_of_decks_that_are_shuffled_together(tmp_path):
    text = GUESSING.replace("high: {begins: deck", "high: {begins: box").replace("SCRIPT", "ask 1")
    text = text.replace("mix: shuffle deck", "mix: [send high to deck, shuffle deck]")
    loaded = loaded_from(tmp_path, text.replace("said is answer", "said is answer * worth of top"), "python")
    first, second = (
        [patamat.bot("greedy", seed).choose(played(loaded, moves)) for seed in range(12)] for moves in OPENINGS
    )
    assert first == second
    assert set(first) == {"guess 1", "guess 2"}
