"""Plays games one after another, inside the machine."""

import time
from collections import Counter
from itertools import compress
from threading import Event

from patamat.interpreter.compiler import Compiled, Engine
from patamat.interpreter.executors.machine import Failure
from patamat.interpreter.host import Slicer
from patamat.interpreter.ir.nodes import Mode
from patamat.interpreter.kernel import batches
from patamat.interpreter.kernel.chance import MASK
from patamat.interpreter.kernel.solving import book
from patamat.interpreter.play.bots import BOTS, PERFECT
from patamat.interpreter.runner import Runner
from patamat.interpreter.simulation.tally import GameFailed, Plan, Tally
from patamat.interpreter.solve.book import book_of


class Stopped(Exception):
    """The games were called off."""


class SimulatorFactory:
    """Makes the tables for one plan. It may be used by only one thread at a time, and so may each simulator."""

    def __init__(self, compiled: Compiled, plan: Plan, engine: Engine = "wasm") -> None:
        self.compiled, self.plan, self.engine = compiled, plan, engine
        self.sheet = compiled.layout.reserve(batches.SHEET_SLOTS)
        self.book = book_of(compiled) if any(player.bot == PERFECT for player in plan.players) else None
        self.stop = Event()

    def mode_for(self, number: int) -> Mode:
        return Mode.COUNT if number < self.plan.counted else Mode.FAST

    def simulator(self, mode: Mode) -> "Simulator":
        return CountingSimulator(self, mode) if mode is Mode.COUNT else Simulator(self, mode)


class Simulator:
    def __init__(self, factory: SimulatorFactory, mode: Mode) -> None:
        self.factory, self.plan, self.sheet, self.layout = factory, factory.plan, factory.sheet, factory.compiled.layout
        loop = batches.play_random_batch if factory.plan.is_random else batches.play_bot_batch
        loop, spare = (book.play_batch_by_book, factory.book.slots) if factory.book else (loop, 0)
        self.runner = Runner(factory.compiled, factory.engine, mode, [batches.keep_as_root, loop], spare)
        if factory.book:
            factory.book.write_into(self.runner)
        self.machine, self._loop, self._slicer = self.runner.machine, loop.__name__, Slicer()
        self.machine.write(self.layout.journalling, [int(not factory.plan.is_random)])
        self.runner.call("start", 0)
        self.runner.call("keep_as_root")

    def play(self, first: int, end: int) -> Tally:
        machine, sheet, tally, began = self.machine, self.sheet, Tally(end - first), time.perf_counter()
        self.begin(first, end)
        while self.slot(batches.NEXT) < end:
            if self.factory.stop.is_set():
                raise Stopped
            self._slicer.run(lambda budget: self.advance(budget) and self.slot(batches.NEXT) < end)
            tally.lengths.update(machine.read(sheet + batches.LONG_LENGTHS, self.slot(batches.LONG_GAMES)))
            machine.write(sheet + batches.LONG_GAMES, [0])
        tally.unfinished = self.slot(batches.UNFINISHED)
        tally.lengths.update(self._nonzero(sheet + batches.LENGTHS, batches.SHORT))
        for counter, at in ((tally.places, batches.PLACES), (tally.firsts, batches.FIRSTS)):
            counter.update({divmod(i, batches.ROW): n for i, n in self._nonzero(sheet + at, batches.ROW**2).items()})
        tally.scores, tally.scored = (self._nonzero(sheet + at, batches.ROW) for at in (batches.SCORES, batches.SCORED))
        tally.seconds = time.perf_counter() - began
        return tally

    def begin(self, first: int, end: int) -> None:
        plan, write = self.plan, self.machine.write
        write(self.sheet, [plan.seed & MASK, first, end, plan.most_moves, *[0] * batches.LONG_LENGTHS])
        write(self.sheet + batches.BOTS + 1, [BOTS.get(player.bot, book.PERFECT) for player in plan.players])
        levels = [self.runner.spare if player.bot == PERFECT else player.level for player in plan.players]
        write(self.sheet + batches.LEVELS + 1, levels)

    def advance(self, budget: int) -> bool:
        """Whether it went through with no failure, not even in a game that a bot only imagined."""
        try:
            self.machine.call(self._loop, self.sheet, budget)
            return True
        except Failure as failure:
            site = failure.site
        if self.runner.slot(self.layout.thinking):
            return False
        # Raised out here, it does not carry the trap along, which a cluster's worker could not send home.
        raise GameFailed(self.slot(batches.NEXT), self.factory.compiled.error(site))

    def slot(self, offset: int) -> int:
        return self.runner.slot(self.sheet + offset)

    def _nonzero(self, address: int, slots: int) -> Counter[int]:
        counts = self.machine.read(address, slots)
        return Counter({index: counts[index] for index in compress(range(slots), counts)})


class CountingSimulator(Simulator):
    """It also counts what fires, and where pieces land."""

    def __init__(self, factory: SimulatorFactory, mode: Mode) -> None:
        super().__init__(factory, mode)
        self._landings = self.layout.landings + self.layout.first_place
        self._places = self.layout.places_end - self.layout.first_place
        self._uncount_offer()
        #: The start is played only once, but belongs to every game.
        self._start = self._take_counts()

    def play(self, first: int, end: int) -> Tally:
        tally, sites = super().play(first, end), self.factory.compiled.sites
        tally.counted = tally.games
        fired, landings = (
            in_play + Counter({key: n * tally.games for key, n in at_start.items()})
            for in_play, at_start in zip(self._take_counts(), self._start, strict=True)
        )
        for number, times in fired.items():
            if origin := sites[number].origin:
                tally.fired[origin.kind, origin.name] += times
        tally.landings.update({self.layout.first_place + index: n for index, n in landings.items()})
        return tally

    def _uncount_offer(self) -> None:
        """Each game looks for its first moves again, and would count each refusal twice."""
        compiled, read = self.factory.compiled, self.machine.read
        before = read(compiled.counts, compiled.counted_sites)
        self.runner.call("play_at_random", 0)
        after = read(compiled.counts, compiled.counted_sites)
        self.machine.write(compiled.counts, [2 * old - new for old, new in zip(before, after, strict=True)])

    def _take_counts(self) -> list[Counter[int]]:
        taken, compiled = [], self.factory.compiled
        for address, slots in ((compiled.counts, compiled.counted_sites), (self._landings, self._places)):
            taken.append(self._nonzero(address, slots))
            self.machine.write(address, [0] * slots)
        return taken
