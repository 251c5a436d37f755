"""Plays a game that went wrong again, to learn its moves."""

from patamat.dsl.diagnostics import RulesError
from patamat.interpreter.ir.nodes import Mode
from patamat.interpreter.kernel import batches
from patamat.interpreter.play import history
from patamat.interpreter.play.game import Game
from patamat.interpreter.simulation.simulator import Room, Table
from patamat.interpreter.simulation.tally import GameFailed, Plan

_MOVES = ("move", "roll", "picked")


def moves_to_failure(game: Game, plan: Plan, number: int) -> tuple[list[str], RulesError]:
    """The last is the move that makes the rules go wrong."""
    table, moves = Room(game._compiled, plan, game._engine).table(Mode.TRACE), list[str]()
    table.begin(number, number + 1)
    try:
        while table.word(batches.NEXT) == number:
            table.advance(1)
            if table.word(batches.MADE) > len(moves):
                moves.append(_last_move(table))
    except GameFailed as failed:
        return [*moves, _last_move(table)], failed.error
    raise AssertionError(f"game {number} went differently the second time")


def _last_move(table: Table) -> str:
    compiled, layout = table.room.compiled, table.layout
    trace = table.machine.read(layout.trace, table.runner.word(layout.trace_length))
    events = history.traced(compiled, trace)
    return next(compiled.spellings.text(values[1]) for site, _, values in events if site.kind in _MOVES)
