"""What a step costs from Python: one state, a batch, and the PettingZoo adapter, each beside another library's.

It takes the names of the parts to run, and by default runs all. The part `pettingzoo` needs `pip install pygame-ce`,
and `pgx` needs `pip install pgx`. Each side plays random games that were drawn beforehand, so choosing is not timed.
"""

import random
import re
import sys
import time
from pathlib import Path

import numpy as np
import pyspiel

import patamat

#: By our name: OpenSpiel's and Pgx's.
GAMES = {
    "tic-tac-toe": ("tic_tac_toe", "tic_tac_toe"),
    "connect-four": ("connect_four", "connect_four"),
    "kuhn-poker": ("kuhn_poker", "kuhn_poker"),
    "reversi": ("othello", "othello"),
    "hex": ("hex", "hex"),
    "go": ("go(board_size=9)", "go_9x9"),
    "chess": ("chess", "chess"),
    "hearts": ("hearts", None),
}
SIZE, STEPS, ROUNDS = 1_024, 5_000, 3
#: Steps of a batch: enough for its games to reach their ends, or in chess its middle.
BATCH_STEPS = 100


def microseconds(*sides):
    """For each (function, steps): its processor time a step. They take turns, and the best round counts."""

    def timed(run, steps):
        began = time.process_time()
        run()
        return (time.process_time() - began) / steps * 1e6

    return map(min, zip(*([timed(*side) for side in sides] for _ in range(ROUNDS)), strict=True))


def random_games(start, moves, play):
    chance, games = random.Random(0), []
    while sum(map(len, games)) < STEPS:
        state = start()
        games.append([])
        while legal := moves(state):
            games[-1].append(chance.choice(legal))
            play(state, games[-1][-1])
    return games


def spiel_games(name):
    game = pyspiel.load_game(name)
    return game, random_games(game.new_initial_state, pyspiel.State.legal_actions, pyspiel.State.apply_action)


def one_state(name):
    game = patamat.load(name)
    games = random_games(game.start, patamat.State.moves, patamat.State.play)

    def run():
        for moves in games:
            state = game.start()
            for move in moves:
                state.moves()
                state.play(move)

    return run, sum(map(len, games))


def one_spiel_state(name):
    game, games = spiel_games(name)

    def run():
        for actions in games:
            state = game.new_initial_state()
            for action in actions:
                state.legal_actions()
                state.apply_action(action)

    return run, sum(map(len, games))


def spiel_loop(name):
    """It asks for a tensor and a mask at each decision, and only decisions count as steps."""
    game, games = spiel_games(name)
    has_observations = game.get_type().provides_observation_tensor
    observe = pyspiel.State.observation_tensor if has_observations else pyspiel.State.information_state_tensor
    marked = []
    for actions in games:
        state = game.new_initial_state()
        marked.append([(not state.is_chance_node(), action, state.apply_action(action)) for action in actions])

    def run():
        for steps in marked:
            state = game.new_initial_state()
            for is_decision, action, _ in steps:
                if is_decision:
                    observe(state)
                    state.legal_actions_mask()
                state.apply_action(action)
            state.returns()

    return run, sum(step[0] for steps in marked for step in steps)


def at_random(masks, generator):
    rows, legal = np.nonzero(masks)
    counts = np.bincount(rows, minlength=len(masks))
    return legal[np.cumsum(counts) - 1 - generator.integers(counts)]


def batch(name):
    games, generator, drawn = patamat.batch(name, SIZE), np.random.default_rng(0), []
    step = games.reset(seed=0)
    for _ in range(BATCH_STEPS):
        drawn.append(at_random(step.masks, generator))
        step = games.step(drawn[-1])

    def run():
        games.reset(seed=0)
        for actions in drawn:
            games.step(actions)

    return run, SIZE * BATCH_STEPS


def pgx_batch(name):
    import jax
    import pgx
    from pgx.experimental import auto_reset

    env, generator, drawn = pgx.make(name), np.random.default_rng(0), []
    step = jax.jit(jax.vmap(auto_reset(env.step, env.init)))
    keys = list(jax.random.split(jax.random.PRNGKey(0), (BATCH_STEPS + 1, SIZE)))
    first = state = jax.jit(jax.vmap(env.init))(keys.pop())
    for key in keys:
        drawn.append(jax.numpy.asarray(at_random(np.asarray(state.legal_action_mask), generator)))
        state = step(state, drawn[-1], key)

    def run():
        state = first
        for actions, key in zip(drawn, keys, strict=True):
            state = jax.block_until_ready(step(state, actions, key))

    return run, SIZE * BATCH_STEPS


def aec_loop(env):
    def play(choose):
        env.reset(seed=0)
        for _ in env.agent_iter():
            seen, _, terminated, truncated, _ = env.last()
            action = None if terminated or truncated else choose(seen["action_mask"])
            env.step(action)
            if action is not None:
                yield action

    chance = random.Random(0)
    games = [list(play(lambda mask: chance.choice(np.flatnonzero(mask).tolist()))) for _ in range(100)]

    def run():
        for actions in map(iter, games):
            list(play(lambda _, actions=actions: next(actions)))

    return run, sum(map(len, games))


def states():
    print("| Game | `pyspiel`, µs | Patamat, µs | Times as long |\n|---|--:|--:|--:|")
    for name, (spiel_name, _) in GAMES.items():
        theirs, ours = microseconds(one_spiel_state(spiel_name), one_state(name))
        print(f"| {name} | {theirs:.2f} | {ours:.1f} | {ours / theirs:.1f} |", flush=True)


def rates(title, column, their_side):
    print(f"| Game | {title} | Batch | Ratio |\n|---|--:|--:|--:|")
    for name, names in GAMES.items():
        if names[column]:
            theirs, ours = microseconds(their_side(names[column]), batch(name))
            print(f"| {name} | {1e6 / theirs:,.0f} | {1e6 / ours:,.0f} | {theirs / ours:.1f} |", flush=True)


def pettingzoo():
    from pettingzoo.classic import connect_four_v3

    theirs, ours = microseconds(aec_loop(connect_four_v3.env()), aec_loop(patamat.pettingzoo("connect-four")))
    print(f"Steps a second: connect_four_v3 {1e6 / theirs:,.0f}, Patamat {1e6 / ours:,.0f}, ratio {theirs / ours:.1f}")


def learning():
    page = Path(__file__).parents[2].joinpath("docs/learning.md").read_text(encoding="utf-8")
    began = time.process_time()
    exec(re.findall(r"```python\n(.*?)```", page, re.DOTALL)[-1], {})
    print(f"It took {time.process_time() - began:.0f} s of processor time.")


PARTS = {
    "state": states,
    "batch": lambda: rates("`pyspiel`", 0, spiel_loop),
    "pgx": lambda: rates("Pgx", 1, pgx_batch),
    "pettingzoo": pettingzoo,
    "learning": learning,
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"There is no part {unknown.pop()}. The parts are {', '.join(PARTS)}.")
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
        print()
