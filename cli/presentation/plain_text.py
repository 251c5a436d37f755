"""Keeps a stranger's text from steering the terminal."""

import unicodedata

_DIRECTION_MARKS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
#: For `str.translate`: what plain text may hold, and XML may not.
NOT_IN_XML = dict.fromkeys([0xFFFE, 0xFFFF], "\ufffd")


def plain(text: str) -> str:
    """The text with every control character but the newline made visible."""
    return "".join(
        "\ufffd" if c != "\n" and (unicodedata.category(c) in ("Cc", "Cs") or c in _DIRECTION_MARKS) else c
        for c in text.replace("\t", " ")
    )


def one_line(text: str) -> str:
    return plain(" ".join(text.split()))
