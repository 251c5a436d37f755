"""Places in a rules file, and the faults found there, as data."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from patamat.dsl.codes import CODES, WARNINGS
from patamat.dsl.wording import nearest

Severity = Literal["error", "warning"]
_MOST_FAULTS = 100


@dataclass(frozen=True)
class Source:
    """A rules file's text, decoded and normalised."""

    path: str
    text: str = field(repr=False)
    encoding: str = field(default="utf-8", compare=False)
    #: For each line in which normalising moved letters, where they stand in the file.
    written_columns: Mapping[int, Sequence[int]] = field(default_factory=dict, repr=False, compare=False)
    #: Where the images that it names are read from, if it came from the disk; and those at hand, by their names.
    folder: Path | None = field(default=None, repr=False, compare=False)
    images: dict[str, bytes] = field(default_factory=dict, repr=False, compare=False)

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    def line_text(self, line: int) -> str:
        start = self.line_starts[line - 1]
        end = self.text.find("\n", start)
        return self.text[start : end if end >= 0 else None]


class Span(NamedTuple):
    """The characters `start` to `end` of a source. Lines and columns count from 1."""

    source: Source
    start: int = 0
    end: int = 0

    @property
    def line(self) -> int:
        return bisect_right(self.source.line_starts, self.start)

    @property
    def before(self) -> str:
        """What its line has before it."""
        return self.source.text[self.source.line_starts[self.line - 1] : self.start]

    @property
    def column(self) -> int:
        """In the file as it is written, where an invisible character or a loose accent counts too."""
        index, written = len(self.before), self.source.written_columns.get(self.line)
        return (written[min(index, len(written) - 1)] if written else index) + 1

    @property
    def after(self) -> "Span":
        """The place just past its last character."""
        end = min(max(self.start, self.end), len(self.source.text))
        return Span(self.source, end, end)

    @property
    def text(self) -> str:
        return " ".join(self.source.text[self.start : self.end].split())

    def through(self, other: "Span") -> "Span":
        if other.source is not self.source or other.end < self.start:
            return self
        return Span(self.source, self.start, other.end)

    def __str__(self) -> str:
        return f"{self.source.path}:{self.line}"


class Origin(NamedTuple):
    """A named piece of the rules, to which events and errors are put down."""

    kind: str  # step, move, rule, action, card, menu, die, condition, ...
    name: str
    span: Span


class Note(NamedTuple):
    """More about a fault: a sentence, and with it a second place, or lines to copy."""

    says: str
    span: Span | None = None
    lines: str = ""


@dataclass(frozen=True)
class Diagnostic:
    code: str
    message: str
    span: Span
    severity: Severity = "error"
    #: Text that mends the fault when it takes the span's place.
    fix: str | None = None
    notes: tuple[Note, ...] = ()
    #: The name that a warning is about, by which `waive` tells it from others of its code.
    subject: str = ""

    def __post_init__(self) -> None:
        assert self.code in CODES, self.code

    @property
    def file(self) -> str:
        return self.span.source.path

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def column(self) -> int:
        return self.span.column

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.severity}: {self.message} [{self.code}]"


class RulesError(Exception):
    """A rules file is wrong. `diagnostics` says where and why."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = list(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


def fault(code: str, span: Span, message: str, fix: str | None = None) -> RulesError:
    return RulesError([Diagnostic(code, message, span, fix=fix)])


def warning(code: str, span: Span, message: str, subject: str = "", notes: tuple[Note, ...] = ()) -> Diagnostic:
    assert code in WARNINGS, code
    return Diagnostic(code, message, span, "warning", notes=notes, subject=subject)


def already_reported() -> RulesError:
    """Gives up on something that rests on an earlier fault, so that one slip gives one error."""
    return RulesError([])


def unknown(code: str, span: Span, word: str, message: str, known: Iterable[str], otherwise: str = "") -> RulesError:
    """A fault about a word that is not among `known`, with the nearest one that is."""
    guess = nearest(word, known)
    if guess is None:
        return fault(code, span, f"{message} {otherwise}".rstrip())
    return fault(code, span, f"{message} Did you mean `{guess}`?", fix=guess if span.text == word else None)


class Faults:
    """Collects independent errors, so that one run reports them all."""

    def __init__(self) -> None:
        self.found: dict[tuple[str, Span], Diagnostic] = {}

    def add(self, error: RulesError) -> None:
        for diagnostic in error.diagnostics:
            self.found.setdefault((diagnostic.code, diagnostic.span), diagnostic)

    @contextmanager
    def caught(self) -> Iterator[None]:
        try:
            yield
        except RulesError as error:
            self.add(error)
            if len(self.found) >= _MOST_FAULTS:  # nobody reads more, and each costs a search for what was meant
                self.raise_any()

    def raise_any(self) -> None:
        if self.found:
            raise RulesError(sorted(self.found.values(), key=lambda found: (found.file, found.span.start)))
