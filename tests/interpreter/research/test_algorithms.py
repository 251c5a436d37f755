"""OpenSpiel's algorithms give the known answers."""

import pickle
import random
from collections import Counter

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import cfr, expected_game_score, exploitability, generate_playthrough, ismcts, mcts

import patamat


def after(spiel_game, *moves):
    state = spiel_game.new_initial_state()
    for move in moves:
        state.apply_action(state.string_to_action(move))
    return state


def test_cfr_finds_the_value_of_kuhn_poker():
    poker = pickle.loads(pickle.dumps(patamat.openspiel("kuhn-poker", rewards="scores")))
    solver = cfr.CFRPlusSolver(poker)
    for _ in range(60):
        solver.evaluate_and_update_policy()
    policy = solver.average_policy()
    value, _ = expected_game_score.policy_value(poker.new_initial_state(), [policy] * 2)
    assert value == pytest.approx(-1 / 18, abs=0.001) and exploitability.exploitability(poker, policy) < 0.01
    assert (len(policy.state_lookup), poker.min_utility(), poker.max_utility()) == (12, -2, 2)


def test_scores_are_not_called_zero_sum_unless_every_game_shows_it():
    pig = patamat.openspiel("pig", rewards="scores")
    assert (pig.get_type().utility, pig.utility_sum()) == (pyspiel.GameType.Utility.GENERAL_SUM, None)
    assert pig.min_utility() <= 0 and pig.max_utility() >= 100


def test_pettingzoo_rewards_scores():
    env = patamat.pettingzoo("kuhn-poker", rewards="scores")
    env.reset(seed=1)
    bet = next(action for action in range(2) if env.action_to_string(action) == "bet")
    env.step(bet)
    env = pickle.loads(pickle.dumps(env))
    env.step(bet)
    assert sorted(env.rewards.values()) == [-2, 2]


@pytest.mark.parametrize("name", ["kuhn-poker", "tic-tac-toe"])
def test_a_playthrough_is_written(name):
    lines = generate_playthrough.playthrough_lines(str(patamat.openspiel(name)), seed=1)
    assert "IsTerminal() = True" in lines and any(line.startswith("ObservationTensor(1)") for line in lines)


@pytest.mark.parametrize(("mine", "theirs", "best"), [("K", "J", "bet"), ("J", "Q", "pass")])
def test_ismcts_answers_a_bet(mine, theirs, best):
    poker, generator = patamat.openspiel("kuhn-poker", rewards="scores"), np.random.RandomState(1)
    left = ({"J", "Q", "K"} - {mine, theirs}).pop()
    state = after(poker, *(f"shuffle {card}" for card in (theirs, mine, left)), "bet")
    bot = ismcts.ISMCTSBot(poker, mcts.RandomRolloutEvaluator(1, generator), 2, 20, random_state=generator)
    assert state.action_to_string(bot.step(state)) == best


@pytest.mark.parametrize("deal", ["KJQ", "KQJ", "K"])
def test_a_sample_tells_nothing_of_the_true_deal(deal):
    state, chance = after(patamat.openspiel("kuhn-poker"), *(f"shuffle {card}" for card in deal)), random.Random(1)
    drawn = Counter(str(state.resample_from_infostate(0, chance.random)) for _ in range(150))
    assert len(drawn) == (2 if len(deal) == 3 else 3) and min(drawn.values()) > 0.75 * 150 / len(drawn)


@pytest.mark.parametrize(("name", "moves"), [("domino", 32), ("battleships", 12), ("hearts", 61), ("vylet", 5)])
def test_a_sample_is_a_game_that_the_seat_cannot_tell_from_the_true_one(name, moves):
    state, chance = patamat.openspiel(name).new_initial_state(), random.Random(1)
    for _ in range(moves):
        state.apply_action(chance.choice(state.legal_actions()))
    for player in (0, 1):
        sample = state.resample_from_infostate(player, chance.random)
        assert sample.information_state_string(player) == state.information_state_string(player)
        assert (len(sample.history()), sample.current_player()) == (moves, state.current_player())
        is_same = sample.information_state_string(1 - player) == state.information_state_string(1 - player)
        assert is_same == (name == "vylet")
