"""Where edges and corners lie: on the borders of the cells in a picture, and in rows of their own on the lattice."""

from collections.abc import Mapping
from itertools import count, product

from patamat.cli.presentation.scene.format import Box
from patamat.dsl.model.world import World

#: How wide a border is in a picture, and how large an edge that is no border between two squares.
THIN, SMALL = 0.26, 0.4


def with_gaps(world: World, boxes: dict[str, Box], pitch: int, row_height: float) -> dict[str, Box]:
    """The cells' boxes, spread to every other column and row of the lattice, and those of all that lies between."""
    between, things = world.board.between, world.things
    spread = {name: _spread(box, pitch) for name, box in boxes.items()}
    taken = {square for box in spread.values() for square in _squares(box)}
    slant = 0 if pitch == 1 else 1 if "north-west" in world.board.sides else -1
    for place, cells in between.cells.items():
        if things[place].name in spread:
            continue  # the look's map has it
        first, last = (spread[things[cell].name] for cell in (cells[0], cells[-1]))
        box = _midway(first, last, pitch)
        if place in between.points:
            east, north = (a - b for a, b in zip(between.points[place], between.points[cells[0]], strict=True))
            across = pitch * east + slant * north
            box["x"], box["y"] = first["x"] + across / pitch / 2, round(first["y"] - north * row_height / 2, 3)
            box["column"], box["row"] = first["column"] + across, first["row"] - north
            if len(world.board.sides) == 4:
                box["w"], box["h"] = (THIN if half_step else 1 - THIN for half_step in (east, north))
        box["column"], box["row"] = _nearest_free(box, taken)
        taken.update(_squares(box))
        spread[things[place].name] = box
    left, top = min(box["column"] for box in spread.values()), min(box["row"] for box in spread.values())
    for box in spread.values():
        box["column"], box["row"] = box["column"] - left, box["row"] - top
    return spread


def _spread(box: Box, pitch: int) -> Box:
    columns, rows = 2 * box["columns"] - pitch, 2 * box["rows"] - 1
    return {**box, "column": 2 * box["column"], "row": 2 * box["row"], "columns": columns, "rows": rows}


def _midway(one: Box, other: Box, pitch: int) -> Box:
    x, y = round((one["x"] + other["x"]) / 2, 3), round((one["y"] + other["y"]) / 2, 3)
    column, row = (one["column"] + other["column"]) // 2, (one["row"] + other["row"]) // 2
    return {"x": x, "y": y, "w": SMALL, "h": SMALL, "column": column, "row": row, "columns": pitch, "rows": 1}


def _squares(box: Box) -> list[tuple[int, int]]:
    return [(box["column"] + x, box["row"] + y) for x, y in product(range(box["columns"]), range(box["rows"]))]


def _nearest_free(box: Box, taken: set[tuple[int, int]]) -> tuple[int, int]:
    """Two edges that cross have the same middle."""
    rings = (product(range(-reach, reach + 1), repeat=2) for reach in count())
    near = ((box["column"] + x, box["row"] + y) for ring in rings for x, y in ring)
    return next((x, y) for x, y in near if taken.isdisjoint(_squares({**box, "column": x, "row": y})))


def narrowed(boxes: dict[str, Box], shapes: Mapping[str, str | None]) -> dict[str, Box]:
    """Where lines and dots are cells like any other, each column or row that has a dot and only those is made thin."""
    dots = [box for name, box in boxes.items() if shapes.get(name) == "dot"]
    others = [box for name, box in boxes.items() if shapes.get(name) not in ("dot", "line")]
    covered = [square for box in others for square in _squares(box)]
    columns = {box["column"] for box in dots} - {column for column, _ in covered}
    rows = {box["row"] for box in dots} - {row for _, row in covered}
    if not columns and not rows:
        return boxes

    def stretch(first: int, length: int, thin: set[int]) -> tuple[float, float]:
        start, end = (at - (1 - THIN) * sum(line < at for line in thin) for at in (first, first + length))
        return round((start + end) / 2, 3), round(end - start, 3)

    moved: dict[str, Box] = {}
    for name, box in boxes.items():
        (x, w), (y, h) = stretch(box["column"], box["columns"], columns), stretch(box["row"], box["rows"], rows)
        moved[name] = {**box, "x": x, "y": y, "w": w, "h": h}
    return moved
