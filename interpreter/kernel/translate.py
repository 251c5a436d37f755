"""Translates kernel functions into the IR."""

import ast
import inspect
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from patamat.interpreter.abi.layout import Layout
from patamat.interpreter.ir.builder import Builder
from patamat.interpreter.ir.nodes import (
    TESTS,
    ZERO,
    Expr,
    Function,
    Instruction,
    Operand,
    all_of,
    expr,
    is_slight,
    load,
    negated,
    operation,
    select,
)
from patamat.interpreter.kernel.prelude import INLINED

KernelFunction = Callable[..., Any]
_BINARY = dict[type, str](
    zip(
        (ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod, ast.LShift, ast.RShift, ast.BitAnd, ast.BitOr, ast.BitXor),
        ("+", "-", "*", "//", "%", "<<", ">>", "&", "|", "^"),
        strict=True,
    )
) | {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<="}
_MIRRORED: dict[type, str] = {ast.Gt: "<", ast.GtE: "<="}


@cache
def _definitions(module: str) -> dict[str, ast.FunctionDef]:
    tree = ast.parse(inspect.getsource(sys.modules[module]))
    return {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}


@cache
def _outline(definition: ast.FunctionDef) -> tuple[list[str], bool]:
    """The names that it may change, and whether it may give a value before its end."""
    nodes = list(ast.walk(definition))
    assigned = Counter(node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
    parameters = {argument.arg for argument in definition.args.args}
    for node in definition.body:
        match node:
            case ast.Assign(targets=[ast.Name(id=name)]) if assigned[name] == 1 and name not in parameters:
                del assigned[name]
    returns = (node for node in nodes if isinstance(node, ast.Return) and node is not definition.body[-1])
    return sorted(assigned), any(node.value for node in returns)


class Kernel:
    """The kernel functions that one game has needed so far."""

    def __init__(self, layout: Layout, functions: dict[str, Function], error_site: Callable[[str, str], int]) -> None:
        self.layout, self.functions, self.error_site = layout, functions, error_site
        self._linked: dict[str, KernelFunction] = {}

    def link(self, function: KernelFunction) -> str:
        name = function.__name__
        if name not in self._linked:
            assert name not in self.functions, name
            self._linked[name] = function
            builder = Builder(name, function.__code__.co_argcount)
            self.functions[name] = builder.finish(_Translator(self, builder, function).body_of(builder.parameters))
        assert self._linked[name] is function, f"two kernel functions are named {name}"
        return name

    def call(self, builder: Builder, function: KernelFunction, *arguments: Operand) -> Expr:
        if function in INLINED:
            return _Translator(self, builder, function).body_of([builder.keep(argument) for argument in arguments])
        return builder.call(self.link(function), *arguments)


class _Translator:
    def __init__(self, kernel: Kernel, builder: Builder, function: KernelFunction) -> None:
        self.kernel, self.b, self.globals = kernel, builder, function.__globals__
        self.definition = _definitions(function.__module__)[function.__name__]
        self.names: dict[str, Expr] = {}
        #: For each loop: the labels that `break` and `continue` leave.
        self.loops: list[tuple[int, int]] = []

    def body_of(self, arguments: Sequence[Expr]) -> Expr:
        b, (assigned, gives) = self.b, _outline(self.definition)
        self.names = dict(zip((argument.arg for argument in self.definition.args.args), arguments, strict=True))
        for name in assigned:
            self.names[name] = b.variable(self.names.get(name, 0))
        self.result = b.variable(0) if gives else ZERO
        with b.block() as self.end:
            self.statements(self.definition.body)
        return self.result

    def statements(self, body: Sequence[ast.stmt]) -> None:
        for statement in body:
            self.statement(statement)

    def statement(self, node: ast.stmt) -> None:
        b = self.b
        match node:
            case ast.Expr(value=ast.Constant()):
                pass
            case ast.Expr(value=value):
                self.value(value)
            case ast.Assign(targets=[target], value=value):
                self.assign(target, self.value(value))
            case ast.AugAssign(target=target, op=op, value=value):
                self.assign(target, self.value(ast.BinOp(target, op, value)))
            case ast.If(test=test, body=body, orelse=otherwise):
                b.either(self.value(test), lambda: self.statements(body), lambda: self.statements(otherwise))
            case ast.While(test=test, body=body, orelse=[]):
                with b.loop() as label:
                    b.leave_if(negated(self.value(test)), label)
                    self.loop_body(body, label)
            case ast.For(
                target=ast.Name(id=name), iter=ast.Call(func=ast.Name(id="range"), args=ends), body=body, orelse=[]
            ):
                start, stop = [ZERO, *(b.keep(self.value(end)) for end in ends)][-2:]
                with b.block() as label, b.count(start, stop) as index:
                    b.set(self.names[name], index)
                    self.loop_body(body, label)
            case ast.Break() | ast.Continue():
                b.leave(self.loops[-1][isinstance(node, ast.Continue)])
            case ast.Return(value=result):
                if result and self.result == ZERO:
                    self.result = b.keep(self.value(result))
                elif result:
                    b.set(self.result, self.value(result))
                b.leave(self.end)
            case _:
                raise NotImplementedError(f"not in the kernel's subset of Python: {ast.unparse(node)}")

    def loop_body(self, body: Sequence[ast.stmt], whole: int) -> None:
        with self.b.block() as one_round:
            self.loops.append((whole, one_round))
            self.statements(body)
            self.loops.pop()

    def assign(self, target: ast.expr, value: Expr) -> None:
        if isinstance(target, ast.Subscript):
            value = self.b.keep(value) if _has_call(target) else value
            self.b.store(self.value(target.slice), value)
        else:
            assert isinstance(target, ast.Name), ast.unparse(target)
            if target.id in self.names:
                self.b.set(self.names[target.id], value)
            else:
                self.names[target.id] = self.b.keep(value)

    def values(self, nodes: Sequence[ast.expr]) -> list[Expr]:
        """From left to right, even where a later one calls something that changes memory."""
        return [
            self.b.keep(self.value(node)) if any(map(_has_call, nodes[index + 1 :])) else self.value(node)
            for index, node in enumerate(nodes)
        ]

    def known(self, node: ast.expr) -> Any:
        """A dotted name that is fixed at load. The prelude's `game`, `mind`, `secrets` and `past` are in the layout."""
        if isinstance(node, ast.Attribute):
            return getattr(self.known(node.value), node.attr)
        assert isinstance(node, ast.Name), ast.unparse(node)
        if node.id in ("mind", "secrets", "past"):
            return getattr(self.kernel.layout, node.id)
        return self.kernel.layout if node.id == "game" else self.globals[node.id]

    def truth(self, node: ast.expr) -> Expr:
        value = self.value(node)
        return value if value.op in TESTS else value.ne(0)

    def value(self, node: ast.expr) -> Expr:
        match node:
            case ast.Constant(value=int(number)):
                return expr(number)
            case ast.Name(id=name):
                return self.names[name] if name in self.names else expr(self.globals[name])
            case ast.Attribute():
                return expr(self.known(node))
            case ast.Subscript(value=ast.Name(id="mem"), slice=address):
                return load(self.value(address))
            case ast.BinOp(left=left, op=ast.BitAnd(), right=ast.UnaryOp(op=ast.Invert(), operand=right)):
                return operation("&~", *self.values([left, right]))
            case ast.BinOp(left=left, op=op, right=right):
                return operation(_BINARY[type(op)], *self.values([left, right]))
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return 0 - self.value(operand)
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return negated(self.value(operand))
            case ast.Compare(left=left, ops=ops, comparators=others):
                sides = self.values([left, *others])
                return all_of(*(_compare(type(op), a, b) for op, a, b in zip(ops, sides, sides[1:], strict=False)))
            case ast.BoolOp(op=op, values=[*firsts, last]):
                left_side = self.truth(ast.BoolOp(op, firsts) if firsts[1:] else firsts[0])
                return self.b.short_circuit(
                    "and" if isinstance(op, ast.And) else "or", left_side, lambda: self.truth(last)
                )
            case ast.IfExp(test=test, body=then, orelse=otherwise):
                return self.conditional(self.value(test), then, otherwise)
            case ast.Call(func=ast.Attribute(value=ast.Name(id="ir"), attr="fail"), args=texts):
                self.b.fail_if(1, lambda: self.kernel.error_site(*map(ast.literal_eval, texts)))
                return ZERO
            case ast.Call(func=function, args=arguments):
                return self.call(function, self.values(arguments))
        raise NotImplementedError(f"not in the kernel's subset of Python: {ast.unparse(node)}")

    def conditional(self, test: Expr, *sides: ast.expr) -> Expr:
        if test.op == "const":
            return self.value(sides[not test.number])
        b, values, bodies = self.b, [], []
        for side in sides:
            with b.captured() as body:
                values.append(self.value(side))
            bodies.append(body)
        if not any(bodies) and all(map(is_slight, values)):
            return select(test, *values)
        result = b.variable(0)
        for body, value in zip(bodies, values, strict=True):
            body.append(Instruction("set", (value,), result.number, span=b.span))
        b.branch(test, *bodies)
        return result

    def call(self, function: ast.expr, arguments: list[Expr]) -> Expr:
        match function:
            case ast.Attribute(value=ast.Name(id="ir"), attr="copy"):
                self.b.copy(*arguments)
                return ZERO
            case ast.Attribute(value=ast.Name(id="ir"), attr=name):
                return operation(name, *arguments)
            case ast.Attribute(value=ast.Name(id="lowered"), attr=name):
                return self.b.call(name, *arguments)
            case ast.Name(id="min" | "max" as name):
                one, other = map(self.b.keep, arguments)
                return select(other < one if name == "min" else other > one, other, one)
            case ast.Name(id=name):
                return self.kernel.call(self.b, self.globals[name], *arguments)
        raise NotImplementedError(f"not in the kernel's subset of Python: {ast.unparse(function)}")


def _compare(op: type, left: Expr, right: Expr) -> Expr:
    return operation(_MIRRORED[op], right, left) if op in _MIRRORED else operation(_BINARY[op], left, right)


@cache
def _has_call(node: ast.expr) -> bool:
    return any(isinstance(inner, ast.Call) for inner in ast.walk(node))
