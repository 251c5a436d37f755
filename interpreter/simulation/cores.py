"""Plays on this machine's cores. Threads will do, since WebAssembly runs without the GIL."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from queue import SimpleQueue

from patamat.interpreter.ir.nodes import Mode
from patamat.interpreter.play.game import Game
from patamat.interpreter.simulation.simulator import Simulator, SimulatorFactory
from patamat.interpreter.simulation.tally import Plan, Tally


class Cores:
    batch_seconds = 0.1

    def __init__(self, game: Game, plan: Plan, jobs: int) -> None:
        self._factory, self._jobs = SimulatorFactory(game._compiled, plan, game._engine), min(jobs, plan.games)
        self._free: dict[Mode, SimpleQueue[Simulator]] = {}
        for mode in {self._factory.mode_for(0), self._factory.mode_for(plan.games - 1)}:
            self._free[mode] = SimpleQueue()
            for _ in range(self._jobs):
                self._free[mode].put(self._factory.simulator(mode))
        self._threads = ThreadPoolExecutor(self._jobs)

    def count(self) -> int:
        return self._jobs

    def submit(self, first: int, end: int) -> Callable[[], Tally]:
        if self._jobs == 1:  # a thread would begin on a cold core, which costs a short run a quarter of its speed
            return partial(self._play, first, end)
        try:
            return self._threads.submit(self._play, first, end).result
        except RuntimeError as error:  # there is no room for another thread
            raise MemoryError from error

    def _play(self, first: int, end: int) -> Tally:
        free = self._free[self._factory.mode_for(first)]
        simulator = free.get()
        try:
            return simulator.play(first, end)
        finally:
            free.put(simulator)

    def close(self) -> None:
        self._factory.stop.set()
        self._threads.shutdown(wait=False, cancel_futures=True)
