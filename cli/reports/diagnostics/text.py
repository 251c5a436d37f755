"""Diagnostics for a person to read: where, what, the source line, and a mark under the word."""

import os
import re
import shutil
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, TextIO

from patamat.cli.presentation.plain_text import plain
from patamat.dsl.diagnostics import Diagnostic, Span

if TYPE_CHECKING:
    from patamat.cli.reports.diagnostics.outcome import Outcome

_STYLES = {"error": "1;31", "warning": "1;33", "place": "1", "margin": "2"}
_WIDEST = 110  # characters of a source line; a longer one is cut round the mark
_LONGEST_MESSAGE = 1_000  # a message may quote a stranger's word, which can be as long as the file


def write(outcome: "Outcome", stream: TextIO) -> None:
    print_diagnostics(outcome.diagnostics, stream)
    for verdict in outcome.verdicts:
        claims = {"proved": verdict.proved, "sampled": verdict.sampled}
        if account := "; ".join(f"{kind}: {', '.join(texts)}" for kind, texts in claims.items() if texts):
            print(inert(shortened(f"{shown_path(verdict.file)}: {account}")), file=stream)
    print(f"{outcome.summary} {outcome.certainty}".rstrip(), file=stream)
    if outcome.diagnostics:
        print(f"For more about a code, try `patamat explain {outcome.diagnostics[0].code}`.", file=stream)


def print_diagnostics(diagnostics: Iterable[Diagnostic], stream: TextIO) -> None:
    is_terminal = stream.isatty() and os.environ.get("TERM") != "dumb"
    width = max(shutil.get_terminal_size().columns - 1, 40) if is_terminal else None
    for diagnostic in diagnostics:
        print(rendered(diagnostic, is_terminal and not os.environ.get("NO_COLOR"), width), end="\n\n", file=stream)


def rendered(diagnostic: Diagnostic, colour: bool = False, width: int | None = None) -> str:
    """With no `width`, the first line is whole, in the form `file:line:column: ...` that editors and grep expect."""

    def styled(text: str, style: str) -> str:
        return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if colour else text

    def wrapped(text: str) -> list[str]:
        text = shortened(text)
        lines = textwrap.wrap(text, width - 2, break_long_words=False, break_on_hyphens=False) if width else [text]
        return [f"  {line}" for line in lines]

    def excerpt(span: Span) -> Iterator[str]:
        if span.source.text:
            line, mark = _marked(span)
            yield styled(f"{span.line:>5} | ", "margin") + line
            yield styled(f"{'':>{max(5, len(str(span.line)))}} | ", "margin") + styled(mark, diagnostic.severity)

    place = shortened(f"{shown_path(diagnostic.file)}:{diagnostic.line}:{diagnostic.column}:")
    head = f"{styled(place, 'place')} {styled(diagnostic.severity + ':', diagnostic.severity)}"
    code = styled(f"[{diagnostic.code}]", "margin")
    lines = (
        [f"{head} {code}", *wrapped(diagnostic.message)]
        if width
        else [f"{head} {shortened(diagnostic.message)} {code}"]
    )
    lines += excerpt(diagnostic.span)
    for note in diagnostic.notes:
        lines += wrapped(note.says)
        lines += excerpt(note.span) if note.span else ()
        lines += [f"      {line}" for line in plain(note.lines).splitlines()]
    return inert("\n".join(lines))


def inert(text: str) -> str:
    """CI runners obey `::` at the start of a line, and `##[` or `##vso[` anywhere in it."""
    return re.sub(r"(?m)^( *):(?=:)", r"\1: ", re.sub(r"#(?=#(vso)?\[)", "# ", text))


def with_notes(diagnostic: Diagnostic) -> str:
    """The message and its notes, for a tool that shows the source itself."""
    notes = (text for note in diagnostic.notes for text in (shortened(note.says), plain(note.lines)) if text)
    return "\n".join([shortened(diagnostic.message), *notes])


def shortened(text: str) -> str:
    if len(text) > _LONGEST_MESSAGE:
        text = f"{text[: _LONGEST_MESSAGE // 2]} ... {text[-_LONGEST_MESSAGE // 2 :]}"
    return plain(" ".join(text.splitlines()))


def shown_path(path: str) -> str:
    """A file below the working folder is named from there."""
    return path.removeprefix(os.path.join(os.getcwd(), "")) if os.path.isabs(path) else path


def _marked(span: Span) -> tuple[str, str]:
    line, start = span.source.line_text(span.line), len(span.before)
    end = min(start + span.end - span.start, len(line))
    first = max(start - _WIDEST // 2, 0) if len(line) > _WIDEST and end > _WIDEST else 0
    before, word = ("..." if first else "") + line[first:start], line[start : min(end, first + _WIDEST)]
    shown = before + line[start : first + _WIDEST] + ("..." if len(line) > first + _WIDEST else "")
    return plain(shown.replace("\t", "→")), " " * _columns(before) + "^" * max(_columns(word), 1)


def _columns(text: str) -> int:
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)
