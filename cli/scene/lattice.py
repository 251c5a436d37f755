"""Lays any graph out on a lattice, one cell to a square, and always in the same way."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import count
from math import ceil, sqrt

Square = tuple[int, int]
#: Each cell's neighbours, in either direction.
Links = dict[str, list[str]]


def arrange(links: Links) -> dict[str, Square]:
    return attach(links, {}, set())


def ring_of(links: Links) -> list[str]:
    return []


def attach(links: Links, placed: dict[str, Square], taken: set[Square]) -> dict[str, Square]:
    placed = dict(placed)
    top = max((y for _, y in taken), default=-1) + 1
    for index, name in enumerate(name for name in links if name not in placed):
        row, column = divmod(index, 10)
        placed[name] = (9 - column if row % 2 else column), top + row
    return placed
