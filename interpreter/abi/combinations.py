"""Numbers the ways to spell several values as one word, such as `1+4`."""

from collections import Counter
from collections.abc import Mapping

JOINER = "+"


class TooMany(Exception):
    pass


class Combinations:
    """A tree with a node for each. A word's node is found by stepping down once for each value, lowest first."""

    def __init__(self, names: Mapping[int, str], most: int, distinct: bool, limit: int) -> None:
        """`names` spells each value, in order. Values that are spelt alike have one rank."""
        copies = Counter(names.values())
        by_rank = list(copies)
        ranks = {name: rank for rank, name in enumerate(by_rank)}
        self.ranks = {value: ranks[name] for value, name in names.items()}
        nodes: list[tuple[int, ...]] = [()]
        #: Added to a value's rank, each node's entry gives the node below it.
        self.onward: list[int] = []
        for node in nodes:
            lowest = node[-1] if node else 0
            lowest += distinct and bool(node) and node.count(lowest) == copies[by_rank[lowest]]
            self.onward.append(len(nodes) - lowest)
            if len(node) < most:
                nodes += [(*node, rank) for rank in range(lowest, len(by_rank))]
            if len(nodes) > limit:
                raise TooMany
        self.texts = {node: JOINER.join(map(by_rank.__getitem__, node)) or "none" for node in nodes}
