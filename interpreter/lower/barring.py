"""Traces that a house rule has taken a move away, so that the players can be told why it is missing."""

from patamat.dsl.diagnostics import Origin
from patamat.dsl.model.moves import Forbid, Menu, Prefer
from patamat.dsl.model.statements import Call, Choose
from patamat.interpreter.ir.nodes import Expr, Mode, load
from patamat.interpreter.lower.values import Values


def forget(f: Values, menu: Menu) -> None:
    """Before the search for moves."""
    for rule in _house_rules(f, menu):
        with f.b.observed(Mode.TRACE):
            f.b.store(_flag(f, rule), 0)


def mark(f: Values, rule: Origin) -> None:
    """It only sets a flag: a note for each candidate could overfill the trace, and so stop the game."""
    if f.unit.checked.rules.house_rule_of(rule.span):
        with f.b.observed(Mode.TRACE):
            f.b.store(_flag(f, rule), 1)


def tell(f: Values, choice: Choose, me: Expr) -> None:
    if (rules := _house_rules(f, choice.menu)) and _is_public(f, choice):
        for rule in rules:
            with f.b.observed(Mode.TRACE), f.b.when(load(_flag(f, rule))):
                f.b.note(f.site("barred", origin=rule), me)


def _house_rules(f: Values, menu: Menu) -> list[Origin]:
    origins = (line.origin for move in menu.moves for line in move.lines if isinstance(line, Forbid | Prefer))
    return [origin for origin in dict.fromkeys(origins) if f.unit.checked.rules.house_rule_of(origin.span)]


def _flag(f: Values, rule: Origin) -> int:
    if rule not in f.unit.barred:
        f.unit.barred[rule] = f.layout.reserve(1)
    return f.unit.barred[rule]


def _is_public(f: Values, choice: Choose) -> bool:
    """Whether everybody could work out which moves there are."""
    if not f.layout.has_secrets:
        return True
    secrets, statements = f.unit.told_secrets, f.unit.checked.statements()
    calls = (each for each in statements if isinstance(each, Call) and choice in each.routine.body)
    values = (value for move in choice.menu.moves for line in move.lines for value in line.values)
    is_guarded = any(map(secrets.is_guarded, calls))
    return not (f.layout.has_private_secrets or is_guarded or any(map(secrets.of_value, values)))
