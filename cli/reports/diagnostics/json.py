"""The result as JSON. Lines and columns count from 1, and an end is just past the last character."""

import json
from typing import TextIO

from patamat.cli.reports.diagnostics.outcome import Outcome
from patamat.dsl.diagnostics import Diagnostic, Note, Span


def write(outcome: Outcome, stream: TextIO) -> None:
    files = [{"file": each.file, "proved": each.proved, "sampled": each.sampled} for each in outcome.verdicts]
    print(
        json.dumps({"diagnostics": list(map(_diagnostic, outcome.diagnostics)), "files": files}, indent=2), file=stream
    )


def _diagnostic(found: Diagnostic) -> dict[str, object]:
    what = {"severity": found.severity, "code": found.code, "message": found.message, "fix": found.fix}
    return {**_place(found.span), **what, "notes": list(map(_note, found.notes))}


def _place(span: Span) -> dict[str, object]:
    end = {"end_line": span.after.line, "end_column": span.after.column}
    return {"file": span.source.path, "line": span.line, "column": span.column, **end}


def _note(note: Note) -> dict[str, object]:
    return {
        "message": note.says,
        **(_place(note.span) if note.span else {}),
        **({"text": note.lines} if note.lines else {}),
    }
