"""Spreads a connected graph over the plane, so that cells lie as far apart as there are steps between them.

networkx's layouts need numpy and scipy, which would be most of an installation.
"""

from cmath import phase, rect
from itertools import islice
from math import sqrt
from random import Random

import networkx as nx

#: Each cell's neighbours, in either direction.
Links = dict[str, list[str]]
_ROUNDS = 30
_LANDMARKS = 8
_SPRINGS = 12_000


def as_graph(links: Links) -> "nx.DiGraph[str]":
    """Directed, so that each cell's neighbours keep their order."""
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_nodes_from(links)
    graph.add_edges_from((name, other) for name, others in links.items() for other in others)
    return graph


def _distances(graph: "nx.DiGraph[str]", start: str, most: int | None = None) -> dict[str, int]:
    """The steps to the `most` nearest cells, nearest first."""
    layers = enumerate(nx.bfs_layers(graph, [start]))
    return dict(islice(((name, steps) for steps, layer in layers for name in layer), most))


def spread(links: Links) -> dict[str, complex]:
    """An edge comes out about 1 long, and as many as can be run along the axes."""
    graph = as_graph(links)
    landmarks = _landmarks(graph)
    springs = [
        (name, other, steps)
        for name in links
        for other, steps in _distances(graph, name, max(_SPRINGS // len(links), 13)).items()
        if steps
    ]
    springs += [(mark, other, steps) for mark, far in landmarks.items() for other, steps in far.items() if steps]
    chance, widest = Random(0), max(steps for *_, steps in springs)
    points = {name: complex(chance.random(), chance.random()) for name in links}
    for turn in range(_ROUNDS):
        # Long springs pull first and unfold the whole; then only short ones do, and even it out.
        strength = widest**2 * (0.05 / widest**2) ** (turn / (_ROUNDS - 1))
        chance.shuffle(springs)
        for name, other, steps in springs:
            gap = points[name] - points[other]
            shift = gap * (1 - steps / (abs(gap) or 1)) * min(1, strength / steps**2) / 2
            points[name] -= shift
            points[other] += shift
    return _squared(links, points)


def _landmarks(graph: "nx.DiGraph[str]") -> dict[str, dict[str, int]]:
    """A few cells far from each other, with the steps from each to every cell."""
    found: dict[str, dict[str, int]] = {}
    nearest = _distances(graph, next(iter(graph)))
    for _ in range(_LANDMARKS):
        mark = max(nearest, key=nearest.__getitem__)
        found[mark] = _distances(graph, mark)
        nearest = {name: min(steps, found[mark][name]) for name, steps in nearest.items()}
    return found


def _squared(links: Links, points: dict[str, complex]) -> dict[str, complex]:
    edges = [points[name] - points[other] for name in links for other in links[name]]
    length = sqrt(sum(abs(edge) ** 2 for edge in edges) / len(edges)) or 1
    turn = rect(1 / length, -phase(sum(edge**4 for edge in edges)) / 4)
    middle = sum(points.values()) / len(points)
    origin = min(points.values(), key=lambda point: round(abs(point - middle), 6))
    return {name: (point - origin) * turn for name, point in points.items()}
