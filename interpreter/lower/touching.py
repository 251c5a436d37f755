"""Turns a value round: of all the things that a name in it can be, for which does it give one of the wanted?"""

from collections.abc import Callable

from patamat.dsl.model import values as v
from patamat.dsl.model.symbols import Binding
from patamat.dsl.model.values import Value, binding_of
from patamat.interpreter.lower.bit_walks import BitWalk, Fan
from patamat.interpreter.lower.bits import Bits, Sets, both, either, has_any, only_if
from patamat.interpreter.lower.relations import Relation

#: It is given the wanted as locals or constants.
Turned = Callable[[Bits], Bits]


def touching(sets: Sets, value: Value, name: Binding) -> Turned | None:
    """Of the things that the name's type rules out, it may give any."""
    match value:
        case _ if name not in value.free:
            members, every = sets.among(value), sets.constant(name.type.things)
            return members and (lambda wanted: only_if(sets.b.keep(has_any(both(members(), wanted))), every()))
        case v.Ref():
            return lambda wanted: wanted
        case v.Lookup() if (steps := Relation.of(sets, value, name)) and steps.backwards.is_regular:
            return steps.backwards.applied
        case v.Different() | v.Sorted():
            return touching(sets, value.collection, name)
        case v.Join():
            parts = [touching(sets, part, name) for part in value.parts]
            return (lambda wanted: _joined(sets, parts, wanted)) if all(parts) else None
        case v.Filter():
            return _passing(sets, value, name)
        case v.Each():
            return _results(sets, value, name)
        case v.Walk() if (walk := BitWalk.from_each(sets, value, name)) and walk.can_be_turned:
            return lambda wanted: walk.starts(wanted, walk.conditions())
    return None


def _joined(sets: Sets, parts: list[Turned | None], wanted: Bits) -> Bits:
    found = sets.words(0)
    for part in filter(None, parts):
        found = sets.kept(either(found, part(wanted)))
    return found


def _passing(sets: Sets, kept: v.Filter, name: Binding) -> Turned | None:
    inner = touching(sets, kept.collection, name)
    if inner and name not in kept.test.free and (passing := sets.where(kept.test, kept.member)):
        return lambda wanted: inner(sets.kept(both(wanted, passing())))
    if inner and kept.member not in kept.test.free and (holding := sets.where(kept.test, name)):
        return lambda wanted: both(sets.kept(inner(wanted)), holding())
    return None


def _results(sets: Sets, each: v.Each, name: Binding) -> Turned | None:
    source, member, result = each.collection, each.member, each.result
    if name not in result.free and sets.covers(source.type):
        first, second = touching(sets, source, name), touching(sets, result, member)
        return first and second and (lambda wanted: first(sets.kept(second(wanted))))
    if name in source.free or not (inner := touching(sets, result, name)):
        return None
    if (fan := Fan.of(sets, each)) and binding_of(fan.walk.walk.start) is name:
        return fan.starts
    return lambda wanted: sets.for_each(source, member, name.type, lambda: inner(wanted))
