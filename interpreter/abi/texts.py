"""The texts that one word of a move can have, each with an index."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from patamat.interpreter.abi.combinations import EMPTY, Combinations

_NUMBER = re.compile("0|-?[1-9][0-9]{0,9}")


class Texts:
    """First those that are listed, and then those that are only counted: parts, such as `1+4`, or else amounts."""

    def __init__(
        self, listed: Iterable[str] = (), parts: Combinations | None = None, amounts: range = range(0)
    ) -> None:
        self.parts, self.amounts = parts, amounts
        self.listed = [text for text in dict.fromkeys(listed) if self._counted_index(text) is None]

    @cached_property
    def _indexes(self) -> dict[str, int]:
        return {text: index for index, text in enumerate(self.listed)}

    @cached_property
    def plain(self) -> frozenset[str]:
        """Those that are neither an amount nor made of several names."""
        return frozenset([*self.listed, *([EMPTY, *self.parts.names] if self.parts else ())])

    def _counted_index(self, text: str) -> int | None:
        if self.parts:
            return self.parts.index(text)
        is_amount = self.amounts and _NUMBER.fullmatch(text) and int(text) in self.amounts
        return int(text) - self.amounts.start if is_amount else None

    def index(self, text: str) -> int | None:
        counted = self._counted_index(text)
        return self._indexes.get(text) if counted is None else len(self.listed) + counted

    def __contains__(self, text: str) -> bool:
        return self.index(text) is not None

    def in_order(self, text: str) -> str:
        return self.parts.in_order(text) if self.parts and text not in self else text

    def __len__(self) -> int:
        return len(self.listed) + len(self.parts or self.amounts)

    def __getitem__(self, index: int) -> str:
        if index < len(self.listed):
            return self.listed[index]
        return str((self.parts or self.amounts)[index - len(self.listed)])

    def overlaps(self, other: "Texts") -> bool:
        if self.amounts and other.amounts:
            return True
        if self.amounts or other.amounts:
            return any(map(self.__contains__, other.plain)) or any(map(other.__contains__, self.plain))
        return not self.plain.isdisjoint(other.plain)

    def __or__(self, other: "Texts") -> "Texts":
        parts = self.parts | other.parts if self.parts and other.parts else self.parts or other.parts
        ranges = [each for each in (self.amounts, other.amounts) if each] or [range(0)]
        amounts = range(min(each.start for each in ranges), max(each.stop for each in ranges))
        return Texts([*self.listed, *other.listed], parts, amounts)

    def as_data(self) -> dict[str, Any]:
        """All that it takes to spell an index, as JSON."""
        parts = self.parts and {"names": self.parts.names, "ways": self.parts.ways, "ends": self.parts.ends}
        return {"count": len(self), "listed": self.listed, "parts": parts, "lowest": self.amounts.start}
