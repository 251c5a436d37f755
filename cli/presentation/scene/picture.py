"""The empty board as SVG. It has no ids and no style sheet, so a page can hold any number of them."""

from collections.abc import Mapping
from math import atan2, cos, hypot, pi, sin

from rich.cells import cell_len

from patamat.cli.presentation.scene.faces import ink_on
from patamat.cli.presentation.scene.format import Box, Cell, Edge, Scene, Zone
from patamat.cli.presentation.scene.markup import Content, Markup, tag
from patamat.dsl.look.colours import darker, lighter, mixed

#: The picture's units for one cell.
UNIT = 100
OUTLINE, HOT = "#4a453c", "#c81e14"
Point = tuple[float, float]


def svg(scene: Scene, heat: Mapping[str, float] | None = None, names: bool = False) -> str:
    """`heat`, from 0 to 1, colours the cells in place of their own colours. `names` prints every cell's name."""
    if not scene["width"]:
        return ""
    cells, edges = scene["cells"], scene["edges"]
    margin = 55 if scene["axes"]["rows"] else 25
    width, height = scene["width"] * UNIT + 2 * margin, scene["height"] * UNIT + 2 * margin
    return canvas(
        (-margin, -margin, width, height),
        scene["title"],
        tag("rect", x=-margin, y=-margin, width=width, height=height, rx=24, fill=scene["background"]),
        [_zone(label, zone, zone["box"]) for label, zone in scene["zones"].items() if zone["box"]],
        [_track(edge, cells) for edge in edges if edge["kind"] != "jump"],
        [
            _cell(name, cell, None if heat is None else heat.get(name, 0), names, scene["background"])
            for name, cell in cells.items()
        ],
        [_chevron(edge, cells) for edge in edges if edge["kind"] == "arrow"],
        tag("g", [_jump(edge, cells) for edge in edges if edge["kind"] == "jump"], data_jumps="", opacity=0.85),
        _axes(scene),
    )


def canvas(view: tuple[float, float, float, float], title: str, *content: Content) -> Markup:
    return tag(
        "svg",
        content,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=" ".join(f"{round(number, 2):g}" for number in view),
        role="img",
        aria_label=title,
        font_family="system-ui, sans-serif",
        text_anchor="middle",
    )


def centre(box: Box) -> Point:
    return box["x"] * UNIT, box["y"] * UNIT


def words(text: str, at: Point, size: float, room: float, colour: str, **more: str | float) -> Markup:
    """A line of text centred on a point, made smaller if it would not fit the room."""
    size = min(size, room / (0.62 * max(cell_len(text), 1)))
    return tag("text", text, x=at[0], y=at[1] + 0.35 * size, font_size=size, fill=colour, **more)


def points(*corners: Point) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in corners)


def arrow_head(tip: Point, angle: float, size: float, colour: str) -> Markup:
    back = [(tip[0] - size * cos(angle + turn), tip[1] - size * sin(angle + turn)) for turn in (-0.5, 0.5)]
    return tag("polygon", points=points(tip, *back), fill=colour)


def arrow(start: Point, end: Point, bend: float, clear: float, width: float, colour: str) -> tuple[Markup, Point]:
    """A curved arrow that keeps `clear` of both points, and its middle."""
    length = hypot(end[0] - start[0], end[1] - start[1]) or 1
    pull = (
        (start[0] + end[0]) / 2 + (end[1] - start[1]) / length * bend,
        (start[1] + end[1]) / 2 - (end[0] - start[0]) / length * bend,
    )

    def short_of(point: Point, distance: float) -> Point:
        share = distance / (hypot(pull[0] - point[0], pull[1] - point[1]) or 1)
        return point[0] + (pull[0] - point[0]) * share, point[1] + (pull[1] - point[1]) * share

    head = 6 + 2.6 * width
    tail, neck, tip = short_of(start, clear), short_of(end, clear + 0.8 * head), short_of(end, clear)
    path = f"M{points(tail)} Q{points(pull, neck)}"
    line = tag("path", d=path, fill="none", stroke=colour, stroke_width=width, stroke_linecap="round")
    middle = (tail[0] + 2 * pull[0] + neck[0]) / 4, (tail[1] + 2 * pull[1] + neck[1]) / 4
    return tag("g", line, arrow_head(tip, atan2(end[1] - pull[1], end[0] - pull[0]), head, colour)), middle


