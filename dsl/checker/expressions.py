"""Turns a sentence that gives a value into a typed one."""

import re
from collections.abc import Callable

from patamat.dsl import limits
from patamat.dsl.checker import calls, definitions, grouping, keyed, relations
from patamat.dsl.checker.doubts import values as doubts
from patamat.dsl.checker.near_english import refuse_two_word_name
from patamat.dsl.checker.scope import Scope
from patamat.dsl.checker.signatures import Given, arguments_of, missing_brackets
from patamat.dsl.checker.walks import refuse_walking_backwards
from patamat.dsl.diagnostics import RulesError, fault
from patamat.dsl.model import builders, collection_builders
from patamat.dsl.model.board import run_names
from patamat.dsl.model.entities import Kind
from patamat.dsl.model.types import Sort
from patamat.dsl.model.values import Add, Arithmetic, Divide, Multiply, Subtract, Value, row_of
from patamat.dsl.parse.sentence_tree import Sentence

_ARITHMETIC: dict[str, type[Arithmetic]] = {"+": Add, "-": Subtract, "*": Multiply, "/": Divide}


def resolve(sentence: Sentence, scope: Scope) -> Value:
    sentence = grouping.regrouped(sentence, scope)
    try:
        return _FORMS[sentence.form](sentence, scope)
    except RulesError as error:
        if sentence.form in ("without", "where", "sorted_by"):
            raise grouping.meant_narrower(sentence, error, scope) from None
        raise


def head_and_owner(sentence: Sentence) -> tuple[Sentence, dict[str, Sentence]]:
    """Takes `my X`, `their X` and `X of Y` apart."""
    if sentence.form == "of":
        return sentence.parts[0], {"of": sentence.parts[1]}
    if sentence.form == "mine":
        return sentence.parts[0], {"of": Sentence("word", sentence.span, "me")}
    if sentence.form == "theirs":
        return sentence.parts[0], {"of": Sentence("them", sentence.span, _last_noun(sentence.parts[0]))}
    return sentence, {}


def head_and_keys(sentence: Sentence, scope: Scope) -> tuple[Sentence, dict[str, Sentence]]:
    """The same, and `my X in Y` where the `in` is X's own."""
    if sentence.form == "within":
        head, given = head_and_owner(sentence.parts[0])
        if keyed.takes_in(head, scope):
            return head, {**given, "in": sentence.parts[1]}
    return head_and_owner(sentence)


def _last_noun(nouns: Sentence) -> str:
    return (nouns.parts[-1] if nouns.form == "nouns" else nouns).word or ""


def _called(head: Sentence, given: Given, scope: Scope) -> Value:
    if head.word:
        return calls.call(head, given, scope)
    if head.form == "nouns":
        return _nouns(head, scope, given)
    return calls.belonging(head, scope.value(head), given, scope)


def _owned(sentence: Sentence, scope: Scope) -> Value:
    return _called(*head_and_owner(sentence), scope)


def _phrase(sentence: Sentence, scope: Scope) -> Value:
    head, owner = head_and_owner(grouping.regrouped(sentence.parts[0], scope))
    if head.form == "range" and [argument.text for argument in sentence.parts[1:]] == ["by"]:
        grouping.check_range(head, scope)
        low, high, step = (scope.one(part, "number") for part in (*head.parts, sentence.parts[1].parts[0]))
        if step.type.most and step.type.high < 1:
            raise fault("wrong-type", sentence.parts[1].span, "A range counts up, so its step must be at least 1.")
        return collection_builders.steps(low, high, step, sentence.span)
    if not head.word:
        after, given = sentence.parts[1], {"": sentence.parts[0], **arguments_of(sentence.parts[1:], scope)}
        cure = missing_brackets(given.items(), scope) or "Put brackets round that word's phrase."
        raise fault("grouping", after.span, f"I cannot tell which word `{after.span.text}` belongs to. {cure}")
    given = owner | arguments_of(sentence.parts[1:], scope)
    refuse_walking_backwards(head, given, scope)
    value = calls.call(head, given, scope)
    grouping.check_phrase(sentence, value)
    return value


