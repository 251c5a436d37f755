"""Decides how a playout comes by one of a move's candidates, and lowers the trying of one that it has drawn."""

from math import prod

from patamat.dsl.model import values as v
from patamat.dsl.model.builders import denied
from patamat.dsl.model.moves import Alias, Forbid, Line, Menu, Move, Pick
from patamat.dsl.model.symbols import Binding
from patamat.dsl.model.types import one_of
from patamat.dsl.model.values import Value
from patamat.interpreter.ir.nodes import ZERO, Expr, expr, load, negated, operation
from patamat.interpreter.lower.bitsets import BitSets, combined
from patamat.interpreter.lower.duplicate_spellings import spelt_alike
from patamat.interpreter.lower.packing import Packing, needs
from patamat.interpreter.lower.picking import Found, Picking
from patamat.interpreter.lower.slots import Slots, Widened, slots_of, slots_of_bits
from patamat.interpreter.lower.values import Values

_FEW_MEMBERS = 8
_STEPS_OF_A_SEARCH = 40


def _effort(value: Value) -> int:
    """A rough count of the steps that it takes to work a value out."""
    steps = list(map(_effort, value.operands))
    if isinstance(value, v.Each | v.Filter | v.Sorted):
        steps[-1] *= min(value.collection.type.most, _FEW_MEMBERS)
    if isinstance(value, v.Lying):
        steps.append(2 * min(value.places.type.most, _FEW_MEMBERS))
    return 1 + sum(steps) + _STEPS_OF_A_SEARCH * isinstance(value, v.Walk | v.IsStuck | v.OtherPosition | v.Laborious)


