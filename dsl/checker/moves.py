"""Checks a move's picks, conditions and spelling, and the rules that say whether it is legal."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from patamat.dsl import limits
from patamat.dsl.checker import relations
from patamat.dsl.checker.definitions import how_many
from patamat.dsl.checker.lookahead import NoMoveAtHand, Trial
from patamat.dsl.checker.scope import Scope
from patamat.dsl.checker.session import Outlook
from patamat.dsl.diagnostics import Origin, RulesError, Span, fault
from patamat.dsl.model import builders
from patamat.dsl.model.collection_builders import part_of
from patamat.dsl.model.entities import ITEMS
from patamat.dsl.model.moves import Alias, Condition, Forbid, Line, Naming, Pick, PickSoMany, PickSome, Prefer, Spelling
from patamat.dsl.model.symbols import Binding
from patamat.dsl.model.types import Sort
from patamat.dsl.model.values import Constant, Selection, Steps, Subtract, Value
from patamat.dsl.parse.game_tree import Template, WrittenLine, WrittenMove, WrittenRule
from patamat.dsl.parse.sentence_tree import Sentence

_ORIGIN = "#origin"  # where the piece stood, under a name that no game can hide


def lines_of(
    move: WrittenMove, rules: Sequence[WrittenRule], scope: Scope, trial_of: Callable[[Scope], Trial]
) -> tuple[tuple[Line, ...], Scope]:
    """The move's lines, and the scope that has its names. The tests that look ahead come after the others."""
    session = scope.session
    with session.looking(Outlook(session.outlook.in_effect, session.outlook.asking)):
        lines, later, scope = _own_lines(move, scope)
    trial, outlook = trial_of(scope), session.outlook

    def add(kind: type[Condition | Forbid | Prefer], origin: Origin, read: Callable[[], Value]) -> None:
        """Looking ahead must end, so some lines that would do it again do not count."""
        may_look = not outlook.in_effect and origin not in outlook.asking
        judging = outlook._replace(line=origin, trial=trial if may_look else None, lowest=False)
        with session.faults.caught(), session.looking(judging), suppress(*(() if may_look else [NoMoveAtHand])):
            lines.append(kind(origin, read()))

    for written in later:
        add(Condition, written.origin, partial(scope.condition, written.value))
    for rule in rules:
        add(Forbid if rule.op == "forbid" else Prefer, rule.origin, partial(_matches, rule, move, scope))
    return tuple(sorted(lines, key=lambda line: line.looks_ahead)), scope


def _own_lines(move: WrittenMove, scope: Scope) -> tuple[list[Line], list[WrittenLine], Scope]:
    """The conditions that look ahead are left for later, when all names are given."""
    lines, later = list[Line](), list[WrittenLine]()
    for written in move.lines:
        try:
            if written.name is None:
                lines.append(Condition(written.origin, scope.condition(written.value)))
                continue
            line = _naming(written, written.name.text, scope)
            lines.append(line)
            scope = scope.bind(written.name, builders.ref(line.binding))
            if written.name.text == "piece" and line.binding.type.single and scope.session.kinds(line.value) <= ITEMS:
                place = relations.place_of(builders.ref(line.binding), scope)
                lines.append(Alias(written.origin, place, origin := Binding("origin", place.type)))
                scope = scope.with_names(**{_ORIGIN: builders.ref(origin)})
                if not any(other.name and other.name.text == "origin" for other in move.lines):
                    scope = scope.implying(origin=builders.ref(origin))
        except RulesError as error:
            if isinstance(error, NoMoveAtHand) and written.name is None:
                later.append(written)
                continue
            scope.session.faults.add(error)
            if written.name:
                scope = scope.with_names(**{written.name.text: None})
                scope = scope.implying(origin=None) if written.name.text == "piece" else scope
    return lines, later, scope


def _matches(rule: WrittenRule, move: WrittenMove, scope: Scope) -> Value:
    """In place of a condition, `forbid` and `prefer` may name moves: `prefer: jump`."""
    scope = scope.entering(rule.origin, rule.origin.span)
    if rule.op == "prefer" and (worth := _worth(rule, scope)):
        return worth
    if rule.body.form == "table" and not scope.session.is_sketch and scope.value(rule.body).type.sort is Sort.NUMBER:
        message = "To choose moves by a number, write `prefer` with one line: `highest: NUMBER` or `lowest: NUMBER`."
        raise fault("wrong-type", rule.body.span, message)
    menu = next(menu for menu in scope.world.outline.menus.values() if move in menu.moves)
    names = rule.body.parts if rule.body.form == "list" else (rule.body,)
    named = {name.word for name in names}
    if not named or not named <= {other.origin.name for other in menu.moves}:
        return builders.both(all_hold(rule.conditions, scope), scope.condition(rule.body))
    for name in (name for name in names if _is_a_condition(name, scope)):
        message = f"`{name.text}` is both a move and a condition. Rename one, or write `{name.text} is true`."
        raise fault("ambiguous-name", name.span, message)
    return all_hold(rule.conditions, scope) if move.origin.name in named else builders.FALSE


