"""Puts the cells where they are on an image of the board."""

from collections.abc import Mapping
from math import dist
from statistics import StatisticsError, linear_regression, mean, median

from patamat.cli.presentation.scene.format import Box
from patamat.dsl.look.styles import Point

_MOST_ACROSS = 40  # cells that were put on top of each other must not make all pieces vanish


def on_image(boxes: dict[str, Box], pins: Mapping[str, Point], shape: float) -> tuple[dict[str, Box], float, float]:
    """The boxes, and the image's width and height in cells. `shape` is its height for a width of 1.

    What has no pin follows the rest: the layout is stretched over the image so that it fits the pins best.
    """
    pinned = [name for name in pins if name in boxes]
    width = max(box["x"] + box["w"] / 2 for box in boxes.values())
    height = max(box["y"] + box["h"] / 2 for box in boxes.values())
    across, left = _fitted([boxes[name]["x"] for name in pinned], [pins[name][0] for name in pinned], 1 / width)
    down, top = _fitted([boxes[name]["y"] for name in pinned], [pins[name][1] for name in pinned], 1 / height)
    points = {name: pins.get(name) or (left + across * box["x"], top + down * box["y"]) for name, box in boxes.items()}
    points = {name: (min(1, max(0, x)), min(1, max(0, y)) * shape) for name, (x, y) in points.items()}
    whole = [points[name] for name, box in boxes.items() if min(box["w"], box["h"]) >= 1]
    gaps = [min((dist(point, other) for other in whole if other != point), default=1) for point in whole]
    cell = min(max(median(gaps or [1]), 1 / _MOST_ACROSS), min(1, shape) / 3)
    moved: dict[str, Box] = {
        name: {**box, "x": round(points[name][0] / cell, 3), "y": round(points[name][1] / cell, 3)}
        for name, box in boxes.items()
    }
    return moved, round(1 / cell, 3), round(shape / cell, 3)


def _fitted(laid: list[float], pinned: list[float], usual: float) -> tuple[float, float]:
    """The scale and the offset along one axis. Pins that are all in one line say nothing of the scale."""
    try:
        return linear_regression(laid, pinned)
    except StatisticsError:
        return usual, mean(pinned) - usual * mean(laid) if laid else 0
