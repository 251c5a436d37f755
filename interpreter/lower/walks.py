"""Lowers walks: one that cannot branch to a plain loop, any other to a search."""

from collections.abc import Callable
from functools import partial

from patamat.dsl import limits
from patamat.dsl.model.builders import FALSE
from patamat.dsl.model.types import Type
from patamat.dsl.model.values import Value, Walk
from patamat.interpreter.abi.layout import NO_NUMBER
from patamat.interpreter.ir.nodes import ZERO, Expr, all_of, any_of, expr, load, negated, operation
from patamat.interpreter.lower.bit_walks import BitWalk
from patamat.interpreter.lower.bitsets import BitSets, is_ascending
from patamat.interpreter.lower.failing import is_a_safe_cost
from patamat.interpreter.lower.marks import Marks
from patamat.interpreter.lower.meeting import meets
from patamat.interpreter.lower.unit import Listed
from patamat.interpreter.lower.values import Consume, Values

_BITS = 12  # enough for a cell's id, or a step's number, in a queue's entry
_FIELD = (1 << _BITS) - 1


def _method(walk: Walk) -> str:
    if walk.goals:
        return "measure"
    if walk.gives_path:
        return "path"
    if walk.onward.type.single and (walk.steps or walk.until):
        return "follow"
    looks_back = walk.names_in_steps & {walk.previous, walk.step}
    return "ray" if walk.onward.type.single and not looks_back else "search"


def reached(f: Values, value: Walk) -> Listed | None:
    """In their order."""
    walk = BitWalk.of(BitSets(f), value)
    if walk and walk.is_a_ray and not value.type.single:
        found = Listed(f.scratch(value.type.most), f.b.variable(0))
        walk.each_on_ray(partial(f.append, found, value.type.most))
        return found
    if _method(value) == "path":
        return _Walker(f, value).path()
    # A walk that may fail, and that nothing ends, goes only as far as its cells are asked for.
    if _method(value) == "search" and (value.steps or value.until or not f.unit.may_fail(value)):
        walker = _Walker(f, value)
        return walker.flood() or walker.searched()
    return None


def each_reached(f: Values, value: Walk, consume: Consume, ordered: bool) -> None:
    sets = BitSets(f)
    walk = BitWalk.of(sets, value)
    if walk and value.goals:
        cost = walk.cost()
        with f.b.when(cost.ne(NO_NUMBER)):
            consume(f.b.keep(cost))
    elif walk and walk.is_a_ray:
        sets.each(walk.ray(), 1, consume)
    else:
        walker = _Walker(f, value)
        methods = {"measure": walker.measure, "follow": walker.end, "ray": walker.ray, "search": walker.search}
        methods[_method(value)](consume)


def each_as_it_is_found(f: Values, value: Value, consume: Consume) -> bool:
    """A search is not listed first, so that a question about it can end it."""
    is_plain = isinstance(value, Walk) and _method(value) == "search" and not (value.steps or value.until)
    if isinstance(value, Walk) and is_plain:
        _Walker(f, value).search(consume)
    return is_plain


def in_reached(f: Values, value: Walk, one: Expr, type: Type) -> Expr | None:
    sets = BitSets(f)
    return meets(sets, value, sets.of_one(one, type.member())) if sets.cells(value) and not value.type.single else None


