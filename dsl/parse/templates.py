"""Prose with values in it: `<me> asks <rival|genitive> for <gain> [point|points]`."""

import re
from typing import NamedTuple, TypeAlias

from patamat.dsl.diagnostics import fault, unknown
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


def pieces_of(prose: Scalar) -> list[Piece]:
    pieces: list[Piece] = []
    end = 0
    for mark in _MARKS.finditer(prose.text):
        pieces.append(prose.text[end : mark.start()])
        end, span = mark.end(), prose.span_of(*mark.span())
        if mark["words"] is not None:
            if not any(isinstance(piece, Gap) for piece in pieces):
                raise fault("syntax", span, f"`{mark[0]}` agrees with the value before it, and there is none.")
            pieces.append(Agreement(tuple(mark["words"].split("|"))))
        elif not (mark["value"] or "").strip():
            raise fault("syntax", span, "A value stands between `<` and `>`, as in `<my points>`.")
        elif (form := (mark["form"] or FORMS[0]).strip()) not in FORMS:
            raise unknown("unknown-name", span, form, f"`{form}` is no form of a word.", FORMS)
        else:
            pieces.append(Gap(Scalar(prose.span_of(*mark.span("value")), mark["value"]), form))
    return [piece for piece in (*pieces, prose.text[end:]) if piece != ""]
