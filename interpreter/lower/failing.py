"""Which values can fail in play. No short cut may skip one of those, or work it out sooner than the language says."""

from typing import assert_never

from patamat.dsl import limits
from patamat.dsl.model import values as v
from patamat.dsl.model.moves import PickSome
from patamat.dsl.model.types import Type


class MayFail:
    """The limits of work and memory do not count."""

    def __init__(self) -> None:
        self._known: dict[v.Value, bool] = {}

    def __call__(self, value: v.Value) -> bool:
        if value not in self._known:
            self._known[value] = self._by_itself(value) or any(map(self, value.operands))
        return self._known[value]

    def _by_itself(self, value: v.Value) -> bool:
        match value:
            case v.Add() | v.Subtract() | v.Multiply():
                return _lacks_a_side(value) or _is_unbounded(value.type)
            case v.Divide() | v.Remainder():
                return _lacks_a_side(value) or value.right.type.low <= 0 <= value.right.type.high
            case v.Range():
                return _lacks_a_side(value)
            case v.Steps():
                return not all(each.type.certain for each in value.operands) or value.step.type.low < 1
            case v.Recursive() | v.Recur():  # it may go too deep
                return True
            case v.Afterwards() | v.Eventually():  # so may any script
                return True
            case v.TimesStood():
                return any(map(self, value.aspect.parts))
            case v.Sum():
                return _is_unbounded(value.type)
            case v.Sorted():
                return value.key.type.single and not value.key.type.certain
            case v.Walk():
                return value.goals is not None and not is_a_safe_cost(value.cost)
            case v.IsStuck():
                return any(
                    any(map(self, line.values))
                    or (isinstance(line, PickSome) and line.value.type.most > limits.PICK_SOME)
                    for move in value.menu.moves
                    for line in move.lines
                )
            case _ if isinstance(value, v.Atom | v.Lookup | v.Truth | v.Summary | v.Selection | v.Query):
                return False
            case v.Conditional() | v.Each() | v.Join() | v.Named() | v.EachPart():
                return False
            case _:
                assert_never(value)


class MayErr(MayFail):
    """No limit counts."""

    def _by_itself(self, value: v.Value) -> bool:
        match value:
            case v.Add() | v.Subtract() | v.Multiply():
                return _lacks_a_side(value)
            case v.Sum() | v.Recursive() | v.Recur():
                return False
            case _:
                return super()._by_itself(value)


def is_a_safe_cost(cost: v.Value) -> bool:
    return cost.type.certain and cost.type.low >= 0 and cost.type.high <= 100


def _lacks_a_side(value: v.Arithmetic | v.Range) -> bool:
    return not (value.left.type.certain and value.right.type.certain)


def _is_unbounded(type: Type) -> bool:
    return type.low <= -limits.NUMBER or type.high >= limits.NUMBER
