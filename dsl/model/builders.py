"""Builds values: gives each its type, and folds what is fixed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from patamat.dsl import limits
from patamat.dsl.diagnostics import Span
from patamat.dsl.model.constant_folding import FIXED_OPS, Evaluator, NotFixed
from patamat.dsl.model.tree import Binding, Table, Value, Variable
from patamat.dsl.model.types import NOTHING, TRUTH, Sort, Type, number, type_of

Body = Callable[[Value], Value]


def constant(sort: Sort, row: Iterable[int]) -> Value:
    row = tuple(row)
    return Value("constant", type_of(sort, [row]), row=row)


def things(ids: Iterable[int]) -> Value:
    return constant(Sort.THING, ids)


def whole_number(value: int) -> Value:
    return constant(Sort.NUMBER, [value])


TRUE, FALSE = constant(Sort.TRUTH, [1]), constant(Sort.TRUTH, [0])
NONE = Value("constant", NOTHING)


def ref(binding: Binding) -> Value:
    return Value("ref", binding.type, binding=binding)


def is_atom(value: Value) -> bool:
    return value.op in ("constant", "ref")


def folded(value: Value) -> Value:
    if value.op in FIXED_OPS and not value.free and (not value.args or value.args[0].op == "constant"):
        try:
            row = Evaluator().row(value, {})
        except NotFixed:
            return value
        # An empty result keeps its sort of thing, so that a fault in it shows for any number of players.
        return constant(value.type.sort, row) if row else Value("constant", value.type.counted(0))
    return value


def operation(op: str, type: Type, *args: Value, span: Span | None = None) -> Value:
    return folded(Value(op, type, args, span=span))


def like(value: Value, type: Type) -> Value:
    """`none`, as the sort of value that it stands beside."""
    if value.type.sort is not Sort.NOTHING:
        return value
    return FALSE if type.sort is Sort.TRUTH else Value("constant", type.counted(0))


def lookup(table: Table, *keys: Value) -> Value:
    def look(*single: Value) -> Value:
        return folded(Value("lookup", table.type_for(tuple(key.type for key in single)), single, table=table))

    return spread(keys, look)


def read(variable: Variable, owners: Value | None = None) -> Value:
    if owners is None:
        return Value("read", variable.type, variable=variable)
    return each(among(owners, variable.owners or ()), lambda owner: replace(read(variable), args=(owner,)))


def among(value: Value, ids: Iterable[int]) -> Value:
    """The members that are among these things."""
    allowed = things(ids)
    return value if value.type.things <= allowed.type.things else common(value, allowed)


def denied(truth: Value) -> Value:
    return truth.args[0] if truth.op == "not" else operation("not", TRUTH, truth)


def both(left: Value, right: Value) -> Value:
    if left.op == "constant":
        return right if left.row[0] else left
    return left if right.row == (1,) else operation("and", TRUTH, left, right)


def either(left: Value, right: Value) -> Value:
    if left.op == "constant":
        return left if left.row[0] else right
    return left if right.row == (0,) else operation("or", TRUTH, left, right)


def cases(condition: Value, then: Value, otherwise: Value) -> Value:
    type = then.type.either(otherwise.type)
    then, otherwise = like(then, type), like(otherwise, type)
    if condition.op == "constant":
        return then if condition.row[0] else otherwise
    return operation("if", type, condition, then, otherwise)


def some(collection: Value) -> Value:
    if collection.type.most == 0 or (collection.type.certain and is_atom(collection)):
        return TRUE if collection.type.most else FALSE
    return operation("any", TRUTH, collection)


def member(one: Value, collection: Value) -> Value:
    if not one.type.most or not collection.type.most:
        return FALSE
    return operation("member", TRUTH, one, collection)


def arithmetic(op: str, left: Value, right: Value, span: Span) -> Value:
    a, b = left.type, right.type
    largest = max(abs(a.low), abs(a.high))
    if op == "add":
        ends = [a.low + b.low, a.high + b.high]
    elif op == "subtract":
        ends = [a.low - b.high, a.high - b.low]
    elif op == "multiply":
        ends = [x * y for x in (a.low, a.high) for y in (b.low, b.high)]
    elif op == "remainder":
        ends = [min(b.low + 1, 0), max(b.high - 1, 0)]
    else:
        ends = [x // y for x in (a.low, a.high) for y in (b.low, b.high)] if b.low > 0 else [-largest, largest]
    return operation(op, number(min(ends), max(ends)), like(left, number()), like(right, number()), span=span)


def numbers(low: Value, high: Value, span: Span) -> Value:
    type = number(low.type.low, high.type.high)
    type = type.counted(max(type.size, 2), certain=low.type.high <= high.type.low)
    return operation("range", type, like(low, number()), like(high, number()), span=span)


def join(parts: Sequence[Value]) -> Value:
    type = NOTHING
    for part in parts:
        type = type.either(part.type)
    parts = [part for part in parts if part.type.most]
    if len(parts) < 2:
        return parts[0] if parts else Value("constant", type.counted(0))
    apart = type.sort is Sort.THING and sum(len(part.type.things) for part in parts) == len(type.things)
    distinct = apart and all(part.type.distinct for part in parts)
    most, certain = sum(part.type.most for part in parts), any(part.type.certain for part in parts)
    return operation("join", type.counted(most, certain, distinct), *parts)


def without(whole: Value, taken: Value) -> Value:
    if not whole.type.most or not taken.type.most:
        return whole
    if whole.type.distinct:
        return filtered(whole, lambda one: denied(member(one, taken)))
    return operation("except", whole.type._replace(certain=False), whole, taken)


def common(collection: Value, other: Value) -> Value:
    """The members of a collection that are also in the other."""
    result = filtered(collection, lambda one: member(one, other))
    if result.op != "filter":
        return result
    type = result.type._replace(things=result.type.things & other.type.things)
    if type.distinct:
        type = type.counted(min(type.most, max(other.type.most, 1)))
    return replace(result, type=type)


def filtered(collection: Value, test: Body, name: str = "it") -> Value:
    binding = Binding(name, collection.type.member())
    condition = test(ref(binding))
    if condition.op == "constant" or not collection.type.most:
        return collection if condition.row == (1,) else Value("constant", collection.type.counted(0))
    return folded(Value("filter", collection.type._replace(certain=False), (collection, condition), (binding,)))


def ordered(collection: Value, key: Body, span: Span, name: str = "it") -> Value:
    binding = Binding(name, collection.type.member())
    keys = like(key(ref(binding)), number())
    if collection.type.single:
        return collection
    return folded(Value("sorted", collection.type, (collection, keys), (binding,), span=span))


def each(source: Value, body: Body) -> Value:
    """What `body` gives for each member, joined. A truth holds if it does for some member."""
    if is_atom(source) and source.type.single and source.type.certain:
        return body(source)
    binding = Binding("it", source.type.member())
    result = body(ref(binding))
    if result.type.sort is Sort.TRUTH:
        kept = Value("filter", source.type._replace(certain=False), (source, result), (binding,))
        return some(folded(kept))
    most, certain = source.type.most * result.type.most, source.type.certain and result.type.certain
    if not most:
        return Value("constant", result.type.counted(0))
    distinct = result.type.distinct and (source.type.single or (source.type.distinct and _keeps_apart(result, binding)))
    type = result.type.counted(min(most, limits.COLLECTION), certain, distinct)
    return folded(Value("each", type, (source, result), (binding,)))


def _keeps_apart(result: Value, binding: Binding) -> bool:
    """Whether different members never give the same result."""
    if result.op != "lookup" or not result.table or [arg.binding for arg in result.args] != [binding]:
        return False
    members = [member for row in result.table.rows.values() for member in row]
    return len(set(members)) == len(members)


def spread(sources: Sequence[Value], body: Callable[..., Value]) -> Value:
    """Calls `body` with one member of each source, in every combination."""
    if not sources:
        return body()
    return each(sources[0], lambda first: spread(sources[1:], lambda *rest: body(first, *rest)))


def end_of(op: str, collection: Value) -> Value:
    """The first, last, highest or lowest."""
    if collection.type.single:
        return collection
    return operation(op, collection.type.counted(1, collection.type.certain), collection)


def different(collection: Value) -> Value:
    type = collection.type
    return collection if type.distinct else operation("different", type.counted(type.most, type.certain), collection)
