"""A move that picks several values spells them as one word."""

from itertools import combinations

import pytest

import patamat
from patamat.cli.terminal.menu import Menu

PLAY = "seats: 2\nturn: {play: choose from moves}\n"


@pytest.mark.parametrize("numbers", [[3, 1, 2], [5, 5, 2, 5], [10, 9, -1], [7]])
def test_each_part_is_one_move_and_does_what_it_says(play, numbers):
    game = f"""{PLAY}variables: {{left: {{holds: 4, begins: {numbers}}}}}
moves: {{take: {{pick some part: left, do: remove part from left}}, wait: {{}}}}"""
    parts = {tuple(sorted(part)) for size in range(1, 5) for part in combinations(numbers, size)}
    spelt = {f"take {'+'.join(map(str, part))}": part for part in parts}
    start = play(game)
    assert sorted(start.moves()) == sorted([*spelt, "wait"])
    for move, part in spelt.items():
        state = start.copy()
        state.play(move)
        assert sorted([*state.view("p1")["variables"]["left"], *part]) == sorted(numbers)


def test_copies_of_a_card_are_spelt_alike_in_the_order_of_declaring(play):
    game = f"""{PLAY}zones: {{hand: {{}}}}
cards: {{sun: {{copies: 2, begins: hand}}, moon: {{begins: hand}}}}
setup: {{turn-round: stack moon on hand}}
moves: {{lay: {{pick some part: cards in hand}}}}"""
    assert set(play(game).moves()) == {f"lay {part}" for part in ["sun", "moon", "sun+sun", "sun+moon", "sun+sun+moon"]}


def test_reads_can_spell_something_of_each_and_that_may_be_none(play):
    game = f"""{PLAY}cards: {{tile: {{every: {{pips: 1..2}}}}, blank: {{}}}}
moves: {{lay: {{reads: lay <pips of part> now, pick some part: cards}}}}"""
    assert set(play(game).moves()) == {f"lay {part} now" for part in ("none", "1", "2", "1+2")}


def test_several_values_are_a_word_by_themselves(play):
    with pytest.raises(patamat.RulesError, match="a word by itself"):
        play(f"{PLAY}moves: {{take: {{reads: take-<part>, pick some part: 1..3}}}}")


@pytest.mark.parametrize("typed", ["shut 4 1", "4+1", "1 4", "SHUT 1+4"])
def test_in_the_terminal_they_are_typed_in_any_order(typed):
    assert Menu(["shut 5", "shut 1+4", "shut 2+3"], str).exactly(typed) == ["shut 1+4"]


def test_in_a_long_list_of_them_a_typed_number_means_that_number():
    parts = ["+".join(part) for size in range(1, 5) for part in combinations("2356", size)]
    assert Menu([f"reroll {part}" for part in parts], str).by_key("5") == ("reroll 5",)


def test_a_part_in_another_order_gets_the_right_hint(play):
    with pytest.raises(patamat.IllegalMove, match=r"Did you mean 'keep 1\+5'"):
        play(f"{PLAY}moves: {{keep: {{pick some part: [1, 5]}}}}", "keep 5+1")


def test_only_cards_are_shuffled(play):
    with pytest.raises(patamat.RulesError, match="under `cards`"):
        play(f"{PLAY}moves: {{mix: {{do: shuffle bag}}}}\nzones: {{bag: {{}}}}\npieces: {{tile: {{begins: bag}}}}")
