"""Says a value more plainly where that changes nothing, so that the short cuts have fewer forms to know."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import reduce
from itertools import permutations

from patamat.dsl.model import builders
from patamat.dsl.model import values as v
from patamat.dsl.model.entities import Kind, Things
from patamat.dsl.model.symbols import Binding
from patamat.dsl.model.types import Sort
from patamat.dsl.model.values import Value, row_of

#: They take much longer than a look at one place does.
_DEAR = (v.Walk, v.IsStuck, v.LongestLine, v.TimesStood, v.EachPart, v.Sorted)
_MOST_PARTS = 12


def conjuncts(test: Value) -> list[Value]:
    return [*conjuncts(test.left), *conjuncts(test.right)] if isinstance(test, v.And) else [test]


def is_dear(value: Value) -> bool:
    return any(isinstance(part, _DEAR) for part in value.descendants())


def given(value: Value, names: Mapping[Binding, Value]) -> Value:
    """The value, with others in place of some names. Each must fit its name's type."""
    if value.free.isdisjoint(names):
        return value
    return names[value.binding] if isinstance(value, v.Ref) else value.rebuilt(lambda part: given(part, names))


def without_firsts(test: Value, cell: Binding, things: Things) -> Value:
    """A comparison with the first or last piece on the cell, as one with any piece there; or else the test itself."""
    if not isinstance(test, v.Member):
        return test
    for one, other in permutations(test.operands):
        source, result = (one.collection, one.result) if isinstance(one, v.Each) else (one, None)
        lying = source.collection if isinstance(source, v.First | v.Last) else None
        if not isinstance(lying, v.Lying) or v.binding_of(lying.places) is not cell or cell in other.free:
            continue
        if things.kinds(lying.type.things) == {Kind.PIECE} and one.type.single:
            piece = one.member if isinstance(one, v.Each) else Binding("it", lying.type.member())
            return any_where(lying, piece, builders.member(result or builders.ref(piece), other))
    return test


def _fits(one: Value, name: Binding) -> bool:
    """Whether it is a plain thing that can take the name's place."""
    type = one.type
    is_plain = isinstance(one, v.Atom) and type.single and type.certain
    return is_plain and type.sort is Sort.THING and type.things <= name.type.things


def plainer(value: Value, may_fail: Callable[[Value], bool], tabulate: Callable[[Value], Value]) -> Value:
    """The same members in the same order, or else the value itself. Its operands have been made plain already."""
    found = _plainer(value) or _without_counting(value) or _sifted_sooner(value, tabulate)
    return value if found is None or may_fail(value) else found


def _without_counting(test: Value) -> Value | None:
    """To know whether there are none, the first is enough."""
    if not isinstance(test, v.Member | v.Less | v.AtMost):
        return None
    left, right = test.operands
    counted, other = (right, left) if isinstance(left, v.Constant) else (left, right)
    if not isinstance(other, v.Constant):
        return None
    if isinstance(counted, v.Each) and counted.collection.type.single and isinstance(counted.result, v.Count):
        inner = test.rebuilt(lambda side: counted.result if side is counted else side)
        return _without_counting(inner) and any_where(counted.collection, counted.member, inner)
    if not isinstance(counted, v.Count):
        return None
    form = type(test), other.row, counted is left
    if form in {(v.Less, (0,), False), (v.AtMost, (1,), False)}:
        return builders.some(counted.collection)
    if form in {(v.Member, (0,), True), (v.Member, (0,), False), (v.Less, (1,), True), (v.AtMost, (0,), True)}:
        return builders.denied(builders.some(counted.collection))
    return None


def _sifted_sooner(value: Value, tabulate: Callable[[Value], Value]) -> Value | None:
    """What a table says of an item is asked before where it lies: `(pieces on c) where owner of it is me`."""
    if not isinstance(value, v.Filter) or not isinstance(lying := value.collection, v.Lying):
        return None
    if not isinstance(lying.items, v.Constant | v.Lookup) or not lying.items.type.things <= value.member.type.things:
        return None
    items = tabulate(_where(lying.items, value.member, value.test))
    return v.Lying(value.type, items, lying.places) if isinstance(items, v.Constant | v.Lookup) else None


def _where(collection: Value, member: Binding, test: Value) -> Value:
    return v.Filter(collection.type._replace(certain=False), collection, member, test)


def any_where(collection: Value, member: Binding, test: Value) -> Value:
    return builders.some(_where(collection, member, test))


def _plainer(value: Value) -> Value | None:
    match value:
        case v.Member(one=one, collection=v.Filter() as kept) if _fits(one, kept.member):
            return builders.both(builders.member(one, kept.collection), given(kept.test, {kept.member: one}))
        case v.Member(one=one, collection=v.Constant(row=row)) if one.type.certain and one.type.sort is Sort.THING:
            return builders.TRUE if one.type.things.issubset(row) else None
        case v.Member(one=v.Constant() | v.Ref() as one, collection=v.Each(collection=v.Lying()) as each):
            return any_where(each.collection, each.member, builders.member(one, each.result))
        case v.And() if any(isinstance(side, v.Constant) for side in value.operands):
            return builders.both(*sorted(value.operands, key=lambda side: not isinstance(side, v.Constant)))
        case v.And() if is_dear(value.left) and not is_dear(value.right):
            return reduce(builders.both, sorted(conjuncts(value), key=is_dear))
        case v.Filter(test=v.Constant(row=(1,))) if value.type.single == value.collection.type.single:
            return value.collection
        case v.Filter(collection=v.Filter() as inner) if is_dear(inner.test) and not is_dear(value.test):
            if inner.collection.type.things <= value.member.type.things and value.type.sort is Sort.THING:
                return replace(inner, type=value.type, collection=_where(inner.collection, value.member, value.test))
        case v.Exists():
            return _any_of(value.collection)
        case v.Each() if _fits(value.collection, value.member):
            return given(value.result, {value.member: value.collection})
        case v.Walk(goals=None, until=None, gives_path=False) if row_of(value.steps) == (1,):
            if _fits(value.start, value.here) and value.names_in_steps.isdisjoint({value.previous, value.step}):
                onward, allowed = (given(part, {value.here: value.start}) for part in (value.onward, value.allowed))
                entered = _where(onward, value.there, allowed)
                return builders.different(entered) if onward.type.single == value.type.single else None
    return None


def _any_of(collection: Value) -> Value | None:
    """It asks each part, and so can stop at the first that has a member."""
    match collection:
        case v.Different() | v.Sorted():
            return builders.some(collection.collection)
        case v.Join() if len(collection.parts) <= _MOST_PARTS:
            return reduce(builders.either, map(builders.some, collection.parts))
        case v.Conditional():
            return builders.cases(collection.test, builders.some(collection.then), builders.some(collection.otherwise))
        case v.Each(collection=source, member=member, result=result):
            return builders.some(source) if result.type.certain else any_where(source, member, builders.some(result))
    return None
