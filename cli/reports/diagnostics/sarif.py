"""The result as SARIF 2.1.0, for code scanning."""

import json
import os
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from textwrap import shorten
from typing import TextIO
from urllib.parse import quote_from_bytes

from patamat.cli.reports.diagnostics.explanations import explanation
from patamat.cli.reports.diagnostics.github import in_repository
from patamat.cli.reports.diagnostics.outcome import Outcome
from patamat.cli.reports.diagnostics.text import with_notes
from patamat.dsl.codes import CODES, WARNINGS
from patamat.dsl.diagnostics import Diagnostic, Span

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/os/schemas/sarif-schema-2.1.0.json"
_LONGEST_DESCRIPTION = 1_024  # that GitHub takes
Json = dict[str, object]


def write(outcome: Outcome, stream: TextIO) -> None:
    run = {
        "tool": {"driver": {"name": "patamat", **_version(), "rules": list(map(_rule, CODES))}},
        "columnKind": "unicodeCodePoints",
        "results": list(map(_result, outcome.diagnostics)),
    }
    print(json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2), file=stream)


def _version() -> Json:
    try:
        return {"version": version("patamat")}
    except PackageNotFoundError:
        return {}


def _rule(code: str) -> Json:
    return {
        "id": code,
        "shortDescription": {"text": CODES[code]},
        "fullDescription": {"text": shorten(f"{CODES[code]} {explanation(code).advice}", _LONGEST_DESCRIPTION)},
        "help": {"text": explanation(code).advice},
        "defaultConfiguration": {"level": "warning" if code in WARNINGS else "error"},
    }


def _result(found: Diagnostic) -> Json:
    related = [
        {"id": number, "message": _message(note.says), **_location(note.span)}
        for number, note in enumerate(found.notes)
        if note.span
    ]
    return {
        "ruleId": found.code,
        "ruleIndex": list(CODES).index(found.code),
        "level": found.severity,
        "message": _message(with_notes(found)),
        "locations": [_location(found.span)],
        **({"relatedLocations": related} if related else {}),
    }


def _message(text: str) -> Json:
    """In a message, `[text](target)` would be a link."""
    return {"text": text.replace("](", "] (")}


def _location(span: Span) -> Json:
    path = in_repository(span.source.path)
    uri = Path(path).as_uri() if Path(path).is_absolute() else quote_from_bytes(os.fsencode(path))
    end = {"endLine": span.after.line, "endColumn": span.after.column}
    region = {"startLine": span.line, "startColumn": span.column, **end}
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}
