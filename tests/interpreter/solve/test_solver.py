"""The solver's figures, against values that are known or are worked out in another way."""

import json
from fractions import Fraction
from functools import cache
from math import sqrt

import pytest
from reference.seeds import game_for
from support import cli, game, write

import patamat
from patamat.interpreter.compiler import Compiled
from patamat.interpreter.simulation.simulator import SimulatorFactory
from patamat.interpreter.simulation.tally import Plan, Player
from patamat.interpreter.solve.graph import Graph, Room
from patamat.interpreter.solve.solver import RuleFailed, Solver, Unsolved, solve

SMALL = Room(positions=100_000, megabytes=50)
#: Waiting is always possible, and `dare` loses two times in three.
WAITING = """
    patamat: 1
    seats: 2
    dice: {die: {faces: 1..3}}
    turn: {play: choose from moves}
    moves:
      wait: {}
      dare: {do: [roll die, win if die is 1, rank me last]}
"""


def solved(loaded, room=SMALL):
    return solve(loaded._compiled, room)


def simulated(loaded, games, bots=None):
    plan = Plan(games, tuple(map(Player, bots or ["random"] * len(loaded.players))))
    factory = SimulatorFactory(loaded._compiled, plan)
    return factory.simulator(factory.mode_for(0)).play(0, games)


def test_tic_tac_toe_by_the_contract():
    found = json.loads(cli("solve", "tic-tac-toe", "--json").stdout)
    assert found["positions"] == 5_478
    assert found["random"]["wins"] == pytest.approx({"p1": 737 / 1260, "p2": 121 / 420}, abs=1e-11)
    assert found["random"]["mean_moves"] == pytest.approx(3203 / 420, abs=1e-9)
    assert (found["perfect"]["wins"], found["perfect"]["draws"]) == ({"p1": 0, "p2": 0}, 1)


def test_perfect_pig_is_as_neller_and_presser_found():
    assert solved(game("pig"), Room(2_500_000, 500)).perfect.wins["p1"] == pytest.approx(0.5306, abs=5e-5)


def test_pretahovana_agrees_with_a_million_games():
    exact, tally = solved(game("pretahovana")).random, simulated(game("pretahovana"), 1_000_000)
    assert tally.firsts[1, 1] / 1e6 == pytest.approx(exact.wins["red"], abs=4 * sqrt(0.25 / 1e6))
    assert sum(length * n for length, n in tally.lengths.items()) / 1e6 == pytest.approx(exact.mean_moves, rel=0.004)


def test_best_play_alone_is_that_of_a_plain_recursion(tmp_path):
    text = """
        patamat: 1
        seats: 1
        dice: {die: {faces: [1, 2, 2, 5]}}
        variables: {left: {begins: 11}}
        turn: {throw: roll die, play: choose from moves, done: [win if left is 0, rank me last if left is less than 0]}
        moves:
          take: {pick times: 1..2, do: subtract times * die from left}
    """

    @cache
    def value(left, choose):
        if left <= 0:
            return Fraction(left == 0)
        return sum(choose([value(left - times * face, choose) for times in (1, 2)]) for face in (1, 2, 2, 5)) / 4

    found = solved(patamat.load(write(tmp_path, text)))
    assert found.perfect.wins["p1"] == pytest.approx(value(11, max), abs=1e-11)
    assert found.random.wins["p1"] == pytest.approx(value(11, lambda both: sum(both) / 2), abs=1e-11)


def test_perfect_players_go_round_for_ever_where_ending_would_cost_them(tmp_path):
    found = solved(patamat.load(write(tmp_path, WAITING)))
    assert found.random.wins["p1"] == pytest.approx(4 / 9)
    assert (found.perfect.endless, found.perfect.mean_moves) == (1, None)
    bold = solved(patamat.load(write(tmp_path, WAITING.replace("die is 1", "die is not 1"))))
    assert (bold.perfect.wins["p1"], bold.perfect.mean_moves) == (pytest.approx(2 / 3), 2)


def test_a_spent_die_makes_no_new_position():
    assert solved(game("vylet-short-trail")).positions == 798


