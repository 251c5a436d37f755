"""Both executors, and the lowering with and without its short cuts, must play the same game."""

import random
from collections import Counter
from functools import cache

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from reference.generator import generate
from support import BOX, CLASSICS, GAMES, game, played_at_random

import patamat
from patamat.interpreter.compiler import Compiled
from patamat.interpreter.ir.nodes import Mode
from patamat.interpreter.kernel.chance import seed_random
from patamat.interpreter.play.game import Game
from patamat.interpreter.runner import Runner

NAMES = [*BOX, *CLASSICS, *(path.stem for path in sorted(GAMES.glob("examples/*.rules")))]
SEEDS = st.integers(0, 2**32)


def items_on(layout, slots, place):
    for lists in {0, layout.card_lists}:
        item = slots[layout.first + lists + place]
        while item:
            yield item
            item = slots[layout.next + item]


def quickly(examples):
    return settings(
        max_examples=examples, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
    )


def unoptimised(checked):
    plain = Game(checked, "python")
    plain._compiled = Compiled(checked, short_cuts=False)
    return plain


@cache
def all_three(name):
    checked = game(name)._checked
    return game(name), Game(checked, "python"), unoptimised(checked)


def outcome(action, state):
    try:
        state = action(state) or state
        moves = dict(zip(state.moves(), state.weights() or state.moves(), strict=True))
        return state, (state.actor, state.turn, moves, state.places, state.scores)
    except patamat.RulesError as error:
        return None, str(error)


def play_in_lockstep(games, seed, moves):
    """Gives how the games ended: with an error's text, or with what could be seen last."""
    rng, states, action = random.Random(seed), games, Game.start
    for _ in range(moves):
        states, seen = zip(*(outcome(action, state) for state in states), strict=True)
        assert seen[0] == seen[1]
        if isinstance(seen[0], str) or isinstance(seen[2], str):
            return seen[0]  # a short cut may skip a sentence that would fail, or meet another failure first
        assert seen[0] == seen[2]
        assert states[0]._position.slots == states[1]._position.slots
        assert states[0]._past.trace == states[1]._past.trace
        if states[0].over:
            break
        move = rng.choices(states[0].moves(), states[0].weights())[0]
        action = lambda state, move=move: state.play(move)  # noqa: E731
    for seat in games[0].players:
        assert states[0].view(seat) == states[2].view(seat)
    return seen[0]


@pytest.mark.parametrize("name", [*BOX, *CLASSICS])
@quickly(3)
@given(seed=SEEDS)
def test_shipped_games(name, seed):
    moves = 4 if game(name)._checked.trials else 130  # plain loops take long to try every move
    assert not isinstance(play_in_lockstep(all_three(name), seed, moves), str)


def test_generated_games_agree_on_errors_and_limits_too():
    endings = Counter()
    for seed in range(24):
        try:
            checked = generate(seed, having=["large-numbers"] if seed % 2 else []).checked()
        except patamat.RulesError:  # the checker refuses a few generated games
            continue
        ending = play_in_lockstep([Game(checked), Game(checked, "python"), unoptimised(checked)], seed, 30)
        endings["error" if isinstance(ending, str) else "played"] += 1
    assert endings["error"] >= 2
    assert endings["played"] >= 8


@pytest.mark.parametrize("name", ["napij-se", "kvarteto", "hex", "reversi"])
def test_a_seed_gives_one_playout_on_both_executors_and_in_every_mode(name):
    compiled, ends = game(name)._compiled, []
    for engine, mode in (("wasm", Mode.FAST), ("python", Mode.FAST), ("python", Mode.COUNT)):
        runner = Runner(compiled, engine, mode, [seed_random])
        runner.call("start", 0)
        runner.call("seed_random", 7, 3)
        made = runner.call("play_at_random", 400)
        ends.append(
            (made, runner.machine.read(compiled.layout.rank + 1, compiled.layout.journal - compiled.layout.rank - 1))
        )
    assert ends[0] == ends[1] == ends[2]
    assert ends[0][0] > 30


@pytest.mark.parametrize("name", NAMES)
@quickly(2)
@given(seed=SEEDS)
def test_pieces_and_cards_are_conserved_and_a_copy_never_affects_its_original(name, seed):
    layout = game(name)._compiled.layout
    states = list(played_at_random(game(name), seed, 200))
    for state in states[::20]:
        before = state.view(game(name).players[0]), state.moves()
        if not state.over:
            state.copy().play(state.moves()[-1])
        assert (state.view(game(name).players[0]), state.moves()) == before
        words, places = state._position.slots, range(layout.first_place, layout.places_end)
        lying = [(item, place) for place in places for item in items_on(layout, words, place)]
        assert sorted(lying) == [
            (item, words[layout.place + item]) for item in range(layout.first_item, layout.items_end)
        ]
