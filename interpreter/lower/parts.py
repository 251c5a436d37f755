"""Goes through the parts of a collection that have given sizes."""

from collections.abc import Callable

from patamat.dsl import limits
from patamat.dsl.model.symbols import Binding
from patamat.dsl.model.values import EachPart, Value
from patamat.interpreter.ir.nodes import ONE, Expr
from patamat.interpreter.kernel import parts
from patamat.interpreter.lower.unit import Listed
from patamat.interpreter.lower.values import Consume, Values


def for_each_part(f: Values, source: Value, sizes: Value, part: Binding, body: Callable[[Expr, Expr], object]) -> None:
    """`body` writes the code for one part. It is told the part's size, and how many of that size came before."""
    b, whole = f.b, f.listed(source)
    indexes, members = f.scratch(part.type.most), f.scratch(part.type.most)

    def of_size(size: Expr) -> None:
        with b.when(size <= whole.length):
            count = f.kernel(parts.count_parts, whole.length, size)
            f.spend(count, text=f"it takes more than {limits.WORK:,} steps of work between two moves")
            f.kernel(parts.first_part, indexes, size)
            with b.count(0, count) as ordinal, f.repeated(1 << min(source.type.most, 6)):
                is_new = (
                    ONE if source.type.distinct else f.kernel(parts.takes_from_the_front, whole.start, indexes, size)
                )
                with b.when(is_new):
                    f.kernel(parts.copy_part, whole.start, indexes, size, members)
                    f.bind(part, Listed(members, size))
                    body(size, ordinal)
                f.kernel(parts.next_part, indexes, size)

    f.each(sizes, of_size, ordered=True)


def bind_nth_part(f: Values, part: Binding, whole: Listed, size: Expr, ordinal: Expr) -> None:
    indexes, members, size = f.scratch(part.type.most), f.scratch(part.type.most), f.b.keep(size)
    f.kernel(parts.nth_part, indexes, size, ordinal)
    f.kernel(parts.copy_part, whole.start, indexes, size, members)
    f.bind(part, Listed(members, size))


def each_result(f: Values, value: EachPart, consume: Consume, ordered: bool) -> None:
    for_each_part(f, value.collection, value.sizes, value.part, lambda *_: f.each(value.result, consume, ordered))
