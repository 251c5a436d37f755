"""A tile that turns, as text: each side is the initial of what is on it."""

from patamat.cli.presentation.scene.faces import ink_on
from patamat.cli.terminal.canvas import Stroke, width_of
from patamat.cli.terminal.paint import Painter, Seen, road_sign


def tile_lines(painter: Painter, tile: Seen, width: int, is_tall: bool) -> list[list[Stroke]]:
    """No lines if it does not fit. In a single line, arrows tell north from south."""
    sides, words = painter.turned(tile) or [], painter.scene["words"]
    if len(sides) != 4:
        return []
    north, east, south, west = (
        (word["initial"].lower(), f"{ink_on(word['tint'])} on {word['tint']}") if (word := words.get(it)) else (it, "")
        for it in sides
    )
    if not is_tall:
        line = [west, ("↑", ""), north, ("↓", ""), south, east]
        return [line] if width_of(line) <= width else []
    roads = [way for way, it in zip(painter.scene["sides"], sides, strict=True) if it in words and words[it]["is_road"]]
    middle = (width - 1) // 2
    left, right = middle - width_of([west]), width - middle - 1 - width_of([east])
    if min(left, right) < 0:
        return []
    arms = ("━" if "west" in roads else " ") * left, ("━" if "east" in roads else " ") * right
    top, bottom = ([(" " * middle, ""), it, (" " * (width - middle - width_of([it])), "")] for it in (north, south))
    return [top, [west, (arms[0] + (road_sign(roads) or "·") + arms[1], ""), east], bottom]
