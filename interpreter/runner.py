"""Plays moves on one machine, and reads the positions that they lead to."""

import threading
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from patamat.dsl.diagnostics import RulesError
from patamat.interpreter.abi.debug_info import DISCREET
from patamat.interpreter.compiler import Compiled, Engine
from patamat.interpreter.executors.machine import Failure, Machine
from patamat.interpreter.ir.nodes import Mode
from patamat.interpreter.kernel import chance, play
from patamat.interpreter.kernel.translate import KernelFunction


class Offer(NamedTuple):
    number: int
    weight: int
    payload: int


class Position:
    """A state's whole content at one moment. It never changes, so copies share it."""

    __slots__ = ("_moves", "_offers", "_payloads", "_spell", "_weights", "numbers", "slots")

    def __init__(
        self,
        slots: Sequence[int],
        numbers: Sequence[int] = (),
        weights: Sequence[int] = (),
        payloads: Sequence[int] = (),
        spell: Callable[[int], str] = str,
    ) -> None:
        """The offers' columns come in the machine's order. Nothing is sorted or spelt until it is asked for."""
        self.slots, self.numbers = slots, numbers
        self._weights, self._payloads, self._spell = weights, payloads, spell
        self._moves: list[str] | None = None
        self._offers: dict[str, Offer] | None = None

    @property
    def moves(self) -> list[str]:
        """In the order of their numbers. The list must not be changed."""
        if self._moves is None:
            self._moves = [*map(self._spell, sorted(self.numbers))]
        return self._moves

    @property
    def weights(self) -> list[int]:
        """In the same order."""
        return [weight for _, weight in sorted(zip(self.numbers, self._weights, strict=True))]

    @property
    def offers(self) -> Mapping[str, Offer]:
        """By spelling, in the same order."""
        if self._offers is None:
            rows = sorted(zip(self.numbers, self._weights, self._payloads, strict=True))
            self._offers = dict(zip(self.moves, map(Offer._make, rows), strict=True))
        return self._offers

    def payload_of(self, number: int) -> int:
        return self._payloads[self.numbers.index(number)]


class Caller:
    """A machine whose failures are raised as errors in the rules."""

    def __init__(
        self, compiled: Compiled, engine: Engine, mode: Mode, exports: Sequence[KernelFunction | str], spare: int = 0
    ) -> None:
        self.compiled, self.layout = compiled, compiled.layout
        self.machine: Machine = compiled.machine(engine, mode, exports, spare)
        #: Where the spare slots begin.
        self.spare = self.machine.size - spare
        self.traces = mode >= Mode.TRACE
        self.lock = threading.RLock()
        self.slot = self.machine.slot
        #: The position that the last `Runner.step` left in the machine, if nothing has been called since.
        self._held: Position | None = None

    def call(self, name: str, *arguments: int, on: Position | None = None) -> int:
        with self.lock:
            self._held = None
            if on:
                self.machine.write(0, on.slots)
            try:
                return self.machine.call(name, *arguments)
            except Failure as failure:
                raise self._error(failure) from None

    def _error(self, failure: Failure) -> RulesError:
        cause = self.slot(self.layout.cause) & ~DISCREET if self.traces else 0
        return self.compiled.error(failure.site, cause)


class Runner(Caller):
    def __init__(
        self, compiled: Compiled, engine: Engine, mode: Mode, more: Sequence[KernelFunction | str] = (), spare: int = 0
    ) -> None:
        exports = [play.start, play.play, play.play_at_random, play.all_scores, chance.draw, *more]
        super().__init__(compiled, engine, mode, exports, spare)
        self._play = self.machine.function("play")

    def offers(self) -> list[Offer]:
        layout, read = self.layout, self.machine.read
        count = 0 if self.slot(layout.over) else self.slot(layout.offers)
        columns = (read(at, count) for at in (layout.offer_numbers, layout.offer_weights, layout.offer_payloads))
        return [Offer(*row) for row in sorted(zip(*columns, strict=True))]

    def advance(self, name: str, argument: int, on: Position | None = None) -> tuple[Position, Sequence[int]]:
        """Calls one of the entry points that play, and gives the new position and the trace."""
        with self.lock:
            self.call(name, argument, on=on)
            return self._outcome()

    def step(self, position: Position, number: int) -> tuple[Position, Sequence[int]]:
        """Makes the move of this number, which must be on offer. A game that is played on is not copied in again."""
        payload = position.payload_of(number)
        with self.lock:
            if self._held is not position:
                self.machine.write(0, position.slots)
            self._held = None
            try:
                self._play(payload)
            except Failure as failure:
                raise self._error(failure) from None
            outcome = self._outcome()
            self._held = outcome[0]
            return outcome

    def _outcome(self) -> tuple[Position, Sequence[int]]:
        layout, slot, read, block = self.layout, self.slot, self.machine.read, self.machine.block
        count = 0 if slot(layout.over) else slot(layout.offers)
        position = Position(
            block(0, slot(layout.stack_pointer)),
            read(layout.offer_numbers, count),
            read(layout.offer_weights, count),
            read(layout.offer_payloads, count),
            self.compiled.spellings.text,
        )
        return position, block(layout.trace, slot(layout.trace_length)) if self.traces else ()
