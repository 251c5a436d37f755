"""Diagnostics for a person to read."""

from collections.abc import Iterable
from typing import TextIO

from patamat.cli.plain import plain
from patamat.dsl.diagnostics import Diagnostic


def print_diagnostics(diagnostics: Iterable[Diagnostic], stream: TextIO) -> None:
    for diagnostic in diagnostics:
        print(plain(str(diagnostic)), file=stream)
