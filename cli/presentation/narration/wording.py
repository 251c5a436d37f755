"""Puts a game's things, places and moves into words, in any of their forms."""

from collections.abc import Sequence

from patamat.cli.presentation.narration.format import Vocabulary
from patamat.cli.presentation.narration.templates import Template
from patamat.cli.presentation.phrases.catalogue import say
from patamat.dsl.look.wording_reader import GENDERS
from patamat.dsl.parse.templates import DIRECTIONS
from patamat.interpreter.abi.combinations import JOINER

PLAIN = "nominative"


class Words:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary

    def say(self, key: str, /, **gaps: object) -> str:
        return say(self.vocabulary["language"], "events", key, **gaps)

    def name(self, value: object, form: str = PLAIN) -> str:
        """Any value of a view or an event: `red`, `pawn of red`, 3, true."""
        if value is None or isinstance(value, bool):
            value = str(value).lower()
        thing, _, owner = str(value).partition(" of ")
        if form not in DIRECTIONS or form in self._forms(thing):
            return self.owned(thing, owner, form)
        name, zone = self.owned(thing, owner), self.vocabulary["zones"].get(str(value))
        kind = ("own" if owner else "zone") if zone else "titled" if " " in name else "cell"
        return self.say(form, name=name, kind=kind)

    def owned(self, thing: str, owner: str | None, form: str = PLAIN) -> str:
        shown, seats = self._title(thing), self.vocabulary["seats"]
        shown = self._forms(thing).get(form) or (self.say("seat", name=shown, form=form) if thing in seats else shown)
        if not owner or owner.casefold() == thing.casefold():
            return shown
        if owner not in seats:
            return f"{shown} ({self.name(owner)})"
        return self.say("owned", thing=shown, owner=self.name(owner, "genitive"))

    def _title(self, thing: str) -> str:
        return self.vocabulary["names"].get(thing, thing)

    def _forms(self, thing: str) -> dict[str, str]:
        return self.vocabulary["forms"].get(self._title(thing), {})

    def move(self, spelling: str) -> str:
        verb, *rest = words = spelling.split(" ")
        for offer in self.vocabulary["offers"]:
            pairs = zip(offer["words"], words, strict=False)
            if len(offer["words"]) == len(words) and all(fixed in (None, word) for fixed, word in pairs):
                values = [[int(it) if it.isdecimal() else it for it in word.split(JOINER)] for word in words]
                return self.filled(offer["template"], values)
        return " ".join([self.vocabulary["verbs"].get(verb) or self.word(verb), *map(self.word, rest)])

    def word(self, word: str) -> str:
        return JOINER.join(self.vocabulary["cards"].get(each) or self.name(each) for each in word.split(JOINER))

    def listed(self, values: Sequence[object], form: str = PLAIN) -> str:
        *first, last = [self.name(value, form) for value in values] or [self.name(None)]
        return self.say("and", first=", ".join(first), last=last) if first else last

    def agreeing(self, values: Sequence[object], words: Sequence[str]) -> str:
        """A number chooses by the language's plurals. A thing chooses by its gender; several take the last word."""
        if len(values) != 1:
            return words[-1]
        if isinstance(values[0], int):
            return words[min(int(self.say("plural", count=values[0])), len(words) - 1)]
        gender = self._forms(str(values[0]).partition(" of ")[0]).get("gender", GENDERS[0])
        return words[-1] if gender == "plural" else words[min(GENDERS.index(gender), len(words) - 2)]

    def filled(self, template: Template, values: Sequence[Sequence[object]]) -> str:
        text = ""
        for piece in template:
            if isinstance(piece, str):
                text += piece
                continue
            value = values[piece["gap"]] if piece["gap"] < len(values) else []
            words = self.agreeing(value, piece["words"]) if "words" in piece else self.listed(value, piece["form"])
            text += words[:1].upper() + words[1:] if text.endswith((". ", "! ", "? ")) else words
        return text.strip()
