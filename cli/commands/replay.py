"""`patamat replay`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from patamat.cli.commands.arguments import AsJson
from patamat.cli.presentation.phrases.catalogue import Language, choose_language
from patamat.cli.terminal.match import Match
from patamat.cli.terminal.save_file import open_save
from patamat.cli.terminal.transcript import Transcript
from patamat.cli.terminal.wording import Wording


def command(
    path: Annotated[Path, typer.Argument(metavar="SAVE", help="A saved game.")],
    lang: Language = None,
    as_json: AsJson = False,
) -> None:
    """Tell a saved game, move by move, as an onlooker saw it."""
    language = choose_language(lang)
    match = Match(*open_save(path), path)
    if as_json:
        print(json.dumps(match.record()))
        return
    transcript = Transcript(match, Wording(match.checked, language))
    transcript.introduce(with_seed=match.state.over or not match.humans)
    transcript.catch_up()
    transcript.flush()
    transcript.conclude()
