"""`patamat check`: reading a file, looking over its board and names, and playing it."""

from patamat.dsl.diagnostics import Diagnostic
from patamat.dsl.read.files import Disk, Finder
from patamat.interpreter.lint.files import check_files
from patamat.interpreter.lint.request import Request

__all__ = ["Request", "check_files", "static_diagnostics"]


def static_diagnostics(path: str, finder: Finder | None = None) -> list[Diagnostic]:
    """All that can be said of a file without playing it. A fault may lie in a file that this one rests on."""
    (verdict,) = check_files([path], Request(play=False, finder=finder or Disk()))
    return verdict.diagnostics
