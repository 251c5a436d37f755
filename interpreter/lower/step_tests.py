"""A walk's conditions on both ends of a step, such as that no wall lies between them, for all steps at once."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial, reduce

from patamat.dsl.model import builders
from patamat.dsl.model import values as v
from patamat.dsl.model.symbols import Binding, Row
from patamat.dsl.model.types import Sort, one_of
from patamat.dsl.model.values import Value, Walk, binding_of
from patamat.interpreter.ir.nodes import Expr, expr, operation
from patamat.interpreter.lower.bits import Bits, Sets, bit_count, both, either, only_if, shifted, without, word
from patamat.interpreter.lower.relations import Pairs, Relation
from patamat.interpreter.lower.rewriting import given
from patamat.interpreter.lower.tables import table_entry

_MOST_CASES = 4
#: By how far a step goes among the bits: the cells from which it passes the test.
ByOffset = Mapping[int, Bits]
StepsPlan = Callable[[], ByOffset]


def passable(sets: Sets, walk: Walk, steps: Relation, test: Value) -> StepsPlan | None:
    by_offset: dict[int, Pairs] = {}
    for here, there in sorted({pair for pairs in steps.links.pairs.values() for pair in pairs}):
        by_offset.setdefault(there - here, []).append((here, there))
    return _StepTests(sets, walk, by_offset).plan(test)


class _StepTests:
    def __init__(self, sets: Sets, walk: Walk, steps: dict[int, Pairs]) -> None:
        self.sets, self.here, self.there, self.steps = sets, walk.here, walk.there, steps

    def every(self, offset: int) -> Bits:
        return self.sets.words(self.sets.mask(here for here, _ in self.steps[offset]))

    def plan(self, test: Value) -> StepsPlan | None:
        if self.there not in test.free:
            cells = self.sets.where(test, self.here)
            return cells and (lambda: dict.fromkeys(self.steps, self.sets.kept(cells())))
        if self.here not in test.free:
            ahead = self.sets.where(test, self.there)
            return ahead and (lambda: self._behind(self.sets.kept(ahead())))
        match test:
            case v.And() | v.Or():
                left, right = self.plan(test.left), self.plan(test.right)
                join = both if isinstance(test, v.And) else either
                return left and right and (lambda: self._joined(join, left(), right()))
            case v.Not():
                inner = self.plan(test.truth)
                return inner and (lambda: {at: without(self.every(at), cells) for at, cells in inner().items()})
            case v.Lookup() if self._is_of_the_step(test):
                passing = {
                    offset: self.sets.words(self.sets.mask(pair[0] for pair in pairs if self._row(test, pair) == (1,)))
                    for offset, pairs in self.steps.items()
                }
                return lambda: passing
        cases = self._by_cases(test)
        return self.plan(self.sets.f.unit.tabulate(cases)) if cases else self._of_the_place_between(test)

    def _by_cases(self, test: Value) -> Value | None:
        """A test that compares what is at both ends, such as an owner, said once for each thing that this can be."""
        match test:
            case v.Member(one=source, collection=other):
                name = Binding("it", source.type.member())
                body = builders.member(builders.ref(name), other)
            case v.Exists(collection=v.Filter(collection=source, member=name, test=body)):
                pass
            case v.Exists(collection=v.Lying(items=v.Each(collection=source, member=name) as each) as lying):
                body = builders.some(replace(lying, items=each.result))
            case _:
                return None
        type, ends = source.type, {self.here, self.there}
        if type.sort is not Sort.THING or not 0 < type.size <= _MOST_CASES or ends <= source.free:
            return None
        ones = [builders.things([thing]) for thing in type.values()]
        cases = (builders.both(builders.member(one, source), given(body, {name: one})) for one in ones)
        return reduce(builders.either, cases) if len(ends & body.free) < 2 else None

    def _joined(self, join: Callable[[Bits, Bits], Bits], left: ByOffset, right: ByOffset) -> ByOffset:
        return {offset: self.sets.kept(join(left[offset], right[offset])) for offset in self.steps}

    def _behind(self, cells: Bits) -> ByOffset:
        def behind(pairs: Pairs) -> Bits:
            masks = self.sets.shifts(pair[::-1] for pair in pairs)
            return shifted(cells, {shift: expr(mask) for shift, mask in masks.items()})

        return {offset: behind(pairs) for offset, pairs in self.steps.items()}

    def _is_of_the_step(self, value: Value) -> bool:
        return isinstance(value, v.Lookup) and set(map(binding_of, value.keys)) == {self.here, self.there}

    def _row(self, lookup: v.Lookup, pair: tuple[int, int]) -> Row:
        return lookup.table.rows.get(tuple(pair[binding_of(key) is self.there] for key in lookup.keys), ())

    def _of_the_place_between(self, test: Value) -> StepsPlan | None:
        """For a test that knows of the step only a place which a table gives for it, such as its edge."""
        found = [part for part in test.descendants() if self._is_of_the_step(part)]
        lookup = found[0] if len(found) == 1 else None
        if not isinstance(lookup, v.Lookup) or lookup.type.sort is not Sort.THING:
            return None
        rows = {pair: self._row(lookup, pair) for pairs in self.steps.values() for pair in pairs}
        place = Binding("between", one_of(place for row in rows.values() for place in row))

        def of_place(part: Value) -> Value:
            return builders.ref(place) if part is lookup else part.rebuilt(of_place) if part.operands else part

        test = of_place(test)
        if any(len(row) != 1 for row in rows.values()) or not test.free.isdisjoint({self.here, self.there}):
            return None
        places = self.sets.where(test, place) if self.sets.covers(place.type) else None
        return places and (lambda: self._across(places(), place, rows))

    def _across(self, passing: Bits, place: Binding, rows: dict[tuple[int, int], Row]) -> ByOffset:
        """It goes through the places that pass, or else those that do not, whichever are fewer."""
        sets, every = self.sets, self.sets.words(self.sets.mask(place.type.things))
        passing = sets.kept(both(passing, every))
        is_turned = sets.b.keep(bit_count(passing) > len(place.type.things) // 2)
        found = {offset: sets.variables(self.there.type) for offset in self.steps}
        starts: dict[tuple[int, int], int] = {}
        for (here, there), (between,) in rows.items():
            starts[there - here, between] = starts.get((there - here, between), 0) | sets.bit(here)

        def entry(offset: int, slot: int, key: Row) -> int:
            return word(starts.get((offset, key[0]), 0), slot)

        def turned(bits: Bits, whole: Bits) -> Bits:
            return [operation("^", a, b) for a, b in zip(bits, only_if(is_turned, whole), strict=True)]

        def add(between: Expr) -> None:
            for offset, cells in found.items():
                keys = [(between, place.type)]
                more = [table_entry(sets.f, keys, partial(entry, offset, slot)) for slot in sets.slots]
                sets.assign(cells, either(cells, more))

        sets.each(turned(passing, every), len(place.type.things) // 2, add)
        return {offset: turned(cells, self.every(offset)) for offset, cells in found.items()}
