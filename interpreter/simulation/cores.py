"""Plays on this machine's cores. Threads will do, since WebAssembly runs without the GIL."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue

from patamat.interpreter.ir.nodes import Mode
from patamat.interpreter.play.game import Game
from patamat.interpreter.simulation.simulator import Room, Table
from patamat.interpreter.simulation.tally import Plan, Tally


class Cores:
    batch_seconds = 0.1

    def __init__(self, game: Game, plan: Plan, jobs: int) -> None:
        self._room, self._jobs = Room(game._compiled, plan, game._engine), min(jobs, plan.games)
        self._free: dict[Mode, SimpleQueue[Table]] = {}
        for mode in {self._room.mode_for(0), self._room.mode_for(plan.games - 1)}:
            self._free[mode] = SimpleQueue()
            for _ in range(self._jobs):
                self._free[mode].put(self._room.table(mode))
        self._threads = ThreadPoolExecutor(self._jobs)

    def count(self) -> int:
        return self._jobs

    def submit(self, first: int, end: int) -> Callable[[], Tally]:
        return self._threads.submit(self._play, first, end).result

    def _play(self, first: int, end: int) -> Tally:
        free = self._free[self._room.mode_for(first)]
        table = free.get()
        try:
            return table.play(first, end)
        finally:
            free.put(table)

    def close(self) -> None:
        self._room.stop.set()
        self._threads.shutdown(wait=False, cancel_futures=True)
