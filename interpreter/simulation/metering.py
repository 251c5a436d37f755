"""A game compiled so that it counts its own work, by the part of the rules that does it.

Work is counted and not timed. Then the counting, which takes longer than the work, does not distort the result, and
neither does a busy machine.
"""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from patamat.dsl.checked_game import CheckedGame
from patamat.interpreter.compiler import Compiled
from patamat.interpreter.ir.nodes import Expr, Function, Instruction, Mode, Operand, Program, expr, load
from patamat.interpreter.kernel import metering
from patamat.interpreter.kernel.translate import KernelFunction

#: In about the time of one addition. A branch is often guessed wrongly.
_WORK = {"const": 0, "local": 0, "set": 0, "block": 0, "load": 2, "//": 8, "%": 8, "if": 4, "call": 10, "copy": 30}
_COPIED_AT_ONCE = 2  # as a power of two


def _work_of(node: Expr | Instruction) -> int:
    parts = list(map(_work_of, node.args))
    if node.op in ("and", "or"):  # a branch, which may skip the right side
        return _WORK["if"] + parts[0] + parts[1] // 2
    return _WORK.get(node.op, 1) + sum(parts)


class Metered(Compiled):
    def __init__(self, checked: CheckedGame) -> None:
        super().__init__(checked, is_profiled=True)
        self.meter = self.layout.reserve(metering.METER_SLOTS)
        self.layout.data[self.meter + metering.WEIGHT] = (metering.FIRST_WEIGHT,)
        #: The number by which the log has each source. The kernel's instructions have none.
        self.sources: dict[Hashable, int] = {None: 0}

    def program(self, mode: Mode, exports: Sequence[KernelFunction | str]) -> Program:
        meters = super().program(mode, [metering.meter_work, metering.meter_call])
        plain = super().program(mode, exports)
        return replace(plain, functions=[*map(self._function, plain.functions), *meters.functions])

    def _function(self, function: Function) -> Function:
        return replace(function, locals=function.locals + 1, body=self._body(function.body, None, function.locals))

    def _body(self, body: Sequence[Instruction], source: Hashable, unused: int) -> list[Instruction]:
        """Instructions of one source that always run together are counted together, beforehand."""
        result: list[Instruction] = []
        run: list[Instruction] = []

        def call(function: KernelFunction, *arguments: Operand) -> Instruction:
            number = self.sources.setdefault(source, len(self.sources))
            return Instruction("call", tuple(map(expr, (self.meter, number, *arguments))), unused, function.__name__)

        def end_run() -> None:
            if work := sum(map(_work_of, run)):
                result.append(call(metering.meter_work, work))
            for each in run:
                if each.op == "call":
                    depth = expr(self.meter + metering.DEPTH)
                    result.extend([call(metering.meter_call), each, Instruction("store", (depth, load(depth) - 1))])
                elif each.op == "copy":
                    result.extend([call(metering.meter_work, each.args[2] >> _COPIED_AT_ONCE), each])
                else:
                    inner, otherwise = (self._body(part, source, unused) for part in (each.body, each.otherwise))
                    result.append(replace(each, body=inner, otherwise=otherwise))
            run.clear()

        for instruction in body:
            if instruction.source and instruction.source != source:
                end_run()
                source = instruction.source
            run.append(instruction)
            if instruction.op in ("if", "block", "loop"):
                end_run()
        end_run()
        return result
