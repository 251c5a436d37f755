"""The verbs that change variables."""

from collections.abc import Callable
from functools import partial

from patamat.dsl import limits
from patamat.dsl.checker import calls
from patamat.dsl.checker.doubts import scripts as doubts
from patamat.dsl.checker.expressions import head_and_keys
from patamat.dsl.checker.nouns import last_roll
from patamat.dsl.checker.scope import Scope
from patamat.dsl.checker.verbs.acts import Act, for_each, let, verb_about
from patamat.dsl.diagnostics import RulesError, already_reported, fault, unknown
from patamat.dsl.model import builders
from patamat.dsl.model.entities import Audience, Kind
from patamat.dsl.model.statements import Append, Assign, Change, Discard, Script
from patamat.dsl.model.symbols import Variable
from patamat.dsl.model.types import Sort, number
from patamat.dsl.model.values import Add, Subtract, Value
from patamat.dsl.parse.sentence_tree import Sentence

verb = partial(verb_about, "Variables")


def variable_named(sentence: Sentence, scope: Scope) -> tuple[Variable, Value | None]:
    head, given = head_and_keys(sentence, scope)
    if die := scope.world.outline.dice.get(head.word or ""):
        last_roll(die, scope)
    variables = {name: variable for name, variable in scope.world.variables.items() if name in scope.world.names}
    if head.word is None or head.text not in variables:
        text = head.span.text
        if text in scope.session.unknown_words:
            raise already_reported()
        if text not in scope.world.names and text not in scope.names:
            scope.session.unknown_words.add(text)
        if declared := scope.world.names.get(text):
            raise fault("wrong-type", head.span, f"`{text}` is {declared.what}, and only a variable can be changed.")
        message = f"`{text}` is not a variable, so it cannot be changed."
        raise unknown("unknown-name", head.span, text, message, variables, "Declare it under `variables`.")
    scope.session.used.add(head.text)
    if (owners := variables[head.text].owners) is not None and "of" not in given:
        raise _whose(head, scope.world.things.kinds(frozenset(owners)))
    whose = calls.variable_owners(head, variables[head.text], given, scope)
    if whose:
        doubts.owners(sentence.span, variables[head.text], whose, scope)
    return variables[head.text], whose


def _whose(name: Sentence, kinds: frozenset[Kind]) -> RulesError:
    cure = f"`{name.text} of ...`"
    if kinds == {Kind.PLAYER}:
        cure = f"`my {name.text}`, or for everybody's `{name.text} of players`"
    return fault("several", name.span, f"The game has several of `{name.text}`. Say whose: {cure}.")


def for_owners(act: Act, variable: Variable, owners: Value | None, body: Callable[[Value | None], Script]) -> Script:
    return body(None) if owners is None else for_each(builders.among(owners, variable.owners or ()), act.span, body)


def viewer_of(act: Act, variable: Variable, owner: Value | None) -> Value:
    """Who sees a secret variable that is not being shown."""
    if variable.seen_by is not Audience.OWNER:
        return builders.NONE
    keeper = builders.lookup(act.world.keeper_of, owner) if owner else builders.NONE
    return keeper if keeper.type.certain else builders.cases(builders.some(keeper), keeper, act.me)


def change(act: Act, kind: type[Change], variable: Variable, value: Value, owner: Value | None = None) -> Script:
    """Sets, appends or discards, and says who may see the variable afterwards."""
    if variable.holds and value.type.sort is Sort.TRUTH:
        raise fault("wrong-type", act.span, f"`{variable.name}` is a list, and conditions make no list.")
    if kind is not Discard:
        act.scope.session.grow(variable, value.type, act.span)
    return (kind(act.span, variable, owner, builders.like(value, variable.type), viewer_of(act, variable, owner)),)


@verb("set VARIABLE to VALUES", "Gives it this value.")
def _set(act: Act, target: Sentence, value: Value) -> Script:
    variable, owners = variable_named(target, act.scope)
    if not variable.holds and not value.type.single:
        message = f"`{variable.name}` holds one value, but here it may get several."
        raise fault("several", act.span, f"{message} Take the `first of` them, or declare how many it `holds`.")
    return let(
        value,
        act.span,
        lambda new: for_owners(act, variable, owners, lambda owner: change(act, Assign, variable, new, owner)),
    )


def _count_on(act: Act, op: str, amount: Value, variable: Variable, owners: Value | None) -> Script:
    if amount.type.sort not in (Sort.NUMBER, Sort.NOTHING) or variable.holds:
        cure = "To keep a list in it, declare how many it `holds`." if op == "add" else "For a list, write `remove`."
        raise fault("wrong-type", act.span, f"I can {op} only numbers here. {cure}")

    begins = variable.begins or variable.owners == () or not variable.declared
    if not begins and variable.name not in act.scope.session.vocabulary.ever_set:
        message = f"`{variable.name}` has no number to begin with. Give it `begins: 0` under `variables`."
        raise fault("missing-key", act.span, message)

    def counted(owner: Value | None) -> Script:
        # Repeating this has no bound, so the type says so at once.
        rises, falls = (amount.type.high > 0, amount.type.low < 0)[:: 1 if op == "add" else -1]
        old = variable.type
        reach = number(-limits.NUMBER if falls else old.low, limits.NUMBER if rises else old.high)
        act.scope.session.grow(variable, reach, act.span)
        return change(
            act,
            Assign,
            variable,
            builders.arithmetic(Add if op == "add" else Subtract, builders.read(variable, owner), amount, act.span),
            owner,
        )

    return for_owners(act, variable, owners, counted)


@verb("add VALUE to VARIABLE", "Adds a number to a number, or a value to the end of a list.")
def _add(act: Act, value: Value, target: Sentence) -> Script:
    variable, owners = variable_named(target, act.scope)
    if not variable.holds:
        return _count_on(act, "add", value, variable, owners)
    return for_owners(act, variable, owners, lambda owner: change(act, Append, variable, value, owner))


verb("subtract NUMBER from VARIABLE", "Makes a number so much smaller.")(
    lambda act, amount, target: _count_on(act, "subtract", amount, *variable_named(target, act.scope))
)


@verb("remove VALUE from VARIABLE", "Takes it out of a list, once.")
def _remove(act: Act, value: Value, target: Sentence) -> Script:
    variable, owners = variable_named(target, act.scope)
    if not variable.holds:
        raise fault("wrong-type", act.span, f"`{variable.name}` is no list. For a number, write `subtract`.")
    if not act.scope.session.compatible(variable.type, value.type):
        describe = act.scope.session.describe
        raise fault(
            "wrong-type", act.span, f"`{variable.name}` holds {describe(variable.type)}, not {describe(value.type)}."
        )
    return for_owners(act, variable, owners, lambda owner: change(act, Discard, variable, value, owner))
