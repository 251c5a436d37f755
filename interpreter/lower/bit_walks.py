"""Walks as bit operations: a ray is cut off at its first obstacle, and a flood takes all its steps at once."""

from collections.abc import Callable, Iterable
from functools import partial, reduce

from patamat.dsl.model import builders
from patamat.dsl.model import values as v
from patamat.dsl.model.symbols import Binding, Row
from patamat.dsl.model.values import Value, Walk, binding_of, row_of
from patamat.interpreter.abi.layout import NO_NUMBER
from patamat.interpreter.ir.nodes import ONE, ZERO, Expr, expr, negated, operation
from patamat.interpreter.lower.bits import (
    Bits,
    Plan,
    Sets,
    Shift,
    both,
    either,
    has_any,
    only_if,
    shifted,
    shifted_by,
    without,
)
from patamat.interpreter.lower.relations import Relation
from patamat.interpreter.lower.rewriting import conjuncts
from patamat.interpreter.lower.step_tests import passable
from patamat.interpreter.lower.values import Consume

_MOST_WAYS = 8


def _at_step(test: Value, walk: Walk, is_first: bool) -> Value:
    """The test at the first step or at a later one, where that is all that it asks of `previous` and `step`."""
    if test.free.isdisjoint({walk.previous, walk.step}):
        return test
    asked = tuple(row_of(part) or binding_of(part) for part in test.operands)
    of_the_first = {(v.Member, walk.step, (1,)), (v.AtMost, walk.step, (1,)), (v.Less, walk.step, (2,))}
    of_the_later = {(v.Exists, walk.previous), (v.Less, (1,), walk.step), (v.AtMost, (2,), walk.step)}
    if (form := (type(test), *asked)) in of_the_first | of_the_later:
        return builders.TRUE if (form in of_the_first) == is_first else builders.FALSE
    test = test.rebuilt(lambda part: _at_step(part, walk, is_first))
    match test:
        case v.And() | v.Or():
            return (builders.both if isinstance(test, v.And) else builders.either)(test.left, test.right)
    return builders.folded(test)


def _line(steps: Relation, start: Expr, rising: bool) -> Bits:
    assert steps.links.rays
    return steps.read(steps.links.rays[rising], start, rising)


def up_to_a_stop(steps: Relation, start: Expr, rising: bool, passed: Bits) -> Bits:
    """A ray's cells up to the first that is not passed, with that one. It has none if its bits run the other way."""
    sets, b, line = steps.sets, steps.sets.b, _line(steps, start, rising)
    path, goes_on = [ZERO] * len(line), ONE
    for slot in sorted(sets.slots, reverse=not rising):
        if line[slot] != ZERO:
            cells = b.keep(only_if(b.keep(goes_on), [line[slot]])[0])
            stops = b.keep(operation("&~", cells, passed[slot]))
            if rising:
                path[slot] = cells & operation("^", stops, stops - 1)
            else:
                path[slot] = operation("&~", cells, (ONE << operation("highest_bit", stops | 1)) - 1)
            goes_on = stops.eq(0) if goes_on == ONE else goes_on & stops.eq(0)
    return path


