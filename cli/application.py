"""The commands, gathered for Typer."""

from importlib import import_module
from typing import Annotated

import typer

from patamat.interpreter.host import patamat_version

COMMANDS = (
    *("run", "replay", "games", "export", "serve"),
    *("new", "check", "explain", "show", "why", "what", "draw", "rulebook"),
    *("simulate", "compare", "solve", "perft", "lsp"),
)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        print(f"patamat {patamat_version()}")
        raise typer.Exit


Version = Annotated[bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")]


def application(arguments: list[str]) -> typer.Typer:
    """Imports only the command that is asked for, so that each starts quickly."""
    app = typer.Typer(
        context_settings={"help_option_names": ["-h", "--help"]},
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )

    @app.callback()
    def patamat(version: Version = False) -> None:
        """Play, change and check board and card games that are written down as rules files."""

    for name in arguments[:1] if arguments[:1] and arguments[0] in COMMANDS else COMMANDS:
        app.command(name)(import_module(f"patamat.cli.commands.{name}").command)
    return app
