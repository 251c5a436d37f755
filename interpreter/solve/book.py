"""The best moves of a solved game, by which the perfect bot plays."""

import threading
from array import array
from functools import cached_property
from weakref import WeakKeyDictionary, proxy

from patamat.dsl import limits
from patamat.interpreter.compiler import Compiled
from patamat.interpreter.ir.nodes import Mode
from patamat.interpreter.kernel.chance import MASK
from patamat.interpreter.kernel.solving import book
from patamat.interpreter.kernel.solving import graph as g
from patamat.interpreter.runner import Position, Runner
from patamat.interpreter.solve.solver import Progress, Solver, Unsolved, imperfection

_REASONS = {"sides": "the game has more than two sides", "secrets": "the game hides something from its players"}


class NoPerfectPlay(ValueError):
    def __str__(self) -> str:
        return f"there is no perfect bot here, since {self.args[0]}"


class Book:
    def __init__(self, compiled: Compiled, progress: Progress) -> None:
        if reason := imperfection(compiled.layout):
            raise NoPerfectPlay(_REASONS[reason])
        try:
            solver = Solver(compiled, progress=progress)
            if solver.imperfection:
                raise NoPerfectPlay(_REASONS[solver.imperfection])
            solver.find_best_moves()
        except Unsolved:
            raise NoPerfectPlay("the game is too large to solve") from None
        self._compiled, self._is_fine, self._table = proxy(compiled), solver.graph.is_fine, _table(solver)
        #: What a machine needs to spare for it.
        self.slots = len(self._table) + compiled.layout.state_slots + limits.COLLECTION

    def write_into(self, runner: Runner) -> None:
        runner.machine.write(runner.spare, self._table)
        runner.machine.write(runner.layout.keys.is_fine, [int(self._is_fine)])

    @cached_property
    def _runner(self) -> Runner:
        runner = Runner(self._compiled, "wasm", Mode.FAST, [book.best_offer], self.slots)
        self.write_into(runner)
        return runner

    def best_move(self, position: Position, seed: int, stream: int) -> int:
        """Its number."""
        with (runner := self._runner).lock:
            runner.call("play_at_random", 0, on=position)
            return runner.slot(
                runner.layout.offer_numbers + runner.call("best_offer", runner.spare, seed & MASK, stream)
            )


def _table(solver: Solver) -> "array[int]":
    """It is written where the queue was, which the walk has done with."""
    runner, graph = solver.runner, solver.graph
    size, at = 1 << (runner.call("write_book", graph.sheet, 0) * 5 // 4).bit_length(), graph[g.QUEUE]
    if at + size >= graph[g.QUEUE_END]:
        raise NoPerfectPlay("the game has too many best moves to keep")
    runner.machine.write(at, array("q", [size - 1]) + array("q", bytes(8 * size)))
    runner.call("write_book", graph.sheet, at)
    return runner.machine.block(at, size + 1)


_books: WeakKeyDictionary[Compiled, Book] = WeakKeyDictionary()
_lock = threading.Lock()


def book_of(compiled: Compiled, progress: Progress = lambda *_: None) -> Book:
    """The game is solved only once."""
    with _lock:
        if compiled not in _books:
            _books[compiled] = Book(compiled, progress)
        return _books[compiled]
