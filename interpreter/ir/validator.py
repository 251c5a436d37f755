"""Checks that a program is one that both executors can run. A failure is Patamat's fault, never an author's."""

import re
from collections.abc import Iterator, Sequence

from patamat.interpreter.ir.nodes import OPERATIONS, Expr, Function, Instruction, Program

_ARGUMENTS = {
    "set": 1,
    "store": 2,
    "copy": 3,
    "if": 1,
    "return": 1,
    "block": 0,
    "loop": 0,
    "break": 0,
    "continue": 0,
    "fail": 0,
}
_OPERANDS = {"select": 3, **dict.fromkeys(("load", "not", "lowest_bit", "highest_bit", "unsigned", "bit_count"), 1)}


def problems(program: Program) -> list[str]:
    functions = {function.name: function for function in program.functions}
    found = [f"export {name} is no function" for name in program.exports if name not in functions]
    found += [f"data at {at} is out of memory" for at, slots in program.data.items() if at + len(slots) > program.slots]
    for function in program.functions:
        validator = _Validator(program, functions, function)
        faults = list(validator.body(function.body, {}))
        # Names go into generated source, so none may carry an author's text.
        faults += ["its name is not plain"] * (not re.fullmatch(r"[a-z][a-z0-9_]*", function.name))
        faults += ["it does not end"] * (not function.body or function.body[-1].op not in ("return", "fail"))
        found += [f"{function.name}: {fault}" for fault in faults]
    return found


class _Validator:
    def __init__(self, program: Program, functions: dict[str, Function], function: Function) -> None:
        self.program, self.functions, self.function = program, functions, function

    def body(self, body: Sequence[Instruction], labels: dict[int, str]) -> Iterator[str]:
        for instruction in body:
            op, number = instruction.op, instruction.number
            callee = self.functions.get(instruction.name)
            if len(instruction.args) != (callee.parameters if callee and op == "call" else _ARGUMENTS.get(op)):
                yield f"{op} {instruction.name} is unknown, or has the wrong number of arguments"
            if op in ("set", "call") and number >= self.function.locals:
                yield f"v{number} is no local"
            if (op == "break" and number not in labels) or (op == "continue" and labels.get(number) != "loop"):
                yield f"{op} L{number} has no target"
            for arg in instruction.args:
                yield from self.expr(arg)
            yield from self.body(instruction.body, {**labels, number: op} if op in ("block", "loop") else labels)
            yield from self.body(instruction.otherwise, labels)

    def expr(self, value: Expr) -> Iterator[str]:
        if value.op == "local" and value.number >= self.function.locals:
            yield f"v{value.number} is no local"
        elif value.op == "const" and not -(2**63) <= value.number < 2**64:
            yield f"{value.number} has more than 64 bits"
        elif value.op not in ("local", "const"):
            if value.op not in (*OPERATIONS, "load") or len(value.args) != _OPERANDS.get(value.op, 2):
                yield f"{value.op} is unknown, or has the wrong number of arguments"
            elif (
                value.op == "load"
                and value.args[0].op == "const"
                and not 0 <= value.args[0].number < self.program.slots
            ):
                yield f"address {value.args[0].number} is out of memory"
        for arg in value.args:
            yield from self.expr(arg)
