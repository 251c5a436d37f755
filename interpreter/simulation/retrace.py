"""Plays a game that went wrong again, to learn its moves."""

from patamat.dsl.diagnostics import RulesError
from patamat.interpreter.ir.nodes import Mode
from patamat.interpreter.kernel import batches
from patamat.interpreter.play import history
from patamat.interpreter.play.game import Game
from patamat.interpreter.simulation.simulator import Simulator, SimulatorFactory
from patamat.interpreter.simulation.tally import GameFailed, Plan

_MOVES = ("move", "roll", "picked")


def moves_to_failure(game: Game, plan: Plan, number: int) -> tuple[list[str], RulesError]:
    """The last is the move that makes the rules go wrong."""
    simulator, moves = SimulatorFactory(game._compiled, plan, game._engine).simulator(Mode.TRACE), list[str]()
    simulator.begin(number, number + 1)
    try:
        while simulator.slot(batches.NEXT) == number:
            simulator.advance(1)
            if simulator.slot(batches.MADE) > len(moves):
                moves.append(_last_move(simulator))
    except GameFailed as failed:
        return [*moves, _last_move(simulator)], failed.error
    raise AssertionError(f"game {number} went differently the second time")


def _last_move(simulator: Simulator) -> str:
    compiled, layout = simulator.factory.compiled, simulator.layout
    trace = simulator.machine.read(layout.trace, simulator.runner.slot(layout.trace_length))
    events = history.traced(compiled, trace)
    return next(compiled.spellings.text(values[1]) for site, _, values in events if site.kind in _MOVES)
