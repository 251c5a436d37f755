"""`patamat.batch`, held against games that are played one move at a time."""

import pickle
import re

import numpy as np
import pytest
from support import ONE_SCORE, ROOT, game, write

import patamat
from patamat.interpreter.kernel.chance import MASK, scramble
from patamat.interpreter.play.game import chance_index
from patamat.interpreter.research import batches
from patamat.interpreter.research.episodes import Arena


class Alone:
    """One game of a batch, with the same dice."""

    def __init__(self, arena, seed, index):
        self.arena, self.dice = arena, scramble((scramble(seed + 1) + index * 0x1E3779B97F4A7C15) & MASK)
        self.episode = self.after_chance(arena.start())

    def after_chance(self, episode):
        while episode.actor == "chance":
            episode = episode.after(episode.actions()[chance_index(episode.state, self.dice)])
        return episode

    def step(self, action):
        reached = self.episode = self.after_chance(self.episode.after(action))
        if reached.actor is None:
            self.dice = scramble(self.dice + 1 & MASK)
            self.episode = self.after_chance(self.arena.start())
        return reached.rewards(), reached.state.over, reached.is_cut_off


def at_random(step, generator):
    return np.where(step.masks, generator.random(step.masks.shape), -1).argmax(axis=1)


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("tic-tac-toe", {"max_moves": 8}),
        ("kuhn-poker", {"rewards": "scores", "engine": "python"}),
        ("domino", {"rewards": "scores"}),
        ("vylet", {}),
    ],
)
def test_each_game_of_a_batch_goes_as_it_would_alone(monkeypatch, name, settings):
    monkeypatch.setattr(batches, "_RESULT_SLOTS_IN_A_CALL", 150)
    games, generator, ended = patamat.batch(name, 5, **settings), np.random.default_rng(0), 0
    arena = games._arena
    step, alone = games.reset(seed=3), [Alone(arena, 3, index) for index in range(5)]
    assert not (step.rewards.any() or step.terminated.any() or step.truncated.any())
    for _ in range(60):
        for at, episode in enumerate(each.episode for each in alone):
            assert games.players[step.actors[at]] == episode.actor
            assert np.flatnonzero(step.masks[at]).tolist() == episode.actions()
            assert (step.observations[at] == arena.observation(episode.state, int(step.actors[at]) + 1)).all()
        actions = at_random(step, generator)
        step = games.step(actions)
        outcomes = zip(step.rewards.tolist(), step.terminated, step.truncated, strict=True)
        assert list(outcomes) == [each.step(action) for each, action in zip(alone, actions, strict=True)]
        ended += step.rewards.any(axis=1).sum()
    assert ended > 2


def test_a_seed_repeats_its_games_and_those_of_the_resets_after_it():
    games = patamat.batch("kuhn-poker", 40)
    deals = [games.reset(seed).observations.tobytes() for seed in (1, None, 2, np.int64(1), None)]
    assert deals[:2] == deals[3:] and len(set(deals)) == 3


def test_bad_actions_are_refused_and_change_nothing():
    games = patamat.batch("tic-tac-toe", 3)
    with pytest.raises(RuntimeError, match=r"Call reset\(\)"):
        games.step([0, 0, 0])
    games.reset()
    games.step([0, 1, 2]).masks[:] = True
    for actions, error, message in [
        ([3, 3, 2], patamat.IllegalMove, "In game 2 of the batch, the action 2, 'place .*', is not legal now"),
        ([3, -1, 3], patamat.IllegalMove, "game 1 .* no action -1: they count from 0 to 8"),
        (np.array([2**64 - 1, 3, 3], np.uint64), patamat.IllegalMove, "no action 18446744073709551615"),
        ([3, 3], ValueError, r"the shape \(3,\), one for each game, not \(2,\)"),
        ([3.0, 3.0, 3.0], ValueError, "whole numbers, not float64"),
    ]:
        with pytest.raises(error, match=message):
            games.step(actions)
    assert games.step(np.full(6, 3, np.int8)[::2]).masks.sum(axis=1).tolist() == [7, 7, 7]
    with pytest.raises(TypeError, match="cannot be copied or pickled"):
        pickle.dumps(games)


