"""Finds what is kept for each of some things, or for each pair: `column of 3`, and `my entry in box`."""

from patamat.dsl.checker.scope import Scope
from patamat.dsl.checker.signatures import Given, wrong_call
from patamat.dsl.diagnostics import fault
from patamat.dsl.model import builders
from patamat.dsl.model.entities import Kind
from patamat.dsl.model.symbols import Variable
from patamat.dsl.model.values import Value, row_of
from patamat.dsl.model.world import Keyed
from patamat.dsl.parse.sentence_tree import Sentence, split_at_in

_ROLES = ("of", "in")


def keyed_named(word: str | None, scope: Scope) -> Keyed | None:
    declared = scope.world.names.get(word or "")
    if declared and isinstance(declared.meaning, Keyed):
        return declared.meaning
    return scope.world.pairs.get(word or "")


def takes_in(name: Sentence, scope: Scope) -> bool:
    """Whether an `in` or `on` straight after the name is its own: it is kept for pairs, or defined so."""
    keyed, definition = keyed_named(name.word, scope), scope.world.outline.definitions.get(name.word or "")
    return bool((keyed and len(keyed.keys) == 2) or (definition and "in" in definition.parameters))


def found(name: Sentence, keyed: Keyed, given: Given, scope: Scope) -> Value:
    """A key that the sentence leaves out stands for all of its values."""
    said = _keys(name, keyed, given, scope)
    return builders.lookup(keyed.table, *(key or every for key, every in zip(said, keyed.keys, strict=True)))


def truth(name: Sentence, variable: Variable, given: Given, scope: Scope) -> Value:
    """`door of cell on way` is true or false. With one of the two left out, it gives those of which it is true."""
    keyed = scope.world.pairs[variable.name]
    first, second = _keys(name, keyed, given, scope)

    def holds(one: Value, other: Value) -> Value:
        return builders.read(variable, builders.lookup(keyed.table, one, other))

    if first and second:
        if not (first.type.single and second.type.single):
            raise fault("several", name.span, f"`{name.text}` is true or false of one pair, but these can be several.")
        return holds(first, second)
    if first:
        return builders.filtered(keyed.keys[1], lambda other: holds(first, other))
    if second:
        return builders.filtered(keyed.keys[0], lambda one: holds(one, second))
    raise wrong_call(name, given, [f"{name.text} of ... in ..."], scope)


def _keys(name: Sentence, keyed: Keyed, given: Given, scope: Scope) -> list[Value | None]:
    roles = _ROLES[: len(keyed.keys)]
    if "in" in roles and set(given) == {"of"} and (split := split_at_in(given["of"])):
        given = dict(zip(roles, split, strict=True))
    if not set(given) <= set(roles):
        raise wrong_call(name, given, [" ".join([name.text, *(f"{role} ..." for role in roles)])], scope)
    return [
        _key(name, role, given[role], every, scope) if role in given else None
        for role, every in zip(roles, keyed.keys, strict=True)
    ]


def _key(name: Sentence, role: str, sentence: Sentence, every: Value, scope: Scope) -> Value:
    session, value = scope.session, scope.value(sentence)
    if session.kinds(every) == {Kind.CELL}:
        value = scope.cells_for_ways(value)
    if not session.compatible(value.type, every.type):
        wanted = f"{session.describe(every.type.member())} after `{name.text} {'of ... in' if role == 'in' else role}`"
        cure = scope.cure(sentence, value, "cell") if session.kinds(every) == {Kind.CELL} else ""
        raise scope.mismatch(sentence, value, wanted, cure)
    if sentence.form == "number" and row_of(every) and row_of(value)[0] not in row_of(every):
        raise fault("wrong-type", sentence.span, f"There is no `{name.text}` for {sentence.text}.")
    return builders.like(value, every.type)
