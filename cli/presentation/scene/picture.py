"""The empty board as SVG. It has no ids and no style sheet, so a page can hold any number of them."""

from cmath import rect
from collections.abc import Mapping
from math import atan2, cos, hypot, pi, radians, sin

from rich.cells import cell_len

from patamat.cli.presentation.scene.faces import ink_on
from patamat.cli.presentation.scene.format import Box, Cell, Edge, Scene, Zone
from patamat.cli.presentation.scene.markup import Content, Markup, tag
from patamat.dsl.look.colours import darker, lighter, mixed

#: The picture's units for one cell.
UNIT = 100
OUTLINE, HOT = "#4a453c", "#c81e14"
#: Text on a board that fills the width of a small phone is at least so many pixels high.
_PHONE, _LEAST_PIXELS = 350, 10
_CROWDED = 32  # units of such text, beyond which a cell has no room for it under a picture
_TIP = 50  # the room that a triangle leaves for its name
_LETTER = 0.62  # how wide a letter is for its height
Point = tuple[float, float]


def svg(scene: Scene, heat: Mapping[str, float] | None = None, names: bool = False) -> str:
    """`heat`, from 0 to 1, colours the cells in place of their own colours. `names` prints every cell's name."""
    if not scene["width"]:
        return ""
    cells, edges = scene["cells"], [] if scene["image"] else scene["edges"]
    least = least_text(scene)
    has_axes, margin = scene["axes"]["rows"] and not scene["image"], margin_of(scene)
    width, height = scene["width"] * UNIT + 2 * margin, scene["height"] * UNIT + 2 * margin
    return canvas(
        (-margin, -margin, width, height),
        scene["title"],
        tag("rect", x=-margin, y=-margin, width=width, height=height, rx=24, fill=scene["background"]),
        _image(scene, scene["image"], (0, 0, width, height), "none"),
        [_zone(scene, label, zone, zone["box"], least) for label, zone in scene["zones"].items() if zone["box"]],
        [_track(edge, cells) for edge in edges if edge["kind"] != "jump"],
        [
            _cell(scene, name, None if heat is None else heat.get(name, 0), names, least)
            for name in sorted(cells, key=lambda name: cells[name]["shape"] == "dot")
        ],
        [_chevron(edge, cells) for edge in edges if edge["kind"] == "arrow"],
        tag("g", [_jump(edge, cells) for edge in edges if edge["kind"] == "jump"], data_jumps="", opacity=0.85),
        _axes(scene, max(28, least)) if has_axes else None,
    )


def margin_of(scene: Scene) -> float:
    return 0 if scene["image"] else 25 + max(28, least_text(scene)) if scene["axes"]["rows"] else 25


def least_text(scene: Scene) -> float:
    return _LEAST_PIXELS * (scene["width"] + 1) * UNIT / _PHONE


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
    size = min(size, room / (_LETTER * max(cell_len(text), 1)))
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


def _image(scene: Scene, key: str | None, frame: tuple[float, float, float, float], fit: str) -> Content:
    """The page holds each image once, so it leaves the addresses out here, and finds them by `data-image`."""
    (x, y, width, height), address = frame, scene["images"].get(key or "")
    return key and tag(
        "image", x=x, y=y, width=width, height=height, preserveAspectRatio=fit, href=address, data_image=key
    )


def _zone(scene: Scene, label: str, zone: Zone, box: Box, least: float) -> Markup:
    (x, y), colour, size = centre(box), zone["colour"] or "#b5ab98", max(26, least)
    title, room = " ".join(filter(None, [zone["glyph"], zone["label"]])), box["w"] * UNIT - 14
    fitting = next((text for text in (title, zone["label"], zone["glyph"]) if _fits(text, least, room)), None)
    frame = _rectangle(box, 6, 22, fill=lighter(colour), stroke=colour, stroke_width=5)
    at = x, y + box["h"] * UNIT / 2 - 14 - size / 2
    name = fitting and words(fitting, at, size, room, darker(darker(colour)))
    return tag("g", None if scene["image"] else [frame, name], data_zone=label)


def _fits(text: str | None, size: float, room: float) -> bool:
    return bool(text) and _LETTER * size * cell_len(text or "") <= room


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


