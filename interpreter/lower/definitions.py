"""Lowers what only definitions have: names of their own, and calls of themselves."""

from collections.abc import Sequence
from dataclasses import replace

from patamat.dsl import limits
from patamat.dsl.diagnostics import Span
from patamat.dsl.model.types import Type
from patamat.dsl.model.values import Named, Recur, Recursive, Value
from patamat.interpreter.ir.nodes import ZERO, Expr
from patamat.interpreter.lower.shapes import free_names, shape_of
from patamat.interpreter.lower.unit import Callee, Listed
from patamat.interpreter.lower.values import Consume, Values

_LENGTH_BITS = 16
_ROUNDS = 64  # it stands for the calls, so that loops inside them soon count as work


def named(f: Values, value: Named) -> Expr:
    f.name(value.binding, value.value)
    return f.one(value.result)


def each_named(f: Values, value: Named, consume: Consume, ordered: bool) -> None:
    f.name(value.binding, value.value)
    f.each(value.result, consume, ordered)


def in_named(f: Values, value: Named, one: Expr, type: Type) -> Expr | None:
    f.name(value.binding, value.value)
    return f.contains(value.result, one, type)


def call(f: Values, value: Recursive | Recur) -> Expr:
    """The result itself, or else where it is listed."""
    callee = _function(f, value) if isinstance(value, Recursive) else f.callees[value.origin]
    span, slots = value.span if isinstance(value, Recur) else value.origin.span, list[Expr]()
    for parameter, argument in zip(callee.parameters, value.arguments, strict=True):
        slots += _slots(f, argument, parameter.type, span)
    depth = f.depth + 1
    text = f"`{value.origin.name}` calls itself more than {limits.CALL_DEPTH} deep"
    f.fail_if(depth > limits.CALL_DEPTH, "limit", text, span)
    return f.b.call(callee.name, *f.passed(callee.outside), *slots, depth)


def listed_result(f: Values, value: Recursive | Recur) -> Listed | None:
    """It is copied, since the next call has the same scratch space."""
    packed, start = call(f, value), f.scratch(value.type.most)
    length = f.b.keep(packed & (1 << _LENGTH_BITS) - 1)
    f.b.copy(start, packed >> _LENGTH_BITS, length)
    return Listed(start, length)


def _slots(f: Values, value: Value, type: Type, span: Span) -> Sequence[Expr]:
    if type.single:
        return [f.b.keep(f.one(value))]
    listed = f.listed(value)
    if value.type.most > type.most:
        f.fail_if(listed.length > type.most, "limit", f"it hands on more than {type.most:,} values at once", span)
    return [listed.start, listed.length]


def _function(caller: Values, value: Recursive) -> Callee:
    """Its last parameter is the depth of the call. Each depth has scratch space of its own."""
    itself = replace(value, arguments=())
    around = tuple(callee.name for callee in caller.callees.values())
    name, is_new = caller.unit.function_for("definition", (shape_of(itself, with_spans=True), around))
    callee = Callee(name, tuple(free_names(itself)), value.parameters)
    if is_new:
        f = caller.another(name, value.origin, (*callee.outside, *callee.parameters), extra=1)
        f.callees = {**caller.callees, value.origin: callee}
        f.depth, f.frame = f.extra[0], f.b.variable(ZERO)
        f.spend(limits.ACTION_COST, text=f"it takes more than {limits.WORK:,} steps of work between two moves")
        with f.b.captured() as body, f.repeated(_ROUNDS):
            result, *length = _slots(f, value.body, value.type, value.origin.span)
            f.b.give(result << _LENGTH_BITS | length[0] if length else result)
        f.b.set(f.frame, (f.depth - 1) * f.frame_slots + f.layout.reserve(f.frame_slots * limits.CALL_DEPTH))
        f.b.code += body
        f.finish()
    return callee
