"""`patamat serve`."""

import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from patamat.cli.commands.export import PageLanguage
from patamat.cli.presentation.phrases.catalogue import choose_language, say
from patamat.cli.presentation.plain_text import plain

#: A fixed one, so that the phones find their tables again after a restart.
_PORT = 7282
_PATHS_HELP = "Rules files, or folders of them, to put on the shelf beside the shipped games."
_DATA_HELP = "Where the tables are kept. Default: your data folder."


def command(
    paths: Annotated[list[Path] | None, typer.Argument(metavar="[PATH...]", exists=True, help=_PATHS_HELP)] = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let the other devices on your network join.")] = False,
    host: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Listen here. Default: 127.0.0.1.")] = None,
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65_535, help="0 takes any free one.")] = _PORT,
    url: Annotated[str | None, typer.Option("--url", metavar="URL", help="The public address, behind a proxy.")] = None,
    data: Annotated[Path | None, typer.Option(metavar="FOLDER", help=_DATA_HELP)] = None,
    lang: PageLanguage = None,
) -> None:
    """Put the games on a shelf, and play them with a phone each."""
    import platformdirs
    import segno

    from patamat.cli.server import listening
    from patamat.cli.server.app import application
    from patamat.cli.server.limits import Limits
    from patamat.cli.server.tables.store import Store
    from patamat.cli.web.shelf import Shelf

    language, limits = choose_language(lang), Limits()
    if lan and host:
        raise typer.BadParameter("it does not go with --host.", param_hint="--lan")
    if url and not re.fullmatch(r"https?://[\w.:\[\]-]+(/[\w./-]*)?", url):
        raise typer.BadParameter("give a whole address, such as https://games.example.", param_hint="--url")
    host = host or (listening.EVERYWHERE if lan else listening.LOOPBACK)
    listener = listening.open_port(host, port)
    store = Store(data or platformdirs.user_data_path("patamat", appauthor=False))
    own = listening.address_of(listener)
    address = f"{url.rstrip('/')}/" if url else own
    print(own, flush=True)
    is_local = address.startswith(f"http://{listening.LOOPBACK}:")
    segno.make_qr(address).terminal(sys.stderr, compact=True, border=2)
    print(plain(say(language, "shelf", "serving-here" if is_local else "serving", address=address)), file=sys.stderr)
    app = application(Shelf(paths or []), store, address, lang, limits)
    listening.run(listening.configured(app, limits, host, url), listener)
