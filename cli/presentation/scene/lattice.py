"""Lays any graph out on a lattice, one cell to a square, and always in the same way.

Each connected part is tried as a winding track, as a frame, as a star and by `springs`. The tidiest wins.
"""

from collections import deque
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import count
from math import ceil, dist, inf, sqrt

import networkx as nx

from patamat.cli.presentation.scene.springs import Links, as_graph, spread

Square = tuple[int, int]
Placed = dict[str, Square]
_LONGEST_ROW = 12
_MOST_EDGES = 5_000  # no layout of more is tidy, so none is searched for
_POLISHED = 2_500  # cells times ends of edges
_AROUND = [(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1) if x or y]


def arrange(links: Links, stretches: list[list[str]]) -> Placed:
    """`stretches` are the unbroken runs of cells that the file wrote. A ring's ends where it began."""
    return _shelved([_tidiest(part, stretches) for part in _parts(links)])


def ring_of(links: Links) -> list[str]:
    """The cells in order, if the whole board is one ring."""
    if len(links) < 3 or any(len(others) != 2 for others in links.values()):
        return []
    ring = _chain(links, next(iter(links)))
    return ring if len(ring) == len(links) else []


def attach(links: Links, placed: Placed, taken: set[Square]) -> Placed:
    """Adds the other cells: beside their neighbours, or below the board if they are not joined to it."""
    placed = _grown(links, placed, taken)
    rest = {name: others for name, others in links.items() if name not in placed}
    squares = [*taken, *placed.values()]
    left, top = min((x for x, _ in squares), default=0), max((y for _, y in squares), default=-2) + 2
    return placed | {name: (left + x, top + y) for name, (x, y) in arrange(rest, []).items()}


def _parts(links: Links) -> Iterator[Links]:
    for reached in nx.weakly_connected_components(as_graph(links)):
        yield {member: others for member, others in links.items() if member in reached}


def _chain(links: Links, start: str) -> list[str]:
    chain = {start: None}
    while onward := [other for other in links[next(reversed(chain))] if other not in chain]:
        chain[onward[0]] = None
    return list(chain)


def _tidiest(links: Links, stretches: list[list[str]]) -> Placed:
    if ring := ring_of(links):
        return _frame(ring)
    if all(len(others) <= 2 for others in links.values()):
        return _wound(_chain(links, next(name for name, others in links.items() if len(others) < 2)))
    if sum(map(len, links.values())) > 2 * _MOST_EDGES:
        return _wound(list(links))
    mine = sorted((run for run in stretches if run[0] in links), key=len, reverse=True)
    rings = [run[:-1] for run in mine if run[0] == run[-1] and len(run) == len(set(run)) + 1 > 3]
    hub = max(links, key=lambda name: len(links[name]))
    seeds = [
        *map(_frame, rings[:1]),
        *_nested(rings),
        *(_wound(list(dict.fromkeys(run))) for run in mine[:1]),
        {hub: (0, 0)},
    ]
    tried = [_grown(links, seed, set()) for seed in seeds]
    points = spread(links)
    tried += [_snapped(points, scale) for scale in (1, 1.15, 1.42, 2)]
    tried.sort(key=partial(_untidiness, links))
    small = sum(map(len, links.values())) * len(links) <= _POLISHED
    return (
        min((_polished(links, placed) for placed in tried[:3]), key=partial(_untidiness, links)) if small else tried[0]
    )


def _polished(links: Links, placed: Placed) -> Placed:
    """While an edge runs over a cell, moves single cells by a square wherever that helps."""
    best, before = _untidiness(links, placed), inf
    while best < before and _overrun(links, placed):
        before = best
        for name in links:
            (x, y), taken = placed[name], set(placed.values())
            for moved in [placed | {name: (x + a, y + b)} for a, b in _AROUND if (x + a, y + b) not in taken]:
                if (untidiness := _untidiness(links, moved)) < best:
                    best, placed = untidiness, moved
    return placed


def _wound(track: list[str]) -> Placed:
    """From the lower left, to and fro. A short track has room for a gap between its rows."""
    if len(track) <= _LONGEST_ROW:
        return {name: (index, 0) for index, name in enumerate(track)}
    gap = len(track) <= 72
    width = ceil(sqrt(len(track) * (1 + gap))) - gap
    placed = {}
    for index, name in enumerate(track):
        row, step = divmod(index, width + gap)
        column = min(step, width - 1)
        placed[name] = (width - 1 - column if row % 2 else column), -row * (1 + gap) - (step == width)
    return placed


def _frame(ring: list[str]) -> Placed:
    """Clockwise from the top left. A ring of odd length cuts its last corner."""
    half = ceil(len(ring) / 2)
    down = half // 2
    across = half - down
    squares = [(x, 0) for x in range(across)] + [(across, y) for y in range(down)]
    squares += [(across - x, down - y) for x, y in squares]
    if len(ring) % 2:
        squares.remove((0, down))
    return dict(zip(ring, squares, strict=True))


