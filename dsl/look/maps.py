"""The `map` of a look: a picture of the board, made of names."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from patamat.dsl.diagnostics import RulesError, fault, unknown
from patamat.dsl.model.entities import Kind
from patamat.dsl.model.world import World
from patamat.dsl.read.nodes import Scalar

MAP_SIDE = 100


class Area(NamedTuple):
    """A rectangle of the map, counted from its top left corner."""

    column: int
    row: int
    columns: int = 1
    rows: int = 1

    def squares(self) -> list[tuple[int, int]]:
        return [(self.column + x, self.row + y) for y in range(self.rows) for x in range(self.columns)]


def read_map(world: World, picture: Scalar) -> tuple[dict[str, Area], list[RulesError]]:
    """The areas by a cell's name or a zone's label, and a fault for each name that this game does not have."""
    things, strays = world.things, []
    places = {things[cell].name: things[cell].name for cell in world.board.cells}
    for zone in map(things.__getitem__, things.of_kind(Kind.ZONE)):
        label = things.label(zone.id)
        places[zone.name if label == zone.name else f"{things[zone.owner].name}.{zone.name}"] = label
    # The zones of the seats that are empty in this game leave a gap.
    zones = {things[zone].name for zone in things.of_kind(Kind.ZONE) if things[zone].owner}
    gaps = {".", *(f"{things[seat].name}.{zone}" for seat in things.of_kind(Kind.PLAYER) for zone in zones)}
    corners: dict[str, list[tuple[int, int, re.Match[str]]]] = {}
    for column, row, word in _map_words(picture):
        if word[0] in places:
            corners.setdefault(places[word[0]], []).append((column, row, word))
        elif word[0] not in gaps:
            message = f"`{word[0]}` is no cell and no zone."
            otherwise = "Write `.` for a gap, and `red.yard` for a player's zone."
            strays.append(unknown("unknown-name", picture.span_of(*word.span()), word[0], message, places, otherwise))
    areas: dict[str, Area] = {}
    taken: dict[tuple[int, int], str] = {}
    for name, found in corners.items():
        columns, rows, words = zip(*found, strict=True)
        area = areas[name] = Area(min(columns), min(rows), max(columns) - min(columns) + 1, max(rows) - min(rows) + 1)
        if other := next((taken[square] for square in area.squares() if square in taken), None):
            message = f"`{name}` and `{other}` overlap. A name that is written twice fills the rectangle between."
            raise fault("duplicate-name", picture.span_of(*words[-1].span()), message)
        taken |= dict.fromkeys(area.squares(), name)
    return areas, strays


def _map_words(picture: Scalar) -> Iterator[tuple[int, int, re.Match[str]]]:
    for row, line in enumerate(re.finditer(r"\S[^\n]*", picture.text)):
        for column, word in enumerate(re.compile(r"\S+").finditer(picture.text, *line.span())):
            if max(row, column) >= MAP_SIDE:
                message = f"A map may have {MAP_SIDE} rows and {MAP_SIDE} columns at most."
                raise fault("too-large", picture.span_of(*word.span()), message)
            yield column, row, word
