import pytest
from support import game, write

import patamat


def finished(loaded, bots, limit=3000):
    state, moves = loaded.start(), 0
    while not state.over and moves < limit:
        state.play(bots.get(state.actor, bots["chance"]).choose(state))
        moves += 1
    return state


def after(name, *moves):
    state = game(name).start()
    for move in moves:
        state.play(move)
    return state


@pytest.mark.parametrize("name", ["uklid", "zavody", "uklid-simple"])
def test_greedy_finishes_a_maze_in_under_3000_moves(name):
    assert finished(game(name), {"chance": patamat.bot("greedy", 1)}, 3000).over


@pytest.mark.parametrize("name", ["greedy", "search"])
def test_a_bot_is_the_same_on_both_executors(name):
    moves = "drop d", "drop c", "drop d"
    slow = game("connect-four", engine="python").start()
    for move in moves:
        slow.play(move)
    for seed in range(4):
        bot = patamat.bot(name, seed, level=40)
        assert bot.choose(slow) == bot.choose(after("connect-four", *moves))


def test_the_search_wins_at_once_and_blocks():
    search = patamat.bot("search", 1, level=600)
    assert search.choose(after("connect-four", *["drop a", "drop b"] * 3)) == "drop a"
    assert search.choose(after("connect-four", "drop a", "drop g", "drop b", "drop g", "drop c")) == "drop d"


def test_the_search_finds_the_only_move_that_holds_a_corner_opening():
    assert {patamat.bot("search", seed).choose(after("tic-tac-toe", "place a1")) for seed in range(8)} == {"place b2"}


def test_choosing_changes_nothing_and_needs_a_game_that_is_not_over():
    state = after("tic-tac-toe", "place a1")
    before = state.view("p1"), state.history("p1")
    assert patamat.bot("search", 1).choose(state) in state.moves()
    assert (state.view("p1"), state.history("p1")) == before
    with pytest.raises(ValueError, match="over"):
        patamat.bot("random").choose(finished(game("tic-tac-toe"), {"chance": patamat.bot("random", 1)}))


@pytest.mark.parametrize("engine", ["python", "wasm"])
def test_an_error_in_an_imagined_game_ends_only_that_playout(tmp_path, engine):
    text = """
        patamat: 1
        seats: 2
        variables:
          zero: {begins: 0}
        turn:
          play: choose from moves
        moves:
          stumble: {do: set zero to 1 / zero}
          finish: {do: win}
    """
    state = patamat.load(write(tmp_path, text), engine=engine).start()
    assert patamat.bot("search", 1, level=30).choose(state) == "finish"
    assert patamat.bot("greedy", 1).choose(state) == "finish"
    with pytest.raises(patamat.RulesError, match="`stumble`, it divides by 0"):
        state.play("stumble")
    assert state.moves() == ["stumble", "finish"]


def test_the_search_varies_among_moves_that_are_all_alike(tmp_path):
    text = """
        patamat: 1
        seats: 2
        turn:
          play: choose from moves
        moves:
          say: {pick number: 1..6, do: win}
    """
    state = patamat.load(write(tmp_path, text)).start()
    assert len({patamat.bot("search", seed, level=30).choose(state) for seed in range(12)}) > 2


def test_the_search_gets_on_through_the_maze_and_does_not_just_block():
    bots = {"chance": patamat.bot("random", 6), "green": patamat.bot("search", 6, level=400)}
    assert finished(game("uklid"), bots, 1500).places == {"red": 2, "green": 1}
