"""Sets of cells as bits, where a value allows it: a few slots of arithmetic in place of a loop with branches.

Each function here gives a plan, or None if the value cannot be done so. Carrying a plan out writes its code.
A plan works on all cells at once, so there is none for a value that may fail.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial, reduce

from patamat.dsl.model import values as v
from patamat.dsl.model.constant_folding import Evaluator, NotFixed
from patamat.dsl.model.symbols import Binding, Row
from patamat.dsl.model.types import Sort
from patamat.dsl.model.values import Value, binding_of
from patamat.interpreter.ir.nodes import ONE, ZERO, Expr, expr, load, operation
from patamat.interpreter.lower.tables import entries_for, looked_up, table_entry
from patamat.interpreter.lower.values import Consume, Values

Bits = Sequence[Expr]
Plan = Callable[[], Bits]
Fixed = Mapping[Binding, Row]
_MOST_UNROLLED = 8
_MOST_ENTRIES = 20_000


def combined(op: str, plans: Sequence[Plan]) -> Plan:
    return lambda: [
        reduce(lambda a, b: operation(op, a, b), slots) for slots in zip(*(p() for p in plans), strict=True)
    ]


def is_ascending(value: Value) -> bool:
    """Whether its order is that of its bits."""
    if isinstance(value, v.Filter):
        return is_ascending(value.collection)
    return isinstance(value, v.Constant | v.Lookup) and all(list(row) == sorted(row) for row in _rows(value))


def _rows(value: v.Constant | v.Lookup) -> Iterable[Row]:
    return value.table.rows.values() if isinstance(value, v.Lookup) else [value.row]


def conjuncts(test: Value) -> list[Value]:
    return [*conjuncts(test.left), *conjuncts(test.right)] if isinstance(test, v.And) else [test]


class BitSets:
    def __init__(self, f: Values, fixed: Fixed | None = None) -> None:
        self.f, self.layout, self.fixed = f, f.layout, fixed or {}
        self.slots = range(f.layout.bit_slots)
        self.all_cells = frozenset(f.world.board.cells)

    def slot_of(self, cells: Iterable[int], slot: int) -> int:
        return sum(1 << cell - self.layout.first_place for cell in set(cells)) >> 64 * slot & (1 << 64) - 1

    def bit_of(self, cell: int, slot: int) -> int:
        return self.slot_of([cell], slot)

    def constant(self, cells: Iterable[int]) -> Plan:
        cells = list(cells)
        return lambda: [expr(self.slot_of(cells, slot)) for slot in self.slots]

    def is_of_cells(self, value: Value) -> bool:
        return bool(self.slots) and value.type.sort is Sort.THING and value.type.things <= self.all_cells

    def cells(self, value: Value) -> Plan | None:
        if not self.is_of_cells(value) or self.f.unit.may_fail(value):
            return None
        match value:
            case v.Constant():
                return self.constant(value.row)
            case v.Lookup() if entries_for([(load(0), key.type) for key in value.keys]) <= _MOST_ENTRIES:
                return lambda: [looked_up(self.f, value, partial(self.slot_of, slot=slot)) for slot in self.slots]
            case v.Ref() if value.type.single:
                return lambda: [self.by_cell(value, partial(self.bit_of, slot=slot)) for slot in self.slots]
            case v.Join() | v.Different():
                return self._all("|", map(self.cells, value.operands))
            case v.Filter():
                return self._all("&", [self.cells(value.collection), self.where(value.test, value.member)])
            case v.Each(collection=v.Constant(row=members)) if len(members) <= _MOST_UNROLLED:
                return self._all("|", [self._for_member(value, member) for member in members])
            case v.Walk():
                return self._ray(value)
        return None

    def by_cell(self, cell: Value, entry: Callable[[int], int]) -> Expr:
        key = (self.f.b.keep(self.f.one(cell)), cell.type)
        return table_entry(self.f, [key], lambda one: entry(one[0]) if one[0] in self.all_cells else 0)

    def _all(self, op: str, plans: Iterable[Plan | None]) -> Plan | None:
        found = list(plans)
        return combined(op, [plan for plan in found if plan]) if found and all(found) else None

    def _for_member(self, each: v.Each, member: int) -> Plan | None:
        plan = BitSets(self.f, {**self.fixed, each.member: (member,)}).cells(each.result)

        def bound() -> Bits:
            assert plan
            self.f.bind(each.member, expr(member))
            return [self.f.b.keep(slot) for slot in plan()]

        return bound if plan else None

    def where(self, test: Value, cell: Binding) -> Plan | None:
        """The cells for which a test of `cell` holds."""
        if self.f.unit.may_fail(test):
            return None
        everywhere = self.constant(self.all_cells)
        match test:
            case v.Constant():
                return everywhere if test.row[0] else self.constant(())
            case v.And() | v.Or():
                sides = [self.where(test.left, cell), self.where(test.right, cell)]
                return self._all("&" if isinstance(test, v.And) else "|", sides)
            case v.Not():
                return self._all("&~", [everywhere, self.where(test.truth, cell)])
            case v.IsFree() if binding_of(test.cell) is cell:
                return self._all("&~", [everywhere, self._stored([expr(self.layout.occupied)])])
            case v.Member() if binding_of(test.one) is cell and cell not in test.collection.free:
                return self.cells(test.collection)
            case v.Exists(collection=v.Lying() as lying) if binding_of(lying.places) is cell:
                return self.standing(lying.items) if cell not in lying.items.free else None
            case v.Lookup():
                return self._where_looked_up(test, cell)
        return None

    def _where_looked_up(self, test: v.Lookup, cell: Binding) -> Plan | None:
        f, rows, others = self.f, test.table.rows, [key for key in test.keys if binding_of(key) is not cell]
        if len(others) != len(test.keys) - 1 or any(key.type.sort is not Sort.THING for key in others):
            return None
        at = list(map(binding_of, test.keys)).index(cell)

        def entry(key: Row, slot: int) -> int:
            return self.slot_of((c for c in self.all_cells if rows.get((*key[:at], c, *key[at:])) == (1,)), slot)

        def plan() -> Bits:
            keys = [(f.b.keep(f.one(key)), key.type) for key in others]
            return [table_entry(f, keys, partial(entry, slot=slot)) for slot in self.slots]

        return plan

    def _stored(self, addresses: Sequence[Expr]) -> Plan:
        def plan(address: Expr) -> Plan:
            return lambda: [operation("unsigned", load(address + slot)) for slot in self.slots]

        return combined("|", [plan(address) for address in addresses])

    def standing(self, items: Value) -> Plan | None:
        """The cells on which some of the items stand. The state has these bits for each family and owner."""
        addresses = self.addresses(items)
        return (lambda: self._stored(addresses())()) if addresses else None

    def addresses(self, items: Value) -> Callable[[], list[Expr]] | None:
        if not self.slots or not isinstance(items, v.Constant | v.Lookup) or self.f.unit.may_fail(items):
            return None
        found = {row: self.layout.bits_of_pieces(row) for row in (*_rows(items), ())}
        lists = {row: addresses for row, addresses in found.items() if addresses is not None}
        most = max(map(len, lists.values()))
        if len(lists) < len(found) or not 0 < most <= 4:
            return None

        def nth(index: int) -> Expr:
            def address(row: Row) -> int:
                return lists[row][index] if index < len(lists[row]) else self.layout.no_bits

            return self.f.b.keep(
                looked_up(self.f, items, address) if isinstance(items, v.Lookup) else address(items.row)
            )

        return lambda: [nth(index) for index in range(most)]

    def rays(self, step: Callable[[int], Row]) -> tuple[dict[int, int], bool] | None:
        """The cells that lie on from each cell, if their bits all rise or all fall; and whether they rise."""
        onward = {cell: step(cell) for cell in self.all_cells}
        rising = {there > cell for cell, row in onward.items() for there in row}
        if len(self.slots) != 1 or len(rising) != 1 or any(len(row) > 1 or cell in row for cell, row in onward.items()):
            return None
        rays: dict[int, int] = {}
        for cell in sorted(onward, reverse=True in rising):
            rays[cell] = sum(self.bit_of(there, 0) | rays[there] for there in onward[cell])
        return rays, True in rising

    def _ray(self, walk: v.Walk) -> Plan | None:
        """A straight walk until something holds."""
        start, onward, allowed, until = walk.start, walk.onward, walk.allowed, walk.until
        here, there, b = walk.here, walk.there, self.f.b
        if walk.steps or not until or (allowed.free | until.free) & {here, walk.previous, walk.step}:
            return None
        try:
            straight = self.rays(lambda cell: Evaluator().row(onward, {**self.fixed, here: (cell,)}))
        except NotFixed:
            return None
        may_enter, ends = self.where(allowed, there), self.where(until, there)
        if not (straight and may_enter and ends):
            return None
        rays, rising = straight

        def plan() -> Bits:
            ray, passable, last = (
                b.keep(slot) for slot in (self.by_cell(start, rays.__getitem__), *may_enter(), *ends())
            )
            stops = b.keep(operation("&~", ray, operation("&~", passable, last)))
            stop = b.keep(
                operation("&~", stops, stops - 1) if rising else ONE << operation("highest_bit", stops | 1) & stops
            )
            path = ray & (stop - 1 | stop) if rising else operation("&~", ray, stop - 1)
            return [(path if walk.gives_path else stop) * (stop & passable).ne(0)]

        return plan

    def each(self, bits: Bits, most: int, consume: Consume, first_slot: int = 0) -> None:
        b = self.f.b

        def each_bit(slot: Expr, first: Expr) -> None:
            rest = b.variable(slot)
            with b.loop() as label:
                b.leave_if(rest.eq(0), label)
                cell = b.keep(operation("lowest_bit", rest) + first)
                b.set(rest, rest & rest - 1)
                with self.f.repeated(most):
                    consume(cell)

        if len(bits) == 1:
            each_bit(bits[0], expr(self.layout.first_place + 64 * first_slot))
            return
        slots = self.f.scratch(len(bits))
        for index, slot in enumerate(bits):
            b.store(slots + index, slot)
        with b.count(0, len(bits)) as at:
            each_bit(load(at + slots), b.keep(at * 64 + self.layout.first_place))

    def lowest(self, bits: Bits) -> Expr:
        cell = self.f.b.variable(0)
        for index, slot in reversed(list(enumerate(map(self.f.b.keep, bits)))):
            with self.f.b.when(slot.ne(0)):
                self.f.b.set(cell, operation("lowest_bit", slot) + 64 * index + self.layout.first_place)
        return cell


def has_any(bits: Bits) -> Expr:
    return reduce(Expr.__or__, bits, ZERO).ne(0)


def bit_count(bits: Bits) -> Expr:
    return sum((operation("bit_count", slot) for slot in bits), ZERO)
