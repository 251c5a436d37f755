"""The graph of a game's positions, which a machine builds in its spare memory."""

from array import array
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

from patamat.dsl.diagnostics import RulesError
from patamat.interpreter.abi.layout import Layout
from patamat.interpreter.host import Slicer
from patamat.interpreter.kernel.solving import components, exploring
from patamat.interpreter.kernel.solving import graph as g
from patamat.interpreter.runner import Runner

ENTRY_POINTS = (
    *(exploring.begin_exploring, exploring.explore, exploring.close_frontier),
    *(components.begin_components, components.find_components),
)
UNBOUNDED = 1 << 60
#: A node's record, its places in the order and on the search's stack, and up to three in the hash table.
_SLOTS_OF_A_NODE = g.NODE_SLOTS + 5
_FEWEST_QUEUED = 8  # states of the largest size


class Reach(Enum):
    """How far a walk got: it is whole, or it met one of its limits."""

    WHOLE = auto()
    POSITIONS = auto()
    MEMORY = auto()
    EFFORT = auto()


_REACHES = {exploring.WHOLE: Reach.WHOLE, exploring.NO_NODES: Reach.POSITIONS, exploring.NO_ROOM: Reach.MEMORY}


@dataclass(frozen=True)
class Room:
    """The limits of a walk. The nodes take at most half of the memory, and the edges and the queue share the rest."""

    positions: int
    megabytes: int

    @property
    def _slots(self) -> int:
        return self.megabytes * 10**6 // 8

    @property
    def nodes(self) -> int:
        return max(min(self.positions, self._slots // 2 // _SLOTS_OF_A_NODE), 1)

    def regions(self, layout: Layout) -> dict[int, int]:
        """Their sizes, by the slot of the sheet that has their address."""
        table = 1 << (self.nodes * 3 // 2).bit_length()
        sizes = {g.NODES: (self.nodes + 1) * g.NODE_SLOTS, g.TABLE: table, g.ORDER: self.nodes, g.WAITING: self.nodes}
        rest = max(self._slots - sum(sizes.values()), 0) // 2
        queue = max(rest, 2 * _FEWEST_QUEUED * layout.state_slots)
        return sizes | {g.EDGES: rest, g.QUEUE: queue, g.START: layout.state_slots, g.HERE: layout.state_slots}

    def spare(self, layout: Layout) -> int:
        """What the machine must have. Only the part that is written to takes up memory."""
        return g.SHEET_SLOTS + sum(self.regions(layout).values())


class Graph:
    """The runner must export the `ENTRY_POINTS`, and have the room's spare memory."""

    def __init__(self, runner: Runner, room: Room) -> None:
        self.runner, self.room, self.sheet = runner, room, runner.spare
        self._sizes, at = room.regions(runner.layout), self.sheet + g.SHEET_SLOTS
        for region, size in self._sizes.items():
            self.put(region, at)
            at += size
        self.put(g.NODES_END, self[g.NODES] + room.nodes * g.NODE_SLOTS)
        self.put(g.EDGES_END, self[g.EDGES] + self._sizes[g.EDGES])
        self.put(g.QUEUE_END, self[g.QUEUE] + self._sizes[g.QUEUE])
        self.put(g.TABLE_MASK, self._sizes[g.TABLE] - 1)
        self.reach = Reach.EFFORT
        #: A game, and then the number of a move that has a twin which may do something else.
        self.doubtful_twin: list[int] | None = None

    def __getitem__(self, slot: int) -> int:
        return self.runner.slot(self.sheet + slot)

    def put(self, slot: int, value: int) -> None:
        self.runner.machine.write(self.sheet + slot, [value])

    @property
    def positions(self) -> int:
        return max(self[g.NEXT_NODE] - self[g.NODES], 0) // g.NODE_SLOTS

    @property
    def depth(self) -> int:
        """How many moves from the start the walk has come."""
        last = self[g.NEXT_NODE] - g.NODE_SLOTS
        return len(self._indexes(self.runner.slot(last + g.ORIGIN))) if self.positions else 0

    @property
    def is_fine(self) -> bool:
        """Whether the keys tell all copies and orders apart."""
        return bool(self[g.SKIPS_TWINS])

    def explore(self, effort: int = UNBOUNDED, report: Callable[[], None] = lambda: None) -> Reach:
        """If a rule fails, its error is raised, and `arrival` has the game."""
        try:
            reach = self._walk(effort, report)
        except RulesError:
            if not self[g.LISTING_TWINS]:
                raise
            reach = None
        if reach is None:
            self.runner.machine.write(self.runner.layout.keys.is_fine, [1])
            self.put(g.SKIPS_TWINS, 1)
            reach = self._walk(effort, report)
            assert reach
        self.reach = Reach.MEMORY if reach is Reach.POSITIONS and self.room.nodes < self.room.positions else reach
        return self.reach

    def _walk(self, effort: int, report: Callable[[], None]) -> Reach | None:
        """None if it takes finer keys."""
        runner, outcome = self.runner, exploring.GOING_ON
        if self.positions:
            runner.machine.write(self[g.TABLE], array("q", bytes(8 * self._sizes[g.TABLE])))
        self.put(g.ARRIVAL, 0)
        self._go_to_start()
        runner.call("begin_exploring", self.sheet)

        def spend(more: int) -> bool:
            nonlocal outcome
            outcome = runner.call("explore", self.sheet, min(self[g.EFFORT] + more, effort))
            return outcome == exploring.GOING_ON and self[g.EFFORT] < effort

        slicer = Slicer()
        while slicer.run(spend):
            report()
        if outcome != exploring.TOO_COARSE:
            return _REACHES.get(outcome, Reach.EFFORT)
        number = self[g.LISTED + self[g.CURSOR] * g.MOVE_SLOTS + g.NUMBER]
        self.doubtful_twin = [*(self._game_to(self[g.CURRENT]) or ()), number]
        return None

    def _go_to_start(self) -> None:
        self.runner.machine.write(self.runner.layout.keep_twins, [0])
        self.runner.call("start", 0)

    def find_dead_ends(self) -> None:
        """Also puts the nodes in the order that the later passes need."""
        if self.reach is not Reach.WHOLE:
            self.runner.call("close_frontier", self.sheet)
        self.runner.call("begin_components", self.sheet)
        slicer = Slicer()
        while slicer.run(partial(self.runner.call, "find_components", self.sheet)):
            pass

    @property
    def winners(self) -> set[int]:
        """The seats that come first in some game that is no draw of all sides."""
        return {seat for seat in self.runner.layout.world.seats if self[g.WINNERS] >> seat & 1}

    def dead_end(self) -> list[int] | None:
        """A shortest game after which the game cannot end."""
        return self._game_to(self[g.DEAD_END])

    def standstill(self) -> list[int] | None:
        """A shortest game after which it cannot end, and no player can get to move."""
        return self._game_to(self[g.STANDSTILL])

    def arrival(self) -> list[int]:
        """The game that the walk was at when it failed. None is shorter."""
        return self._numbers(self._indexes(self[g.ARRIVAL]))

    def _game_to(self, node: int) -> list[int] | None:
        return self._numbers(self._indexes(self.runner.slot(node + g.ORIGIN))) if node < self[g.NEXT_NODE] else None

    def _indexes(self, origin: int) -> list[int]:
        indexes = []
        while origin:
            indexes.append(origin & g.LOW)
            origin = self.runner.slot((origin >> g.LOW_BITS) + g.ORIGIN)
        return indexes[::-1]

    def _numbers(self, indexes: list[int]) -> list[int]:
        """The moves' numbers. The last is not made, since it may be the one that fails."""
        runner, layout, numbers = self.runner, self.runner.layout, list[int]()
        if indexes:
            self._go_to_start()
        for index in indexes:
            numbers.append(runner.slot(layout.offer_numbers + index))
            if len(numbers) < len(indexes):
                runner.call("play", runner.slot(layout.offer_payloads + index))
        return numbers
