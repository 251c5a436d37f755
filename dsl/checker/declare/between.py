"""The key `between`: a place on each edge between cells, and on each corner of a grid."""

from collections.abc import Iterable

from patamat.dsl import limits
from patamat.dsl.diagnostics import Span, fault, unknown
from patamat.dsl.model import builders
from patamat.dsl.model.between import Point
from patamat.dsl.model.board import COMPASS, SQUARE_SIDES, Edge
from patamat.dsl.model.entities import Kind
from patamat.dsl.model.symbols import Row
from patamat.dsl.model.world import World
from patamat.dsl.read.nodes import Block, as_list, as_scalar, unwrapped

BETWEEN = ("edges", "corners")


def declare_between(world: World, root: Block, steps: Iterable[Edge]) -> None:
    """`steps` are those of the ways under `board`."""
    node, board, asked = root.get("between"), world.board, dict[str, Span]()
    for item in as_list(node and unwrapped(node, "is")):
        word = as_scalar(item, "`edges` or `corners`")
        if word.text not in BETWEEN:
            message = f"Between cells lie `edges` and `corners`, not `{word.text}`."
            raise unknown("unknown-name", word.span, word.text, message, BETWEEN)
        asked[word.text] = word.span
    if asked:
        board.between.points = {cell: (2 * x, 2 * y) for cell, (x, y) in board.squares.items()}
    if span := asked.get("edges"):
        _edges(world, steps, span)
    if span := asked.get("corners"):
        _corners(world, span)


def _edges(world: World, steps: Iterable[Edge], span: Span) -> None:
    """An edge is named after its two cells, or on the rim after its cell and side."""
    between, things = world.board.between, world.things

    def name_of(cells: Row) -> str:
        return "-".join(things[cell].name for cell in cells)

    for point, (side, cells) in _round_the_squares(world, world.board.sides).items():
        name = name_of(cells) if len(cells) == 2 else f"{name_of(cells)}-{side}"
        between.edges.append(_place(world, name, "an edge", cells, point, span))
    joined = set(between.cells.values())
    for cells in dict.fromkeys((min(step), max(step)) for step in steps):
        if cells not in joined and cells[0] != cells[1]:
            between.edges.append(_place(world, name_of(cells), "an edge", cells, None, span))
    if not between.edges:
        raise fault(
            "missing-key", span, "Edges lie between cells that touch, so this game needs a `grid` or a `board`."
        )


def _corners(world: World, span: Span) -> None:
    """A corner is named after the first cell that it touches."""
    if world.board.sides != SQUARE_SIDES:
        raise fault("missing-key", span, "Only a `grid` of squares has corners.")
    for point, (side, cells) in _round_the_squares(world, [way for way in COMPASS if way not in SQUARE_SIDES]).items():
        name = f"{world.things[cells[0]].name}-{side}"
        world.board.between.corners.append(_place(world, name, "a corner", cells, point, span))


def _round_the_squares(world: World, sides: Iterable[str]) -> dict[Point, tuple[str, Row]]:
    """The points half a step from the grid's cells: on which side of the first they lie, and all that they touch."""
    found: dict[Point, tuple[str, Row]] = {}
    for cell, (x, y) in world.board.squares.items():
        for side in sides:
            point = 2 * x + COMPASS[side][0], 2 * y + COMPASS[side][1]
            first_side, cells = found.get(point, (side, ()))
            found[point] = first_side, (*cells, cell)
    return found


def _place(world: World, name: str, what: str, cells: Row, point: Point | None, span: Span) -> int:
    board = world.board
    if len(board.cells) >= limits.CELLS:
        raise fault("too-large", span, f"A board may have {limits.CELLS:,} cells, edges and corners at most.")
    place = world.things.add(Kind.CELL, name)
    world.declare(name, span, what, builders.things([place]))
    board.cells[place], board.between.cells[place] = span, cells
    if point:
        board.between.points[place] = point
    return place
