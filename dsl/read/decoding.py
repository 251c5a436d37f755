"""Turns a file's bytes into text, so that however it was saved, it means the same."""

import codecs
import re
import unicodedata

from patamat.dsl.diagnostics import Source, Span, fault

_MARKED = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_DOCUMENTS = {b"{\\rtf": "rich text", b"PK\x03\x04": "Word or zip", b"\xd0\xcf\x11\xe0": "Word", b"%PDF": "PDF"}
_LOOK_ALIKES = {
    **dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], " "),
    **dict.fromkeys([0x2010, 0x2011], "-"),
    **dict.fromkeys([0x0D, 0x85, 0x2028, 0x2029], "\n"),  # YAML ends a line at each of them
    **dict.fromkeys([0xAD, 0x200B, 0x2060, 0xFEFF], ""),  # they cannot be seen, so they must not matter
}
_PILE_OF_ACCENTS = re.compile(r"[^\x00-\u02ff]{2000}")


def normalise(text: str) -> str:
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").rstrip("\x1a").translate(_LOOK_ALIKES)
    # Composing sorts each run of accents in quadratic time, so a very long run is taken in pieces.
    pieces = _PILE_OF_ACCENTS.sub("\\g<0>\ufeff", text).split("\ufeff")
    return "\n".join(map(_tidy, "".join(unicodedata.normalize("NFC", piece) for piece in pieces).split("\n")))


def _tidy(line: str) -> str:
    """A tab is a space, except in an indent, where nobody can tell how many it stands for."""
    words = line.lstrip(" \t")
    tidied = words.replace("\t", " ").rstrip(" ")
    indent = line[: len(line) - len(words)] if tidied else ""
    return (indent.replace("\t", " ") if tidied.startswith("#") else indent) + tidied


def decode(data: bytes, path: str) -> Source:
    """UTF-8, UTF-16 or UTF-32; or else Windows-1250, as Czech Windows saves text."""
    nowhere = Span(Source(path, ""))
    for start, kind in _DOCUMENTS.items():
        if data.startswith(start):
            raise fault("encoding", nowhere, f"This is a {kind} file. Save it as plain text, in UTF-8.")
    marked = next((name for mark, name in _MARKED.items() if data.startswith(mark)), None) or _unmarked_utf16(data)
    if not marked and b"\0" in data:
        raise fault("encoding", nowhere, "This file is not text. A rules file is plain text, best saved as UTF-8.")
    try:
        return Source(path, normalise(data.decode(marked or "utf-8")))
    except UnicodeDecodeError as error:
        broken = error.start
    if not marked and not _is_partly_utf8(data):
        try:
            return Source(path, normalise(data.decode("cp1250")))
        except UnicodeDecodeError as error:
            broken = error.start
    encoding = marked or ("utf-8" if _is_partly_utf8(data) else "cp1250")
    source = Source(path, normalise(data.decode(encoding, "replace")))
    at = min(len(normalise(data[:broken].decode(encoding, "replace") + ".")), len(source.text)) - 1
    message = "This letter is in another encoding than the rest of the file. Type it again, and save the file as UTF-8."
    raise fault("encoding", Span(source, max(at, 0), at + 1), message)


def _unmarked_utf16(data: bytes) -> str | None:
    """In UTF-16, every other byte of ordinary text is zero."""
    even, odd = data[0:200:2].count(0), data[1:200:2].count(0)
    if max(even, odd) * 4 > len(data[:200]) and min(even, odd) * 8 < max(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _is_partly_utf8(data: bytes) -> bool:
    """Windows-1250 makes one of UTF-8's pairs of bytes now and then (`ÍŠ`), but never a Latin letter or a dash."""
    return bool(re.search("[\u00c0-\u017f\u2010-\u2027]", data.decode("utf-8", "replace")))
