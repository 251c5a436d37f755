"""The adapters, by PettingZoo's and OpenSpiel's own tests and by what those leave out."""

import copy
import pickle
import random
import re
import sys
import tracemalloc

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import mcts
from open_spiel.python.observation import make_observation
from pettingzoo.test import api_test, seed_test
from support import BOX, ROOT, SHIPPED, game, thorough_beyond, write

import patamat
from patamat.interpreter.play.game import chance_move
from patamat.interpreter.research import aec, spiel
from patamat.interpreter.research.episodes import Arena

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")  # PettingZoo's advice on style


def arena_of(name):
    """Its cap leaves some moves after the deal."""
    state = game(name).start()
    while state.actor == "chance" and state._past.moves < 150:
        state.play(chance_move(state, state._past.moves))
    return Arena(game(name), state._past.moves + 30)


def first_decision(spiel_game):
    state, chooser = spiel_game.new_initial_state(), random.Random(1)
    while state.is_chance_node():
        state.apply_action(chooser.choice(state.legal_actions()))
    return state


def spiel_state(spiel_game, moves):
    state = spiel_game.new_initial_state()
    for move in moves:
        state.apply_action(state.string_to_action(move))
    return state


@pytest.mark.parametrize("name", thorough_beyond(BOX, SHIPPED))
def test_every_game_passes_both_libraries_tests(name):
    arena = arena_of(name)
    api_test(aec.environment(arena), num_cycles=30)
    seed_test(lambda: aec.environment(arena), num_cycles=10)
    spiel_game = spiel.SpielGame(spiel.parameters_of(arena), arena)
    pyspiel.random_sim_test(spiel_game, num_sims=1, serialize=False, verbose=False)
    state = first_decision(spiel_game)
    search = pyspiel.MCTSBot(spiel_game, pyspiel.RandomRolloutEvaluator(1, 1), 2.0, 3, 100, False, 1, False)
    assert search.mcts_search(state).best_child().action in state.legal_actions()


@pytest.mark.parametrize("name", ["tic-tac-toe", "vylet", "domino"])
def test_openspiel_saves_and_loads_whole_games(name):
    pyspiel.random_sim_test(patamat.openspiel(name, max_moves=60), num_sims=1, serialize=True, verbose=False)


def test_a_pickled_state_keeps_its_settings(tmp_path):
    text = "patamat: 1\nextends: pig\noptions:\n  aim: {default: 9, choices: [2, 9]}\nreplace: {goal: aim}\n"
    rule = write(tmp_path, text, "a (b, c=d)+é.rules")
    spiel_game = patamat.openspiel("pig", options={"aim": 2}, house=[rule])
    for same in (pickle.loads(pickle.dumps(spiel_game)), pyspiel.load_game(str(spiel_game))):
        state = pickle.loads(pickle.dumps(spiel_state(same, ["roll", "roll 2"])))
        assert [state.action_to_string(action) for action in state.legal_actions()] == ["stop"]


def test_the_games_string_has_no_empty_value_since_openspiel_1_6_cannot_read_one():
    for spiel_game in (patamat.openspiel("pig"), pyspiel.load_game("patamat(game=pig)")):
        assert "=," not in str(spiel_game) and pyspiel.load_game(str(spiel_game)).num_players() == 2


def test_an_observer_that_a_game_lacks_is_none():
    public = pyspiel.IIGObservationType(perfect_recall=False, private_info=pyspiel.PrivateInfoType.NONE)
    assert make_observation(patamat.openspiel("pig", max_moves=np.int64(9)), public) is None
    assert make_observation(patamat.openspiel("pig")).tensor.size


def crowded(folder, variables, do="win"):
    text = (
        "patamat: 1\nseats: {2: [red, blue]}\ngrid: {columns: 16, rows: 64}\nzones: {deck: {}}\n"
        "cards: {c: {reads: z<v>, begins: deck, every: {v: 1..2048}}}\n"
        f"variables: {{{variables}}}\nturn: {{play: choose from moves}}\nmoves: {{a: {{do: [{do}]}}}}\n"
    )
    return write(folder, text)


def test_millions_of_features_take_little_more_room_than_their_vector(tmp_path):
    layout = patamat.load(crowded(tmp_path, "n: {begins: 0}"))._compiled.layout
    tracemalloc.start()
    size = layout.features.size
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert size > 6_000_000 > peak


def test_too_many_features_are_refused_at_the_variable(tmp_path):
    variables = "tag: {per: cell, begins: none}, two: {per: cell, begins: none}"
    path = crowded(tmp_path, variables, "set tag of a1 to first of cards in deck, set two of a1 to tag of a1")
    with pytest.raises(patamat.RulesError, match="`value/two`, an observation would have over 10,000,000"):
        patamat.pettingzoo(path)


def test_openspiels_search_finds_a_win():
    spiel_game, generator = patamat.openspiel("tic-tac-toe"), np.random.RandomState(1)
    state = spiel_state(spiel_game, ["place a1", "place b1", "place a2", "place b2"])
    search = mcts.MCTSBot(spiel_game, 2, 100, mcts.RandomRolloutEvaluator(1, generator), random_state=generator)
    state.apply_action(search.step(state))
    assert state.returns() == [1, -1]
    assert spiel_game.get_type().chance_mode == pyspiel.GameType.ChanceMode.DETERMINISTIC


