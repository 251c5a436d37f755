"""The numbers of a game that can be turned with no text editor: those that it names, and the copies of its things."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from patamat.cli.presentation.narration.vocabulary import prose_of
from patamat.cli.presentation.phrases.catalogue import LANGUAGES, say
from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.merge.rules import Part, Rules, paths_named
from patamat.dsl.read.nodes import Scalar, prose, unwrapped

_LEAST_RANGE = 20


@dataclass(frozen=True)
class Number:
    #: As a house rule names it under `replace`.
    name: str
    part: Part
    usual: int

    @property
    def _is_copies(self) -> bool:
        return self.part.path[0] != "define"

    @property
    def least(self) -> int:
        return 1 if self._is_copies else min(0, 10 * self.usual)

    @property
    def most(self) -> int:
        return max(_LEAST_RANGE, (3 if self._is_copies else 10) * self.usual)

    def described(self, checked: CheckedGame, value: int, names: Mapping[str, Mapping[str, str]]) -> dict[str, Any]:
        """`names` are the game's own words in each language."""
        titles, texts, word = {}, {}, self.part.path[1]
        node = self.part.parent if self._is_copies else self.part.entry.value
        for language in LANGUAGES:
            title, use = prose(node, "title", language) or names[language].get(word), self._use(checked, language)
            if self._is_copies:
                title = say(language, "shelf", "copies", thing=title or word)
            titles[language], texts[language] = title or use or re.sub("[-_]", " ", word), use if title else ""
        bounds = {"least": self.least, "most": self.most, "usual": self.usual, "value": value}
        return {"name": self.name, "title": titles, "text": texts, **bounds}

    def _use(self, checked: CheckedGame, language: str) -> str:
        """A sentence of the rules that shows the number, and so says what it is for."""
        if self._is_copies:
            return ""
        texts = (prose(part.entry.value, "text", language) or "" for part in checked.rules.parts())
        sentences = (it for text in texts for it in re.split(r"(?<=[.!?])\s", text) if f"<{self.part.path[1]}>" in it)
        text = prose(self.part.entry.value, "text", language) or next(sentences, "")
        return text and prose_of(checked, language).filled(text)


def named_numbers(rules: Rules) -> dict[str, Number]:
    parts, found = rules.parts(), {}
    paths = [part.path for part in parts]
    for part in sorted(parts, key=lambda part: part.path[0] != "define"):
        match part.path:
            case ("define", name) if part.entry.key.text == name:
                pass
            case ("pieces" | "cards", thing, "copies"):
                name = f"copies of {thing}"
            case _:
                continue
        value = unwrapped(part.entry.value, "is")
        if isinstance(value, Scalar) and re.fullmatch("-?[0-9]{1,6}", value.text):
            name = name if paths_named(name, paths) == [part.path] else part.full_name
            found[name] = Number(name, part, int(value.text))
    return found
