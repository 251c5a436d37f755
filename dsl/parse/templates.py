"""Prose with values in it: `<me> asks <rival|genitive> for <gain> [point|points]`."""

import re
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from patamat.dsl.diagnostics import RulesError, fault, unknown
from patamat.dsl.read.nodes import Scalar

CASES = ("nominative", "genitive", "dative", "accusative", "vocative", "locative", "instrumental")
#: A place with its preposition, which is not the same for all: "do ruky", but "na stůl".
DIRECTIONS = ("from", "to", "at")
FORMS = (*CASES, *DIRECTIONS)
_MARKS = re.compile(r"<(?P<value>[^<>|]*)(?:\|(?P<form>[^<>]*))?>|\[(?P<words>[^\[\]]*\|[^\[\]]*)\]|[<>]")


class Gap(NamedTuple):
    value: Scalar
    form: str


class Agreement(NamedTuple):
    """Words of which the value before them chooses one, by its count or its gender."""

    words: tuple[str, ...]


Piece: TypeAlias = str | Gap | Agreement


def pieces_of(prose: Scalar, is_value: Callable[[Gap], bool] | None = None) -> list[Piece]:
    """With `is_value`, nothing is a fault: a mark that it refuses, or that makes no sense, stays as it is written."""
    pieces: list[Piece] = []
    end = 0
    for mark in _MARKS.finditer(prose.text):
        try:
            piece = _piece(prose, mark, any(isinstance(piece, Gap) for piece in pieces))
        except RulesError:
            if is_value:
                continue
            raise
        if isinstance(piece, Agreement) or not is_value or is_value(piece):
            pieces += [prose.text[end : mark.start()], piece]
            end = mark.end()
    return [piece for piece in (*pieces, prose.text[end:]) if piece != ""]


def _piece(prose: Scalar, mark: re.Match[str], follows_a_value: bool) -> Gap | Agreement:
    span = prose.span_of(*mark.span())
    if mark["words"] is not None:
        if not follows_a_value:
            raise fault("syntax", span, f"`{mark[0]}` agrees with the value before it, and there is none.")
        return Agreement(tuple(mark["words"].split("|")))
    if not (mark["value"] or "").strip():
        raise fault("syntax", span, "A value stands between `<` and `>`, as in `<my points>`.")
    if (form := (mark["form"] or FORMS[0]).strip()) not in FORMS:
        raise unknown("unknown-name", span, form, f"`{form}` is no form of a word.", FORMS)
    return Gap(Scalar(prose.span_of(*mark.span("value")), mark["value"]), form)
