"""The words that look at other positions than this one: those after a move, and those of earlier turns.

A move that is only tried has its effect read once more, as a routine of its own that never waits for anybody.
"""

from collections.abc import Callable
from functools import cached_property

from patamat.dsl import limits
from patamat.dsl.checker.scope import Scope
from patamat.dsl.checker.session import Outlook
from patamat.dsl.diagnostics import Origin, RulesError, Span, fault
from patamat.dsl.model import builders
from patamat.dsl.model import values as v
from patamat.dsl.model.entities import PLACES, Kind
from patamat.dsl.model.statements import Choose, EndGame, Part, Routine, Script, all_statements
from patamat.dsl.model.types import Sort, number, one_of
from patamat.dsl.model.values import Value
from patamat.dsl.parse.sentence_tree import Sentence

#: What a sentence with one of these gives depends on more than the names that it mentions.
WORDS = frozenset({"afterwards", "eventually", "looking-ahead", "times-stood"})


class NoMoveAtHand(RulesError):
    """A sentence looks ahead where no whole move is being judged."""


class Trial:
    """A move with all its picks made. Its effect is read only if some line looks ahead."""

    def __init__(self, scope: Scope, effect: Callable[[Scope], Part], further: Callable[[Origin], Choose]) -> None:
        self.scope, self._effect, self.further = scope, effect, further

    @cached_property
    def routine(self) -> Routine:
        with self.scope.session.looking(Outlook(in_effect=True)):
            effect = self._effect(self.scope)
        used = {name for each in all_statements([effect]) for value in each.operands for name in value.free}
        named = dict.fromkeys(v.binding_of(value) for value in self.scope.names.values())
        routine = Routine(effect.origin, tuple(name for name in named if name in used), (effect,))
        self.scope.session.trials.append(routine)
        return routine

    @property
    def arguments(self) -> tuple[Value, ...]:
        return tuple(map(builders.ref, self.routine.parameters))


def unless_tried(decision: Script, scope: Scope, span: Span) -> Script:
    """Where the game would wait for a move, a trial stops: as at the end of the game, nothing more runs."""
    return (EndGame(span),) if scope.session.outlook.in_effect else decision


def _looking_ahead(scope: Scope, span: Span) -> tuple[Trial, Outlook, Scope]:
    outlook = scope.session.outlook
    if not isinstance(outlook.trial, Trial) or not outlook.line:
        where = "a `prefer`" if span.text == "eventually" else "a move's `if`, a `forbid` or a `prefer`"
        message = f"`{span.text}` needs a move to try, so it can stand only in {where}, and not inside another."
        raise NoMoveAtHand(fault("name-not-here", span, message).diagnostics)
    # A `stuck` in there asks about another position, so it is no circle.
    inner = scope._replace(within=tuple(origin for origin in scope.within if origin.kind != "word"))
    return outlook.trial, Outlook(asking=outlook.asking | {outlook.line}), inner


def _asked(sentence: Sentence, scope: Scope) -> Value:
    value = scope.value(sentence)
    for call in (part for part in value.descendants() if isinstance(part, v.Recur) and part.origin in scope.within):
        raise fault("circular", call.span, f"`{call.origin.name}` cannot call itself about another position.")
    return value


def afterwards(scope: Scope, span: Span, asked: Sentence) -> Value:
    trial, outlook, inner = _looking_ahead(scope, span)
    with scope.session.looking(outlook):
        value = _asked(asked, inner)
    return v.Afterwards(value.type, trial.routine, trial.arguments, value) if value.type.most else value


def eventually(scope: Scope, span: Span, asked: Sentence) -> Value:
    trial, outlook, inner = _looking_ahead(scope, span)
    rule, lowest = scope.session.outlook.line, scope.session.outlook.lowest
    if not rule or rule.kind != "rule" or scope.world.outline.rules[rule.name].op != "prefer":
        raise fault("name-not-here", span, "`eventually` compares moves, so it can stand only in a `prefer`.")
    with scope.session.looking(outlook):
        value = _asked(asked, inner)
        value = value if value.type.sort is Sort.TRUTH else inner.one(asked, "number", value)
        further = trial.further(rule)
    if not value.type.most:
        return value
    lowest &= value.type.sort is Sort.NUMBER
    given = tuple(map(builders.ref, further.menu.parameters))
    return v.Eventually(value.type, trial.routine, trial.arguments, value, further, given, lowest, span)


def is_looking_ahead(scope: Scope) -> Value:
    outlook = scope.session.outlook
    return builders.TRUE if outlook.in_effect or outlook.asking else builders.FALSE


def times_stood(scope: Scope, span: Span, counting: Sentence) -> Value:
    """What counts is looked at as each turn begins, so it sees no names of the place where it is asked about."""
    session, text = scope.session, counting.span.text
    if text not in session.aspects:
        origin = Origin("word", span.text, span)
        inner = scope.entering(origin, span)._replace(names={"me": v.OnTurn(one_of(scope.world.seats))})
        written = counting.parts if counting.form == "group" else (counting,)
        with session.looking(Outlook(in_effect=True)):
            parts = [_asked(part, inner) for part in written]
        for sentence, part in zip(written, parts, strict=True):
            _weigh_bare_places(sentence, part, scope)
        if any(isinstance(each, v.IsStuck) for part in parts for each in part.descendants()):
            raise fault("circular", counting.span, "Who is `stuck` follows from a position, so it is no part of one.")
        session.aspects[text] = v.Aspect(origin, tuple(parts))
    return v.TimesStood(number(0, limits.REMEMBERED_TURNS), session.aspects[text])


def _weigh_bare_places(sentence: Sentence, part: Value, scope: Scope) -> None:
    """`times-stood of grid` reads as if it looked at what stands there."""
    is_fixed = isinstance(part, v.Constant) or (
        isinstance(part, v.Lookup) and all(isinstance(key, v.OnTurn) for key in part.keys)
    )
    kinds, text = scope.session.kinds(part), sentence.span.text
    message = f"`{text}` gives the places themselves, so what lies there does not count. Name the pieces or cards."
    scope.session.weigh(
        "misread", sentence.span, message if is_fixed and kinds and kinds <= PLACES | {Kind.WAY} else None
    )
