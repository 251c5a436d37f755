"""The turn, jumps, reactions, legality and the result, on both engines."""

import pytest

import patamat

LOGGED = """
seats: 2..4
variables:
  log: {holds: 30}
"""


def logged(text):
    return LOGGED + "\n".join(line.removeprefix("        ") for line in text.splitlines())


def log(state):
    return state.view("p1")["variables"]["log"]


def test_reactions_run_around_their_subject_in_written_order(play):
    game = """
        turn: {play: choose from moves}
        moves: {go: {do: add 3 to log}}
        rules:
          late: {after: moves, do: add 4 to log}
          early: {before: go, do: add 2 to log}
          later: {after: go, do: add 5 to log}
          step-begins: {before: play, do: add 1 to log}
          turn-ends: {after: turn, do: add 6 to log}
    """
    assert log(play(logged(game), "go")) == [1, 2, 3, 4, 5, 6, 1]


def test_the_first_instead_that_applies_takes_the_place(play):
    game = """
        turn: {play: choose from moves}
        moves: {go: {pick n: 1..3, do: add 0 to log}}
        rules:
          one: {instead: go, if: n is 1, do: add 1 to log}
          low: {instead: go, if: n is at most 2, do: add 2 to log}
          still: {after: go, do: add 9 to log}
    """
    assert log(play(logged(game), "go 1", "go 2", "go 3")) == [1, 9, 2, 9, 0, 9]


JUMPING = """
        turn:
          play: choose from moves
          rest: add 9 to log
        moves: {go: {pick n: 1..4, do: [leave, add 8 to log]}}
        actions:
          leave:
            - end game if n is 4
            - end turn
            - add 7 to log
        rules:
          outermost: {after: turn, do: add 4 to log}
          outer: {after: play, do: [add 3 to log, pass to p3 if last of log is 3 and 5 is in log]}
          middle: {after: go, do: [add 2 to log, add 5 to log if n is 3, repeat from play if n is at least 2]}
          inner: {after: leave, do: add 1 to log}
"""


@pytest.mark.parametrize(
    ("move", "expected", "turn"),
    [("go 1", [1, 2, 3, 4], "p2"), ("go 2", [1, 2, 3], "p1"), ("go 3", [1, 2, 5, 3, 4], "p3"), ("go 4", [], None)],
    ids=["after rules run innermost first", "a later jump wins", "the last jump wins", "the end skips them"],
)
def test_jumps(play, move, expected, turn):
    state = play(logged(JUMPING), move, players=3)
    assert (log(state), state.turn) == (expected, turn)


def test_a_jump_in_a_before_rule_skips_the_subject(play):
    game = """
        turn: {play: choose from moves}
        moves: {go: {do: add 1 to log}}
        rules:
          stop: {before: go, do: end turn}
          own: {after: go, do: add 2 to log}
          outer: {after: play, do: add 3 to log}
    """
    assert log(play(logged(game), "go")) == [3]


def test_a_rule_follows_another_only_if_that_did_something(play):
    game = """
        turn: {play: choose from moves}
        moves: {go: {pick n: 1..2}}
        rules:
          capture: {after: go, do: add n to log if n is 2}
          reward: {after: capture, do: play again}
    """
    assert play(logged(game), "go 1").turn == "p2"
    assert play(logged(game), "go 2").turn == "p1"


def test_a_rule_reacts_to_a_verb_that_takes_nothing(play):
    game = """
        turn: {play: choose from moves}
        moves: {go: {pick n: 1..3, do: finish}}
        actions: {finish: [play again if n is 3, win unless n is 3]}
        rules:
          upside-down: {instead: win, do: [win if n is 1, rank me last]}
          counted: {after: play again, do: add n to log}
    """
    assert play(logged(game), "go 1").places == {"p1": 1, "p2": 2}
    assert play(logged(game), "go 2").places == {"p1": 2, "p2": 1}
    assert log(play(logged(game), "go 3")) == [3]


def test_a_rule_can_change_a_roll(play):
    game = """
        dice: {die: {faces: [1, 1, 2]}}
        turn: {throw: [roll die, add die to log]}
        rules:
          loaded: {after: die, if: die is 1, do: set die to 6}
    """
    assert play(logged(game)).weights() == [2, 1]
    assert log(play(logged(game), "roll 1", "roll 2")) == [6, 2]


