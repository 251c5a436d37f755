"""Puts a scene together from a game's board and its `look`."""

import re
from collections import Counter

from patamat.cli.presentation.plain_text import one_line
from patamat.cli.presentation.scene.faces import Faces, common_name, ink_on
from patamat.cli.presentation.scene.format import Axes, Cell, Edge, Legend, Scene, Zone
from patamat.cli.presentation.scene.layout import Layout, lay_out
from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.look.colours import COLOURS, lighter
from patamat.dsl.look.look_reader import Style, look_of
from patamat.dsl.model.entities import Audience, Kind

PAPER, TRACK, JUMP, BACK = "#f4ecd8", "#a39985", "#6b4fa0", "#33558b"


def scene_of(checked: CheckedGame, language: str = "en") -> Scene:
    look, rules = look_of(checked), checked.rules
    faces, layout = Faces(checked, look, language), lay_out(checked.world, look)
    cells, boxes = _cells(faces, layout), layout.boxes.values()
    variables = faces.variables()
    scored = (variable["label"] for variable in variables.values() if variable["show"] == "score")
    return {
        "title": faces.said(rules.root) or one_line(rules.main.game.name),
        "language": language,
        "score_label": faces.said(rules.root.get("score")) or next(scored, None),
        "width": round(max((box["x"] + box["w"] / 2 for box in boxes), default=0), 3),
        "height": round(max((box["y"] + box["h"] / 2 for box in boxes), default=0), 3),
        "columns": max((box["column"] + box["columns"] for box in boxes), default=0),
        "rows": max((box["row"] + box["rows"] for box in boxes), default=0),
        "pitch": layout.pitch,
        "spacing": layout.spacing,
        "sides": list(checked.world.board.sides),
        "background": look.background or PAPER,
        "axes": _axes(faces, layout),
        "cells": cells,
        "edges": _edges(faces, layout),
        "legend": _legend(faces, cells),
        "seats": faces.seats,
        "zones": _zones(faces, layout),
        "pieces": faces.items(Kind.PIECE),
        "cards": faces.items(Kind.CARD),
        "back": faces.face(Style(), "?", BACK),
        "dice": faces.dice(),
        "variables": variables,
        "words": faces.words,
    }


def cell_positions(checked: CheckedGame) -> dict[str, tuple[int, int]]:
    """Each cell's column and row on the scene's lattice."""
    world = checked.world
    boxes = lay_out(world, look_of(checked)).boxes
    names = [world.things[cell].name for cell in world.board.cells]
    return {name: (boxes[name]["column"], boxes[name]["row"]) for name in names}


def _cells(faces: Faces, layout: Layout) -> dict[str, Cell]:
    board, owners = faces.world.board, _sole_owners(faces)
    cells: dict[str, Cell] = {}
    for id in board.cells:
        name = faces.things[id].name
        style, box, on_grid = faces.look.style("cells", name), layout.boxes[name], id in board.squares
        colour = lighter(owners[id]) if id in owners else None
        if style.colour:
            colour = style.colour[(box["column"] // layout.pitch + box["row"]) // layout.spacing % len(style.colour)]
        touches = [faces.things[cell].name for cell in board.between.cells.get(id, ())]
        show = style.show or ("none" if on_grid or touches else "name")
        shape = "plain" if touches else "hexagon" if layout.pitch == 2 else "square" if on_grid else "circle"
        number = re.search("[0-9]+$", name)
        cells[name] = {
            **faces.face(style, faces.said(style.title) or name),
            **box,
            "colour": colour,
            "ink": ink_on(colour),
            "shape": style.shape or shape,
            "caption": name if show == "name" else number[0] if show == "number" and number else None,
            "kind": "corner" if id in board.between.corners else "edge" if touches else "cell",
            "touches": touches,
        }
    return cells


def _sole_owners(faces: Faces) -> dict[int, str]:
    """The colours of the cells that lie on just one player's ways, such as a home stretch."""
    board, owners = faces.world.board, dict[int, set[int]]()
    for way in board.drawn:
        for cell in board.members[way]:
            owners.setdefault(cell, set()).add(faces.things[way].owner)
    colours = {cell: faces.words.get(faces.things[min(its)].name) for cell, its in owners.items() if len(its) == 1}
    return {cell: word["colour"] for cell, word in colours.items() if word and word["colour"]}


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
            face = faces.face(Style(), cell["label"], cell["colour"], cell["glyph"])
            legend.setdefault((cell["label"], text), {**face, "cells": [], "text": text})["cells"].append(name)
    return list(legend.values())


def _zones(faces: Faces, layout: Layout) -> dict[str, Zone]:
    zones: dict[str, Zone] = {}
    named = {label.partition(" of ")[0]: style.title for label, style in faces.look.styles["zones"].items()}
    titles = Counter(named.values())
    for zone in map(faces.things.__getitem__, faces.things.of_kind(Kind.ZONE)):
        label = faces.things.label(zone.id)
        style, is_supply = faces.look.style("zones", label), label == "supply"
        owner = faces.things[zone.owner].name if zone.owner and not is_supply else None
        title = faces.title(style, "zones", zone.family) or common_name(zone.family, faces.language)
        if zone.name != zone.family:  # `column-3`
            key, is_own = zone.name.removeprefix(f"{zone.family}-"), style.title and titles[style.title] == 1
            title = title if is_own else f"{title} {faces.words[key]['label'] if key in faces.words else key}"
        colour = faces.seats[owner]["colour"] if owner else COLOURS.get(zone.name)
        zones[label] = {
            **faces.face(style, title, colour),
            "name": zone.name,
            "family": zone.family,
            "owner": owner,
            "box": layout.boxes.get(label),
            "show": style.show or ("count" if is_supply else "pile" if zone.seen_by is Audience.NOBODY else "row"),
        }
    return zones
