"""`patamat export`."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from patamat.cli.commands.arguments import HouseRules, Options, Players, chosen_options, load_merged
from patamat.cli.files import claim, write_atomically
from patamat.cli.presentation.phrases.catalogue import choose_language
from patamat.cli.presentation.plain_text import plain
from patamat.cli.reports.diagnostics.text import print_diagnostics
from patamat.cli.web.document import is_page
from patamat.cli.web.page import page_of
from patamat.cli.web.settings import settings_of
from patamat.cli.web.shelf import Shelf
from patamat.cli.web.site import write_site
from patamat.dsl.model.settings import MOST_SETTINGS
from patamat.dsl.read.files import SUFFIX, shipped

Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="PATH", help="Where to write. Default: the game's name.html, or site."),
]
PageLanguage = Annotated[
    str | None, typer.Option("--lang", metavar="cs|en", help="The language that it opens in. Default: the browser's.")
]


def command(
    game: Annotated[str, typer.Argument(metavar="GAME", help="A rules file, a shipped game, or a folder of games.")],
    output: Output = None,
    house: HouseRules = None,
    players: Players = None,
    options: Options = None,
    lang: PageLanguage = None,
) -> None:
    """Write a game as one HTML file that plays in a browser, offline.

    House rules are fixed in the file. --players and --option only say what the page offers first.
    A folder becomes a shelf of such pages, for any web host.
    """
    language = None if lang is None else choose_language(lang)
    if os.path.isdir(game) and not _names_a_game(game):
        if house or players or options:
            raise typer.BadParameter("--with, --players and --option do not go with a folder.", param_hint="GAME")
        return _export_site(Path(game), output or Path("site"), language)
    rules = load_merged(game, house)
    settings = settings_of(rules, players, chosen_options(options))
    path = output or Path(f"{rules.main.name}.html")
    claim(path, is_page)
    write_atomically(path, page_of(settings, language=language))
    if not settings.is_complete:
        advice = "those nearest to --players and --option"
        typer.echo(f"A page holds {MOST_SETTINGS} choices of players and options at most. It has {advice}.", err=True)
    return print(plain(str(path)))


def _names_a_game(name: str) -> bool:
    """`export clovece` means the game, even beside a folder of that name."""
    return name in shipped() or os.path.isfile(f"{name}{SUFFIX}")


def _export_site(folder: Path, output: Path, language: str | None) -> None:
    shelf = Shelf([folder], with_shipped=False)
    if not shelf.entries():
        sys.exit(plain(f"patamat: the folder `{folder}` has no game whose name ends in `{SUFFIX}`."))
    faulty = write_site(shelf, output, language, lambda path: print(plain(str(path)), flush=True))
    for entry in faulty:
        print_diagnostics(entry.faults, sys.stderr)
    raise typer.Exit(int(bool(faulty)))
