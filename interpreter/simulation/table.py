"""A table at which games are played, one after another, inside the machine."""

import time
from collections import Counter
from threading import Event

from patamat.dsl.diagnostics import RulesError
from patamat.interpreter.compiled import Compiled, Engine
from patamat.interpreter.game import Runner
from patamat.interpreter.ir.nodes import Mode
from patamat.interpreter.kernel import batches
from patamat.interpreter.kernel.chance import MASK
from patamat.interpreter.simulation.tally import GameFailed, Plan, Tally

_SLICE_SECONDS = 0.02


class Stopped(Exception):
    """The games were called off."""


class Table:
    """One thread at a time may use it. Tables of one game must be made by one thread."""

    def __init__(self, compiled: Compiled, plan: Plan, counts: bool, engine: Engine = "wasm") -> None:
        self.compiled, self.plan, self.counts = compiled, plan, counts
        self.sheet = compiled.layout.reserve(batches.SHEET_WORDS)
        mode = Mode.COUNT if counts else Mode.FAST
        self.runner = Runner(compiled, engine, mode, [batches.keep_as_root, batches.play_random_batch])
        self.machine = self.runner.machine
        self.budget = 256
        self.runner.call("start", 0)
        self.runner.call("keep_as_root")

    def play(self, first: int, end: int, stop: Event | None = None) -> Tally:
        machine, sheet, tally = self.machine, self.sheet, Tally(end - first)
        machine.write(
            sheet, [self.plan.seed & MASK, first, end, self.plan.most_moves, *[0] * (batches.LONG_LENGTHS - 4)]
        )
        while self.word(batches.NEXT) < end:
            if stop and stop.is_set():
                raise Stopped
            self.play_a_slice()
            tally.lengths.update(machine.read(sheet + batches.LONG_LENGTHS, self.word(batches.LONG_GAMES)))
            machine.write(sheet + batches.LONG_GAMES, [0])
        tally.unfinished = self.word(batches.UNFINISHED)
        tally.lengths.update(self.nonzero(sheet + batches.LENGTHS, batches.SHORT))
        for counter, at in ((tally.places, batches.PLACES), (tally.firsts, batches.FIRSTS)):
            counter.update({divmod(i, batches.ROW): n for i, n in self.nonzero(sheet + at, batches.ROW**2).items()})
        return tally

    def play_a_slice(self) -> None:
        began = time.perf_counter()
        try:
            self.runner.call("play_random_batch", self.sheet, self.budget)
        except RulesError as error:
            raise GameFailed(self.word(batches.NEXT), error) from None
        if time.perf_counter() - began > _SLICE_SECONDS:
            self.budget = max(1, self.budget // 2)
        elif self.word(batches.NEXT) < self.word(batches.END):
            self.budget *= 2

    def word(self, offset: int) -> int:
        return self.runner.word(self.sheet + offset)

    def nonzero(self, address: int, words: int) -> Counter[int]:
        return Counter({index: n for index, n in enumerate(self.machine.read(address, words)) if n})
