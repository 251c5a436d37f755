"""Constants, names, tables, variables, and what is made of collections."""

from contextlib import ExitStack

from patamat.dsl.tree import Row, Value, Variable
from patamat.dsl.types import Sort, Type
from patamat.interpreter.ir.nodes import ZERO, Expr, expr, load
from patamat.interpreter.kernel.lists import index_of, sort_by_keys, take_out
from patamat.interpreter.layout import NO_NUMBER, none_of
from patamat.interpreter.lower.bitsets import BitSets, bit_count, combined, conjuncts, has_any, is_ascending
from patamat.interpreter.lower.tables import entries_for, is_among, looked_up
from patamat.interpreter.lower.unit import Listed
from patamat.interpreter.lower.values import LISTS, SINGLES, STREAMS, TESTS, Consume, Values, lowers

_MOST_TEST_ENTRIES = 40_000
_LENGTH_BITS = 16


def _is_run(row: Row) -> bool:
    return not row or row == tuple(range(row[0], row[0] + len(row)))


@lowers(SINGLES, "constant")
def _constant(f: Values, value: Value) -> Expr:
    return expr(value.row[0])


@lowers(STREAMS, "constant")
def _each_constant(f: Values, value: Value, consume: Consume, ordered: bool) -> None:
    if _is_run(value.row):
        with f.b.count(value.row[0], value.row[-1] + 1) as member, f.repeated(len(value.row)):
            consume(f.b.keep(member))
    else:
        f.each_listed(f.listed(value), len(value.row), consume)


@lowers(TESTS, "constant")
def _in_constant(f: Values, value: Value, one: Expr, type: Type) -> Expr | None:
    return is_among(f, one, type, value.row)


@lowers(SINGLES, "ref")
def _ref(f: Values, value: Value) -> Expr:
    assert value.binding
    found = f.bound[value.binding]
    assert isinstance(found, Expr)
    return found


@lowers(STREAMS, "ref")
def _each_ref(f: Values, value: Value, consume: Consume, ordered: bool) -> None:
    f.each_listed(f.listed(value), value.type.most, consume)


@lowers(SINGLES, "lookup")
def _lookup(f: Values, value: Value) -> Expr:
    return looked_up(f, value, lambda row: row[0] if row else none_of(value.type.sort), name="one")


@lowers(LISTS, "lookup")
def _row(f: Values, value: Value) -> Listed | None:
    packed = f.b.keep(looked_up(f, value, lambda row: f.layout.table(row) << _LENGTH_BITS | len(row), name="row"))
    return Listed(f.b.keep(packed >> _LENGTH_BITS), f.b.keep(packed & (1 << _LENGTH_BITS) - 1))


@lowers(TESTS, "lookup")
def _in_lookup(f: Values, value: Value, one: Expr, type: Type) -> Expr | None:
    keys = [(one, type.member()), *((load(0), arg.type) for arg in value.args)]
    if value.type.single or entries_for(keys) > _MOST_TEST_ENTRIES:
        return None
    sets: dict[int, frozenset[int]] = {}

    def has(row: Row, member: int) -> int:
        if id(row) not in sets:
            sets[id(row)] = frozenset(row)
        return member in sets[id(row)]

    return looked_up(f, value, has, keys[0], name="has")


def variable_at(f: Values, variable: Variable, owner: Expr = ZERO) -> Expr:
    return owner * (variable.holds + 1) + f.layout.variables[variable]


def _read_at(f: Values, value: Value) -> Expr:
    assert value.variable
    return variable_at(f, value.variable, *map(f.one, value.args))


@lowers(SINGLES, "read")
def _read(f: Values, value: Value) -> Expr:
    return load(_read_at(f, value))


@lowers(STREAMS, "read")
def _each_read(f: Values, value: Value, consume: Consume, ordered: bool) -> None:
    at = f.b.keep(_read_at(f, value))
    f.each_listed(Listed(at + 1, load(at)), value.type.most, consume)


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


@lowers(SINGLES, "member")
def _member(f: Values, value: Value) -> Expr:
    subject, collection = value.args
    one = f.b.keep(f.one(subject))
    return f.b.short_circuit("and", f.present(one, subject.type), lambda: f.contains(collection, one, subject.type))


@lowers(SINGLES, "any")
def _any(f: Values, value: Value) -> Expr:
    (collection,) = value.args
    while collection.op == "different":
        (collection,) = collection.args
    if collection.op == "lookup":
        return looked_up(f, collection, bool, name="any")
    if collection.type.single and collection.op in SINGLES:
        return f.present(f.one(collection), collection.type)
    if collection.op == "filter" and collection.args[0].type.single:
        source, test = collection.args
        one = f.b.keep(f.one(source))
        f.bind(collection.binds[0], one)
        return f.b.short_circuit("and", f.present(one, source.type), lambda: f.one(test))
    sets = BitSets(f)
    if collection.op == "lying" and (addresses := sets.addresses(collection.args[0])):
        places = collection.args[1]
        if places.type.single and sets.is_of_cells(places) and places.op == "ref":
            word = sets.by_cell(places, lambda cell: (cell - f.layout.first_place) // 64)
            bit = sets.by_cell(places, lambda cell: 1 << (cell - f.layout.first_place) % 64)
            return has_any([load(address + word) & bit for address in addresses()])
        if (cells := sets.cells(places)) and (standing := sets.standing(collection.args[0])):
            return has_any(combined("&", [cells, standing])())
    cells = sets.cells(collection)
    return has_any(cells()) if cells else f.exists(collection)


@lowers(SINGLES, "count")
def _count(f: Values, value: Value) -> Expr:
    (collection,) = value.args
    if collection.op == "read" and not collection.type.single:
        return load(_read_at(f, collection))
    if collection.op == "ref" and not collection.type.single:
        return f.listed(collection).length
    if collection.type.distinct and (cells := BitSets(f).cells(collection)):
        return bit_count(cells())
    count = f.b.variable(0)
    f.each(collection, lambda _: f.b.set(count, count + 1))
    return count


@lowers(SINGLES, "first")
def _first(f: Values, value: Value) -> Expr:
    sets = BitSets(f)
    cells = sets.cells(value.args[0]) if is_ascending(value.args[0]) else None
    return sets.lowest(cells()) if cells else f.first(value.args[0])


@lowers(SINGLES, "last")
def _last(f: Values, value: Value) -> Expr:
    last = f.b.variable(none_of(value.type.sort))
    listed = f.listed(value.args[0])
    with f.b.when(listed.length):
        f.b.set(last, load(listed.start + listed.length - 1))
    return last


@lowers(SINGLES, "position", "next")
def _by_position(f: Values, value: Value) -> Expr:
    one, listed = f.b.keep(f.one(value.args[0])), f.listed(value.args[1])
    index = f.kernel(index_of, listed.start, listed.length, one)
    result = f.b.variable(NO_NUMBER if value.type.sort is Sort.NUMBER else 0)
    with f.b.when(index >= 0):
        f.b.set(result, index + 1)
        if value.op == "next":
            f.b.set(result, load(listed.start + result * result.ne(listed.length)))
    return result
