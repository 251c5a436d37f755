"""`patamat new`"""

import errno
import os
from pathlib import Path
from typing import Annotated

import typer

from patamat.cli.files import write_atomically
from patamat.cli.presentation.plain_text import plain
from patamat.cli.reports.authoring.starters import new_game, new_house_rule
from patamat.dsl.read.files import SUFFIX
from patamat.dsl.wording import command_line


def command(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The new file. `.rules` is added if it is missing.")],
    extends: Annotated[
        str | None, typer.Option(metavar="GAME", help="Write a house rule for this game, not a new game.")
    ] = None,
) -> None:
    """Write a commented starting file, for a game or a house rule, that already runs."""
    if not os.path.basename(name).removesuffix(SUFFIX).strip(". "):
        raise typer.BadParameter("give the file a name, such as `my-game`.", param_hint="NAME")
    path = Path(name.removesuffix(SUFFIX) + SUFFIX)
    if os.path.lexists(path):
        raise FileExistsError(
            errno.EEXIST, "it is there already, so I left it as it is; choose another name", str(path)
        )
    write_atomically(path, new_game(path) if extends is None else new_house_rule(path, extends))
    file = command_line([str(path)])
    print(plain(f"Wrote {path}. Open it in a text editor. Then try:\n  patamat check {file}\n  patamat run {file}"))
