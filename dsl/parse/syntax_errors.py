"""Says why a sentence does not parse, in the language's own terms."""

import re

from lark import UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from patamat.dsl.diagnostics import RulesError, fault
from patamat.dsl.parse.sentence_tree import KEYWORDS, WORD
from patamat.dsl.read.nodes import Scalar
from patamat.dsl.wording import nearest

_SIGNS = {
    ">=": "is at least",
    "<=": "is at most",
    "==": "is",
    "!=": "is not",
    "≥": "is at least",
    "≤": "is at most",
    "≠": "is not",
    ">": "is more than",
    "<": "is less than",
    "=": "is",
}
_CHARACTERS: dict[str, tuple[str, str | None]] = {
    **dict.fromkeys("–—−", ("Type a plain hyphen, `-`.", "-")),
    **dict.fromkeys("…", ("A range has two dots: `1..6`.", "..")),
    **dict.fromkeys(".", ("Numbers are whole, and a range has two dots: `1..6`.", None)),
    **dict.fromkeys('"„“”', ("A word needs no quotes.", "")),
    **dict.fromkeys("'‚‘’", ("A word needs no quotes, and for whose something is, write `yard of red`.", None)),
    **dict.fromkeys("[]{}", ("Inside a sentence, brackets are round: `(1, 6)`.", None)),
    **dict.fromkeys(";", ("Put each statement on a line of its own, after `- `.", None)),
    **dict.fromkeys(":", ("The colon after a key needs a space after it.", None)),
    "×": ("Write `*`.", "*"),
    "&": ("Write `and`.", None),
    "|": ("Write `or`.", None),
    "!": ("To deny something, write `not`.", None),
    "%": ("Write `remainder of ... by ...`.", None),
    "#": ("A comment needs a space before its `#`.", " #"),
}
_HEADS = ("if", "unless", "else", "while", "as", "for")
_CONDITION_WORDS = ("is", "are", "and", "or", "not", "any", "no", "then")
_WHAT = {
    "statement": "something to do, such as `roll die`",
    "head": "`if`, `unless`, `else`, `while`, `as` or `for each`",
    "heading": "a name, then perhaps names for what it takes, such as `land runner at cell`",
    "expression": "a value or a condition",
}


def explain_syntax(error: UnexpectedInput, scalar: Scalar, start: str) -> RulesError:
    text = scalar.text
    if isinstance(error, UnexpectedCharacters):
        at = error.pos_in_stream or 0
        sign = next((sign for sign in _SIGNS if text.startswith(sign, at)), None)
        if sign:
            return fault("syntax", scalar.span_of(at, at + len(sign)), f"Write `{_SIGNS[sign]}`.", _SIGNS[sign])
        cure, fix = _CHARACTERS.get(text[at], ("", None))
        if text[at] == "." and at == len(text) - 1:
            cure, fix = "A sentence has no full stop at its end.", ""
        message = f"`{text[at]}` cannot stand in a sentence. {cure}".rstrip()
        return fault("syntax", scalar.span_of(at, at + 1), message, fix)
    assert isinstance(error, UnexpectedToken)
    token = error.token
    if text.count("(") != text.count(")"):
        message = "The brackets of this sentence do not pair up."
        return fault("syntax", scalar.span, f"{message} Inside `[ ]` or `{{ }}`, a comma ends the sentence.")
    if token.type == "$END":
        if not text.strip():
            return fault("syntax", scalar.span, f"I expected {_WHAT[start]} here.")
        message = f"The sentence stops short after `{text.split()[-1]}`.{_misspelt_keyword(text)}"
        return fault("syntax", scalar.span, message)
    at = token.start_pos or 0
    span = scalar.span_of(at, token.end_pos or at)
    if at == 0:
        return fault("syntax", span, f"I expected {_WHAT[start]} here, not `{token}`.{_start_hint(token, start)}")
    hint = _misspelt_keyword(text[: token.end_pos])
    if token == ",":
        hint = " A list inside a sentence needs brackets: `(1, 6)`."
    elif not hint and token in ("my", "their"):
        before, (after, *_) = text[:at].split()[-1].lstrip("("), [*text[token.end_pos :].split(), "..."]
        hint = f" After another word, it needs brackets: `{before} ({token} {after.rstrip(',)')})`."
    elif not hint and token in _CONDITION_WORDS and start == "statement":
        hint = " A condition or an `if ... then ... else` that a verb takes needs brackets."
    return fault("syntax", span, f"I did not expect `{token}` after `{text[:at].split()[-1]}`.{hint}")


def _start_hint(word: str, start: str) -> str:
    if start == "statement" and word in _HEADS:
        return f" Put `{word} ...` after what is to be done, or end the line with a colon and indent that below."
    guess = nearest(word, _HEADS) if start == "head" else None
    return f" Did you mean `{guess}`?" if guess else ""


def _misspelt_keyword(text: str) -> str:
    for match in reversed(list(re.finditer(WORD, text))[-50:]):
        if match[0] not in KEYWORDS and match[0].lower() in KEYWORDS:
            return f" Capital letters matter: write `{match[0].lower()}`, not `{match[0]}`."
        guess = None if match[0] in KEYWORDS else nearest(match[0], [*KEYWORDS, "least", "most", "more", "than"])
        if guess and len(guess) > 3 and set(match[0]) <= set(guess) and len(match[0]) >= len(guess) - 1:
            return f" Is `{match[0]}` meant to be `{guess}`?"
    return ""
