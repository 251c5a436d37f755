"""The rules to read, as plain JSON data. Every text still needs escaping."""

from typing import TypedDict


class Notice(TypedDict):
    """What a house rule does to a passage, or takes from the game."""

    lead: str
    text: str
    #: Sentences of the rules, for want of prose.
    before: str
    after: str


class Passage(TypedDict):
    #: A key of the catalogue's `chapters`, which stand in the order of reading.
    chapter: str
    #: Where it stands in the rules file. `game` and `house` are a file's own words.
    section: str
    name: str
    title: str | None
    text: str
    rulings: list[str]
    #: The sentences themselves, where a file has no prose.
    code: str
    notices: list[Notice]
    #: A house rule has changed what its words rest on, and has given no new ones.
    stale: bool
    #: It is one of the choices that the passage before it opens.
    nested: bool


def passage(chapter: str, section: str, name: str, title: str | None, text: str) -> Passage:
    return Passage(
        chapter=chapter,
        section=section,
        name=name,
        title=title,
        text=text,
        rulings=[],
        code="",
        notices=[],
        stale=False,
        nested=False,
    )


def heading(passage: Passage) -> str:
    """Its title, as it leads its words in."""
    title, has_words = passage["title"] or "", passage["text"] or passage["rulings"]
    return title[:1].upper() + title[1:] + (":" if title and has_words and title[-1] not in ".!?:" else "")
