"""The IR's expressions and instructions.

Every value is a 64-bit integer, and memory is one array of them. Both executors agree as long as arithmetic stays
in that range or is masked at once; a bit set is never negative, and is only touched by the bit operations.
"""

import operator
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import lru_cache

from patamat.dsl.diagnostics import Span

OPERATIONS: dict[str, Callable[..., int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,  # of numbers that are not negative
    "%": operator.mod,  # likewise
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "&~": lambda a, b: a & ~b,
    "<<": lambda a, b: a << (b & 63),  # a count is out of range only in code that never runs, but is still folded
    ">>": lambda a, b: a >> (b & 63),  # of a number that is not negative
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    "and": lambda a, b: a and b,  # of 0 and 1; the right side is not looked at unless it counts
    "or": lambda a, b: a or b,
    "not": operator.not_,
    "lowest_bit": lambda a: (a & -a).bit_length() - 1,
    "highest_bit": lambda a: a.bit_length() - 1,
    "unsigned": lambda a: a & (1 << 64) - 1,  # a bit set from the state, which may have come from the other executor
    "bit_count": int.bit_count,
    "select": lambda test, a, b: a if test else b,  # both sides may be worked out, so that no branch is needed
}
TESTS = frozenset({"==", "!=", "<", "<=", "and", "or", "not"})


@dataclass(frozen=True, slots=True)
class Expr:
    """`const` and `local` have a `number`; `load` has an address; the rest are `OPERATIONS`."""

    op: str
    args: tuple["Expr", ...] = ()
    number: int = 0

    def __add__(self, other: "Operand") -> "Expr":
        return operation("+", self, other)

    __radd__ = __add__

    def __sub__(self, other: "Operand") -> "Expr":
        return operation("-", self, other)

    def __rsub__(self, other: "Operand") -> "Expr":
        return operation("-", other, self)

    def __mul__(self, other: "Operand") -> "Expr":
        return operation("*", self, other)

    def __and__(self, other: "Operand") -> "Expr":
        return operation("&", self, other)

    def __or__(self, other: "Operand") -> "Expr":
        return operation("|", self, other)

    def __lshift__(self, other: "Operand") -> "Expr":
        return operation("<<", self, other)

    def __rshift__(self, other: "Operand") -> "Expr":
        return operation(">>", self, other)

    def __lt__(self, other: "Operand") -> "Expr":
        return operation("<", self, other)

    def __le__(self, other: "Operand") -> "Expr":
        return operation("<=", self, other)

    def __gt__(self, other: "Operand") -> "Expr":
        return operation("<", other, self)

    def __ge__(self, other: "Operand") -> "Expr":
        return operation("<=", other, self)

    def eq(self, other: "Operand") -> "Expr":
        return operation("==", self, other)

    def ne(self, other: "Operand") -> "Expr":
        return operation("!=", self, other)

    def locals(self) -> Iterator[int]:
        if self.op == "local":
            yield self.number
        for arg in self.args:
            yield from arg.locals()


Operand = Expr | int


def expr(value: Operand) -> Expr:
    return value if isinstance(value, Expr) else _constant(value)


@lru_cache(maxsize=1_024)
def _constant(number: int) -> Expr:
    return Expr("const", number=int(number))


def load(address: Operand) -> Expr:
    return Expr("load", (expr(address),))


def split_constant(value: Expr) -> tuple[Expr | None, int]:
    """A sum's varying part, and its constant part."""
    if value.op == "const":
        return None, value.number
    if value.op == "+" and value.args[1].op == "const":
        return value.args[0], value.args[1].number
    return value, 0


def _sum(varying: Expr | None, constant: int) -> Expr:
    return expr(constant) if varying is None else Expr("+", (varying, expr(constant))) if constant else varying


_OPPOSITE = {"==": "!=", "!=": "==", "<": "<=", "<=": "<"}


def operation(op: str, *operands: Operand) -> Expr:
    """Folds constants, and floats them to the end of a sum, where they become an address's offset."""
    args = tuple(map(expr, operands))
    first, last = args[0], args[-1]
    if first.op == last.op == "const":
        return expr(OPERATIONS[op](*(arg.number for arg in args)))
    if op == "+":
        (a, m), (b, n) = split_constant(first), split_constant(last)
        return _sum(Expr("+", (a, b)) if a and b else a or b, m + n)
    if op == "-" and last.op == "const":
        return first + -last.number
    if op == "*" and last.op == "const":
        varying, constant = split_constant(first)
        assert varying
        scaled = None if last.number == 0 else varying if last.number == 1 else Expr("*", (varying, last))
        return _sum(scaled, constant * last.number)
    if op in ("<<", ">>", "|", "&~") and last == ZERO:
        return first
    if op in ("//", "%") and last == ONE:
        return first if op == "//" else ZERO
    if op == "&" and ZERO in args:
        return ZERO
    if op == "|" and first == ZERO:
        return last
    if op in ("and", "or") and "const" in (first.op, last.op):
        known, other = (first, last) if first.op == "const" else (last, first)
        return other if bool(known.number) == (op == "and") else known
    if op == "!=" and last == ZERO and first.op in TESTS:
        return first
    if op == "==" and last == ZERO and first.op in TESTS:
        return negated(first)
    if op == "not" and first.op in _OPPOSITE:
        return Expr(_OPPOSITE[first.op], first.args if first.op in ("==", "!=") else first.args[::-1])
    if op == "not" and first.op == "not" and first.args[0].op in TESTS:
        return first.args[0]
    return Expr(op, args)


def select(test: Operand, then: Operand, otherwise: Operand) -> Expr:
    test, then, otherwise = expr(test), expr(then), expr(otherwise)
    if test.op == "const" or then == otherwise:
        return then if test.number else otherwise
    return Expr("select", (test, then, otherwise))


def is_slight(value: Expr, size: int = 8) -> bool:
    """Whether it is quicker than a branch that is guessed wrong, and safe to work out where it is not needed."""
    pending = [value]
    while pending and size:
        value = pending.pop()
        if value.op in ("//", "%") or (value.op == "load" and value.args[0].op != "const"):
            return False
        pending += value.args
        size -= bool(value.args)
    return not pending


def negated(test: Operand) -> Expr:
    return operation("not", test)


def all_of(*tests: Operand) -> Expr:
    return operation("and", all_of(*tests[:-1]), tests[-1]) if tests else ONE


def any_of(*tests: Operand) -> Expr:
    return operation("or", any_of(*tests[:-1]), tests[-1]) if tests else ZERO


ZERO, ONE = expr(0), expr(1)


class Mode(IntEnum):
    """How much a program tells of what it does. Each mode tells all that the one before does."""

    FAST = 0
    COUNT = 1
    TRACE = 2
    WHY = 3


@dataclass(slots=True)
class Instruction:
    """One step. `number` is the local, the label, the site or the mode that the op needs.

    | op | does |
    |---|---|
    | set | local `number` = args[0] |
    | store | memory[args[0]] = args[1] |
    | copy | copies args[2] slots from args[1] to args[0] |
    | if | `body` if args[0] is not 0, else `otherwise` |
    | block, loop | `body`, once or for ever, under the label `number` |
    | break, continue | leaves that label's block or loop; or begins the loop's body again |
    | call | local `number` = the function `name` of args |
    | return | args[0] |
    | fail | stops with the error of site `number` |
    | pause | waits for a move; the pass `pausing` removes it |
    | note | tells of site `number`, with args; the pass `specialise` removes it |
    | observed | `body`, in mode `number` and above; likewise |
    """

    op: str
    args: tuple[Expr, ...] = ()
    number: int = 0
    name: str = ""
    body: Sequence["Instruction"] = ()
    otherwise: Sequence["Instruction"] = ()
    span: Span | None = None
    #: In a game that is profiled: whose work it is. A pass that makes one instruction of another should keep it.
    source: Hashable = None


def instructions(body: Sequence[Instruction]) -> Iterator[Instruction]:
    pending = list(body)
    while pending:
        instruction = pending.pop()
        yield instruction
        pending += instruction.body
        pending += instruction.otherwise


@dataclass
class Function:
    """Its first locals are its parameters. It always returns a value."""

    name: str
    parameters: int
    locals: int = 0
    body: Sequence[Instruction] = ()
    #: Locals that hold a piece or a card, and (start, length) pairs of locals that hold a list of them on the stack.
    items: set[int] = field(default_factory=set)
    item_lists: set[tuple[int, int]] = field(default_factory=set)


@dataclass(frozen=True)
class Program:
    """What an executor runs."""

    functions: Sequence[Function]
    exports: Sequence[str]
    slots: int
    #: What memory holds at first, by address. The rest is 0.
    data: dict[int, tuple[int, ...]]
    #: Where `fail` leaves its site.
    error_address: int
