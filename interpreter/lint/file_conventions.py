"""Layer 2: what is amiss in how a file is named, saved or labelled, whatever its rules say."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from patamat.dsl.diagnostics import Diagnostic, Source, Span, warning
from patamat.dsl.merge.layers import Layer
from patamat.dsl.read.files import SUFFIX
from patamat.dsl.read.nodes import PROSE_KEYS, Block, Items, Node
from patamat.interpreter.lint.translations import missing_translations

#: The languages that Patamat speaks, by the codes that people take for theirs.
_MISTAKEN = {
    **dict.fromkeys(("cs", "cz", "cze", "ces"), ("cs", "Czech")),
    **dict.fromkeys(("en", "eng", "gb", "us"), ("en", "English")),
}
_NEAR_SUFFIX = re.compile(r"(?i)\.(rule|rules\.(txt|ya?ml|rtf|docx?))$")
_PLAIN_SUFFIX = re.compile(r"(?i)\.(txt|ya?ml)$")
_LOOKED_AT = 2_000  # bytes


def writing_faults(layers: list[Layer]) -> Iterator[Diagnostic]:
    for layer in layers:
        yield from _encoding_faults(layer.source)
        yield from list(_language_codes(layer.root)) or missing_translations(layer.root)


def with_encodings(errors: list[Diagnostic]) -> list[Diagnostic]:
    """Letters that were misread may be the cause of an error."""
    sources = dict.fromkeys(error.span.source for error in errors)
    return [*errors, *(found for source in sources for found in _encoding_faults(source))]


def _encoding_faults(source: Source) -> Iterator[Diagnostic]:
    if not source.encoding.startswith("utf") and (letter := re.search(r"[^\x00-\x7f]", source.text)):
        words = (word for word in re.finditer(r"[^\s\[\]{},:\"]+", source.text) if word.end() > letter.start())
        span = Span(source, *next(words, letter).span())
        message = (
            f"This file is not Unicode, so I read it as {source.encoding.title()}, in which this is `{span.text}`. "
            "Another encoding would give other letters. Save the file as UTF-8."
        )
        yield warning("not-unicode", span, message)


def _language_codes(node: Node) -> Iterator[Diagnostic]:
    for item in node.items if isinstance(node, Items) else ():
        yield from _language_codes(item)
    for entry in node.entries if isinstance(node, Block) else ():
        if entry.key.text not in PROSE_KEYS or not isinstance(entry.value, Block):
            yield from _language_codes(entry.value)
            continue
        for key in (text.key for text in entry.value.entries):
            code, language = _MISTAKEN.get(key.text.partition("-")[0], (key.text, ""))
            if code != key.text:
                message = f"Those who ask for {language} get the text under `{code}`, not the one under `{key.text}`."
                found = warning("language-code", key.span, f"{message} Write `{code}`.", key.text)
                yield replace(found, fix=None if entry.value.get(code) else code)


def is_misnamed(path: Path) -> bool:
    """Whether it was surely meant for a rules file. A backup, such as `x.rules.bak`, was not."""
    if _NEAR_SUFFIX.search(path.name):
        return True
    if _PLAIN_SUFFIX.search(path.name) and path.is_file():
        with suppress(OSError), path.open("rb") as file:
            return bool(re.search(rb"(?m)^(\xef\xbb\xbf)?patamat: *1\b", file.read(_LOOKED_AT)))
    return False


def passed_over(path: str) -> Diagnostic:
    name = _PLAIN_SUFFIX.sub("", _NEAR_SUFFIX.sub("", Path(path).name)) + SUFFIX
    message = f"This file was not checked, since its name does not end in `{SUFFIX}`. Rename it `{name}`."
    return warning("passed-over", Span(Source(path, "")), message)
