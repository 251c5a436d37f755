"""What a `look` can say of one thing, and how that is written."""

import re
import unicodedata
from dataclasses import dataclass, fields, replace

from patamat.dsl.diagnostics import fault, unknown
from patamat.dsl.look.colours import read_colour
from patamat.dsl.model.board import COMPASS
from patamat.dsl.parse.outline import choice
from patamat.dsl.read.nodes import Block, Items, Node, Scalar, as_block, as_list, as_scalar

#: The keys that each section's entries may have, beside `title` and `text`.
KEYS = {
    "seats": ("colour", "glyph"),
    "cells": ("colour", "glyph", "image", "shape", "show", "arrow", "at"),
    "ways": ("colour", "show"),
    "zones": ("colour", "glyph", "show", "sorted-by", "ends", "from", "at"),
    "pieces": ("colour", "glyph", "image", "shape"),
    "cards": ("colour", "glyph", "image", "shape"),
    "dice": ("colour", "show"),
    "variables": ("colour", "glyph", "show"),
    "words": ("colour", "glyph", "joins", "show"),
}
#: These are about words, and have readers of their own.
WORDING_KEYS = ("tells", "asks", "offers", "forms")
LOOK_KEYS = ("map", "background", "age", "image", *KEYS, *WORDING_KEYS)
_ITEM_SHAPES = ("pawn", "disc", "plain", "block", "card", "domino")
SHAPES = {
    "cells": ("circle", "square", "hexagon", "triangle", "line", "dot", "plain"),
    "pieces": _ITEM_SHAPES,
    "cards": _ITEM_SHAPES,
}
SHOWS = {
    "cells": ("name", "number", "none"),
    "ways": ("line", "arrow", "jump", "none"),
    "zones": ("row", "fan", "cascade", "pile", "count", "trick", "chain", "none"),
    "dice": ("value", "none"),
    "variables": ("value", "dice", "flaps", "sheet", "road", "mark", "queue", "none"),
    "words": ("area", "road"),
}
GLYPH_WIDTH = 3
_JOINER = "\u200d"

#: From the left and from the top of the board's image, each from 0 to 1.
Point = tuple[float, float]


@dataclass(frozen=True)
class Style:
    """What `look` says about one thing. Whatever it leaves open is empty."""

    #: Two of them alternate, as on a chessboard.
    colour: tuple[str, ...] = ()
    glyph: str | None = None
    #: A key of `Look.images`.
    image: str | None = None
    shape: str | None = None
    show: str | None = None
    joins: tuple[str, ...] = ()
    #: The ways along which a cell points.
    arrow: tuple[int, ...] = ()
    at: Point | None = None
    #: Names of attributes, of words, and of the zone that a chain branches from.
    sorted_by: tuple[str, ...] = ()
    ends: tuple[str, ...] = ()
    from_: str | None = None
    #: The seat of a line that is said for each player.
    seat: str | None = None
    #: The blocks that hold its prose, for `nodes.prose`.
    title: Block | None = None
    text: Block | None = None

    def over(self, base: "Style") -> "Style":
        return replace(base, **{key: value for key, value in vars(self).items() if value})

    def without(self, keys: list[str]) -> "Style":
        names = {key.replace("-", "_") for key in keys}
        return replace(self, **{it.name: it.default for it in fields(self) if it.name.rstrip("_") in names})  # type: ignore[arg-type]


def is_none(node: Node | None) -> bool:
    return isinstance(node, Scalar) and node.text.strip() == "none"


def written_style(part: str, node: Node) -> tuple[Block, list[str]]:
    """The lines that say something, and the keys that `none` takes away. `show: none` says something."""
    block = as_block(node, "a look such as `{colour: red}`").allow(KEYS[part], f"the look of {part}")
    taken = [it.key.text for it in block if is_none(it.value) and (it.key.text != "show" or part == "words")]
    return Block(block.span, [entry for entry in block.entries if entry.key.text not in taken]), taken


def read_style(part: str, block: Block) -> Style:
    """All that can be read without knowing the game."""
    colours, glyph = as_list(block.get("colour")), block.get("glyph")
    if len(colours) > (2 if part == "cells" else 1):
        raise fault("several", colours[-1].span, "Give one colour. Only cells can have two, which then alternate.")
    sides = [as_scalar(side, "a side such as `north`") for side in as_list(block.get("joins"))]
    for side in sides:
        if side.text not in COMPASS:
            raise unknown("unknown-name", side.span, side.text, f"`{side.text}` is not a direction.", COMPASS)
    return Style(
        colour=tuple(map(read_colour, colours)),
        glyph=_glyph(glyph) if glyph else None,
        shape=choice(block, "shape", SHAPES[part]) if block.get("shape") else None,
        show=choice(block, "show", SHOWS[part]) if block.get("show") else None,
        joins=tuple(side.text for side in sides),
        title=block if block.get("title") else None,
        text=block if block.get("text") else None,
    )


def _glyph(node: Node) -> str:
    text = as_scalar(node, "a letter, a sign or an emoji").text.strip()
    kinds = [unicodedata.category(character) for character in text if character != _JOINER]
    width = sum(kind not in ("Mn", "Me", "Sk") for kind in kinds) - text.count(_JOINER)
    unprintable = any(kind in ("Cc", "Cf", "Cs", "Zl", "Zp") for kind in kinds)
    if unprintable or not text or width > GLYPH_WIDTH or len(text) > 4 * GLYPH_WIDTH:
        raise fault("wrong-type", node.span, f"A glyph is an emoji, or 1 to {GLYPH_WIDTH} letters or signs.")
    return text


def read_points(node: Node, count: int) -> list[Point]:
    """Where `at` puts so many things: each on a point of its own, or evenly between two."""
    nodes = as_list(node)
    points = [_point(each) for each in nodes] if nodes and isinstance(nodes[0], Items) else [_point(node)]
    if len(points) == 2 < count:
        (x, y), (to_x, to_y) = points
        return [(x + (to_x - x) * step / (count - 1), y + (to_y - y) * step / (count - 1)) for step in range(count)]
    if len(points) != count:
        message = f"This line is about {count} places, and `at` gives {len(points)}."
        raise fault("several", node.span, f"{message} Give a point for each, or just for the first and the last.")
    return points


def _point(node: Node) -> Point:
    texts = [each.text for each in as_list(node) if isinstance(each, Scalar)]
    numbers = [float(text.rstrip("% ")) for text in texts if re.fullmatch(r"[0-9]{1,3}(\.[0-9]+)? ?%?", text)]
    if len(numbers) != 2 or len(as_list(node)) != 2 or max(numbers) > 100:
        message = "A point is two numbers from 0 to 100, such as `[12, 40.5]`"
        raise fault("wrong-type", node.span, f"{message}: per cent of the image, from its left and from its top.")
    return numbers[0] / 100, numbers[1] / 100
