"""Writes an IR function, instruction by instruction."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager

from patamat.dsl.diagnostics import Span
from patamat.interpreter.ir.nodes import Expr, Function, Instruction, Mode, Operand, expr, load, negated, operation

LEAVING = ("break", "continue", "return", "fail")


class Builder:
    def __init__(self, name: str, parameters: int = 0) -> None:
        self.code: list[Instruction] = []
        self.function = Function(name, parameters, parameters, self.code)
        self.parameters = [Expr("local", number=index) for index in range(parameters)]
        self.span: Span | None = None
        #: In a game that is profiled, it says whose work is being written.
        self.source: Callable[[], Hashable] | None = None
        self._labels = 0
        self._changing: set[int] = set()

    def emit(self, instruction: Instruction) -> None:
        if not (self.code and self.code[-1].op in LEAVING):
            instruction.span = self.span
            if self.source and not instruction.source:
                instruction.source = self.source()
            self.code.append(instruction)

    def reserve_labels(self, labels: Iterable[int]) -> None:
        self._labels = max([self._labels, *labels])

    def _fresh(self) -> Expr:
        self.function.locals += 1
        return Expr("local", number=self.function.locals - 1)

    def variable(self, value: Operand) -> Expr:
        """A local that will be set again."""
        local = self._fresh()
        self._changing.add(local.number)
        self.set(local, value)
        return local

    def keep(self, value: Operand) -> Expr:
        """The value as it is now, whatever is stored or set later."""
        value = expr(value)
        if value.op == "const" or (value.op == "local" and value.number not in self._changing):
            return value
        local = self._fresh()
        self.set(local, value)
        return local

    def set(self, local: Expr, value: Operand) -> None:
        self.emit(Instruction("set", (expr(value),), local.number))

    def store(self, address: Operand, value: Operand) -> None:
        self.emit(Instruction("store", (expr(address), expr(value))))

    def append(self, end: Expr, value: Operand) -> None:
        """Stores at the local `end`, and moves it on. The slot at `end` must always be spare."""
        self.emit(Instruction("store", (end, expr(value)), name="append"))
        self.set(end, end + 1)

    def increase(self, address: Operand, amount: Operand = 1) -> None:
        self.store(address, load(address) + amount)

    def copy(self, target: Operand, source: Operand, slots: Operand) -> None:
        self.emit(Instruction("copy", (expr(target), expr(source), expr(slots))))

    def call(self, name: str, *arguments: Operand) -> Expr:
        kept, result = tuple(map(self.keep, arguments)), self._fresh()
        self.emit(Instruction("call", kept, result.number, name))
        return result

    def leave(self, label: int) -> None:
        self.emit(Instruction("break", number=label))

    def again(self, label: int) -> None:
        self.emit(Instruction("continue", number=label))

    def leave_if(self, test: Operand, label: int) -> None:
        with self.when(test):
            self.leave(label)

    def give(self, value: Operand) -> None:
        self.emit(Instruction("return", (expr(value),)))

    def fail_if(self, test: Operand, site: Callable[[], int]) -> None:
        if expr(test) != expr(0):
            with self.when(test):
                self.emit(Instruction("fail", number=site()))

    def note(self, site: int, *args: Operand) -> None:
        self.emit(Instruction("note", tuple(map(expr, args)), site))

    @contextmanager
    def captured(self) -> Iterator[list[Instruction]]:
        outer, self.code = self.code, []
        try:
            yield self.code
        finally:
            self.code = outer

    def branch(self, test: Operand, body: list[Instruction], otherwise: list[Instruction]) -> None:
        test = expr(test)
        if test.op == "const":
            for instruction in body if test.number else otherwise:
                self.emit(instruction)
        elif body:
            self.emit(Instruction("if", (test,), body=body, otherwise=otherwise))
        elif otherwise:
            self.emit(Instruction("if", (negated(test),), body=otherwise))

    @contextmanager
    def when(self, test: Operand) -> Iterator[None]:
        with self.captured() as body:
            yield
        self.branch(test, body, [])

    def either(self, test: Operand, then: Callable[[], object], otherwise: Callable[[], object]) -> None:
        test, bodies = expr(test), []
        for write, needed in ((then, test != expr(0)), (otherwise, test.op != "const" or not test.number)):
            with self.captured() as body:
                if needed:
                    write()
            bodies.append(body)
        self.branch(test, *bodies)

    def short_circuit(self, op: str, left: Expr, right: Callable[[], Expr]) -> Expr:
        """`and` or `or`, whose right side may need instructions of its own."""
        if left.op == "const":
            return right() if bool(left.number) == (op == "and") else left
        with self.captured() as body:
            value = right()
        if not body:
            return operation(op, left, value)
        result = self.variable(left)
        with self.when(result if op == "and" else negated(result)):
            self.code += body
            self.set(result, value)
        return result

    @contextmanager
    def block(self) -> Iterator[int]:
        self._labels += 1
        label = self._labels
        with self.captured() as body:
            yield label
        _drop_final_breaks(body, label)
        if _targets(body, label):
            self.emit(Instruction("block", number=label, body=body))
        else:
            for instruction in body:
                self.emit(instruction)

    @contextmanager
    def loop(self) -> Iterator[int]:
        self._labels += 1
        label = self._labels
        with self.captured() as body:
            yield label
        self.emit(Instruction("loop", number=label, body=body))

    @contextmanager
    def count(self, start: Operand, stop: Operand) -> Iterator[Expr]:
        index, end = self.variable(start), self.keep(stop)
        with self.loop() as label:
            self.leave_if(index >= end, label)
            yield index
            self.set(index, index + 1)

    @contextmanager
    def observed(self, mode: Mode) -> Iterator[None]:
        with self.captured() as body:
            yield
        if body:
            self.emit(Instruction("observed", number=mode, body=body))

    def finish(self, result: Operand = 0) -> Function:
        self.give(result)
        return self.function


def _drop_final_breaks(body: list[Instruction], label: int) -> None:
    """A break as the last thing in its own block does nothing."""
    if body and body[-1].op == "break" and body[-1].number == label:
        body.pop()
    elif body and body[-1].op == "if":
        for branch in (body[-1].body, body[-1].otherwise):
            if isinstance(branch, list):
                _drop_final_breaks(branch, label)


def _targets(body: list[Instruction], label: int) -> bool:
    pending = list(body)
    while pending:
        instruction = pending.pop()
        if instruction.op == "break" and instruction.number == label:
            return True
        pending += instruction.body
        pending += instruction.otherwise
    return False