def test_a_seat_observes_nothing_that_it_has_not_seen():
    spiel_game = patamat.openspiel("domino")
    deal = str(first_decision(spiel_game)).split(", ")
    seen = set()
    for one in range(len(deal) - 1):
        swapped = [*deal[:one], deal[-1], *deal[one + 1 : -1], deal[one]]
        states = [spiel_state(spiel_game, moves) for moves in (deal, swapped)]
        for player in (0, 1):
            is_same = states[0]._episode.state.view(f"p{player + 1}") == states[1]._episode.state.view(f"p{player + 1}")
            for observe in ("observation_tensor", "information_state_string"):
                first, second = (getattr(state, observe)(player) for state in states)
                assert first == second or not is_same
            seen.add((is_same, states[0].observation_tensor(player) == states[1].observation_tensor(player)))
    assert {(True, True), (False, False)} <= seen


def test_the_information_state_remembers_the_order_of_moves():
    spiel_game = patamat.openspiel("tic-tac-toe")
    one, other = (
        spiel_state(spiel_game, [f"place {a}", "place b2", f"place {b}"]) for a, b in (("a1", "c3"), ("c3", "a1"))
    )
    assert one.observation_tensor(1) == other.observation_tensor(1)
    assert one.information_state_string(1) != other.information_state_string(1)
    child = one.child(one.legal_actions()[0])
    assert child.information_state_string(1) == spiel_state(
        spiel_game, str(child).split(", ")
    ).information_state_string(1)


def test_an_observation_says_what_is_on_the_board():
    env = patamat.pettingzoo("tic-tac-toe")
    env.reset(seed=0)
    centre = next(action for action in range(9) if env.action_to_string(action) == "place b2")
    env.step(centre)
    observed = env.observe("p2")
    found = {name for name, value in zip(env.feature_names, observed["observation"], strict=True) if value}
    assert {name for name in found if "supply" not in name} == {"seat/p2", "turn/p2", "actor/p2", "count/b2/mark of p1"}
    assert observed["action_mask"].sum() == 8 and not env.observe("p1")["action_mask"].any()
    for action in (centre, 9, -1):
        with pytest.raises(patamat.IllegalMove):
            env.step(action)
    assert env.agent_selection == "p2"
    for twin in (copy.deepcopy(env), pickle.loads(pickle.dumps(env))):
        twin.step(observed["action_mask"].argmax())
        assert (twin.observe("p1")["action_mask"].sum(), env.agent_selection) == (7, "p2")


def play_out(env, seed):
    env.reset(seed=seed)
    steps, ends = 0, {}
    for agent in env.agent_iter():
        observed, *ends[agent], _ = env.last()
        is_done = any(ends[agent][1:])
        steps += not is_done
        env.step(None if is_done else observed["action_mask"].argmax())
    return steps, ends


def test_a_game_with_no_decisions_is_continued_with_the_seeds_dice():
    state, env = game("vylet").start(), patamat.pettingzoo("vylet")
    while not state.over:
        state.play(chance_move(state, 7))
    ends = {seat: [1 if place == 1 else -1, True, False] for seat, place in state.places.items()}
    assert play_out(env, 7) == (state._past.moves, ends)
    assert (env.action_space("red").n, env.action_to_string(0)) == (1, "continue")


def test_the_cap_truncates():
    ends = {"p1": [0, False, True], "p2": [0, False, True]}
    assert play_out(patamat.pettingzoo("tic-tac-toe", max_moves=3), 0) == (3, ends)
    with pytest.raises(ValueError, match="max_moves"):
        patamat.openspiel("tic-tac-toe", max_moves=0)


@pytest.mark.parametrize(("adapter", "module"), [("pettingzoo", "pettingzoo"), ("openspiel", "pyspiel")])
def test_a_missing_extra_says_what_to_install(monkeypatch, adapter, module):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(ImportError, match=r'pip install "\.\[research\]"'):
        getattr(patamat, adapter)("pig")


def test_the_manuals_examples_run(capsys):
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/research.md").read_text(encoding="utf-8"), re.DOTALL)
    for example in examples:
        exec(example, {})
    assert re.fullmatch(r"(p\d -?\d\.\d+\n){3}place .* \[.*\]\n\[-0.056  0.056\]\n", capsys.readouterr().out)
    assert pyspiel.load_game("patamat(game=clovece,players=4)").num_players() == 4


@pytest.mark.parametrize("adapter", [patamat.pettingzoo, patamat.openspiel])
@pytest.mark.parametrize(
    ("pick", "cure"),
    [("pick amount: 10..chips by 10", "a fixed bound"), ("pick some part: cards in hand", "how many values")],
)
def test_too_many_actions_are_refused_with_their_cure(tmp_path, adapter, pick, cure):
    rules = f"""
        patamat: 1
        seats: 2
        zones: {{hand: {{}}}}
        cards: {{card: {{every: {{rank: 1..52}}}}}}
        variables: {{chips: {{begins: 100}}}}
        turn: {{play: choose from moves}}
        moves: {{go: {{{pick}, do: add 1 to chips}}}}
    """
    with pytest.raises(patamat.RulesError, match=cure):
        adapter(write(tmp_path, rules))
