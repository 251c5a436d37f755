"""Plays moves on one machine, and reads the positions that they lead to."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from patamat.interpreter.abi.debug_info import DISCREET
from patamat.interpreter.compiler import Compiled, Engine
from patamat.interpreter.executors.machine import Failure, Machine
from patamat.interpreter.ir.nodes import Mode
from patamat.interpreter.kernel import chance, play
from patamat.interpreter.kernel.translate import KernelFunction


@dataclass(frozen=True)
class Offer:
    number: int
    weight: int
    payload: int


@dataclass(frozen=True, eq=False)
class Position:
    """A state's whole content at one moment. It never changes, so copies share it."""

    slots: Sequence[int]
    #: By spelling, in the order of the moves' numbers.
    offers: Mapping[str, Offer]


class Caller:
    """A machine whose failures are raised as errors in the rules."""

    def __init__(self, compiled: Compiled, engine: Engine, mode: Mode, exports: Sequence[KernelFunction | str]) -> None:
        self.compiled, self.layout = compiled, compiled.layout
        self.machine: Machine = compiled.machine(engine, mode, exports)
        self.traces = mode >= Mode.TRACE
        self.lock = threading.RLock()
        self.slot = self.machine.slot

    def call(self, name: str, *arguments: int, on: Position | None = None) -> int:
        with self.lock:
            if on:
                self.machine.write(0, on.slots)
            try:
                return self.machine.call(name, *arguments)
            except Failure as failure:
                cause = self.slot(self.layout.cause) & ~DISCREET if self.traces else 0
                raise self.compiled.error(failure.site, cause) from None


class Runner(Caller):
    def __init__(
        self, compiled: Compiled, engine: Engine, mode: Mode, more: Sequence[KernelFunction | str] = ()
    ) -> None:
        exports = [play.start, play.play, play.play_at_random, play.all_scores, chance.draw, *more]
        super().__init__(compiled, engine, mode, exports)

    def offers(self) -> list[Offer]:
        layout, read = self.layout, self.machine.read
        count = 0 if self.slot(layout.over) else self.slot(layout.offers)
        columns = (read(at, count) for at in (layout.offer_numbers, layout.offer_weights, layout.offer_payloads))
        return [Offer(*row) for row in sorted(zip(*columns, strict=True))]

    def advance(self, name: str, argument: int, on: Position | None = None) -> tuple[Position, list[int]]:
        """Calls one of the entry points that play, and gives the new position and the trace."""
        layout, read, text = self.layout, self.machine.read, self.compiled.spellings.text
        with self.lock:
            self.call(name, argument, on=on)
            position = Position(
                read(0, self.slot(layout.stack_pointer)), {text(offer.number): offer for offer in self.offers()}
            )
            return position, read(layout.trace, self.slot(layout.trace_length)) if self.traces else []
