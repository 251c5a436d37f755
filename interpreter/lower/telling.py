"""Lowers what is traced only for the players' sake: a file's own sentences, and the reasons that no deed shows."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from itertools import groupby

from patamat.dsl.diagnostics import Origin
from patamat.dsl.model.statements import Call, Choose, EndTurn, Part, PassTo, all_statements
from patamat.dsl.model.symbols import Binding
from patamat.dsl.model.tellings import Telling
from patamat.dsl.model.types import Sort
from patamat.dsl.model.values import Value
from patamat.dsl.parse.moments import Moment
from patamat.interpreter.abi.records import NUMBER, THING, TRUTH
from patamat.interpreter.ir.nodes import ONE, Expr, Mode, Operand, load
from patamat.interpreter.lower import secrecy
from patamat.interpreter.lower.values import Values

_MOST_MEMBERS = 64  # of one value; a sentence with more is not told


def around(
    f: Values, part: Part, body: Callable[[], None], catching: Callable[[], AbstractContextManager[None]], jump: Expr
) -> None:
    """Runs what the part itself does, and leaves `jump` for the caller to act on."""
    if not part.tellings:
        body()
        return
    moments = {moment: list(cases) for moment, cases in groupby(part.tellings, lambda telling: telling.moment)}
    with f.b.observed(Mode.TRACE):
        f.b.note(f.site("opening"))
    _tell(f, moments.get(Moment.BEFORE, []), f.layout.everyone)
    _tell(f, moments.get(Moment.INSTEAD, []), f.layout.everyone)
    with catching():
        body()
    _tell(f, moments.get(Moment.AFTER, []), f.layout.everyone)
    jumps = [each for each in all_statements(part.body) if isinstance(each, EndTurn | PassTo)]
    is_open = jumps and not (f.layout.has_secrets and any(map(f.unit.told_secrets.is_guarded, jumps)))
    with f.b.observed(Mode.TRACE):
        f.b.note(f.site("closing"), 1 if part.origin.kind == "move" else jump if is_open else 0)


def ask(f: Values, questions: Sequence[Telling], me: Expr) -> None:
    """Which menu a player chooses from may be a secret."""
    if questions:
        _tell(f, questions, ONE << me if f.layout.has_private_secrets else f.layout.everyone)


def no_move(f: Values, statement: Choose, me: Expr) -> None:
    """Only of the main menu, and not where a secret decides whether it is offered."""
    if statement.menu.origin.name != "moves":
        return
    calls = (each for each in f.unit.checked.statements() if isinstance(each, Call) and statement in each.routine.body)
    if not (f.layout.has_secrets and any(map(f.unit.told_secrets.is_guarded, calls))):
        f.b.note(f.site("pass"), me)


def repeat(f: Values, step: str) -> None:
    """Within the set-up, nobody is to be told."""
    with f.b.observed(Mode.TRACE), f.b.when(load(f.layout.in_setup).eq(0)):
        if step in f.world.outline.turn:
            f.b.note(f.site("repeat"), load(f.layout.turn))
        else:
            _end_round(f)


def _end_round(f: Values) -> None:
    checked = f.unit.checked
    f.b.note(f.site("round"), load(f.layout.turn))
    if score := checked.formulas.get("score"):

        def write(g: Values) -> None:
            me, viewers = g.b.parameters[0], _viewers(g, [score.value], f.layout.seen)
            g.b.note(g.site("result"), me, g.b.keep(g.one(g.unit.tabulate(score.value))), viewers)

        with _for_the_players(f):
            for seat in f.world.seats:
                f.b.call(_function(f, score, [checked.me], write), seat, 0)


@contextmanager
def _for_the_players(f: Values) -> Iterator[None]:
    """It costs the game none of its work, and the bots none of their time."""
    with f.b.observed(Mode.TRACE), f.b.when(load(f.layout.thinking).eq(0)):
        work = f.b.keep(load(f.layout.work))
        yield
        f.b.store(f.layout.work, work)


def _function(f: Values, subject: object, names: Sequence[Binding], write: Callable[[Values], None]) -> str:
    """One that gives up where a value of the rules would fail. It takes one more number after the names."""
    name, is_new = f.unit.function_for("telling", subject)
    if is_new:
        g = f.another(name, Origin("sentence", f.origin.name if f.origin else "", f.b.span or f.layout.span), names, 1)
        g.gives_up = True
        write(g)
        g.finish()
    return name


def _viewers(f: Values, values: Sequence[Value], cards: int) -> Expr:
    reads = [read for value in values for read in f.unit.told_secrets.of_value(value)] if f.layout.has_secrets else []
    return secrecy.viewers_of(f, reads, cards)


def _tell(f: Values, cases: Sequence[Telling], audience: Operand) -> None:
    if not cases:
        return
    # The cases share a site, by which the kernel knows that one of them is enough.
    site = f.site("asked" if cases[0].moment is Moment.ASKING else "told")
    with _for_the_players(f):
        for telling in cases:
            names = [name for name in f.bound if any(name in value.free for value in telling.operands)]
            name = _function(f, (telling, site), names, lambda g: _write(g, telling, site))  # noqa: B023
            audience = f.b.call(name, *f.passed(names), audience)


def _write(f: Values, telling: Telling, site: int) -> None:
    """It gives those who may be told a later case. They can tell that this one's `if` is false, or it has none."""
    b, count, member_site = f.b, f.b.variable(0), f.site("value")
    audience = b.keep(_viewers(f, [telling.condition], f.layout.known) & f.extra[0])
    with b.when(f.one(f.unit.tabulate(telling.condition))):
        viewers = b.keep(_viewers(f, telling.values, f.layout.known) & audience)
        for gap, value in enumerate(telling.values):
            sort = {Sort.NUMBER: NUMBER, Sort.TRUTH: TRUTH}.get(value.type.sort, THING)

            def note(member: Expr, gap: int = gap, sort: int = sort) -> None:
                b.set(count, count + 1)
                with b.when(count > _MOST_MEMBERS):
                    b.give(0)
                b.note(member_site, gap, member, sort)

            if value.type.sort is Sort.TRUTH:
                note(b.keep(f.one(f.unit.tabulate(value))))
            else:
                f.each(f.unit.tabulate(value), note, ordered=True)
        b.note(site, telling.number, viewers, count, int(telling.moment is Moment.INSTEAD))
        b.give(0 if telling.is_conditional else audience)
    b.give(audience)