@pytest.mark.parametrize(("name", "players", "why"), [("kuhn-poker", 2, "secrets"), ("vylet-short-trail", 3, "sides")])
def test_perfect_play_has_no_meaning(name, players, why):
    found = solved(game(name, players))
    assert (found.perfect, found.imperfection, sum(found.random.wins.values())) == (None, why, pytest.approx(1))
    with pytest.raises(ValueError, match="no perfect bot"):
        simulated(game(name, players), 1, ["perfect"] * players)


@pytest.mark.parametrize(("flag", "limit"), [("--max-positions", "positions"), ("--max-memory", "memory")])
def test_it_stops_at_a_limit_and_says_how_far_it_got(flag, limit):
    done = cli("solve", "connect-four", flag, 8, "--json")
    found = json.loads(done.stdout)
    assert (done.returncode, found["random"], found["stopped"]["limit"]) == (1, None, limit)
    assert f"stopped at {flag}" in done.stderr and f"{found['stopped']['positions']:,} positions" in done.stderr


def test_a_rule_that_fails_comes_with_a_shortest_game(tmp_path):
    text = WAITING.replace("win if die is 1", "win if 1 / (die - 3) is 1")
    done = cli("solve", write(tmp_path, text))
    assert done.returncode == 1 and '--moves "dare, roll 3"' in done.stderr and "in no shorter game" in done.stderr


def test_the_perfect_bot_never_loses_and_takes_every_sure_win():
    tally = simulated(game("tic-tac-toe"), 2_000, ["random", "perfect"])
    assert tally.firsts[1, 1] == 0 and tally.firsts[2, 1] > 1_400
    state = game("tic-tac-toe").start()
    for move in ("place b2", "place a2"):  # an edge loses to the centre
        state.play(move)
    for seed in range(10):
        played = state.copy()
        while not played.over:
            played.play(patamat.bot("perfect", seed).choose(played))
        assert played.places == {"p1": 1, "p2": 2}


def test_perfect_bots_win_as_often_as_the_solver_says():
    exact, tally = solved(game("pretahovana")).perfect, simulated(game("pretahovana"), 10_000, ["perfect"] * 2)
    assert tally.firsts[1, 1] / 1e4 == pytest.approx(exact.wins["red"], abs=4 * sqrt(0.25 / 1e4))


def test_a_game_with_a_perfect_seat_is_saved_and_replayed(tmp_path):
    played = cli(
        "run", "tic-tac-toe", "--seat", "p1=perfect", "--seat", "p2=perfect", "--json", "--save", tmp_path / "a"
    )
    assert json.loads(played.stdout)["places"] == {"p1": 1, "p2": 1}
    assert cli("replay", tmp_path / "a", "--json").stdout == played.stdout
    refused = cli("run", "kuhn-poker", "--seat", "p1=perfect")
    assert refused.returncode == 2 and "hides something" in refused.stderr


def chances_with_keys(checked, is_fine, monkeypatch):
    """Fine keys tell every copy, order and variable apart."""
    with monkeypatch.context() as patched:
        if is_fine:
            explore = Graph.explore

            def finely(graph, **details):
                graph.runner.machine.write(graph.runner.layout.keys.is_fine, [1])
                return explore(graph, **details)

            patched.setattr(Graph, "explore", finely)
            patched.setattr(
                "patamat.interpreter.abi.key_tables.LiveVariables.at", lambda *_: checked.world.variables.values()
            )
        solver = Solver(Compiled(checked), Room(3_000, 20))
        return solver.positions, solver.at_random()


def test_what_a_key_leaves_out_changes_no_chance_of_a_generated_game(monkeypatch):
    merged = 0
    for seed in range(30):
        try:
            checked = game_for(seed).checked()
            (few, coarse), (many, fine) = (chances_with_keys(checked, it, monkeypatch) for it in (False, True))
        except (Unsolved, RuleFailed, patamat.RulesError):
            continue
        assert coarse.shares == pytest.approx(fine.shares, abs=1e-9), seed
        assert coarse.mean_moves == pytest.approx(fine.mean_moves, rel=1e-8), seed
        merged += few < many
    assert merged >= 3
