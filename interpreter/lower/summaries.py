"""What is asked of a collection: whether, how many, which is first, and where."""

from patamat.dsl.model.tree import Value
from patamat.dsl.model.types import Sort
from patamat.interpreter.abi.layout import NO_NUMBER, none_of
from patamat.interpreter.ir.nodes import Expr, load
from patamat.interpreter.kernel.lists import index_of
from patamat.interpreter.lower.bitsets import BitSets, bit_count, combined, has_any, is_ascending
from patamat.interpreter.lower.leaves import read_at
from patamat.interpreter.lower.tables import looked_up
from patamat.interpreter.lower.values import SINGLES, Values, lowers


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
            slot = sets.by_cell(places, lambda cell: (cell - f.layout.first_place) // 64)
            bit = sets.by_cell(places, lambda cell: 1 << (cell - f.layout.first_place) % 64)
            return has_any([load(address + slot) & bit for address in addresses()])
        if (cells := sets.cells(places)) and (standing := sets.standing(collection.args[0])):
            return has_any(combined("&", [cells, standing])())
    cells = sets.cells(collection)
    return has_any(cells()) if cells else f.exists(collection)


@lowers(SINGLES, "count")
def _count(f: Values, value: Value) -> Expr:
    (collection,) = value.args
    if collection.op == "read" and not collection.type.single:
        return load(read_at(f, collection))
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
