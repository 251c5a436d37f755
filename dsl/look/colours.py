"""The colours that a `look` can name. Each becomes `#rrggbb`, so no other text reaches a style."""

import re

from patamat.dsl.diagnostics import unknown
from patamat.dsl.read.nodes import Node, as_scalar

_PLAIN = {
    "red": "#d93a32",
    "orange": "#f08a24",
    "yellow": "#f5cd2f",
    "green": "#2f9e55",
    "teal": "#1a9c9c",
    "blue": "#2f6fd6",
    "purple": "#8a4fc4",
    "pink": "#ec7fb0",
    "brown": "#94623a",
    "beige": "#e6cfa3",
    "gold": "#c9971c",
    "grey": "#8b9098",
    "black": "#26282c",
    "white": "#ffffff",
}


def channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def mixed(colour: str, other: str, share: float) -> str:
    pairs = zip(channels(colour), channels(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def lighter(colour: str) -> str:
    return mixed(colour, "#ffffff", 0.62)


def darker(colour: str) -> str:
    return mixed(colour, "#000000", 0.35)


COLOURS = _PLAIN | {
    f"{prefix}-{name}": shade(colour)
    for prefix, shade in (("light", lighter), ("dark", darker))
    for name, colour in _PLAIN.items()
    if name not in ("black", "white")
}


def read_colour(node: Node) -> str:
    text = as_scalar(node, "a colour").text
    if re.fullmatch("#[0-9a-fA-F]{6}", text):
        return text.lower()
    if text not in COLOURS:
        otherwise = 'Write a name such as `red` or `light-blue`, or `"#rrggbb"` in its quotes.'
        raise unknown("unknown-name", node.span, text, f"`{text}` is not a colour.", COLOURS, otherwise)
    return COLOURS[text]
