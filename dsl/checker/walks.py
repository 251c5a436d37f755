"""Walks: the one way to move along the board."""

import re
from functools import reduce

from patamat.dsl import limits
from patamat.dsl.checker.scope import Scope
from patamat.dsl.checker.signatures import Given, fitted, written_as, wrong_call
from patamat.dsl.diagnostics import Span, fault
from patamat.dsl.model import builders
from patamat.dsl.model.symbols import Binding
from patamat.dsl.model.types import number, one_of
from patamat.dsl.model.values import Value, Walk
from patamat.dsl.parse.game_tree import WALK_NAMES, WrittenWalk
from patamat.dsl.parse.sentence_tree import Sentence


def _bindings(scope: Scope) -> tuple[Binding, ...]:
    cell = one_of(scope.world.board.cells)
    return tuple(map(Binding, WALK_NAMES, (cell, one_of(scope.world.board.proper_cells), cell.counted(1), number(1))))


def plain_walk(
    scope: Scope,
    span: Span,
    start: Value,
    way: Value,
    steps: Value | None = None,
    goals: Value | None = None,
    *,
    path: bool = False,
) -> Value:
    binds = _bindings(scope)
    onward = builders.lookup(scope.world.board.steps, way, builders.ref(binds[0]))
    return _walk(path, binds, span, start, steps, goals, onward)


def _walk(
    gives_path: bool,
    binds: tuple[Binding, ...],
    span: Span,
    start: Value,
    steps: Value | None,
    goals: Value | None,
    onward: Value,
    allowed: Value = builders.TRUE,
    until: Value | None = None,
    cost: Value | None = None,
) -> Value:
    cell = one_of(onward.type.things | (start.type.things if steps and not gives_path else frozenset()))
    if goals:
        type = (number(0) if cost else number(0, 4 * limits.CELLS)).counted(1)
    elif gives_path:
        type = cell.counted(max(steps.type.high, 2) if steps else len(binds[0].type.things) * 4, distinct=False)
    else:
        type = cell.counted(1 if onward.type.single and (steps or until) else limits.CELLS)
    here, there, previous, step = binds
    parts = (start, steps, goals, onward, allowed, until, cost or builders.whole_number(1))
    return builders.folded(Walk(type, *parts, here, there, previous, step, gives_path, span))


def refuse_walking_backwards(name: Sentence, given: Given, scope: Scope) -> None:
    walks = scope.world.outline.walks if name.text in scope.world.names else ("walk", "path")
    if name.text in walks and "by" in given and re.fullmatch("- ?[1-9][0-9]*", given["by"].span.text):
        message = "A walk takes no negative number. To go back, walk `along reverse of ...`."
        raise fault("wrong-type", given["by"].span, message)


def named_walk(name: Sentence, written: WrittenWalk, given: Given, scope: Scope) -> Value:
    roles = [*written.parameters, "from", *([] if written.along else ["along"])]
    arguments = next(filter(None, (fitted(given, [*roles, *last]) for last in ([], ["by"], ["to"]))), None)
    if arguments is None:
        stem = written_as(name.text, written.parameters) + " from CELL" + ("" if written.along else " along WAY")
        raise wrong_call(name, given, [stem, f"{stem} by NUMBER", f"{stem} to CELLS"], scope)
    if "to" in arguments and (written.until or written.gives_path):
        raise fault("wrong-call", name.span, f"`{name.text}` says where it ends, so it cannot be measured with `to`.")
    wanted = {"from": "cell", "along": "way", "by": "number"}
    spread = {
        role: scope.expect(sentence, wanted.get(role, "value")) for role, sentence in arguments.items() if role != "to"
    }
    goals = scope.expect(arguments["to"], "cell") if "to" in arguments else None

    def build(*singles: Value) -> Value:
        single, binds = dict(zip(spread, singles, strict=True)), _bindings(scope)
        inner = scope.entering(written.origin, name.span)
        inner = inner.implying(**{binding.name: builders.ref(binding) for binding in binds})
        for role, parameter in written.parameters.items():
            inner = inner.bind(parameter, single[role])
        ways = inner.expect(written.along, "way") if written.along else single["along"]
        if written.along and binds[1] in ways.free:
            raise fault("name-not-here", written.along.span, "`along` cannot use `there`: it is what leads there.")
        onward = builders.lookup(scope.world.board.steps, ways, builders.ref(binds[0]))
        allowed = reduce(builders.both, [builders.TRUE, *(inner.truth(line.value) for line in written.conditions)])
        until = reduce(builders.either, (inner.truth(line.value) for line in written.until)) if written.until else None
        cost = inner.one(written.cost, "number") if written.cost else None
        return _walk(
            written.gives_path, binds, name.span, single["from"], single.get("by"), goals, onward, allowed, until, cost
        )

    return builders.spread(list(spread.values()), build)
