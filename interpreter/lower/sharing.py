"""Works a value out only once where it is the same for every round of a loop, or is said twice.

It is still worked out where it is first needed, so nothing fails sooner, and nothing is done in vain. Its result is
then kept in a local until one of its names gets another value. The position must not change meanwhile.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable

from patamat.dsl.model import values as v
from patamat.dsl.model.symbols import Binding
from patamat.dsl.model.values import Value
from patamat.interpreter.ir.builder import Builder
from patamat.interpreter.ir.nodes import Expr, instructions
from patamat.interpreter.lower.shapes import free_names, shape_of

#: From the outermost loop in: the names that each gives a new value in each round.
Loops = tuple[Collection[Binding], ...]
_UNKNOWN = -(1 << 31)  # no value is this
_FEW_INSTRUCTIONS = 12


class Shared:
    def __init__(self, b: Builder, values: Iterable[tuple[Value, Loops]]) -> None:
        self.b = b
        self._similar: dict[object, list[Value]] = defaultdict(list)
        self._invariant: set[Value] = set()
        for value, loops in values:
            self._scan(value, loops)
        self._kept_in: dict[Value, Expr] = {}
        self._resting_on: dict[Binding, list[Expr]] = defaultdict(list)
        for equal in self._groups():
            if len(equal) > 1 or equal[0] in self._invariant:
                local = b.variable(_UNKNOWN)
                self._kept_in |= dict.fromkeys(equal, local)
                for name in equal[0].free:
                    self._resting_on[name].append(local)

    def _scan(self, value: Value, loops: Loops) -> bool:
        """Gives whether it may be long work."""
        outer = loops
        while outer and value.type.single and value.free.isdisjoint(outer[-1]):
            outer = outer[:-1]
        is_long = not value.type.single or isinstance(value, v.Walk | v.IsStuck | v.LongestLine)
        if isinstance(value, v.Recursive | v.OtherPosition):  # their parts are in functions of their own
            is_long = True
        else:
            for index, operand in enumerate(value.operands):
                is_long |= self._scan(operand, _inside(value, outer) if index and value.binds else outer)
        if is_long and value.type.single and value.operands:
            self._similar[type(value), value.size, value.free].append(value)
            if len(outer) < len(loops):
                self._invariant.add(value)
        return is_long

    def _groups(self) -> Iterable[list[Value]]:
        for similar in self._similar.values():
            equal = defaultdict(list)
            for value in similar:
                equal[len(similar) > 1 and (shape_of(value, with_spans=False), *free_names(value))].append(value)
            yield from equal.values()

    def forget(self, name: Binding) -> None:
        for local in self._resting_on.get(name, ()):
            self.b.set(local, _UNKNOWN)

    def one(self, value: Value, write: Callable[[Value], Expr]) -> Expr:
        b, local = self.b, self._kept_in.get(value)
        if local is None:
            return write(value)
        with b.captured() as code:
            result = write(value)
        ops = [instruction.op for instruction in instructions(code)]
        if len(ops) <= _FEW_INSTRUCTIONS and "loop" not in ops and "call" not in ops:
            b.branch(1, code, [])
            return result
        with b.when(local.eq(_UNKNOWN)):
            b.code += code
            b.set(local, result)
        return b.keep(local)


def _inside(value: Value, loops: Loops) -> Loops:
    """The loops round the operands to which it gives names."""
    is_once = isinstance(value, v.Named) or (isinstance(value, v.Each | v.Filter) and value.collection.type.single)
    if not is_once:
        return *loops, value.binds
    return (*loops[:-1], (*loops[-1], *value.binds)) if loops else ()
