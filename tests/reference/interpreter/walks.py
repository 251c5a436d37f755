"""Where a walk leads."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from patamat.dsl.model.symbols import Row
from patamat.dsl.model.values import Walk

from .errors import PlayError

if TYPE_CHECKING:
    from .values import Scope


class Walker(NamedTuple):
    """It stands on `here`, came from `previous`, and has made so many `steps`."""

    here: int
    previous: Row = ()
    steps: int = 0


class Step(NamedTuple):
    arrived: Walker
    #: It has the names that the walk's `until` and `cost` see.
    scope: "Scope"


def walked(walk: Walk, scope: "Scope") -> list[int]:
    start = Walker(scope.needed(walk.start))
    if walk.goals:
        return _cheapest(walk, start, scope.all(walk.goals), scope)
    steps = scope.needed(walk.steps) if walk.steps else None
    if steps is not None and steps < 0:
        return []
    if walk.gives_path:
        return _path(walk, start, steps, scope)
    return list(dict.fromkeys(_reached(walk, start, scope) if steps is None else _ends(walk, start, steps, scope)))


def _steps(walk: Walk, walker: Walker, scope: "Scope") -> Iterator[Step]:
    """Those that are allowed."""
    scope = scope.naming({walk.here: (walker.here,), walk.previous: walker.previous, walk.step: (walker.steps + 1,)})
    for there in scope.all(walk.onward):
        inner = scope.naming({walk.there: (there,)})
        if inner.holds(walk.allowed):
            yield Step(Walker(there, (walker.here,), walker.steps + 1), inner)


def _is_last(walk: Walk, step: Step) -> bool:
    return walk.until is not None and step.scope.holds(walk.until)


def _standing(walk: Walk, walker: Walker) -> Walker:
    """Two walkers stand alike if they differ only in what the walk does not speak of."""
    names = walk.names_in_steps
    return Walker(walker.here, walker.previous * (walk.previous in names), walker.steps * (walk.step in names))


def _ends(walk: Walk, start: Walker, steps: int, scope: "Scope") -> Iterator[int]:
    walkers = [start]
    while walkers and walkers[0].steps < steps:
        made = [step for walker in walkers for step in _steps(walk, walker, scope)]
        yield from (step.arrived.here for step in made if _is_last(walk, step))
        walkers = list(dict.fromkeys(step.arrived for step in made if not _is_last(walk, step)))
    yield from (walker.here for walker in walkers)


def _reached(walk: Walk, start: Walker, scope: "Scope") -> Iterator[int]:
    waiting, met = [start], set[Walker]()
    for walker in waiting:
        for step in _steps(walk, walker, scope):
            is_last = _is_last(walk, step)
            if is_last or walk.until is None:
                yield step.arrived.here
            if not is_last and _standing(walk, step.arrived) not in met:
                met.add(_standing(walk, step.arrived))
                waiting.append(step.arrived)


def _path(walk: Walk, walker: Walker, steps: int | None, scope: "Scope") -> list[int]:
    path, met = list[int](), set[Walker]()
    while len(path) != steps and (step := next(_steps(walk, walker, scope), None)):
        walker = step.arrived
        if steps is None and _standing(walk, walker) in met:
            break
        met.add(_standing(walk, walker))
        path.append(walker.here)
        if _is_last(walk, step):
            break
    return path


def _cheapest(walk: Walk, start: Walker, goals: Row, scope: "Scope") -> list[int]:
    waiting, met = [(0, start)], set[Walker]()
    while waiting:
        waiting.sort(key=lambda route: route[0])
        spent, walker = waiting.pop(0)
        if walker.here in goals:
            return [spent]
        if _standing(walk, walker) not in met:
            met.add(_standing(walk, walker))
            for step in _steps(walk, walker, scope):
                if (cost := step.scope.needed(walk.cost)) < 0:
                    raise PlayError("a step costs less than nothing")
                waiting.append((spent + cost, step.arrived))
    return []
