"""A game lowered to the IR, from which programs and machines are made."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.diagnostics import RulesError, fault
from patamat.dsl.model.values import Value
from patamat.interpreter.executors.machine import Machine
from patamat.interpreter.host import without_collecting
from patamat.interpreter.ir.nodes import Mode, Program, expr
from patamat.interpreter.ir.pausing import Stack, pausing_functions, resumable
from patamat.interpreter.kernel.translate import KernelFunction
from patamat.interpreter.lower.dispatch import FunctionWriter
from patamat.interpreter.lower.lookahead import copy_trials
from patamat.interpreter.lower.specialise import Specialiser
from patamat.interpreter.lower.turns import lower_game
from patamat.interpreter.lower.unit import Listed, Unit

Engine = Literal["python", "wasm"]


def _maker(engine: Engine, program: Program) -> Callable[[], Machine]:
    """Compiles once, for any number of machines. Each executor is imported only if it is used."""
    if engine == "python":
        from patamat.interpreter.executors.python import PythonMachine, compile_source

        return partial(PythonMachine, program, compile_source(program))
    from patamat.interpreter.executors.wasm import WasmMachine, compile_module

    return partial(WasmMachine, program, compile_module(program))


class Compiled:
    def __init__(self, checked: CheckedGame, short_cuts: bool = True, is_profiled: bool = False) -> None:
        """Without `short_cuts` there are no tables or bit sets, so that tests can hold those against plain loops."""
        self.checked = checked
        self._makers: dict[object, Callable[[], Machine]] = {}
        self._lock = threading.Lock()
        unit = self._unit = Unit(checked, short_cuts, is_profiled)
        self.layout, self.spellings, self.sites = unit.layout, unit.spellings, unit.sites
        try:
            lower_game(unit)
            copy_trials(unit)
            overflow = unit.error_site("limit", "too many rules wait for one move")
            stack = Stack(self.layout.stack_pointer, self.layout.state_slots, self.layout.resuming, overflow)
            pausing = pausing_functions(unit.functions)
            for name in pausing:
                unit.functions[name] = resumable(unit.functions[name], pausing, stack)
        except RecursionError:
            raise self._too_deep() from None
        #: How often each site was passed, in the modes that count.
        self.counts = self.layout.reserve(len(self.sites))
        self.counted_sites = len(self.sites)

    def _too_deep(self) -> RulesError:
        return fault("too-large", self.layout.span, "This game's sentences rest on each other too deeply.")

    def question(self, value: Value) -> str:
        """A function that leaves the value's members at `layout.answer`, and gives their number."""
        name, is_new = self._unit.function_for("question", value)
        if is_new:
            f = FunctionWriter(self._unit, name, None)
            f.b.store(self.layout.cause, 0)  # an error is the question's own, and no fault of the step in progress
            answer = Listed(expr(self.layout.answer), f.b.variable(0))
            f.each(self._unit.tabulate(value), lambda member: f.append(answer, value.type.most, member), ordered=True)
            f.finish(answer.length)
            copy_trials(self._unit)
        return name

    def program(self, mode: Mode, exports: Sequence[KernelFunction | str]) -> Program:
        names = [export if isinstance(export, str) else self._unit.kernel.link(export) for export in exports]
        functions = Specialiser(self._unit, mode, self.counts).reachable(names)
        return Program(functions, names, self.layout.slots, dict(self.layout.data), self.layout.error)

    def machine(self, engine: Engine, mode: Mode, exports: Sequence[KernelFunction | str], spare: int = 0) -> Machine:
        """All machines of a game have one layout, so a state can be copied from one into another.

        This one has `spare` more slots at its end, which no other machine has to make room for.
        """
        key = engine, mode, tuple(exports), spare, self.layout.slots
        try:
            with self._lock, without_collecting():
                if key not in self._makers:
                    program = self.program(mode, exports)
                    maker = _maker(engine, replace(program, slots=program.slots + spare))
                    key = engine, mode, tuple(exports), spare, self.layout.slots  # linking may have laid more out
                    self._makers[key] = maker
        except (RecursionError, SyntaxError, MemoryError):  # the last two are how CPython refuses deep nesting
            raise self._too_deep() from None
        return self._makers[key]()

    def error(self, site_number: int, cause: int = 0) -> RulesError:
        """What a `fail` means to the author. One in the kernel is put down to the part that caused it, if known."""
        site = self.sites[site_number]
        at = site if site.origin or not cause else self.sites[cause]
        where = f"In the {at.origin.kind} `{at.origin.name}`" if at.origin and at.origin.kind != "turn" else "In play"
        when = " This happened while looking ahead, in a move that was only being tried." if site.is_tried else ""
        return fault(site.code, at.span, f"{where}, {site.text}.{when}")
