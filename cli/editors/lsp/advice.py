"""Completion and hover, as plain data."""

import re
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePath
from typing import Literal, NamedTuple

from patamat.cli.editors.lsp.cursor import Cursor
from patamat.cli.editors.lsp.index import Index, Symbol
from patamat.cli.editors.lsp.keys import choices_at, keys_at, meaning
from patamat.cli.editors.lsp.sketch import Key
from patamat.cli.reports.authoring.names import short_names
from patamat.dsl.checker.nouns import NOUNS
from patamat.dsl.checker.verbs import VERBS
from patamat.dsl.diagnostics import Span
from patamat.dsl.parse.sentence_tree import KEYWORDS
from patamat.dsl.read.files import SUFFIX, shipped

_SHOWN_LINES = 12


class Suggestion(NamedTuple):
    label: str
    kind: Literal["key", "name", "word", "keyword", "file"]
    detail: str = ""
    text: str = ""
    #: What is written after the label.
    suffix: str = ""


def suggestions(cursor: Cursor, language: str) -> tuple[Span, list[Suggestion]]:
    """What they would take the place of, and the suggestions: the nearest names first."""
    start = cursor.word.start
    if cursor.role in ("file", "part") and (begun := re.search(r"""[^\s:,\[{"'-][^:,\[{"']*$""", cursor.lead)):
        start -= len(begun[0])  # a path, or a name of several words
    found: dict[str, Suggestion] = {}
    for suggestion in _suggestions(cursor, language):
        found.setdefault(suggestion.label, suggestion)
    return Span(cursor.word.source, start, cursor.offset), list(found.values())


def _suggestions(cursor: Cursor, language: str) -> Iterator[Suggestion]:
    index, path, colon = cursor.index, cursor.path, "" if cursor.key else ": "
    if cursor.role == "file":
        yield from _files(Path(index.own.source.path), path == ("use",))
    elif cursor.role == "key":
        present = {key.text for key in cursor.holder.children if key is not cursor.key}
        for word in (word for word in keys_at(path) if word not in present):
            suffix = " " if word in ("pick", "let") else colon
            yield Suggestion(word, "key", text=meaning(path, word) or "", suffix=suffix)
    elif cursor.role == "part":
        for part, name in short_names(index.inherited).items():
            key, suffix = index.inherited[part], colon if path == ("replace",) else ""
            yield Suggestion(name, "name", _place(key.span), _prose(index, key, language), suffix)
    elif cursor.role == "own name":  # a house rule adds to a move or a piece by naming it again
        for part, inherited in index.inherited.items():
            if part[:-1] == path and inherited.children and not cursor.holder.child(inherited.text):
                yield Suggestion(
                    inherited.text, "name", _place(inherited.span), _prose(index, inherited, language), colon
                )
    elif choices := choices_at(path):
        yield from (Suggestion(word, "keyword") for word in choices)
    else:
        for symbol in cursor.in_reach():
            yield Suggestion(symbol.name, "name", symbol.what, _text_of(index, symbol, language))
        for name in VERBS if cursor.role == "verb" else NOUNS if cursor.role == "value" else ():
            forms = _forms(cursor, name)
            yield Suggestion(name, "word", "; ".join(forms), " ".join(forms.values()))
        keywords = {"value": sorted(KEYWORDS), "verb": ["if", "else", "unless", "while", "for", "as", "let"]}
        yield from (Suggestion(word, "keyword") for word in keywords.get(cursor.role, ()))
        yield from [Suggestion("turn", "keyword")] * (cursor.role == "subject")


def _files(own: Path, parts: bool) -> Iterator[Suggestion]:
    with suppress(OSError):
        for path in sorted(own.parent.glob(f"*{SUFFIX}")):
            yield from [Suggestion(path.name, "file")] * (path != own)
    yield from (Suggestion(name, "file", "shipped") for name in shipped() if name.startswith("parts/") == parts)


def _forms(cursor: Cursor, name: str) -> dict[str, str]:
    """A built-in word's meaning, by each way to write it."""
    words = VERBS.get(name, []) if cursor.role == "verb" else NOUNS.get(name, []) if cursor.role == "value" else []
    return {word.signature: word.meaning for word in words}


def hover(cursor: Cursor, language: str) -> str | None:
    """In Markdown."""
    index, word = cursor.index, cursor.word.text
    if cursor.role == "key":
        text = meaning(cursor.path, word)
        return f"`{word}`: {text}" if text else None
    if linked := cursor.link():
        root = index.sketches[linked].root if linked in index.sketches else None
        lines = [_prose(index, root, language, key) for key in ("title", "text") if root]
        return "\n\n".join(_escaped(line) for line in [*lines, linked.path] if line)
    described = [_described(cursor, symbol, language) for symbol in cursor.symbols()]
    built_in = "\n\n".join(f"`{signature}`: {text}" for signature, text in _forms(cursor, word).items())
    return "\n\n---\n\n".join(described) or built_in or None


def _described(cursor: Cursor, symbol: Symbol, language: str) -> str:
    index = cursor.index
    paragraphs = [f"**{_escaped(symbol.name)}**: {_escaped(symbol.what)}, at {_escaped(_place(symbol.span))}"]
    paragraphs += [_escaped(_text_of(index, symbol, language)), _quoted(symbol.key)]
    replacement = index.replacements.get(index.paths[symbol.key])
    if replacement and replacement is not cursor.key and replacement is not symbol.key:
        paragraphs += [f"Replaced at {_escaped(_place(replacement.span))}:", _quoted(replacement)]
    return "\n\n".join(filter(None, paragraphs))


def _text_of(index: Index, symbol: Symbol, language: str) -> str:
    key = index.replacements.get(index.paths[symbol.key], symbol.key)
    return _prose(index, key, language) if symbol.name == symbol.key.name else ""


def _prose(index: Index, key: Key, language: str, which: str = "text") -> str:
    text = key.child(which)
    if text and text.children:
        text = text.child(language) or text.child("en") or text.children[0]
    return " ".join(re.sub(r"^[>|][+-]?\s", "", index.sketch_of(key).value(text)).split())


def _quoted(key: Key) -> str:
    """The key's lines as they are written, less its prose."""
    text, prose = key.span.source.text, [child for child in key.children if child.text in ("text", "ruling")]
    written, at = " " * len(key.span.before), key.span.start
    for child in (child for child in prose if child.span.line > key.span.line):
        written, at = written + text[at : child.span.start].rstrip(), child.end
    lines = textwrap.dedent(written + text[at : key.end]).split("\n")
    shown = "\n".join([*lines[:_SHOWN_LINES], *["..."] * (len(lines) > _SHOWN_LINES)])
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", shown))])
    return f"{fence}patamat\n{shown}\n{fence}"


def _place(span: Span) -> str:
    return f"{PurePath(span.source.path).name}:{span.line}"


def _escaped(text: str) -> str:
    """An author's text is shown as it is: it can bring no link or picture into the editor."""
    return re.sub(r"[\\`*_\[\]<>#!|~&]", r"\\\g<0>", text)
