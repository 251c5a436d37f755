"""Truths and numbers."""

from patamat.dsl import limits
from patamat.dsl.model.tree import Value
from patamat.dsl.model.types import Type
from patamat.interpreter.abi.layout import NO_NUMBER
from patamat.interpreter.ir.nodes import Expr, all_of, any_of, negated, operation
from patamat.interpreter.kernel.lists import floor_divide
from patamat.interpreter.lower.values import SINGLES, STREAMS, TESTS, Consume, Values, lowers


@lowers(SINGLES, "not")
def _not(f: Values, value: Value) -> Expr:
    return negated(f.one(value.args[0]))


@lowers(SINGLES, "and", "or")
def _logic(f: Values, value: Value) -> Expr:
    return f.b.short_circuit(value.op, f.one(value.args[0]), lambda: f.one(value.args[1]))


@lowers(SINGLES, "less", "at_most")
def _order(f: Values, value: Value) -> Expr:
    left, right = value.args
    a, b = f.one(left), f.one(right)
    a = a if left.type.certain else f.b.keep(a)
    # None is below every number, so only the left side needs a test of its own.
    return all_of(f.present(a, left.type), a < b if value.op == "less" else a <= b)


def _in_bounds(f: Values, number: Expr, value: Value) -> Expr:
    may_fall, may_rise = value.type.low <= -limits.NUMBER, value.type.high >= limits.NUMBER
    if may_fall or may_rise:
        number = f.b.keep(number)
        passed = any_of(number < -limits.NUMBER if may_fall else 0, number > limits.NUMBER if may_rise else 0)
        f.fail_if(passed, "limit", f"a number passes {limits.NUMBER:,}", value.span)
    return number


@lowers(SINGLES, "add", "subtract", "multiply")
def _arithmetic(f: Values, value: Value) -> Expr:
    sign = {"add": "+", "subtract": "-", "multiply": "*"}[value.op]
    return _in_bounds(f, operation(sign, *(f.needed(arg, value) for arg in value.args)), value)


@lowers(SINGLES, "divide", "remainder")
def _division(f: Values, value: Value) -> Expr:
    number, divisor = (f.needed(arg, value) for arg in value.args)
    if value.args[0].type.low >= 0 and value.args[1].type.low > 0:
        return operation("//" if value.op == "divide" else "%", number, divisor)
    f.fail_if(divisor.eq(0), "run-time", "it divides by 0", value.span)
    quotient = f.kernel(floor_divide, number, divisor)
    return quotient if value.op == "divide" else number - quotient * divisor


@lowers(SINGLES, "sum")
def _sum(f: Values, value: Value) -> Expr:
    total = f.b.variable(0)
    f.each(value.args[0], lambda number: f.b.set(total, total + number))
    return _in_bounds(f, total, value)


@lowers(SINGLES, "highest", "lowest")
def _extreme(f: Values, value: Value) -> Expr:
    best = f.b.variable(NO_NUMBER)

    def compare(number: Expr) -> None:
        with f.b.when(number > best if value.op == "highest" else any_of(number < best, best.eq(NO_NUMBER))):
            f.b.set(best, number)

    f.each(value.args[0], compare)
    return best


@lowers(STREAMS, "range")
def _range(f: Values, value: Value, consume: Consume, ordered: bool) -> None:
    low, high = (f.needed(arg, value) for arg in value.args)
    if value.type.most >= limits.COLLECTION:
        f.fail_if(
            high - low >= limits.COLLECTION, "limit", f"a range has more than {limits.COLLECTION:,} numbers", value.span
        )
    with f.b.count(low, high + 1) as number, f.repeated(value.type.most):
        consume(f.b.keep(number))


@lowers(TESTS, "range")
def _in_range(f: Values, value: Value, one: Expr, type: Type) -> Expr | None:
    low, high = (f.needed(arg, value) for arg in value.args)
    return all_of(one >= low, one <= high)
