"""Collections that are made of others."""

from contextlib import ExitStack
from itertools import takewhile

from patamat.dsl.model.types import Type
from patamat.dsl.model.values import Conditional, Different, Each, Except, Filter, Join, Sorted, Value, Walk
from patamat.interpreter.abi.layout import NO_NUMBER
from patamat.interpreter.ir.nodes import ZERO, Expr
from patamat.interpreter.kernel.lists import index_of, sort_by_keys, sort_by_rows, take_out
from patamat.interpreter.lower.bitsets import BitSets, combined, is_ascending
from patamat.interpreter.lower.marks import Marks
from patamat.interpreter.lower.meeting import meets
from patamat.interpreter.lower.rewriting import conjuncts, is_dear
from patamat.interpreter.lower.tables import span_of
from patamat.interpreter.lower.unit import Listed
from patamat.interpreter.lower.values import Consume, Values

_MOST_MARKS = 512


def each_as_bits(f: Values, value: Value, consume: Consume) -> bool:
    if value.type.single or not value.type.distinct or not isinstance(value, Walk | Different | Join | Conditional):
        return False
    sets = BitSets(f)
    if cells := sets.cells(value):
        sets.each(cells(), value.type.most, consume)
    return bool(cells)


def conditional(f: Values, value: Conditional) -> Expr:
    condition, then, otherwise = value.test, value.then, value.otherwise
    result = f.b.variable(0)
    f.b.either(f.one(condition), lambda: f.b.set(result, f.one(then)), lambda: f.b.set(result, f.one(otherwise)))
    return result


def gathered(f: Values, value: Conditional | Join) -> Listed | None:
    members = Listed(f.scratch(value.type.most), f.b.variable(0))

    def gather(part: Value) -> None:
        f.each(part, lambda member: f.append(members, value.type.most, member), ordered=True)

    if isinstance(value, Conditional):
        f.b.either(f.one(value.test), lambda: gather(value.then), lambda: gather(value.otherwise))
    else:
        for part in value.parts:
            gather(part)
    return members


def in_conditional(f: Values, value: Conditional, one: Expr, type: Type) -> Expr | None:
    result, condition, then, otherwise = f.b.variable(0), value.test, value.then, value.otherwise
    f.b.either(
        f.one(condition),
        lambda: f.b.set(result, f.contains(then, one, type)),
        lambda: f.b.set(result, f.contains(otherwise, one, type)),
    )
    return result


def in_join(f: Values, value: Join, one: Expr, type: Type) -> Expr | None:
    found = ZERO
    for part in value.parts:
        found = f.b.short_circuit("or", found, lambda part=part: f.contains(part, one, type))  # type: ignore[misc]
    return found


def each_result(f: Values, value: Each, consume: Consume, ordered: bool) -> None:
    in_order = ordered or f.unit.may_fail(value.result)
    f.each_bound(value.collection, value.member, lambda _: f.each(value.result, consume, ordered), in_order)


def in_results(f: Values, value: Each, one: Expr, type: Type) -> Expr | None:
    def gives_it(member: Expr) -> Expr:
        f.bind(value.member, member)
        return f.contains(value.result, one, type)

    sets = BitSets(f)
    if not value.type.single and is_dear(value) and sets.covers(value.type) and not f.unit.may_fail(value):
        return meets(sets, value, sets.of_one(one, type.member()))
    return f.exists(value.collection, gives_it, f.unit.may_fail(value.result))


def each_passing(f: Values, value: Filter, consume: Consume, ordered: bool) -> None:
    source, binding, sets = value.collection, value.member, BitSets(f)
    tests, ordered = conjuncts(value.test), ordered or f.unit.may_fail(value.test)
    safe = takewhile(lambda test: not f.unit.may_fail(test), tests)
    cells = (
        sets.cells(source)
        if source.type.distinct and not source.type.single and (not ordered or is_ascending(source))
        else None
    )
    plans = {test: plan for test in safe if cells and (plan := sets.sieve(value, test))}

    def keep_if(member: Expr) -> None:
        f.bind(binding, member)
        with ExitStack() as nested:
            for test in tests:
                nested.enter_context(f.b.when(1 if test in plans else f.one(test)))
            consume(member)

    if cells and plans:
        sets.each(combined("&", [cells, *plans.values()])(), source.type.most, keep_if)
    else:
        f.each(source, keep_if, ordered)


def in_filter(f: Values, value: Filter, one: Expr, type: Type) -> Expr | None:
    def passes() -> Expr:
        f.bind(value.member, one)
        return f.one(value.test)

    return f.b.short_circuit("and", f.contains(value.collection, one, type), passes)


def _count_a_pass(f: Values, length: Expr, most: int) -> None:
    """Counts the work of a kernel function that runs through a list."""
    with f.repeated(most, length >> 3):
        pass


def sorted_list(f: Values, value: Sorted) -> Listed | None:
    source, key, most = value.collection, value.key, value.type.most
    members, keys = Listed(f.scratch(most), f.b.variable(0)), f.scratch(most + 1)

    width = key.type.most + 1
    rows = ZERO if key.type.single else f.scratch((most + 1) * width)

    def row_of_keys() -> Expr:
        """Its address. None, which is below every number, ends it."""
        listed, row = f.listed(key), f.b.keep(members.length * width + rows)
        f.b.copy(row, listed.start, listed.length)
        f.b.store(row + listed.length, NO_NUMBER)
        return row

    def gather(member: Expr) -> None:
        _count_a_pass(f, members.length, most)
        f.b.store(members.length + keys, f.needed(key, value.span) if key.type.single else row_of_keys())
        f.append(members, most, member)

    f.each_bound(source, value.member, gather, ordered=True)
    f.kernel(sort_by_keys if key.type.single else sort_by_rows, members.start, keys, members.length)
    return members


def rest(f: Values, value: Except) -> Listed | None:
    whole = f.copied(value.collection)
    length = f.b.variable(whole.length)

    def remove(member: Expr) -> None:
        _count_a_pass(f, length, value.type.most)
        f.b.set(length, f.kernel(take_out, whole.start, length, member))

    f.each(value.taken, remove)
    return Listed(whole.start, length)


def each_different(f: Values, value: Different, consume: Consume, ordered: bool) -> None:
    span = span_of(value.type.member())
    if f.unit.tabulate.enabled and len(span) <= _MOST_MARKS:
        marks = Marks(f, len(span))

        def if_unmarked(member: Expr) -> None:
            index = f.b.keep(member - span.start)
            with f.b.when(marks.lacks(index)):
                marks.add(index)
                consume(member)

        f.each(value.collection, if_unmarked, ordered)
        return
    seen = Listed(f.scratch(value.type.most), f.b.variable(0))

    def once(member: Expr) -> None:
        _count_a_pass(f, seen.length, value.type.most)
        with f.b.when(f.kernel(index_of, seen.start, seen.length, member) < 0):
            f.append(seen, value.type.most, member)
            consume(member)

    f.each(value.collection, once, ordered)


def in_rearranged(f: Values, value: Different | Sorted, one: Expr, type: Type) -> Expr | None:
    return f.contains(value.collection, one, type)
