"""Where a command's results go."""

import errno
import json
import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import typer

from patamat.cli.files import claim, write_atomically
from patamat.cli.presentation.phrases.catalogue import LANGUAGES
from patamat.cli.presentation.plain_text import plain
from patamat.cli.presentation.scene import Scene
from patamat.cli.reports.statistics import page, spreadsheet
from patamat.cli.reports.statistics.report import Report
from patamat.cli.reports.statistics.terminal import print_report
from patamat.cli.reports.statistics.verdicts import Entrant


@dataclass(frozen=True)
class Outputs:
    as_json: bool
    csv: Path | None
    html: Path | None

    def claim(self) -> None:
        """Finds out before the games, not after them, that a file cannot be written."""
        if self.csv and self.html and os.path.realpath(self.csv) == os.path.realpath(self.html):
            raise typer.BadParameter("--csv and --html need a file each.", param_hint="--html")
        heads = [page.HEAD.format(language=language) for language in LANGUAGES]
        for path, beginnings in ((self.csv, [spreadsheet.HEADER]), (self.html, heads)):
            if path:
                _claim(path, tuple(map(str.encode, beginnings)))

    def deliver(self, data: object, report: Report, entrants: Sequence[Entrant], scene: Scene | None = None) -> None:
        """A closed pipe does not cost the files, nor a full disk the printed figures."""
        try:
            if self.csv:
                write_atomically(self.csv, spreadsheet.spreadsheet(entrants))
            if self.html:
                write_atomically(self.html, page.page(report, scene))
        finally:
            if self.as_json:
                print(json.dumps(data))
                for warning in report.warnings:
                    print(plain(warning), file=sys.stderr)
            else:
                print_report(report)


def _claim(path: Path, beginnings: tuple[bytes, ...]) -> None:
    if not path.parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, "there is no such folder", str(path.parent))
    claim(path, lambda content: content.startswith(beginnings))