def test_forbid_comes_before_prefer_and_each_prefer_narrows_if_it_can(play):
    game = """
        turn: {play: choose from moves}
        moves: {go: {pick n: 1..6}}
        rules:
          six: {prefer: n is 6}
          even: {prefer: remainder of n by 2 is 0}
          odd: {prefer: remainder of n by 2 is 1}
          never-six: {forbid: n is 6}
    """
    assert play(logged(game)).moves() == ["go 2", "go 4"]


def test_a_rule_may_name_the_moves_that_it_prefers_or_forbids(play):
    game = """
        turn: {play: choose from moves}
        moves: {step: {}, jump: {if: no log, do: add 1 to log}, wait: {pick n: 1..2}}
        rules:
          must-jump: {prefer: jump}
          brief: {if: n is 2, forbid: wait}
    """
    assert play(logged(game)).moves() == ["jump"]
    assert play(logged(game), "jump").moves() == ["step", "wait 1"]


def test_a_rule_leaves_alone_the_moves_that_it_does_not_cover(play):
    game = """
        turn: {play: choose from moves}
        moves: {go: {pick n: 1..2}, rest: {}}
        rules:
          far: {covers: go, prefer: n is 2}
    """
    assert play(logged(game)).moves() == ["go 2", "rest"]


def test_moves_merge_by_spelling(play):
    game = """
        turn: {play: choose from moves}
        moves:
          pair: {reads: total <a + b>, pick a: 1..2, pick b: 1..2}
          part:
            reads: total <sum of chosen>
            pick some chosen: [1, 4]
    """
    assert sorted(play(logged(game)).moves()) == ["total 1", "total 2", "total 3", "total 4", "total 5"]


def test_another_player_decides_deep_inside_my_turn(play):
    game = """
        turn: {play: [choose from moves, add 3 to log]}
        moves: {go: {pick n: 5..6, do: [ask others, add n to log]}}
        actions: {ask judge: choose from verdicts as judge}
        menus: {verdicts: {allow: {do: add n - 4 to log if me is not player-on-turn}}}
    """
    state = play(logged(game), "go 6", "allow", players=3)
    assert (state.turn, state.actor) == ("p1", "p3")
    state.play("allow")
    assert (log(state), state.turn) == ([2, 2, 6, 3], "p2")


def test_members_are_settled_before_a_loop_and_none_does_nothing(play):
    game = """
        setup:
          fill: [add 1..2 to log, add n + 2 to log for each n in log, add none to log]
        turn: {play: choose from moves}
        moves: {go: {}}
    """
    assert log(play(logged(game))) == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("moves", "turns"),
    [("again go", ["p1", "p2"]), ("miss go go go", ["p2", "p3", "p2", "p3"]), ("twice go go", ["p1", "p2", "p3"])],
)
def test_another_turn_and_a_missed_one(play, moves, turns):
    game = """
        turn: {play: choose from moves}
        moves:
          go: {}
          again: {do: play again}
          twice: {do: [play again, play again]}
          miss: {do: miss a turn}
    """
    state = play(logged(game), players=3)
    assert [state.play(move) or state.turn for move in moves.split()] == turns


def test_playing_again_comes_before_a_missed_turn(play):
    game = "seats: 2\nturn: {play: choose from moves}\nmoves: {go: {}, both: {do: [miss a turn, play again]}}"
    state = play(game)
    assert [state.play(move) or state.turn for move in ("both", "go", "go", "go")] == ["p1", "p2", "p2", "p1"]


def test_a_step_of_the_set_up_begins_a_new_round(play):
    game = """
        setup:
          once: add 1 to log
          round: add 2 to log
        turn: {play: choose from moves}
        moves: {go: {}, redeal: {do: repeat from round}}
        rules:
          turn-ends: {after: turn, do: add 3 to log}
    """
    state = play(logged(game), "go", "redeal")
    assert (log(state), state.turn) == ([1, 2, 3, 3, 2], "p2")


RESULT = """
seats: 1..4
variables: {points: {per: player}}
turn: {play: choose from moves}
moves:
  score: {pick n: 1..2, do: set my points to n}
  out: {do: rank me next}
  lose: {do: rank me last}
  win: {do: win}
  stop: {do: end game}
ranking: {lowest: my points}
"""
TEAMS = "teams: {odd: [p1, p3], even: [p2, p4]}"


