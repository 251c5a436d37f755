"""Simulated figures against answers that are known exactly."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import islice

import pytest
from support import game

import patamat
from patamat.interpreter import host
from patamat.interpreter.ir.nodes import Mode
from patamat.interpreter.simulation import simulator
from patamat.interpreter.simulation.retrace import retrace
from patamat.interpreter.simulation.summary import summarise
from patamat.interpreter.simulation.tally import GameFailed, Plan, Player, Tally
from patamat.interpreter.solve.solver import solve

GREEDY, SEARCH = Player("greedy"), Player("search", 30)


def summary_of(run):
    return summarise(run.game, run.plan, run.tally)


def is_near(estimate, truth):
    """Within twice the 95% interval, which a sound simulation misses once in 11,000 seeds."""
    return abs(estimate.value - truth) <= estimate.high - estimate.low


def vylet_turns():
    """For one player's turn 1, 2, ...: the chance of a roll in it, and of not being home after it."""
    jumps = {4: 14, 9: 26, 21: 38, 28: 44, 41: 55, 50: 61, 17: 6, 31: 12, 39: 23, 47: 33, 57: 42, 62: 51, 30: 1, 59: 1}
    chances = {(1, False): 1.0}
    while True:
        rolls, following = 0, defaultdict(float)
        for (cell, waits), chance in chances.items():
            if waits:
                following[cell, False] += chance
                continue
            rolls += chance
            for landing in (64 - abs(64 - cell - roll) for roll in range(1, 7)):
                if landing != 64:
                    following[jumps.get(landing, landing), landing in (11, 25, 36, 53)] += chance / 6
        chances = following
        yield rolls, sum(chances.values())


def test_vylet_agrees_with_its_markov_chain(play):
    moves = first_wins = 0
    out_before = 1
    for rolls, out in islice(vylet_turns(), 600):
        moves += rolls * (out_before + out)
        first_wins += (out_before - out) * out_before
        out_before = out
    summary = summary_of(play(game("vylet"), 200_000))
    assert is_near(summary.length.mean, moves)
    assert summary.length.mean.high - summary.length.mean.low < 0.01 * moves
    assert is_near(summary.win_shares["red"], first_wins)
    exact = solve(game("vylet")._compiled).random
    assert (exact.wins["red"], exact.mean_moves) == pytest.approx((first_wins, moves), rel=1e-9)


def test_tic_tac_toe_has_its_exact_shares(play):
    summary = summary_of(play(game("tic-tac-toe"), 400_000))
    assert is_near(summary.win_shares["p1"], Fraction(737, 1260))
    assert is_near(summary.win_shares["p2"], Fraction(121, 420))
    assert summary.draws / summary.games == pytest.approx(8 / 63, abs=0.002)
    assert summary.length.counts[5] / summary.games == pytest.approx(1440 / (9 * 8 * 7 * 6 * 5), abs=0.002)
    assert sum(summary.wins.values()) + summary.draws == summary.games
    assert summary.places["p1"] == [summary.wins["p1"] + summary.draws, summary.wins["p2"]]
    assert summary.length.percentiles == {5: 5, 25: 7, 50: 8, 75: 9, 95: 9}


def test_the_mean_scores_add_up_to_all_that_can_be_won(play):
    assert sum(summary_of(play(game("pexeso"), 20)).mean_scores.values()) == pytest.approx(20)
    assert summary_of(play(game("zavody"), 2, bots=[GREEDY, GREEDY])).mean_scores == {}


def test_each_seat_gets_its_own_bot(play):
    wins = summary_of(play(game("tic-tac-toe"), 300, bots=[Player(), Player("search", 300)])).wins
    assert wins["p2"] > 200 > 30 > wins["p1"]


def test_long_and_unfinished_games_are_counted(play, dice_game):
    summary = summary_of(play(patamat.load(dice_game("win if die is 1", faces="1..999")), 6_000, most_moves=3_000))
    assert summary.unfinished / 6_000 == pytest.approx((998 / 999) ** 3_000, abs=0.01)
    assert sum(n for length, n in summary.length.counts.items() if length > 2_048) > 300
    assert sum(summary.length.counts.values()) == sum(summary.wins.values()) == 6_000 - summary.unfinished
    assert summary.moves / 6_000 == pytest.approx(999 * (1 - (998 / 999) ** 3_000), rel=0.04)


def test_a_game_that_ends_on_its_last_allowed_move_is_finished(play):
    assert play(game("tic-tac-toe"), 100, most_moves=9).tally.unfinished == 0
    assert summary_of(play(game("tic-tac-toe"), 100, most_moves=4)).length is None


