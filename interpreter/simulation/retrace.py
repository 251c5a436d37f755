"""Plays a game that went wrong again, to learn its moves, and hands them to the shrinker that `check` uses."""

from dataclasses import replace

from patamat.dsl.diagnostics import Diagnostic, RulesError
from patamat.interpreter.ir.nodes import Mode
from patamat.interpreter.kernel import batches
from patamat.interpreter.kernel.probing import LOG_SIZE
from patamat.interpreter.lint.probe import Ending
from patamat.interpreter.lint.sample import Witness
from patamat.interpreter.lint.witness import notes_for, sample_of, shrunk
from patamat.interpreter.play import history
from patamat.interpreter.play.game import Game
from patamat.interpreter.simulation.simulator import Simulator, SimulatorFactory
from patamat.interpreter.simulation.tally import GameFailed, Plan

_MOVES = ("move", "roll", "picked")


def retrace(game: Game, plan: Plan, number: int) -> tuple[list[str], Diagnostic]:
    """The game's moves, of which the last makes the rules go wrong; and the error, with a short game that shows it."""
    moves, error = _moves_to_failure(game, plan, number)
    (found, *_), checked = error.diagnostics, game._checked
    sample = sample_of(checked)
    played = sample.probe.replay(moves[:LOG_SIZE])
    short = shrunk(sample, Witness(played, sample.probe.moves())) if played.ending is Ending.ERROR else None
    notes = notes_for(sample, short, [layer.source.path for layer in checked.rules.asked])
    return list(map(game._compiled.spellings.text, moves)), replace(found, notes=(*found.notes, *notes))


def _moves_to_failure(game: Game, plan: Plan, number: int) -> tuple[list[int], RulesError]:
    simulator, moves = SimulatorFactory(game._compiled, plan, game._engine).simulator(Mode.TRACE), list[int]()
    simulator.begin(number, number + 1)
    try:
        while simulator.slot(batches.NEXT) == number:
            simulator.advance(1)
            if simulator.slot(batches.MADE) > len(moves):
                moves.append(_last_move(simulator))
    except GameFailed as failed:
        return [*moves, _last_move(simulator)], failed.error
    raise AssertionError(f"game {number} went differently the second time")


def _last_move(simulator: Simulator) -> int:
    compiled, layout = simulator.factory.compiled, simulator.layout
    trace = simulator.machine.read(layout.trace, simulator.runner.slot(layout.trace_length))
    events = history.traced(compiled, trace)
    return next(values[1] for site, _, values in events if site.kind in _MOVES)
