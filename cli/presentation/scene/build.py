"""Puts a scene together from a game's board and its `look`."""

from patamat.cli.presentation.plain_text import one_line
from patamat.cli.presentation.scene.cells import arrow_signs, cells_of
from patamat.cli.presentation.scene.faces import Faces
from patamat.cli.presentation.scene.format import Axes, Cell, Edge, Legend, Scene
from patamat.cli.presentation.scene.layout import Layout, lay_out
from patamat.cli.presentation.scene.sheet import sheet_of
from patamat.cli.presentation.scene.zones import zones_of
from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.look.look_reader import look_of
from patamat.dsl.look.styles import Style
from patamat.dsl.model.entities import Kind

PAPER, TRACK, JUMP, BACK = "#f4ecd8", "#a39985", "#6b4fa0", "#33558b"


def scene_of(checked: CheckedGame, language: str = "en") -> Scene:
    look, rules = look_of(checked), checked.rules
    faces, layout = Faces(checked, look, language), lay_out(checked.world, look)
    cells, boxes = cells_of(faces, layout), layout.boxes.values()
    variables = faces.variables()
    scored = (variable["label"] for variable in variables.values() if variable["show"] == "score")
    return {
        "title": faces.said(rules.root) or one_line(rules.main.game.name),
        "language": language,
        "score_label": faces.said(rules.root.get("score")) or next(scored, None),
        "width": layout.width,
        "height": layout.height,
        "columns": max((box["column"] + box["columns"] for box in boxes), default=0),
        "rows": max((box["row"] + box["rows"] for box in boxes), default=0),
        "pitch": layout.pitch,
        "spacing": layout.spacing,
        "sides": list(checked.world.board.sides),
        "side_angle": -90 if layout.pitch == 1 else -60 if "north-west" in checked.world.board.sides else -120,
        "background": look.background or PAPER,
        "image": look.image,
        "images": {key: image.address for key, image in look.images.items()},
        "axes": _axes(faces, layout),
        "cells": cells,
        "edges": _edges(faces, layout),
        "legend": _legend(faces, cells),
        "seats": faces.seats,
        "zones": zones_of(faces, layout),
        "pieces": faces.items(Kind.PIECE),
        "cards": faces.items(Kind.CARD),
        "back": faces.face(Style(), "?", BACK),
        "dice": faces.dice(),
        "variables": variables,
        "sheet": sheet_of(variables, faces.words, list(faces.seats)),
        "words": faces.words,
    }


def cell_positions(checked: CheckedGame) -> dict[str, tuple[int, int]]:
    """Each cell's column and row on the scene's lattice."""
    world = checked.world
    boxes = lay_out(world, look_of(checked)).boxes
    names = [world.things[cell].name for cell in world.board.cells]
    return {name: (boxes[name]["column"], boxes[name]["row"]) for name in names}


def _edges(faces: Faces, layout: Layout) -> list[Edge]:
    board, things = faces.world.board, faces.things
    edges: dict[object, Edge] = {}
    styled = [way for way in board.edges if things.label(way) in faces.look.styles["ways"]]
    for way in dict.fromkeys([*styled, *board.drawn]):
        style = faces.look.style("ways", things.label(way))
        for ends in board.edges[way]:
            here, there = (things[end].name for end in ends)
            implied = layout.is_grid and set(ends) <= board.squares.keys() and layout.touch(here, there)
            kind = style.show or ("jump" if way in board.jumps else "none" if implied else "line")
            colour = style.colour[0] if style.colour else JUMP if kind == "jump" else TRACK
            if kind != "none" and here != there:
                edge: Edge = {"from": here, "to": there, "way": things.label(way), "colour": colour, "kind": kind}
                edges.setdefault(ends if kind == "jump" else frozenset(ends), edge)
    return list(edges.values())


def _axes(faces: Faces, layout: Layout) -> Axes:
    board, things = faces.world.board, faces.things
    if not layout.is_grid:
        return {"columns": [], "rows": []}
    first = {way: layout.boxes[things[board.members[way][0]].name] for way in (*board.columns, *board.rows)}
    return {
        "columns": [{"label": things[w].name, "column": first[w]["column"], "x": first[w]["x"]} for w in board.columns],
        "rows": [{"label": things[w].name, "row": first[w]["row"], "y": first[w]["y"]} for w in board.rows],
    }


def _legend(faces: Faces, cells: dict[str, Cell]) -> list[Legend]:
    legend: dict[tuple[str, str | None], Legend] = {}
    for name, style in faces.look.styles["cells"].items():
        if style.title or style.text:
            cell, text = cells[name], faces.said(style.text, "text")
            face = faces.face(Style(), cell["label"], cell["colour"], cell["glyph"] or arrow_signs(cell) or None)
            legend.setdefault((cell["label"], text), {**face, "cells": [], "text": text})["cells"].append(name)
    return list(legend.values())