class Sampling(Picking):
    """A move whose dear tests are `put_off` until a candidate is drawn.

    If it has a `wide` pick, its candidates are not even listed. Each then has one of a number of slots: a member of
    that pick, and a position in each later one. Otherwise `write` finds them all.
    """

    def __init__(self, f: Values, menu: Menu, move: Move, packing: Packing, found: Found) -> None:
        super().__init__(f, menu, move, packing, found, tells=False, merges=True)
        last = self.tests[-1]
        self.put_off: list[Line] = []
        while last and last[-1].looks_ahead:
            self.put_off.insert(0, last.pop())
        self.wide = None if self.twins.always or spelt_alike(menu, move, f.unit) else self._wide_pick()
        if self.wide is None and self.picks and not any(map(self._may_err, last)):
            self.put_off[:0] = [line for line in last if self._effort_of(line) >= f.unit.dear]
            last[:] = [line for line in last if line not in self.put_off]
        #: How many slots each member of the wide pick has.
        self.width = 1 if self.wide is None else prod(map(self._most, self.picks[self.wide + 1 :]))
        self.slots: Slots | None = None
        #: Of the slot that is being tried: what the picks that are still to come have left of it.
        self._position = ZERO
        #: How many slots are left, once `write` has run.
        self.count = ZERO if self.wide is None else f.b.variable(0)
        #: Whether the candidate that is being tried may have the spelling of an earlier one.
        self.in_doubt = ZERO if self.wide is None or not self.twins.only_if_crowded else f.b.variable(0)

    def _with_lets(self, line: Line) -> list[Value]:
        needed = needs(self.move, [line.value])
        lets = (each for each in self.move.lines if isinstance(each, Alias) and each.binding in needed)
        return [self.f.unit.tabulate(each.value) for each in (line, *lets)]

    def _effort_of(self, line: Line) -> int:
        return sum(map(_effort, self._with_lets(line)))

    def _may_err(self, line: Line) -> bool:
        """Such a line must be worked out for every candidate."""
        return any(map(self.f.unit.may_err, self._with_lets(line)))

    def _widened(self, line: Line) -> Widened:
        return Widened.of(self.f.unit.tabulate(line.value))

    def _most(self, line: Line) -> int:
        return (line.value if line.value.type.single else self._widened(line).whole).type.most

    def _wide_pick(self) -> int | None:
        wide = next((index for index, line in enumerate(self.picks) if not line.value.type.single), None)
        if wide is None or not all(isinstance(line, Pick) and self._most(line) for line in self.picks):
            return None
        first, *later = self.picks[wide:]
        tests = [line for tests in self.tests[wide + 1 :] for line in tests]
        if any(map(self._may_err, (*self.picks, *tests))):
            return None
        for whole in (self._widened(line).whole for line in later):  # or most slots would be empty
            if whole.type.most > _FEW_MEMBERS and not isinstance(whole, v.Constant | v.Lookup):
                return None
        filters = (_effort(test) for _, test in self._widened(first).tests)
        steps = 2 + sum(filters) + sum(map(self._effort_of, (*later, *tests)))
        is_long = prod(map(self._most, (first, *later))) * steps >= 2 * self.f.unit.dear
        return wide if is_long or self._widened(first).whole.type.most > _FEW_MEMBERS else None

    def pick(self, picked: int, known: frozenset[Binding], packed: Expr, may_be_twin: Expr) -> None:
        f, line = self.f, self.picks[picked]
        if self.wide is None:
            super().pick(picked, known, packed, may_be_twin)
        elif picked == self.wide:
            self._count_slots(picked, known, packed)
        elif line.value.type.single:
            one = f.b.keep(f.one(f.unit.tabulate(line.value)))
            with f.b.when(f.present(one, line.value.type)):
                self._go_on_with(picked, one, Widened(line.value), known, packed)
        else:
            source, most = self._widened(line), self._most(line)
            position = f.b.keep(operation("%", self._position, most))
            self._position = f.b.keep(operation("//", self._position, most))
            slots = slots_of(f, source.whole)
            with f.b.when(1 if slots.count == expr(most) else position < slots.count):
                self._go_on_with(picked, f.b.keep(slots.member_at(position)), source, known, packed)

    def _count_slots(self, picked: int, known: frozenset[Binding], packed: Expr) -> None:
        f, line, sets = self.f, self.picks[picked], BitSets(self.f)
        source, cells = self._widened(line), sets.cells(self._widened(line).whole)
        lines = {
            test: (line.binding, f.unit.tabulate(denied(test.value) if isinstance(test, Forbid) else test.value))
            for test in self.tests[picked + 1]
            if test.value.free <= known | self.outer | {line.binding}
        }
        tests = (*source.tests, *lines.values())
        plans = {test: plan for test in tests if cells and (plan := sets.where(test[1], test[0]))}
        if cells and (plans or not isinstance(source.whole, v.Constant | v.Lookup)):
            first = f.layout.first_place
            bits = combined("&", [cells, *plans.values()])()
            self.slots = slots_of_bits(f, bits, first, max(source.whole.type.things, default=first) + 1 - first)
            self.sifted |= {test for test in lines if lines[test] in plans}
            source = Widened(source.whole, tuple(test for test in source.tests if test not in plans))
        else:
            self.slots = slots_of(f, source.whole)
        f.b.set(self.count, self.slots.count * self.width)
        self._so_far = picked, source, known, packed, dict(f.bound)

    def try_slot(self, slot: Expr) -> bool:
        """Calls `found` if the slot has a candidate. Gives whether a slot that has none is taken out."""
        assert self.slots
        f, b = self.f, self.f.b
        picked, source, known, packed, f.bound = self._so_far
        self._position = b.keep(operation("%", slot, self.width))
        member = b.keep(self.slots.member_at(b.keep(operation("//", slot, self.width))))
        self._go_on_with(picked, member, source, known, packed)
        if self.width > 1 or not self.slots.remove:
            return False
        self.slots.remove(member)
        b.set(self.count, self.count - 1)
        return True

    def _go_on_with(self, picked: int, member: Expr, source: Widened, known: frozenset[Binding], packed: Expr) -> None:
        f, b, line = self.f, self.f.b, self.picks[picked]
        with b.block() as refused:
            if source.lying:
                b.leave_if(negated(f.contains(source.lying, member, source.whole.type.member())), refused)
            for name, test in source.tests:
                f.bind(name, member)
                b.leave_if(negated(f.one(test)), refused)
            if line is self.twins.only_if_crowded:
                self._look_behind(line, member, refused)
            f.bind(line.binding, member)
            packed = b.keep(packed + self.packing.picks[line].packed(member))
            self.write(picked + 1, known | {line.binding}, packed, self.in_doubt)

    def _look_behind(self, line: Line, member: Expr, refused: int) -> None:
        """An earlier item on the same place is spelt alike."""
        f, b, things = self.f, self.f.b, self.f.world.things
        assert isinstance(line.value, v.Lying)
        anything = one_of(things.of_kind(*things.kinds(line.value.type.things)))
        earlier = b.variable(load(member + f.layout.previous))
        b.set(self.in_doubt, 0)
        with b.loop() as label:
            b.leave_if(earlier.eq(0), label)
            with b.when(f.contains(f.unit.tabulate(line.value.items), b.keep(earlier), anything)):
                b.leave(refused) if line is self.twins.one_for_all else b.set(self.in_doubt, 1)
            b.set(earlier, load(earlier + f.layout.previous))
