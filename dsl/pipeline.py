"""The stages from merged rules to a checked game, in order."""

from collections.abc import Mapping, Sequence
from weakref import WeakKeyDictionary

from patamat.dsl import limits
from patamat.dsl.checked_game import CheckedGame, Formula
from patamat.dsl.checker import expressions
from patamat.dsl.checker.declare.order import declare_all
from patamat.dsl.checker.routines import Routines
from patamat.dsl.checker.scope import Scope
from patamat.dsl.checker.session import Session
from patamat.dsl.checker.shadowing import refuse_hiding
from patamat.dsl.checker.subjects import Subjects
from patamat.dsl.checker.unreached import check_every_word
from patamat.dsl.diagnostics import Diagnostic, RulesError, fault
from patamat.dsl.examples.example_checker import check_claims, check_example
from patamat.dsl.examples.example_reader import Example
from patamat.dsl.merge.layers import Layer
from patamat.dsl.merge.merger import alone
from patamat.dsl.merge.rules import Rules
from patamat.dsl.model.world import OptionValue, World
from patamat.dsl.parse.game_tree import Written
from patamat.dsl.parse.outline import outline
from patamat.dsl.parse.tellings import tellings_of
from patamat.dsl.read.nodes import Block

#: What does not depend on the players and options is worked out once for each game.
_SUBJECTS: WeakKeyDictionary[Block, Subjects] = WeakKeyDictionary()
_EXACT_PASSES = 3  # after these, a variable whose type still grows takes all values of its kind


def type_check(
    rules: Rules,
    players: int | None = None,
    options: Mapping[str, OptionValue] | None = None,
    examples: Sequence[Example] = (),
) -> CheckedGame:
    try:
        return _check(rules, players, options or {}, examples)
    except RecursionError:
        raise fault("too-large", rules.root.span, "This game's sentences rest on each other too deeply.") from None
    except RulesError as error:
        raise type(error)(_without_echoes(error.diagnostics)) from None


def _check(
    rules: Rules, players: int | None, options: Mapping[str, OptionValue], examples: Sequence[Example]
) -> CheckedGame:
    subjects, declaring = _begin(rules)
    try:
        declare_all(declaring, rules.root, players, options)
        # A variable's type follows from every sentence that sets it, so the game is read until no type grows.
        for passes in range(limits.PASSES):
            session = declaring.anew()
            session.is_sketch, session.widen = passes == 0, passes >= _EXACT_PASSES
            checked = _check_once(rules, session, subjects, examples)
            if not (session.grew or session.is_sketch) or session.parts > limits.SENTENCE_PARTS:
                session.faults.raise_any()
                check_every_word(session)
                return checked
        raise fault("too-large", rules.root.span, "This game's variables are set from each other in too long a chain.")
    finally:
        refuse_hiding(rules, declaring.hidings.values(), _declared_in)  # any other fault may follow from this one


def _begin(rules: Rules) -> tuple[Subjects, Session]:
    if rules.root not in _SUBJECTS:
        turn = rules.root.entry("turn") or next(iter(rules.root.entries), None)
        _SUBJECTS[rules.root] = Subjects(
            outline(rules.root), turn.key.span if turn else rules.root.span, tellings_of(rules)
        )
    subjects = _SUBJECTS[rules.root]
    world = World(subjects.outline, tuple(layer.source for layer in rules.layers))
    return subjects, Session(world, subjects.vocabulary, expressions.resolve)


def _declared_in(layer: Layer) -> set[str]:
    rules = alone(layer)
    _, session = _begin(rules)
    declare_all(session, rules.root, None, {})
    return {*session.world.names, *session.world.outline.actions}


def _without_echoes(diagnostics: Sequence[Diagnostic]) -> list[Diagnostic]:
    """A wrong declaration, or a missing key over many lines, is reported where it first shows."""
    first: dict[str, Diagnostic] = {}
    for diagnostic in diagnostics:
        first.setdefault(diagnostic.message.partition(", but found ")[0], diagnostic)
    return list(first.values())


def _check_once(rules: Rules, session: Session, subjects: Subjects, examples: Sequence[Example]) -> CheckedGame:
    written, routines = session.world.outline, Routines(session, subjects)
    me, scope = Scope(session).for_a_player()

    def formulas(group: Sequence[Written]) -> list[Formula]:
        found = []
        for formula in () if session.is_sketch else group:
            with session.faults.caught():
                wanted = "player" if formula.origin.name == "next-player" else "number"
                inner = scope.entering(formula.origin, formula.origin.span)
                found.append(Formula(formula.origin, inner.one(formula.body, wanted)))
        return found

    setup = tuple(routines.step(step, scope) for step in written.setup.values())
    turn = routines.part(subjects.turn, tuple(routines.step(step, scope) for step in written.turn.values()), scope)
    named = {formula.origin.name: formula for formula in formulas(list(written.formulas.values()))}
    ranking = tuple(formulas(written.ranking))
    routines.finish()
    used, reached = frozenset(session.used), frozenset(session.reached)
    doubts = tuple(dict.fromkeys(session.doubts))
    checked_examples = tuple(check_example(each, Scope(session), routines) for each in examples if not each.always)
    claims = tuple(claim for example in examples for claim in check_claims(example, scope))
    return CheckedGame(
        rules,
        session.world,
        session.vocabulary,
        me,
        setup,
        turn,
        tuple(routines.finish()),
        tuple(session.trials),
        tuple(session.aspects.values()),
        named,
        ranking,
        checked_examples,
        claims,
        used,
        reached,
        doubts,
    )
