"""Tries to walk every position of a sample's game. A fault that the walk meets comes with a shortest game."""

from dataclasses import replace

from patamat.dsl.diagnostics import RulesError
from patamat.interpreter.kernel.probing import LOG_SIZE
from patamat.interpreter.kernel.solving.graph import EFFORT
from patamat.interpreter.lint.probe import LONGEST_GAME, Ending
from patamat.interpreter.lint.sample import Proof, Sample, Witness
from patamat.interpreter.solve.graph import Graph, Reach, Room

ROOM = Room(positions=300_000, megabytes=100)


def prove(sample: Sample, effort: int) -> int:
    """Gives the effort that is left. The sample must have been made with the `ROOM`."""
    probe = sample.probe
    graph = Graph(probe.runner, ROOM)
    while True:
        try:
            reach = graph.explore(effort)
            break
        except RulesError as error:
            played, effort = probe.failure(error), effort - graph[EFFORT]
            moves = graph.arrival()
            sample.note(Witness(replace(played, length=len(moves)), moves, is_shortest=True))
            if not played.claim:
                return effort
    graph.find_dead_ends()
    sample.dead_end = graph.dead_end()
    if reach is Reach.WHOLE:
        sample.proof = Proof(graph.positions, graph.winners)
    _confirm(sample, graph.standstill(), graph.doubtful_twin)
    return effort - graph[EFFORT] if sample.proof else 0


def _confirm(sample: Sample, standstill: list[int] | None, twin: list[int] | None) -> None:
    """To the walk, dice that push pieces round for ever are a standstill too, and twins differ if their keys do."""
    probe = sample.probe
    if standstill is not None and len(standstill) < LOG_SIZE:
        played = probe.replay(standstill, more=LONGEST_GAME)
        if played.ending is Ending.STANDSTILL:
            sample.note(Witness(replace(played, length=len(standstill)), standstill, is_shortest=True))
    if twin and len(twin) < LOG_SIZE:
        played = probe.replay(twin[:-1], twins=twin[-1])
        if played.ending is Ending.TWO_EFFECTS:
            sample.note(Witness(played, probe.moves(), is_shortest=True))
