"""A file's sentences and offers in one language, as plain data."""

import re
from collections.abc import Mapping, Sequence
from typing import NotRequired, TypedDict

from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.look.wording_reader import offers_of
from patamat.dsl.model.statements import Part
from patamat.dsl.parse.moments import Moment
from patamat.dsl.parse.tellings import tellings_of
from patamat.dsl.parse.templates import Agreement, Gap, Piece


class Filling(TypedDict):
    """It shows the value of this gap in a `form`, or else the one of the `words` that agrees with that value."""

    gap: int
    form: NotRequired[str]
    words: NotRequired[list[str]]


Template = list[str | Filling]


class Sentence(TypedDict):
    template: Template
    stays: bool
    #: It stands for the line that says which move was made.
    is_move: bool


class OfferWording(TypedDict):
    #: The move's fixed words, and None for the others. A gap is the index of a word.
    words: list[str | None]
    template: Template


def sentences_of(checked: CheckedGame, language: str) -> dict[str, Sentence]:
    """By the number that their events have."""
    moves = (each for each in checked.statements() if isinstance(each, Part) and each.origin.kind == "move")
    of_moves = {it.number for move in moves for it in move.tellings if it.moment is Moment.INSTEAD}
    return {
        str(case.number): Sentence(
            template=_template(case.texts, language, {text: gap for gap, text in enumerate(case.values)}),
            stays=case.stays,
            is_move=case.number in of_moves,
        )
        for line in tellings_of(checked.rules)
        for case in line.cases
    }


def offer_wordings(checked: CheckedGame, language: str) -> list[OfferWording]:
    offers = offers_of(checked.rules, checked.world.outline)
    return [{"words": offer.words, "template": _template(offer.texts, language, offer.spelt)} for offer in offers]


def _template(texts: Mapping[str, Sequence[Piece]], language: str, gaps: Mapping[str, int]) -> Template:
    template: Template = []
    gap = 0
    for piece in texts.get(language) or texts.get("en") or next(iter(texts.values())):
        match piece:
            case Gap():
                gap = gaps[piece.value.text]
                template.append({"gap": gap, "form": piece.form})
            case Agreement():
                template.append({"gap": gap, "words": list(piece.words)})
            case _:
                template.append(re.sub(r"\s+", " ", piece))
    return template
