"""A move that picks several values spells them as one word."""

from itertools import combinations, combinations_with_replacement

import pytest

import patamat
from patamat.cli.terminal.menu import Menu
from patamat.cli.terminal.part_menu import menu_for
from patamat.dsl.model.types import Sort
from patamat.interpreter.abi.combinations import Combinations
from patamat.interpreter.explain.refusals import why_not
from patamat.interpreter.ir.nodes import Mode
from patamat.interpreter.kernel.chance import seed_random
from patamat.interpreter.runner import Runner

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


def test_a_part_in_another_order_is_explained_but_not_played(play):
    game = f"""{PLAY}variables: {{kept: {{begins: 0}}}}
moves: {{keep: {{pick some part: [1, 5, 7], if: count of part is at most 2, do: set kept to sum of part}}}}"""
    state = play(game)
    assert (why_not(state, "keep 5+1"), why_not(state, "keep 7+1+5").reason) == (None, "if")
    with pytest.raises(patamat.IllegalMove, match=r"Did you mean 'keep 1\+5'"):
        state.play("keep 5+1")


def test_only_cards_are_shuffled(play):
    with pytest.raises(patamat.RulesError, match="under `cards`"):
        play(f"{PLAY}moves: {{mix: {{do: shuffle bag}}}}\nzones: {{bag: {{}}}}\npieces: {{tile: {{begins: bag}}}}")


DECK = f"""{PLAY}zones: {{hand: {{}}, pile: {{}}}}
cards: {{card: {{reads: <rank><suit>, every: {{suit: [C, D, H, S], rank: 1..13}}}}}}
setup: {{share: send (cards where rank of it is 7 or suit of it is H) to hand}}
"""
HAND = ["7C", "7D", *(f"{rank}H" for rank in range(1, 14)), "7S"]


@pytest.mark.parametrize(("written", "sizes"), [("3", [3]), ("0..2", [0, 1, 2]), ("(15, 17)", [15]), ("17", [])])
def test_so_many_cards_of_a_whole_deck(play, written, sizes):
    start = play(
        f"{DECK}moves:\n  wait: {{}}\n  lay:\n    pick {written} part: cards in hand\n    do: send part to pile"
    )
    spelt = {f"lay {'+'.join(part) or 'none'}": part for size in sizes for part in combinations(HAND, size)}
    assert sorted(start.moves()) == sorted([*spelt, "wait"])
    for move in list(spelt)[::37]:
        state = start.copy()
        state.play(move)
        assert tuple(item["card"] for item in state.view("p1")["zones"]["pile"]) == spelt[move]


def test_how_many_may_depend_on_the_position_and_on_other_picks(play):
    game = f"""{PLAY}variables: {{left: {{holds: 4, begins: [5, 2, 5, 5]}}}}
moves: {{take: {{pick keep: 1..2, let lost: count of left - keep, pick lost part: left}}}}"""
    assert sorted(play(game).moves()) == ["take 1 2+5+5", "take 1 5+5+5", "take 2 2+5", "take 2 5+5"]


def test_one_card_is_the_same_move_whether_it_is_picked_alone_or_as_a_part(play):
    moves = "{one: {reads: lay <card>, pick card: cards in hand}, lay: {pick 1..2 part: cards in hand}}"
    found = play(f"{DECK}moves: {moves}").moves()
    assert len(found) == len(set(found)) == 16 + 120


def test_a_playout_picks_a_part_as_if_it_had_listed_them_all(play, engine):
    def reached(condition):
        state = play(f"{DECK}moves: {{lay: {{pick 3 part: cards in hand, do: send part to pile{condition}}}}}")
        runner = Runner(state._game._compiled, engine, Mode.FAST, [seed_random])
        runner.call("seed_random", 7, 0, on=state._position)
        runner.call("play_at_random", 4)
        first = runner.layout.first_item
        return runner.machine.read(runner.layout.place + first, 52)

    assert reached("") == reached(", if: any part")
    assert len(set(reached(""))) == 3


@pytest.mark.parametrize("distinct", [True, False])
def test_each_word_of_several_values_has_one_index(distinct):
    names = "aabccc"
    parts = Combinations({(Sort.THING, at): name for at, name in enumerate(names)}, 4, distinct)
    every = combinations if distinct else combinations_with_replacement
    words = ["+".join(part) or "none" for size in range(5) for part in sorted(set(every(names, size)))]
    words = [word for word in words if word == parts.in_order(word)]
    assert [parts[index] for index in range(len(parts))] == words
    assert list(map(parts.index, words)) == list(range(len(words)))
    assert parts.index("b+a") is parts.index("a+d") is parts.index("a+a+c+c+c") is None


BETS = f"""{PLAY}variables: {{chips: {{per: player, begins: 250000}}}}
moves:
  bet: {{pick amount: 50000..my chips by 75000, do: subtract amount from my chips}}
  all-in: {{reads: bet 125000, do: subtract 125000 from my chips}}"""


def test_an_amount_goes_up_in_steps_however_large_it_is(play):
    assert play(BETS).moves() == ["bet 50000", "bet 125000", "bet 200000"]
    assert play(BETS, "bet 200000", "bet 50000").moves() == ["bet 50000", "bet 125000"]


def test_an_amount_and_a_part_cannot_share_a_word(play):
    with pytest.raises(patamat.RulesError, match="different words"):
        play(f"{BETS}\n  coins: {{reads: bet <part>, pick some part: [60000, 60001]}}")


def test_the_terminal_builds_a_part_by_keys_and_names_in_any_order():
    parts = [part for size in (0, 2, 3) for part in combinations(["2C", "5C", "QH", "AH", "7S", "9S"], size)]
    menu = menu_for([f"lay {'+'.join(part) or 'none'}" for part in reversed(parts)], str)
    assert menu.by_key("ok") == ("lay none",)
    assert menu.adding("qh").by_key("ok") == ()
    two = menu.adding("qh").adding("1")
    assert (two.by_key("ok"), two.is_settled) == (("lay 2C+QH",), False)
    assert [entry.key for entry in two.entries] == ["2", "4", "5", "6", "ok"]
    assert (two.adding("6").complete, two.adding("6").is_settled) == (("lay 2C+QH+9S",), True)
    assert two.adding("QH") is two.adding("2 4") is two.adding("help") is None


def test_in_the_terminal_an_amount_is_its_own_key():
    menu = menu_for([f"bet {amount}" for amount in [*range(10, 310, 10), 333]], str)
    assert (menu.by_key("20"), menu.by_key("2")) == (("bet 20",), ())
    assert menu.summary() == "10, 20, …, 300, 333"
