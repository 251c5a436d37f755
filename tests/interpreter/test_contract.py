"""The Python API, as docs/python.md promises it."""

import copy
import inspect
import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import GAMES, game, played_at_random, write

import patamat


def test_the_public_names_and_their_arguments():
    functions = ["batch", "bot", "load", "openspiel", "pettingzoo"]
    assert patamat.__all__ == ["Game", "IllegalMove", "RulesError", "State", *functions]
    assert all(getattr(patamat, name) for name in patamat.__all__)
    assert list(inspect.signature(patamat.load).parameters)[:5] == ["path", "players", "options", "house", "engine"]
    assert list(inspect.signature(patamat.bot).parameters)[:3] == ["name", "seed", "level"]
    for adapter in (patamat.pettingzoo, patamat.openspiel):
        assert list(inspect.signature(adapter).parameters)[:6] == [
            *inspect.signature(patamat.load).parameters,
            "max_moves",
        ]

    def public(thing):
        return {name for name in dir(thing) if not name.startswith("_")}

    assert public(game("pig")) == {"players", "start"}
    assert public(game("pig").start()) == {
        *("over", "turn", "actor", "moves", "weights", "play", "places", "scores", "copy", "view", "history")
    }


def test_a_game_loads_by_name_or_path_with_the_fewest_players():
    assert patamat.load("kvarteto").players == ["p1", "p2", "p3"]
    assert patamat.load(GAMES / "clovece.rules", players=3).players == ["red", "blue", "green"]
    assert patamat.load("clovece-german").players == ["red", "green"]


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        ({"players": 5}, "players", "2, 3 or 4 players"),
        ({"players": "2"}, "players", "2, 3 or 4 players"),
        ({"options": {"playon": True}}, "option", "`play_on`"),
        ({"options": {"play_on": 7}}, "option", "`false` or `true`"),
        ({"house": ["vylet-bump"]}, "other-game", "vylet"),
        ({"house": ["no-such-rule"]}, "missing-file", "no-such-rule"),
    ],
)
def test_a_wrong_setting_is_a_located_error(arguments, code, words):
    with pytest.raises(patamat.RulesError) as caught:
        patamat.load("clovece", **arguments)
    (found,) = pickle.loads(pickle.dumps(caught.value)).diagnostics
    assert (found.code, found.severity) == (code, "error")
    assert words in found.message
    assert found.file
    assert min(found.line, found.column) >= 1


def test_an_unknown_engine_bot_level_or_seat_is_refused():
    for call in (
        lambda: patamat.load("pig", engine="c"),
        lambda: patamat.bot("clever"),
        lambda: patamat.bot("search", level=0),
        lambda: patamat.bot("search", level="harder"),
        lambda: game("pig").start().view("p3"),
    ):
        with pytest.raises(ValueError, match="not "):
            call()


def test_loading_again_sees_a_changed_file(tmp_path):
    text = (GAMES / "classics/tic-tac-toe.rules").read_text(encoding="utf-8").partition("\nexamples:")[0]
    assert len(patamat.load(write(tmp_path, text)).start().moves()) == 9
    assert len(patamat.load(write(tmp_path, text.replace("columns: 3", "columns: 2"))).start().moves()) == 6


@pytest.mark.parametrize("move", ["place a1", "place z9", "", None, "roll 1"])
def test_an_illegal_move_leaves_the_state_as_it_was(move):
    state = game("tic-tac-toe").start()
    state.play("place a1")
    before = state.view("p1"), state.history("p1"), state.moves()
    with pytest.raises(patamat.IllegalMove):
        state.play(move)
    assert (state.view("p1"), state.history("p1"), state.moves()) == before


def test_a_finished_game():
    state = game("tic-tac-toe").start()
    for cell in ("a1", "b1", "a2", "b2", "a3"):
        state.play(f"place {cell}")
    assert (state.over, state.turn, state.actor, state.moves(), state.weights()) == (True, None, None, [], None)
    assert (state.places, state.scores) == ({"p1": 1, "p2": 2}, None)
    with pytest.raises(patamat.IllegalMove, match="over"):
        state.play("place c1")


def test_chance_weighs_the_copies_that_are_left():
    state = game("pexeso").start()
    state.play("shuffle axe")
    weights = dict(zip(state.moves(), state.weights(), strict=True))
    assert (state.actor, state.turn, weights["shuffle axe"], weights["shuffle saw"]) == ("chance", "p1", 1, 2)


def test_views_and_histories_are_plain_json():
    *_, state = played_at_random(game("napij-se"), seed=1, moves=150)
    seen = [state.view("red"), state.history("red")]
    assert json.loads(json.dumps(seen)) == seen
    assert copy.deepcopy(state).view("red") == seen[0]


def test_states_of_one_game_can_be_played_from_several_threads():
    def last_view(seed):
        *_, state = played_at_random(game("clovece"), seed, moves=150)
        return state.view("red")

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(last_view, range(8))) == list(map(last_view, range(8)))
