"""Cuts a plan into batches for whoever plays them, and adds the results up in the games' order."""

import time
from collections import deque
from collections.abc import Callable
from typing import Protocol

from patamat.interpreter.simulation.tally import Plan, Tally

_MOST_GROWTH = 50  # from one batch to the next, since a few games say little about the rest


class Workers(Protocol):
    #: How long a batch should take: long beside the cost of handing it out.
    batch_seconds: float

    def count(self) -> int:
        """How many batches can be played at once."""

    def submit(self, first: int, end: int) -> Callable[[], Tally]:
        """Has these games played, and gives the function that waits for them."""


def play_all(workers: Workers, plan: Plan, total: Tally, report: Callable[[int], object] = lambda _: None) -> None:
    """Adds to `total`, which at any moment holds the plan's first so many games. `report` hears how many."""
    waiting: deque[Callable[[], Tally]] = deque()
    first, size, began = 0, 1, time.perf_counter()
    try:
        while total.games < plan.games:
            count = workers.count()
            while first < plan.games and len(waiting) < 4 * count - 2:
                # Batches shrink towards the end, so that the workers finish together.
                share = size if count == 1 else min(size, max((plan.games - first) // (2 * count), size // 8, 1))
                end = min(first + share, plan.counted if first < plan.counted else plan.games)
                waiting.append(workers.submit(first, end))
                first = end
            batch = waiting.popleft()()
            total.add(batch)
            report(total.games)
            size = max(1, int(batch.games * min(workers.batch_seconds / (batch.seconds + 1e-9), _MOST_GROWTH)))
    finally:
        total.seconds = time.perf_counter() - began
