"""Gives texts that look the same one spelling, and keeps track of where each letter stood in the file."""

import re
import unicodedata

from patamat.dsl.diagnostics import Source

#: YAML ends a line at each of these.
LINE_END = re.compile("\r\r\n|\r\n|[\r\n\x85\u2028\u2029]")
_INVISIBLE = "\xad\u200b\u2060\ufeff"  # they cannot be seen, so they must not matter
_LOOK_ALIKES = {
    **dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], " "),
    **dict.fromkeys([0x2010, 0x2011], "-"),
    **dict.fromkeys(map(ord, _INVISIBLE), ""),
}
_PILE_OF_ACCENTS = re.compile(r"[^\x00-\u02ff]{2000}")


def source_of(path: str, written: str, encoding: str = "utf-8") -> Source:
    lines = enumerate(LINE_END.split(written), 1)
    shifted = {number: written_columns(line) for number, line in lines if len(composed(line)) != len(line)}
    return Source(path, normalise(written), encoding, shifted)


def normalise(text: str) -> str:
    return "\n".join(map(_tidy, composed(text.rstrip("\x1a")).split("\n")))


def composed(text: str) -> str:
    """With plain line ends, spaces and hyphens, with its accents composed, and with nothing invisible."""
    text = LINE_END.sub("\n", text).translate(_LOOK_ALIKES)
    # Composing sorts each run of accents in quadratic time, so a very long run is taken in pieces.
    pieces = _PILE_OF_ACCENTS.sub("\\g<0>\ufeff", text).split("\ufeff")
    return "".join(unicodedata.normalize("NFC", piece) for piece in pieces)


def written_columns(line: str) -> list[int]:
    """For each character of the composed line, and for its end: where that stands in `line`, counting from 0."""
    columns: list[int] = []
    last = ""
    for at, character in enumerate(line):
        if character in _INVISIBLE:
            continue
        joined = unicodedata.normalize("NFC", last + character)
        columns += [at] * (len(joined) - len(last))
        # An accent that did not join its letter leaves the letter open for the next one.
        last = joined[0] if unicodedata.combining(joined[-1]) else joined[-1]
    return [*columns, len(line)]


def _tidy(line: str) -> str:
    """A tab is a space, except in an indent, where nobody can tell how many it stands for."""
    words = line.lstrip(" \t")
    tidied = words.replace("\t", " ").rstrip(" ")
    indent = line[: len(line) - len(words)] if tidied else ""
    return (indent.replace("\t", " ") if tidied.startswith("#") else indent) + tidied
