"""Between an editor's positions and ours. Patamat reads a file normalised, which moves its letters."""

from bisect import bisect_right
from typing import NamedTuple

from patamat.dsl.diagnostics import Source
from patamat.dsl.read.normalising import LINE_END, composed, written_columns

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class _Line(NamedTuple):
    """One of our lines, and the editor's position at which it begins. An editor ends a line at fewer characters."""

    begins: tuple[int, int]
    text: str


class Columns:
    """For the text that an editor has. Its lines and columns count from 0, and a column in units of `encoding`."""

    def __init__(self, written: str, encoding: str) -> None:
        self._codec, self._unit = _CODECS[encoding]
        self._lines: list[_Line] = []
        line = column = 0
        for text, end in zip(LINE_END.split(written), [*LINE_END.findall(written), ""], strict=True):
            self._lines.append(_Line((line, column), text))
            breaks = end.replace("\r\n", "\n").replace("\r", "\n").count("\n")
            line, column = (line + breaks, 0) if breaks else (line, column + self._units(text + end))

    def _units(self, text: str) -> int:
        return len(text.encode(self._codec, "surrogatepass")) // self._unit

    def position(self, source: Source, offset: int) -> tuple[int, int]:
        ours = source.text.count("\n", 0, offset)
        if ours >= len(self._lines):
            return ours, 0
        (line, begins), text = self._lines[ours]
        columns = written_columns(text)
        return line, begins + self._units(text[: columns[min(offset - source.line_starts[ours], len(columns) - 1)]])

    def offset(self, source: Source, line: int, column: int) -> int:
        ours = bisect_right(self._lines, (line, column), key=lambda each: each.begins) - 1
        if ours >= len(source.line_starts) or line > self._lines[-1].begins[0]:
            return len(source.text)
        (_, begins), text = self._lines[ours]
        past = bisect_right(written_columns(text), column - begins, key=lambda at: self._units(text[:at]))
        return min(source.line_starts[ours] + max(past - 1, 0), len(source.text))


def as_typed(path: str, written: str) -> Source:
    """Normalised, but with the spaces at the ends of lines: there the cursor stands while one types."""
    return Source(path, composed(written))
