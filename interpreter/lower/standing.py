"""The cells on which some pieces stand, as bits. The state has them for each family and owner."""

from collections.abc import Callable
from functools import partial

from patamat.dsl.model import builders
from patamat.dsl.model import values as v
from patamat.dsl.model.symbols import Binding, Row
from patamat.dsl.model.types import one_of
from patamat.dsl.model.values import Value, binding_of
from patamat.interpreter.ir.nodes import Expr, expr
from patamat.interpreter.lower.bits import Bits, Plan, Sets, both, either
from patamat.interpreter.lower.tables import looked_up

_MOST_GROUPS = 8
_FEW_ITEMS = 4


def cells_of(sets: Sets, items: Value) -> Plan | None:
    if not sets.slots or sets.f.unit.may_fail(items):
        return None
    if found := addresses(sets, items):
        return lambda: _stored(sets, found())
    match items:
        case v.Different() | v.Sorted():
            return cells_of(sets, items.collection)
        case v.Join():
            return sets.union(cells_of(sets, part) for part in items.parts)
        case v.Each() if inner := cells_of(sets, items.result):
            return partial(sets.for_each, items.collection, items.member, one_of(sets.members), inner)
        case v.Lying():
            return _narrowed(sets, items.items, sets.among(items.places))
        case v.Filter() if by_place := _by_place(items):
            return _narrowed(sets, items.collection, sets.where(*by_place))
        case v.Constant() | v.Lookup() | v.Ref() if items.type.most <= _FEW_ITEMS:
            return partial(_one_by_one, sets, items)
    return None


def _stored(sets: Sets, addresses: list[Expr]) -> Bits:
    found = sets.words(0)
    for address in addresses:
        found = either(found, sets.stored(address))
    return found


def _narrowed(sets: Sets, items: Value, cells: Plan | None) -> Plan | None:
    standing = cells and cells_of(sets, items)
    return cells and standing and (lambda: both(sets.kept(cells()), standing()))


def _by_place(kept: v.Filter) -> tuple[Value, Binding] | None:
    """Its test as one of a place, if it asks nothing else of an item."""
    places = [part for part in kept.test.descendants() if isinstance(part, v.PlaceOf)]
    places = [part for part in places if binding_of(part.item) is kept.member]
    if not places:
        return None
    place = Binding("place", places[0].type)

    def of_place(part: Value) -> Value:
        return builders.ref(place) if part in places else part.rebuilt(of_place) if kept.member in part.free else part

    test = of_place(kept.test)
    return None if kept.member in test.free else (test, place)


def _one_by_one(sets: Sets, items: Value) -> Bits:
    item, anywhere = Binding("it", items.type.member()), one_of(range(sets.layout.first_place, sets.layout.places_end))
    place = v.PlaceOf(anywhere, builders.ref(item))
    return sets.for_each(items, item, anywhere, lambda: sets.of_one(sets.f.one(place), anywhere))


def addresses(sets: Sets, items: Value) -> Callable[[], list[Expr]] | None:
    """Of the bit sets that together tell where the items stand, if they are whole families of an owner."""
    f, layout = sets.f, sets.layout
    if not sets.slots or not isinstance(items, v.Constant | v.Lookup) or f.unit.may_fail(items):
        return None
    if isinstance(items, v.Constant):
        fixed = layout.bits_of_pieces(items.row)
        return (lambda: list(map(expr, fixed))) if fixed and len(fixed) <= _MOST_GROUPS else None
    found = f.unit.once(
        ("addresses", items.table), lambda: {row: layout.bits_of_pieces(row) for row in {*items.table.rows.values()}}
    )
    lists = {row: addresses for row, addresses in found.items() if addresses is not None}
    most = max(map(len, lists.values()), default=0)
    if len(lists) < len(found) or not 0 < most <= _MOST_GROUPS:
        return None

    def nth(index: int) -> Expr:
        def address(row: Row) -> int:
            return lists[row][index] if index < len(lists.get(row, ())) else layout.no_bits

        return f.b.keep(looked_up(f, items, address, name=f"address {index}"))

    # The families of one owner mostly lie as far apart as those of another, and then one look-up is enough.
    distances = {tuple(address - each[0] for address in each) for each in lists.values()}
    if items.type.certain and len(distances) == 1:
        return lambda: list(map(nth(0).__add__, *distances))
    return lambda: [nth(index) for index in range(most)]
