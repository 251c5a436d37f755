"""What is declared secret shows in no other seat's view or history."""

import json

import pytest
from support import GAMES

import patamat


def seen(state, seat):
    return json.dumps([state.view(seat), state.history(seat)])


def example(name, engine, *moves):
    state = patamat.load(GAMES / "examples" / f"{name}.rules", engine=engine).start()
    while state.actor == "chance":
        state.play(state.moves()[0])
    for move in moves:
        state.play(move)
    return state


def test_a_bid_is_secret_until_it_is_shown(engine):
    low, high = (example("sealed-bids", engine, bid) for bid in ("bid 1", "bid 7"))
    assert seen(low, "p2") == seen(high, "p2")
    assert seen(low, "p1") != seen(high, "p1")
    low.play("bid 4")
    assert low.view("p2")["variables"]["offer"] == {"p1": 1, "p2": 4}


def test_ships_are_hidden_until_they_are_hit(engine):
    fleets = [("ship a1 east", "ship a2 east"), ("ship e1 north", "ship b3 east")]
    one, other = (example("battleships", engine, *fleet, "ship f1 east", "ship f2 east", "fire j5") for fleet in fleets)
    assert (seen(one, "p2"), one.moves()) == (seen(other, "p2"), other.moves())
    for state in (one, other):
        state.play("fire a1")
    assert [state.view("p2")["cells"]["a1"] for state in (one, other)] == [[{"piece": "wreck"}], [{"piece": "splash"}]]


def test_a_secret_die_is_seen_by_whoever_rolls_it(play):
    game = """
        seats: 2
        dice: {die: {faces: 1..6, secret: true}}
        turn: {throw: roll die, play: choose from moves}
        moves: {lift: {do: show die}}
    """
    one, six = play(game, "roll 1"), play(game, "roll 6")
    assert seen(one, "p2") == seen(six, "p2")
    assert six.view("p1")["dice"] == {"die": 6}
    six.play("lift")
    assert six.view("p2")["dice"] == {"die": 6}


def test_a_card_is_shown_to_some_and_known_after_it_is_hidden(play):
    game = """
        seats: 3
        zones: {deck: {seen-by: nobody}}
        cards: {tile: {plural: tiles, begins: deck, every: {number: 1..2}, reads: n<number>}}
        setup: {mix: shuffle deck}
        turn: {play: choose from moves}
        moves:
          peek: {do: [show first of tiles in deck to p2, hide tiles]}
          tell: {pick tile: known tiles}
    """
    one, two = play(game, "shuffle n1", "shuffle n2", "peek"), play(game, "shuffle n2", "shuffle n1", "peek")
    assert seen(one, "p3") == seen(two, "p3")
    assert one.view("p2") == two.view("p2")
    assert (one.moves(), two.moves()) == (["peek", "tell n1"], ["peek", "tell n2"])


def test_a_blind_draw_is_seen_by_the_two_hands_only(play):
    game = """
        seats: 3
        zones: {hand: {per: player, seen-by: owner}}
        cards: {tile: {begins: hand of p2, every: {number: 1..2}, reads: n<number>}}
        turn: {play: choose from moves}
        dice: {taken: {faces: cards in hand of p2, secret: true}}
        moves: {take: {do: [roll taken, send taken to my hand]}}
    """
    one, two = play(game, "take", "roll n1"), play(game, "take", "roll n2")
    assert seen(one, "p3") == seen(two, "p3")
    assert one.view("p1")["zones"]["hand of p1"] == [{"card": "n1"}]


@pytest.mark.parametrize(
    "variable", ["{begins: 0, per: player, seen-by: owner}", "{begins: 0, per: player, seen-by: nobody, lasts: turn}"]
)
def test_a_bluff_and_a_raise_look_alike(play, variable):
    game = f"""
        seats: 2
        variables: {{bet: {variable}}}
        turn: {{play: choose from moves while true}}
        moves: {{bluff: {{secret: true}}, raise: {{secret: true, do: add 1 to my bet}}}}
    """
    assert seen(play(game, "bluff"), "p2") == seen(play(game, "raise"), "p2")


def test_no_rule_is_named_that_would_tell_a_secret_move_even_after_a_pause(play):
    game = """
        seats: 2
        dice: {die: {faces: 1..2}}
        variables: {noise: {begins: 0}}
        turn: {play: choose from moves, later: add 1 to noise}
        moves: {arm: {secret: true}, fake: {secret: true}}
        rules:
          armed: {after: arm, do: [roll die, add die to noise]}
          faked: {after: fake, do: [roll die, add die to noise]}
    """
    armed, faked = play(game, "arm", "roll 2"), play(game, "fake", "roll 2")
    assert seen(armed, "p2") == seen(faked, "p2")
    assert [event.get("by") for event in armed.history("p2") if event["event"] == "set"] == [None, "step later"]


@pytest.mark.parametrize(("script", "by"), [("perform gem", None), ("[show gem, perform gem]", "card gem")])
def test_a_card_that_is_performed_is_named_only_if_all_know_it(play, script, by):
    game = f"""
        seats: 2
        zones: {{hand: {{per: player, seen-by: owner}}}}
        cards: {{gem: {{begins: hand of p1, do: set shine to 1}}}}
        variables: {{shine: {{}}}}
        setup: {{mix: shuffle my hand}}
        turn: {{play: choose from moves}}
        moves: {{use: {{do: {script}}}}}
    """
    assert [event.get("by") for event in play(game, "shuffle gem", "use").history("p2") if event["event"] == "set"] == [
        by
    ]


def test_a_variable_that_was_shown_can_be_hidden_again(play):
    game = """
        seats: 2
        variables: {code: {per: player, begins: 7, seen-by: owner}}
        turn: {play: choose from moves}
        moves: {open: {do: show code of p1}, shut: {do: hide code of p1}}
    """
    states = [play(game, *moves) for moves in ([], ["open"], ["open", "shut"])]
    assert [state.view("p2")["variables"]["code"]["p1"] for state in states] == [None, 7, None]
    assert [state.view("p1")["variables"]["code"]["p1"] for state in states] == [7, 7, 7]
