"""The names by which a house rule can replace or remove each part of a game."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations

from patamat.dsl.merge.rules import paths_named

PartPath = tuple[str, ...]


def short_names(paths: Iterable[PartPath]) -> dict[PartPath, str]:
    """The fewest words that mean just that part. A part that no name singles out is left out."""
    paths = list(paths)
    namesakes: dict[str, list[PartPath]] = defaultdict(list)
    for path in paths:
        namesakes[path[-1]].append(path)
    names = {path: _shortest(path, namesakes[path[-1]]) for path in paths}
    return {path: name for path, name in names.items() if name}


def _shortest(path: PartPath, namesakes: list[PartPath]) -> str | None:
    own, *above = reversed(path)
    most = min(len(above), 3)  # beyond that only the whole path is tried, as the choices double with each level
    owners = (chosen for count in (*range(most + 1), len(above)) for chosen in combinations(above, count))
    names = (" of ".join([own, *chosen]) for chosen in owners)
    return next((name for name in names if paths_named(name, namesakes) == [path]), None)