@pytest.mark.parametrize(
    ("teams", "players", "moves", "places"),
    [
        ("", 4, "score 2, score 1, score 1, stop", [3, 1, 1, 4]),
        ("", 4, "lose, out, score 1, score 2, win", [4, 1, 2, 3]),
        ("", 3, "out, out", [1, 2, 3]),
        (TEAMS, 4, "score 1, win", [3, 1, 4, 1]),
        (TEAMS, 4, "lose", [3, 1, 3, 1]),
        ("", 1, "win", [1]),
        ("", 1, "lose", [2]),
        ("teams: {all: players}", 2, "lose", [2, 2]),
    ],
)
def test_places(play, teams, players, moves, places):
    assert list(play(RESULT + teams, *moves.split(", "), players=players).places.values()) == places


def test_partners_do_not_oppose(play):
    game = f"seats: 4\n{TEAMS}\nturn: {{play: choose from moves}}\nmoves: {{hit: {{pick foe: opposing players}}}}"
    assert play(game).moves() == ["hit p2", "hit p4"]


def test_usual_stands_for_what_was_replaced(play, tmp_path):
    game = """
        define: {gain: 1 + 1}
        dice: {die: {faces: [low, high]}}
        turn: {throw: [roll die, add gain to log]}
    """
    house = tmp_path / "house.rules"
    house.write_text(
        "patamat: 1\nextends: game.rules\nreplace:\n"
        "  gain: usual * 3\n  faces of die: [usual, star]\n"
        "  throw: [add 0 to log, usual, usual unless count of log is 2]\n"
    )
    state = play(logged(game), house=[house])
    assert state.moves() == ["roll low", "roll high", "roll star"]
    state.play("roll star")
    assert log(state) == [0, 6, 0]
    state.play("roll low")
    assert (log(state), state.turn) == ([0, 6, 0, 6], "p2")


@pytest.mark.parametrize(
    ("sentence", "words"),
    [("add (first of log) + 1 to log", "gets none"), ("add 1 / count of log to log", "divides by 0")],
)
def test_arithmetic_that_fails_names_the_rule(play, sentence, words):
    game = f"""
        turn: {{play: choose from moves}}
        moves: {{go: {{}}}}
        rules:
          bonus: {{after: go, do: [{sentence}, add 1 to log]}}
    """
    state = play(logged(game))
    with pytest.raises(patamat.RulesError, match=f"`bonus`.*{words}"):
        state.play("go")
    assert state.moves() == ["go"]


@pytest.mark.parametrize(
    ("other_move", "place"), [("win", 2), ("win if false", 2), ("rank me next", 2), ("end turn", 1)]
)
def test_a_game_for_one_that_could_have_been_won_is_lost_when_it_ends(play, other_move, place):
    game = f"seats: 1\nturn: {{play: choose from moves}}\nmoves: {{stop: {{do: end game}}, go: {{do: {other_move}}}}}"
    assert play(game, "stop").places == {"p1": place}


def test_forbid_names_a_move_though_a_piece_has_its_name(play):
    game = """
        pieces: {wall: {}}
        turn: {play: choose from moves}
        moves: {wall: {}, wait: {}}
        rules: {no-walls: {forbid: wall}}
    """
    assert play(logged(game)).moves() == ["wait"]


def test_a_definition_is_read_anew_when_a_variable_that_it_uses_grows(play):
    game = """
        define: {twice: 2 * sum of log}
        setup: {early: add twice to log, late: add 40 to log}
        turn: {play: choose from moves}
        moves: {say: {reads: say <twice>}}
    """
    assert play(logged(game)).moves() == ["say 80"]


def test_a_team_that_loses_alone_comes_second_together(play):
    game = """
        seats: 3
        teams: {family: players}
        turn: {play: choose from moves}
        moves: {lose: {do: end game}, succeed: {do: win}}
        ranking: {highest: position of me in players}
    """
    assert play(game, "lose").places == {"p1": 2, "p2": 2, "p3": 2}


@pytest.mark.parametrize(("script", "turns"), [("rank me last", ["p2", "p3"]), ("play again", ["p1", "p2"])])
def test_who_begins_a_new_round(play, script, turns):
    game = f"""
        seats: 3
        setup: {{deal: []}}
        turn: {{play: choose from moves}}
        moves: {{round: {{do: [{script}, repeat from deal]}}, wait: {{}}}}
    """
    assert [play(game, "round").turn, play(game, "round", "wait").turn] == turns
