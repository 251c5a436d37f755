"""The commands, gathered for Typer."""

from importlib import import_module

import typer

COMMANDS = (
    *("run", "replay", "games", "export"),
    *("new", "check", "explain", "show", "why", "draw", "rulebook"),
    *("simulate", "compare", "perft", "lsp"),
)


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
    def patamat() -> None:
        """Play, change and check board and card games that are written down as rules files."""

    for name in arguments[:1] if arguments[:1] and arguments[0] in COMMANDS else COMMANDS:
        app.command(name)(import_module(f"patamat.cli.commands.{name}").command)
    return app
