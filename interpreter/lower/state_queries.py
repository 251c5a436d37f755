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
    LongestLine,
    Lookup,
    Lying,
    OnTurn,
    PlaceOf,
    Ref,
    Value,
)
from patamat.interpreter.ir.nodes import Expr, load, operation
from patamat.interpreter.lower.bitsets import BitSets
from patamat.interpreter.lower.tables import table_entry
from patamat.interpreter.lower.values import Consume, Values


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
    return is_fewer and items.type.distinct and _is_quick_to_test(places) and not f.unit.may_fail(value)


def each_lying(f: Values, value: Lying, consume: Consume, ordered: bool) -> None:
    items, places, layout = value.items, value.places, f.layout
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


def _run_length(sets: BitSets, start: Value, rays: dict[int, int], rising: bool, taken: Expr) -> Expr:
    """How many cells of a ray are taken, up to the first that is not."""
    ray = sets.f.b.keep(sets.by_cell(start, rays.__getitem__))
    gaps = sets.f.b.keep(operation("&~", ray, taken))
    run = ray & operation("&~", gaps - 1, gaps) if rising else (ray & taken) >> operation("highest_bit", gaps | 1)
    return operation("bit_count", run)


def longest_line(f: Values, value: LongestLine) -> Expr:
    b, rows, spot = f.b, value.axes.rows, value.spot
    middle, longest = b.keep(f.one(value.cell)), b.variable(0)
    axes = 1 + max((axis for axis, _, _ in rows), default=0)

    def holds(cell: Expr) -> Expr:
        f.bind(spot, cell)
        return f.one(value.test)

    sets = BitSets(f)
    plan = sets.where(value.test, spot) if sets.slots else None
    with b.when(holds(middle)):
        for axis in range(axes):
            length = b.variable(1)
            for side in (0, 1):
                if plan and (straight := sets.rays(lambda cell: rows.get((axis, side, cell), ()))):  # noqa: B023
                    b.set(length, length + _run_length(sets, value.cell, *straight, plan()[0]))
                    continue
                cell = b.variable(middle)
                with b.loop() as label:
                    b.set(cell, table_entry(f, [(cell, spot.type)], lambda key: rows.get((axis, side, *key), (0,))[0]))  # noqa: B023
                    b.leave_if(cell.eq(0), label)
                    b.leave_if(holds(cell).eq(0), label)
                    b.set(length, length + 1)
            b.set(longest, longest + (length - longest) * (length > longest))
    return longest
