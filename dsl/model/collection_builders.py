"""Builds the values that name a whole collection, take parts of it, or compare it with another."""

from collections.abc import Callable

from patamat.dsl.diagnostics import Span
from patamat.dsl.model import builders
from patamat.dsl.model import values as v
from patamat.dsl.model.builders import Body
from patamat.dsl.model.symbols import Binding
from patamat.dsl.model.types import Sort, Type, number
from patamat.dsl.model.values import Value

_ONE = builders.whole_number(1)


def named(value: Value, body: Body, name: str = "them") -> Value:
    """What `body` gives for the value, which is worked out once."""
    if isinstance(value, v.Atom):
        return body(value)
    binding = Binding(name, value.type)
    result = body(builders.ref(binding))
    return v.Named(result.type, value, binding, result) if binding in result.free else result


def part_of(whole: Type, fewest: int, most: int) -> Type:
    """A part is a collection even where it has just one member."""
    return whole.counted(max(min(whole.most, most), 2), certain=fewest > 0, distinct=whole.distinct or whole.single)


def each_part(whole: Value, sizes: Value | None, body: Body, name: str) -> Value:
    """What `body` gives for each part, joined. A truth holds if it does for some part."""
    sizes = sizes or builders.constant(Sort.NUMBER, range(1, whole.type.most + 1))
    part = Binding(name, part_of(whole.type, sizes.type.low, sizes.type.high))
    result = body(builders.ref(part))
    is_truth = result.type.sort is Sort.TRUTH
    result = builders.cases(result, _ONE, builders.NONE) if is_truth else result
    most = max(2 ** min(whole.type.most, 16) * result.type.most, 2) if result.type.most else 0
    joined = v.EachPart(result.type.counted(most, distinct=False), whole, sizes, part, result)
    return builders.some(joined) if is_truth else joined


def steps(low: Value, high: Value, step: Value, span: Span) -> Value:
    low, high, step = (builders.like(each, number()) for each in (low, high, step))
    type = number(low.type.low, high.type.high)
    type = type.counted(max((type.size - 1) // max(step.type.low, 1) + 1, 2), certain=low.type.high <= high.type.low)
    return builders.folded(v.Steps(type, low, high, step, span))


def member_at(position: Value, collection: Value) -> Value:
    if not collection.type.most:
        return collection
    return builders.folded(v.MemberAt(collection.type.counted(1), collection, position))


def _of_both(one: Value, other: Value, body: Callable[[Value, Value], Value]) -> Value:
    one, other = builders.like(one, other.type), builders.like(other, one.type)
    return named(one, lambda a: named(other, lambda b: body(a, b)))


def differences(one: Value, other: Value) -> Value:
    return _of_both(one, other, lambda a, b: builders.join([builders.without(a, b), builders.without(b, a)]))


def mismatches(one: Value, other: Value, span: Span) -> Value:
    def positions(a: Value, b: Value) -> Value:
        longer = builders.end_of(v.Highest, builders.join([builders.count(a), builders.count(b)]))
        every = builders.numbers(_ONE, longer, span)
        return builders.filtered(every, lambda at: builders.denied(builders.member(member_at(at, a), member_at(at, b))))

    return _of_both(one, other, positions)
