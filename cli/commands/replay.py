"""`patamat replay`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from patamat.cli.commands.arguments import AsJson
from patamat.cli.presentation.phrases.catalogue import Language, choose_language
from patamat.cli.terminal.save_file import SaveFile
from patamat.cli.terminal.transcript import Transcript
from patamat.cli.terminal.wording import Wording


def command(
    path: Annotated[Path, typer.Argument(metavar="SAVE", help="A saved game.")],
    lang: Language = None,
    as_json: AsJson = False,
) -> None:
    """Tell a saved game, move by move, as an onlooker saw it."""
    language = choose_language(lang)
    store = SaveFile(path)
    referee = store.open()
    referee.store = store
    if as_json:
        print(json.dumps(referee.record()))
        return
    transcript = Transcript(referee, Wording(referee.checked, language, referee.names))
    transcript.introduce(with_seed=referee.state.over or not referee.humans)
    transcript.catch_up()
    transcript.flush()
    transcript.conclude()
