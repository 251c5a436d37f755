"""Lowers the functions that find a menu's legal moves, narrow them by preference, and number them."""

from collections.abc import Callable
from math import prod

from patamat.dsl import limits
from patamat.dsl.diagnostics import Origin
from patamat.dsl.model.moves import Menu, Move, Pick, PickSoMany, Prefer
from patamat.dsl.model.values import Constant, IsStuck, Value
from patamat.interpreter.abi.layout import NO_NUMBER
from patamat.interpreter.ir.nodes import ZERO, Expr, Mode, all_of, any_of, load, operation, select
from patamat.interpreter.kernel.offers import first_with_number, forget_numbers, offer
from patamat.interpreter.kernel.parts import count_parts
from patamat.interpreter.lower import barring
from patamat.interpreter.lower.duplicate_spellings import twins_of
from patamat.interpreter.lower.packing import Field, Packing, may_fail, needs, unpack
from patamat.interpreter.lower.picking import Found, Picking, search_all
from patamat.interpreter.lower.spelling import move_number
from patamat.interpreter.lower.values import Values


def _search_all(f: Values, menu: Menu, packing: Packing, found: Found, tells: bool) -> None:
    search_all(f, [Picking(f, menu, move, packing, found, tells) for move in menu.moves])


def is_stuck(caller: Values, value: IsStuck) -> Expr:
    menu = value.menu
    name, is_new = caller.unit.function_for("is_stuck", menu)
    if is_new:
        f = caller.another(name, menu.origin, menu.parameters)
        _search_all(f, menu, Packing(menu), lambda *_: f.b.give(0), tells=False)
        f.finish(1)
    for binding, argument in zip(menu.parameters, value.arguments, strict=True):
        caller.name(binding, argument)
    passed = caller.passed(menu.parameters)
    stuck = caller.b.call(name, *passed)
    # Only a menu that is chosen from has spellings to trace. Its one parameter is the player.
    chosen = (other for other in caller.unit.checked.menus() if other.origin == menu.origin)
    if len(passed) == 1 and (offered := next((other for other in chosen if len(other.parameters) == 1), None)):
        with caller.b.observed(Mode.WHY), caller.b.when(all_of(stuck, passed[0].eq(load(caller.layout.turn)))):
            caller.b.call(_why_stuck_function(caller, offered), *passed)
    return stuck


def _why_stuck_function(caller: Values, menu: Menu) -> str:
    """A script that asks `stuck` offers no menu, so this traces what the menu would have refused."""
    name, is_new = caller.unit.function_for("why_stuck", menu)
    if is_new:
        f = caller.another(name, menu.origin, menu.parameters)
        bracket = f.site("stuck", traced_from=Mode.WHY)
        f.b.note(bracket)
        _search_all(f, menu, Packing(menu), lambda *_: None, tells=True)
        f.b.note(bracket)
        f.finish()
    return name


def number_function(caller: Values, menu: Menu, packing: Packing) -> str:
    """Takes the menu's parameters and a candidate, and gives the move's number."""
    name, is_new = caller.unit.function_for("number", menu)
    if is_new:
        f = caller.another(name, menu.origin, menu.parameters, extra=1)
        for index, move in enumerate(menu.moves):
            with f.b.when(packing.move.of(f.extra[0]).eq(index)), f.inside(move.origin):
                unpack(f, packing, move, f.extra[0], needs(move, move.spelling.fields), lambda _: None)
                f.b.give(move_number(f, move.spelling))
        f.finish()
    return name


def _worths(menu: Menu, rule: Origin) -> dict[Move, Value]:
    """What each move is worth to a `prefer` that goes by a number."""
    lines = ((move, line) for move in menu.moves for line in move.lines if line.origin == rule)
    return {move: line.value for move, line in lines if isinstance(line, Prefer) and line.is_by_number}


def _worth_function(caller: Values, menu: Menu, packing: Packing, rule: Origin, worths: dict[Move, Value]) -> str:
    f = caller.another(caller.unit.function_for("worth", object())[0], menu.origin, menu.parameters, extra=1)
    for move, worth in worths.items():
        with f.b.when(packing.move.of(f.extra[0]).eq(menu.moves.index(move))):
            unpack(f, packing, move, f.extra[0], needs(move, [worth]), lambda _: None)
            f.b.give(f.truth(worth, rule))
    return f.finish(NO_NUMBER)


def _mark_the_best(f: Values, worth_of: str, menu: Menu, mark: Field, start: int, end: Expr) -> None:
    b, worths, best = f.b, f.layout.reserve(limits.COLLECTION) - start, f.b.variable(NO_NUMBER)
    with b.count(start, end) as at:
        worth = b.call(worth_of, *f.passed(menu.parameters), load(at))
        b.store(at + worths, worth)
        with b.when(worth > best):
            b.set(best, worth)
    with b.count(start, end) as at:
        b.increase(at, mark.packed(load(at + worths).eq(best)))


