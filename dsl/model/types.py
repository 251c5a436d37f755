"""What a value can be: its sort, which things or numbers, and how many of them."""

from collections.abc import Iterable
from enum import StrEnum
from itertools import chain
from typing import NamedTuple

from patamat.dsl import limits


class Sort(StrEnum):
    NOTHING = "nothing"  # `none`, which fits every other sort
    NUMBER = "number"
    TRUTH = "truth"
    THING = "thing"


class Type(NamedTuple):
    sort: Sort
    things: frozenset[int] = frozenset()
    low: int = 0
    high: int = 0
    #: The most members that it can have.
    most: int = 1
    #: It always has at least one.
    certain: bool = True
    #: No member is there twice.
    distinct: bool = True

    @property
    def single(self) -> bool:
        return self.most <= 1

    @property
    def size(self) -> int:
        """How many different values a member can have."""
        return len(self.things) if self.sort in (Sort.THING, Sort.NOTHING) else self.high - self.low + 1

    def values(self) -> Iterable[int]:
        return sorted(self.things) if self.sort in (Sort.THING, Sort.NOTHING) else range(self.low, self.high + 1)

    def member(self) -> "Type":
        return self.counted(1, certain=True)

    def counted(self, most: int, certain: bool = False, distinct: bool = True) -> "Type":
        if distinct and most > 1:
            most = min(most, max(self.size, 2))
        most = min(most, limits.COLLECTION)
        return Type(self.sort, self.things, self.low, self.high, most, certain and most > 0, distinct or most <= 1)

    def either(self, other: "Type") -> "Type":
        """The type of a value that is of this type or of the other."""
        if self.sort is Sort.NOTHING or other.sort is Sort.NOTHING:
            known = other if self.sort is Sort.NOTHING else self
            return known if known.sort is Sort.TRUTH else known._replace(certain=False)
        ranged = [type for type in (self, other) if type.most] or [self]
        return Type(
            self.sort,
            self.things | other.things,
            min(type.low for type in ranged),
            max(type.high for type in ranged),
            max(self.most, other.most),
            self.certain and other.certain,
            self.distinct and other.distinct,
        )


def number(low: int = -limits.NUMBER, high: int = limits.NUMBER) -> Type:
    low, high = (max(-limits.NUMBER, min(bound, limits.NUMBER)) for bound in (low, high))
    return Type(Sort.NUMBER, low=low, high=max(low, high))


def one_of(things: Iterable[int]) -> Type:
    return Type(Sort.THING, frozenset(things))


def type_of(sort: Sort, rows: Iterable[tuple[int, ...]]) -> Type:
    """The type that fits each of these collections."""
    rows = list(rows)
    if sort is Sort.TRUTH:
        return TRUTH
    values, most = frozenset(chain.from_iterable(rows)), max(map(len, rows), default=0)
    member = number(min(values, default=0), max(values, default=0)) if sort is Sort.NUMBER else Type(sort, values)
    return member.counted(most, all(rows), most < 2 or all(len(set(row)) == len(row) for row in rows))


TRUTH = Type(Sort.TRUTH, high=1)
NOTHING = Type(Sort.NOTHING, most=0, certain=False)
