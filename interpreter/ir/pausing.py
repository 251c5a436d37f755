"""Makes the functions that can pause resumable.

To pause, each function from the innermost out pushes its live locals and its place onto the stack in the state,
and returns `PAUSED`. To resume, each from the outermost in pops them, and skips its instructions up to that place.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import networkx as nx

from patamat.interpreter.ir.builder import Builder
from patamat.interpreter.ir.nodes import (
    ZERO,
    Expr,
    Function,
    Instruction,
    all_of,
    any_of,
    instructions,
    load,
    operation,
)

PAUSED = 1
#: Added to each piece and card on the stack of a paused game, so that a position's key and a bot that deals the
#: cards anew can find them.
ITEM_MARK = 1 << 50
#: Added to what only serves to count or trace, and is no part of the position.
BOOKKEEPING_MARK = 1 << 51
Live = frozenset[int]


@dataclass(frozen=True)
class Stack:
    pointer: int
    end: int
    resuming: int
    overflow_site: int


def pausing_functions(functions: Mapping[str, Function]) -> set[str]:
    calls: nx.DiGraph[str] = nx.DiGraph()
    calls.add_node("pause")
    for name, f in functions.items():
        calls.add_edges_from((name, i.name or i.op) for i in instructions(f.body) if i.op in ("call", "pause"))
    return set(nx.ancestors(calls, "pause"))


def resumable(function: Function, pausing: Collection[str], stack: Stack) -> Function:
    return _Rewriter(function, pausing, stack).rewrite()


def _local(number: int) -> Expr:
    return Expr("local", number=number)


class _Rewriter:
    def __init__(self, function: Function, pausing: Collection[str], stack: Stack) -> None:
        self.function, self.pausing, self.stack = function, pausing, stack
        self.builder = Builder(function.name, function.parameters)
        self.builder.function.locals = function.locals
        self.builder.reserve_labels(i.number for i in instructions(function.body) if i.op in ("block", "loop"))
        #: The places where it can pause, numbered from 1 in written order; and the last in each instruction.
        self.points: list[Instruction] = []
        self.last_point: dict[int, int] = {}
        self.saved: dict[int, list[int]] = {}
        self.times_set = Counter(i.number for i in instructions(function.body) if i.op in ("set", "call"))
        observed = (i for i in instructions(function.body) if i.op == "observed")
        born = {i.number for block in observed for i in block.body if i.op == "set" and self.times_set[i.number] == 1}
        self.marks = dict.fromkeys(function.items, ITEM_MARK) | dict.fromkeys(born, BOOKKEEPING_MARK)
        self.number_points(function.body)

    def number_points(self, body: Sequence[Instruction]) -> None:
        for instruction in body:
            before = len(self.points)
            if instruction.op == "pause" or (instruction.op == "call" and instruction.name in self.pausing):
                self.points.append(instruction)
            self.number_points(instruction.body)
            self.number_points(instruction.otherwise)
            if len(self.points) > before:
                self.last_point[id(instruction)] = len(self.points)

    def live(self, body: Sequence[Instruction], live: Live, exits: dict[tuple[str, int], Live]) -> Live:
        """The locals that may be read before they are set, given those that are live afterwards."""
        for instruction in reversed(body):
            op, number = instruction.op, instruction.number
            if op in ("set", "call"):
                live -= {number}
            if op in ("pause", "call") and id(instruction) in self.last_point:
                lists = {local for pair in self.function.item_lists if live & set(pair) for local in pair}
                self.saved[id(instruction)] = sorted(live | lists)
            elif op in ("break", "continue"):
                live = exits[op, number]
            elif op in ("return", "fail"):
                live = frozenset()
            elif op == "observed":  # a local that only this sets is read only where this is compiled in
                born = {i.number for i in instruction.body if i.op in ("set", "call") and self.times_set[i.number] == 1}
                live = self.live(instruction.body, live, exits) | (live - born)
            elif op == "if":
                live = self.live(instruction.body, live, exits) | self.live(instruction.otherwise, live, exits)
            elif op == "block":
                live = self.live(instruction.body, live, {**exits, ("break", number): live})
            elif op == "loop":
                after, live = live, frozenset()
                for _ in range(1 + (id(instruction) in self.last_point)):
                    live = self.live(
                        instruction.body, live, {**exits, ("break", number): after, ("continue", number): live}
                    )
            live = live.union(*(arg.locals() for arg in instruction.args))
        return live

    def rewrite(self) -> Function:
        b = self.builder
        self.live(self.function.body, frozenset(), {})
        mentioned = {local for point in self.points for arg in point.args for local in arg.locals()}
        for local in sorted(mentioned.union(*self.saved.values())):
            if local >= self.function.parameters:
                b.set(_local(local), 0)
        self.at = b.variable(0)
        with b.when(load(self.stack.resuming)):
            b.set(self.at, load(load(self.stack.pointer) - 1))
            for number, point in enumerate(self.points, 1):
                with b.when(self.at.eq(number)):
                    self.pop(self.saved[id(point)])
        self.sequence(self.function.body)
        return b.finish()

    def mark_lists(self, saved: list[int], op: str) -> None:
        for start, length in sorted(self.function.item_lists):
            if start in saved:
                with self.builder.count(_local(start), _local(start) + _local(length)) as at:
                    self.builder.store(at, operation(op, load(at), ITEM_MARK))

    def push(self, point: Instruction) -> None:
        b, saved = self.builder, self.saved[id(point)]
        top = b.keep(load(self.stack.pointer))
        b.fail_if(top + len(saved) >= self.stack.end, lambda: self.stack.overflow_site)
        for offset, local in enumerate(saved):
            b.store(top + offset, _local(local) | self.marks.get(local, 0))
        b.store(top + len(saved), self.last_point[id(point)])
        b.store(self.stack.pointer, top + len(saved) + 1)
        self.mark_lists(saved, "|")
        b.give(PAUSED)

    def pop(self, saved: list[int]) -> None:
        b = self.builder
        top = b.keep(load(self.stack.pointer) - len(saved) - 1)
        b.store(self.stack.pointer, top)
        for offset, local in enumerate(saved):
            b.set(_local(local), operation("&~", load(top + offset), self.marks.get(local, 0)))
        self.mark_lists(saved, "&~")

    def sequence(self, body: Sequence[Instruction]) -> None:
        """Whatever follows the last place to pause needs no guard: a resumed function is back in step by then."""
        b, plain = self.builder, list[Instruction]()
        pausing = [instruction for instruction in body if id(instruction) in self.last_point]
        for instruction in body:
            if id(instruction) not in self.last_point:
                plain.append(instruction)
                continue
            b.branch(self.at.eq(0), plain, [])
            plain = []
            with b.when(1 if instruction is pausing[-1] else self.at <= self.last_point[id(instruction)]):
                self.pausing_instruction(instruction)
        b.code += plain

    def rewritten(self, body: Sequence[Instruction]) -> list[Instruction]:
        with self.builder.captured() as code:
            self.sequence(body)
        return code

    def pausing_instruction(self, instruction: Instruction) -> None:
        b = self.builder
        if instruction.op == "pause":
            with b.when(self.at.eq(0)):
                self.push(instruction)
            b.set(self.at, 0)
            b.store(self.stack.resuming, 0)
        elif instruction.op == "call":
            b.set(self.at, 0)
            b.code.append(instruction)
            with b.when(_local(instruction.number).eq(PAUSED)):
                self.push(instruction)
        elif instruction.op == "if":
            last = max((self.last_point.get(id(inner), 0) for inner in instruction.body), default=0)
            resumes_here = all_of(self.at.ne(0), self.at <= last) if last else ZERO
            test = any_of(all_of(self.at.eq(0), instruction.args[0].ne(0)), resumes_here)
            b.branch(test, self.rewritten(instruction.body), self.rewritten(instruction.otherwise))
        else:
            b.code.append(replace(instruction, body=self.rewritten(instruction.body)))
