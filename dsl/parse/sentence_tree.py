"""Sentences as they were written, before any name is resolved."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from patamat.dsl.diagnostics import Span, fault
from patamat.dsl.read.nodes import RESERVED_KEYS, Scalar

PREPOSITIONS = ("from", "to", "by", "at", "with", "along", "through")
KEYWORDS = frozenset(
    {
        *PREPOSITIONS,
        *("if", "then", "else", "unless", "while", "as", "for", "each", "let", "be", "or", "and", "not", "any", "no"),
        *("is", "are", "in", "on", "of", "my", "their", "where", "called", "sorted", "except"),
        *("me", "it", "none", "true", "false", "usual"),
    }
)
WORD = re.compile(r"\w+(-\w+)*")


@dataclass(frozen=True, eq=False)
class Sentence:
    """One node of a parsed sentence. `form` is the grammar's name for it, and says what `parts` are."""

    form: str
    span: Span
    text: str = ""
    parts: tuple["Sentence", ...] = ()

    def walk(self) -> Iterator["Sentence"]:
        pending = [self]
        while pending:
            sentence = pending.pop()
            yield sentence
            pending += reversed(sentence.parts)

    def with_parts(self, *parts: "Sentence") -> "Sentence":
        return replace(self, parts=parts, span=parts[0].span.through(parts[-1].span))

    @property
    def word(self) -> str | None:
        return self.text if self.form == "word" else None


class Heading(NamedTuple):
    """The key of a definition, an action or a walk: `land runner at cell`."""

    name: str
    span: Span
    #: Each parameter by its preposition. A verb's object has the preposition "".
    parameters: dict[str, Sentence]
    #: The prepositions after which it says `some`, and so takes a whole collection.
    wholes: frozenset[str]


def is_number(word: str) -> bool:
    return word.isascii() and word.isdigit()


def check_name(name: str, span: Span) -> str:
    if name in KEYWORDS or name in RESERVED_KEYS:
        raise fault("reserved-name", span, f"`{name}` is a word of the language itself. Choose another name.")
    if not WORD.fullmatch(name) or is_number(name):
        message = f"`{name}` cannot be a name. A name is one word of letters, digits, `_` and `-`, and no plain number."
        raise fault("syntax", span, message)
    return name


def name_of(key: Scalar) -> str:
    return check_name(key.text, key.span)


def right_edge(sentence: Sentence) -> Iterator[Sentence]:
    """The sentence, its last part, that one's last part, and so on, short of what is in brackets."""
    yield sentence
    while sentence.parts and sentence.form not in ("group", "list", "table"):
        sentence = sentence.parts[-1]
        yield sentence


def bracketed(sentence: Sentence, first: Sentence, last: Sentence) -> str:
    """The sentence's text, with brackets from one of its parts to another."""
    text, whole = sentence.span.source.text, sentence.span
    start, end = first.span.start, last.span.end
    return " ".join(f"{text[whole.start : start]}({text[start:end]}){text[end : whole.end]}".split())


def split_at_in(sentence: Sentence) -> tuple[Sentence, Sentence] | None:
    """Cuts `a of b on c` at its first `in` or `on`, into `a of b` and `c`."""
    if sentence.form == "within":
        return sentence.parts[0], sentence.parts[1]
    if sentence.form == "of" and (split := split_at_in(sentence.parts[1])):
        return sentence.with_parts(sentence.parts[0], split[0]), split[1]
    if sentence.form in ("without", "where", "sorted_by", "range") and (split := split_at_in(sentence.parts[0])):
        return split[0], sentence.with_parts(split[1], *sentence.parts[1:])
    if sentence.form in ("range", "arithmetic") and (split := split_at_in(sentence.parts[1])):
        return sentence.with_parts(sentence.parts[0], split[0]), split[1]
    return None


def without_last_word(sentence: Sentence, word: str) -> tuple[bool, Sentence | None]:
    """Whether the sentence ends in `word`, and what is left of it then: `me next` leaves `me`."""
    if sentence.word == word:
        return True, None
    if sentence.form == "nouns" and sentence.parts[-1].word == word:
        rest = sentence.parts[:-1]
        return True, rest[0] if len(rest) == 1 else sentence.with_parts(*rest)
    if sentence.form in ("of", "within", "without", "mine", "theirs"):
        found, last = without_last_word(sentence.parts[-1], word)
        if found and last:
            return True, sentence.with_parts(*sentence.parts[:-1], last)
    return False, sentence
