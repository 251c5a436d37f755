"""Two games that a seat cannot tell apart give that seat equal views, histories and bot moves."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import game, played_at_random, write

import patamat

WITH_CARDS = ["pexeso", "kvarteto", "domino", "uklid", "napij-se"]


def replayed(name, moves):
    state = game(name).start()
    for move in moves:
        if move not in state.moves():
            return None
        state.play(move)
    return state


def positions_seen(name, state, moves, size):
    """The positions of the shuffle that the first seat may have seen, worked out from the game's rules."""
    played = [move.split() for move in moves[size:]]
    order = [move.split()[1] for move in moves[:size]]
    if name == "pexeso":
        return {"abcdefgh".index(cell[0]) + 8 * (int(cell[1]) - 1) for _, cell in played}
    named = {word for words in played for word in words}
    if name == "kvarteto":
        return {at for at, card in enumerate(order) if at % 3 == 0 or card in named}
    drawn = range(14, size - len(state.view("p1")["zones"]["stock"]))
    return {at for at, tile in enumerate(order) if at in drawn or at in range(0, 14, 2) or tile in named}


def twin_games(name, seed, moves_after_shuffle):
    """Pairs of games with the same moves, but for two things that changed places in the shuffle."""
    *_, state = played_at_random(game(name), seed, 80)
    moves = [step.move for step in state._past.from_the_start()[1:]]
    size = sum(move.startswith("shuffle") for move in moves)
    moves, rng = moves[: size + moves_after_shuffle], random.Random(seed)
    for _ in range(6):
        a, b = rng.sample(range(size), 2)
        swapped = list(moves)
        swapped[a], swapped[b] = moves[b], moves[a]
        if moves[a] != moves[b] and (twin := replayed(name, swapped)):
            yield replayed(name, moves), twin, (a, b), moves, size


@pytest.mark.parametrize("name", ["pexeso", "kvarteto", "domino"])
def test_cards_that_a_seat_has_not_seen_can_change_places_unnoticed(name):
    tally = Counter()

    @settings(max_examples=15, derandomize=True, deadline=None, database=None)
    @given(st.integers(0, 10**6), st.integers(1, 6))
    def holds(seed, length):
        for state, twin, swapped, moves, size in twin_games(name, seed, length):
            public = [(each.actor, each.scores) for each in (state, twin)]
            if not positions_seen(name, state, moves, size) & set(swapped) and public[0] == public[1]:
                tally["unseen"] += 1
                assert state.view("p1") == twin.view("p1")
                assert state.history("p1") == twin.history("p1")
            else:
                tally["noticed"] += state.history("p1") != twin.history("p1")

    holds()
    assert min(tally["unseen"], tally["noticed"]) >= 3


@pytest.mark.parametrize("name", ["uklid", "napij-se"])
def test_a_face_that_was_never_shown_is_in_no_view_or_history(name):
    alike = 0
    for seed in range(4):
        for state, twin, swapped, moves, size in twin_games(name, seed, 44):
            shown = {event["card"] for event in state.history("red") if event["event"] == "show"}
            if not shown & {moves[at].split()[1] for at in swapped}:
                alike += 1
                assert (state.view("red"), state.history("red")) == (twin.view("red"), twin.history("red")), size
    assert alike >= 10


@pytest.mark.parametrize("name", WITH_CARDS)
def test_bots_make_the_same_move_in_games_that_their_seat_cannot_tell_apart(name):
    compared = 0
    for seed in range(14):
        for state, twin, *_ in twin_games(
            name, seed, seed + (37 if name == "uklid" else 30 if name == "napij-se" else 0)
        ):
            seat = state.actor
            if seat in game(name).players and len(state.moves()) > 1 and twin.actor == seat:  # noqa: SIM102
                if (state.view(seat), state.history(seat)) == (twin.view(seat), twin.history(seat)):
                    compared += 1
                    for bot in (patamat.bot("greedy", seed), patamat.bot("search", seed, level=100 + seed % 2)):
                        assert bot.choose(state) == bot.choose(twin)
    assert compared >= 3


def test_a_tile_turned_down_again_is_in_the_history_but_not_in_the_view():
    state = game("pexeso").start()
    while state.actor == "chance":
        state.play(state.moves()[0])
    state.play("flip a1")
    assert state.view("p2")["cells"]["a1"] == [{"card": "axe"}]
    state.play("flip c1")
    assert state.view("p2")["cells"]["a1"] == [{"card": None}]
    assert [(e["card"], e["at"]) for e in state.history("p2") if e["event"] == "show"] == [
        ("axe", "a1"),
        ("barrow", "c1"),
    ]


def test_the_search_remembers_what_it_was_shown():
    state = game("pexeso").start()
    while state.actor == "chance":
        state.play(state.moves()[0])
    for cell in ("a1", "c1", "b1"):
        state.play(f"flip {cell}")
    assert {patamat.bot("search", seed, level=1000).choose(state) for seed in range(4)} == {"flip a1"}


GUESS = """
    patamat: 1
    seats: 2
    grid: {columns: 4, rows: 1}
    pieces:
      coin: {per: p1, seen-by: owner}
    variables:
      spot: {per: player, seen-by: owner}
    turn:
      hiding: choose from moves
      seeking: choose from guesses as p2
    moves:
      hide:
        secret: true
        pick cell: grid
        do: HIDE
    menus:
      guesses:
        guess:
          pick cell: grid
          do:
            - win if FOUND
            - win as p1
"""


@pytest.mark.parametrize(
    ("hide", "found"), [("set my spot to cell", "cell is spot of p1"), ("put coin on cell", "coin is on cell")]
)
def test_secret_variables_and_hidden_pieces_are_kept_from_seats_and_bots(tmp_path, hide, found):
    loaded = patamat.load(write(tmp_path, GUESS.replace("HIDE", hide).replace("FOUND", found)))
    states = [loaded.start(), loaded.start()]
    states[0].play("hide a1")
    states[1].play("hide c1")
    assert states[0].view("p1") != states[1].view("p1")
    assert (states[0].view("p2"), states[0].history("p2")) == (states[1].view("p2"), states[1].history("p2"))
    for name in ("greedy", "search"):
        guesses = [[patamat.bot(name, seed, level=50).choose(state) for seed in range(12)] for state in states]
        assert guesses[0] == guesses[1]
        assert len(set(guesses[0])) > 1
