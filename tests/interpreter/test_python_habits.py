"""What Python programmers do with any library: pickle it, fork it, and hand it NumPy's numbers."""

import copy
import multiprocessing
import pickle
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import GAMES, game, played_at_random, write

import patamat
from patamat.interpreter.host import Slicer


def moves_by(bot, name="pig", most=40):
    state, moves = game(name).start(), []
    while not state.over and len(moves) < most:
        moves.append(bot.choose(state))
        state.play(moves[-1])
    return tuple(moves)


def test_one_bot_with_no_seed_plays_many_different_games():
    bot = patamat.bot("random")
    assert len({moves_by(bot) for _ in range(20)}) == 20


def test_a_seed_repeats_its_game():
    bot = patamat.bot("random", 3)
    assert moves_by(bot) == moves_by(bot) == moves_by(pickle.loads(pickle.dumps(bot)))
    assert moves_by(bot) != moves_by(patamat.bot("random", 4))


def test_numpys_numbers_stand_for_pythons():
    loaded = patamat.load("clovece", players=np.int64(3), options={"play_on": np.False_})
    assert loaded is patamat.load("clovece", players=3, options={"play_on": False})
    theirs, ours = patamat.bot("search", np.uint32(7), np.int16(5)), patamat.bot("search", 7, 5)
    assert moves_by(theirs) == moves_by(ours)
    with pytest.raises(ValueError, match="a seed is a whole number"):
        patamat.bot("random", np.float64(0.5))


def test_a_pickled_state_needs_no_files_and_plays_on(tmp_path):
    path = write(tmp_path, (GAMES / "domino.rules").read_text(encoding="utf-8"))
    *_, state = played_at_random(patamat.load(path, players=3), seed=1, moves=35)
    data = pickle.dumps(state)
    path.unlink()
    program = "import pickle, sys; s = pickle.load(sys.stdin.buffer); s.play(s.moves()[0]); print(s.history('p3'))"
    there = subprocess.run([sys.executable, "-X", "utf8", "-c", program], input=data, capture_output=True, check=True)
    twin = copy.copy(state)
    twin.play(twin.moves()[0])
    assert there.stdout.decode().strip() == str(twin.history("p3")) != str(state.history("p3"))


def test_a_pickled_game_keeps_its_settings_and_is_compiled_once():
    loaded = patamat.load("clovece", 3, {"play_on": False}, ["clovece-must-capture"], "python")
    one, other = (pickle.loads(pickle.dumps(loaded)) for _ in range(2))
    assert one is other
    ends = [list(played_at_random(each, seed=2, moves=120))[-1].history("red") for each in (loaded, one)]
    assert ends[0] == ends[1] and (one._engine, one._checked.world.options["play_on"].value) == ("python", False)


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_a_forked_pool_plays_after_its_parent_has():
    program = """if True:
        import multiprocessing, patamat
        state = patamat.load("tic-tac-toe").start()
        bot = patamat.bot("search", 1, 50)
        with multiprocessing.get_context("fork").Pool(1) as pool:
            assert pool.apply_async(bot.choose, [state]).get(60) == bot.choose(state)
    """
    subprocess.run([sys.executable, "-c", program], check=True, timeout=120)


def test_slices_grow_only_while_they_are_used_up_and_shrink_when_slow(monkeypatch):
    clock, sizes, slicer = [0.0], [], Slicer()
    monkeypatch.setattr(time, "perf_counter", lambda: clock[0])
    for seconds, is_used_up in [(0, True), (0, False), (0, True), (1_000, False), (0, True)]:

        def work(size, seconds=seconds, is_used_up=is_used_up):
            sizes.append(size)
            clock[0] += seconds
            return is_used_up

        assert slicer.run(work) == is_used_up
    assert sizes == [64, 256, 256, 1024, 1]


def test_states_that_take_turns_in_threads_play_as_they_do_alone():
    def history_of(seed):
        *_, state = played_at_random(game("domino"), seed, moves=60)
        return state.history("p1")

    alone, interval = [history_of(seed) for seed in range(12)], sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as threads:
            assert list(threads.map(history_of, range(12))) == alone
    finally:
        sys.setswitchinterval(interval)


@pytest.mark.parametrize("engine", ["wasm", "python"])
def test_a_move_that_fails_halfway_leaves_nothing_behind(tmp_path, engine):
    rules = """
        patamat: 1
        seats: 1
        variables: {n: {begins: 0}, zero: {begins: 0}}
        turn: {play: choose from moves}
        moves: {good: {do: add 1 to n}, bad: {do: [add 100 to n, set zero to 1 / zero]}}
    """
    state = patamat.load(write(tmp_path, rules), engine=engine).start()
    state.play("good")
    state.moves().clear()
    with pytest.raises(patamat.RulesError, match="divides by 0"):
        state.play("bad")
    state.play(" good ")
    assert state.view("p1")["variables"]["n"] == 2
    assert [event["move"] for event in state.history("p1") if "move" in event] == ["good", "good"]