def _rectangle(box: Box, inset: float, radius: float, **paint: str | float) -> Markup:
    (x, y), width, height = centre(box), box["w"] * UNIT - 2 * inset, box["h"] * UNIT - 2 * inset
    return tag("rect", x=x - width / 2, y=y - height / 2, width=width, height=height, rx=radius, **paint)


def _zone(label: str, zone: Zone, box: Box) -> Markup:
    (x, y), colour = centre(box), zone["colour"] or "#b5ab98"
    title = " ".join(filter(None, [zone["glyph"], zone["label"]]))
    frame = _rectangle(box, 6, 22, fill=lighter(colour), stroke=colour, stroke_width=5)
    at = x, y + box["h"] * UNIT / 2 - 26
    return tag("g", frame, words(title, at, 26, box["w"] * UNIT - 30, darker(darker(colour))), data_zone=label)


def _track(edge: Edge, cells: dict[str, Cell]) -> Markup:
    ends = points(centre(cells[edge["from"]]), centre(cells[edge["to"]]))
    return tag("polyline", points=ends, stroke=edge["colour"], stroke_width=20, stroke_linecap="round")


def _chevron(edge: Edge, cells: dict[str, Cell]) -> Markup:
    (x, y), (to_x, to_y) = centre(cells[edge["from"]]), centre(cells[edge["to"]])
    angle = atan2(to_y - y, to_x - x)
    tip = (x + to_x) / 2 + 11 * cos(angle), (y + to_y) / 2 + 11 * sin(angle)
    return arrow_head(tip, angle, 26, darker(darker(edge["colour"])))


def _jump(edge: Edge, cells: dict[str, Cell]) -> Markup:
    start, end = centre(cells[edge["from"]]), centre(cells[edge["to"]])
    return arrow(start, end, 45, 30, 8, edge["colour"])[0]


def _cell(name: str, cell: Cell, heat: float | None, named: bool, background: str) -> Markup:
    (x, y), room = centre(cell), cell["w"] * UNIT - 28
    fill = cell["colour"] or "#fffdf7" if heat is None else mixed("#ffffff", HOT, min(1, max(0, heat)))
    paint: dict[str, str | float] = {"fill": fill, "stroke": OUTLINE, "stroke_width": 2.5}
    if cell["shape"] == "hexagon":
        radius = min(cell["h"], cell["w"] * 2 / 3**0.5) * UNIT / 2
        corners = [(x + radius * sin(turn * pi / 3), y + radius * cos(turn * pi / 3)) for turn in range(6)]
        body = tag("polygon", points=points(*corners), **paint)
    elif cell["shape"] == "square":
        body = _rectangle(cell, 1.5, 6, **paint)
    elif cell["shape"] == "plain" and not heat:
        body, fill = _rectangle(cell, 0, 0, fill=background, fill_opacity=0), background
    else:
        body = _rectangle(cell, 8, min(cell["w"], cell["h"]) * UNIT / 2 - 8, **paint)
    glyph, caption, ink = cell["glyph"], name if named else cell["caption"], ink_on(fill)
    low = y + cell["h"] * UNIT / 2 - 27
    return tag(
        "g",
        tag("title", name if cell["label"] == name else f"{name}: {cell['label']}"),
        body,
        glyph and words(glyph, (x, y - 11 * bool(caption)), 40 if caption else 50, room, ink),
        caption and words(caption, (x, low), 23, room - 14, ink, opacity=0.8),
        data_cell=name,
    )


def _axes(scene: Scene) -> list[Markup]:
    ink, bottom = ink_on(scene["background"]), scene["height"] * UNIT + 26
    labels = [(axis["label"], (axis["x"] * UNIT, bottom)) for axis in scene["axes"]["columns"]]
    for axis in scene["axes"]["rows"]:
        in_row = [cell["x"] for cell in scene["cells"].values() if cell["row"] == axis["row"]]
        left = (min(in_row) - 0.5) * UNIT if scene["pitch"] == 2 else 0
        labels.append((axis["label"], (left - 27, axis["y"] * UNIT)))
    return [words(label, at, 28, 46, ink, opacity=0.7) for label, at in labels]
