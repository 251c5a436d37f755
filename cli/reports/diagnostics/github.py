"""The result as workflow commands, which GitHub Actions shows beside the lines of a pull request."""

import os
from collections import Counter
from pathlib import Path
from typing import TextIO

from patamat.cli.reports.diagnostics.outcome import Outcome
from patamat.cli.reports.diagnostics.text import inert, shortened, with_notes
from patamat.dsl.wording import counted

_SHOWN = 10  # errors of one step, and as many warnings; the rest are only in its log
_IN_MESSAGES = {ord("%"): "%25", ord("\r"): "%0D", ord("\n"): "%0A"}
_IN_PROPERTIES = _IN_MESSAGES | {ord(":"): "%3A", ord(","): "%2C"}


def write(outcome: Outcome, stream: TextIO) -> None:
    for found in outcome.diagnostics:
        end = found.span.after
        columns = (
            {"col": found.column, "endColumn": max(end.column - 1, found.column)} if end.line == found.line else {}
        )
        properties = {
            "file": in_repository(found.file),
            "line": found.line,
            **columns,
            "title": f"patamat {found.code}",
        }
        written = ",".join(
            f"{key}={shortened(str(value)).translate(_IN_PROPERTIES)}" for key, value in properties.items()
        )
        # The log shows only the message, so it says the place too.
        message = inert(f"{shortened(in_repository(found.file))}:{found.line}: {with_notes(found)}")
        print(f"::{found.severity} {written}::{message.translate(_IN_MESSAGES)}", file=stream)
    extra = Counter[str](found.severity for found in outcome.diagnostics) - Counter(error=_SHOWN, warning=_SHOWN)
    if extra:
        more = " and ".join(counted(count, f"more {severity}") for severity, count in extra.items())
        message = f"{more} can be seen only in this step's log, since GitHub annotates {_SHOWN} of each at most."
        print(f"::notice title=patamat::{message}", file=stream)
    print(outcome.summary, file=stream)


def in_repository(path: str) -> str:
    """GitHub knows a file by its path from the root of the checkout. One outside keeps its whole path."""
    root, whole = os.path.abspath(os.environ.get("GITHUB_WORKSPACE") or "."), Path(os.path.abspath(path))
    return (whole.relative_to(root) if whole.is_relative_to(root) else whole).as_posix()
