"""How each cell looks, and how pieces lie on it."""

import re
from math import atan2, degrees, hypot

from patamat.cli.presentation.scene.faces import Faces, ink_on
from patamat.cli.presentation.scene.format import Block, Box, Cell
from patamat.cli.presentation.scene.layout import Layout
from patamat.dsl.look.colours import lighter

_WALL = 0.2


def cells_of(faces: Faces, layout: Layout) -> dict[str, Cell]:
    board, owners, look = faces.world.board, _sole_owners(faces), faces.look
    cells: dict[str, Cell] = {}
    for id in board.cells:
        name = faces.things[id].name
        style, box, on_grid = look.style("cells", name), layout.boxes[name], id in board.squares
        own = faces.words[style.seat]["colour"] if style.seat else owners.get(id)
        colour = lighter(own) if own else None
        if style.colour:
            colour = style.colour[(box["column"] // layout.pitch + box["row"]) // layout.spacing % len(style.colour)]
        touches = [faces.things[cell].name for cell in board.between.cells.get(id, ())]
        show = style.show or ("none" if on_grid or touches or style.shape in ("line", "dot") else "name")
        shape = "plain" if touches else "hexagon" if layout.pitch == 2 else "square" if on_grid else "circle"
        kind = "corner" if id in board.between.corners else "edge" if touches else "cell"
        number = re.search("[0-9]+$", name)
        onward = dict.fromkeys(there for way in style.arrow for here, there in board.edges[way] if here == id != there)
        cells[name] = {
            **faces.face(style, faces.said(style.title) or name),
            **box,
            "colour": colour,
            "ink": ink_on(colour),
            "image": style.image,
            "shape": style.shape or shape,
            "caption": name if show == "name" else number[0] if show == "number" and number else None,
            "kind": kind,
            "touches": touches,
            "arrows": [_heading(box, layout.boxes[faces.things[there].name]) for there in onward],
            "block": _block(box, kind, [layout.boxes[cell] for cell in touches], on_hexagons=layout.pitch == 2),
            "stack": _inwards(box, layout) if style.shape == "triangle" else None,
            "painted": not look.image or name in look.over_image,
        }
    return cells


def arrow_signs(cell: Cell) -> str:
    return "".join("→↘↓↙←↖↑↗"[round(angle / 45) % 8] for angle in cell["arrows"])


def _sole_owners(faces: Faces) -> dict[int, str]:
    """The colours of the cells that lie on just one player's ways, such as a home stretch."""
    board, owners = faces.world.board, dict[int, set[int]]()
    for way in board.drawn:
        for cell in board.members[way]:
            owners.setdefault(cell, set()).add(faces.things[way].owner)
    colours = {cell: faces.words.get(faces.things[min(its)].name) for cell, its in owners.items() if len(its) == 1}
    return {cell: word["colour"] for cell, word in colours.items() if word and word["colour"]}


def _heading(start: Box, end: Box) -> int:
    return round(degrees(atan2(end["y"] - start["y"], end["x"] - start["x"]))) % 360


def _block(box: Box, kind: str, touched: list[Box], on_hexagons: bool) -> Block:
    """A wall reaches into the corners at its ends, so that walls which meet are seen to."""
    short, long = sorted([box["w"], box["h"]])
    if short >= 0.5:
        return {"w": box["w"] - 0.1, "h": box["h"] - 0.1, "angle": 0, "is_wall": False}
    if short < long:
        return {"w": round(long + short + _WALL, 3), "h": _WALL, "angle": 90 * (box["h"] > box["w"]), "is_wall": True}
    if kind != "edge":
        return {"w": _WALL, "h": _WALL, "angle": 0, "is_wall": False}
    cell = touched[0]
    if on_hexagons:
        return {"w": 0.66, "h": _WALL, "angle": (_heading(cell, box) + 90) % 180, "is_wall": True}
    free = 2 * hypot(cell["x"] - box["x"], cell["y"] - box["y"]) - 0.6  # a link of a graph is covered along its length
    return {"w": round(max(free, short), 3), "h": _WALL, "angle": _heading(cell, box) % 180, "is_wall": True}


def _inwards(box: Box, layout: Layout) -> list[int]:
    if box["h"] >= box["w"]:
        return [0, 1 if box["y"] < layout.height / 2 else -1]
    return [1 if box["x"] < layout.width / 2 else -1, 0]
