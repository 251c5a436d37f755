"""Values that read the position: what lies where, who plays, who knows what."""

from patamat.dsl.model.entities import Kind
from patamat.dsl.model.types import Type, one_of
from patamat.dsl.model.values import (
    Constant,
    Different,
    Filter,
    IsFree,
    IsKnown,
    IsPlaying,
    Join,
    Lookup,
    Lying,
    OnTurn,
    PlaceOf,
    Ref,
    Value,
)
from patamat.interpreter.ir.nodes import Expr, load
from patamat.interpreter.lower import standing
from patamat.interpreter.lower.bits import Plan, bit_count, both, has_any
from patamat.interpreter.lower.bitsets import BitSets, is_ascending
from patamat.interpreter.lower.meeting import meets
from patamat.interpreter.lower.tables import table_entry
from patamat.interpreter.lower.values import Consume, Values

_FEW_ITEMS = 4


def place(f: Values, value: PlaceOf) -> Expr:
    return load(f.one(value.item) + f.layout.place)


def is_free(f: Values, value: IsFree) -> Expr:
    return load(f.one(value.cell) + f.layout.first).eq(0)


def is_playing(f: Values, value: IsPlaying) -> Expr:
    return load(f.layout.playing) >> f.one(value.player) & 1


def is_known(f: Values, value: IsKnown) -> Expr:
    card, player = f.one(value.card), f.one(value.player)
    return load(card + f.layout.known) >> player & 1


def on_turn(f: Values, value: OnTurn) -> Expr:
    return load(f.layout.turn)


def _is_quick_to_test(value: Value) -> bool:
    if isinstance(value, Filter):
        return _is_quick_to_test(value.collection)
    if isinstance(value, Different | Join | Lying):
        return all(map(_is_quick_to_test, value.operands))
    return isinstance(value, Constant | Lookup) or (isinstance(value, Ref) and value.type.single)


def _has_few_items(f: Values, value: Lying) -> bool:
    """Whether looking at each item's place is quicker than looking through the places' lists."""
    items, places = value.items, value.places
    is_fewer = places.type.most > 1 and items.type.most <= places.type.most
    is_quick = items.type.distinct and _is_quick_to_test(places) and not f.unit.may_fail(value)
    return is_fewer and is_quick and not _taken_cells(BitSets(f), value)


def _taken_cells(sets: BitSets, value: Lying) -> Plan | None:
    """Those of its places on which one of its items may stand, if it pays to look only at them."""
    items, places = value.items, value.places
    if places.type.single or not places.type.distinct or items.type.most <= _FEW_ITEMS or sets.f.unit.may_fail(value):
        return None
    while isinstance(items, Filter) and not standing.cells_of(sets, items):
        items = items.collection
    cells = sets.cells(places)
    taken = cells and standing.cells_of(sets, items)
    return cells and taken and (lambda: both(sets.kept(cells()), taken()))


def any_lying(sets: BitSets, value: Lying) -> Expr | None:
    f, items, places = sets.f, value.items, value.places
    if not sets.covers(places.type) or f.unit.may_fail(value):
        return None
    addresses = standing.addresses(sets, items)
    if places.type.single and not addresses:
        return None
    if addresses and isinstance(places, Ref) and places.type.single and len(sets.slots) > 1:
        keys, first = [(f.one(places), places.type)], sets.members.start
        slot = f.b.keep(table_entry(f, keys, lambda key: max(key[0] - first, 0) // 64, "slot"))
        bit = f.b.keep(table_entry(f, keys, lambda key: key[0] and 1 << (key[0] - first) % 64, "bit"))
        return has_any([load(address + slot) & bit for address in addresses()])
    taken = standing.cells_of(sets, items)
    return meets(sets, places, taken()) if taken else None


def count_lying(sets: BitSets, value: Lying) -> Expr | None:
    """While no cell has several pieces, there are as many pieces as cells with one."""
    f, b, taken = sets.f, sets.b, _taken_cells(sets, value)
    if not taken or not standing.addresses(sets, value.items):
        return None
    cells, count = sets.kept(taken()), b.variable(0)

    def look_at(cell: Expr) -> None:
        _each_from(f, value, load(cell + f.layout.first), lambda _: b.set(count, count + 1))

    b.either(
        load(f.layout.crowding),
        lambda: sets.each(cells, value.places.type.most, look_at),
        lambda: b.set(count, bit_count(cells)),
    )
    return count


def each_lying(f: Values, value: Lying, consume: Consume, ordered: bool) -> None:
    items, places, layout, sets = value.items, value.places, f.layout, BitSets(f)
    if not ordered and _has_few_items(f, value):

        def if_there(item: Expr) -> None:
            with f.b.when(_is_on(f, item, places)):
                consume(item)

        f.each(items, if_there)
        return
    kinds = f.world.things.kinds(items.type.things)

    def look_at(place: Expr) -> None:
        if len(kinds) == 1:
            _each_from(f, value, load(place + layout.first + (layout.card_lists if Kind.CARD in kinds else 0)), consume)
        else:
            with f.b.count(0, 2) as is_card:
                _each_from(f, value, load(place + is_card * layout.card_lists + layout.first), consume)

    if (not ordered or is_ascending(places)) and (taken := _taken_cells(sets, value)):
        sets.each(taken(), places.type.most, look_at)
    else:
        f.each(places, look_at, ordered or f.unit.may_fail(items))


def each_by_place(f: Values, value: Lying, consume: Consume) -> None:
    """The places may come in any order, but the items of each come together, and in theirs."""
    if not _has_few_items(f, value):
        f.each(value, consume)
        return

    def if_first_there(item: Expr) -> None:
        with f.b.block() as done, f.b.when(_is_on(f, item, value.places)):
            _each_from(f, value, load(item + f.layout.previous), lambda _: f.b.leave(done), backwards=True)
            _each_from(f, value, item, consume)

    f.each(value.items, if_first_there)


def _each_from(f: Values, value: Lying, start: Expr, consume: Consume, backwards: bool = False) -> None:
    """Those of the value's items that a place's list has from `start` on."""
    things, item = f.world.things, f.b.variable(start)
    anything = one_of(things.of_kind(*sorted(things.kinds(value.items.type.things))))
    with f.b.loop() as label:
        f.b.leave_if(item.eq(0), label)
        with f.repeated(value.items.type.most if value.places.type.single else 1):
            current = f.b.keep(item)
            with f.b.when(f.contains(value.items, current, anything)):
                consume(current)
        f.b.set(item, load(item + (f.layout.previous if backwards else f.layout.next)))


def _is_on(f: Values, item: Expr, places: Value) -> Expr:
    anywhere = one_of(f.world.things.of_kind(Kind.CELL, Kind.ZONE))
    return f.contains(places, f.b.keep(load(item + f.layout.place)), anywhere)


def in_lying(f: Values, value: Lying, one: Expr, type: Type) -> Expr | None:
    return f.b.short_circuit("and", f.contains(value.items, one, type), lambda: _is_on(f, one, value.places))
