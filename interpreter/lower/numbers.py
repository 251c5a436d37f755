"""Truths and numbers."""

from patamat.dsl import limits
from patamat.dsl.model.types import Type
from patamat.dsl.model.values import (
    Add,
    And,
    Arithmetic,
    AtMost,
    Divide,
    Highest,
    Less,
    Lowest,
    Multiply,
    Not,
    Or,
    Range,
    Remainder,
    Steps,
    Subtract,
    Sum,
)
from patamat.interpreter.abi.layout import NO_NUMBER
from patamat.interpreter.ir.nodes import Expr, all_of, any_of, negated, operation
from patamat.interpreter.kernel.lists import floor_divide
from patamat.interpreter.lower.values import Consume, Values


def negation(f: Values, value: Not) -> Expr:
    return negated(f.one(value.truth))


def logic(f: Values, value: And | Or) -> Expr:
    return f.b.short_circuit("and" if isinstance(value, And) else "or", f.one(value.left), lambda: f.one(value.right))


def order(f: Values, value: Less | AtMost) -> Expr:
    left, right = value.left, value.right
    a, b = f.one(left), f.one(right)
    a = a if left.type.certain else f.b.keep(a)
    # None is below every number, so only the left side needs a test of its own.
    return all_of(f.present(a, left.type), a < b if isinstance(value, Less) else a <= b)


def _in_bounds(f: Values, number: Expr, value: Arithmetic | Sum) -> Expr:
    may_fall, may_rise = value.type.low <= -limits.NUMBER, value.type.high >= limits.NUMBER
    if may_fall or may_rise:
        number = f.b.keep(number)
        passed = any_of(number < -limits.NUMBER if may_fall else 0, number > limits.NUMBER if may_rise else 0)
        f.fail_if(passed, "limit", f"a number passes {limits.NUMBER:,}", value.span)
    return number


def arithmetic(f: Values, value: Add | Subtract | Multiply) -> Expr:
    sign = {Add: "+", Subtract: "-", Multiply: "*"}[type(value)]
    return _in_bounds(f, operation(sign, *(f.needed(side, value.span) for side in value.operands)), value)


def division(f: Values, value: Divide | Remainder) -> Expr:
    number, divisor = (f.needed(side, value.span) for side in value.operands)
    if value.left.type.low >= 0 and value.right.type.low > 0:
        return operation("//" if isinstance(value, Divide) else "%", number, divisor)
    f.fail_if(divisor.eq(0), "run-time", "it divides by 0", value.span)
    quotient = f.kernel(floor_divide, number, divisor)
    return quotient if isinstance(value, Divide) else number - quotient * divisor


def total(f: Values, value: Sum) -> Expr:
    result = f.b.variable(0)
    f.each(value.collection, lambda number: f.b.set(result, result + number))
    return _in_bounds(f, result, value)


def extreme(f: Values, value: Highest | Lowest) -> Expr:
    best = f.b.variable(NO_NUMBER)

    def compare(number: Expr) -> None:
        with f.b.when(number > best if isinstance(value, Highest) else any_of(number < best, best.eq(NO_NUMBER))):
            f.b.set(best, number)

    f.each(value.collection, compare)
    return best


def each_in_range(f: Values, value: Range, consume: Consume, ordered: bool) -> None:
    low, high = (f.needed(side, value.span) for side in value.operands)
    if value.type.most >= limits.COLLECTION:
        f.fail_if(
            high - low >= limits.COLLECTION, "limit", f"a range has more than {limits.COLLECTION:,} numbers", value.span
        )
    with f.b.count(low, high + 1) as number, f.repeated(value.type.most):
        consume(f.b.keep(number))


def in_range(f: Values, value: Range, one: Expr, type: Type) -> Expr | None:
    low, high = (f.needed(side, value.span) for side in value.operands)
    return all_of(one >= low, one <= high)


def each_step(f: Values, value: Steps, consume: Consume, ordered: bool) -> None:
    low, high, step = (f.needed(each, value.span) for each in value.operands)
    if value.step.type.low < 1:
        f.fail_if(step < 1, "run-time", "the step of a range is less than 1", value.span)
    with f.b.when(low <= high):
        last = f.b.keep(operation("//", high - low, step))
        text = f"a range has more than {limits.COLLECTION:,} numbers"
        f.fail_if(last >= limits.COLLECTION, "limit", text, value.span)
        with f.b.count(0, last + 1) as taken, f.repeated(value.type.most):
            consume(f.b.keep(taken * step + low))
