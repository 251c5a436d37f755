"""Small parts of messages: lists, counts, and the word that may have been meant."""

import difflib
import os
import re
import shlex
import unicodedata
from collections.abc import Iterable

_LONGEST_GUESSED = 100  # comparing two words takes quadratic time
_MOST_COMPARED = 300
_SHORT = 4


def folded(text: str) -> str:
    """Without capitals and accents: `Člověče` is `clovece`."""
    if text.isascii():
        return text.lower()
    return "".join(c for c in unicodedata.normalize("NFD", text.casefold()) if not unicodedata.combining(c))


def nearest(word: str, known: Iterable[str]) -> str | None:
    if len(word) > _LONGEST_GUESSED:
        return None
    by_folded = {folded(name[: 2 * _LONGEST_GUESSED]): name for name in sorted(known) if name != word}
    word = folded(word)
    letters = set(word)
    likely = sorted(by_folded, key=lambda name: len(letters.symmetric_difference(name)) + abs(len(name) - len(word)))
    if len(word) <= _SHORT:  # its few letters turn up in many a word: `red` is no slip for `sorted`
        likely = [name for name in likely if abs(len(name) - len(word)) < 2 or name.startswith(word[:2])]
    close = difflib.get_close_matches(word, likely[:_MOST_COMPARED], n=1, cutoff=0.6)
    return by_folded[close[0]] if close else None


def listed(words: Iterable[object], joiner: str = "or", most: int | None = None) -> str:
    quoted = [f"`{word}`" for word in words] or ["nothing"]
    if most and len(quoted) > most:
        quoted[most:] = [f"{len(quoted) - most} more"]
    return f"{', '.join(quoted[:-1])} {joiner} {quoted[-1]}" if quoted[1:] else quoted[0]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def command_line(words: Iterable[str]) -> str:
    """Words as one command that can be pasted into a POSIX shell, cmd or PowerShell."""
    return " ".join(map(_shell_word, words))


def _shell_word(word: str) -> str:
    as_read = word.replace("\\", "/") if os.name == "nt" else word  # there, a backslash escapes nothing
    if re.fullmatch(r"[\w./:=+-]+", as_read):
        return word
    # Double quotes are the only ones that cmd knows, but within them the other shells give some signs a meaning.
    return shlex.quote(word) if re.search(r'["$`\\]' if os.name == "nt" else r'["$`\\!]', as_read) else f'"{word}"'
