"""Compiles each `note` as nothing, a count or a trace, and drops what no export needs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from patamat.interpreter.abi.debug_info import EVENT_SLOTS
from patamat.interpreter.ir.builder import LEAVING, Builder
from patamat.interpreter.ir.nodes import Expr, Function, Instruction, Mode, Operand, expr, instructions, load
from patamat.interpreter.kernel.tracing import trace
from patamat.interpreter.lower.unit import Unit

_COUNTED = ("part", "refused")


def _is_harmless(value: Expr) -> bool:
    return value.op in ("const", "local", "+", "*") and all(map(_is_harmless, value.args))


def _has_the_same_test(earlier: Instruction, later: Instruction) -> bool:
    """As two steps have that a resumed function skips."""
    if not (earlier.op == later.op == "if" and earlier.args == later.args) or earlier.otherwise:
        return False
    test = earlier.args[0]
    if test.op != "==" or [side.op for side in test.args] != ["local", "const"] or earlier.body[-1].op in LEAVING:
        return False
    return not any(
        each.op in ("set", "call") and each.number == test.args[0].number for each in instructions(earlier.body)
    )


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
                self.times_set = Counter(i.number for i in instructions(function.body) if i.op == "set")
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
            elif instruction.body or instruction.otherwise or instruction.op == "if":
                inner, otherwise = self.body(instruction.body), self.body(instruction.otherwise)
                if (
                    instruction.op == "if"
                    and not otherwise
                    and (flat := self.without_branch(instruction.args[0], inner))
                ):
                    result += flat
                elif not otherwise and result and _has_the_same_test(result[-1], instruction):
                    result[-1] = replace(result[-1], body=[*result[-1].body, *inner])
                elif inner or otherwise or instruction.op == "loop":
                    result.append(replace(instruction, body=inner, otherwise=otherwise))
            else:
                result.append(instruction)
        return result

    def without_branch(self, test: Expr, body: list[Instruction]) -> list[Instruction] | None:
        """Appends always, and keeps the slot only if the test holds: which moves are legal is hard to predict."""
        if len(body) < 2 or body[-2].name != "append":
            return None
        *sets, store, step = body
        if step.args != (store.args[0] + 1,):  # it has a test already, which may be safe only under this one
            return None
        if any(i.op != "set" or self.times_set[i.number] > 1 or not _is_harmless(i.args[0]) for i in sets):
            return None
        if not _is_harmless(store.args[1]):
            return None
        return [*sets, store, replace(step, args=(store.args[0] + test.ne(0),))]

    def note(self, note: Instruction) -> list[Instruction]:
        site, b = self.unit.sites[note.number], Builder("note")
        if site.kind == "tally":
            b.increase(self.counts + note.number, note.args[0])
            return b.code
        if self.mode >= Mode.COUNT and site.kind in _COUNTED and site.is_counted:
            b.increase(self.counts + note.number, load(self.unit.layout.thinking).eq(0))
        if self.mode >= site.traced_from:
            values: list[Operand] = [note.number, *note.args, *[0] * (EVENT_SLOTS - 2 - len(note.args))]
            b.emit(Instruction("call", tuple(map(expr, values)), self.spare, self.unit.kernel.link(trace)))
        return b.code
