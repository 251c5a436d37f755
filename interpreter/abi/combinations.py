"""Numbers the ways to spell several values as one word, such as `1+4`, by counting them and with no list of them."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping

from patamat.dsl import limits
from patamat.dsl.model.types import Sort

JOINER = "+"
EMPTY = "none"


class TooMany(Exception):
    pass


class Combinations:
    """Shorter words come first, and those of one length as in a dictionary whose letters are the names."""

    def __init__(self, spelt: Mapping[tuple[Sort, int], str], most: int, distinct: bool) -> None:
        """Values that are spelt alike have one name, which a word can have as often as there are such values."""
        self.spelt, self.most, self.distinct = spelt, most, distinct
        copies = Counter(spelt[value] for value in sorted(spelt))
        self.names = list(copies)
        self.ranks = {name: rank for rank, name in enumerate(self.names)}
        self._copies = [count if distinct else most for count in copies.values()]
        #: By length and rank: how many words have only the names from that rank on.
        self.ways = [[1] * (len(copies) + 1)]
        #: By length: how many words have at most that length.
        self.ends = [1]
        for length in range(1, most + 1):
            ways = [0] * (len(copies) + 1)
            for rank, often in reversed(list(enumerate(self._copies))):
                too_often = self.ways[length - often - 1][rank + 1] if length > often else 0
                ways[rank] = ways[rank + 1] + self.ways[-1][rank] - too_often
            self.ways.append(ways)
            self.ends.append(self.ends[-1] + ways[0])
            if self.ends[-1] > limits.MOVE_NUMBERS:
                raise TooMany

    def __len__(self) -> int:
        return self.ends[-1]

    def __or__(self, other: "Combinations") -> "Combinations":
        return Combinations({**self.spelt, **other.spelt}, max(self.most, other.most), self.distinct and other.distinct)

    def __getitem__(self, index: int) -> str:
        length = bisect_right(self.ends, index)
        later, rank, names = self.ends[length] - 1 - index, 0, []
        for left in range(length, 0, -1):
            while self.ways[left][rank + 1] > later:
                rank += 1
            later -= self.ways[left][rank + 1]
            names.append(self.names[rank])
        return JOINER.join(names) or EMPTY

    def index(self, text: str) -> int | None:
        """The last index of its length, less the words that have a later name at one of its places."""
        ranks = [self.ranks.get(name, -1) for name in text.split(JOINER)] if text != EMPTY else []
        if -1 in ranks or len(ranks) > self.most or ranks != sorted(ranks):
            return None
        if any(count > self._copies[rank] for rank, count in Counter(ranks).items()):
            return None
        return self.ends[len(ranks)] - 1 - sum(self.ways[len(ranks) - at][rank + 1] for at, rank in enumerate(ranks))

    def in_order(self, text: str) -> str:
        return JOINER.join(sorted(text.split(JOINER), key=lambda name: self.ranks.get(name, -1)))