class _Walker:
    def __init__(self, f: Values, walk: Walk) -> None:
        self.f, self.b, self.walk = f, f.b, walk
        self.onward, self.allowed, self.until, self.cost = walk.onward, walk.allowed, walk.until or FALSE, walk.cost
        self.here, self.there, self.previous, self.step = walk.here, walk.there, walk.previous, walk.step
        self.remembers, self.counts_steps = walk.previous in walk.names_in_steps, walk.step in walk.names_in_steps
        self.start = self.b.keep(f.one(walk.start))
        self.steps = self.b.keep(f.one(walk.steps)) if walk.steps else ZERO
        self.cells = max(self.here.type.things, default=0) + 1
        #: A walker is at a cell and, if some condition looks back, has come from another.
        self.states = self.cells**2 if self.remembers else self.cells
        self.most_states = min(self.states, self.cells * max(self.onward.type.most, 1) * 2)
        self.most_steps = walk.steps.type.high if walk.steps else len(self.here.type.things) * 4

    def state(self, cell: Expr, previous: Expr) -> Expr:
        return previous * self.cells + cell if self.remembers else cell

    def each_step(
        self, here: Expr, previous: Expr, step: Expr, take: Consume, worth: Callable[[Expr], Expr] | None = None
    ) -> None:
        """Each cell that the next step may go to. `worth` spares the conditions for those that would not count."""
        f = self.f
        for binding, value in ((self.here, here), (self.previous, previous), (self.step, step)):
            f.bind(binding, value)

        def if_allowed(there: Expr) -> None:
            with self.b.when(
                self.b.short_circuit("and", worth(there) if worth else expr(1), lambda: f.one(self.allowed))
            ):
                take(there)

        f.each_bound(self.onward, self.there, if_allowed, ordered=True)

    def end(self, consume: Consume) -> None:
        here, ended = self.follow(lambda _: None)
        with self.b.when(ended):
            consume(self.b.keep(here))

    def path(self) -> Listed:
        """A path with an `until` and no count of steps is nothing unless it comes to that end."""
        most = self.walk.type.most
        path = Listed(self.f.scratch(most), self.b.variable(0))
        goes_round = not (self.walk.steps or self.walk.until or self.counts_steps)
        met = Marks(self.f, self.states) if goes_round else None
        _, ended = self.follow(lambda cell: self.f.append(path, most, cell), met)
        return path if self.walk.steps or not self.walk.until else Listed(path.start, path.length * ended)

    def follow(self, passing: Consume, met: Marks | None = None) -> tuple[Expr, Expr]:
        """Takes the first step allowed, again and again. Gives where it stops, and whether that is its proper end."""
        f, b, walk = self.f, self.b, self.walk
        here, previous, step, ended = b.variable(self.start), b.variable(0), b.variable(0), b.variable(0)
        with b.loop() as label:
            if walk.steps:
                with b.when(step >= self.steps):
                    b.set(ended, step.eq(self.steps))
                    b.leave(label)
            else:
                b.leave_if(step >= self.most_steps, label)
            b.set(step, step + 1)

            def take(there: Expr) -> None:
                if met:
                    b.leave_if(negated(met.lacks(self.state(there, here))), label)
                    met.add(self.state(there, here))
                arrived = b.keep(f.one(self.until))
                b.set(previous, here)
                b.set(here, there)
                passing(there)
                with b.when(arrived):
                    b.set(ended, 1)
                    b.leave(label)
                b.again(label)

            with f.repeated(self.most_steps):
                self.each_step(here, previous, step, take)
            b.leave(label)
        return here, ended

    def ray(self, consume: Consume) -> None:
        b, seen = self.b, Marks(self.f, self.cells)
        here = b.variable(self.start)
        with b.loop() as label:

            def take(there: Expr) -> None:
                seen.add(there)
                b.set(here, there)
                consume(there)
                b.again(label)

            with self.f.repeated(self.cells):
                self.each_step(here, ZERO, ZERO, take, seen.lacks)
            b.leave(label)

    def flood(self) -> Listed | None:
        """A search whose conditions look only at the cell ahead, with all of a cell's neighbours tried at once."""
        f, b, sets = self.f, self.b, BitSets(self.f)
        if self.walk.steps or self.walk.until or self.remembers or self.counts_steps or self.here in self.allowed.free:
            return None
        onward = sets.cells(self.onward) if is_ascending(self.onward) else None
        allowed = sets.where(self.allowed, self.there) if onward else None
        if not onward or not allowed:
            return None
        unreached = [b.variable(slot) for slot in allowed()]
        queue = f.scratch(self.cells + 1)
        head, tail = b.variable(queue), b.variable(queue + 1)
        b.store(queue, self.start)
        with b.loop() as label:
            f.bind(self.here, load(head))
            for index, (slot, left) in enumerate(zip(onward(), unreached, strict=True)):
                if slot == ZERO:
                    continue
                new = b.keep(slot & left)
                b.set(left, operation("^", left, new))
                sets.each([new], 1, partial(b.append, tail), index)
            b.set(head, head + 1)
            b.leave_if(head >= tail, label)
        return Listed(queue + 1, tail - (queue + 1))

    def searched(self) -> Listed:
        found = Listed(self.f.scratch(self.cells), self.b.variable(0))
        self.search(partial(self.f.append, found, self.cells))
        return found

    def search(self, consume: Consume) -> None:
        """Breadth first. A counted walk may come to a cell again at a later step; any other has no need to."""
        f, b, walk = self.f, self.b, self.walk
        plain = not (walk.steps or walk.until or self.remembers)
        is_counted = bool(walk.steps or (walk.until and self.step in self.until.free | self.onward.free))
        # A step to a cell that is visited can still end the walk, if it matters where the step comes from.
        tries_again = self.here in self.until.free
        visited = Marks(f, self.states)
        results = visited if plain else Marks(f, self.cells)
        size = self.states + 1
        level, next_level = b.variable(f.scratch(size)), b.variable(f.scratch(size))
        count, next_count, step = b.variable(1), b.variable(0), b.variable(0)

        def reach(cell: Expr) -> None:
            with b.when(1 if plain else results.lacks(cell)):
                results.add(cell)
                consume(cell)

        b.store(level, self.start)
        with b.loop() as label:
            most_steps = self.steps if walk.steps else self.most_steps
            b.leave_if(any_of(count.eq(0), step >= most_steps if is_counted else 0), label)
            b.set(step, step + 1)
            b.set(next_count, 0)
            if is_counted:
                visited.clear()
            with (
                b.count(level, level + count) as at,
                f.repeated(self.most_states * (self.most_steps if is_counted else 1)),
            ):
                here = b.keep(load(at) & _FIELD if self.remembers else load(at))

                def go_on(there: Expr) -> None:
                    if not plain:
                        visited.add(self.state(there, here))
                    b.store(next_level + next_count, there | here << _BITS if self.remembers else there)
                    b.set(next_count, next_count + 1)
                    if not (walk.steps or walk.until):
                        reach(there)

                def take(there: Expr) -> None:
                    def go_on_if_new() -> None:
                        with b.when(is_new(there) if tries_again else 1):
                            go_on(there)

                    b.either(f.one(self.until), lambda: reach(there), go_on_if_new)

                def is_new(there: Expr) -> Expr:
                    return visited.lacks(self.state(there, here))

                previous = load(at) >> _BITS if self.remembers else ZERO
                self.each_step(here, previous, step, take, None if tries_again else is_new)
            done = b.keep(level)
            b.set(level, next_level)
            b.set(next_level, done)
            b.set(count, next_count)
        if walk.steps:
            with b.when(step.eq(self.steps)), b.count(level, level + count) as at:
                reach(b.keep(load(at) & _FIELD))

    def measure(self, consume: Consume) -> None:
        """The cost of the cheapest route. A state is queued again whenever a cheaper route to it turns up."""
        f, b = self.f, self.b
        reached, costs, size = Marks(f, self.states), f.scratch(self.states), self.most_states * 8
        goals, queue = Marks(f, self.cells), f.scratch(size)
        assert self.walk.goals
        f.each(self.walk.goals, goals.add)
        best, head, tail = b.variable(NO_NUMBER), b.variable(queue), b.variable(queue + 1)
        b.store(queue, self.start)
        with b.loop() as label:
            b.leave_if(head >= tail, label)
            entry = b.keep(load(head))
            b.set(head, head + 1)
            here, spent = b.keep(entry & _FIELD), b.keep(entry >> 3 * _BITS)
            with b.when(all_of(best.ne(NO_NUMBER), spent >= best)):
                b.again(label)
            with b.when(negated(goals.lacks(here))):
                b.set(best, spent)
                b.again(label)
            step = b.keep((entry >> 2 * _BITS & _FIELD) + 1)

            def take(there: Expr) -> None:
                cost, state = f.needed(self.cost, self.walk.span), b.keep(self.state(there, here))
                total = b.keep(spent + cost)
                if not is_a_safe_cost(self.cost):
                    f.fail_if(
                        any_of(cost < 0, total > 100_000_000),
                        "run-time",
                        "a step's cost is below 0, or too large",
                        self.walk.span,
                    )
                with b.when(any_of(reached.lacks(state), total < load(state + costs))):
                    reached.add(state)
                    b.store(state + costs, total)
                    f.fail_if(tail >= queue + size, "limit", "the search for a route is too long", self.walk.span)
                    b.store(tail, there | here << _BITS | (step & _FIELD) << 2 * _BITS | total << 3 * _BITS)
                    b.set(tail, tail + 1)

            with f.repeated(min(size, limits.COLLECTION)):
                self.each_step(here, entry >> _BITS & _FIELD, step, take)
        with b.when(best.ne(NO_NUMBER)):
            consume(b.keep(best))
