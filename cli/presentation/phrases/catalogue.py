"""The choice of language, and its phrases. A language is one JSON file in this folder."""

import json
import os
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
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    wishes = [*os.environ.get("LANGUAGE", "").split(":"), locale]
    return next((wish[:2] for wish in wishes if wish[:2] in LANGUAGES and not wish[2:3].isalpha()), "en")


@cache
def phrases(language: str) -> dict[str, dict[str, str]]:
    """By section, then by key. `{name}` in a phrase is a gap to fill."""
    found: dict[str, Any] = json.loads(Path(__file__).with_name(f"{language}.json").read_text(encoding="utf-8"))
    return found
