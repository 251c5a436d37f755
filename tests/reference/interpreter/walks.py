"""Where a walk leads."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from patamat.dsl.model.symbols import Row
from patamat.dsl.model.values import Walk

from .errors import PlayError

if TYPE_CHECKING:
    from .values import Scope

_MOST_COST = 100_000_000


class Walker(NamedTuple):
    """It stands on `here`, came from `previous`, and has made so many `steps`."""

    here: int
    previous: Row = ()
    steps: int = 0


class Step(NamedTuple):
    arrived: Walker
    #: It has the names that the walk's `until` and `cost` see.
    scope: "Scope"


def walked(walk: Walk, scope: "Scope") -> Iterable[int]:
    start = Walker(scope.needed(walk.start))
    if walk.goals:
        return _cheapest(walk, start, scope.all(walk.goals), scope)
    steps = scope.needed(walk.steps) if walk.steps else None
    if steps is not None and steps < 0:
        return []
    if walk.gives_path:
        return _path(walk, start, steps, scope)
    cells = each_once(_search(walk, start, steps, scope))
    return list(cells) if walk.steps or walk.until else cells


def each_once(members: Iterable[int]) -> Iterator[int]:
    met = set()
    for member in members:
        if member not in met:
            met.add(member)
            yield member


def _steps(walk: Walk, walker: Walker, scope: "Scope") -> Iterator[Step]:
    """Those that the ways offer, allowed or not."""
    scope = scope.naming({walk.here: (walker.here,), walk.previous: walker.previous, walk.step: (walker.steps + 1,)})
    for there in scope.each(walk.onward):
        yield Step(Walker(there, (walker.here,), walker.steps + 1), scope.naming({walk.there: (there,)}))


def _is_last(walk: Walk, step: Step) -> bool:
    return walk.until is not None and step.scope.holds(walk.until)


def _spot(walk: Walk, walker: Walker, *, at_its_step: bool = False) -> Walker:
    """A walk goes on from each spot once. Where it came from counts only if it speaks of `previous`."""
    return Walker(walker.here, walker.previous * (walk.previous in walk.names_in_steps), walker.steps * at_its_step)


def _most_steps(walk: Walk) -> int:
    """Of a walk with no `by`: four for each cell of the board."""
    return 4 * len(walk.here.type.things)


def _search(walk: Walk, start: Walker, steps: int | None, scope: "Scope") -> Iterator[int]:
    ending = walk.until.free if walk.until else frozenset()
    is_counted = steps is not None or (walk.until is not None and walk.step in ending | walk.onward.free)
    most = steps if steps is not None else _most_steps(walk) if is_counted else None
    waiting, met = [start], set[Walker]()
    for walker in waiting:
        if walker.steps == most:
            if steps is not None:
                yield walker.here
            continue
        for step in _steps(walk, walker, scope):
            spot = _spot(walk, step.arrived, at_its_step=is_counted)
            if (spot in met and walk.here not in ending) or not step.scope.holds(walk.allowed):
                continue
            if _is_last(walk, step):
                yield step.arrived.here
            elif spot not in met:
                met.add(spot)
                waiting.append(step.arrived)
                if steps is None and walk.until is None:
                    yield step.arrived.here


def _path(walk: Walk, walker: Walker, steps: int | None, scope: "Scope") -> list[int]:
    path, met = list[int](), set[Walker]()
    could_go_round = steps is None and walk.until is None and walk.step not in walk.names_in_steps
    while len(path) < (_most_steps(walk) if steps is None else steps):
        step = next((step for step in _steps(walk, walker, scope) if step.scope.holds(walk.allowed)), None)
        if step is None or (could_go_round and _spot(walk, step.arrived) in met):
            break
        walker = step.arrived
        met.add(_spot(walk, walker))
        path.append(walker.here)
        if _is_last(walk, step):
            return path
    return [] if steps is None and walk.until else path


def _cheapest(walk: Walk, start: Walker, goals: Row, scope: "Scope") -> list[int]:
    """Routes with fewer steps are tried first. One is dropped where an earlier one has come as cheaply."""
    waiting, cheapest, best = [(0, start)], dict[Walker, int](), list[int]()
    for spent, walker in waiting:
        if best and spent >= best[0]:
            continue
        if walker.here in goals:
            best = [spent]
            continue
        for step in _steps(walk, walker, scope):
            if step.scope.holds(walk.allowed):
                total, spot = spent + step.scope.needed(walk.cost), _spot(walk, step.arrived)
                if not spent <= total <= _MOST_COST:
                    raise PlayError("a step's cost is below 0, or too large")
                if spot not in cheapest or total < cheapest[spot]:
                    cheapest[spot] = total
                    waiting.append((total, step.arrived))
    return best
