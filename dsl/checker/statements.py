"""Turns scripts into typed statements."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Protocol

from patamat.dsl.checker.doubts import scripts as doubts
from patamat.dsl.checker.doubts.values import way_as_one
from patamat.dsl.checker.near_english import meant_statement
from patamat.dsl.checker.scope import Scope
from patamat.dsl.checker.signatures import Given, Parameter, Word, arguments_of, fitted, written_as, wrong_call
from patamat.dsl.checker.unknown import unknown_verb
from patamat.dsl.checker.verbs import VERBS
from patamat.dsl.checker.verbs.acts import Act, Callees, for_each, is_the_supply, let
from patamat.dsl.diagnostics import RulesError, Span, fault
from patamat.dsl.model import builders
from patamat.dsl.model.entities import ITEMS
from patamat.dsl.model.statements import If, Script, Statement, While
from patamat.dsl.model.types import Sort
from patamat.dsl.model.values import Constant, Node, Value
from patamat.dsl.parse.game_tree import Written
from patamat.dsl.parse.sentence_tree import Sentence, without_last_word


class Actions(Callees, Protocol):
    def call(self, action: Written, arguments: Sequence[Value], scope: Scope, span: Span) -> Script: ...
    def with_rules(self, signature: str, body: Script, scope: Scope) -> Script: ...


class Scripts:
    def __init__(self, callees: Actions) -> None:
        self.callees = callees

    def script(self, sentence: Sentence, scope: Scope) -> Script:
        return self.sequence(sentence.parts if sentence.form == "script" else (sentence,), scope)

    def sequence(self, sentences: Sequence[Sentence], scope: Scope) -> Script:
        done: list[Statement] = []
        for index, sentence in enumerate(sentences):
            if sentence.form == "let":
                return (*done, *self.named(sentence, sentences[index + 1 :], scope))
            with scope.session.faults.caught():
                script = self.statement(sentence, scope)
                following = sentences[index + 1 : index + 2]
                doubts.after_a_jump(sentence, script, following, scope)
                doubts.twice(sentence, script, following, scope)
                done += script
        return tuple(done)

    def named(self, sentence: Sentence, rest: Sequence[Sentence], scope: Scope) -> Script:
        name, value = sentence.parts
        doubts.last_let(sentence, rest, scope)
        try:
            found = scope.value(value)
            return let(found, sentence.span, lambda known: self.sequence(rest, scope.bind(name, known)), name.text)
        except RulesError as error:
            scope.session.faults.add(error)
            return self.sequence(rest, scope.with_names(**{name.text: None}))

    def statement(self, sentence: Sentence, scope: Scope) -> Script:
        parts, span = sentence.parts, sentence.span
        if sentence.form == "action":
            try:
                return self.action(sentence, scope)
            except RulesError as error:
                raise meant_statement(sentence, scope) or error from None
        if sentence.form == "built_in":
            return self.built_in(sentence, scope)
        if sentence.form == "for_each":
            name, source, body = parts
            with _clause_after(body, source):
                members = scope.collection(source)
            return self.repeated(sentence, members, name.text, partial(scope.bind, name))
        if sentence.form == "acting_as":
            players = builders.among(scope.expect(parts[0], "player"), scope.world.seats)
            _refuse_several_winners(sentence, players, scope)
            return self.repeated(sentence, players, "me", lambda player: scope.with_names(me=player))
        condition = builders.FALSE
        with scope.session.faults.caught(), _clause_after(parts[1], parts[0]):
            condition = scope.condition(parts[0])
        condition = builders.denied(condition) if sentence.form == "unless" else condition
        then, otherwise = self.script(parts[1], scope), self.script(parts[2], scope) if parts[2:] else ()
        if sentence.form == "repeat_while":
            return (While(span, condition, then),)
        if isinstance(condition, Constant):
            return then if condition.row[0] else otherwise
        return (If(span, condition, then, otherwise),)

    def repeated(self, sentence: Sentence, members: Value, name: str, scope_for: Callable[[Value], Scope]) -> Script:
        def body(member: Value) -> Script:
            scope = scope_for(member)
            script = self.script(sentence.parts[-1], scope)
            doubts.repetition(sentence, members, script, scope)
            return script

        return for_each(members, sentence.span, body, name)

    def action(self, sentence: Sentence, scope: Scope) -> Script:
        name, given = sentence.parts[0], arguments_of(sentence.parts[1:], scope)
        if written := scope.world.outline.actions.get(name.text):
            if name.text in VERBS:
                scope.session.note_hiding(name, written.origin.span)
            arguments = fitted(given, written.parameters)
            if arguments is None:
                raise wrong_call(name, given, [written_as(name.text, written.parameters)], scope)

            def build(act: Act, *taken: Value) -> Script:
                for role, value in zip(written.parameters, taken, strict=True):
                    way_as_one(written, role, arguments[role], value, None, scope)
                return self.callees.call(written, taken, act.scope, sentence.span)

            parameters = {role: Parameter("value", role in written.wholes) for role in written.parameters}
            return self.spread(Word(name.text, "", build), parameters, arguments, scope, sentence.span)
        return self.built_in(sentence, scope)

    def built_in(self, sentence: Sentence, scope: Scope) -> Script:
        name, given = sentence.parts[0], arguments_of(sentence.parts[1:], scope)
        if name.text not in VERBS:
            raise unknown_verb(name, scope, VERBS)
        for word in VERBS[name.text]:
            rest = _without_particles(given, word.particles)
            if rest is not None and (arguments := fitted(rest, word.parameters)) is not None:
                body = self.spread(word, word.parameters, arguments, scope, sentence.span)
                return self.callees.with_rules(word.signature, body, scope)
        raise wrong_call(name, given, [word.signature for word in VERBS[name.text]], scope)

    def spread(
        self, word: Word[Script], parameters: dict[str, Parameter], given: Given, scope: Scope, span: Span
    ) -> Script:
        """An action is done once for each member of its object, and not at all if something that it needs is none."""
        roles = list(parameters)

        def take(taken: list[Value | Sentence], scope: Scope) -> Script:
            if len(taken) == len(roles):
                return word.build(Act(scope, span, self.callees), *taken)
            role = roles[len(taken)]
            parameter, sentence = parameters[role], given[role]
            if parameter.wanted == "name":
                return take([*taken, sentence], scope)
            value = scope.expect(sentence, parameter.wanted)
            if parameter.whole:
                return take([*taken, value], scope)
            doubts.argument(sentence, word.name, scope)
            if role == "":
                return for_each(value, span, lambda one: take([*taken, one], scope.with_names(it=one)))
            sent = taken[0] if taken else None
            if (
                isinstance(sent, Node)
                and sent.type.sort is Sort.THING
                and scope.session.kinds(sent) <= ITEMS
                and is_the_supply(value, scope)
            ):
                value = builders.lookup(scope.world.supply_of, scope.expect(given[roles[0]], "item", sent))
            return for_each(scope.one(sentence, "value", value), span, lambda one: take([*taken, one], scope))

        return take([], scope)


@contextmanager
def _clause_after(body: Sentence, clause: Sentence) -> Iterator[None]:
    """English lets a clause use the name of a `for each` before it. Here the later clause is the outer one."""
    try:
        yield
    except RulesError as error:
        if body.form == "for_each" and body.span.start < clause.span.start:
            name = body.parts[0].text
            for found in error.diagnostics:
                if found.code == "name-not-here" and found.span.text == name:
                    message = f"The last clause is the outermost, so `{name}` is not known here yet."
                    raise fault(found.code, found.span, f"{message} Put `for each {name} in ...` last.") from None
        raise


def _refuse_several_winners(acting: Sentence, players: Value, scope: Scope) -> None:
    who, body = acting.parts
    said = body.parts[-1] if body.form == "script" and body.parts else body
    verb = said.parts[0].text if said.form == "action" else None
    partners = any(players.type.things <= set(team) for team in scope.world.teams.values())
    if verb == "win" and verb not in scope.world.outline.actions and not (players.type.single or partners):
        message = f"`win` ends the game, so only the first of `{who.span.text}` would win."
        raise fault("several", who.span, f"{message} For a shared win, write `rank ({who.span.text}) next`.")


def _without_particles(given: Given, particles: list[str]) -> Given | None:
    rest = dict(given)
    for particle in reversed(particles):
        found, shorter = without_last_word(rest.pop(""), particle) if "" in rest else (False, None)
        if not found:
            return None
        if shorter:
            rest[""] = shorter
    return rest
