"""Which of some versions of a game gives its sides the most even chances."""

from collections.abc import Sequence
from dataclasses import dataclass

from patamat.interpreter.simulation import intervals
from patamat.interpreter.simulation.comparison import Run
from patamat.interpreter.simulation.fairness import edge_within
from patamat.interpreter.simulation.intervals import Estimate
from patamat.interpreter.solve.solver import NEAR


@dataclass(frozen=True)
class Evenness:
    #: By each side's first seat: its part of first place, less an even part.
    edges: dict[str, Estimate]
    #: The size of the edge or handicap that is furthest from 0. None with one side, or too few finished games.
    largest: Estimate | None


@dataclass(frozen=True)
class Sweep:
    versions: list[Evenness]
    #: The index of the most even, and those of the others that may be as even.
    most_even: int | None
    as_even: list[int]


def sweep(runs: Sequence[Run]) -> Sweep:
    """The runs must be independent. All intervals hold together."""
    risk = intervals.RISK / max(sum(run.sides if run.sides > 2 else 1 for run in runs if not run.solved), 1)
    versions = [_evenness(run, risk) for run in runs]
    known = {index: each.largest for index, each in enumerate(versions) if each.largest}
    if not known:
        return Sweep(versions, None, [])
    best = min(known, key=lambda index: round(known[index].value / NEAR))
    reach = (known[best].high or 0) + NEAR
    may_be = (index for index in range(len(runs)) if index not in known or (known[index].low or 0) <= reach)
    return Sweep(versions, best, [index for index in may_be if index != best])


def _evenness(run: Run, risk: float) -> Evenness:
    if run.sides == 1 or (not run.solved and run.tally.finished < intervals.FEWEST):
        return Evenness({}, None)
    seats = sorted({min(side) for side in run.game._checked.world.teams.values()})
    edges = [(run.exactly("edge", seat),) * 3 if run.solved else edge_within(run, seat, risk) for seat in seats]
    largest = Estimate(
        max(abs(edge) for edge, _, _ in edges),
        max(max(low, -high, 0) for _, low, high in edges),
        max(max(-low, high) for _, low, high in edges),
    )
    return Evenness(
        {run.game.players[seat - 1]: Estimate(*edge) for seat, edge in zip(seats, edges, strict=True)}, largest
    )
