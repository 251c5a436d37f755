"""Writes a folder of games as a static site: a shelf, and an offline page for each game and house rule."""

from collections.abc import Callable
from pathlib import Path

from patamat.cli.files import claim, write_atomically
from patamat.cli.web.document import is_page
from patamat.cli.web.page import packed_json, page_of, shell_page
from patamat.cli.web.settings import settings_of
from patamat.cli.web.shelf import Entry, Shelf
from patamat.dsl.diagnostics import RulesError
from patamat.dsl.merge.merger import merge


def write_site(shelf: Shelf, folder: Path, language: str | None, written: Callable[[Path], None]) -> list[Entry]:
    """Gives the files that have faults. The shelf shows those, and has all the others."""
    entries, index = shelf.entries(), folder / "index.html"
    pages = {name: folder / f"{name}.html" for name, entry in entries.items() if not entry.faults}
    folder.mkdir(parents=True, exist_ok=True)
    for path in (index, *pages.values()):
        claim(path, is_page)
    for name, path in pages.items():
        try:
            write_atomically(path, page_of(settings_of(merge(entries[name].path)), language=language))
            written(path)
        except RulesError as error:
            entries[name].faults = error.diagnostics
    games = shelf.listing()
    covers = {game["name"]: packed_json(entries[game["name"]].cover) for game in games if not game["faults"]}
    data = {"games": games, "covers": covers}
    write_atomically(index, shell_page("Patamat", ["shelf/static.js"], data, language, talks_to_server=False))
    written(index)
    return [entry for entry in entries.values() if entry.faults]