def _worth(rule: WrittenRule, scope: Scope) -> Value | None:
    """For `prefer: {lowest: NUMBER}` or `highest`: a number that is higher for a better move."""
    rows = rule.body.parts if rule.body.form == "table" and not scope.session.is_sketch else ()
    if len(rows) != 1 or rows[0].parts[0].word not in ("highest", "lowest"):
        return None
    end, sentence = rows[0].parts
    with scope.session.looking(scope.session.outlook._replace(lowest=end.text == "lowest")):
        value = scope.value(sentence)
    if value.type.sort is Sort.TRUTH:  # a table of one condition is that condition
        return None
    value = scope.one(sentence, "number", value)
    if end.text == "lowest":
        value = builders.each(value, lambda one: builders.arithmetic(Subtract, builders.whole_number(0), one, end.span))
    return builders.cases(all_hold(rule.conditions, scope), value, builders.NONE)


def _is_a_condition(name: Sentence, scope: Scope) -> bool:
    if name.text not in scope.names and name.text not in scope.world.names:
        return False
    try:
        return scope.value(name).type.sort is Sort.TRUTH
    except RulesError:
        return False


def all_hold(conditions: Sequence[WrittenLine], scope: Scope) -> Value:
    result = builders.TRUE
    for condition in conditions:
        result = builders.both(result, scope.condition(condition.value))
    return result


def _naming(written: WrittenLine, name: str, scope: Scope) -> Naming:
    if written.op == "let":
        value = scope.value(written.value)
        return Alias(written.origin, value, Binding(name, value.type))
    value = scope.collection(written.value)
    if written.op == "pick":
        return Pick(written.origin, value, Binding(name, value.type.member()))
    if written.sizes is None:
        return PickSome(written.origin, value, Binding(name, part_of(value.type, 1, limits.PICK_SOME)))
    sizes = how_many(written.sizes, scope)
    return PickSoMany(written.origin, value, Binding(name, part_of(value.type, sizes.type.low, sizes.type.high)), sizes)


def _is_an_amount(line: Pick) -> bool:
    """A range with steps is a constant, if it is fixed."""
    source = line.value
    while isinstance(source, Selection):
        source = source.collection
    is_wide = isinstance(source, Constant) and source.type.size > limits.COLLECTION
    return line.value.type.sort is Sort.NUMBER and (
        is_wide or any(isinstance(it, Steps) for it in source.descendants())
    )


def spelling_of(move: WrittenMove, lines: Sequence[Line], scope: Scope) -> Spelling:
    """With no `reads`, a move is spelt as its name and then what it picks; a `piece` as its `origin`."""
    picks = [line.name for line in move.lines if line.name and line.op in ("pick", "some")]
    fields = [
        Sentence("word", pick.span, _ORIGIN if pick.text == "piece" and _ORIGIN in scope.names else pick.text)
        for pick in picks
    ]
    template = move.reads or ((move.origin.name,), *((field,) for field in fields))
    spelling = spelt(template, scope, move.origin.span, move.secret, any(line.op == "some" for line in move.lines))
    amounts = frozenset(line.binding for line in lines if isinstance(line, Pick) and _is_an_amount(line))
    return replace(spelling, amounts=amounts)


def spelt(template: Template, scope: Scope, span: Span, secret: bool, picks_some: bool = False) -> Spelling:
    """Several values can be a word by themselves, in a move that picks several."""

    def field(sentence: str | Sentence, is_alone: bool) -> str | Value:
        if isinstance(sentence, str):
            return sentence
        value = scope.value(sentence)
        if not (value.type.single or (picks_some and is_alone)):
            cure = "Make it a word by itself." if picks_some else "Pick one of them, or spell their `count of`."
            raise fault("several", sentence.span, f"`{sentence.span.text}` can give several values. {cure}")
        return value

    return Spelling(tuple(tuple(field(part, len(word) == 1) for part in word) for word in template), span, secret)


def default_effect(move: WrittenMove) -> Sentence:
    """With no `do`, a move that has a `piece` and a `target` sends the one to the other."""
    names = {line.name.text: line.name.span for line in move.lines if line.name}
    span = move.origin.span
    if not {"piece", "target"} <= set(names):
        return Sentence("script", span)
    arguments = [
        Sentence("argument", span, role, (Sentence("word", names[name], name),))
        for role, name in (("", "piece"), ("to", "target"))
    ]
    return Sentence("built_in", span, parts=(Sentence("verb", span, "send"), *arguments))


def preferences(rules: Sequence[WrittenRule]) -> tuple[Origin, ...]:
    return tuple(rule.origin for rule in rules if rule.op == "prefer")
