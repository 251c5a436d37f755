"""Builds values: gives each its type, and folds what is fixed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import assert_never

from patamat.dsl import limits
from patamat.dsl.diagnostics import Span
from patamat.dsl.model import values as v
from patamat.dsl.model.constant_folding import Evaluator, NotFixed
from patamat.dsl.model.symbols import Binding, Table, Variable
from patamat.dsl.model.types import NOTHING, TRUTH, Sort, Type, number, type_of
from patamat.dsl.model.values import Value, binding_of, row_of

Body = Callable[[Value], Value]


def constant(sort: Sort, row: Iterable[int]) -> Value:
    row = tuple(row)
    return v.Constant(type_of(sort, [row]), row)


def things(ids: Iterable[int]) -> Value:
    return constant(Sort.THING, ids)


def whole_number(value: int) -> Value:
    return constant(Sort.NUMBER, [value])


TRUE, FALSE = constant(Sort.TRUTH, [1]), constant(Sort.TRUTH, [0])
NONE: Value = v.Constant(NOTHING, ())


def empty(type: Type) -> Value:
    """It keeps its sort of thing, so that a fault in it shows for any number of players."""
    return v.Constant(type.counted(0), ())


def ref(binding: Binding) -> Value:
    return v.Ref(binding.type, binding)


def folded(value: Value) -> Value:
    if not value.free and value.operands and isinstance(value.operands[0], v.Constant):
        try:
            row = Evaluator().row(value, {})
        except NotFixed:
            return value
        return constant(value.type.sort, row) if row else empty(value.type)
    return value


def like(value: Value, type: Type) -> Value:
    """`none`, as the sort of value that it stands beside."""
    if value.type.sort is not Sort.NOTHING:
        return value
    return FALSE if type.sort is Sort.TRUTH else empty(type)


def lookup(table: Table, *keys: Value) -> Value:
    def look(*single: Value) -> Value:
        return folded(v.Lookup(table.type_for(tuple(key.type for key in single)), table, single))

    return spread(keys, look)


def read(variable: Variable, owners: Value | None = None) -> Value:
    if owners is None:
        return v.Read(variable.type, variable, None)
    return each(among(owners, variable.owners or ()), lambda owner: v.Read(variable.type, variable, owner))


def among(value: Value, ids: Iterable[int]) -> Value:
    """The members that are among these things."""
    allowed = things(ids)
    return value if value.type.things <= allowed.type.things else common(value, allowed)


def denied(truth: Value) -> Value:
    return truth.truth if isinstance(truth, v.Not) else folded(v.Not(TRUTH, truth))


def both(left: Value, right: Value) -> Value:
    if isinstance(left, v.Constant):
        return right if left.row[0] else left
    return left if row_of(right) == (1,) else folded(v.And(TRUTH, left, right))


def either(left: Value, right: Value) -> Value:
    if isinstance(left, v.Constant):
        return left if left.row[0] else right
    return left if row_of(right) == (0,) else folded(v.Or(TRUTH, left, right))


def cases(condition: Value, then: Value, otherwise: Value) -> Value:
    type = then.type.either(otherwise.type)
    then, otherwise = like(then, type), like(otherwise, type)
    if isinstance(condition, v.Constant):
        return then if condition.row[0] else otherwise
    return folded(v.Conditional(type, condition, then, otherwise)) if type.most else then


def some(collection: Value) -> Value:
    if collection.type.most == 0 or (collection.type.certain and isinstance(collection, v.Atom)):
        return TRUE if collection.type.most else FALSE
    return folded(v.Exists(TRUTH, collection))


def count(collection: Value) -> Value:
    return folded(v.Count(number(int(collection.type.certain), collection.type.most), collection))


def member(one: Value, collection: Value) -> Value:
    if not one.type.most or not collection.type.most:
        return FALSE
    return folded(v.Member(TRUTH, one, collection))


def arithmetic(kind: type[v.Arithmetic], left: Value, right: Value, span: Span) -> Value:
    value = kind(number(), like(left, number()), like(right, number()), span)
    ends = _extremes(value, left.type, right.type)
    value.type = number(min(ends), max(ends))
    return folded(value)


def _extremes(value: v.Arithmetic, a: Type, b: Type) -> list[int]:
    match value:
        case v.Add():
            return [a.low + b.low, a.high + b.high]
        case v.Subtract():
            return [a.low - b.high, a.high - b.low]
        case v.Multiply():
            return [x * y for x in (a.low, a.high) for y in (b.low, b.high)]
        case v.Remainder():
            return [min(b.low + 1, 0), max(b.high - 1, 0)]
        case v.Divide():
            largest = max(abs(a.low), abs(a.high))
            return [x // y for x in (a.low, a.high) for y in (b.low, b.high)] if b.low > 0 else [-largest, largest]
        case _:
            assert_never(value)


def numbers(low: Value, high: Value, span: Span) -> Value:
    type = number(low.type.low, high.type.high)
    type = type.counted(max(type.size, 2), certain=low.type.high <= high.type.low)
    return folded(v.Range(type, like(low, number()), like(high, number()), span))


def join(parts: Sequence[Value]) -> Value:
    type = NOTHING
    for part in parts:
        type = type.either(part.type)
    parts = [part for part in parts if part.type.most]
    if len(parts) < 2:
        return parts[0] if parts else empty(type)
    possible = [thing for part in parts for thing in part.type.things]
    apart = type.sort is Sort.THING and len(set(possible)) == len(possible)
    distinct = apart and all(part.type.distinct for part in parts)
    most, certain = sum(part.type.most for part in parts), any(part.type.certain for part in parts)
    return folded(v.Join(type.counted(most, certain, distinct), tuple(parts)))


def without(whole: Value, taken: Value) -> Value:
    if not whole.type.most or not taken.type.most:
        return whole
    if whole.type.distinct:
        return filtered(whole, lambda one: denied(member(one, taken)))
    return folded(v.Except(whole.type._replace(certain=False), whole, taken))


def common(collection: Value, other: Value) -> Value:
    """The members of a collection that are also in the other."""
    result = filtered(collection, lambda one: member(one, other))
    if not isinstance(result, v.Filter):
        return result
    type = result.type._replace(things=result.type.things & other.type.things)
    if type.distinct:
        type = type.counted(min(type.most, max(other.type.most, 1)))
    return replace(result, type=type)


def filtered(collection: Value, test: Body, name: str = "it") -> Value:
    binding = Binding(name, collection.type.member())
    condition = test(ref(binding))
    if isinstance(condition, v.Constant) or not collection.type.most:
        return collection if row_of(condition) == (1,) else empty(collection.type)
    return folded(v.Filter(collection.type._replace(certain=False), collection, binding, condition))


def ordered(collection: Value, key: Body, span: Span, name: str = "it") -> Value:
    binding = Binding(name, collection.type.member())
    keys = like(key(ref(binding)), number())
    if collection.type.single:
        return collection
    return folded(v.Sorted(collection.type, collection, binding, keys, span))


def each(source: Value, body: Body) -> Value:
    """What `body` gives for each member, joined. A truth holds if it does for some member."""
    if isinstance(source, v.Atom) and source.type.single and source.type.certain:
        return body(source)
    binding = Binding("it", source.type.member())
    result = body(ref(binding))
    if result.type.sort is Sort.TRUTH:
        kept = v.Filter(source.type._replace(certain=False), source, binding, result)
        return some(folded(kept))
    most, certain = source.type.most * result.type.most, source.type.certain and result.type.certain
    if not most:
        return empty(result.type)
    distinct = result.type.distinct and (source.type.single or (source.type.distinct and _keeps_apart(result, binding)))
    type = result.type.counted(min(most, limits.COLLECTION), certain, distinct)
    return folded(v.Each(type, source, binding, result))


def _keeps_apart(result: Value, binding: Binding) -> bool:
    """Whether different members never give the same result."""
    if not isinstance(result, v.Lookup) or list(map(binding_of, result.keys)) != [binding]:
        return False
    members = [member for row in result.table.rows.values() for member in row]
    return len(set(members)) == len(members)


def spread(sources: Sequence[Value], body: Callable[..., Value]) -> Value:
    """Calls `body` with one member of each source, in every combination."""
    if not sources:
        return body()
    return each(sources[0], lambda first: spread(sources[1:], lambda *rest: body(first, *rest)))


def end_of(kind: type[v.First | v.Last | v.Highest | v.Lowest], collection: Value) -> Value:
    if collection.type.single:
        return collection
    return folded(kind(collection.type.counted(1, collection.type.certain), collection))


def different(collection: Value) -> Value:
    type = collection.type
    return collection if type.distinct else folded(v.Different(type.counted(type.most, type.certain), collection))
