"""Intervals that mean what they say, and verdicts that follow from them."""

import random
from collections import Counter
from itertools import product
from math import comb

import pytest
from support import game, write

import patamat
from patamat.cli.reports.statistics.findings import Findings
from patamat.cli.reports.statistics.verdicts import Entrant, verdict
from patamat.interpreter.ir.nodes import Mode
from patamat.interpreter.simulation import intervals
from patamat.interpreter.simulation.comparison import Run, compare
from patamat.interpreter.simulation.simulator import SimulatorFactory
from patamat.interpreter.simulation.summary import summarise
from patamat.interpreter.simulation.tally import Plan, Player


@pytest.mark.parametrize("truth", [0.02, 0.3, 0.5])
def test_a_shares_interval_covers_the_truth_95_times_in_100(truth):
    covering = [hits for hits in range(401) if (found := intervals.share(hits, 400)).low <= truth <= found.high]
    assert 0.94 < sum(comb(400, hits) * truth**hits * (1 - truth) ** (400 - hits) for hits in covering) < 0.96


def test_a_share_of_none_or_all_has_an_interval_too():
    assert (intervals.share(0, 20).low, intervals.share(20, 20).high) == (0, 1)
    assert intervals.share(0, 20).high == pytest.approx(1.96**2 / (20 + 1.96**2), abs=1e-4)


def test_a_means_interval_is_students():
    sample = intervals.Sample.of(Counter(range(1, 32)))
    assert (sample.mean, sample.variance) == (16, pytest.approx(31 * 32 / 12))
    assert intervals.mean(sample).high == pytest.approx(16 + 2.0423 * (32 / 12) ** 0.5, abs=1e-3)
    assert intervals.mean(intervals.Sample.of({7: 29})).low is None


@pytest.mark.parametrize(("name", "games"), [("tic-tac-toe", 300), ("vylet", 40)])
def test_ten_idle_house_rules_give_no_more_false_discoveries_than_one(name, games):
    plan = Plan(games, (Player(),) * 2)
    table = SimulatorFactory(game(name)._compiled, plan).simulator(Mode.FAST)
    runs = (Run(game(name), plan, table.play(first, first + games)) for first in range(0, 10**9, games))
    trials = [compare(next(runs), [next(runs) for _ in range(10)]) for _ in range(150)]
    fooled = sum(any(c.finding in ("higher", "lower") for changes in trial for c in changes) for trial in trials)
    assert fooled <= 12  # 5% of 150 is 7.5; with no allowance for the number of comparisons it is about half


def binomial(size, chance):
    """How likely each number of hits is, without those that never come."""
    chances = ((hits, comb(size, hits) * chance**hits * (1 - chance) ** (size - hits)) for hits in range(size + 1))
    return [(hits, each) for hits, each in chances if each > 1e-7]


def excludes_zero(estimate):
    return estimate.low > 0 or estimate.high < 0


@pytest.mark.parametrize("games", [30, 100, 400])
@pytest.mark.parametrize("endless", [0.002, 0.02, 0.1, 0.5, 0.95])
def test_rare_endless_games_are_not_taken_for_a_change_of_length(games, endless):
    samples = [(intervals.Sample.of({21: games - n, 10_000: n}), p) for n, p in binomial(games, endless)]
    pairs = product(samples, repeat=2)
    fooled = sum(p * q for (a, p), (b, q) in pairs if excludes_zero(intervals.relative_difference(a, b, 0.0125)))
    assert fooled < 0.014  # whole numbers of games keep it from being exact


@pytest.mark.parametrize("games", [1, 3, 5, 8, 30, 100])
@pytest.mark.parametrize("truth", [0.02, 0.2, 0.5])
def test_a_few_games_are_not_taken_for_a_change_of_a_share(games, truth):
    pairs = product(binomial(games, truth), repeat=2)
    found = ((intervals.share_difference((a, games), (b, games), 0.0125), p * q) for (a, p), (b, q) in pairs)
    assert sum(chance for estimate, chance in found if excludes_zero(estimate)) <= 0.0125


