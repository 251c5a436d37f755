"""Draws any board from its scene and a seat's view."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from rich.cells import cell_len
from rich.text import Text

from patamat.cli.presentation.scene import Scene
from patamat.cli.presentation.scene.cells import arrow_signs
from patamat.cli.presentation.scene.format import Box, Cell, Zone
from patamat.cli.terminal.canvas import Canvas, Stroke, width_of
from patamat.cli.terminal.paint import Painter, Seen, road_sign, spaced, style_of
from patamat.cli.terminal.tiles import tile_lines
from patamat.dsl.look.colours import lighter
from patamat.dsl.model.board import COMPASS

MARK = "bold #000000 on #ffe14d"
_SHADE = "#1c1c1c on #d3c7a6"
_FACINGS = dict(zip(COMPASS, "↑↗→↘↓↙←↖", strict=True))
_ARROWS = {(east, -north): _FACINGS[way] for way, (east, north) in COMPASS.items()}


@dataclass(frozen=True)
class Scale:
    """The characters that an ordinary cell takes, with the gap to the next."""

    width: int
    height: int

    def size(self, scene: Scene) -> tuple[int, int]:
        margin = _margin(scene)
        return margin + scene["columns"] * self.width // scene["pitch"], bool(margin) + self.rows(
            scene["rows"]
        ) + 2 * self.overhang

    @property
    def overhang(self) -> int:
        """A road or a tile reaches a row above its cell, and one below."""
        return self.height // 3

    def rows(self, count: int) -> int:
        return (count - 1) * self.height + 1


def _margin(scene: Scene) -> int:
    return max((cell_len(row["label"]) + 1 for row in scene["axes"]["rows"]), default=0)


class Board:
    def __init__(self, painter: Painter, view: Mapping[str, Any], scale: Scale, marks: Mapping[str, str]) -> None:
        self._painter, self._scene, self._view, self._scale, self._marks = painter, painter.scene, view, scale, marks
        self._canvas = Canvas(*scale.size(self._scene))
        self._jumps = {edge["from"]: edge["to"] for edge in self._scene["edges"] if edge["kind"] == "jump"}
        #: The cells and zones whose content did not fit, and so must be listed beside the board.
        self.crowded: list[str] = []
        self._draw_axes()
        for name, cell in self._scene["cells"].items():
            self._draw_cell(name, cell)
        for label, zone in self._scene["zones"].items():
            if zone["box"] and zone["show"] != "none":
                self._draw_zone(label, zone, zone["box"])
        self._draw_tracks()
        for name, cell in self._scene["cells"].items():
            self._draw_road(name, cell)
            self._draw_tile(name, cell)

    def lines(self) -> list[Text]:
        return self._canvas.lines()

    def _at(self, column: int, row: int) -> tuple[int, int]:
        margin, scale = _margin(self._scene), self._scale
        return margin + column * scale.width // self._scene["pitch"], bool(margin) + scale.overhang + row * scale.height

    def _area(self, box: Box) -> tuple[int, int, int, int]:
        width = box["columns"] * self._scale.width // self._scene["pitch"] - 1
        return *self._at(box["column"], box["row"]), max(width, 1), self._scale.rows(box["rows"])

    def _fill(self, box: Box, style: str, lines: list[list[Stroke]]) -> None:
        x, y, width, height = self._area(box)
        for row in range(height):
            self._canvas.put(x, y + row, [(" " * width, style)])
        for row, line in enumerate(lines, y + (height - len(lines)) // 2):
            strokes = [(text, f"{style} {own}") for text, own in line]
            self._canvas.put(x + max(width - width_of(line), 0) // 2, row, strokes)

    def _draw_axes(self) -> None:
        axes = self._scene["axes"]
        for column in axes["columns"]:
            # The rows of a hexagonal grid shift, so its letters stand over the top row.
            tops = [cell for name, cell in self._scene["cells"].items() if _is_in_column(name, column["label"])]
            x, _ = self._at(min(tops, key=lambda cell: cell["row"])["column"] if tops else column["column"], 0)
            self._canvas.put(x + (self._scale.width - 2) // 2, 0, [(column["label"], "bold")])
        for row in axes["rows"]:
            self._canvas.put(0, self._at(0, row["row"])[1], [(row["label"].rjust(_margin(self._scene) - 1), "bold")])

    def _draw_cell(self, name: str, cell: Cell) -> None:
        items = self._view["cells"].get(name, [])
        x, y, width, height = self._area(cell)
        if len(items) == 1 and (wall := self._painter.block(items[0], cell, width + 2)):
            self._canvas.put(x + (width - width_of([wall])) // 2, y, [wall])
        elif cell["stack"] and cell["stack"][1] and height > 2:
            self._draw_stack(name, cell, items)
        elif cell["shape"] in ("line", "dot") or (cell["kind"] != "cell" and cell["shape"] == "plain"):
            ground = cell["glyph"] or {"dot": "●", "line": "·"}.get(cell["shape"], "")
            self._fill(cell, "default", [self._content(name, width + 1) or [(ground, "dim")]])
        elif self._road(name) is None:
            room = self._area(cell)[2] + 1  # a crowded cell may use the gap too
            content, style = self._content(name, room), style_of(cell)
            is_bare = cell["shape"] == "plain" and not cell["colour"]
            # A red piece would be lost on a red cell.
            if is_bare or (content and cell["colour"] in (seat["colour"] for seat in self._scene["seats"].values())):
                style = "default"
            self._fill(cell, style, [content or self._ground(name, cell, room - 1)])

    def _draw_stack(self, name: str, cell: Cell, items: list[Seen]) -> None:
        """From the base, with the cell's name at the tip. The last row counts all, if they do not fit."""
        _, _, width, height = self._area(cell)
        lines = [[self._painter.item(item)] for item in items[: height - 1]]
        if len(items) >= height:
            lines[-1] = [(f"×{len(items)}", "bold")]
        key = self._marks.get(name)
        tip = [(f"{key}›", MARK)] if key else self._ground(name, cell, width)
        lines += [[]] * (height - 1 - len(lines)) + [tip]
        self._fill(cell, style_of(cell), lines[:: cell["stack"][1] if cell["stack"] else 1])

    def _draw_tile(self, name: str, cell: Cell) -> None:
        tiles = [item for item in self._view["cells"].get(name, []) if self._painter.turned(item)]
        if not tiles:
            return
        x, y, width, _ = self._area(cell)
        lines = tile_lines(self._painter, tiles[0], width, is_tall=self._scale.height == 3)
        if lines and (len(self._view["cells"][name]) > 1 or tiles[0].get("owner")):
            self.crowded.append(name)
        for row, line in enumerate(lines, y - len(lines) // 2):
            self._canvas.put(x, row, [(text, f"{_SHADE} {style}") for text, style in line])

    def _ground(self, name: str, cell: Cell, room: int) -> list[Stroke]:
        """What an empty cell shows: as much as fits of its picture, the end of its jump, and its name."""
        glyph, caption = cell["glyph"] or arrow_signs(cell), cell["caption"] or ""
        short = _digits(caption) or caption
        if name in self._jumps:
            end = self._scene["cells"][self._jumps[name]]["caption"] or self._jumps[name]
            wishes = [f"{glyph}»{_digits(end)}", f"{glyph}»", glyph] * bool(glyph)
            wishes += [f"{short}»{_digits(end)}" if _digits(end) else "", f"»{end}", f"»{_digits(end)}"]
        else:
            wishes = [glyph + caption, glyph + short, glyph, caption[:room] if room > 2 else ""]
        fitting = next((wish for wish in wishes if 0 < cell_len(wish) <= room), " " if cell["touches"] else "·")
        return [(fitting, "" if glyph or name in self._jumps else "not bold" if cell["colour"] else "#77705f")]

    def _content(self, name: str, room: int, with_backs: bool = True) -> list[Stroke]:
        items = [item for item in self._view["cells"].get(name, []) if with_backs or item.get("card", "") is not None]
        values, painter = list(self._values(name)), self._painter
        wishes = [[*map(painter.item, items), *values], [*spaced(painter.counted(items), ""), *values]]
        content = next((wish for wish in wishes if width_of(wish) <= room), None)
        if content is None:
            self.crowded.append(name)
            content = [*(stroke for stroke in wishes[0][:1] if width_of([stroke]) < room), ("+", "bold")]
        if key := self._marks.get(name):
            marked = [[(f"{key}›", MARK), *content]] if content else [[(f"[{key}]", MARK)], [(key, MARK)]]
            return next((wish for wish in marked if width_of(wish) <= room), content)
        return content

    def _values(self, cell: str) -> Iterator[Stroke]:
        if has_tiles(self._scene) and self._scene["variables"]["facing"]["show"] != "none":
            yield from ((_FACINGS.get(way, ""), "bold") for way in self._view["variables"]["facing"].get(cell, []))
        for name, variable in self._scene["variables"].items():
            value = self._view["variables"].get(name)
            if variable["show"] in ("mark", "queue"):
                yield from self._flags(name, value, cell)
            elif variable["per"] == "cell" and variable["show"] != "none" and self._road(cell) is None:
                for each in members(value.get(cell)):
                    word = self._scene["words"].get(each) if isinstance(each, str) else None
                    if each in self._scene["seats"]:
                        yield self._painter.seat(each)[0].lower(), self._painter.seat(each)[1]
                    elif each is True or (word and word["glyph"]):
                        yield (word or variable)["glyph"] or "*", "bold"
                    else:
                        yield self._painter.value(each)

    def _flags(self, name: str, value: object, cell: str) -> Iterator[Stroke]:
        """The next cell of each player's list, by the player's small letter."""
        for owner, cells in value.items() if isinstance(value, dict) else [("", value)]:
            if members(cells)[:1] == [cell]:
                seat = self._scene["seats"].get(owner)
                face = seat or self._scene["variables"][name]
                yield (f"⚑{seat['letter'].lower()}" if seat else face["glyph"] or "⚑"), style_of(face)

    def _road(self, cell: str) -> list[str] | None:
        for name, variable in self._scene["variables"].items():
            if variable["show"] == "road" and variable["per"] == "cell":
                word = self._scene["words"].get(str(self._view["variables"][name].get(cell)))
                if word and road_sign(word["joins"]):
                    return word["joins"]
        return None

    def _draw_road(self, name: str, cell: Cell) -> None:
        """A road fills the gaps too, so that roads which meet are seen to."""
        if (joins := self._road(name)) is None:
            return
        x, y, width, _ = self._area(cell)
        is_shaded = (cell["column"] + cell["row"]) % 2  # with no gaps, only shade tells one tile from the next
        style, middle = _SHADE if is_shaded else style_of(cell), (width - 1) // 2
        west, east = ("━" if side in joins else " " for side in ("west", "east"))
        self._canvas.put(x, y, [(west * middle + (road_sign(joins) or "") + east * (width - middle), style)])
        for side, step in (("north", -1), ("south", 1)) if self._scale.height == 3 else ():
            upright = "┃" if side in joins else " "
            self._canvas.put(x, y + step, [(" " * middle + upright + " " * (width - middle), style)])
        # What stands there keeps off the bend, on the side where it hides the least.
        content = self._content(name, width, with_backs=False)
        left, right = content[:1] if width_of(content[:1]) <= middle else [], content
        if self._scale.height == 3:
            self._canvas.put(x + (width + 1 - width_of(content)) // 2, y + (-1 if "south" in joins else 1), content)
        elif left and ("east" in joins or width_of(content) > width - middle):
            self._canvas.put(x + middle - width_of(left), y, left)
            self._put_right(name, x + middle + 1, y, content[1:], width - middle)
        else:
            self._put_right(name, x + middle + 1, y, right, width - middle)

    def _put_right(self, name: str, x: int, y: int, content: list[Stroke], room: int) -> None:
        if width_of(content) > room:
            self.crowded.append(name)
            content = [("+", "bold")]
        self._canvas.put(x, y, content)

    def _draw_zone(self, label: str, zone: Zone, box: Box) -> None:
        _, _, width, height = self._area(box)
        items = self._view["zones"].get(label, [])
        parts = self._painter.zone(zone, items) if items else []
        wishes = [spaced(parts), spaced(parts, ""), spaced(self._painter.counted(items))]
        content = next((wish for wish in wishes if width_of(wish) <= width), None)
        if content is None:
            self.crowded.append(label)
        name = self._painter.wording.name(zone["name"])
        title = [(name if cell_len(name) <= width else zone["glyph"] or "", "")]
        lines = [title, content or []] if height > 1 else [content or title]
        self._fill(box, _pale(zone), lines)

    def _draw_tracks(self) -> None:
        """Joins cells along a row or a column, and those that touch at a corner, through the gaps between them."""
        for edge in self._scene["edges"]:
            (x, y, width, _), (to_x, to_y, to_width, _) = (self._area(self._scene["cells"][edge[end]]) for end in _ENDS)
            x, to_x = x + (width - 1) // 2, to_x + (to_width - 1) // 2
            step = ((to_x > x) - (to_x < x), (to_y > y) - (to_y < y))
            if edge["kind"] == "jump":
                continue
            if all(step):
                if abs(to_x - x) <= self._scale.width and abs(to_y - y) <= self._scale.height:
                    sign = _ARROWS[step] if edge["kind"] == "arrow" else "╲" if step[0] == step[1] else "╱"
                    at = min(x, to_x) - (width - 1) // 2 + width, y + step[1] * (self._scale.height // 2)
                    if self._canvas.is_blank(*at):
                        self._canvas.put(*at, [(sign, edge["colour"])])
                continue
            sign = _ARROWS[step] if edge["kind"] == "arrow" else "─" if y == to_y else "│"
            for distance in range(1, abs(to_x - x) + abs(to_y - y)):
                if self._canvas.is_blank(x + step[0] * distance, y + step[1] * distance):
                    self._canvas.put(x + step[0] * distance, y + step[1] * distance, [(sign, edge["colour"])])


_ENDS: tuple[Literal["from"], Literal["to"]] = ("from", "to")


def _pale(zone: Zone) -> str:
    return f"#1c1c1c on {lighter(zone['colour'])}" if zone["colour"] else style_of(zone)


def _digits(name: str) -> str:
    return name[len(name.rstrip("0123456789")) :]


def _is_in_column(cell: str, letter: str) -> bool:
    return bool(_digits(cell)) and cell == letter + _digits(cell)


def has_tiles(scene: Scene) -> bool:
    return any(item["sides"] for item in (*scene["pieces"].values(), *scene["cards"].values()))


def members(value: object) -> list[Any]:
    return [each for each in (value if isinstance(value, list) else [value]) if each is not None and each is not False]
