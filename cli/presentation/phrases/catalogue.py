"""The one catalogue of phrases, and the choice of language. A language is one JSON file in this folder.

A phrase is a text, in which `{name}` is a gap to fill. Or it has forms: `{"by": "count", "one": ..., "other": ...}`.
`by` names the gap that chooses among them: a number by its plural category in CLDR, and anything else, such as a
gender, by its own text. `other` serves where no form fits, and a form may have forms itself.
"""

import json
import locale
import os
import re
import sys
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import typer

LANGUAGES = ("cs", "en")
Language = Annotated[
    str | None, typer.Option("--lang", metavar="cs|en", help="Czech or English. Default: by the locale.")
]


def choose_language(asked: str | None = None) -> str:
    """What `--lang` asked for, or else the locale's language, or else English."""
    if asked is not None:
        if asked not in LANGUAGES:
            raise typer.BadParameter(f"choose {' or '.join(LANGUAGES)}.", param_hint="--lang")
        return asked
    variables = map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))
    wishes = [*os.environ.get("LANGUAGE", "").split(":"), next(filter(None, variables), None) or _windows_locale()]
    return next((wish[:2] for wish in wishes if wish[:2] in LANGUAGES and not wish[2:3].isalpha()), "en")


def _windows_locale() -> str:
    """Windows keeps the user's language in no variable."""
    name = ""
    if sys.platform == "win32":
        import ctypes

        name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return name


@cache
def phrases(language: str) -> dict[str, dict[str, Any]]:
    """By section, then by key."""
    found: dict[str, Any] = json.loads(Path(__file__).with_name(f"{language}.json").read_text(encoding="utf-8"))
    return found


def say(language: str, section: str, key: str, /, **gaps: object) -> str:
    phrase = phrases(language)[section][key]
    while not isinstance(phrase, str):
        value = gaps[phrase["by"]]
        phrase = phrase.get(_plural_category(language, value) if isinstance(value, int) else value, phrase["other"])
    return re.sub(r"\{(\w+)\}", lambda gap: str(gaps[gap[1]]), phrase)


def _plural_category(language: str, count: int) -> str:
    from babel import Locale  # it is slow to load, and most commands count nothing

    return Locale(language).plural_form(count)
