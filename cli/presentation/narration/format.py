"""A vocabulary's format. It is plain data, so that the browser page can carry it."""

from typing import TypedDict

from patamat.cli.presentation.narration.templates import OfferWording, Sentence
from patamat.dsl.look.wording_reader import Forms


class Zone(TypedDict):
    name: str
    owner: str | None
    #: Its owner's pieces begin there.
    home: bool


class Vocabulary(TypedDict):
    language: str
    #: What to show for a name of the file. One that is missing is shown as it is.
    names: dict[str, str]
    #: The same for each face of a card, which may be spelt like something else.
    cards: dict[str, str]
    #: The same for the first word of a move.
    verbs: dict[str, str]
    #: The same for the faces of a die, where they differ: a seat may be "červený", but a colour is "červená".
    faces: dict[str, dict[str, str]]
    seats: list[str]
    #: The cells and cards that have no title, and are shown as they are spelt.
    spelt: list[str]
    #: By title: its cases and its gender, as far as they are known.
    forms: dict[str, Forms]
    #: What cards are called after a number, if all are of one kind that has a title.
    counted: list[str]
    #: What a card says, if it is the only face of its kind.
    texts: dict[str, str]
    sentences: dict[str, Sentence]
    offers: list[OfferWording]
    #: By label, such as `yard of red`.
    zones: dict[str, Zone]
    #: By an event's `by`. A cause that is missing is not worth naming.
    reasons: dict[str, str]
    #: Likewise, for the end of a round or of the game.
    endings: dict[str, str]
    #: Likewise: the title of the house rule that has brought a rule.
    house_rules: dict[str, str]
    #: The first words of the moves that may move something, or may not.
    attempts: list[str]
    #: For a cell near the end of a track: that end, and the steps to it.
    ends: dict[str, tuple[str, int]]
    #: The variables whose changes are told. The others are bookkeeping.
    told: list[str]
