"""`patamat check`"""

import gc
import os
import sys
from collections.abc import Sequence
from enum import StrEnum
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from patamat.cli.commands.arguments import AsJson, HouseRules, Options, chosen_options
from patamat.cli.reports.diagnostics.outcome import Outcome
from patamat.dsl.diagnostics import Diagnostic, Source, Span
from patamat.interpreter.host import usable_cores
from patamat.interpreter.lint import Request, check_files
from patamat.interpreter.lint.file_conventions import is_misnamed, passed_over
from patamat.interpreter.lint.files import rules_files
from patamat.interpreter.lint.verdict import Verdict, real_path

_MOST_JOBS = 8


class Format(StrEnum):
    """Each is written by the module of its name in `reports.diagnostics`."""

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
    gc.freeze()
    gc.set_threshold(500_000, 2, 2)  # reading makes many small objects, and little garbage
    files, verdicts = _files(paths)
    verdicts += check_files(files, request, jobs or min(usable_cores(), _MOST_JOBS), _show_progress)
    outcome = Outcome(verdicts, strict, played=request.play)
    format = Format.JSON if as_json else format or Format.TEXT
    import_module(f"patamat.cli.reports.diagnostics.{format}").write(outcome, sys.stdout)
    raise typer.Exit(int(outcome.fails))


def _files(paths: Sequence[str]) -> tuple[list[str], list[Verdict]]:
    """Each file once, and a verdict on each folder that has none and each file that is misnamed."""
    files: dict[str, str] = {}
    empty = []
    for path in paths:
        found = rules_files(Path(path)) if os.path.isdir(path) else [path]
        for file in found:
            files.setdefault(real_path(file), file)
        misnamed = rules_files(Path(path), is_misnamed) if os.path.isdir(path) else []
        empty += [Verdict(file, [passed_over(file)]) for file in misnamed if file not in paths]
        if not found:
            message = f"The folder `{path}` has no file whose name ends in `.rules`, so nothing in it was checked."
            empty.append(Verdict(path, [Diagnostic("missing-file", message, Span(Source(path, "")))]))
    return list(files.values()), empty


def _show_progress(done: int, total: int) -> None:
    if sys.stderr.isatty():
        line = f"Checked {done} of {total} files"
        print(f"\r{line}" if done < total else f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)
