"""Makes copies of functions that tell nobody what they do, and log what they overwrite, so that it can be put back."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from patamat.interpreter.ir.builder import Builder
from patamat.interpreter.ir.nodes import Expr, Function, Instruction, Mode, instructions, load, split_constant

_PREFIX = "tried_"
#: The log needs room for so many more than its `most`.
SPARE_ENTRIES = 400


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
        logs = sum(map(self.may_be_logged, instructions(function.body)))
        #: The log's length is kept in a local. Unless there are many writes, it is checked only where code repeats.
        self.address, self.top = self.builder.variable(0), self.builder.variable(0)
        self.has_logs, self.checks_each = logs > 0, logs > SPARE_ENTRIES

    def may_be_logged(self, instruction: Instruction) -> bool:
        """What is added to an address is never negative, so one that begins in scratch space stays there."""
        is_a_write = instruction.op in ("store", "copy") and instruction.name != "append"
        return is_a_write and split_constant(instruction.args[0])[1] < self.log.logged_below

    def rewrite(self) -> Function:
        self.catch_up()
        self.builder.code += self.rewritten(self.function.body)
        return self.builder.function

    def catch_up(self) -> None:
        if self.has_logs:
            self.builder.set(self.top, load(self.log.length))
            self.check()

    def check(self) -> None:
        self.builder.fail_if(self.top >= self.log.most, lambda: self.log.overflow_site)

    def rewritten(self, body: Sequence[Instruction]) -> list[Instruction]:
        b = self.builder
        with b.captured() as code:
            for instruction in body:
                op, name = instruction.op, instruction.name
                if op == "observed":
                    b.code += self.rewritten(instruction.body) if instruction.number == Mode.FAST else []
                elif op == "call":
                    if name not in self.left_alone and not name.startswith(_PREFIX):
                        self.called.append(name)
                        name = undoable(name)
                    b.code.append(replace(instruction, name=name))
                    self.catch_up()
                elif op == "fail":
                    b.code.append(replace(instruction, number=self.log.error_in_copy(instruction.number)))
                elif instruction.body or instruction.otherwise:
                    inner, otherwise = self.rewritten(instruction.body), self.rewritten(instruction.otherwise)
                    with b.captured() as first:
                        if op == "loop" and any(map(self.may_be_logged, instructions(instruction.body))):
                            self.check()
                    b.code.append(replace(instruction, body=first + inner, otherwise=otherwise))
                elif op != "note":
                    if self.may_be_logged(instruction):
                        self.log_before(instruction)
                    b.code.append(instruction)
        return code

    def log_before(self, instruction: Instruction) -> None:
        b, address = self.builder, instruction.args[0]
        if address.op != "const":
            b.set(self.address, address)
            address = self.address
        with b.when(address < self.log.logged_below):
            if instruction.op == "copy":
                with b.count(address, address + instruction.args[2]) as each:
                    self.log_slot(each, checks=True)
            else:
                self.log_slot(address, self.checks_each)

    def log_slot(self, address: Expr, checks: bool) -> None:
        b, log, top = self.builder, self.log, self.top
        if checks:
            self.check()
        b.store(top + log.start, address)
        b.store(top + log.start + 1, load(address))
        b.set(top, top + 2)
        b.store(log.length, top)
