"""Checks actions, cards and menus, once for each set of types that they are used with, and hangs the rules on them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import takewhile

from patamat.dsl import limits
from patamat.dsl.checker import moves
from patamat.dsl.checker.doubts import scripts as doubts
from patamat.dsl.checker.lookahead import Trial, unless_tried
from patamat.dsl.checker.nouns import faces, last_roll
from patamat.dsl.checker.scope import Scope
from patamat.dsl.checker.session import Outlook, Session
from patamat.dsl.checker.statements import Scripts
from patamat.dsl.checker.subjects import Subjects
from patamat.dsl.checker.tellings import checked_tellings, with_leg
from patamat.dsl.diagnostics import Origin, Span, already_reported, fault, unknown
from patamat.dsl.model import builders
from patamat.dsl.model.moves import Menu, Move
from patamat.dsl.model.statements import Call, Choose, Discreetly, If, Part, Roll, Routine, Script, Statement
from patamat.dsl.model.symbols import Binding
from patamat.dsl.model.tellings import Telling
from patamat.dsl.model.types import TRUTH, Sort, Type, number
from patamat.dsl.model.values import IsStuck, Ref, Value, row_of
from patamat.dsl.parse.game_tree import Written, WrittenDie, WrittenMenu, WrittenMove, WrittenRule
from patamat.dsl.parse.sentence_tree import Sentence

_EXACT_VERSIONS = 3  # of one routine; further ones take any number
_MOST_VERSIONS = 200


class Routines:
    def __init__(self, session: Session, subjects: Subjects) -> None:
        self.session, self.subjects = session, subjects
        self.scripts = Scripts(self)
        #: By whether they are for moves that are only tried, and by the types of their names.
        self.versions: dict[tuple[Origin, bool], dict[tuple[tuple[str, Type], ...], Routine]] = {}
        self.unchecked: list[Callable[[], None]] = []
        session.stuck = self.stuck

    def finish(self) -> list[Routine]:
        """Bodies wait here, so that a long chain of actions does not nest the checker's own calls."""
        while self.unchecked:
            with self.session.faults.caught():
                self.unchecked.pop(0)()
        return [routine for (_, tried), versions in self.versions.items() if not tried for routine in versions.values()]

    def part(self, origin: Origin, body: Script, scope: Scope, *also: Origin, condition: Value = builders.TRUE) -> Part:
        """A named part of the rules, with the rules that react to it."""
        rules = self.subjects.rules_on(origin, *also)

        def reactions(op: str) -> tuple[Part, ...]:
            return tuple(statement for rule in rules if rule.op == op for statement in self.reaction(rule, scope))

        before, instead, after = map(reactions, ("before", "instead", "after"))
        never_runs = row_of(condition) == (0,) or any(row_of(rule.condition) == (1,) for rule in instead)
        if never_runs and self.session.outlook.in_effect:
            body = ()  # so that the secrets in what `looking-ahead` leaves out do not count
        if not self.session.outlook.in_effect:
            instead = tuple(with_leg(rule, origin, scope) for rule in instead)
        return Part(origin.span, origin, condition, body, before, instead, after, self.told(origin, scope))

    def told(self, origin: Origin, scope: Scope) -> tuple[Telling, ...]:
        """Nothing is told of a move that is only tried."""
        written = () if self.session.outlook.in_effect else self.subjects.tellings.get(origin, ())
        return checked_tellings(written, scope)

    def reaction(self, rule: WrittenRule, scope: Scope) -> tuple[Part, ...]:
        with self.session.faults.caught():
            inner = scope.entering(rule.origin, rule.origin.span)
            condition = builders.FALSE
            with self.session.faults.caught():
                condition = moves.all_hold(rule.conditions, inner)
            return (self.part(rule.origin, self.scripts.script(rule.body, inner), inner, condition=condition),)
        return ()

    def with_rules(self, signature: str, body: Script, scope: Scope) -> Script:
        """A built-in verb, with the rules that react to it. Those rules can say it without setting themselves off."""
        verb = self.subjects.verbs.get(signature)
        if verb is None or any(rule.origin in scope.within for rule in self.subjects.rules_on(verb)):
            return body
        return (self.part(verb, body, scope),)

    def step(self, written: Written, scope: Scope) -> Part:
        inner = scope.entering(written.origin, written.origin.span)
        return self.part(written.origin, self.scripts.script(written.body, inner), inner)

    def taken_names(self, origin: Origin, scope: Scope, span: Span) -> dict[str, Value]:
        taken = {"me": scope.me(span)}
        for name in sorted(self.subjects.needs[origin] & set(scope.names) - {"it"}):
            value = scope.names[name]
            if value is None:
                raise already_reported()
            taken[name] = value
        return taken

    def invoke(
        self, origin: Origin, arguments: Mapping[str, Value], scope: Scope, span: Span, body: Callable[[Scope], Script]
    ) -> Script:
        is_tried = self.session.outlook.in_effect
        versions = self.versions.setdefault((origin, is_tried), {})
        types = {name: self.session.widened(value.type) for name, value in arguments.items()}
        if len(versions) >= _EXACT_VERSIONS and tuple(types.items()) not in versions:
            types = {name: _any_size(type) for name, type in types.items()}
        key = tuple(types.items())
        if key not in versions:
            if len(versions) > _MOST_VERSIONS:
                raise fault("too-large", span, f"`{origin.name}` is used with too many different sorts of value.")
            routine = versions[key] = Routine(origin, tuple(Binding(name, type) for name, type in key))
            callers = tuple(caller for caller in scope.within if caller.kind in ("move", "step"))[-1:]
            names = {binding.name: builders.ref(binding) for binding in routine.parameters}
            inner = Scope(self.session, names, tuple(caller._replace(span=span) for caller in callers))

            def check() -> None:
                with self.session.looking(Outlook(is_tried)):
                    routine.body = body(inner.entering(origin, span))

            self.session.trials += [routine] * is_tried
            self.unchecked.append(check)
        return (Call(span, versions[key], tuple(arguments.values())),)

    def call(self, action: Written, arguments: Sequence[Value], scope: Scope, span: Span) -> Script:
        for name, value in zip(action.parameters.values(), arguments, strict=True):
            scope.bind(name, value)
        named = {name.text: value for name, value in zip(action.parameters.values(), arguments, strict=True)}
        return self.run(action, named, scope, span)

    def run(self, written: Written, named: Mapping[str, Value], scope: Scope, span: Span) -> Script:
        def body(inner: Scope) -> Script:
            return (self.part(written.origin, self.scripts.script(written.body, inner), inner),)

        return self.invoke(
            written.origin, {**self.taken_names(written.origin, scope, span), **named}, scope, span, body
        )

    def perform(self, card: Value, scope: Scope, span: Span) -> Script:
        branches: list[Statement] = []
        for name, written in scope.world.outline.cards.items():
            if ids := card.type.things & set(scope.world.families[name]):
                this = replace(card, type=card.type._replace(things=frozenset(ids)))
                # A kind of card that is itself called `card` is the one name that does not hide this one.
                named = {"card": this} if "card" not in scope.world.names or "card" in scope.world.families else {}
                test = builders.member(card, builders.things(sorted(ids)))
                branches.append(If(span, test, self.run(written, named, scope, span)))
        idle = "None of the cards that this can perform has a `do`, so it does nothing."
        self.session.weigh("no-effect", span, idle if card.type.things and not branches else None)
        return (Discreetly(span, card, tuple(branches)),) if branches else ()

    def roll(self, die: WrittenDie, scope: Scope, span: Span) -> Script:
        sides = faces(die, scope, span)
        face = Binding("face", sides.type.member())
        template = die.reads or (("roll",), (Sentence("word", span, "#face"),))
        inner = scope.with_names(**{"#face": builders.ref(face)}).implying(face=builders.ref(face))
        spelling = moves.spelt(template, inner, die.origin.span, die.secret)
        doubts.faces(die, sides, face, spelling, scope)
        rolled = Roll(span, scope.me(span), sides, die.origin, last_roll(die, scope), face, spelling)
        rolled.questions = self.told(die.origin, scope)
        script = unless_tried((rolled,), scope, span)
        return (self.part(die.origin, script, scope),) if self.subjects.rules_on(die.origin) else script

    def choose(self, menu: Sentence, scope: Scope) -> Script:
        menus, text = scope.world.outline.menus, menu.span.text
        if menu.word is None or text not in menus:
            message = f"There is no menu `{text}` to choose from."
            raise unknown(
                "unknown-name", menu.span, text, message, menus, "Moves stand under `moves`, or in one of the `menus`."
            )
        written = menus[text]
        if stop := unless_tried((), scope, menu.span):
            return stop

        def body(inner: Scope) -> Script:
            me, (checked, effects) = inner.me(menu.span), self.menu(written, inner, True)
            return (Choose(menu.span, me, checked, effects, self.told(written.origin, inner)),)

        return self.invoke(written.origin, self.taken_names(written.origin, scope, menu.span), scope, menu.span, body)

    def stuck(self, player: Value, scope: Scope, span: Span) -> Value:
        written = scope.world.outline.menus.get("moves")
        if written is None:
            raise fault("unknown-name", span, "`stuck` needs `moves`, and this game has none.")
        asking = Origin("word", "stuck", written.origin.span)
        if asking in scope.within:
            raise fault("circular", span, "`stuck` asks which moves are legal, so no condition of `moves` can use it.")
        taken = self.taken_names(written.origin, scope.with_names(me=player), span)
        names = {name: builders.ref(Binding(name, value.type)) for name, value in taken.items()}
        inner = Scope(self.session, names).entering(asking, span)
        return IsStuck(TRUTH, self.menu(written, inner, False)[0], tuple(taken.values()))

    def menu(
        self, written: WrittenMenu, scope: Scope, with_effects: bool, up_to: Origin | None = None
    ) -> tuple[Menu, tuple[Part, ...]]:
        """`up_to` is a `prefer` that tries the moves that it covers. No later `prefer` applies to those."""
        checked, effects = [], list[Part]()
        rules = self.subjects.rules_on(written.origin, *(move.origin for move in written.moves))
        # A `prefer` never takes the last move away, so `stuck` needs none.
        preferences = tuple(takewhile(lambda rule: rule != up_to, moves.preferences(rules))) if with_effects else ()

        @cache
        def further(rule: Origin) -> Choose:
            return Choose(rule.span, scope.me(rule.span), *self.menu(written, scope, True, rule))

        for move in written.moves:
            with self.session.faults.caught():
                rules = self.subjects.rules_on(move.origin, written.origin)
                if up_to and all(rule.origin != up_to for rule in rules):
                    continue
                rules = [rule for rule in rules if rule.op == "forbid" or rule.origin in preferences]
                inner, effect_in = scope.entering(move.origin, move.origin.span), partial(self.effect, move, written)
                lines, inner = moves.lines_of(move, rules, inner, partial(Trial, effect=effect_in, further=further))
                with self.session.looking(Outlook(in_effect=bool(up_to))):
                    effect = [effect_in(inner)] if with_effects else []
                checked.append(Move(move.origin, lines, moves.spelling_of(move, lines, inner)))
                effects += effect
                for part in effect if not up_to else ():
                    doubts.picks(move, checked[-1], part, scope)
        parameters = tuple(value.binding for value in scope.names.values() if isinstance(value, Ref))
        return Menu(written.origin, parameters, tuple(checked), preferences), tuple(effects)

    def effect(self, move: WrittenMove, menu: WrittenMenu, scope: Scope) -> Part:
        scope = scope._replace(within=tuple(origin for origin in scope.within if origin.kind != "word"))
        return self.part(
            move.origin, self.scripts.script(move.do or moves.default_effect(move), scope), scope, menu.origin
        )


def _any_size(type: Type) -> Type:
    if type.sort is Sort.NUMBER:
        type = type._replace(low=number().low, high=number().high)
    return type if type.single else type._replace(most=limits.COLLECTION, certain=False, distinct=False)
