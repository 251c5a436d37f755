"""A position's key is equal for positions that no rule can tell apart, and only for those."""

import random

import pytest
from reference.generator import generate
from support import game, write

import patamat
from patamat.interpreter.compiler import Compiled
from patamat.interpreter.ir.nodes import Mode
from patamat.interpreter.kernel.keys import position_key
from patamat.interpreter.play.internals import compiled_of
from patamat.interpreter.runner import Runner


class Keyed(Runner):
    def __init__(self, compiled, engine="wasm", mode=Mode.FAST):
        super().__init__(compiled, engine, mode, [position_key])

    def key(self, position):
        return self.call("position_key", on=position)

    def play(self, position, move):
        return self.advance("play", position.offers[move].payload, position)[0]

    def key_after(self, moves):
        position = self.advance("start", 0)[0]
        for move in moves.split(", "):
            position = self.play(position, move)
        return self.key(position)

    def walk(self, most):
        """Each position that is come to, breadth first, with the first that had its key."""
        pending, first = [self.advance("start", 0)[0]], {}
        for position in pending:
            yield position, (earlier := first.setdefault(self.key(position), position))
            if earlier is position and len(pending) < most:
                pending += [self.play(position, move) for move in position.offers]


def test_tic_tac_toe_has_5478_positions():
    walked = Keyed(compiled_of(game("tic-tac-toe"))).walk(10**6)
    assert sum(position is first for position, first in walked) == 5478


def test_a_spent_die_does_not_count():
    keys = Keyed(compiled_of(game("pig")))
    assert keys.key_after("roll, roll 2, roll, roll 4") == keys.key_after("roll, roll 3, roll, roll 3")
    assert keys.key_after("roll, roll 2, roll, roll 4") != keys.key_after("roll, roll 3, roll, roll 4")


def test_a_die_that_is_yet_to_be_played_counts():
    keys = Keyed(compiled_of(game("backgammon")))
    assert keys.key_after("roll 3") != keys.key_after("roll 4")
    assert keys.key_after("roll 3, roll 1, move n8 3, move n6 1") == keys.key_after(
        "roll 1, roll 3, move n6 1, move n8 3"
    )


TWO_STONES = """
    patamat: 1
    seats: 1
    board: {lane: [a, b, c]}
    pieces:
      stone: {plural: stones, copies: 2, begins: [a, b]}
      chip: {begins: a}
    variables:
      worn: {per: stones, begins: false}
      last-moved: {}
      made: {begins: 0}
    turn: {play: choose from moves}
    moves:
      go:
        reads: go <piece> <origin> <target>
        pick piece: pieces
        pick target: cells except origin
        do: [send piece to target, set last-moved to piece, set worn of piece to true, add 1 to made]
    rules:
      end: {after: go, do: end game if %s}
"""
SWAPPED = "go stone a c, go stone b a, go stone c b, go chip a c", "go chip a c"
STACKED = "go stone b c, go chip a c, go stone a b", "go chip a c, go stone b c, go stone a b"


@pytest.mark.parametrize(
    ("condition", "games", "are_equal"),
    [
        ("pieces are on b", SWAPPED, True),
        ("first of stones is in supply", SWAPPED, False),
        ("last of (place of stones) is supply", SWAPPED, False),
        ("count of worn stones is 3", SWAPPED, False),
        ("made is 100", SWAPPED, False),
        ("pieces are on b", STACKED, True),
        ("first of pieces on b is chip", STACKED, True),
        ("first of pieces on c is chip and made is 100", STACKED, False),
    ],
)
def test_what_counts_is_what_a_rule_reads(tmp_path, condition, games, are_equal):
    keys = Keyed(compiled_of(patamat.load(write(tmp_path, TWO_STONES % condition))))
    assert (keys.key_after(games[0]) == keys.key_after(games[1])) is are_equal


def test_the_piece_that_a_paused_script_holds_counts_by_where_it_stands(tmp_path):
    text = """
        patamat: 1
        seats: 1
        board: {lane: [a, b, c]}
        pieces: {stone: {plural: stones, copies: 2, begins: [a, b]}}
        dice: {die: {faces: 1..2}}
        turn: {play: choose from moves}
        moves:
          go: {pick piece: stones, pick target: free cells}
          lift: {pick piece: stones, do: [roll die, send piece to supply if die is 1]}
    """
    keys = Keyed(compiled_of(patamat.load(write(tmp_path, text))))
    assert keys.key_after("lift a") == keys.key_after("go a c, go b a, go c b, lift a") != keys.key_after("lift b")


@pytest.mark.parametrize("name", ["clovece", "prsi"])
def test_the_key_is_the_same_on_each_executor_and_in_each_mode(name):
    compiled, rng = compiled_of(game(name)), random.Random(1)
    runners = [Keyed(compiled), Keyed(compiled, "python", Mode.TRACE)]
    positions = [runner.advance("start", 0)[0] for runner in runners]
    for _ in range(80):
        assert runners[0].key(positions[0]) == runners[1].key(positions[1]) == runners[0].key(positions[1])
        if not positions[0].offers:
            break
        move = rng.choice(list(positions[0].offers))
        positions = [runner.play(position, move) for runner, position in zip(runners, positions, strict=True)]


def hold_keys_against_play(checked, most):
    """Positions of one key must offer the same moves, to the end of a game. Gives how many pairs it has tried."""
    keys, rng, pairs = Keyed(Compiled(checked), "python"), random.Random(0), 0
    layout = keys.layout

    def face(position):
        slots, weights = position.slots, {move: offer.weight for move, offer in position.offers.items()}
        return weights, list(slots[layout.rank + 1 :][: layout.seats]), weights and slots[layout.actor]

    for one, other in keys.walk(most):
        pairs += one is not other
        for _ in range(8 * (one is not other)):
            assert face(one) == face(other)
            if one.offers:
                move = rng.choice(list(one.offers))
                one, other = keys.play(one, move), keys.play(other, move)
    return pairs


def test_random_games_go_on_alike_from_positions_of_one_key():
    pairs = 0
    for seed in range(6):
        try:
            pairs += hold_keys_against_play(generate(seed, lacking=["faults", "twins"]).checked(), 60)
        except patamat.RulesError:
            continue
    assert pairs > 20
