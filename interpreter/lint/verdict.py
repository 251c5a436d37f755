"""What `check` has to say of one file."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field

from patamat.dsl.diagnostics import Diagnostic

#: Warnings that something serves no purpose. They hold only if they do in every setting, and for every user of a part.
IDLE = ("unused", "never-in-play", "unreachable-cell", "no-change", "always-same")


@dataclass
class Verdict:
    file: str
    diagnostics: list[Diagnostic] = field(default_factory=list)
    #: What holds in every game, and what held only in the games that were played.
    proved: list[str] = field(default_factory=list)
    sampled: list[str] = field(default_factory=list)
    #: The parts that it uses.
    parts: list[str] = field(default_factory=list)
    #: In how many settings every position was walked, and in how many not.
    proved_settings: int = 0
    sampled_settings: int = 0
    #: Whether each rule, move and card was seen to come into play.
    has_all_fired: bool = False

    @property
    def has_errors(self) -> bool:
        return any(diagnostic.severity == "error" for diagnostic in self.diagnostics)


def identity(diagnostic: Diagnostic) -> tuple[str, str, int, str]:
    """The same for one fault, by whichever path its file was reached and whichever game showed it."""
    # All the examples that a house rule makes untrue are reported at its `extends`.
    about = diagnostic.message if diagnostic.code == "example" else diagnostic.subject
    return diagnostic.code, real_path(diagnostic.file), diagnostic.span.start, about


def real_path(path: str) -> str:
    return path if "\0" in path else os.path.realpath(path)


def each_once(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    found: dict[object, Diagnostic] = {}
    for diagnostic in diagnostics:
        found.setdefault(identity(diagnostic), diagnostic)
    return sorted(found.values(), key=lambda each: (each.file, each.span.start))