def test_a_real_change_of_skewed_lengths_is_found_and_covered():
    rng = random.Random(1)

    def sample(mean):
        return intervals.Sample.of(Counter(1 + int(rng.expovariate(1 / mean)) for _ in range(100)))

    found = [intervals.relative_difference(sample(100), sample(200), 0.0125) for _ in range(300)]
    assert sum(each.low > 0 for each in found) > 280
    assert sum(each.low <= 200.5 / 100.5 - 1 <= each.high for each in found) > 290


def test_a_change_is_found_though_the_old_mean_is_vague():
    found = intervals.relative_difference(*map(intervals.Sample.of, [{20: 98, 10_000: 2}, {10_000: 100}]), 0.0125)
    assert 0 < found.low < found.value < found.high < 600


def test_a_hundred_games_of_one_length_do_not_prove_it_unchanged():
    assert intervals.relative_difference(*[intervals.Sample.of({21: 100})] * 2, 0.0125).high > 0.02


@pytest.fixture
def judge(play, dice_game, tmp_path):
    """Compares two outcomes of the dice game, and gives the changes by measure and the verdict."""

    def judge(old, new, games=40_000, seats=2, **details):
        path = dice_game(old, seats=seats)
        rule = write(tmp_path, f"patamat: 1\nextends: game.rules\nreplace:\n  outcome: {new}\n", "rule.rules")
        base, other = (play(patamat.load(file), games, seed=n, **details) for n, file in enumerate([path, rule]))
        (changes,) = compare(base, [other])
        entrants = [Entrant("", run, summarise(run.game, run.plan, run.tally), changes) for run in (base, other)]
        words = Findings(entrants[0].run.game, entrants[0].summary, "en")
        return {change.seat or change.measure: change for change in changes}, verdict(*entrants, words)

    return judge


def covers(change, truth):
    return change.difference.low <= truth <= change.difference.high


def test_known_differences_are_found(judge):
    changes, said = judge("win if die is 6", "win if die is at least 5")
    assert covers(changes["length"], -1 / 2) and covers(changes["p1"], 3 / 5 - 6 / 11)
    assert said.startswith("games are 50% shorter; the first seat's edge rises from +4.")


def test_a_draw_is_no_seats_loss(judge):
    changes, said = judge("[win if die is at least 4, rank me last]", "end game")
    assert changes["p1"].house_rule == 0 and covers(changes["p1"], 0)
    assert said == "draws rise from 0.0% to 100.0%; the length and the first seat's edge are unchanged"


def test_each_of_three_seats_is_looked_at(judge):
    changes, said = judge("win if die is 6", "win if die is 1", 100_000, seats=3)
    assert changes["p3"].base == pytest.approx(25 / 91 - 1 / 3, abs=0.01)
    assert said == "the length and every seat's edge are unchanged"


def test_few_games_prove_nothing_unchanged(judge):
    for games in (1, 200):
        assert judge("win if die is 6", "win if die is 1", games)[1].startswith("it takes more games to tell about")


def test_games_that_are_cut_off_do_not_look_short(judge):
    changes, said = judge("win if die is 6", "win if die is 6 and my turn-number is 1", most_moves=100)
    assert covers(changes["unfinished"], 25 / 36) and changes["length"].finding == "higher"
    assert "longer up to the cap on moves" in said
    assert said.endswith("too many games are unfinished to tell about the first seat's edge")


def test_no_game_need_finish(judge):
    changes, said = judge("win if die is 6", "win if die is more than 6", 100, most_moves=200)
    assert (changes["p1"].house_rule, changes["p1"].difference) == (None, None)
    assert "unfinished games rise from 0.0% to 100.0%" in said


def test_a_game_for_one_is_judged_by_its_wins(judge):
    changes, said = judge("[win if die is 6, rank me last]", "[win if die is at least 5, rank me last]", seats=1)
    assert covers(changes["wins"], 1 / 6) and said.startswith("wins rise from 16.")
