"""The board as its rules have it: every cell's name, and every edge with its direction and its way."""

from itertools import cycle

from patamat.cli.presentation.scene.format import Scene
from patamat.cli.presentation.scene.markup import Markup, tag
from patamat.cli.presentation.scene.picture import OUTLINE, Point, arrow, canvas, words
from patamat.dsl.look.colours import COLOURS, darker, lighter
from patamat.dsl.model.world import World

#: Stands in each diagram, so that a later one may overwrite it.
SIGNATURE = "patamat draw"
_STEP, _RADIUS, _MARGIN, _LINE = 190, 40, 50, 40
_WAY_COLOURS = ("black", "purple", "orange", "teal", "pink", "brown", "dark-blue", "dark-green", "dark-red", "gold")


def diagram(world: World, scene: Scene) -> str:
    board, things = world.board, world.things
    at = {name: (cell["x"] * _STEP, cell["y"] * _STEP) for name, cell in scene["cells"].items()}
    keys, colours = _keys(world), _colours(world, scene)
    bundles: dict[tuple[str, str, bool], list[int]] = {}
    for way in board.drawn:
        for here, there in board.edges[way]:
            bundles.setdefault((things[here].name, things[there].name, way in board.jumps), []).append(way)
    arrows, labels = [], []
    for (start, end, jumps), ways in bundles.items():
        # Each way has an arrow of its own. Where others come back, all keep to their left.
        first = 60 if jumps else 28 if (end, start, jumps) in bundles else -11 * (len(ways) - 1)
        for index, way in enumerate(ways):
            line, middle = _edge(at[start], at[end], first + 22 * index, colours[way])
            arrows.append(tag("g", tag("title", f"{things.label(way)}: {start} → {end}"), line, data_way=keys[way]))
        labels.append(_label(" ".join(keys[way] for way in ways), at[start], at[end], middle))
    top = scene["height"] * _STEP + _LINE
    legend = [
        _legend(f"{keys[way]}: {things.label(way)}", colours[way], top + _LINE * row) for row, way in enumerate(keys)
    ]
    width = max([scene["width"] * _STEP, *(16 * len(things.label(way)) + 170 for way in keys)]) + 2 * _MARGIN
    height = top + _LINE * len(legend) + _MARGIN
    return canvas(
        (-_MARGIN, -_MARGIN, width, height),
        scene["title"],
        tag("desc", SIGNATURE),
        tag("rect", x=-_MARGIN, y=-_MARGIN, width=width, height=height, fill="#ffffff"),
        _scan(scene, scene["images"][scene["image"]]) if scene["image"] else None,
        arrows,
        [_cell(name, at[name], cell["colour"]) for name, cell in scene["cells"].items()],
        labels,
        legend,
    )


def _scan(scene: Scene, address: str) -> list[Markup]:
    """The board's image, ruled every ten per cent, so that the numbers for `at` can be read off it."""
    width, height = scene["width"] * _STEP, scene["height"] * _STEP
    parts = [tag("image", width=width, height=height, href=address, preserveAspectRatio="none", opacity=0.6)]
    for share in range(0, 101, 10):
        x, y = width * share / 100, height * share / 100
        parts.append(tag("path", d=f"M{x:.1f} 0V{height:.1f}M0 {y:.1f}H{width:.1f}", stroke=OUTLINE, opacity=0.5))
        parts += [words(str(share), at, 26, _MARGIN, OUTLINE) for at in ((x, -_MARGIN / 2), (-_MARGIN / 2, y))]
    return parts


def _keys(world: World) -> dict[int, str]:
    """What stands for each way beside an edge: a number, or the initials of a direction."""
    board = world.board
    initials = {way: "".join(word[0] for word in name.upper().split("-")) for name, way in board.compass.items()}
    return {way: initials.get(way, str(number)) for number, way in enumerate(board.drawn, 1)}


def _colours(world: World, scene: Scene) -> dict[int, str]:
    spare, colours = cycle(_WAY_COLOURS), {}
    for way in world.board.drawn:
        owner = scene["words"].get(world.things[world.things[way].owner].name)
        if owner and owner["colour"]:
            colours[way] = darker(owner["colour"]) if owner["ink"] != "#ffffff" else owner["colour"]
        else:
            colours[way] = COLOURS["grey" if way in world.board.directions else next(spare)]
    return colours


def _edge(start: Point, end: Point, bend: float, colour: str) -> tuple[Markup, Point]:
    if start == end:
        x, y = start
        return arrow((x - 16, y - _RADIUS), (x + 16, y - _RADIUS), 80, 0, 2.5, colour)
    return arrow(start, end, bend, _RADIUS + 3, 2.5, colour)


def _label(text: str, start: Point, end: Point, middle: Point) -> Markup:
    """On a single arrow, and to the left of several. Diagonals cross in the middle, so theirs comes earlier."""
    along = complex(*end) - complex(*start) or 1
    along /= abs(along)
    aside = 11 + 4.5 * len(text) * abs(along.imag) if " " in text else 0
    at = complex(*middle) - along * (aside * 1j + 80 * abs(along.real * along.imag))
    halo = {"stroke": "#ffffff", "stroke_width": "7", "paint_order": "stroke"}
    return words(text, (at.real, at.imag), 16, _STEP, OUTLINE, **halo)


def _cell(name: str, at: Point, colour: str | None) -> Markup:
    body = tag(
        "circle", cx=at[0], cy=at[1], r=_RADIUS, fill=lighter(colour or "#ffffff"), stroke=OUTLINE, stroke_width=2
    )
    return tag("g", body, words(name, at, 28, 2 * _RADIUS - 6, "#000000"), data_cell=name)


def _legend(text: str, colour: str, y: float) -> Markup:
    line, _ = arrow((0, y), (70, y), 0, 0, 4, colour)
    return tag("g", line, tag("text", text, x=85, y=y + 9, font_size=26, text_anchor="start"))
