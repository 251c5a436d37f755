"""Where the grammar alone would group a sentence against its reading: regroups it, or refuses it and shows the cure."""

from collections.abc import Iterator

from patamat.dsl.checker import calls
from patamat.dsl.checker.scope import Scope
from patamat.dsl.diagnostics import RulesError, fault
from patamat.dsl.model.types import Sort
from patamat.dsl.model.values import Value
from patamat.dsl.parse.sentence_tree import Sentence, bracketed, right_edge, split_at_in

_NARROWINGS = {"without": "except", "where": "where", "sorted_by": "sorted by"}


def regrouped(sentence: Sentence, scope: Scope) -> Sentence:
    """`count of A except B` counts what is left: a word that sums up reaches over `except`, `where` and `sorted by`."""
    if sentence.form not in _NARROWINGS:
        return sentence

    def pushed(chain: Sentence) -> Sentence | None:
        if chain.form == "phrase" and _ends_in_a_whole(chain, scope):
            *before, last = chain.parts
            return chain.with_parts(*before, last.with_parts(sentence.with_parts(last.parts[0], *sentence.parts[1:])))
        if chain.form not in ("of", "arithmetic", "range"):
            return None
        head, rest = chain.parts
        if chain.form == "of" and calls.whole_roles(head, scope):
            if sentence.form == "without":
                _refuse_arithmetic_after(sentence, chain, sentence.parts[1])
            return chain.with_parts(head, sentence.with_parts(rest, *sentence.parts[1:]))
        inner = pushed(rest)
        if inner and chain.form == "range":
            raise _two_readings(sentence, bracketed(sentence, chain, chain), bracketed(sentence, rest, sentence))
        return inner and chain.with_parts(head, inner)

    return pushed(regrouped(sentence.parts[0], scope)) or sentence


def _ends_in_a_whole(phrase: Sentence, scope: Scope) -> bool:
    """`next from me in players`, and `distance from spot to cells`"""
    head, last = phrase.parts[0], phrase.parts[-1]
    if head.word in scope.world.outline.walks:
        return last.text == "to"
    roles = {last.text, "in"} if split_at_in(last.parts[0]) else {last.text}
    return bool(roles & calls.whole_roles(head, scope))


def _two_readings(sentence: Sentence, one: str, other: str) -> RulesError:
    return fault("grouping", sentence.span, f"This can be read two ways. Write `{one}`, or `{other}`.")


def _refuse_arithmetic_after(sentence: Sentence, word: Sentence, taken: Sentence) -> None:
    """`count of A except B + 1`, and `remainder of A by B + 1`"""
    first = taken
    while first.form == "arithmetic" and first.parts[0].span != first.span:  # a lone minus has no first part
        first = first.parts[0]
    if first is not taken:
        raise _two_readings(sentence, bracketed(sentence, word, first), bracketed(sentence, taken, taken))


def check_phrase(phrase: Sentence, value: Value) -> None:
    """A sign at the end of a call that gives a number may be meant for the result."""
    if value.type.sort is Sort.NUMBER:
        _refuse_arithmetic_after(phrase, phrase, phrase.parts[-1].parts[0])


def check_range(sentence: Sentence, scope: Scope) -> None:
    """`sum of 1..4`"""
    low = sentence.parts[0]
    *_, last = right_edge(low)
    if low.form != "of":
        return
    if last.form == "number" or (calls.whole_roles(low.parts[0], scope) and scope.collection(low.parts[1]).type.single):
        raise _two_readings(sentence, bracketed(sentence, last, sentence), bracketed(sentence, low, low))


def check_exception(sentence: Sentence, whole: Value, scope: Scope) -> None:
    """`cards except jokers in my hand`. In `my pawns except pawns in my yard`, the other reading leaves nothing."""
    taken = sentence.parts[1]
    if taken.form == "within" and not whole.type.things <= scope.collection(taken.parts[0]).type.things:
        raise _two_readings(sentence, bracketed(sentence, sentence, taken.parts[0]), bracketed(sentence, taken, taken))


def check_alternative(sentence: Sentence, right: Value) -> None:
    """`die is 1 or 6`, and `no pawns or stones`"""
    first, second = sentence.parts
    last = first.parts[-1] if first.form in ("either", "both") else first
    if sentence.form != "either" or right.type.sort is Sort.TRUTH:
        return
    if last.form == "comparison" and "than" not in last.text and "at " not in last.text:
        words = f"{last.text} one of" if last.text in ("is", "is not", "are") else last.text
        cure = f"{last.parts[0].span.text} {words} ({last.parts[1].span.text}, {second.span.text})"
    elif last.form in ("some", "nothing"):
        cure = f"{'any' if last.form == 'some' else 'none'} of ({last.parts[0].span.text}, {second.span.text})"
    else:
        return
    raise fault("grouping", sentence.span, f"`or` joins two conditions. Write `{cure}`.")


def meant_narrower(sentence: Sentence, error: RulesError, scope: Scope) -> RulesError:
    """`worth of cards where suit of it is hearts` narrows numbers. Says so, if it makes sense for the cards."""
    if [found.code for found in error.diagnostics] not in (["wrong-type"], ["wrong-call"]):
        return error
    source, session = sentence.parts[0], scope.session
    for tail in _tails(source):
        reported = set(session.unknown_words)
        try:
            scope.value(sentence.with_parts(tail, *sentence.parts[1:]))
        except RulesError as other:
            if any(found.code == "too-large" for found in other.diagnostics):
                return other
            session.unknown_words = reported
            continue
        message = f"`{_NARROWINGS[sentence.form]}` takes all of `{source.span.text}`."
        cure = bracketed(sentence, tail, sentence)
        return fault("grouping", sentence.span, f"{message} For `{tail.span.text}` alone, write `{cure}`.")
    return error


def _tails(chain: Sentence) -> Iterator[Sentence]:
    while chain.form in ("of", "within"):
        chain = chain.parts[1]
        yield chain
