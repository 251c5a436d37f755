"""Which values and tests can be worked out as bits, and how.

Each method here gives a plan, or None if it cannot be done so. A plan works on all things at once, so there is none
for a value that may fail. It gives each member once, and knows no order.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial, reduce

from patamat.dsl.model import values as v
from patamat.dsl.model.symbols import Binding, Row
from patamat.dsl.model.values import Value, binding_of, row_of
from patamat.interpreter.ir.nodes import ZERO, Expr, expr, load, operation
from patamat.interpreter.lower import standing
from patamat.interpreter.lower.attribution import attributed_plan
from patamat.interpreter.lower.bit_walks import BitWalk, Fan
from patamat.interpreter.lower.bits import Bits, Plan, Sets, both, either, only_if, without, word
from patamat.interpreter.lower.bits import bit_count as bit_count
from patamat.interpreter.lower.bits import has_any as has_any
from patamat.interpreter.lower.relations import MOST_ENTRIES, Relation
from patamat.interpreter.lower.rewriting import is_dear, without_firsts
from patamat.interpreter.lower.tables import entries_for, looked_up, table_entry
from patamat.interpreter.lower.touching import touching
from patamat.interpreter.lower.values import Values

_FEW = 6  # so many are tested one by one, rather than do a dear test on the whole board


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
    if isinstance(value, v.Constant):
        return [value.row]
    possible = [(at, row_of(key) or key.type.things) for at, key in enumerate(value.keys)]
    return (row for key, row in value.table.rows.items() if all(key[at] in ones for at, ones in possible if ones))


class BitSets(Sets):
    """Sets of cells."""

    def __init__(self, f: Values) -> None:
        layout = f.layout
        super().__init__(f, range(layout.first_place, layout.cells_end if layout.bit_slots else layout.first_place))

    def cells(self, value: Value) -> Plan | None:
        """For a value of which every member has a bit."""
        return self.among(value) if self.covers(value.type) else None

    def _planned(self, key: object, value: Value, plan: Callable[[], Plan | None]) -> Plan | None:
        if not self.slots or value.size > max(self.f.unit.large, 100) or self.f.unit.may_fail(value):
            return None
        return attributed_plan(self.f, value, self.f.once((key, value, self.members), plan))

    def among(self, value: Value) -> Plan | None:
        def plan() -> Plan | None:
            found = self._among(value) or (self._of_a_single(value) if value.type.single else None)
            return found and (lambda: self.trimmed(found(), value.type))

        return self._planned("among", value, plan)

    def _of_a_single(self, value: Value) -> Plan:
        return lambda: self.of_one(self.f.one(value), value.type)

    def _among(self, value: Value) -> Plan | None:
        match value:
            case _ if not value.type.most or not self.mask(value.type.things):
                return self.constant(())
            case v.Constant():
                return self.constant(value.row)
            case v.Lookup() if entries_for([(load(0), key.type) for key in value.keys]) <= MOST_ENTRIES:
                return partial(self._looked_up, value)
            case v.Ref() | v.Read() | v.Lookup() if not value.type.single:
                return partial(self.gathered, value)
            case v.Different() | v.Sorted():
                return self.among(value.collection)
            case v.Join():
                return self.union(map(self.among, value.parts))
            case v.Filter():
                members, passing = self.among(value.collection), self.sieve(value, value.test)
                return members and passing and (lambda: both(self.kept(members()), passing()))
            case v.Conditional() if not value.type.single:
                then, otherwise = self.among(value.then), self.among(value.otherwise)
                return then and otherwise and partial(self._chosen, value, then, otherwise)
            case v.Named() if result := self.among(value.result):
                return partial(self._named, value, result)
            case v.Each():
                return self._results(value)
            case v.Walk() if walk := BitWalk.of(self, value):
                return walk.cells
        return None

    def _looked_up(self, value: v.Lookup) -> Bits:
        def entry(slot: int, row: Row) -> int:
            return word(self.mask(row), slot)

        used = self.mask(value.type.things)
        return [
            looked_up(self.f, value, partial(entry, slot), name=f"{self.members} {slot}") if word(used, slot) else ZERO
            for slot in self.slots
        ]

    def gathered(self, value: Value) -> Bits:
        """It goes through the members one by one, unless they were named as bits."""
        if isinstance(value, v.Ref) and value.binding in self.f.named_bits:
            return self.f.named_bits[value.binding]
        found, type = self.variables(value.type), value.type.member()
        self.f.each(value, lambda one: self.assign(found, either(found, self.of_one(one, type))))
        return found

    def _chosen(self, value: v.Conditional, then: Plan, otherwise: Plan) -> Bits:
        found = self.variables(value.type)
        self.b.either(
            self.f.one(value.test), lambda: self.assign(found, then()), lambda: self.assign(found, otherwise())
        )
        return found

    def _named(self, value: v.Named, result: Plan) -> Bits:
        self.f.name(value.binding, value.value)
        return result()

    def _results(self, each: v.Each) -> Plan | None:
        source, member, result = each.collection, each.member, each.result
        if fan := Fan.of(self, each):
            return fan.cells
        gives_places = isinstance(result, v.PlaceOf) and binding_of(result.item) is member
        if gives_places and not source.type.single and (found := standing.cells_of(self, source)):
            return found
        if source.type.most > 2 and (starts := self.cells(source)):
            if (steps := Relation.of(self, result, member)) and steps.is_regular:
                return lambda: steps.applied(starts())
            if (walk := BitWalk.from_each(self, result, member)) and walk.floods:
                return lambda: walk.flood(starts())
        if each.type.single and not is_dear(result):
            return None
        plan = self.among(result)
        return plan and (lambda: self.for_each(source, member, each.type, plan))

    def sieve(self, kept: v.Filter, test: Value) -> Plan | None:
        """`where`, unless the collection is so small that it would not pay."""
        return None if kept.collection.type.most < _FEW and is_dear(test) else self.where(test, kept.member)

    def where(self, test: Value, member: Binding) -> Plan | None:
        def plan() -> Plan | None:
            found = self._where(test, member) or self._where_none_is_crowded(test, member)
            return found and (lambda: self.trimmed(found(), member.type))

        return self._planned(member, test, plan)

    def _where(self, test: Value, member: Binding) -> Plan | None:
        every = self.constant(member.type.things)
        match test:
            case _ if member not in test.free:
                return lambda: only_if(self.b.keep(self.f.one(test)), every())
            case v.And():
                left, right = self.where(test.left, member), self.where(test.right, member)
                return left and right and (lambda: self.kept(both(self.kept(left()), right())))
            case v.Or():
                return self.union(self.where(side, member) for side in test.operands)
            case v.Not():
                inner = self.where(test.truth, member)
                return inner and (lambda: self.kept(without(every(), inner())))
            case v.Conditional():
                return self._where_either(*(self.where(part, member) for part in test.operands))
            case v.IsFree() if binding_of(test.cell) is member:
                return lambda: without(every(), self.stored(expr(self.layout.occupied)))
            case v.Member() if member not in test.collection.free:
                return self._leading_to(test.one, member, self.among(test.collection))
            case v.Member() if member not in test.one.free:
                return self._leading_to(test.collection, member, self.among(test.one))
            case v.Exists(collection=v.Lying() as lying) if member not in lying.items.free:
                return self._leading_to(lying.places, member, standing.cells_of(self, lying.items))
            case v.Exists():
                return self._leading_to(test.collection, member, self.constant(test.collection.type.things))
            case v.Lookup():
                return self._where_looked_up(test, member)
        return None

    def _where_none_is_crowded(self, test: Value, cell: Binding) -> Plan | None:
        """While no cell has several pieces, the first piece on a cell is any piece on it."""
        alone = without_firsts(test, cell, self.f.world.things)
        quick = None if alone is test else self.where(self.f.unit.tabulate(alone), cell)

        def plan(quick: Plan) -> Bits:
            found, type = self.variables(cell.type), cell.type.member()

            def try_cell(one: Expr) -> None:
                self.f.bind(cell, one)
                self.assign(found, either(found, only_if(self.b.keep(self.f.one(test)), self.of_one(one, type))))

            self.b.either(
                load(self.layout.crowding),
                lambda: self.each(self.words(self.mask(type.things)), len(type.things), try_cell),
                lambda: self.assign(found, quick()),
            )
            return found

        return quick and partial(plan, quick)

    def _where_either(self, test: Plan | None, then: Plan | None, otherwise: Plan | None) -> Plan | None:
        def plan(test: Plan, then: Plan, otherwise: Plan) -> Bits:
            holds = self.kept(test())
            return self.kept(either(self.kept(both(holds, then())), without(otherwise(), holds)))

        return test and then and otherwise and partial(plan, test, then, otherwise)

    def _leading_to(self, value: Value, member: Binding, wanted: Plan | None) -> Plan | None:
        """The things for which the value has one of the wanted."""
        if binding_of(value) is member:
            return wanted
        found = touching(self, value, member) if wanted and self.covers(value.type) else None
        return found and wanted and (lambda: found(self.kept(wanted())))

    def _where_looked_up(self, test: v.Lookup, member: Binding) -> Plan | None:
        f, others = self.f, [key for key in test.keys if member not in key.free]
        names = list(map(binding_of, test.keys))
        if len(others) != len(names) - 1 or member not in names:
            return None
        if entries_for([(load(0), key.type) for key in others]) > MOST_ENTRIES:
            return None
        at = names.index(member)

        def masks() -> dict[Row, int]:
            found: dict[Row, int] = {}
            for key in (key for key, row in test.table.rows.items() if row == (1,)):
                found[key[:at] + key[at + 1 :]] = found.get(key[:at] + key[at + 1 :], 0) | self.bit(key[at])
            return found

        def plan() -> Bits:
            name = "passing", test.table, at, self.members
            keys, found = [(f.b.keep(f.one(key)), key.type) for key in others], f.unit.once(name, masks)

            def entry(slot: int) -> Expr:
                return table_entry(f, keys, lambda key: word(found.get(key, 0), slot), (name, slot))

            return [entry(slot) for slot in self.slots]

        return plan
