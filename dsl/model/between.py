"""The places that lie between cells: edges, and a grid's corners."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import permutations

from patamat.dsl.model.symbols import Row, Table
from patamat.dsl.model.types import Sort

Point = tuple[int, int]


@dataclass
class Between:
    edges: list[int] = field(default_factory=list)
    corners: list[int] = field(default_factory=list)
    #: The cells that each edge and corner touches.
    cells: dict[int, Row] = field(default_factory=dict)
    #: Where the grid's cells, edges and corners lie, in half steps east and north of `a1`.
    points: dict[int, Point] = field(default_factory=dict)
    #: The half step of each way that leads from a cell to an edge or a corner, clockwise from north.
    half_steps: dict[int, Point] = field(default_factory=dict)

    @cached_property
    def cells_of(self) -> Table:
        return Table(Sort.THING, {(place,): cells for place, cells in self.cells.items()})

    @cached_property
    def edge_at(self) -> Table:
        return self._half_a_step_to(self.edges)

    @cached_property
    def corner_at(self) -> Table:
        return self._half_a_step_to(self.corners)

    @cached_property
    def edges_of(self) -> Table:
        """Clockwise from north, and then those that are no part of the grid."""
        rows = _round_each(self.edge_at)
        for edge in (edge for edge in self.edges if edge not in self.points):
            for cell in self.cells[edge]:
                rows[cell,] = (*rows.get((cell,), ()), edge)
        return Table(Sort.THING, rows)

    @cached_property
    def corners_of(self) -> Table:
        return Table(Sort.THING, _round_each(self.corner_at))

    @cached_property
    def edge_between(self) -> Table:
        return Table(Sort.THING, {ends: (edge,) for edge in self.edges for ends in permutations(self.cells[edge], 2)})

    def _half_a_step_to(self, places: list[int]) -> Table:
        """By a place of another kind, and a way."""
        found = {self.points[place]: place for place in places if place in self.points}
        rows: dict[Row, Row] = {
            (start, way): (found[x + east, y + north],)
            for start, (x, y) in self.points.items()
            for way, (east, north) in self.half_steps.items()
            if (x, y) not in found and (x + east, y + north) in found
        }
        return Table(Sort.THING, rows)


def _round_each(by_way: Table) -> dict[Row, Row]:
    rows: dict[Row, Row] = {}
    for (start, _), place in by_way.rows.items():
        rows[start,] = rows.get((start,), ()) + place
    return rows
