"""Says why a sentence does not parse, in the language's own terms."""

import re

from lark import UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from patamat.dsl.diagnostics import RulesError, fault, nearest
from patamat.dsl.nodes import Scalar
from patamat.dsl.syntax import KEYWORDS, WORD

_SIGNS = {
    ">=": "is at least",
    "<=": "is at most",
    "==": "is",
    "!=": "is not",
    ">": "is more than",
    "<": "is less than",
    "=": "is",
}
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
        return fault("syntax", scalar.span_of(at, at + 1), f"`{text[at]}` cannot stand in a sentence.")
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
        return fault("syntax", span, f"I expected {_WHAT[start]} here, not `{token}`.")
    hint = _misspelt_keyword(text[: token.end_pos])
    if token == ",":
        hint = " A list inside a sentence needs brackets: `(1, 6)`."
    return fault("syntax", span, f"I did not expect `{token}` after `{text[:at].split()[-1]}`.{hint}")


def _misspelt_keyword(text: str) -> str:
    for match in reversed(list(re.finditer(WORD, text))):
        guess = None if match[0] in KEYWORDS else nearest(match[0], [*KEYWORDS, "least", "most", "more", "than"])
        if guess and len(guess) > 3 and set(match[0]) <= set(guess) and len(match[0]) >= len(guess) - 1:
            return f" Is `{match[0]}` meant to be `{guess}`?"
    return ""
