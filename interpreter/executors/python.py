"""The slow executor. It prints the IR as Python source, into which no author's text enters."""

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from types import CodeType

from patamat.interpreter.executors.machine import Failure
from patamat.interpreter.ir.nodes import Expr, Function, Instruction, Program, instructions

# CPython compiles at most 20 nested loops and 100 indents; a deeper body becomes an inner function.
_MOST_LOOPS, _MOST_INDENTS = 16, 60
_RETURNED = 1
_FORMS = {
    "load": "m[{}]",
    "&~": "({} & ~{})",
    "not": "(not {})",
    "select": "({1} if {0} else {2})",
    "lowest_bit": "lowest_bit({})",
    "highest_bit": "(({}).bit_length() - 1)",
    "unsigned": f"({{}} & {(1 << 64) - 1})",
    "bit_count": "({}).bit_count()",
}


class PythonMachine:
    def __init__(self, program: Program, code: CodeType) -> None:
        self._memory, self.size = [0] * program.slots, program.slots
        for address, slots in program.data.items():
            self._memory[address : address + len(slots)] = slots
        names = {"m": self._memory, "Failure": Failure, "lowest_bit": lambda a: (a & -a).bit_length() - 1}
        exec(code, names)
        self._functions: dict[str, Callable[..., int]] = {name: names[f"f_{name}"] for name in program.exports}  # type: ignore[misc]

    def call(self, name: str, *arguments: int) -> int:
        return int(self._functions[name](*arguments))

    def read(self, address: int, count: int) -> list[int]:
        return [+slot if slot < 1 << 63 else slot - (1 << 64) for slot in self._memory[address : address + count]]

    def function(self, name: str) -> Callable[..., int]:
        return partial(self.call, name)

    def slot(self, address: int) -> int:
        return self.read(address, 1)[0]

    def block(self, address: int, count: int) -> "array[int]":
        return array("q", self.read(address, count))

    def window(self, address: int, count: int) -> memoryview:
        return memoryview(self.block(address, count))

    def write(self, address: int, slots: Sequence[int]) -> None:
        self._memory[address : address + len(slots)] = slots


def compile_source(program: Program) -> CodeType:
    return compile(source(program), "<patamat>", "exec")


def source(program: Program) -> str:
    return "\n".join(line for function in program.functions for line in _Writer(function).write())


def _expr(value: Expr) -> str:
    if value.op == "const":
        return str(value.number)
    if value.op == "local":
        return f"v{value.number}"
    return _FORMS.get(value.op, f"({{}} {value.op} {{}})").format(*map(_expr, value.args))


@dataclass
class _Exits:
    """A Python loop, or an inner function, and the ways out of it that `e` carries further out."""

    label: int | None
    passing: set[int] = field(default_factory=set)


class _Writer:
    """Python can only leave its innermost loop, so `e` names a further target: 2n breaks label n, 2n+1 continues it."""

    def __init__(self, function: Function) -> None:
        self.function = function
        self.lines: list[str] = []
        self.around: list[_Exits] = []
        self.names = [f"v{index}" for index in range(function.locals)]
        #: They all stand at the top of the function, so that their indents do not add up.
        self.inner_functions: list[list[str]] = []

    def write(self) -> list[str]:
        count = self.function.parameters
        self.body(self.function.body, 1, 0)
        unset = ["e", *(["r", *self.names[count:]] if self.inner_functions else [])]
        return [
            f"def f_{self.function.name}({', '.join(self.names[:count])}):",
            f" {' = '.join(unset)} = 0",
            *(line for lines in self.inner_functions for line in lines),
            *self.lines,
        ]

    def say(self, indent: int, line: str) -> None:
        self.lines.append(" " * indent + line)

    def body(self, body: Sequence[Instruction], indent: int, loops: int) -> None:
        if loops >= _MOST_LOOPS or indent >= _MOST_INDENTS:
            name, outer = f"inner{len(self.inner_functions)}", self.lines
            written = sorted({f"v{each.number}" for each in instructions(body) if each.op in ("set", "call")})
            self.lines = [f" def {name}():", f"  nonlocal {', '.join(['e', 'r', *written])}"]
            self.inner_functions.append(self.lines)
            self.around.append(_Exits(None))
            self.body(body, 2, 0)
            self.lines = outer
            self.say(indent, f"{name}()")
            self.pass_on(self.around.pop(), indent)
            return
        for instruction in body:
            self.instruction(instruction, indent, loops)
        if not body:
            self.say(indent, "pass")

    def instruction(self, instruction: Instruction, indent: int, loops: int) -> None:
        args, number = [_expr(arg) for arg in instruction.args], instruction.number
        match instruction.op:
            case "set":
                self.say(indent, f"v{number} = {args[0]}")
            case "store":
                self.say(indent, f"m[{args[0]}] = {args[1]}")
            case "copy":
                self.say(indent, f"m[{args[0]}:{args[0]} + {args[2]}] = m[{args[1]}:{args[1]} + {args[2]}]")
            case "call":
                self.say(indent, f"v{number} = f_{instruction.name}({', '.join(args)})")
            case "fail":
                self.say(indent, f"raise Failure({number})")
            case "return" if all(exits.label is not None for exits in self.around):
                self.say(indent, f"return {args[0]}")
            case "return":
                self.say(indent, f"r = {args[0]}; {self.exit(_RETURNED)}")
            case "break" | "continue":
                self.say(indent, self.exit(2 * number + (instruction.op == "continue")))
            case "if":
                self.say(indent, f"if {args[0]}:")
                self.body(instruction.body, indent + 1, loops)
                if instruction.otherwise:
                    self.say(indent, "else:")
                    self.body(instruction.otherwise, indent + 1, loops)
            case _:
                self.say(indent, "while True:")
                self.around.append(_Exits(number))
                self.body(instruction.body, indent + 1, loops + 1)
                if instruction.op == "block":
                    self.say(indent + 1, "break")
                self.pass_on(self.around.pop(), indent)

    def exit(self, target: int) -> str:
        if not self.around:
            return "return r"
        innermost = self.around[-1]
        if innermost.label == target // 2:
            return "continue" if target % 2 else "break"
        innermost.passing.add(target)
        return f"e = {target}; {'return' if innermost.label is None else 'break'}"

    def pass_on(self, left: _Exits, indent: int) -> None:
        for target in sorted(left.passing):
            self.say(indent, f"if e == {target}: e = 0; {self.exit(target)}")
