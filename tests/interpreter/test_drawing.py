"""A playout that draws a candidate and tests only that one makes every legal spelling equally often."""

from collections import Counter

import pytest
from reference.comparing import Setting, compare
from support import write

import patamat
from patamat.interpreter.ir.nodes import Mode
from patamat.interpreter.kernel.chance import seed_random
from patamat.interpreter.play.history import traced
from patamat.interpreter.runner import Runner
from patamat.interpreter.simulation.simulator import SimulatorFactory
from patamat.interpreter.simulation.tally import GameFailed, Plan, Player

GAME = """
    patamat: 1
    seats: 2
    grid: {{columns: 12, rows: 12}}
    pieces:
      pawn: {{plural: pawns, per: player, copies: 6, begins: {{p1: [a1, a1, a1, c3, l12, l12], p2: b1..g1}}}}
      stone: {{plural: stones, per: player, copies: 30}}
    variables:
      last: {{begins: 0}}
      age: {{per: pawn, begins: 0}}
    setup:
      mark: set age of first of pawns of p1 to 1
    turn:
      play: choose from moves
      finish: end game if count of stones on grid is at least 4
    moves: {moves}
    rules: {rules}
"""
PLACE = '{{place: {{pick target: "free ({}, h6, a12..l12)", do: put my stone on target}}}}'
COUNT = "count: {pick n: 1..12, do: set last to n}"
CASES = {
    "bits in three words": (PLACE.format("a1..d1"), "{}"),
    "bits that are taken out": (
        PLACE.format("a1..l2"),
        "{near: {forbid: count of pawns on neighbours of target is less than 2}}",
    ),
    "a second pick with fewer members at the edge": (
        "{step: {pick piece: my pawns on grid, pick target: free neighbours of origin}}",
        "{}",
    ),
    "twins of which the first is refused": (
        "{step: {pick piece: my pawns on grid, pick target: neighbours of origin, if: age of piece is 0}}",
        "{}",
    ),
    "so few legal moves that it gives up": ("{two: {pick a: 1..9, pick b: 1..9, if: a * b is 36}}", "{}"),
    "a wide move beside listed ones": (
        "{" + COUNT + ", pass: {}, few: {pick n: [1, 2]}}",
        "{odd: {covers: count, forbid: afterwards (last is more than 3)}}",
    ),
    "twins that differ when tried": (
        "{low: {reads: say <n>, pick n: 1..4, do: set last to n}, high: {reads: say <n>, pick n: 2..6}}",
        "{not-three: {covers: moves, forbid: afterwards (last is 3)}}",
    ),
    "a range that play decides": ("{bet: {pick n: last - 3..last + 9, if: n is not 2}}", "{}"),
}


def loaded(tmp_path, moves, rules):
    return patamat.load(write(tmp_path, GAME.format(moves=moves, rules=rules)))


@pytest.mark.parametrize("case", CASES)
def test_each_spelling_is_drawn_equally_often(tmp_path, case):
    game, drawn = loaded(tmp_path, *CASES[case]), Counter()
    compiled, state = game._compiled, game.start()
    assert any(function.name.startswith("draw_") for function in compiled.program(Mode.FAST, ["main"]).functions)
    runner = Runner(compiled, "wasm", Mode.TRACE, [seed_random])
    for stream in range(400 * len(state.moves())):
        runner.call("seed_random", 1, stream)
        runner.call("play_at_random", 1, on=state._position)
        trace = runner.machine.read(compiled.layout.trace, runner.slot(compiled.layout.trace_length))
        drawn[next(values[1] for site, _, values in traced(compiled, trace) if site.kind == "move")] += 1
    assert sorted(map(compiled.spellings.text, drawn)) == sorted(state.moves())
    assert 330 < min(drawn.values()) <= max(drawn.values()) < 470  # 3.5 standard deviations
    assert set(compare(game._checked, 1, Setting(moves=0, playout=6))) == {"positions"}


def simulator(game, mode, most_moves):
    plan = Plan(1, (Player(),) * 2, most_moves=most_moves)
    return SimulatorFactory(game._compiled, plan).simulator(mode)


def test_refusals_are_counted_exactly_unless_they_look_ahead_at_many_moves(tmp_path):
    rules = "{big: {forbid: n is more than 10}, ahead: {forbid: afterwards (last is at most 3)}}"
    many = simulator(loaded(tmp_path, f"{{{COUNT}}}", rules), Mode.COUNT, 3).play(0, 2000).fired
    # The moves are also listed once when a game is cut off.
    assert many["rule", "big"] == 2000 * 4 * 2
    assert many["rule", "ahead"] == pytest.approx(2000 * 4 * 3, rel=0.05)
    few = simulator(loaded(tmp_path, f"{{{COUNT}}}".replace("12", "8"), rules), Mode.COUNT, 3).play(0, 50).fired
    assert few["rule", "ahead"] == 50 * 4 * 3


def test_the_errors_that_a_playout_meets_do_not_depend_on_its_slices(tmp_path):
    """After the first move, trying `count 7` fails. Only the games that draw it do."""
    moves = "{count: {pick n: 1..12, do: [set last to 12 / (n - 7 * last), set last to 1]}}"
    game = loaded(tmp_path, moves, "{ahead: {forbid: afterwards (last is 0)}}")
    fast = simulator(game, Mode.FAST, 1_000)

    def moves_made(number, budget):
        fast.begin(number, number + 1)
        for _ in range(6 // budget):
            try:
                fast.advance(budget)
            except GameFailed:
                return "fails"
        return "goes on"

    endings = [moves_made(number, 6) for number in range(40)]
    assert set(endings) == {"fails", "goes on"}
    assert endings == [moves_made(number, 1) for number in range(40)]
