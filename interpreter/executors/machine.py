"""What both executors offer."""

from array import array
from collections.abc import Callable, Sequence
from typing import Protocol


class Failure(Exception):
    """The program reached a `fail`."""

    def __init__(self, site: int) -> None:
        super().__init__(site)
        self.site = site


class Machine(Protocol):
    #: How many slots its memory has.
    size: int

    @property
    def slot(self) -> Callable[[int], int]:
        """Reads one slot, as a signed number."""

    def call(self, name: str, *arguments: int) -> int: ...

    def function(self, name: str) -> Callable[..., int]:
        """An export, for those who call it often."""

    def read(self, address: int, count: int) -> list[int]:
        """Slots of memory, as signed numbers."""

    def block(self, address: int, count: int) -> "array[int]":
        """As `read`, but with no number made for each slot. `write` takes such a block as it is."""

    def window(self, address: int, count: int) -> memoryview:
        """As `block`, but perhaps not a copy: it is only for reading, and only until the next call or write."""

    def write(self, address: int, slots: Sequence[int]) -> None: ...
