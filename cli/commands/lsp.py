"""`patamat lsp`"""

import sys
from importlib.util import find_spec
from typing import Annotated

import typer


def command(stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = True) -> None:
    """Serve an editor, on standard input and output: errors as you type, completion, hover and quick fixes."""
    # Some editors always pass `--stdio`.
    if find_spec("pygls") is None:
        print('patamat: `lsp` needs pygls. In the folder of your clone, run: pip install ".[lsp]"', file=sys.stderr)
        raise typer.Exit(2)
    from patamat.cli.editors.lsp.server import server

    if sys.stdin.isatty():
        print("patamat: waiting for an editor; docs/editors.md tells how to set one up. Ctrl-D ends.", file=sys.stderr)
    server.start_io()
