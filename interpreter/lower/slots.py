"""Gives the k-th of a pick's members without going through those before it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from patamat.dsl.model import values as v
from patamat.dsl.model.symbols import Binding
from patamat.dsl.model.values import Value
from patamat.interpreter.ir.nodes import ONE, ZERO, Expr, expr, load, operation, select
from patamat.interpreter.lower.rewriting import conjuncts
from patamat.interpreter.lower.values import Values

_FEW_ITEMS = 24  # with more, most of them are likely to wait in a supply
_TABLED_BITS = 10


@dataclass(frozen=True)
class Slots:
    count: Expr
    member_at: Callable[[Expr], Expr]
    #: Takes the member out that `member_at` has just given, if that is cheap.
    remove: Callable[[Expr], None] | None = None


@dataclass(frozen=True)
class Widened:
    """A collection, as those members of a plainer one that pass some tests."""

    whole: Value
    #: Each with its name for the member.
    tests: tuple[tuple[Binding, Value], ...] = ()
    #: If they must also lie on some places.
    lying: v.Lying | None = None

    @staticmethod
    def of(source: Value) -> "Widened":
        if isinstance(source, v.Filter) and source.collection.type.distinct:
            inner = Widened.of(source.collection)
            tests = ((source.member, test) for test in conjuncts(source.test))
            return Widened(inner.whole, (*inner.tests, *tests), inner.lying)
        if isinstance(source, v.Lying) and source.places.type.most > 1:
            items = source.items
            if isinstance(items, v.Constant | v.Lookup) and items.type.distinct and items.type.most <= _FEW_ITEMS:
                return Widened(items, lying=source)
        return Widened(source)


def slots_of(f: Values, source: Value) -> Slots:
    if isinstance(source, v.Range):
        low, high = (f.needed(side, source.span) for side in source.operands)
        return Slots(f.b.keep(select(high < low, 0, high - low + 1)), low.__add__)
    if isinstance(source, v.Constant) and source.row == tuple(range(source.row[0], source.row[-1] + 1)):
        return Slots(expr(len(source.row)), expr(source.row[0]).__add__)
    listed = f.listed(source, ordered=False)
    return Slots(listed.length, lambda index: load(listed.start + index))


def slots_of_bits(f: Values, bits: Sequence[Expr], first: int, width: int) -> Slots:
    """Bit 0 stands for `first`, and no bit from `width` on is set."""
    b = f.b
    words = [b.variable(word) for word in bits[: -(-width // 64)]]

    def remove(member: Expr) -> None:
        at = b.keep(member - first)
        for index, word in enumerate(words):
            bit = ONE << (at & 63)
            b.set(word, operation("^", word, select((at >> 6).eq(index), bit, 0) if words[1:] else bit))

    count = sum((operation("bit_count", word) for word in words), ZERO)
    return Slots(b.keep(count), lambda index: _nth_bit(f, words, width, index) + first, remove)


def _nth_bit(f: Values, words: Sequence[Expr], width: int, index: Expr) -> Expr:
    """It halves the bits with no branch, since none could be predicted, until a table knows the answer."""
    b, word, passed = f.b, words[0], ZERO

    def go_up_unless_in(lower: Expr, upper: Expr, distance: int) -> list[Expr]:
        count = b.keep(operation("bit_count", lower))
        up = index >= count
        found = select(up, upper, lower), select(up, index - count, index), passed + up * distance
        return [b.keep(each) for each in found]

    for later in words[1:]:  # once the word is found, the index stays below its count
        word, index, passed = go_up_unless_in(word, later, 64)
    width = min(width, 64)
    while width > _TABLED_BITS:
        width = (width + 1) // 2
        word, index, passed = go_up_unless_in(word & (1 << width) - 1, word >> width, width)
    return passed + (load(word + f.layout.table(_positions(width))) >> (index << 2) & 15)


@cache
def _positions(width: int) -> tuple[int, ...]:
    """For each set of so many bits: where they are, in four bits each."""
    positions = [0]
    for bit in range(width):
        positions += [found | bit << 4 * bits.bit_count() for bits, found in enumerate(positions)]
    return tuple(positions)