@pytest.mark.parametrize("size", [0, 2.0, True, "4", 10**9, np.array([1, 2])])
def test_bad_sizes_are_refused(size):
    with pytest.raises(ValueError, match=r"For this game, size must be a whole number from 1 to [\d,]+, not"):
        patamat.batch("tic-tac-toe", size)


def test_games_in_which_nobody_acts_are_passed_over_but_not_for_ever(tmp_path):
    rules = """
        patamat: 1
        seats: 2
        dice: {die: {faces: 1..50}}
        variables: {zero: {begins: 0}}
        turn: {luck: [roll die, win if die is more than 1], play: choose from moves}
        moves: {yield: {do: rank me last}, crash: {do: set zero to 1 / zero}}
    """
    games = patamat.batch(write(tmp_path, rules), 300)
    step = games.reset(seed=0)
    assert step.masks.all() and not step.terminated.any()
    assert games.step([0] * 300).rewards.tolist() == [[-1, 1]] * 300
    with pytest.raises(patamat.RulesError, match="divides by 0"):
        games.step([1] * 300)
    with pytest.raises(RuntimeError, match="after one that failed"):
        games.step([0] * 300)
    assert games.reset().masks.all()
    with pytest.raises(ValueError, match="before anybody could act"):
        patamat.batch("kuhn-poker", 2, max_moves=3).reset()


def rewards_after(loaded, rewards, *moves):
    state = loaded.start()
    for move in moves:
        state.play(move)
    return Arena(loaded, 9, rewards).rewards(state)


RANKED = """
    patamat: 1
    seats: 4
    variables: {x: {per: player, begins: 0}}
    turn: {play: choose from moves}
    moves: {a: {do: [set x of p1 to 5, set x of p2 to 9, set x of p3 to 0 - 2, set x of p4 to 5, end game]}}
    score: my x
"""


@pytest.mark.parametrize(
    ("more", "rewards", "expected"),
    [
        ("ranking: {highest: my score}", "places", [0, 1, -1, 0]),
        ("ranking: {highest: my score}", "scores", [5, 9, -2, 5]),
        ("ranking: {lowest: my score}", "scores", [-5, -9, 2, -5]),
        ("ranking: {lowest: 0 - my x}", "scores", [5, 9, -2, 5]),
        ("ranking: {highest: my x}\n    teams: {odd: [p1, p3], even: [p2, p4]}", "places", [-0.5, 1, -1, 0.5]),
    ],
)
def test_rewards_follow_the_places_or_the_scores(tmp_path, more, rewards, expected):
    assert (
        rewards_after(patamat.load(write(tmp_path, f"{RANKED}    {more}"), engine="python"), rewards, "a") == expected
    )


def test_no_score_is_no_reward_and_a_game_needs_one(tmp_path):
    assert rewards_after(patamat.load(write(tmp_path, ONE_SCORE), engine="python"), "scores", "a") == [-5, 0]
    with pytest.raises(ValueError, match="needs a game that has a `score`, and tic-tac-toe has none"):
        Arena(game("tic-tac-toe"), 9, "scores")
    with pytest.raises(ValueError, match="rewards must be 'places' or 'scores', not 'score'"):
        patamat.pettingzoo("pig", rewards="score")


def test_the_manuals_agent_learns(capsys):
    """In a smaller game, to be quick. `tests/benchmarks/stepping.py` runs it as it stands."""
    program = re.findall(r"```python\n(.*?)```", (ROOT / "docs/learning.md").read_text(encoding="utf-8"), re.DOTALL)[-1]
    exec(re.sub(r"ROUNDS = .*", 'ROUNDS = "tic-tac-toe", 500', program), {})
    before, after = map(int, re.findall(r"(\d+)%", capsys.readouterr().out))
    assert before < 65 < 75 < after
