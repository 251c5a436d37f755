"""The `patamat` command. Exit status: 0 fine, 1 the input has faults, 2 a wrong call."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module

import typer

from patamat.cli.plain import plain
from patamat.dsl.declare.seats import WrongSetting
from patamat.dsl.diagnostics import RulesError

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


def main() -> None:
    gc.set_threshold(100_000)  # checking a game makes many small objects, and hardly any garbage
    atexit.register(gc.freeze)  # and none of them needs collecting on the way out
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        application(sys.argv[1:])(prog_name="patamat")
    except RulesError as error:
        from patamat.cli.reports.text import print_diagnostics

        print_diagnostics(error.diagnostics, sys.stderr)
        sys.exit(2 if isinstance(error, WrongSetting) else 1)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again as it exits
        sys.exit(1)
    except OSError as error:
        where = f" `{error.filename}`" if error.filename else ""
        print(plain(f"patamat: cannot use{where or ' a file'}: {error.strerror or error}."), file=sys.stderr)
        sys.exit(1)
