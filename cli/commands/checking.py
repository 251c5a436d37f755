"""What `patamat check` does, apart from its flags."""

import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from patamat.cli.reports.diagnostics.outcome import Outcome
from patamat.dsl.diagnostics import Diagnostic, Source, Span
from patamat.interpreter.host import usable_cores
from patamat.interpreter.lint import Request, check_files
from patamat.interpreter.lint.files import rules_files
from patamat.interpreter.lint.verdict import Verdict, real_path
from patamat.interpreter.lint.writing import is_misnamed, passed_over

_MOST_JOBS = 8
_SWITCHES = {"--strict", "--static", "--json"}


def check(paths: Sequence[str], request: Request, strict: bool, format: str, jobs: int | None = None) -> int:
    """Prints the report, and gives the exit status."""
    gc.freeze()
    gc.set_threshold(500_000, 2, 2)  # reading makes many small objects, and little garbage
    files, verdicts = _files(paths)
    verdicts += check_files(files, request, jobs or min(usable_cores(), _MOST_JOBS), _show_progress)
    outcome = Outcome(verdicts, strict, played=request.play)
    import_module(f"patamat.cli.reports.diagnostics.{format}").write(outcome, sys.stdout)
    return int(outcome.fails)


def check_if_plain(arguments: Sequence[str]) -> int | None:
    """Runs a call that has only paths and switches. Starting Typer takes longer than checking most games."""
    flags = {argument for argument in arguments if argument.startswith("-")}
    paths = [argument for argument in arguments if argument not in flags]
    if not paths or not flags <= _SWITCHES or os.name == "nt":  # on Windows it is Typer that expands `*.rules`
        return None
    return check(paths, Request("--static" not in flags), "--strict" in flags, "json" if "--json" in flags else "text")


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
