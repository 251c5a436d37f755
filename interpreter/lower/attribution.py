"""Keeps track, for a profile, of which value each instruction is written for.

A definition is written out where it is used, and its loops fuse with those around it. So the code that takes a
collection's members stands inside that collection's loop, but is not its work.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from patamat.dsl.model.values import Value
from patamat.interpreter.ir.nodes import Expr
from patamat.interpreter.lower.values import Consume, Lowering, Values

T = TypeVar("T")


@contextmanager
def _under_way(f: Values, values: tuple[Value, ...]) -> Iterator[None]:
    outer, f.under_way = f.under_way, values
    yield
    f.under_way = outer


def _within(lower: Callable[..., T], f: Values, value: Value, *more: object) -> T:
    is_outermost = value.written and not any(it.written and it.written[1] == value.written[1] for it in f.under_way)
    with _under_way(f, (*f.under_way, value)):
        result = lower(f, value, *more)
        # An expression is worked out by the instruction that uses it, which would be another's.
        return f.b.keep(result) if is_outermost and isinstance(result, Expr) else result  # type: ignore[return-value]


def _each(lower: Callable[..., None], f: Values, value: Value, consume: Consume, ordered: bool) -> None:
    outer = f.under_way

    def consume_outside(member: Expr) -> None:
        with _under_way(f, outer):
            consume(member)

    _within(lower, f, value, consume_outside, ordered)


def attributed(lowering: Lowering[Any]) -> Lowering[Any]:
    one, each, listed, has = lowering.one, lowering.each, lowering.listed, lowering.has
    return Lowering(
        one and partial(_within, one),
        each and partial(_each, each),
        listed and partial(_within, listed),
        has and partial(_within, has),
    )


def attributed_plan(f: Values, value: Value, plan: Callable[[], T] | None) -> Callable[[], T] | None:
    """A short cut that writes the value's code later, in place of its usual lowering."""
    return partial(_within, lambda *_: plan(), f, value) if plan and f.unit.is_profiled else plan
