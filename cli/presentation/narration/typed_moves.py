"""Reads a move that was typed in the words that are shown, rather than as the file spells it."""

import re
import unicodedata
from collections.abc import Iterator

from patamat.cli.presentation.narration.templates import OfferWording
from patamat.cli.presentation.narration.wording import PLAIN, Words


def folded(text: str) -> str:
    """Case, accents and spacing do not count in what is typed."""
    letters = (each for each in unicodedata.normalize("NFD", text.casefold()) if not unicodedata.combining(each))
    return " ".join("".join(letters).split())


def spellings_meant(words: Words, typed: str) -> Iterator[str]:
    """Whether or not they are legal."""
    for offer in words.vocabulary["offers"]:
        if spelling := _as_offered(words, offer, folded(typed)):
            yield spelling
    yield _word_by_word(words, folded(typed))


def _things(words: Words, form: str) -> dict[str, str]:
    return {folded(words.name(name, form)): name for name in (*words.vocabulary["names"], *words.vocabulary["spelt"])}


def _as_offered(words: Words, offer: OfferWording, typed: str) -> str | None:
    pattern, gaps = "", list[tuple[int, dict[str, str]]]()
    for piece in offer["template"]:
        if isinstance(piece, str):
            pattern += re.escape(folded(piece))
        elif "words" in piece:
            pattern += f"(?:{'|'.join(re.escape(folded(word)) for word in piece['words'])})"
        else:
            gaps.append((piece["gap"], things := _things(words, piece["form"])))
            pattern += f"({'|'.join([*map(re.escape, things), '[^ ]+'])})"
        pattern += " ?"
    if not (match := re.fullmatch(pattern, typed)):
        return None
    spelt = {gap: things.get(text, text) for (gap, things), text in zip(gaps, match.groups(), strict=True)}
    found = [fixed or spelt.get(at, "") for at, fixed in enumerate(offer["words"])]
    return " ".join(found) if all(found) else None


def _word_by_word(words: Words, typed: str) -> str:
    things, rest, found = _things(words, PLAIN), f"{typed} ", list[str]()
    verbs = {folded(shown): verb for verb, shown in words.vocabulary["verbs"].items()}
    while rest.strip():
        known = things if found else things | verbs
        shown = max((each for each in known if rest.startswith(f"{each} ")), key=len, default=rest.split(" ")[0])
        found.append(known.get(shown, shown))
        rest = rest[len(shown) + 1 :]
    return " ".join(found)
