"""Solves a game: its positions, and the chances under random and under perfect play."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from patamat.dsl.diagnostics import RulesError
from patamat.interpreter.abi.layout import Layout
from patamat.interpreter.compiler import Compiled
from patamat.interpreter.host import Slicer
from patamat.interpreter.ir.nodes import Mode
from patamat.interpreter.kernel.solving import book, flow, minimax
from patamat.interpreter.kernel.solving import graph as g
from patamat.interpreter.runner import Runner
from patamat.interpreter.solve.graph import ENTRY_POINTS, Graph, Reach, Room

USUAL_ROOM = Room(positions=5_000_000, megabytes=1_000)
#: A module's addresses have 32 bits.
MOST_MEGABYTES = 4_000
#: Settling the chances may take so many steps for each position that there is room for.
_PATIENCE = 4_000
_DIGITS = 12
#: Two chances that are so near may be equal.
NEAR = 1e-9

Stage = Literal["walking", "random", "perfect"]
#: It is told the stage, the positions that are done in it, and those that there are.
Progress = Callable[[Stage, int, int], None]
Imperfection = Literal["sides", "secrets"]


class Unsolved(Exception):
    """A limit was met: of `positions`, of `memory`, or of the `work` of settling the chances."""

    def __init__(self, limit: str, positions: int, depth: int) -> None:
        super().__init__(limit, positions, depth)
        self.limit, self.positions, self.depth = limit, positions, depth


class RuleFailed(RulesError):
    """The error comes with the last of these moves, and in no shorter game."""

    def __init__(self, error: RulesError, moves: list[int]) -> None:
        super().__init__(error.diagnostics)
        self.moves = moves


@dataclass(frozen=True)
class Chances:
    """Of one way of playing. The fields are the keys of `solve --json`."""

    #: That the seat comes first, and no opponent does.
    wins: dict[str, float]
    #: That opponents share first place; that nobody has it; and that the game never ends.
    draws: float
    lost: float
    endless: float
    #: The seat's part of first place, where the sides that tie split it equally.
    shares: dict[str, float]
    #: Chance's included. None if the game may never end.
    mean_moves: float | None


@dataclass(frozen=True)
class Solution:
    """The fields are the keys of `solve --json`."""

    positions: int
    random: Chances
    perfect: Chances | None
    #: Why there is no perfect play.
    imperfection: Imperfection | None
    #: A shortest game after which the game cannot end.
    dead_end: list[str] | None


def solve(compiled: Compiled, room: Room = USUAL_ROOM, progress: Progress = lambda *_: None) -> Solution:
    solver = Solver(compiled, room, progress)
    dead_end = None if solver.dead_end is None else list(map(compiled.spellings.text, solver.dead_end))
    random, perfect = solver.at_random(), None if solver.imperfection else solver.perfectly()
    return Solution(solver.positions, random, perfect, solver.imperfection, dead_end)


def imperfection(layout: Layout) -> Imperfection | None:
    """Why perfect play has no meaning, as far as that shows without a walk."""
    return (
        "sides" if layout.sides > 2 else "secrets" if layout.has_private_secrets or layout.has_hidden_pieces else None
    )


class Solver:
    """Walks the game when it is made. Ask for `at_random` before `perfectly`, which takes the other moves away."""

    def __init__(
        self,
        compiled: Compiled,
        room: Room = USUAL_ROOM,
        progress: Progress = lambda *_: None,
    ) -> None:
        self.layout, self._progress = compiled.layout, progress
        passes = (flow.begin_flow, flow.flow, minimax.begin_minimax, minimax.minimax, book.write_book)
        self.runner = Runner(compiled, "wasm", Mode.FAST, (*ENTRY_POINTS, *passes), room.spare(self.layout))
        graph = self.graph = Graph(self.runner, room)

        def report() -> None:
            progress("walking", (graph[g.CURRENT] - graph[g.NODES]) // g.NODE_SLOTS, graph.positions)

        try:
            reach = graph.explore(report=report)
        except RulesError as error:
            raise RuleFailed(error, graph.arrival()) from None
        if reach is not Reach.WHOLE:
            raise Unsolved(reach.name.lower(), graph.positions, graph.depth)
        graph.find_dead_ends()
        self.positions, self.dead_end = graph.positions, graph.dead_end()
        self.imperfection = imperfection(self.layout) or ("secrets" if graph[g.HAS_SECRETS] else None)

    def at_random(self) -> Chances:
        return self._chances("random", self.dead_end is not None)

    def perfectly(self) -> Chances:
        """Each side makes the most of its chance to win, less its chance to lose."""
        self.find_best_moves()
        return self._chances("perfect", False)

    def find_best_moves(self) -> None:
        assert not self.imperfection
        self.runner.call("begin_minimax", self.graph.sheet)
        self._settle("minimax", "perfect", lambda: self.graph[g.BEGIN] - self.graph[g.ORDER])

    def _settle(self, function: str, stage: Stage, done: Callable[[], int]) -> None:
        graph, slicer = self.graph, Slicer()
        graph.put(g.EFFORT, 0)
        while slicer.run(lambda more: self.runner.call(function, graph.sheet, graph[g.EFFORT] + more)):
            if graph[g.EFFORT] > _PATIENCE * graph.room.positions:
                raise Unsolved("work", self.positions, graph.depth)
            self._progress(stage, done(), self.positions)

    def _chances(self, stage: Stage, may_never_end: bool) -> Chances:
        graph, world = self.graph, self.layout.world
        self.runner.call("begin_flow", graph.sheet, self.positions)
        self._settle("flow", stage, lambda: graph[g.ORDER] + self.positions - graph[g.END])

        def chance(mass: float) -> float:
            return round(mass / flow.CERTAIN, _DIGITS)

        def firsts(seat: int, sides: int) -> int:
            return graph[g.FIRSTS + seat * g.ROW + sides]

        seats, ties = {world.things[seat].name: seat for seat in world.seats}, range(1, self.layout.sides + 1)
        moves = ((graph[g.MOVES_HIGH] << flow.HALF_BITS) + graph[g.MOVES_LOW]) / flow.CERTAIN
        return Chances(
            wins={name: chance(firsts(seat, 1)) for name, seat in seats.items()},
            draws=chance(sum(firsts(0, sides) for sides in ties[1:])),
            lost=chance(firsts(0, 0)),
            endless=chance(graph[g.ENDLESS]),
            shares={name: chance(sum(firsts(seat, sides) / sides for sides in ties)) for name, seat in seats.items()},
            mean_moves=None if may_never_end or graph[g.ENDLESS] else float(f"{moves:.{_DIGITS}g}"),
        )
