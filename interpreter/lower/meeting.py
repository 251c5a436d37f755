"""Whether a collection has one of some wanted cells. It stops as soon as that is known."""

from patamat.dsl.model import values as v
from patamat.dsl.model.values import Value
from patamat.interpreter.ir.nodes import ZERO, Expr
from patamat.interpreter.lower.bit_walks import BitWalk, Fan
from patamat.interpreter.lower.bits import Bits, both, has_any
from patamat.interpreter.lower.bitsets import BitSets
from patamat.interpreter.lower.relations import Relation
from patamat.interpreter.lower.rewriting import is_dear


def meets(sets: BitSets, value: Value, wanted: Bits) -> Expr:
    """The value must be one that cannot fail."""
    f, b, wanted = sets.f, sets.b, sets.kept(sets.trimmed(wanted, value.type))
    match value:
        case _ if not is_dear(value) or value.size > f.unit.large or not sets.mask(value.type.things):
            pass
        case v.Different() | v.Sorted():
            return meets(sets, value.collection, wanted)
        case v.Join():
            found = ZERO
            for part in sorted(value.parts, key=is_dear):
                found = b.keep(b.short_circuit("or", found, lambda part=part: meets(sets, part, wanted)))  # type: ignore[misc]
            return found
        case v.Filter() if passing := sets.sieve(value, value.test):
            return meets(sets, value.collection, both(wanted, passing()))
        case v.Conditional():
            found = b.variable(0)
            b.either(
                f.one(value.test),
                lambda: b.set(found, meets(sets, value.then, wanted)),
                lambda: b.set(found, meets(sets, value.otherwise, wanted)),
            )
            return found
        case v.Each():
            return _in_results(sets, value, wanted)
        case v.Walk():
            return _on_walk(sets, value, wanted)
    if members := sets.among(value):
        return has_any(both(members(), wanted))
    return f.exists(value, lambda one: sets.has(wanted, one, value.type.member()))


def _in_results(sets: BitSets, each: v.Each, wanted: Bits) -> Expr:
    source, member, result = each.collection, each.member, each.result
    if fan := Fan.of(sets, each):
        is_in_line = has_any(both(fan.lines(), wanted))
        return sets.b.short_circuit("and", is_in_line, lambda: has_any(both(fan.cells(), wanted)))
    if not source.type.single and sets.covers(source.type):
        if (steps := Relation.of(sets, result, member)) and steps.backwards.is_regular:
            return meets(sets, source, steps.backwards.applied(wanted))
        if (walk := BitWalk.from_each(sets, result, member)) and walk.floods and (starts := sets.among(source)):
            return walk.flood_meets(wanted, starts())

    def gives_one(one: Expr) -> Expr:
        sets.f.bind(member, one)
        return meets(sets, result, wanted)

    return sets.f.exists(source, gives_one)


def _on_walk(sets: BitSets, value: v.Walk, wanted: Bits) -> Expr:
    f, b, walk = sets.f, sets.b, BitWalk.of(sets, value)
    if walk and walk.is_a_ray:
        return b.short_circuit("and", has_any(both(walk.line(), wanted)), lambda: has_any(both(walk.ray(), wanted)))
    if walk and walk.floods:
        return walk.flood_meets(wanted)
    return f.exists(value, lambda one: sets.has(wanted, one, value.type.member()))
