"""Makes copies of functions that tell nobody what they do, and log what they overwrite, so that it can be put back."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from patamat.interpreter.ir.builder import Builder
from patamat.interpreter.ir.nodes import Expr, Function, Instruction, Mode, instructions, load, split_constant

_PREFIX = "tried_"


@dataclass(frozen=True)
class UndoLog:
    """Pairs of an address and what it held, from `start` on. Only the slots below `logged_below` are logged."""

    length: int
    start: int
    most: int
    logged_below: int
    overflow_site: int
    #: For the site of an error, the site of the same error in a copy.
    error_in_copy: Callable[[int], int]


def undoable(name: str) -> str:
    """The name of the function's copy."""
    return _PREFIX + name


def add_undoable(
    names: Iterable[str], functions: dict[str, Function], log: UndoLog, left_alone: Collection[str]
) -> None:
    """Copies these functions, and all that they call."""
    pending = list(names)
    while pending:
        if undoable(original := pending.pop()) not in functions:
            rewriter = _Rewriter(functions[original], log, left_alone)
            functions[undoable(original)] = rewriter.rewrite()
            pending += rewriter.called


class _Rewriter:
    def __init__(self, function: Function, log: UndoLog, left_alone: Collection[str]) -> None:
        self.function, self.log, self.left_alone = function, log, left_alone
        self.builder = Builder(undoable(function.name), function.parameters)
        self.builder.function.locals = function.locals
        self.builder.reserve_labels(i.number for i in instructions(function.body) if i.op in ("block", "loop"))
        self.called: list[str] = []
        self.address, self.top = self.builder.variable(0), self.builder.variable(0)

    def rewrite(self) -> Function:
        self.builder.code += self.rewritten(self.function.body)
        return self.builder.function

    def rewritten(self, body: Sequence[Instruction]) -> list[Instruction]:
        b = self.builder
        with b.captured() as code:
            for instruction in body:
                op, name = instruction.op, instruction.name
                if op == "observed":
                    b.code += self.rewritten(instruction.body) if instruction.number == Mode.FAST else []
                elif op == "call" and name not in self.left_alone and not name.startswith(_PREFIX):
                    self.called.append(name)
                    b.code.append(replace(instruction, name=undoable(name)))
                elif op == "fail":
                    b.code.append(replace(instruction, number=self.log.error_in_copy(instruction.number)))
                elif op != "note":
                    if op in ("store", "copy"):
                        self.log_before(instruction)
                    inner, otherwise = self.rewritten(instruction.body), self.rewritten(instruction.otherwise)
                    b.code.append(replace(instruction, body=inner, otherwise=otherwise))
        return code

    def log_before(self, instruction: Instruction) -> None:
        b, log, target = self.builder, self.log, instruction.args[0]
        varying, constant = split_constant(target)
        if instruction.name == "append" or (varying is None and constant >= log.logged_below):
            return
        b.set(self.address, target)
        with b.when(1 if varying is None else self.address < log.logged_below):
            if instruction.op == "copy":
                with b.count(self.address, self.address + instruction.args[2]) as address:
                    self.log_slot(address)
            else:
                self.log_slot(self.address)

    def log_slot(self, address: Expr) -> None:
        b, log, top = self.builder, self.log, self.top
        b.set(top, load(log.length))
        b.fail_if(top >= log.most, lambda: log.overflow_site)
        b.store(top + log.start, address)
        b.store(top + log.start + 1, load(address))
        b.store(log.length, top + 2)
