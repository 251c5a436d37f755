"""Calls an author's definition, and reads one that has lines of its own."""

from collections.abc import Sequence

from patamat.dsl.checker import recursion
from patamat.dsl.checker.doubts.values import way_as_one
from patamat.dsl.checker.reuse import body_of
from patamat.dsl.checker.scope import Scope
from patamat.dsl.checker.signatures import Given, fitted, written_as, wrong_call
from patamat.dsl.diagnostics import fault
from patamat.dsl.model import builders, collection_builders
from patamat.dsl.model.types import Sort
from patamat.dsl.model.values import Value
from patamat.dsl.parse.game_tree import Written
from patamat.dsl.parse.sentence_tree import Sentence


def called_with(name: Sentence, written: Written, given: Given, scope: Scope) -> Value:
    """It is worked out for each member of what it takes, unless its heading says `some`."""
    is_again = recursion.is_within_itself(written, scope)
    inner = scope if is_again else scope.entering(written.origin, name.span)
    arguments = fitted(given, written.parameters)
    if arguments is None:
        raise wrong_call(name, given, [written_as(name.text, written.parameters)], scope)
    roles = list(written.parameters)
    sources = {role: (scope.collection if role in written.wholes else scope.value)(arguments[role]) for role in roles}

    def read(taken: Sequence[Value]) -> Value:
        bound = inner
        for parameter, value in zip(written.parameters.values(), taken, strict=True):
            bound = bound.bind(parameter, value)
        return body_of(written, bound)

    def take(*taken: Value) -> Value:
        if len(taken) < len(roles):
            role = roles[len(taken)]
            give = collection_builders.named if role in written.wholes else builders.each
            return give(sources[role], lambda value: take(*taken, value))
        if is_again:
            return recursion.again(written, taken, name.span, scope)
        if written.origin.name in scope.session.vocabulary.words_under(written.origin):
            return recursion.first_call(written, taken, read, scope)
        return read(taken)

    result = take()
    for role in (role for role in roles if role not in written.wholes):
        way_as_one(written, role, arguments[role], sources[role], result.type, scope)
        if result.type.sort is Sort.TRUTH:
            scope.one(arguments[role], "value", sources[role])
    return result


def line(sentence: Sentence, scope: Scope) -> Value:
    """A `let`, a `pick` or an `if`. Its last part is all the lines below it."""
    *said, below = sentence.parts
    if sentence.text == "if":
        return builders.cases(scope.truth(said[0]), scope.value(below), builders.NONE)
    name, source, *sizes = said

    def rest(value: Value) -> Value:
        return scope.bind(name, value).value(below)

    if sentence.text == "let":
        return collection_builders.named(scope.value(source), rest, name.text)
    whole = scope.collection(source)
    if sentence.text == "pick":
        return builders.each(whole, rest)
    return collection_builders.each_part(whole, how_many(sizes[0], scope) if sizes else None, rest, name.text)


def how_many(sentence: Sentence, scope: Scope) -> Value:
    """The sizes of `pick 3 NAME`."""
    word = sentence.word
    if word and not any(word in names for names in (scope.names, scope.world.names)):
        message = f"Before its name, `pick` takes `some` or a number, as in `pick 3 NAME`, but not `{word}`."
        raise fault("unknown-name", sentence.span, f"{message} For just one, write `pick NAME`.")
    return builders.different(scope.expect(sentence, "number"))
