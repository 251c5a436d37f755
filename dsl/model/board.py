"""The board: cells, and ways whose labelled, directed edges join them."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from itertools import pairwise

import networkx as nx

from patamat.dsl import limits
from patamat.dsl.diagnostics import Span, fault
from patamat.dsl.model.between import Between
from patamat.dsl.model.entities import NONE, Kind, Things
from patamat.dsl.model.symbols import Row, Table
from patamat.dsl.model.types import Sort

COMPASS = {
    "north": (0, 1),
    "north-east": (1, 1),
    "east": (1, 0),
    "south-east": (1, -1),
    "south": (0, -1),
    "south-west": (-1, -1),
    "west": (-1, 0),
    "north-west": (-1, 1),
}
SQUARE_SIDES = ("north", "east", "south", "west")
Edge = tuple[int, int]
_NUMBERED = re.compile(r"(.*?)([0-9]{1,9})")


def run_names(text: str, span: Span) -> list[str]:
    """The names that `t1..t40` stands for. `a1..h2` is a rectangle, row by row."""
    ends = [_NUMBERED.fullmatch(end) for end in text.split("..")]
    if len(ends) != 2 or not ends[0] or not ends[1]:
        raise fault("syntax", span, f"`{text}` is no run of names. Both ends need a number, as in `t1..t40`.")
    (stem, first), (last_stem, last) = ends[0].groups(), ends[1].groups()
    stems = [stem]
    if stem != last_stem:
        if not re.fullmatch("[a-z]{2}", stem + last_stem) or len(stem) != 1:
            raise fault("syntax", span, f"The ends of `{text}` differ in more than their numbers.")
        stems = [chr(code) for code in _both_ends(ord(stem), ord(last_stem))]
    numbers = _both_ends(int(first), int(last))
    if len(numbers) * len(stems) > limits.CELLS:
        raise fault("too-large", span, f"A run may have {limits.CELLS:,} names at most.")
    width = len(first) if first.startswith("0") else 1
    return [f"{stem}{number:0{width}}" for number in numbers for stem in stems]


def _both_ends(first: int, last: int) -> range:
    return range(first, last + 1) if first <= last else range(first, last - 1, -1)


def sides_of(directions: Collection[str]) -> tuple[str, ...]:
    """A cell's sides, clockwise from north: six where the grid's directions make hexagons."""
    slants = set(directions) - set(SQUARE_SIDES)
    is_hexagon = len(set(directions)) == 6 and slants in ({"north-west", "south-east"}, {"north-east", "south-west"})
    return tuple(name for name in COMPASS if name in directions) if is_hexagon else SQUARE_SIDES


class Board:
    def __init__(self, things: Things) -> None:
        self.things = things
        #: Where each cell was first named. Edges and corners are among them, and come last.
        self.cells: dict[int, Span] = {}
        #: The column and row, from 0, of the cells of the grid and beside it.
        self.squares: dict[int, tuple[int, int]] = {}
        self.grid: Row = ()
        self.rows: Row = ()
        self.columns: Row = ()
        self.directions: Row = ()
        self.sides: tuple[str, ...] = ()
        self.between = Between()
        self.compass: dict[str, int] = {}
        #: The ways written as `from: to` pairs. Their ends are not neighbours.
        self.jumps: set[int] = set()
        #: The ways that the file declares, and the grid's directions.
        self.drawn: list[int] = []
        self.edges: dict[int, list[Edge]] = {}
        self.members: dict[int, Row] = {}
        self.reverse: dict[int, int] = {}
        self.neighbours = NONE

    @property
    def proper_cells(self) -> Row:
        """Those that are no edges or corners."""
        return tuple(cell for cell in self.cells if cell not in self.between.cells)

    def add_way(self, name: str, stretches: Iterable[Sequence[int]], owner: int = NONE) -> int:
        stretches = list(stretches)
        way = self.things.add(Kind.WAY, name, name, owner)
        self.edges[way] = list(dict.fromkeys(edge for stretch in stretches for edge in pairwise(stretch)))
        self.members[way] = tuple(dict.fromkeys(cell for stretch in stretches for cell in stretch))
        return way

    def complete(self) -> None:
        """Adds the ways that follow from the others: `neighbours`, and each way's reverse."""
        joined = [edge for way in self.drawn if way not in self.jumps for edge in self.edges[way]]
        backwards = [
            edge[::-1] for way in self.drawn if way not in {*self.jumps, *self.directions} for edge in self.edges[way]
        ]
        self.neighbours = self.add_way("neighbours", sorted({*joined, *backwards}))
        for name, (east, north) in COMPASS.items():
            opposite = next(other for other, step in COMPASS.items() if step == (-east, -north))
            if name in self.compass:
                self.reverse[self.compass[name]] = self.compass[opposite]
        for way in [way for way in self.edges if way not in self.reverse]:
            thing = self.things[way]
            back = self.add_way(f"{thing.name}-reversed", [edge[::-1] for edge in self.edges[way]], thing.owner)
            self.members[back] = self.members[way][::-1]
            self.reverse |= {way: back, back: way}

    @cached_property
    def graph(self) -> "nx.MultiDiGraph[str]":
        """Cells by name, with one edge for each drawn way that joins two of them; its key is the way's label."""
        graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
        graph.add_nodes_from(self.things[cell].name for cell in self.proper_cells)
        for way in self.drawn:
            for here, there in self.edges[way]:
                ends = self.things[here].name, self.things[there].name
                graph.add_edge(*ends, key=self.things.label(way), way=way, jump=way in self.jumps)
        return graph

    @cached_property
    def steps(self) -> Table:
        """The cells that a way leads to from a cell."""
        rows: dict[Row, Row] = {}
        for way, edges in self.edges.items():
            for here, there in edges:
                rows[way, here] = (*rows.get((way, here), ()), there)
        return Table(Sort.THING, rows)

    @cached_property
    def cells_of(self) -> Table:
        return Table(Sort.THING, {(way,): cells for way, cells in self.members.items()})

    @cached_property
    def reverse_of(self) -> Table:
        return Table(Sort.THING, {(way,): (back,) for way, back in self.reverse.items()})

    @cached_property
    def axes(self) -> Table:
        """For a cell and one of the lines through it, counted from 0: the next cell ahead (0) and behind (1)."""
        ahead = [way for way in self.directions if way < self.reverse[way] or self.reverse[way] not in self.directions]
        rows: dict[Row, Row] = {}
        for axis, way in enumerate(ahead):
            for here, there in self.edges[way]:
                rows |= {(axis, 0, here): (there,), (axis, 1, there): (here,)}
        return Table(Sort.THING, rows)

    def distances(self, way: int) -> Table:
        """The fewest steps along a way, from one cell to another."""
        if way not in self._distances:
            graph: nx.DiGraph[int] = nx.DiGraph(self.edges[way])
            graph.add_nodes_from(self.cells)
            lengths = nx.all_pairs_shortest_path_length(graph)
            rows: dict[Row, Row] = {(a, b): (steps,) for a, reached in lengths for b, steps in reached.items()}
            self._distances[way] = Table(Sort.NUMBER, rows)
        return self._distances[way]

    @cached_property
    def _distances(self) -> dict[int, Table]:
        return {}
