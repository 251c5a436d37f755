"""`patamat export`."""

from pathlib import Path
from typing import Annotated

import typer

from patamat.cli.commands.arguments import GameArgument, HouseRules, Options, Players, chosen_options, load_merged
from patamat.cli.files import claim, write_atomically
from patamat.cli.presentation.phrases.catalogue import choose_language
from patamat.cli.presentation.plain_text import plain
from patamat.cli.web.document import is_page
from patamat.cli.web.page import page_of
from patamat.cli.web.settings import settings_of
from patamat.dsl.model.settings import MOST_SETTINGS

Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="Where to write it. Default: the game's name.html."),
]
PageLanguage = Annotated[
    str | None, typer.Option("--lang", metavar="cs|en", help="The language that it opens in. Default: the browser's.")
]


def command(
    game: GameArgument,
    output: Output = None,
    house: HouseRules = None,
    players: Players = None,
    options: Options = None,
    lang: PageLanguage = None,
) -> None:
    """Write a game as one HTML file that plays in a browser, offline.

    House rules are fixed in the file. --players and --option only say what the page offers first.
    """
    language = None if lang is None else choose_language(lang)
    rules = load_merged(game, house)
    settings = settings_of(rules, players, chosen_options(options))
    path = output or Path(f"{rules.main.name}.html")
    claim(path, is_page)
    write_atomically(path, page_of(settings, language=language))
    if not settings.is_complete:
        advice = "those nearest to --players and --option"
        typer.echo(f"A page holds {MOST_SETTINGS} choices of players and options at most. It has {advice}.", err=True)
    print(plain(str(path)))
