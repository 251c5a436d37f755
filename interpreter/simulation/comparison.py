"""What house rules change. All intervals hold together, so trying many house rules finds no more false changes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from patamat.interpreter.play.bots import PERFECT
from patamat.interpreter.play.game import Game
from patamat.interpreter.simulation import intervals
from patamat.interpreter.simulation.intervals import Estimate, Sample
from patamat.interpreter.simulation.tally import Plan, Tally
from patamat.interpreter.solve.graph import Room
from patamat.interpreter.solve.solver import NEAR, Chances, Progress, Solver

Measure = Literal["length", "edge", "wins", "draws", "unfinished"]
Finding = Literal["higher", "lower", "unchanged", "unclear"]
#: A measure is called unchanged only if the games rule out a change of this size, either way.
NEGLIGIBLE = 0.02


@dataclass(frozen=True)
class Solved:
    positions: int
    #: Of the plan's bots.
    chances: Chances


@dataclass(frozen=True)
class Run:
    game: Game
    plan: Plan
    tally: Tally
    solved: Solved | None = None

    @property
    def sides(self) -> int:
        return self.game._compiled.layout.sides

    def lengths(self) -> Sample:
        """An unfinished game counts as long as the cap. Left out, it would make dragging games look short."""
        return Sample.of(self.tally.lengths + Counter({self.plan.most_moves: self.tally.unfinished}))

    def edges(self, seat: int) -> Sample:
        """The seat's part of first place in each finished game, less a fair part. Sides that tie split it equally."""
        fair = Fraction(1, self.sides)
        parts = {Fraction(1, sides) - fair: n for (who, sides), n in self.tally.firsts.items() if who == seat}
        return Sample.of({**parts, -fair: self.tally.finished - sum(parts.values())})

    def hits(self, measure: Measure) -> tuple[int, int]:
        tally = self.tally
        draws = sum(n for (seat, sides), n in tally.firsts.items() if not seat and sides > 1)
        return {"wins": tally.firsts[0, 1], "draws": draws, "unfinished": tally.unfinished}[measure], tally.games

    def exactly(self, measure: Measure, seat: int = 0) -> float:
        assert self.solved
        chances = self.solved.chances
        if measure == "edge":
            return chances.shares[self.game.players[seat - 1]] - 1 / self.sides
        won = 1 - chances.draws - chances.lost
        return {"length": chances.mean_moves or 0.0, "wins": won, "draws": chances.draws, "unfinished": 0.0}[measure]


def with_solution(run: Run, room: Room, progress: Progress) -> Run:
    """It is left as it is unless all play at random or all perfectly, and every game ends within the cap on moves."""
    bots = {player.bot for player in run.plan.players}
    if run.tally.unfinished or bots not in ({"random"}, {PERFECT}):
        return run
    solver = Solver(run.game._compiled, room, progress)
    chances = solver.at_random() if run.plan.is_random else solver.perfectly()
    return run if chances.mean_moves is None else replace(run, solved=Solved(solver.positions, chances))


@dataclass(frozen=True)
class Change:
    measure: Measure
    #: Whose edge it is.
    seat: str | None
    #: None where no game finished.
    base: float | None
    house_rule: float | None
    #: For `length` it is relative to the base. None where it has no meaning.
    difference: Estimate | None
    finding: Finding
    is_exact: bool = False


def compare(base: Run, others: Sequence[Run]) -> list[list[Change]]:
    """The runs must be independent. The risk is split equally among all intervals, as Bonferroni does."""
    questions = [list(_questions(base, other)) for other in others]
    sampled = (asked for other, asked in zip(others, questions, strict=True) if not (base.solved and other.solved))
    risk = intervals.RISK / max(sum(map(len, sampled)), 1)
    return [
        [_change(base, other, measure, seat, risk) for measure, seat in asked]
        for other, asked in zip(others, questions, strict=True)
    ]


def _questions(base: Run, other: Run) -> Iterator[tuple[Measure, int]]:
    """They follow from the rules alone: choosing them by the results would spoil the intervals."""
    yield "length", 0
    if base.sides == 1 or other.sides == 1:
        if base.sides == other.sides:
            yield "wins", 0
    else:
        teams = [run.game._checked.world.teams for run in (base, other)]
        seats = sorted({min(side) for sides in teams for side in sides.values()})
        is_mirrored = len(seats) == 2 and teams[0] == teams[1]  # one side's edge is the other's handicap
        yield from (("edge", seat) for seat in (seats[:1] if is_mirrored else seats))
        yield "draws", 0
    yield "unfinished", 0


def _change(base: Run, other: Run, measure: Measure, seat: int, risk: float) -> Change:
    if base.solved and other.solved:
        return _exact_change(base, other, measure, seat)
    values: list[float | None]
    difference = None
    if measure == "length":
        old, new = base.lengths(), other.lengths()
        values, difference = [old.mean, new.mean], intervals.relative_difference(old, new, risk)
    elif measure == "edge":
        old, new = base.edges(seat), other.edges(seat)
        values = [sample.mean if sample.size else None for sample in (old, new)]
        if old.size and new.size:
            difference = intervals.bounded_difference(old, new, risk)
    else:
        hits = base.hits(measure), other.hits(measure)
        values, difference = [n / size for n, size in hits], intervals.share_difference(*hits, risk)
    finding = _finding(difference)
    if measure != "unfinished" and finding == "unchanged" and is_cut_short(base, other):
        finding = "unclear"  # the games that were cut off might all have differed
    return Change(measure, base.game.players[seat - 1] if seat else None, values[0], values[1], difference, finding)


def _exact_change(base: Run, other: Run, measure: Measure, seat: int) -> Change:
    old, new = (run.exactly(measure, seat) for run in (base, other))
    size = (new - old) / (old or 1) if measure == "length" else new - old
    size = 0.0 if abs(size) < NEAR else size
    finding: Finding = "higher" if size > 0 else "lower" if size else "unchanged"
    return Change(
        measure, base.game.players[seat - 1] if seat else None, old, new, Estimate(size, size, size), finding, True
    )


def is_cut_short(*runs: Run) -> bool:
    return any(run.tally.unfinished > NEGLIGIBLE * run.tally.games for run in runs)


def _finding(difference: Estimate | None) -> Finding:
    if not difference or difference.low is None or difference.high is None:
        return "unclear"
    if difference.low > 0 or difference.high < 0:
        return "higher" if difference.low > 0 else "lower"
    return "unchanged" if max(-difference.low, difference.high) <= NEGLIGIBLE else "unclear"
