"""Lowers the values that try a move: it is made in the state itself, and `ir/undoing.py` sees that it can be undone."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import cast

from patamat.dsl import limits
from patamat.dsl.model.statements import Call
from patamat.dsl.model.symbols import Binding
from patamat.dsl.model.types import number
from patamat.dsl.model.values import Afterwards, Eventually
from patamat.interpreter.abi.layout import NO_NUMBER
from patamat.interpreter.ir.nodes import Expr, expr, load
from patamat.interpreter.ir.undoing import UndoLog, add_undoable, undoable
from patamat.interpreter.kernel.trials import undo_to
from patamat.interpreter.lower import candidates, decisions
from patamat.interpreter.lower.flow import Flow
from patamat.interpreter.lower.packing import Packing
from patamat.interpreter.lower.shapes import free_names
from patamat.interpreter.lower.unit import Listed, Unit
from patamat.interpreter.lower.values import Values


def _tried(caller: Values, value: Afterwards | Eventually, ask: Callable[[Flow], Expr]) -> Expr:
    """Makes the move, asks something, and takes the move back. The function's `jump` tells how the move ended."""
    unit, layout, names = caller.unit, caller.layout, free_names(value)
    name, is_new = unit.function_for("trial", (value, caller.origin) if value.type.single else object())
    if is_new:
        f = cast(Flow, caller.another(name, caller.origin, names))
        logged = f.b.keep(load(layout.undo_length))
        with f.catching():
            f.run([Call(value.effect.origin.span, value.effect, value.arguments)])
        answer = f.b.keep(ask(f))
        f.kernel(undo_to, logged)
        unit.trying.append(f.finish(answer))
    return caller.b.call(undoable(name), *caller.passed(names))


def copy_trials(unit: Unit) -> None:
    """It must wait until all that the trials call has been written."""
    layout = unit.layout
    if unit.trying:
        overflow = unit.error_site("limit", "a move that is tried changes too much to be taken back")
        tried = cache(lambda site: unit.site(replace(unit.sites[site], is_tried=True)))
        log = UndoLog(layout.undo_length, layout.undo_log, 2 * limits.UNDONE_CHANGES, layout.journal, overflow, tried)
        add_undoable(unit.trying, unit.functions, log, [undo_to.__name__])
        unit.trying.clear()


def afterwards(caller: Values, value: Afterwards) -> Expr:
    return _tried(caller, value, lambda f: f.value(value.asked))


def listed_afterwards(caller: Values, value: Afterwards) -> Listed:
    starts = []

    def copied(f: Flow) -> Expr:
        listed = f.copied(f.unit.tabulate(value.asked))
        starts.append(listed.start)
        return listed.length

    length = _tried(caller, value, copied)
    start = caller.scratch(value.type.most)  # in a definition that calls itself, the trial's own space does not last
    caller.b.copy(start, starts[0], length)
    return Listed(start, length)


def eventually(caller: Values, value: Eventually) -> Expr:
    def best(f: Flow) -> Expr:
        return f.b.call(_playing_on(f, value), *f.passed(free_names(value)), f.jump, 0)

    return _tried(caller, value, best)


def _playing_on(caller: Flow, value: Eventually) -> str:
    """It takes the value's names, how the last move ended and how many came before it, and gives the best outcome."""
    names, menu = free_names(value), value.further.menu
    f = caller.another(caller.unit.function_for("playing_on", object())[0], caller.origin, names, extra=2)
    b, layout, packing, (has_jumped, depth) = f.b, f.layout, Packing(menu), f.extra
    f.fail_if(
        depth >= limits.MOVES_AHEAD,
        "limit",
        f"there are still moves to make after {limits.MOVES_AHEAD} in a row. Say in their `if` when they run out",
        value.span,
    )
    found, count = layout.reserve(limits.COLLECTION + 1), b.variable(0)
    with b.when(has_jumped.eq(0)):
        search = candidates.candidates_function(f, menu, packing, tried_at=found)
        b.set(count, b.call(search, *f.passed(menu.parameters)))
    with b.when(count.eq(0)):
        b.give(f.value(value.asked))
    # The next search overwrites this one's list. The caller's undoing gives the stack back.
    moves = Binding("moves", number().counted(limits.COLLECTION))
    f.bind(moves, Listed(expr(found), count))
    f.onto_stack(moves)
    best, logged = b.variable(NO_NUMBER), b.keep(load(layout.undo_length))

    def try_one(chosen: Expr) -> None:
        f.spend(limits.ACTION_COST, text=f"it takes more than {limits.WORK:,} steps of work to try every way on")
        b.set(f.jump, 0)
        for index, move in enumerate(menu.moves):
            with b.when(packing.move.of(chosen).eq(index)), f.catching():
                decisions.make(f, move, value.further.effects[index], packing, chosen)
        outcome = b.call(b.function.name, *f.passed(names), f.jump, depth + 1)
        f.kernel(undo_to, logged)
        is_better = (outcome < best) | best.eq(NO_NUMBER) if value.lowest else outcome > best
        with b.when(outcome.ne(NO_NUMBER) & is_better):
            b.set(best, outcome)
        with b.when(best.eq(value.type.low if value.lowest else value.type.high)):
            b.give(best)

    f.each_listed(cast(Listed, f.bound[moves]), 1, try_one)
    return f.finish(best)