def _them(sentence: Sentence, scope: Scope) -> Value:
    it = scope.value(Sentence("word", sentence.span, "it"))
    kinds = scope.session.kinds(it)
    if kinds <= {Kind.PLAYER} or not calls.is_said_of_a_player(sentence.text, kinds, scope):
        return it
    return relations.owner_of(it, sentence.span, scope)


def _nouns(sentence: Sentence, scope: Scope, given: Given | None = None) -> Value:
    *adjectives, last = sentence.parts
    if calls.takes_brackets(adjectives[0], scope) and len(adjectives) == 1 and last.form == "group" and not given:
        return calls.call(adjectives[0], {"": last}, scope)
    refuse_two_word_name(sentence, scope)
    narrowing = [scope.value(adjective) for adjective in adjectives]
    result = _called(last, given or {}, scope)
    result = scope.cells_for_ways(result) if result.type.single else result
    for adjective, value in zip(reversed(adjectives), reversed(narrowing), strict=True):
        value = relations.surroundings(result, value, scope)
        if adjective.form == "number" and result.type.sort is Sort.THING:
            message = "A number cannot stand before a noun. Write `deal 2 from deck to ...`, or `count of ... is 2`."
            raise fault("syntax", sentence.span, message)
        if Sort.THING not in (value.type.sort, result.type.sort) and value.type.single and result.type.single:
            message = f"`{adjective.span.text}` and `{last.span.text}` stand side by side. Is a word missing between?"
            raise fault("syntax", sentence.span, message)
        relations.check_comparable(sentence.with_parts(adjective, last), value, result, scope)
        result = builders.common(result, value)
    return result


def _number(sentence: Sentence, scope: Scope) -> Value:
    if len(sentence.text) > 12 or int(sentence.text) > limits.NUMBER:
        raise fault("too-large", sentence.span, f"A number may be {limits.NUMBER:,} at most.")
    span = sentence.span
    if re.fullmatch("[0-9],0[0-9]{2}", span.source.text[max(span.start - 2, 0) : span.end]):
        raise fault("syntax", span, "A comma makes a list. Write a large number without one: `1000`.")
    return builders.whole_number(int(sentence.text))


def _run(sentence: Sentence, scope: Scope) -> Value:
    names = run_names(sentence.text, sentence.span)
    return _joined([Sentence("word", sentence.span, name) for name in names], scope)


def _joined(parts: list[Sentence], scope: Scope) -> Value:
    found = [scope.value(part) for part in parts]
    if len(found) == 1:
        return found[0]
    sort = next((value.type.sort for value in found if value.type.sort is not Sort.NOTHING), Sort.NOTHING)
    for part, value in zip(parts, found, strict=True):
        if value.type.sort is Sort.TRUTH:
            raise fault("wrong-type", part.span, "Conditions make no list. Join them with `and`, or give each a name.")
        if value.type.sort not in (sort, Sort.NOTHING):
            message = "A list has either numbers or things, not both. A table under `define` can give words a number."
            raise fault("wrong-type", part.span, message)
    if any(Kind.CELL in scope.session.kinds(value) for value in found):
        found = [scope.cells_for_ways(value) for value in found]
    return builders.join(found)


def _logic(sentence: Sentence, scope: Scope) -> Value:
    first, second = sentence.parts
    left, right = scope.truth(first), scope.value(second)
    if right.type.sort is not Sort.NOTHING or not scope.session.assumptions:  # a call of itself has no sort at first
        grouping.check_alternative(sentence, right)
    doubts.pair(sentence, scope)
    return (builders.either if sentence.form == "either" else builders.both)(left, scope.expect(second, "truth", right))


def _any(sentence: Sentence, scope: Scope) -> Value:
    calls.refuse_bare_zone(sentence.parts[0], scope)
    collection = scope.collection(sentence.parts[0])
    doubts.presence(sentence, collection, scope)
    return builders.some(collection)