def _cell(scene: Scene, name: str, heat: float | None, named: bool, least: float) -> Markup:
    cell = scene["cells"][name]
    fill = cell["colour"] or "#fffdf7" if heat is None else mixed("#ffffff", HOT, min(1, max(0, heat)))
    is_painted = cell["painted"] or bool(heat) or named
    if is_painted and (cell["shape"] != "plain" or heat):
        body = _body(cell, fill, is_coloured=bool(cell["colour"] or heat), inset=4 if least > _CROWDED else 8)
    else:
        body, fill = _rectangle(cell, 0, 0, fill=scene["background"], fill_opacity=0), scene["background"]
    ink = ink_on(scene["background"] if cell["stack"] else fill)
    (x, y), width, height = centre(cell), cell["w"] * UNIT - 16, cell["h"] * UNIT - 16
    picture = _image(scene, cell["image"], (x - width / 2, y - height / 2, width, height), "xMidYMid")
    return tag(
        "g",
        tag("title", name if cell["label"] == name else f"{name}: {cell['label']}"),
        body,
        (picture or _signs(cell, name if named else cell["caption"], ink, least)) if is_painted else None,
        data_cell=name,
    )


def _body(cell: Cell, fill: str, is_coloured: bool, inset: float) -> Markup:
    (x, y), shape, block = centre(cell), cell["shape"], cell["block"]
    paint: dict[str, str | float] = {"fill": fill, "stroke": OUTLINE, "stroke_width": 2.5}
    if shape == "hexagon":
        radius = min(cell["h"], cell["w"] * 2 / 3**0.5) * UNIT / 2
        corners = [(x + radius * sin(turn * pi / 3), y + radius * cos(turn * pi / 3)) for turn in range(6)]
        return tag("polygon", points=points(*corners), **paint)
    if cell["stack"]:
        (east, south), width, height = cell["stack"], cell["w"] * UNIT / 2, cell["h"] * UNIT / 2
        base = [(x + (side * south - east) * width, y + (side * east - south) * height) for side in (-1, 1)]
        return tag("polygon", points=points(*base, (x + east * (width - _TIP), y + south * (height - _TIP))), **paint)
    if shape == "dot":
        return tag("circle", cx=x, cy=y, r=10, fill=fill if is_coloured else OUTLINE)
    if shape == "line":
        half = rect(0.35 * block["w"] * UNIT, radians(block["angle"]))
        ends = points((x - half.real, y - half.imag), (x + half.real, y + half.imag))
        return tag("polyline", points=ends, stroke=fill if is_coloured else "#cfc5ae", stroke_width=4)
    if shape == "square":
        return _rectangle(cell, 1.5, 6, **paint)
    return _rectangle(cell, inset, min(cell["w"], cell["h"]) * UNIT / 2 - inset, **paint)


def _signs(cell: Cell, caption: str | None, ink: str, least: float) -> Content:
    """Where cells are so small that a picture and a name cannot both be read, the picture wins."""
    (x, y), room, glyph = centre(cell), cell["w"] * UNIT - 14, cell["glyph"]
    if cell["stack"]:  # beyond the tip
        x, y = (
            x + cell["stack"][0] * (cell["w"] * UNIT - _TIP) / 2,
            y + cell["stack"][1] * (cell["h"] * UNIT - _TIP) / 2,
        )
    if not (glyph or cell["arrows"]):
        return caption and words(caption, (x, y), max(30, 1.1 * least), room, ink, opacity=0.8)
    caption = None if least > _CROWDED else caption
    middle, large = (x, y - 13 * bool(caption)), 40 if caption else 56
    return [
        words(glyph, middle, large, room - 8, ink) if glyph else _arrows(cell["arrows"], middle, large, ink),
        caption and words(caption, (x, y + cell["h"] * UNIT / 2 - 27), max(23, least), room - 14, ink, opacity=0.8),
    ]


def _arrows(angles: list[int], middle: Point, size: float, ink: str) -> list[Markup]:
    """Those of a junction fork from one point."""
    is_fork = len(angles) > 1
    steps = [rect((0.72 if is_fork else 0.6) * size, radians(angle)) for angle in angles]
    tail = complex(*middle) - sum(steps) / len(steps) * (0.5 if is_fork else 1)
    tips = [tail + step * (1.4 if is_fork else 2) for step in steps]
    width = size / (10 if is_fork else 7)
    return [arrow((tail.real, tail.imag), (tip.real, tip.imag), 0, 0, width, ink)[0] for tip in tips]


def _axes(scene: Scene, size: float) -> list[Markup]:
    ink, bottom = ink_on(scene["background"]), scene["height"] * UNIT + 12 + size / 2
    labels = [(axis["label"], (axis["x"] * UNIT, bottom)) for axis in scene["axes"]["columns"]]
    for axis in scene["axes"]["rows"]:
        in_row = [cell["x"] for cell in scene["cells"].values() if cell["row"] == axis["row"]]
        left = (min(in_row) - 0.5) * UNIT if scene["pitch"] == 2 else 0
        labels.append((axis["label"], (left - 13 - size / 2, axis["y"] * UNIT)))
    return [words(label, at, size, 2 * size, ink, opacity=0.7) for label, at in labels]