def _nested(rings: list[list[str]]) -> Iterator[Placed]:
    """Rings of one length, each inside the one before, as in Nine Men's Morris."""
    names = [name for ring in rings for name in ring]
    if len(rings) > 1 and len(set(names)) == len(names) == len(rings) * len(rings[0]):
        across, down = (side - 1 for side in _size(_frame(rings[0])))
        unit = 1 if across % 2 or down % 2 else 2
        yield {
            name: ((2 * x - across) * scale // unit, (2 * y - down) * scale // unit)
            for scale, ring in enumerate(reversed(rings), 1)
            for name, (x, y) in _frame(ring).items()
        }


def _nearest_free(aim: tuple[float, float], taken: set[Square], cost: Callable[[Square], float]) -> Square:
    x, y = round(aim[0]), round(aim[1])
    for reach in count(1):
        sides = range(-reach, reach + 1)
        rim = [(x + a, y + b) for b in sides for a in (sides if reach in (1, abs(b)) else (-reach, reach))]
        if free := [square for square in rim if square not in taken]:
            return min(free, key=lambda square: round(cost(square), 6))
    raise AssertionError


def _grown(links: Links, seed: Placed, reserved: set[Square]) -> Placed:
    """Branches grow from the cells that have a place: straight on, clear of others, and inwards if they may choose."""
    placed, taken = dict(seed), reserved | set(seed.values())
    middle = [sum(axis) / len(seed) for axis in zip(*seed.values(), strict=True)]
    heading: dict[str, Square] = {}
    for name, (x, y) in seed.items():  # the end of a track goes on as it came
        if len(behind := [seed[other] for other in links[name] if other in seed]) == 1:
            heading[name] = max(-1, min(1, x - behind[0][0])), max(-1, min(1, y - behind[0][1]))
    waiting = deque(seed)

    def settle(name: str, parent: str) -> None:
        (x, y), (east, south) = placed[parent], heading.get(parent, (0, 0))
        near = [placed[other] for other in links[name] if other in placed]
        end, steps = _rejoins(links, placed, name, parent)
        aim = (x + (end[0] - x) / steps, y + (end[1] - y) / steps) if end else (x + east, y + south)

        def cost(square: Square) -> float:
            beside = [(square[0] + a, square[1] + b) for a, b in _AROUND]
            crowd = sum(other in taken and other not in near for other in beside)
            pull = sum(dist(square, other) for other in near)
            return 4 * pull + 2 * dist(square, aim) + 0.1 * crowd + 0.3 * dist(square, middle)

        square = placed[name] = _nearest_free(aim, taken, cost)
        heading[name] = max(-1, min(1, square[0] - x)), max(-1, min(1, square[1] - y))
        taken.add(square)

    while waiting:
        parent = waiting.popleft()
        for name in links[parent]:
            if name not in placed:
                settle(name, parent)
                waiting.append(name)
    return placed


def _rejoins(links: Links, placed: Placed, name: str, parent: str) -> tuple[Square | None, int]:
    """Where a branch with no forks meets the board again, and after how many steps."""
    steps = 1
    while name not in placed and len(links[name]) == 2:
        name, parent, steps = next(other for other in links[name] if other != parent), name, steps + 1
    return placed.get(name), steps


def _snapped(points: dict[str, complex], scale: float) -> Placed:
    placed: Placed = {}
    taken: set[Square] = set()
    for name in sorted(points, key=lambda name: round(abs(points[name]), 6)):
        aim = points[name].real * scale, points[name].imag * scale
        placed[name] = _nearest_free(aim, taken, partial(dist, aim))
        taken.add(placed[name])
    return placed


def _edges(links: Links, placed: Placed) -> list[tuple[Square, Square]]:
    return [(placed[name], placed[other]) for name in links for other in links[name] if other > name]


@lru_cache(maxsize=4_096)
def _course(east: int, south: int) -> tuple[list[Square], list[Square]]:
    """Counted from an edge's start: the half squares that it passes, and the squares whose cells it would touch."""
    steps = max(abs(east), abs(south))
    halves = [(round(east * step / steps), round(south * step / steps)) for step in range(1, 2 * steps)]
    between = [(round(east * step / steps), round(south * step / steps)) for step in range(1, steps)]
    near = {(x + a, y + b) for x, y in between for a, b in [(0, 0), *_AROUND]} - {(0, 0), (east, south)}
    return halves, [(x, y) for x, y in near if abs(x * south - y * east) < 0.46 * dist((0, 0), (east, south))]


def _overrun(links: Links, placed: Placed) -> int:
    taken = set(placed.values())
    return sum(
        (x + a, y + b) in taken for (x, y), end in _edges(links, placed) for a, b in _course(end[0] - x, end[1] - y)[1]
    )


def _untidiness(links: Links, placed: Placed) -> float:
    """Counts long edges, edges that run over a cell or cross, cells that only seem joined, and sheer size."""
    at, edges = {square: name for name, square in placed.items()}, _edges(links, placed)
    passed = [(2 * x + a, 2 * y + b) for (x, y), end in edges for a, b in _course(end[0] - x, end[1] - y)[0]]
    seeming = sum(
        at[side] not in links[name] for (x, y), name in at.items() for side in ((x + 1, y), (x, y + 1)) if side in at
    )
    length, crossings = sum(dist(*edge) for edge in edges), len(passed) - len(set(passed))
    return round(length + 20 * _overrun(links, placed) + 4 * crossings + seeming / 2 + 2.5 * max(_size(placed)), 6)


def _size(placed: Placed) -> Square:
    xs, ys = zip(*placed.values(), strict=True)
    return max(xs) - min(xs) + 1, max(ys) - min(ys) + 1


def _shelved(parts: list[Placed]) -> Placed:
    """Side by side, in rows. Lone cells need no gap between them."""
    gap = int(any(len(part) > 1 for part in parts))
    sizes = [_size(part) for part in parts]
    room = max([ceil(sqrt(sum((w + gap) * (h + gap) for w, h in sizes))), _LONGEST_ROW // 2, *(w for w, _ in sizes)])
    placed: Placed = {}
    left = top = bottom = 0
    for part, (width, height) in zip(parts, sizes, strict=True):
        if left + width > room:
            left, top = 0, bottom
        least_x, least_y = map(min, zip(*part.values(), strict=True))
        placed |= {name: (left + x - least_x, top + y - least_y) for name, (x, y) in part.items()}
        left, bottom = left + width + gap, max(bottom, top + height + gap)
    return placed
