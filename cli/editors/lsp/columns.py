"""Between an editor's positions and ours. Patamat reads a file with its accents composed and its line ends trimmed."""

import re
import unicodedata

from patamat.dsl.diagnostics import Source

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Columns:
    """For the text that an editor has. Its lines and columns count from 0, and a column in units of `encoding`."""

    def __init__(self, written: str, encoding: str) -> None:
        self._lines = re.split(r"\r\n|\r|\n", written)
        self._codec, self._unit = _CODECS[encoding]

    def _stops(self, line: int) -> list[tuple[int, int]]:
        """Each place between two letters of a line: as our column, and as the editor's."""
        text = self._lines[line] if line < len(self._lines) else ""
        mark = "\ufeff" if line == 0 and text.startswith("\ufeff") else ""
        stops, letter = [(0, self._units(mark))], ""
        for character in [*text[len(mark) :], "\n"]:
            joins = len(unicodedata.normalize("NFC", letter + character)) <= len(unicodedata.normalize("NFC", letter))
            if letter and not joins and not unicodedata.combining(character):
                ours, theirs = stops[-1]
                stops.append((ours + len(unicodedata.normalize("NFC", letter)), theirs + self._units(letter)))
                letter = ""
            letter += character
        return stops

    def _units(self, text: str) -> int:
        return len(text.encode(self._codec, "surrogatepass")) // self._unit

    def position(self, source: Source, offset: int) -> tuple[int, int]:
        line = source.text.count("\n", 0, offset)
        column, stops = offset - source.line_starts[line], self._stops(line)
        return line, next((theirs for ours, theirs in stops if ours >= column), stops[-1][1])

    def offset(self, source: Source, line: int, column: int) -> int:
        if line >= len(source.line_starts):
            return len(source.text)
        ours = max((ours for ours, theirs in self._stops(line) if theirs <= column), default=0)
        return min(source.line_starts[line] + ours, len(source.text))


def as_typed(path: str, written: str) -> Source:
    """Normalised, but with the spaces at the ends of lines: there the cursor stands while one types."""
    text = re.sub(r"\r\n?", "\n", written.removeprefix("\ufeff"))
    return Source(path, unicodedata.normalize("NFC", text).replace("\u00a0", " "))
