"""Collections that are made of others."""

from contextlib import ExitStack

from patamat.dsl.model.tree import Value
from patamat.dsl.model.types import Type
from patamat.interpreter.ir.nodes import ZERO, Expr, expr
from patamat.interpreter.kernel.lists import index_of, sort_by_keys, take_out
from patamat.interpreter.lower.bitsets import BitSets, combined, conjuncts, is_ascending
from patamat.interpreter.lower.unit import Listed
from patamat.interpreter.lower.values import LISTS, SINGLES, STREAMS, TESTS, Consume, Values, lowers


@lowers(SINGLES, "if")
def _if(f: Values, value: Value) -> Expr:
    condition, then, otherwise = value.args
    result = f.b.variable(0)
    f.b.either(f.one(condition), lambda: f.b.set(result, f.one(then)), lambda: f.b.set(result, f.one(otherwise)))
    return result


@lowers(LISTS, "if", "join")
def _gathered(f: Values, value: Value) -> Listed | None:
    gathered = Listed(expr(f.layout.reserve(value.type.most)), f.b.variable(0))

    def gather(part: Value) -> None:
        f.each(part, lambda member: f.append(gathered, value.type.most, member), ordered=True)

    if value.op == "if":
        f.b.either(f.one(value.args[0]), lambda: gather(value.args[1]), lambda: gather(value.args[2]))
    else:
        for part in value.args:
            gather(part)
    return gathered


@lowers(TESTS, "if")
def _in_if(f: Values, value: Value, one: Expr, type: Type) -> Expr | None:
    result, (condition, then, otherwise) = f.b.variable(0), value.args
    f.b.either(
        f.one(condition),
        lambda: f.b.set(result, f.contains(then, one, type)),
        lambda: f.b.set(result, f.contains(otherwise, one, type)),
    )
    return result


@lowers(TESTS, "join")
def _in_join(f: Values, value: Value, one: Expr, type: Type) -> Expr | None:
    found = ZERO
    for part in value.args:
        found = f.b.short_circuit("or", found, lambda part=part: f.contains(part, one, type))  # type: ignore[misc]
    return found


@lowers(STREAMS, "each")
def _each_each(f: Values, value: Value, consume: Consume, ordered: bool) -> None:
    f.each_bound(value.args[0], value.binds[0], lambda _: f.each(value.args[1], consume, ordered), ordered)


@lowers(TESTS, "each")
def _in_each(f: Values, value: Value, one: Expr, type: Type) -> Expr | None:
    def gives_it(member: Expr) -> Expr:
        f.bind(value.binds[0], member)
        return f.contains(value.args[1], one, type)

    return f.exists(value.args[0], gives_it)


@lowers(STREAMS, "filter")
def _each_filter(f: Values, value: Value, consume: Consume, ordered: bool) -> None:
    (source, test), (binding,), sets = value.args, value.binds, BitSets(f)
    tests = conjuncts(test)
    cells = (
        sets.cells(source)
        if source.type.distinct and not source.type.single and (not ordered or is_ascending(source))
        else None
    )
    plans = {test: plan for test in tests if cells and (plan := sets.where(test, binding))}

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


@lowers(TESTS, "filter")
def _in_filter(f: Values, value: Value, one: Expr, type: Type) -> Expr | None:
    def passes() -> Expr:
        f.bind(value.binds[0], one)
        return f.one(value.args[1])

    return f.b.short_circuit("and", f.contains(value.args[0], one, type), passes)


def _count_a_pass(f: Values, length: Expr, most: int) -> None:
    """Counts the work of a kernel function that runs through a list."""
    with f.repeated(most, length >> 3):
        pass


@lowers(LISTS, "sorted")
def _sorted(f: Values, value: Value) -> Listed | None:
    (source, key), most = value.args, value.type.most
    members, keys = Listed(expr(f.layout.reserve(most)), f.b.variable(0)), f.layout.reserve(most + 1)

    def gather(member: Expr) -> None:
        _count_a_pass(f, members.length, most)
        f.b.store(members.length + keys, f.needed(key, value))
        f.append(members, most, member)

    f.each_bound(source, value.binds[0], gather, ordered=True)
    f.kernel(sort_by_keys, members.start, keys, members.length)
    return members


@lowers(LISTS, "except")
def _except(f: Values, value: Value) -> Listed | None:
    whole = f.copied(value.args[0])
    length = f.b.variable(whole.length)

    def remove(member: Expr) -> None:
        _count_a_pass(f, length, value.type.most)
        f.b.set(length, f.kernel(take_out, whole.start, length, member))

    f.each(value.args[1], remove)
    return Listed(whole.start, length)


@lowers(STREAMS, "different")
def _each_different(f: Values, value: Value, consume: Consume, ordered: bool) -> None:
    seen = Listed(expr(f.layout.reserve(value.type.most)), f.b.variable(0))

    def once(member: Expr) -> None:
        _count_a_pass(f, seen.length, value.type.most)
        with f.b.when(f.kernel(index_of, seen.start, seen.length, member) < 0):
            f.append(seen, value.type.most, member)
            consume(member)

    f.each(value.args[0], once, ordered)


@lowers(TESTS, "different", "sorted")
def _in_rearranged(f: Values, value: Value, one: Expr, type: Type) -> Expr | None:
    return f.contains(value.args[0], one, type)