def _cases(sentence: Sentence, scope: Scope) -> Value:
    condition, then, otherwise = scope.truth(sentence.parts[0]), *map(scope.value, sentence.parts[1:])
    if then.type.sort is not otherwise.type.sort and Sort.NOTHING not in (then.type.sort, otherwise.type.sort):
        raise scope.mismatch(sentence.parts[2], otherwise, f"{scope.session.describe(then.type)}, as after `then`,")
    return builders.cases(condition, then, otherwise)


def _narrowed(sentence: Sentence, scope: Scope) -> Value:
    source, name, body = sentence.parts
    collection = scope.collection(source)
    doubts.narrowing(sentence, collection, scope)
    if sentence.form == "where":
        return builders.filtered(collection, lambda one: scope.bind(name, one).truth(body), name.text)
    return builders.ordered(collection, lambda one: _sort_key(body, one, scope.bind(name, one)), body.span, name.text)


def _sort_key(sentence: Sentence, member: Value, scope: Scope) -> Value:
    """Numbers, of which each breaks the ties of those before it. A condition is 0 or 1."""
    zero, parts = builders.whole_number(0), sentence.parts if sentence.form == "group" else (sentence,)
    keys = []
    for part in parts:
        key = scope.value(part)
        if key.type.sort is Sort.TRUTH:
            key = builders.cases(key, builders.whole_number(1), zero)
        # Several numbers that say nothing of the member are a slip, such as `points` for `their points`.
        key = scope.expect(part, "number", key) if member.free & key.free else scope.one(part, "number", key)
        if parts[1:] and key.type.most == 1 and not key.type.certain:
            key = builders.arithmetic(Add, key, zero, part.span)  # it fails on none, where it would drop out
        keys.append(key)
    return builders.join(keys)


def _without(sentence: Sentence, scope: Scope) -> Value:
    whole = scope.collection(sentence.parts[0])
    grouping.check_exception(sentence, whole, scope)
    taken = relations.surroundings(whole, scope.value(sentence.parts[1]), scope)
    relations.check_comparable(sentence, whole, taken, scope)
    return builders.without(whole, taken)


def _within(sentence: Sentence, scope: Scope) -> Value:
    head, given = head_and_keys(sentence, scope)
    if given:
        return calls.call(head, given, scope)
    return relations.within(sentence, scope.collection(sentence.parts[0]), scope.value(sentence.parts[1]), scope)


def _numbers(sentence: Sentence, scope: Scope) -> Value:
    if sentence.form == "range":
        grouping.check_range(sentence, scope)
    left, right = (scope.one(part, "number") for part in sentence.parts)
    doubts.fraction(sentence, scope)
    if sentence.form == "range":
        if (low := row_of(left)) and (high := row_of(right)) and high[0] - low[0] >= limits.COLLECTION:
            raise fault("too-large", sentence.span, f"A range may have {limits.COLLECTION:,} numbers at most.")
        return builders.numbers(left, right, sentence.span)
    return builders.arithmetic(_ARITHMETIC[sentence.text], left, right, sentence.span)


_FORMS: dict[str, Callable[[Sentence, Scope], Value]] = {
    "word": _owned,
    "of": _owned,
    "mine": _owned,
    "theirs": _owned,
    "them": _them,
    "phrase": _phrase,
    "nouns": _nouns,
    "number": _number,
    "run": _run,
    "group": lambda sentence, scope: _joined(list(sentence.parts), scope),
    "list": lambda sentence, scope: _joined(list(sentence.parts), scope),
    "table": lambda sentence, scope: _joined([row.parts[1] for row in sentence.parts], scope),
    "either": _logic,
    "both": _logic,
    "denied": lambda sentence, scope: builders.denied(scope.truth(sentence.parts[0])),
    "some": _any,
    "nothing": lambda sentence, scope: builders.denied(_any(sentence, scope)),
    "comparison": relations.comparison,
    "cases": _cases,
    "line": definitions.line,
    "where": _narrowed,
    "sorted_by": _narrowed,
    "without": _without,
    "within": _within,
    "range": _numbers,
    "arithmetic": _numbers,
}