def candidates_function(caller: Values, menu: Menu, packing: Packing, tried_at: int = 0) -> str:
    """Takes the menu's parameters. It lists one legal move for each spelling at `candidates`, and counts them.

    Moves that are only tried have no spellings, and are listed at `tried_at`.
    """
    f = caller.another(caller.unit.function_for("candidates", (menu, tried_at))[0], menu.origin, menu.parameters)
    b, layout, start = f.b, f.layout, tried_at or f.layout.candidates
    end, twins = b.variable(start), b.variable(0)
    # The bits that some candidate has, and those that all have: a rule narrows only if it tells two apart.
    of_some, of_all = b.variable(0), b.variable(-1)
    most = sum(most_candidates(move) for move in menu.moves)

    def found(packed: Expr, may_be_twin: Expr) -> None:
        if most > limits.COLLECTION:
            f.fail_if(
                end >= start + limits.COLLECTION,
                "limit",
                f"there are more than {limits.COLLECTION:,} moves",
            )
        b.append(end, packed)
        if menu.preferences:
            b.set(of_some, of_some | packed)
            b.set(of_all, of_all & packed)
        if may_be_twin != ZERO:
            b.set(twins, twins | may_be_twin)

    def keep_those(test: Callable[[Expr, Expr], Expr], dropped: Callable[[Expr], object] | None = None) -> None:
        kept = b.variable(start)
        b.set(of_some, 0)
        b.set(of_all, -1)
        with b.count(start, end) as at:
            candidate = b.keep(load(at))
            stays = b.keep(test(candidate, at).ne(0))
            if dropped:
                with b.observed(Mode.TRACE), b.when(stays.eq(0)):
                    dropped(candidate)
            b.store(kept, candidate)
            b.set(kept, kept + stays)
            b.set(of_some, of_some | select(stays, candidate, 0))
            b.set(of_all, of_all & select(stays, candidate, -1))
        b.set(end, kept)

    def number(candidate: Expr) -> Expr:
        return b.call(number_function(f, menu, packing), *f.passed(menu.parameters), candidate)

    _search_all(f, menu, packing, found, tells=not tried_at)
    for rule, field in packing.preferred.items():
        covered = [index for index, move in enumerate(menu.moves) if any(line.origin == rule for line in move.lines)]
        if worths := _worths(menu, rule):
            _mark_the_best(f, _worth_function(f, menu, packing, rule, worths), menu, field, start, end)

        def stays(candidate: Expr, _: Expr, field: Field = field, covered: list[int] = covered) -> Expr:
            others = (
                all_of(*(packing.move.of(candidate).ne(index) for index in covered))
                if len(covered) < len(menu.moves)
                else ZERO
            )
            return any_of(field.of(candidate), others)

        def passed_over(candidate: Expr, rule: Origin = rule) -> None:
            barring.mark(f, rule)
            with b.observed(Mode.WHY):
                b.note(f.site("refused", origin=rule, traced_from=Mode.WHY, is_counted=False), number(candidate))

        with b.when(end > start + 1 if worths else field.of(operation("&~", of_some, of_all))):
            before = b.keep(end)
            keep_those(stays, None if tried_at else passed_over)
            with b.observed(Mode.COUNT), b.when(all_of(not tried_at, load(layout.thinking).eq(0))):
                b.note(f.site("tally", origin=rule), before - end)
    if tried_at:
        return f.finish(end - start)
    if any(may_fail(f, move, move.spelling.fields) for move in menu.moves):
        with b.count(start, end) as at:  # a playout spells nothing, but must fail where play does
            number(load(at))
    with b.when(all_of(twins.ne(0), end > start + 1, load(layout.keep_twins).eq(0))):
        f.kernel(forget_numbers)
        keep_those(lambda candidate, at: f.kernel(first_with_number, number(candidate), at).eq(at))
    return f.finish(end - start)


def _any_part(f: Values, menu: Menu) -> tuple[PickSoMany, int] | None:
    """The one line and its size, if the menu is just "any so many of these". A playout need not list those."""
    match menu.moves:
        case (Move(lines=(PickSoMany(sizes=Constant(row=(size,))) as line,)) as move,) if f.unit.tabulate.enabled:
            return None if twins_of(menu, move, f.unit).always else (line, size)
    return None


def count_moves(f: Values, menu: Menu, search: str) -> Expr:
    """`search` is the `candidates_function`."""
    if not (found := _any_part(f, menu)):
        return f.b.call(search, *f.passed(menu.parameters))
    line, size = found
    with f.inside(menu.moves[0].origin):
        count = f.b.variable(f.kernel(count_parts, f.listed(f.unit.tabulate(line.value)).length, size))
    with f.b.when(any_of(load(f.layout.auto).eq(0), count > limits.COLLECTION)):
        f.b.set(count, f.b.call(search, *f.passed(menu.parameters)))
    return count


def nth_move(f: Values, menu: Menu, packing: Packing, index: Expr) -> Expr:
    """Of those that a playout has just counted."""
    if found := _any_part(f, menu):
        return packing.part(*found, index)
    return load(index + f.layout.candidates)


def offer_candidates(f: Values, menu: Menu, packing: Packing, count: Expr) -> None:
    with f.b.count(f.layout.candidates, count + f.layout.candidates) as at:
        candidate = f.b.keep(load(at))
        f.kernel(offer, f.b.call(number_function(f, menu, packing), *f.passed(menu.parameters), candidate), candidate)


def most_candidates(move: Move) -> int:
    return prod(line.value.type.most if isinstance(line, Pick) else 1 << line.value.type.most for line in move.choices)
