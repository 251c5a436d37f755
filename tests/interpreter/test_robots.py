"""What the search does where no formula tells it: it infers, learns, plans and roams, and at its easiest forgets."""

import re
import shutil

import pytest
from support import GAMES, game, write

import patamat
from patamat.interpreter.play import bots

#: p1 must raise a hand if it holds the joker. Then p2 guesses whether it does.
TELLTALE = """
    patamat: 1
    seats: 2
    zones: {deck: {seen-by: nobody}, hand: {per: player, seen-by: owner}}
    cards:
      joker: {begins: deck}
      plain: {reads: plain<n>, begins: deck, every: {n: 1..5}}
    setup: {mix: shuffle deck, share: deal 3 from deck to hand of p1}
    turn: {play: choose from moves}
    moves:
      raise: {if: me is p1 and joker is in my hand}
      shrug: {if: me is p1 and joker is not in my hand}
      has-it: {if: me is p2, do: [win if joker is in hand of p1, win as p1]}
      has-not: {if: me is p2, do: [win unless joker is in hand of p1, win as p1]}
"""
TRIPLES = """
    patamat: 1
    extends: pexeso
    replace:
      copies of tile: 3
      columns: 10
      rows: 6
      holds of turned: 3
      flips: choose from moves while count of turned is less than 3
      score: count of tiles in my pile / 3
"""


def dealt_in_order(loaded, *moves):
    state = loaded.start()
    while state.actor == "chance":
        state.play(state.moves()[0])
    for move in moves:
        state.play(move)
    return state


def choices(state, level, seeds=8):
    return [patamat.bot("search", seed, level).choose(state) for seed in range(seeds)]


def test_it_infers_a_card_from_a_move_that_the_rules_forced(tmp_path):
    loaded, guesses = patamat.load(write(tmp_path, TELLTALE)), set()
    for seed in range(8):
        state, chance = loaded.start(), patamat.bot("random", seed)
        while state.actor != "p2":
            state.play(last := chance.choose(state))
        guesses |= {(last, guess) for guess in choices(state, 200, 3)}
    assert guesses == {("raise", "has-it"), ("shrug", "has-not")}


def test_it_never_asks_again_for_a_card_that_a_rival_could_not_give():
    state, bot, asked, refused = game("kvarteto").start(), patamat.bot("search", 1, 1_000), 0, set()
    while not state.over:
        seat, move = state.actor, bot.choose(state)
        asked += move.startswith("ask")
        assert move not in refused
        state.play(move)
        if move.startswith("ask"):
            _, rival, card = move.split()
            refused = refused | {move} if state.turn == rival != seat else {it for it in refused if card not in it}
    assert asked > 20


def test_its_notes_on_the_past_change_no_choice():
    state, bot, lines = game("kvarteto").start(), patamat.bot("search", 3, 120), []
    for _ in range(60):
        lines.append((state.copy(), bot.choose(state)))
        state.play(lines[-1][1])
    bots._thinkers.clear()
    assert all(bot.choose(earlier) == move for earlier, move in reversed(lines))


def test_it_finds_three_alike_that_it_has_seen_although_the_hint_is_for_pairs(tmp_path):
    seen = "a1", "d1", "g1", "b1", "e1", "a2", "c1", "h1", "d2"
    state = dealt_in_order(patamat.load(write(tmp_path, TRIPLES)), *(f"flip {cell}" for cell in seen), "flip a1")
    assert set(choices(state, 8_000, 3)) <= {"flip b1", "flip c1"}


def test_the_easy_one_forgets_all_but_the_last_tiles():
    long_ago = ("a1", "c1", "e1", "g1", "a2", "c2", "e2", "g2", "b1")
    state = dealt_in_order(game("pexeso"), *(f"flip {cell}" for cell in long_ago))
    assert choices(state, 101, 12).count("flip a1") >= 11 > 6 > choices(state, "easy", 12).count("flip a1")
    just_now = dealt_in_order(game("pexeso"), "flip a1", "flip c1", "flip b1")
    assert choices(just_now, "easy", 12).count("flip a1") >= 11


def test_it_would_rather_learn_than_look_again_even_when_it_cannot_win(tmp_path):
    text = """
        patamat: 1
        seats: 2
        grid: {columns: 8, rows: 1}
        zones: {deck: {seen-by: nobody}}
        cards: {junk: {reads: junk<n>, begins: deck, every: {n: 1..7}}, gold: {begins: deck}}
        setup: {mix: shuffle deck, spread: deal cards in deck to grid}
        turn: {play: choose from moves}
        moves:
          flip: {pick cell: grid, do: [show cards on cell, win as p1 if gold is on cell, hide cards on cell]}
    """
    loaded = patamat.load(write(tmp_path, text))
    for seed in range(6):
        state, bot, moves = loaded.start(), patamat.bot("search", seed, 400), []
        while not state.over:
            moves.append(bot.choose(state))
            state.play(moves[-1])
        assert len(set(moves)) == len(moves)


@pytest.mark.parametrize("name", ["uklid", "zavody"])
def test_it_finds_its_way_through_a_maze_with_no_hints(tmp_path, name):
    shutil.copytree(GAMES / "parts", tmp_path / "parts")
    text, removed = re.subn(r"(?m)^hints:.*\n(?:(?: .*)?\n)*", "", (GAMES / f"{name}.rules").read_text("utf-8"))
    state, bot = patamat.load(write(tmp_path, text)).start(), patamat.bot("search", 1, 300)
    for _ in range(4_000):
        if not state.over:
            state.play(bot.choose(state))
    assert removed and state.over


def test_it_is_in_no_hurry_to_lose_a_game_for_one():
    """Every playout is lost, and the quickest way to lose takes six jumps."""
    state, bot, jumps = game("peg-solitaire").start(), patamat.bot("search", 1, 300), 0
    while not state.over:
        state.play(bot.choose(state))
        jumps += 1
    assert jumps > 15
