"""Definitions that take a whole collection, have lines of their own, and call themselves."""

from itertools import combinations
from math import comb
from textwrap import dedent

import pytest

import patamat
from patamat.interpreter.lower.unit import Unit

GAME = """
seats: 2
board: {lane: s1..s6}
variables:
  n: {begins: 5}
  notes: {holds: 8, begins: [3, 1, 4, 1, 5]}
  found: {holds: 200}
turn: {play: choose from moves}
"""


@pytest.fixture
def gives(play):
    """What each sentence gives in play, where nothing can be worked out at load."""

    def gives(definitions, *sentences):
        moves = "".join(f"  m{at}:\n    do: set found to ({each})\n" for at, each in enumerate(sentences))
        start, found = play(f"{GAME}{dedent(definitions)}\nmoves:\n{moves}"), []
        for at in range(len(sentences)):
            state = start.copy()
            state.play(f"m{at}")
            found.append(state.view("p1")["variables"]["found"])
        return found

    return gives


def test_some_takes_the_whole_and_reaches_over_except_and_where(gives):
    definitions = """
        define:
          spread of some numbers: highest of numbers - lowest of numbers
          above of limit in some numbers: count of numbers where it is more than limit"""
    assert gives(definitions, "spread of notes", "spread of notes except 5", "above of (1, 4) in notes") == [
        [4],
        [3],
        [3, 1],
    ]


def test_an_action_takes_a_whole_even_if_it_is_empty(play):
    game = f"""{GAME}actions:
  tally some numbers: add count of numbers to found
moves:
  go:
    do: [tally notes, tally notes where it is 9]"""
    assert play(game, "go").view("p1")["variables"]["found"] == [5, 0]


def test_lines_are_read_in_order(gives):
    definitions = """
        define:
          halves:
            pick number: notes
            if: number is more than 1
            let share: 12 / (number - 1)
            is: (share, share + n)
          reachable of goal:
            pick some part: notes
            is: sum of part is goal"""
    assert gives(definitions, "halves", "(12..16) where reachable of it") == [[6, 11, 4, 9, 3, 8], [12, 13, 14]]


def test_parts_of_a_size_come_once_each(gives):
    definitions = """
        define:
          totals of size:
            pick size part: notes
            is: sum of part"""
    expected = [sorted(map(sum, set(combinations([1, 1, 3, 4, 5], size)))) for size in range(7)]
    assert list(map(sorted, gives(definitions, *(f"totals of {size}" for size in range(7))))) == expected


@pytest.mark.parametrize("large", [400, 4])
def test_a_definition_calls_itself(gives, monkeypatch, large):
    monkeypatch.setattr(Unit, "large", large)
    definitions = """
        define:
          ways of k from m: if k is one of (0, m) then 1 else sum of (ways of (k - 1, k) from (m - 1))
          even of k: k is 0 or odd of (k - 1)
          odd of k: k is not 0 and even of (k - 1)
          digits of k: if k is less than 10 then k else (digits of (k / 10), remainder of k by 10)
          ordered of some numbers:
            if: any numbers
            let pivot: first of numbers
            let rest: numbers except pivot
            is: (ordered of rest where it is less than pivot, pivot, ordered of rest where it is at least pivot)
          backwards of some numbers with some done:
            let top: first of numbers
            is: if no numbers then done else backwards of (numbers except top) with (top, done)
          steps of cell: if cell is goal then 0 else 1 + sum of steps of first of (walk from cell along lane)
          behind:
            pick goal: s4..s6
            is: steps of s2"""
    asked = ["ways of 3 from (n + 3)", "1..n where odd of it", "digits of (n * 4321)", "ordered of notes"]
    assert gives(definitions, *asked, "backwards of notes with none", "behind") == [
        [comb(8, 3)],
        [1, 3, 5],
        [2, 1, 6, 0, 5],
        [1, 1, 3, 4, 5],
        [5, 1, 4, 1, 3],
        [2, 3, 4],
    ]


def test_a_search_that_is_too_long_is_an_error(gives):
    definitions = "define:\n  slow of k: if k is 0 then 0 else slow of (k - 1) + slow of (k - 1)"
    with pytest.raises(patamat.RulesError, match="steps of work"):
        gives(definitions, "slow of (n * 10)")


def test_the_member_at_a_position_and_how_two_collections_differ(gives):
    assert gives(
        "",
        "member at 0..n + 1 in notes",
        "differences from notes to (5, 1, 4, 3, 9)",
        "differences from notes to (notes sorted by it)",
        "mismatches from notes to (3, 2, 4, 1)",
        "mismatches from notes to notes",
        "n..20 by n - 1",
    ) == [[3, 1, 4, 1, 5], [1, 9], [], [2, 5], [], [5, 9, 13, 17]]


def test_later_keys_break_the_ties_of_earlier_ones(gives):
    assert gives(
        "",
        "(1..n + 1) sorted by (remainder of it by 2, -it)",
        "(1..n) sorted by (it is one of notes)",
        "(1..n) called k sorted by (notes where it is not k)",
    ) == [[6, 4, 2, 5, 3, 1], [2, 1, 3, 4, 5], [3, 4, 5, 2, 1]]
