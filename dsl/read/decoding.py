"""Turns a file's bytes into text, so that however it was saved, it means the same."""

import json
import logging
import re

from bs4.dammit import UnicodeDammit

from patamat.dsl.diagnostics import Source, Span, fault
from patamat.dsl.read.normalising import source_of

#: How Czech Windows saves text. A file that is not Unicode is read so.
LEGACY_ENCODING = "windows-1250"
_DOCUMENTS = {b"{\\rtf": "rich text", b"PK\x03\x04": "Word or zip", b"\xd0\xcf\x11\xe0": "Word", b"%PDF": "PDF"}
#: Windows-1250 makes one of UTF-8's pairs of bytes now and then (`ÍŠ`), but never a Latin letter, a dash or a mark.
_SURELY_UTF8 = re.compile("[\u00c0-\u017f\u2010-\u2027\ufeff]")

logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())  # it complains of an empty file


def decode(data: bytes, path: str) -> Source:
    """UTF-8, UTF-16 or UTF-32, which YAML tells apart as JSON does; or else Windows-1250."""
    nowhere, unicode = Span(Source(path, "")), json.detect_encoding(data)
    for start, kind in _DOCUMENTS.items():
        if data.startswith(start):
            raise fault("encoding", nowhere, f"This is a {kind} file. Save it as plain text, in UTF-8.")
    read = UnicodeDammit(data, user_encodings=[unicode, LEGACY_ENCODING])
    text, encoding = read.unicode_markup or "", read.original_encoding or unicode
    if "\0" in text:
        raise fault("encoding", nowhere, "This file is not text. A rules file is plain text, best saved as UTF-8.")
    if read.contains_replacement_characters or encoding not in (unicode, read.detector.sniffed_encoding):
        _check_has_one_encoding(data, path)
    return source_of(path, text, encoding)


def _check_has_one_encoding(data: bytes, path: str) -> None:
    """Read in either of its encodings, a file that was pasted together from two would have wrong letters."""
    text = data.decode("utf-8", "replace")
    source = source_of(path, text if _SURELY_UTF8.search(text) else data.decode(LEGACY_ENCODING, "replace"))
    if (at := source.text.find("\ufffd")) >= 0:
        message = "This letter is in another encoding than the rest of the file."
        raise fault("encoding", Span(source, at, at + 1), f"{message} Type it again, and save the file as UTF-8.")
