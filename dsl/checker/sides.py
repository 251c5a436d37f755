"""The built-in words for what lies at a cell's sides: edges and corners, and the sides of tiles."""

from collections.abc import Callable
from functools import partial

from patamat.dsl.checker.nouns import Use, register_noun
from patamat.dsl.diagnostics import fault
from patamat.dsl.model import builders
from patamat.dsl.model.between import Between
from patamat.dsl.model.symbols import Row, Table
from patamat.dsl.model.types import Sort
from patamat.dsl.model.values import Value

noun = partial(register_noun, "Edges, corners and tiles")


def _declared(use: Use, kind: str) -> list[int]:
    between = use.world.board.between
    if places := between.edges if kind == "edges" else between.corners:
        return places
    cure = f"For a place on each of the board's {kind}, add `between: {kind}`."
    raise fault("unknown-name", use.span, f"I do not know `{use.span.text}` here. {cure}")


def _from_table(kind: str, table: Callable[[Between], Table]) -> Callable[..., Value]:
    def build(use: Use, *keys: Value) -> Value:
        _declared(use, kind)
        return builders.lookup(table(use.world.board.between), *keys)

    return build


noun("edges", "Every edge.")(lambda use: builders.things(_declared(use, "edges")))
noun("edges of CELL", "The edges round a cell, or those that meet at a corner.")(
    _from_table("edges", lambda between: between.edges_of)
)
noun("edge from CELL to CELL", "The edge between the two, or none.")(
    _from_table("edges", lambda between: between.edge_between)
)
noun("edge of CELL at WAY", "The edge on that side of a cell or a corner.")(
    _from_table("edges", lambda between: between.edge_at)
)
noun("corners", "Every corner.")(lambda use: builders.things(_declared(use, "corners")))
noun("corners of CELL", "The corners of a cell, or the two ends of an edge.")(
    _from_table("corners", lambda between: between.corners_of)
)
noun("corner of CELL at WAY", "The corner on that side of a cell or an edge.")(
    _from_table("corners", lambda between: between.corner_at)
)
noun("cells of EDGE", "The cells that an edge or a corner touches.")(
    lambda use, place: builders.lookup(use.world.board.between.cells_of, place)
)


def _turnings(use: Use) -> dict[int, dict[int, Row]]:
    """For each tile and facing, its sides as they then lie, clockwise from north."""
    world, board = use.world, use.world.board
    if not world.tiles or "facing" not in world.variables:
        raise fault("unknown-name", use.span, f"I do not know `{use.span.text}` here: no piece or card has `sides`.")
    use.scope.session.used.update(("facing", "sides"))
    return {
        tile: {board.compass[way]: sides[-turns:] + sides[:-turns] for turns, way in enumerate(board.sides)}
        for tile, sides in world.tiles.items()
    }


@noun("side of ITEM on WAY", "The side that a tile now turns that way.")
def _side(use: Use, tile: Value, way: Value) -> Value:
    table = _sides(use)
    return builders.lookup(table, tile, way, builders.read(use.world.variables["facing"], tile))


noun("side of ITEM on WAY with WAY", "The side that it would turn that way, with this facing.")(
    lambda use, tile, way, facing: builders.lookup(_sides(use), tile, way, facing)
)


def _sides(use: Use) -> Table:
    board = use.world.board
    rows: dict[Row, Row] = {
        (tile, board.compass[way], facing): (side,)
        for tile, turnings in _turnings(use).items()
        for facing, sides in turnings.items()
        for way, side in zip(board.sides, sides, strict=True)
    }
    return Table(use.world.attributes["sides"].sort, rows)


@noun("facings of ITEM", "The ways that a tile can face. Of those in which it looks the same, the first.")
def _facings(use: Use, tile: Value) -> Value:
    rows: dict[Row, Row] = {}
    for one, turnings in _turnings(use).items():
        looks = list(turnings.values())
        rows[one,] = tuple(
            facing for turns, (facing, sides) in enumerate(turnings.items()) if sides not in looks[:turns]
        )
    return builders.lookup(Table(Sort.THING, rows), tile)
