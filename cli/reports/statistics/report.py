"""A report's content, which the terminal and the page each lay out in their own way."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count

from patamat.interpreter.simulation.intervals import Estimate


@dataclass(frozen=True)
class Row:
    cells: Sequence[str]
    #: Drawn beside the cells: a share as a bar, or a difference as an interval about 0.
    gauge: Estimate | None = None


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Row]
    #: How many columns, from the left, hold words and not numbers.
    word_columns: int = 1
    has_differences: bool = False


@dataclass(frozen=True)
class Curves:
    """For each series, an edge at each value of some number."""

    name: str
    values: Sequence[int]
    series: Mapping[str, Sequence[Estimate | None]]


@dataclass(frozen=True)
class Section:
    heading: str
    lead: str = ""
    table: Table | None = None
    #: For each series, how many games had each length.
    lengths: Mapping[str, Mapping[int, int]] = field(default_factory=dict)
    #: Landings in a game, by cell.
    heat: Mapping[str, float] = field(default_factory=dict)
    curves: Curves | None = None
    note: str = ""
    #: The terminal leaves out what only makes sense as a picture, or is too long for it.
    page_only: bool = False


@dataclass(frozen=True)
class Report:
    language: str
    title: str
    subtitle: str
    warnings: Sequence[str]
    sections: Sequence[Section]
    #: What a reader wants to know first.
    verdict: str = ""


@dataclass(frozen=True)
class Bin:
    first: int
    last: int
    #: Of each series' games.
    shares: Sequence[float]


def bins(series: Sequence[Mapping[int, int]], most: int) -> list[Bin]:
    """Bins of one round width. The longest games, too few to show, are gathered in a last and wider one."""
    low, longest = min(map(min, series)), max(map(max, series))
    high = longest if longest - low < most else max(map(_nearly_longest, series))
    widths = (step * 10**power for power in count() for step in (1, 2, 5))
    width = next(width for width in widths if high // width - low // width < most)
    edges = [(first, first + width - 1) for first in range(low // width * width, high + 1, width)]
    if longest > edges[-1][1]:
        edges.append((edges[-1][1] + 1, longest))
    totals = [sum(counts.values()) for counts in series]
    return [
        Bin(first, last, [_between(counts, first, last) / total for counts, total in zip(series, totals, strict=True)])
        for first, last in edges
    ]


def _between(counts: Mapping[int, int], first: int, last: int) -> int:
    return sum(n for length, n in counts.items() if first <= length <= last)


def _nearly_longest(counts: Mapping[int, int]) -> int:
    spare = sum(counts.values()) // 200
    return next(length for length in sorted(counts, reverse=True) if (spare := spare - counts[length]) < 0)
