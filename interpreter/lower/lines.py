"""Lowers `longest-line`."""

from patamat.dsl.model import builders
from patamat.dsl.model.values import Each, Highest, LongestLine, Lookup, binding_of, row_of
from patamat.interpreter.ir.nodes import ZERO, Expr, negated
from patamat.interpreter.lower.bit_walks import up_to_a_stop
from patamat.interpreter.lower.bits import Bits, bit_count, both, has_any
from patamat.interpreter.lower.bitsets import BitSets
from patamat.interpreter.lower.relations import Relation
from patamat.interpreter.lower.tables import table_entry
from patamat.interpreter.lower.values import Values


def _axes(line: LongestLine) -> range:
    return range(1 + max((axis for axis, _, _ in line.axes.rows), default=0))


def _along(sets: BitSets, line: LongestLine, axis: int, side: int) -> Relation | None:
    keys = (builders.whole_number(axis), builders.whole_number(side), builders.ref(line.spot))
    return Relation.of(sets, Lookup(line.spot.type.counted(1), line.axes, keys), line.spot)


def _run_length(steps: Relation, start: Expr, taken: Bits) -> Expr:
    """How many cells of a ray are taken, up to the first that is not."""
    return sum((bit_count(both(up_to_a_stop(steps, start, rising, taken), taken)) for rising in (False, True)), ZERO)


def longest_line(f: Values, value: LongestLine) -> Expr:
    b, rows, spot = f.b, value.axes.rows, value.spot
    middle, longest = b.keep(f.one(value.cell)), b.variable(0)

    def holds(cell: Expr) -> Expr:
        f.bind(spot, cell)
        return f.one(value.test)

    sets = BitSets(f)
    plan = sets.where(value.test, spot)
    with b.when(holds(middle)):
        taken = sets.kept(plan()) if plan else None
        for axis in _axes(value):
            length = b.variable(1)
            for side in (0, 1):
                steps = _along(sets, value, axis, side) if taken else None
                if taken and steps and steps.links.rays:
                    b.set(length, length + _run_length(steps, middle, taken))
                    continue
                cell = b.variable(middle)
                with b.loop() as label:
                    b.set(cell, table_entry(f, [(cell, spot.type)], lambda key: rows.get((axis, side, *key), (0,))[0]))  # noqa: B023
                    b.leave_if(cell.eq(0), label)
                    b.leave_if(holds(cell).eq(0), label)
                    b.set(length, length + 1)
            b.set(longest, longest + (length - longest) * (length > longest))
    return longest


def longest_of_all(f: Values, value: Highest) -> Expr | None:
    """Of the whole grid. Each round takes a cell off every line, until none is left."""
    each, sets = value.collection, BitSets(f)
    if not isinstance(each, Each) or not isinstance(line := each.result, LongestLine):
        return None
    grid, plan = set(row_of(each.collection)), sets.where(line.test, line.spot)
    if not plan or not grid or binding_of(line.cell) is not each.member or each.member in line.test.free:
        return None
    axes = [steps for axis in _axes(line) if (steps := _along(sets, line, axis, 0))]
    if len(axes) < len(_axes(line)) or any(cell not in grid for _, _, cell in line.axes.rows):
        return None
    taken, longest = sets.kept(both(plan(), sets.words(sets.mask(grid)))), f.b.variable(0)
    ends = [sets.variables(each.collection.type, taken) for _ in axes]
    with f.b.loop() as label:
        f.b.leave_if(negated(has_any([slot for cells in ends for slot in cells])), label)
        f.b.set(longest, longest + 1)
        for steps, cells in zip(axes, ends, strict=True):
            sets.assign(cells, sets.kept(both(steps.applied(cells), taken)))
    return longest
