"""What is asked of a collection: whether, how many, which is first, and where."""

from patamat.dsl.model.types import Sort
from patamat.dsl.model.values import (
    Constant,
    Count,
    Different,
    Exists,
    Filter,
    First,
    Last,
    Lookup,
    Lying,
    Member,
    MemberAt,
    NextIn,
    PositionIn,
    Read,
    Ref,
    Value,
)
from patamat.interpreter.abi.layout import NO_NUMBER, none_of
from patamat.interpreter.ir.nodes import Expr, all_of, load
from patamat.interpreter.kernel.lists import index_of
from patamat.interpreter.lower import state_queries
from patamat.interpreter.lower.bits import bit_count
from patamat.interpreter.lower.bitsets import BitSets, is_ascending
from patamat.interpreter.lower.leaves import read_at
from patamat.interpreter.lower.meeting import meets
from patamat.interpreter.lower.rewriting import is_dear
from patamat.interpreter.lower.tables import looked_up
from patamat.interpreter.lower.values import Values

_FEW_STEPS = 40


def member(f: Values, value: Member) -> Expr:
    subject, collection = value.one, value.collection
    one = f.b.keep(f.one(subject))
    return f.b.short_circuit("and", f.present(one, subject.type), lambda: f.contains(collection, one, subject.type))


def exists(f: Values, value: Exists) -> Expr:
    collection = value.collection
    while isinstance(collection, Different):
        collection = collection.collection
    if isinstance(collection, Lookup):
        return looked_up(f, collection, bool, name="any")
    if collection.type.single and f.lowering(collection).one:
        return f.present(f.one(collection), collection.type)
    if isinstance(collection, Filter) and collection.collection.type.single:
        source, test = collection.collection, collection.test
        one = f.b.keep(f.one(source))
        f.bind(collection.member, one)
        return f.b.short_circuit("and", f.present(one, source.type), lambda: f.one(test))
    sets = BitSets(f)
    if isinstance(collection, Lying) and (found := state_queries.any_lying(sets, collection)) is not None:
        return found
    is_a_search = is_dear(collection) and sets.covers(collection.type) and not f.unit.may_fail(collection)
    if not is_a_search and not sets.cells(collection):
        return _any_of_a_few(f, collection) if _is_quickly_tried(f, collection) else f.exists(collection)
    return meets(sets, collection, sets.words(sets.mask(collection.type.things)))


def _is_quickly_tried(f: Values, value: Value) -> bool:
    if not (f.unit.tabulate.enabled and isinstance(value, Filter) and isinstance(value.collection, Constant | Lookup)):
        return False
    is_plain = all(part.type.single for part in value.test.descendants()) and not f.unit.may_fail(value)
    return is_plain and value.collection.type.most * value.test.size <= _FEW_STEPS


def _any_of_a_few(f: Values, value: Value) -> Expr:
    """Trying them all is quicker than stopping at a member that the processor cannot foresee."""
    found = f.b.variable(0)
    f.each(value, lambda _: f.b.set(found, 1))
    return found


def count(f: Values, value: Count) -> Expr:
    collection = value.collection
    if isinstance(collection, Read) and not collection.type.single:
        return load(read_at(f, collection))
    if isinstance(collection, Ref) and not collection.type.single:
        return f.listed(collection).length
    sets = BitSets(f)
    if collection.type.distinct and (cells := sets.cells(collection)):
        return bit_count(cells())
    if isinstance(collection, Lying) and (found := state_queries.count_lying(sets, collection)) is not None:
        return found
    result = f.b.variable(0)
    f.each(collection, lambda _: f.b.set(result, result + 1))
    return result


def first(f: Values, value: First) -> Expr:
    sets = BitSets(f)
    cells = sets.cells(value.collection) if is_ascending(value.collection) else None
    return sets.lowest(cells()) if cells else f.first(value.collection)


def last(f: Values, value: Last) -> Expr:
    result = f.b.variable(none_of(value.type.sort))
    listed = f.listed(value.collection)
    with f.b.when(listed.length):
        f.b.set(result, load(listed.start + listed.length - 1))
    return result


def member_at(f: Values, value: MemberAt) -> Expr:
    result = f.b.variable(none_of(value.type.sort))
    position, listed = f.b.keep(f.one(value.position)), f.listed(value.collection)
    with f.b.when(all_of(position >= 1, position <= listed.length)):
        f.b.set(result, load(listed.start + position - 1))
    return result


def by_position(f: Values, value: PositionIn | NextIn) -> Expr:
    one, listed = f.b.keep(f.one(value.one)), f.listed(value.collection)
    index = f.kernel(index_of, listed.start, listed.length, one)
    result = f.b.variable(NO_NUMBER if value.type.sort is Sort.NUMBER else 0)
    with f.b.when(index >= 0):
        f.b.set(result, index + 1)
        if isinstance(value, NextIn):
            f.b.set(result, load(listed.start + result * result.ne(listed.length)))
    return result
