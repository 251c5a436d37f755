"""Sets of things as bits: a few slots of arithmetic in place of a loop with branches.

A slot in which a set can have no member is the constant 0, and so costs no code. Bits must not be kept over a pause.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, reduce
from typing import NamedTuple

from patamat.dsl.model.symbols import Binding
from patamat.dsl.model.types import Sort, Type
from patamat.dsl.model.values import Value
from patamat.interpreter.ir.nodes import ONE, ZERO, Expr, expr, load, operation
from patamat.interpreter.lower.tables import table_entry
from patamat.interpreter.lower.values import Consume, Values

Bits = Sequence[Expr]
#: Carrying a plan out writes its code.
Plan = Callable[[], Bits]
_FULL = (1 << 64) - 1


class Shift(NamedTuple):
    """It takes some bits of one slot to another, `by` places up."""

    source: int
    target: int
    by: int


def word(mask: int, slot: int) -> int:
    return mask >> 64 * slot & _FULL


def both(left: Bits, right: Bits) -> Bits:
    return [a & b for a, b in zip(left, right, strict=True)]


def either(left: Bits, right: Bits) -> Bits:
    return [a | b for a, b in zip(left, right, strict=True)]


def without(left: Bits, right: Bits) -> Bits:
    return [a if a == ZERO else operation("&~", a, b) for a, b in zip(left, right, strict=True)]


def only_if(truth: Expr, bits: Bits) -> Bits:
    """`truth` is a local or a constant, and 0 or 1."""
    return [slot if slot == ZERO or truth == ONE else ZERO if truth == ZERO else slot & 0 - truth for slot in bits]


def has_any(bits: Bits) -> Expr:
    return reduce(Expr.__or__, bits, ZERO).ne(0)


def bit_count(bits: Bits) -> Expr:
    return sum((operation("bit_count", slot) for slot in bits), ZERO)


def shifted_by(slot: Expr, by: int) -> Expr:
    return slot << by if by >= 0 else slot >> -by


def shifted(bits: Bits, masks: Mapping[Shift, Expr]) -> Bits:
    """Each mask says which bits its shift takes. None of them may leave the target slot."""
    result = [ZERO] * len(bits)
    for (source, target, by), mask in masks.items():
        if (taken := bits[source] & mask) != ZERO:
            result[target] |= shifted_by(taken, by)
    return result


@lru_cache(maxsize=1024)
def _mask(things: frozenset[int], members: range) -> int:
    return sum(1 << thing - members.start for thing in things if thing in members)


class Sets(ABC):
    """The sets of a run of things, such as the cells. Each of its `members` has a bit."""

    def __init__(self, f: Values, members: range) -> None:
        self.f, self.b, self.layout, self.members = f, f.b, f.layout, members
        self.slots = range(-(-len(members) // 64))

    @abstractmethod
    def among(self, value: Value) -> Plan | None:
        """Those of a value's members that have a bit."""

    @abstractmethod
    def where(self, test: Value, member: Binding) -> Plan | None:
        """The things for which a test of `member` holds. Of those that its type rules out, any may be among them."""

    def covers(self, type: Type) -> bool:
        """Whether each thing that it can be has a bit."""
        return bool(self.slots) and type.sort is Sort.THING and self.mask(type.things).bit_count() == len(type.things)

    def mask(self, things: Iterable[int]) -> int:
        return _mask(frozenset(things), self.members)

    def bit(self, thing: int) -> int:
        return 1 << thing - self.members.start if thing in self.members else 0

    def words(self, mask: int) -> Bits:
        return [expr(word(mask, slot)) for slot in self.slots]

    def constant(self, things: Iterable[int]) -> Plan:
        mask = self.mask(things)
        return lambda: self.words(mask)

    def trimmed(self, bits: Bits, type: Type) -> Bits:
        mask = self.mask(type.things)
        return [slot if word(mask, index) else ZERO for index, slot in enumerate(bits)]

    def kept(self, bits: Bits) -> Bits:
        return [self.b.keep(slot) for slot in bits]

    def variables(self, type: Type, bits: Bits | None = None) -> Bits:
        """For a set of things of this type. It begins empty, or as `bits`."""
        mask = self.mask(type.things)
        return [self.b.variable(bits[at] if bits else 0) if word(mask, at) else ZERO for at in self.slots]

    def assign(self, variables: Bits, bits: Bits) -> None:
        """Slot by slot, so a later one must not read an earlier variable."""
        for variable, slot in zip(variables, bits, strict=True):
            if variable not in (ZERO, slot):
                self.b.set(variable, slot)

    def stored(self, address: Expr) -> Bits:
        return [operation("unsigned", load(address + slot)) for slot in self.slots]

    def union(self, plans: Iterable[Plan | None]) -> Plan | None:
        parts = list(plans)

        def plan() -> Bits:
            found = self.words(0)
            for part in filter(None, parts):
                found = self.kept(either(found, part()))
            return found

        return plan if all(parts) else None

    def for_each(self, source: Value, member: Binding, type: Type, plan: Plan) -> Bits:
        """The union of what a plan gives, of things of this type, for each member of a collection."""
        found = self.variables(type)
        self.f.each_bound(source, member, lambda _: self.assign(found, either(found, plan())))
        return found

    def of_one(self, one: Expr, type: Type) -> Bits:
        """The set of just this thing, which may be none, or have no bit."""
        one, mask = self.b.keep(one), self.mask(type.things)
        used = [slot for slot in self.slots if word(mask, slot)]
        if len(used) == 1 and type.certain and self.covers(type):
            return [ONE << one - (self.members.start + 64 * slot) if slot in used else ZERO for slot in self.slots]

        def entry(slot: int) -> Expr:
            return table_entry(self.f, [(one, type)], lambda key: word(self.bit(key[0]), slot), (self.members, slot))

        return [entry(slot) if slot in used else ZERO for slot in self.slots]

    def has(self, bits: Bits, one: Expr, type: Type) -> Expr:
        return has_any(both(bits, self.of_one(one, type)))

    def shifts(self, pairs: Iterable[tuple[int, int]]) -> dict[Shift, int]:
        """What takes the first thing of each pair to the second, with the masks."""
        masks: dict[Shift, int] = {}
        for pair in pairs:
            (source, low), (target, high) = (divmod(thing - self.members.start, 64) for thing in pair)
            shift = Shift(source, target, high - low)
            masks[shift] = masks.get(shift, 0) | 1 << low
        return masks

    def each(self, bits: Bits, most: int, consume: Consume, first_slot: int = 0) -> None:
        """In ascending order."""
        b = self.b

        def each_bit(slot: Expr, first: Expr) -> None:
            rest = b.variable(slot)
            with b.loop() as label:
                b.leave_if(rest.eq(0), label)
                member = b.keep(operation("lowest_bit", rest) + first)
                b.set(rest, rest & rest - 1)
                with self.f.repeated(most):
                    consume(member)

        used = [index for index, slot in enumerate(bits) if slot != ZERO] or [0]
        bits, first = bits[used[0] : used[-1] + 1], self.members.start + 64 * (first_slot + used[0])
        if len(bits) == 1:
            each_bit(bits[0], expr(first))
            return
        slots = self.f.scratch(len(bits))
        for index, slot in enumerate(bits):
            b.store(slots + index, slot)
        with b.count(0, len(bits)) as at:
            each_bit(load(at + slots), b.keep(at * 64 + first))

    def lowest(self, bits: Bits) -> Expr:
        found = self.b.variable(0)
        for index, slot in reversed(list(enumerate(self.kept(bits)))):
            with self.b.when(slot.ne(0)):
                self.b.set(found, operation("lowest_bit", slot) + 64 * index + self.members.start)
        return found
