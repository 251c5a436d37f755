"""Sets of cells as bits, where a value allows it: a few slots of arithmetic in place of a loop with branches.

Each function here gives a plan, or None if the value cannot be done so. Carrying a plan out writes its code.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial, reduce

from patamat.dsl.model.constant_folding import Evaluator, NotFixed
from patamat.dsl.model.tree import Binding, Row, Value
from patamat.dsl.model.types import Sort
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
    if value.op == "filter":
        return is_ascending(value.args[0])
    rows = value.table.rows.values() if value.op == "lookup" and value.table else [value.row]
    return value.op in ("constant", "lookup") and all(list(row) == sorted(row) for row in rows)


def conjuncts(test: Value) -> list[Value]:
    return [part for arg in test.args for part in conjuncts(arg)] if test.op == "and" else [test]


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
        f, op, args = self.f, value.op, value.args
        if not self.is_of_cells(value):
            return None
        if op == "constant":
            return self.constant(value.row)
        if op == "lookup" and entries_for([(load(0), arg.type) for arg in args]) <= _MOST_ENTRIES:
            return lambda: [looked_up(f, value, partial(self.slot_of, slot=slot)) for slot in self.slots]
        if op == "ref" and value.type.single:
            return lambda: [self.by_cell(value, partial(self.bit_of, slot=slot)) for slot in self.slots]
        if op in ("join", "different"):
            return self._all("|", map(self.cells, args))
        if op == "filter":
            return self._all("&", [self.cells(args[0]), self.where(args[1], value.binds[0])])
        if op == "each" and args[0].op == "constant" and len(args[0].row) <= _MOST_UNROLLED:
            return self._all("|", [self._for_member(value, member) for member in args[0].row])
        return self._ray(value) if op == "walk" else None

    def by_cell(self, cell: Value, entry: Callable[[int], int]) -> Expr:
        key = (self.f.b.keep(self.f.one(cell)), cell.type)
        return table_entry(self.f, [key], lambda one: entry(one[0]) if one[0] in self.all_cells else 0)

    def _all(self, op: str, plans: Iterable[Plan | None]) -> Plan | None:
        found = list(plans)
        return combined(op, [plan for plan in found if plan]) if found and all(found) else None

    def _for_member(self, each: Value, member: int) -> Plan | None:
        plan = BitSets(self.f, {**self.fixed, each.binds[0]: (member,)}).cells(each.args[1])

        def bound() -> Bits:
            assert plan
            self.f.bind(each.binds[0], expr(member))
            return [self.f.b.keep(slot) for slot in plan()]

        return bound if plan else None

    def where(self, test: Value, cell: Binding) -> Plan | None:
        """The cells for which a test of `cell` holds."""
        f, op, args = self.f, test.op, test.args
        everywhere = self.constant(self.all_cells)
        if op == "constant":
            return everywhere if test.row[0] else self.constant(())
        if op in ("and", "or"):
            return self._all("&" if op == "and" else "|", [self.where(arg, cell) for arg in args])
        if op == "not":
            return self._all("&~", [everywhere, self.where(args[0], cell)])
        if op == "free" and args[0].binding is cell:
            return self._all("&~", [everywhere, self._stored([expr(self.layout.occupied)])])
        if op == "member" and args[0].binding is cell and cell not in args[1].free:
            return self.cells(args[1])
        if op == "any" and args[0].op == "lying" and args[0].args[1].binding is cell:
            return self.standing(args[0].args[0]) if cell not in args[0].args[0].free else None
        others = [arg for arg in args if arg.binding is not cell]
        if (
            op == "lookup"
            and test.table
            and len(others) == len(args) - 1
            and all(arg.type.sort is Sort.THING for arg in others)
        ):
            rows, at = test.table.rows, [arg.binding for arg in args].index(cell)

            def entry(key: Row, slot: int) -> int:
                return self.slot_of((c for c in self.all_cells if rows.get((*key[:at], c, *key[at:])) == (1,)), slot)

            def plan() -> Bits:
                keys = [(f.b.keep(f.one(arg)), arg.type) for arg in others]
                return [table_entry(f, keys, partial(entry, slot=slot)) for slot in self.slots]

            return plan
        return None

    def _stored(self, addresses: Sequence[Expr]) -> Plan:
        def plan(address: Expr) -> Plan:
            return lambda: [operation("unsigned", load(address + slot)) for slot in self.slots]

        return combined("|", [plan(address) for address in addresses])

    def standing(self, items: Value) -> Plan | None:
        """The cells on which some of the items stand. The state has these bits for each family and owner."""
        addresses = self.addresses(items)
        return (lambda: self._stored(addresses())()) if addresses else None

    def addresses(self, items: Value) -> Callable[[], list[Expr]] | None:
        if not self.slots or items.op not in ("constant", "lookup"):
            return None
        rows = items.table.rows.values() if items.table else [items.row]
        found = {row: self.layout.bits_of_pieces(row) for row in (*rows, ())}
        lists = {row: addresses for row, addresses in found.items() if addresses is not None}
        most = max(map(len, lists.values()))
        if len(lists) < len(found) or not 0 < most <= 4:
            return None

        def nth(index: int) -> Expr:
            def address(row: Row) -> int:
                return lists[row][index] if index < len(lists[row]) else self.layout.no_bits

            return self.f.b.keep(looked_up(self.f, items, address) if items.table else address(items.row))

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

    def _ray(self, value: Value) -> Plan | None:
        """A straight walk until something holds."""
        start, _, _, onward, allowed, until, _ = value.args
        walk, (here, there, *looking_back), b = value.walk, value.binds, self.f.b
        if not walk or walk.counted or not walk.has_until or (allowed.free | until.free) & {here, *looking_back}:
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
        slots = self.layout.reserve(len(bits))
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
