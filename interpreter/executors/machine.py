"""What both executors offer."""

from collections.abc import Sequence
from typing import Protocol


class Failure(Exception):
    """The program reached a `fail`."""

    def __init__(self, site: int) -> None:
        super().__init__(site)
        self.site = site


class Machine(Protocol):
    def call(self, name: str, *arguments: int) -> int: ...

    def read(self, address: int, count: int) -> list[int]:
        """Slots of memory, as signed numbers."""

    def write(self, address: int, slots: Sequence[int]) -> None: ...
