"""Whether every side has the same chance of first place. All its intervals hold together."""

from dataclasses import dataclass
from typing import Literal

from patamat.interpreter.simulation import intervals
from patamat.interpreter.simulation.comparison import NEGLIGIBLE, Run, is_cut_short

#: `fair` and `unfair` say that every edge is negligible, or that some edge is not. `edge`: there is one, of a size
#: that the games leave open. The others say why the games do not tell.
Finding = Literal["fair", "unfair", "edge", "one-side", "unlike-bots", "cut-short", "few-games"]


@dataclass(frozen=True)
class Fairness:
    finding: Finding
    #: The seats of the side that stands out most surely, if any does, and its edge in the finished games.
    side: tuple[str, ...] = ()
    edge: float = 0


def fairness(run: Run) -> Fairness:
    if run.sides == 1:
        return Fairness("one-side")
    if len(set(run.plan.players)) > 1:
        return Fairness("unlike-bots")
    unclear = Fairness("cut-short" if is_cut_short(run) else "few-games")
    if run.tally.finished < intervals.FEWEST:
        return unclear
    sides = sorted(set(map(tuple, run.game._checked.world.teams.values())))
    risk = intervals.RISK / (len(sides) if len(sides) > 2 else 1)  # of two sides, one's edge is the other's handicap
    edges = {side: edge_within(run, side[0], risk) for side in sides}

    def least(side: tuple[int, ...]) -> float:
        """The size that its edge or handicap surely has."""
        _, low, high = edges[side]
        return max(low, -high, 0)

    is_fair = all(max(-low, high) <= NEGLIGIBLE for _, low, high in edges.values())
    # A side with an edge is named before one with a handicap that gives the same finding.
    side = max(sides, key=lambda it: (least(it) > NEGLIGIBLE, least(it) > 0, edges[it][1] > 0, least(it)))
    if not least(side):
        return Fairness("fair") if is_fair else unclear
    finding: Finding = "fair" if is_fair else "unfair" if least(side) > NEGLIGIBLE else "edge"
    return Fairness(finding, tuple(run.game.players[seat - 1] for seat in side), edges[side][0])


def edge_within(run: Run, seat: int, risk: float) -> tuple[float, float, float]:
    """With its interval, which allows for every unfinished game being lost, or won."""
    sample, fair, cut = run.edges(seat), 1 / run.sides, run.tally.unfinished / run.tally.games
    reach = intervals.student(risk, sample.size) * sample.wary_error(1)
    low, high = ((1 - cut) * (sample.mean + end) for end in (-reach, reach))
    return sample.mean, low - cut * fair, high + cut * (1 - fair)
