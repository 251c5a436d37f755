"""A candidate move is one slot: which move it is, its picks, and the rules that prefer it."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from math import comb
from typing import assert_never

from patamat.dsl import limits
from patamat.dsl.diagnostics import fault
from patamat.dsl.model.moves import Alias, Choice, Line, Menu, Move, Pick, PickSoMany, PickSome
from patamat.dsl.model.symbols import Binding
from patamat.dsl.model.values import Value
from patamat.interpreter.ir.nodes import ZERO, Expr, Operand, expr
from patamat.interpreter.kernel.lists import take_part
from patamat.interpreter.lower.parts import bind_nth_part
from patamat.interpreter.lower.tables import span_of
from patamat.interpreter.lower.unit import Listed
from patamat.interpreter.lower.values import Values

_CANDIDATE_BITS = 48


@dataclass(frozen=True)
class Field:
    shift: int
    bits: int
    low: int = 0

    def packed(self, value: Expr) -> Expr:
        return (value - self.low) * (1 << self.shift) if self.bits else ZERO

    def of(self, candidate: Expr) -> Expr:
        return (candidate >> self.shift & (1 << self.bits) - 1) + self.low if self.bits else expr(self.low)


class Packing:
    def __init__(self, menu: Menu) -> None:
        self.move = Field(0, max(len(menu.moves) - 1, 0).bit_length())
        self.preferred = {rule: Field(self.move.bits + index, 1) for index, rule in enumerate(menu.preferences)}
        self.picks: dict[Line, Field] = {}
        for move in menu.moves:
            shift = self.move.bits + len(self.preferred)
            for line in move.choices:
                span = _payloads(line)
                self.picks[line] = Field(shift, (len(span) - 1).bit_length(), span.start)
                shift += self.picks[line].bits
            if shift > _CANDIDATE_BITS:
                raise fault(
                    "too-large", move.origin.span, "This move picks too much at once. Split it into two choices."
                )

    def part(self, line: PickSoMany, size: Operand, ordinal: Expr) -> Expr:
        return self.picks[line].packed(ordinal << _size_bits(line) | size)


def _size_bits(line: PickSoMany) -> int:
    return line.binding.type.most.bit_length()


def _most_parts(line: PickSoMany) -> int:
    """Of one size. Going through more would be too much work."""
    length = line.value.type.most
    return min(comb(length, max(min(line.sizes.type.high, length // 2, 20), 0)), limits.WORK)


def _payloads(line: Choice) -> range:
    """What stands for a pick: the member, a bit for each member, or a part's ordinal above its size."""
    match line:
        case Pick():
            return span_of(line.value.type.member())
        case PickSome():
            return range(1 << min(line.value.type.most, limits.PICK_SOME))
        case PickSoMany():
            return range(_most_parts(line) << _size_bits(line))
        case _:
            assert_never(line)


def needs(move: Move, values: Iterable[Value], names: Iterable[Binding] = ()) -> set[Binding]:
    """The move's names that these values and names rest on, through its `let` lines too."""
    needed = set(names).union(*(value.free for value in values))
    for line in reversed(move.namings):
        if line.binding in needed and not isinstance(line, Pick):
            needed.update(*(value.free for value in line.values))
    return needed


def may_fail(f: Values, move: Move, values: Collection[Value]) -> bool:
    """Whether one of the values may, or a `let` that they rest on."""
    needed = needs(move, values)
    lets = [line.value for line in move.lines if isinstance(line, Alias) and line.binding in needed]
    return any(f.unit.may_fail(f.unit.tabulate(value)) for value in (*values, *lets))


def unpack(
    f: Values,
    packing: Packing,
    move: Move,
    candidate: Expr,
    needed: Collection[Binding],
    keep: Callable[[Binding], None],
) -> None:
    """Gives a candidate's names their values again. `keep` is told of each collection."""
    for line in move.namings:
        if line.binding not in needed:
            continue
        with f.inside(move.origin):
            match line:
                case Pick():
                    f.bind(line.binding, packing.picks[line].of(candidate))
                case Alias():
                    f.name(line.binding, f.unit.tabulate(line.value))
                case PickSome():
                    whole = f.listed(f.unit.tabulate(line.value))
                    bind_part(f, line.binding, whole, packing.picks[line].of(candidate))
                case PickSoMany():
                    whole, chosen = f.listed(f.unit.tabulate(line.value)), f.b.keep(packing.picks[line].of(candidate))
                    bits = _size_bits(line)
                    bind_nth_part(f, line.binding, whole, chosen & (1 << bits) - 1, chosen >> bits)
                case _:
                    assert_never(line)
        if not line.binding.type.single:
            keep(line.binding)


def bind_part(f: Values, binding: Binding, whole: Listed, chosen: Expr) -> None:
    part = f.layout.reserve(limits.PICK_SOME)
    f.bind(binding, Listed(expr(part), f.kernel(take_part, whole.start, whole.length, chosen, part)))
