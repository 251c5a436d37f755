"""Lowers who can follow a value or a script, and the keeping of the journal that `kernel/journal.py` describes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import assert_never

from patamat.dsl.model.statements import Call, Choose, ForEach, Let, Part, Roll, Statement, While
from patamat.dsl.model.values import Value
from patamat.interpreter.ir.nodes import ZERO, Expr, Mode, Operand, load, operation
from patamat.interpreter.kernel import items
from patamat.interpreter.lower.secret_reads import Contents, Faces, Items, Knowledge, SecretRead, Use
from patamat.interpreter.lower.values import Values


def viewers_of(f: Values, reads: Sequence[SecretRead], cards: int) -> Expr:
    """The seats from which none of this is hidden. `cards` is the layout's `seen` or `known`."""
    viewers = f.b.variable(f.layout.everyone)

    def narrow(read: SecretRead, one: Expr) -> None:
        match read:
            case Faces():
                seats = f.kernel(items.viewers_of_cards, one, cards)
            case Items():
                seats = f.kernel(items.viewers_of_item, one, cards)
            case Contents():
                seats = load(one + f.layout.variable_seen[read.variable])
            case Knowledge():
                seats = ZERO
            case _:
                assert_never(read)
        f.b.set(viewers, viewers & seats)

    for read in reads:
        if read.subject:
            f.each(f.unit.tabulate(read.subject), lambda one: narrow(read, one))  # noqa: B023
        else:
            narrow(read, ZERO)
    return viewers


@contextmanager
def journalled(f: Values) -> Iterator[None]:
    """In a game with secrets: what is written inside runs only where a bot may need the journal."""
    b, is_kept = f.b, f.b.variable(load(f.layout.journalling))
    with b.observed(Mode.TRACE):
        b.set(is_kept, is_kept | load(f.layout.thinking).eq(0))
    with b.when(is_kept):
        yield


def followed_only_by(f: Values, viewers: Operand) -> None:
    f.b.store(f.layout.lost_track, load(f.layout.lost_track) | operation("&~", f.layout.everyone, viewers))


def _look_at(f: Values, reads: Sequence[SecretRead]) -> None:
    if reads:
        with journalled(f):
            followed_only_by(f, viewers_of(f, reads, f.layout.known))


def before_test(f: Values, test: Value, decided: Statement) -> None:
    """Whoever does not know all that a test looks at loses track, if it decides where the script may pause."""
    if f.layout.has_secrets and f.unit.calls.bears_on_pauses(decided):
        _look_at(f, f.unit.secret_reads.of_value(test))


def before_statement(f: Values, statement: Statement) -> None:
    """Likewise for a statement's values. A card that is only held is no secret yet: `imagine` sees to those."""
    if not f.layout.has_secrets or isinstance(statement, Part | While) or not f.unit.calls.bears_on_pauses(statement):
        return
    if isinstance(statement, Roll):
        _look_at(f, f.unit.secret_reads.of_roll(statement))
        return
    use = Use.COUNTED if isinstance(statement, Let | ForEach | Call) else Use.TOLD_APART
    reads = [read for value in statement.operands for read in f.unit.secret_reads.of_value(value, use)]
    _look_at(f, [*reads, *(f.unit.secret_reads.of_menu(statement.menu) if isinstance(statement, Choose) else ())])


def before_part(f: Values, part: Part) -> None:
    """Whether a rule did something, and so sets off the rules after it, can rest on anything."""
    if f.layout.has_secrets and part.is_rule and any(map(f.unit.calls.bears_on_pauses, part.after)):
        _look_at(f, [Knowledge()])