def test_partners_win_together(play, dice_game):
    path = dice_game("win if die is 6", "teams: {odd: [p1, p3], even: [p2, p4]}", seats=4)
    summary = summary_of(play(patamat.load(path), 20_000))
    assert (summary.wins["p1"], summary.draws) == (summary.wins["p3"], 0)
    assert is_near(summary.win_shares["p1"], 6 / 11)


def test_a_game_for_one_can_be_lost(play, dice_game):
    summary = summary_of(play(patamat.load(dice_game("[win if die is 6, rank me last]", seats=1)), 20_000))
    assert is_near(summary.win_shares["p1"], 1 / 6)
    assert summary.places == {"p1": [20_000 - summary.lost, summary.lost]}


def test_rules_and_landings_are_counted_exactly(play):
    summary = summary_of(play(game("tic-tac-toe"), 2_000, counted=2_000))
    fired = {(each.kind, each.name): each.times for each in summary.fired}
    assert fired["move", "place"] == fired["step", "play"] == sum(summary.landings.values()) == summary.moves
    assert fired["rule", "three-in-a-line"] == sum(summary.wins.values())


@pytest.mark.parametrize("bot", [Player(), GREEDY, SEARCH], ids=str)
def test_a_refusal_counts_once_and_thinking_not_at_all(play, dice_game, bot):
    more = "  play: choose from moves\nmoves:\n  say:\n    pick n: 1..3\nrules:\n  no-two: {forbid: n is 2}\n"
    path = dice_game("win if die is 6", more)
    path.write_text(path.read_text().replace("turn:\n", "turn:\n  open: choose from moves\n"))
    fired = play(patamat.load(path), 200, bots=[bot, bot], counted=200).tally.fired
    assert fired["rule", "no-two"] == fired["move", "say"] == fired["step", "open"] + fired["step", "play"] > 200


@pytest.mark.parametrize(
    ("name", "games", "bots"),
    [("clovece-must-capture", 12, None), ("domino", 30, None), ("pig", 20, [GREEDY, SEARCH])],
)
def test_the_figures_do_not_depend_on_how_the_work_is_cut(play, monkeypatch, name, games, bots):
    whole = play(game(name), games, bots=bots, seed=5, counted=games // 2).tally
    assert play(game(name), games, jobs=3, bots=bots, seed=5, counted=games // 2).tally == whole
    monkeypatch.setattr(host, "_SLICE_SECONDS", 1e-9 if bots is None else 1e-4)
    assert play(game(name), games, bots=bots, seed=5, counted=games // 2).tally == whole
    uncounted = play(game(name), games, bots=bots, seed=5).tally
    assert (uncounted.lengths, uncounted.places) == (whole.lengths, whole.places)
    assert play(game(name), games, bots=bots, seed=6).tally.lengths != whole.lengths


def test_both_executors_give_the_same_figures(play):
    python, wasm = (play(game("vylet", engine=engine), 30, counted=10).tally for engine in ("python", "wasm"))
    assert python == wasm


def test_a_table_stops_when_it_is_told_to():
    room = simulator.SimulatorFactory(game("vylet")._compiled, Plan(10**12, (Player(),) * 2))
    room.stop.set()
    with pytest.raises(simulator.Stopped):
        room.simulator(Mode.FAST).play(0, 10**12)


def test_ctrl_c_never_leaves_half_a_batch():
    class Interrupting(Counter):
        def __missing__(self, key):
            raise KeyboardInterrupt

    total = Tally(places=Interrupting())
    with pytest.raises(KeyboardInterrupt):
        total.add(Tally(1, lengths=Counter({5: 1}), places=Counter({(1, 1): 1})))
    assert total == Tally()


@pytest.mark.parametrize("bot", [Player(), GREEDY], ids=str)
def test_a_game_that_goes_wrong_can_be_played_again(play, faulty, bot):
    broken, numbers = patamat.load(faulty), []
    for jobs in (1, 3):
        with pytest.raises(GameFailed) as failure:
            play(broken, 50_000, jobs, bots=[bot, bot])
        numbers.append(failure.value.number)
    assert numbers[0] == numbers[1] > 0
    assert play(broken, numbers[0], bots=[bot, bot]).tally.finished == numbers[0]
    moves, error = retrace(broken, Plan(50_000, (bot, bot)), numbers[0])
    assert moves[3:] == ["roll 1", "divide"]
    state = broken.start()
    for move in moves[:-1]:
        state.play(move)
    with pytest.raises(patamat.RulesError) as again:
        state.play("divide")
    assert str(again.value) == str(failure.value.error)
    assert error.message == again.value.diagnostics[0].message
