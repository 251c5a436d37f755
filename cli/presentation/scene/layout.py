"""Where each cell lies: as the look's map says, as the grid says, or as suits the board's shape."""

from dataclasses import dataclass, replace
from math import cos, pi, sin, sqrt

from patamat.cli.presentation.scene.board_image import on_image
from patamat.cli.presentation.scene.format import Box
from patamat.cli.presentation.scene.gaps import narrowed, with_gaps
from patamat.cli.presentation.scene.lattice import Square, arrange, attach, ring_of
from patamat.cli.presentation.scene.springs import Links
from patamat.dsl.look.look_reader import Look
from patamat.dsl.look.maps import Area
from patamat.dsl.model.world import World

HEX_ROW = sqrt(3) / 2


@dataclass(frozen=True)
class Layout:
    #: By the name of a cell, or the label of a zone.
    boxes: dict[str, Box]
    pitch: int = 1
    is_grid: bool = False
    #: 2 where edges and corners have columns and rows of their own between those of the cells.
    spacing: int = 1
    #: Of the picture, in cells.
    width: float = 0
    height: float = 0

    def touch(self, one: str, other: str) -> bool:
        a, b = self.boxes[one], self.boxes[other]
        return abs(a["column"] - b["column"]) <= self.pitch * self.spacing and abs(a["row"] - b["row"]) <= self.spacing


def lay_out(world: World, look: Look) -> Layout:
    layout = _of_places(world, look)
    if look.image and layout.boxes:
        styles = look.styles["cells"] | look.styles["zones"]
        across, down = look.images[look.image].size
        pins = {name: style.at for name, style in styles.items() if style.at}
        boxes, width, height = on_image(layout.boxes, pins, down / across)
        return replace(layout, boxes=boxes, width=width, height=height)
    width = round(max((box["x"] + box["w"] / 2 for box in layout.boxes.values()), default=0), 3)
    height = round(max((box["y"] + box["h"] / 2 for box in layout.boxes.values()), default=0), 3)
    return replace(layout, width=width, height=height)


def _of_places(world: World, look: Look) -> Layout:
    cells = _of_cells(world, look)
    if cells.pitch == 1 and not world.board.between.cells:
        shapes = {name: style.shape for name, style in look.styles["cells"].items()}
        return replace(cells, boxes=narrowed(cells.boxes, shapes))
    if all(world.things[place].name in cells.boxes for place in world.board.between.cells):
        return cells
    boxes = with_gaps(world, cells.boxes, cells.pitch, HEX_ROW if cells.pitch == 2 else 1)
    return Layout(boxes, cells.pitch, cells.is_grid, spacing=2)


def _of_cells(world: World, look: Look) -> Layout:
    links = _links(world)
    if look.areas and (not look.outdated or _still_fits(world, look.areas, links)):
        return Layout(_boxes(_completed(look.areas, links)))
    if world.board.squares:
        return _grid(world, links)
    boxes = _boxes({name: Area(*square) for name, square in arrange(links, _stretches(world)).items()})
    if ring := ring_of(links):
        _make_round(ring, boxes)
    return Layout(boxes)


def _still_fits(world: World, areas: dict[str, Area], links: Links) -> bool:
    """A map that a house rule has left far behind is worse than none."""
    mapped = [name for name in links if name in areas]
    ends = [(areas[name], areas[other]) for name in mapped for other in links[name] if other in areas]
    stretched = any(max(abs(a.column - b.column), abs(a.row - b.row)) > 2 for a, b in ends)
    grid_is_whole = all(world.things[cell].name in areas for cell in world.board.grid)
    return 4 * len(mapped) >= 3 * len(links) and grid_is_whole and not stretched


def _links(world: World) -> Links:
    board, things = world.board, world.things
    links: Links = {things[cell].name: [] for cell in board.proper_cells}
    edges = [edge for way in board.drawn if way not in board.jumps for edge in board.edges[way]]
    for here, there in [*edges, *(edge[::-1] for edge in edges)]:
        if here != there and things[there].name not in links[things[here].name]:
            links[things[here].name].append(things[there].name)
    return links


def _stretches(world: World) -> list[list[str]]:
    board, runs = world.board, list[list[int]]()
    for way in (way for way in board.drawn if way not in board.jumps):
        for index, (here, there) in enumerate(board.edges[way]):
            if not index or runs[-1][-1] != here:
                runs.append([here])
            runs[-1].append(there)
    return [[world.things[cell].name for cell in run] for run in runs]


def _completed(areas: dict[str, Area], links: Links) -> dict[str, Area]:
    taken = {square for area in areas.values() for square in area.squares()}
    placed: dict[str, Square] = {name: (area.column, area.row) for name, area in areas.items() if name in links}
    return {name: Area(*square) for name, square in attach(links, placed, taken).items()} | areas


def _grid(world: World, links: Links) -> Layout:
    board = world.board
    slant = ("north-west" in board.sides) - ("north-east" in board.sides)
    areas = _completed({world.things[cell].name: Area(x, -y) for cell, (x, y) in board.squares.items()}, links)
    if not slant:
        return Layout(_boxes(areas), is_grid=True)
    boxes = _boxes({name: Area(2 * area.column - slant * area.row, area.row, 2) for name, area in areas.items()})
    for box in boxes.values():
        box["x"], box["y"] = box["x"] / 2, round((box["row"] + 2 / 3) * HEX_ROW, 3)
        box["w"], box["h"] = 1, round(1 / HEX_ROW, 3)
    return Layout(boxes, 2, is_grid=True)


def _boxes(areas: dict[str, Area]) -> dict[str, Box]:
    left = min((area.column for area in areas.values()), default=0)
    top = min((area.row for area in areas.values()), default=0)
    return {
        name: {
            "x": area.column - left + area.columns / 2,
            "y": area.row - top + area.rows / 2,
            "w": area.columns,
            "h": area.rows,
            "column": area.column - left,
            "row": area.row - top,
            "columns": area.columns,
            "rows": area.rows,
        }
        for name, area in areas.items()
    }


def _make_round(ring: list[str], boxes: dict[str, Box]) -> None:
    """A picture can show as a circle what the lattice has as a frame. Both run clockwise from the top left."""
    radius = 0.55 / sin(pi / len(ring))
    for index, name in enumerate(ring):
        angle = 2 * pi * index / len(ring) - pi / 4
        boxes[name]["x"] = round(0.5 + radius * (1 + sin(angle)), 3)
        boxes[name]["y"] = round(0.5 + radius * (1 - cos(angle)), 3)
