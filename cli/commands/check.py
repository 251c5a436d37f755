"""`patamat check`"""

from enum import StrEnum
from typing import Annotated

import typer

from patamat.cli.commands.arguments import AsJson, HouseRules, Options, chosen_options
from patamat.cli.commands.checking import check
from patamat.interpreter.lint import Request


class Format(StrEnum):
    """Each is written by the module of its name in `reports`."""

    TEXT = "text"
    JSON = "json"
    GITHUB = "github"
    SARIF = "sarif"
    JUNIT = "junit"


def command(
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="Rules files, folders of them, or shipped games.")
    ],
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    static: Annotated[bool, typer.Option("--static", help="Play neither the examples nor any game.")] = False,
    format: Annotated[Format | None, typer.Option(help="How to print the result. Default: text.")] = None,
    as_json: AsJson = False,
    house: HouseRules = None,
    players: Annotated[int | None, typer.Option(metavar="N", help="Try only this number of players.")] = None,
    option: Options = None,
    jobs: Annotated[int | None, typer.Option(metavar="N", min=1, help="Files at a time. Default: one a core.")] = None,
) -> None:
    """Find the faults in rules files: read them, look over the board and the names, and play."""
    if as_json and format not in (None, Format.JSON):
        raise typer.BadParameter("it does not go with --json.", param_hint="--format")
    request = Request(not static, tuple(house or ()), players, chosen_options(option))
    raise typer.Exit(check(paths, request, strict, Format.JSON if as_json else format or Format.TEXT, jobs))
