"""Compiles each `note` as nothing, a count or a trace, and drops what no export needs."""

from collections.abc import Sequence
from dataclasses import replace

from patamat.interpreter.ir.builder import Builder
from patamat.interpreter.ir.nodes import Function, Instruction, Mode, expr, instructions, load
from patamat.interpreter.kernel.tracing import trace
from patamat.interpreter.lower.unit import Unit
from patamat.interpreter.sites import EVENT_WORDS

_COUNTED = ("part", "refused")


class Specialiser:
    def __init__(self, unit: Unit, mode: Mode, counts: int) -> None:
        self.unit, self.mode, self.counts = unit, mode, counts

    def reachable(self, exports: Sequence[str]) -> list[Function]:
        done: dict[str, Function] = {}
        pending = list(exports)
        while pending:
            name = pending.pop()
            if name not in done:
                function = self.unit.functions[name]
                self.spare = function.locals
                done[name] = replace(function, locals=function.locals + 1, body=self.body(function.body))
                pending += (
                    instruction.name for instruction in instructions(done[name].body) if instruction.op == "call"
                )
        return list(done.values())

    def body(self, body: Sequence[Instruction]) -> list[Instruction]:
        result: list[Instruction] = []
        for instruction in body:
            if instruction.op == "note":
                result += self.note(instruction)
            elif instruction.op == "observed":
                result += self.body(instruction.body) if self.mode >= instruction.number else []
            elif instruction.body or instruction.otherwise:
                inner, otherwise = self.body(instruction.body), self.body(instruction.otherwise)
                if inner or otherwise or instruction.op == "loop":
                    result.append(replace(instruction, body=inner, otherwise=otherwise))
            else:
                result.append(instruction)
        return result

    def note(self, note: Instruction) -> list[Instruction]:
        site, b = self.unit.sites[note.number], Builder("note")
        if self.mode >= Mode.COUNT and site.kind in _COUNTED:
            b.increase(self.counts + note.number, load(self.unit.layout.thinking).eq(0))
        if self.mode >= site.traced_from:
            values = [note.number, *note.args, *[0] * (EVENT_WORDS - 2 - len(note.args))]
            b.emit(Instruction("call", tuple(map(expr, values)), self.spare, self.unit.kernel.link(trace)))
        return b.code