class BitWalk:
    """A walk that cannot fail, and whose conditions can each be asked of all cells at once."""

    def __init__(self, sets: Sets, walk: Walk, steps: Relation) -> None:
        self.sets, self.b, self.walk, self.steps = sets, sets.b, walk, steps
        entering, leaving, starting, self.between = list[Value](), list[Value](), list[Value](), list[Value]()
        for test in conjuncts(walk.allowed):
            if test.free.isdisjoint({walk.here, walk.previous, walk.step}):
                entering.append(test)
            elif walk.there in test.free:
                self.between.append(test)
            else:
                starting.append(_at_step(test, walk, is_first=True))
                leaving.append(_at_step(test, walk, is_first=False))
        #: What is asked of the cell that a step enters, of the one that the first leaves, and of those that others do.
        self.entering, self.starting, self.leaving = (
            reduce(builders.both, tests, builders.TRUE) for tests in (entering, starting, leaving)
        )
        self.until = walk.until or builders.FALSE

    @staticmethod
    def of(sets: Sets, walk: Walk) -> "BitWalk | None":
        def planned() -> BitWalk | None:
            looking_back = {walk.previous, walk.step}
            steps = Relation.of(sets, walk.onward, walk.here) if sets.covers(walk.here.type) else None
            if not steps or sets.f.unit.may_fail(walk) or not walk.onward.free.isdisjoint(looking_back):
                return None
            found = BitWalk(sets, walk, steps)
            tests = (found.starting, found.leaving, found.until, *found.between)
            if any(not test.free.isdisjoint(looking_back) for test in tests) or walk.here in found.until.free:
                return None
            return found if all(found._plans()) and (found.is_a_ray or found.is_a_flood) else None

        return sets.f.once(("walk", walk), planned)

    @staticmethod
    def from_each(sets: Sets, value: Value, name: Binding) -> "BitWalk | None":
        """If the value is a walk for which this name is the start, and nothing else."""
        if not isinstance(value, Walk) or binding_of(value.start) is not name:
            return None
        return None if any(name in part.free for part in value.operands[1:]) else BitWalk.of(sets, value)

    def _plans(self) -> Iterable[object]:
        walk = self.walk
        yield from (self.sets.where(test, walk.there) for test in (self.entering, self.until))
        yield from (self.sets.where(test, walk.here) for test in (self.starting, self.leaving))
        yield from (self.steps.is_regular and passable(self.sets, walk, self.steps, test) for test in self.between)
        yield not walk.goals or self.sets.among(walk.goals)

    @property
    def is_a_ray(self) -> bool:
        return not (self.walk.steps or self.walk.goals or self.between) and self.steps.links.rays is not None

    @property
    def is_a_flood(self) -> bool:
        """One that cannot branch, and has an end, is quicker step by step."""
        walk = self.walk
        if walk.goals:
            return isinstance(walk.cost, v.Constant)
        return not walk.gives_path and not walk.type.single

    def _where(self, test: Value, cell: Binding) -> Bits:
        plan = self.sets.where(test, cell)
        assert plan
        return self.sets.kept(self.sets.trimmed(plan(), self.walk.there.type))

    def conditions(self) -> tuple[Bits, Bits, Bits]:
        """The cells that a step may enter, those that end the walk, and those from which it goes on."""
        walk, sets = self.walk, self.sets
        entered, ends = self._where(self.entering, walk.there), self._where(self.until, walk.there)
        return entered, ends, sets.kept(without(both(entered, self._where(self.leaving, walk.here)), ends))

    def _may_start(self, start: Expr) -> Expr:
        self.sets.f.bind(self.walk.here, start)
        return self.b.keep(self.sets.f.one(self.starting))

    def _start(self) -> Expr:
        return self.b.keep(self.sets.f.one(self.walk.start))

    def line(self) -> Bits:
        """All that a ray would reach on an empty board."""
        start = self._start()
        return either(*(_line(self.steps, start, rising) for rising in (False, True)))

    def _ray(self, start: Expr, rising: bool, conditions: tuple[Bits, Bits, Bits]) -> Bits:
        b, (entered, ends, passed) = self.b, conditions
        path = self.sets.kept(both(up_to_a_stop(self.steps, start, rising, passed), entered))
        if not self.walk.until:
            return path
        return only_if(b.keep(has_any(both(path, ends))), path) if self.walk.gives_path else both(path, ends)

    def ray(self, conditions: tuple[Bits, Bits, Bits] | None = None) -> Bits:
        start, conditions = self._start(), conditions or self.conditions()
        cells = either(*(self._ray(start, rising, conditions) for rising in (False, True)))
        return only_if(self._may_start(start), cells)

    def each_on_ray(self, consume: Consume) -> None:
        """Nearest first. `consume` is written out twice."""
        b, sets, start, conditions = self.b, self.sets, self._start(), self.conditions()
        with b.when(self._may_start(start)):
            sets.each(self._ray(start, True, conditions), 1, consume)
            for slot, cells in reversed(list(enumerate(self._ray(start, False, conditions)))):
                rest = b.variable(cells)
                with b.loop() as label:
                    b.leave_if(rest.eq(0), label)
                    bit = b.keep(operation("highest_bit", rest))
                    b.set(rest, operation("^", rest, ONE << bit))
                    consume(bit + sets.members.start + 64 * slot)

    @property
    def can_be_turned(self) -> bool:
        is_open_ended = self.is_a_ray or (self.floods and not self.walk.steps)
        return is_open_ended and self.steps.backwards.is_regular

    def starts(self, wanted: Bits, conditions: tuple[Bits, Bits, Bits]) -> Bits:
        """The cells from which it gives one of the wanted."""
        (entered, ends, passed), sets = conditions, self.sets
        back = self.steps.backwards.applied if self.is_a_ray else self._stepper(backwards=True)
        if self.walk.until and self.walk.gives_path:
            entered = self._behind_on_ray(both(entered, ends), passed)
        elif self.walk.until:
            entered = both(entered, ends)
        if self.is_a_ray:
            leading = self._behind_on_ray(both(entered, wanted), passed)
        else:
            leading = sets.variables(self.walk.there.type, both(entered, wanted))
            with self.b.loop() as label, sets.f.repeated(len(self.walk.there.type.things) // 4):
                new = sets.kept(without(both(passed, back(leading)), leading))
                self.b.leave_if(negated(has_any(new)), label)
                sets.assign(leading, either(leading, new))
        return both(sets.kept(back(leading)), self._where(self.starting, self.walk.here))

    def _behind_on_ray(self, cells: Bits, passed: Bits) -> Bits:
        """The cells, and all that lie behind them through the passable. Each round goes twice as far."""
        sets, back = self.sets, self.steps.backwards
        while any(back.links.pairs.values()):
            cells = sets.kept(cells)
            cells = either(cells, both(passed, back.applied(cells)))
            if any(back.links.doubled.pairs.values()):
                passed = sets.kept(both(passed, back.applied(passed)))
            back = back.doubled
        return sets.kept(cells)

    def _stepper(self, backwards: bool = False) -> Callable[[Bits], Bits]:
        """It takes one step from each of some cells, or back from them."""
        if not self.between and (backwards or not self.steps.is_regular):
            return (self.steps.backwards if backwards else self.steps).applied
        masks = self.steps.masks()
        for test in self.between:
            plan = passable(self.sets, self.walk, self.steps, test)
            assert plan
            by_offset = plan()
            masks = {
                shift: mask & by_offset[64 * (shift.target - shift.source) + shift.by][shift.source]
                for shift, mask in masks.items()
            }
        if backwards:
            masks = {Shift(to, source, -by): shifted_by(mask, by) for (source, to, by), mask in masks.items()}
        masks = {shift: self.b.keep(mask) for shift, mask in masks.items()}
        return lambda cells: shifted(cells, masks)

    def _spread(self, starts: Bits | None, arrive: Callable[[Bits], None]) -> None:
        """Floods the board. `arrive` is told, after each step, of the cells that the walk gives for it."""
        b, sets, walk, f = self.b, self.sets, self.walk, self.sets.f
        if starts is None:
            start = self._start()
            starts = only_if(self._may_start(start), sets.of_one(start, walk.start.type))
        else:
            starts = both(starts, self._where(self.starting, walk.here))
        front, left = sets.variables(walk.there.type, starts), b.variable(f.one(walk.steps)) if walk.steps else ZERO
        (entered, ends, passed), step = self.conditions(), self._stepper()
        # A counted walk may come to a cell again at a later step.
        open_cells = entered if walk.steps else sets.variables(walk.there.type, entered)
        with b.loop() as label, f.repeated(walk.steps.type.high if walk.steps else len(walk.there.type.things) // 4):
            new = sets.kept(both(step(front), open_cells))
            b.leave_if(negated(has_any(new)), label)
            if walk.steps:
                b.set(left, left - 1)
                arrive(either(both(new, ends), only_if(b.keep(left.eq(0)), new)))
                b.leave_if(left.eq(0), label)
            else:
                arrive(both(new, ends) if walk.until else new)
                sets.assign(open_cells, without(open_cells, new))
            sets.assign(front, new if self.leaving is builders.TRUE and not walk.until else both(new, passed))

    @property
    def floods(self) -> bool:
        """Whether it gives cells by a flood. A count of steps that can be 0 is left to the search."""
        return self.is_a_flood and not self.walk.goals and (not self.walk.steps or self.walk.steps.type.low > 0)

    def flood(self, starts: Bits | None = None) -> Bits:
        """From its start, or from each of these."""
        found = self.sets.variables(self.walk.type)
        self._spread(starts, lambda cells: self.sets.assign(found, either(found, cells)))
        return found

    def flood_meets(self, wanted: Bits, starts: Bits | None = None) -> Expr:
        b, found = self.b, self.b.variable(0)
        with b.block() as done:

            def arrive(cells: Bits) -> None:
                with b.when(has_any(both(cells, wanted))):
                    b.set(found, 1)
                    b.leave(done)

            self._spread(starts, arrive)
        return found

    def cost(self) -> Expr:
        """Of the cheapest route, where every step costs the same."""
        b, sets, walk = self.b, self.sets, self.walk
        assert walk.goals
        plan = sets.among(walk.goals)
        assert plan
        goals, spent = sets.kept(plan()), b.variable(0)
        with b.block() as done:
            b.leave_if(sets.has(goals, self._start(), walk.start.type), done)

            def arrive(cells: Bits) -> None:
                b.set(spent, spent + row_of(walk.cost)[0])
                b.leave_if(has_any(both(cells, goals)), done)

            self._spread(None, arrive)
            b.set(spent, NO_NUMBER)
        return spent

    @property
    def cells(self) -> Plan | None:
        return self.ray if self.is_a_ray else self.flood if self.floods else None


class Fan:
    """Rays in a few fixed ways, which share their conditions. Each is written out, since then its way is known."""

    def __init__(self, sets: Sets, walk: BitWalk, way: Binding, ways: Row) -> None:
        self.sets, self.walk, self.way, self.ways = sets, walk, way, ways

    @staticmethod
    def of(sets: Sets, each: v.Each) -> "Fan | None":
        ways, result = row_of(each.collection), each.result
        if not 0 < len(ways) <= _MOST_WAYS or not isinstance(result, Walk):
            return None
        if any(each.member in part.free for part in result.operands if part is not result.onward):
            return None
        walk = BitWalk.of(sets, result)
        return Fan(sets, walk, each.member, ways) if walk and walk.is_a_ray else None

    def _union(self, plan: Plan) -> Bits:
        found = self.sets.words(0)
        for way in self.ways:
            self.sets.f.bind(self.way, expr(way))
            found = self.sets.kept(either(found, plan()))
        return found

    def lines(self) -> Bits:
        return self._union(self.walk.line)

    def cells(self) -> Bits:
        return self._union(partial(self.walk.ray, self.walk.conditions()))

    def starts(self, wanted: Bits) -> Bits:
        return self._union(partial(self.walk.starts, wanted, self.walk.conditions()))
