"""Says a value more plainly where that changes nothing, so that the short cuts have fewer forms to know."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import reduce

from patamat.dsl.model import builders
from patamat.dsl.model import values as v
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


def _fits(one: Value, name: Binding) -> bool:
    """Whether it is a plain thing that can take the name's place."""
    type = one.type
    is_plain = isinstance(one, v.Atom) and type.single and type.certain
    return is_plain and type.sort is Sort.THING and type.things <= name.type.things


def plainer(value: Value, may_fail: Callable[[Value], bool]) -> Value:
    """The same members in the same order, or else the value itself. Its operands have been made plain already."""
    found = _plainer(value)
    return value if found is None or may_fail(value) else found


def _plainer(value: Value) -> Value | None:
    match value:
        case v.Member(one=one, collection=v.Filter() as kept) if _fits(one, kept.member):
            return builders.both(builders.member(one, kept.collection), given(kept.test, {kept.member: one}))
        case v.Member(one=one, collection=v.Constant(row=row)) if one.type.certain and one.type.sort is Sort.THING:
            return builders.TRUE if one.type.things.issubset(row) else None
        case v.And() if any(isinstance(side, v.Constant) for side in value.operands):
            return builders.both(*sorted(value.operands, key=lambda side: not isinstance(side, v.Constant)))
        case v.And() if is_dear(value.left) and not is_dear(value.right):
            return reduce(builders.both, sorted(conjuncts(value), key=is_dear))
        case v.Filter(test=v.Constant(row=(1,))) if value.type.single == value.collection.type.single:
            return value.collection
        case v.Filter(collection=v.Filter() as inner) if is_dear(inner.test) and not is_dear(value.test):
            if inner.collection.type.things <= value.member.type.things and value.type.sort is Sort.THING:
                sooner = v.Filter(
                    inner.collection.type._replace(certain=False), inner.collection, value.member, value.test
                )
                return replace(inner, type=value.type, collection=sooner)
        case v.Exists():
            return _any_of(value.collection)
        case v.Each() if _fits(value.collection, value.member):
            return given(value.result, {value.member: value.collection})
        case v.Walk(goals=None, until=None, gives_path=False) if row_of(value.steps) == (1,):
            if _fits(value.start, value.here) and value.names_in_steps.isdisjoint({value.previous, value.step}):
                onward, allowed = (given(part, {value.here: value.start}) for part in (value.onward, value.allowed))
                entered = v.Filter(onward.type._replace(certain=False), onward, value.there, allowed)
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
            if result.type.certain:
                return builders.some(source)
            return builders.some(v.Filter(source.type._replace(certain=False), source, member, builders.some(result)))
    return None
