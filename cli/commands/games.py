"""`patamat games`."""

import json
import shutil
import textwrap
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

from patamat.cli.commands.arguments import AsJson
from patamat.cli.presentation.narration.vocabulary import first_sentence, prose_of
from patamat.cli.presentation.phrases.catalogue import Language, choose_language, say
from patamat.cli.presentation.plain_text import one_line, plain
from patamat.dsl.checker.declare.seats import seatings
from patamat.dsl.merge.merger import merge
from patamat.dsl.pipeline import type_check
from patamat.dsl.read.files import GAMES, shipped
from patamat.dsl.read.nodes import prose

_SHELVES = ("games", "classics", "examples", "variants")


def command(lang: Language = None, as_json: AsJson = False) -> None:
    """List the games and house rules that come with Patamat."""
    language = choose_language(lang)
    games = [_described(name, path, language) for name, path in shipped().items() if "/" not in name]
    games.sort(key=lambda game: (_SHELVES.index(game["group"]), game["name"]))
    print(json.dumps({"games": games}) if as_json else plain("\n".join(_listing(games, language))))


def _described(name: str, path: Path, language: str) -> dict[str, Any]:
    rules = merge(str(path))
    own = rules.main.root
    text = prose(own, "text", language) or ""
    if "<" in text:  # only then is it worth the time to read the rules
        text = prose_of(type_check(rules), language).filled(text)
    return {
        "name": name,
        "group": GAMES.name if path.parent == GAMES else path.relative_to(GAMES).parts[0],
        "title": one_line(prose(own, "title", language) or name),
        "players": list(seatings(rules.root)),
        "text": one_line(text),
    }


def _listing(games: list[dict[str, Any]], language: str) -> Iterator[str]:
    width = min(max(shutil.get_terminal_size().columns, 50), 120)
    for group, members in groupby(games, lambda game: game["group"]):
        shelf = list(members)
        indent = " " * (max(len(game["name"]) for game in shelf) + 4)
        yield say(language, "terminal", group)
        for game in shelf:
            counts = game["players"]
            is_range = len(counts) > 1 and counts[-1] - counts[0] == len(counts) - 1
            players = f"{counts[0]}–{counts[-1]}" if is_range else ", ".join(map(str, counts))
            about = "" if group == "variants" else f" ({say(language, 'terminal', 'players', counts=players)})"
            yield f"  {game['name']}".ljust(len(indent)) + game["title"] + about
            yield from textwrap.wrap(
                first_sentence(game["text"]), width, initial_indent=indent, subsequent_indent=indent
            )
        yield ""
    yield say(language, "terminal", "how-to-run")
