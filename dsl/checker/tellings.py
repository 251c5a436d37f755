"""Checks the sentences of `tells` and `asks`, each with the names of what it is about."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from patamat.dsl.checker.scope import Scope
from patamat.dsl.diagnostics import Faults, Origin, RulesError
from patamat.dsl.model import builders
from patamat.dsl.model.entities import Kind
from patamat.dsl.model.statements import Part
from patamat.dsl.model.tellings import Telling
from patamat.dsl.parse.moments import LEG, Moment
from patamat.dsl.parse.tellings import WrittenTellings


def checked_tellings(written: Sequence[WrittenTellings], scope: Scope) -> tuple[Telling, ...]:
    """A line that no longer fits what a house rule has made of the game is left out."""
    session, found = scope.session, list[Telling]()
    for line in () if session.is_sketch else written:
        # It has a session of its own, so that it adds no warning, and no word that a house rule may not hide.
        own = replace(session, faults=Faults(), doubts=[], hidings={}, readings={}, unknown_words=set(), parts=0)
        try:
            tellings = list(_cases(line, scope._replace(session=own)))
            own.faults.raise_any()
            found += tellings
        except RulesError as error:
            if not line.later:
                session.faults.add(error)
        session.grew |= own.grew
    return tuple(found)


def _cases(line: WrittenTellings, scope: Scope) -> Iterator[Telling]:
    for case in line.cases:
        condition = scope.truth(case.condition) if case.condition else builders.TRUE
        values = tuple(map(scope.value, case.values.values()))
        yield Telling(case.number, line.moment, condition, values, bool(case.condition))


def with_leg(rule: Part, replaced: Origin, scope: Scope) -> Part:
    """A rule that takes the place of an action about one cell tells of that cell, unless it has words of its own."""
    action = scope.world.outline.actions.get(replaced.name) if replaced.kind == "action" else None
    taken = (scope.names.get(name.text) for name in (action.parameters.values() if action else ()))
    cells = [value for value in taken if value and value.type.single and scope.session.kinds(value) == {Kind.CELL}]
    if len(cells) != 1 or any(telling.moment is not Moment.AFTER for telling in rule.tellings):
        return rule
    return replace(rule, tellings=(Telling(LEG, Moment.BEFORE, builders.TRUE, (cells[0],)), *rule.tellings))
