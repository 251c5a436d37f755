"""Reads YAML into nodes, with none of YAML's implicit types: every value stays the text that it is."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, pairwise
from typing import Any

import yaml

from patamat.dsl import limits
from patamat.dsl.diagnostics import Diagnostic, Faults, RulesError, Source, Span, fault
from patamat.dsl.read import yaml_errors
from patamat.dsl.read.nodes import PROSE_KEYS, Block, Entry, Items, Node, Scalar

MOST_VALUES = 25_000  # keys, values, lists and blocks in one file
LONGEST_SENTENCE = 10_000  # characters
ALL_SENTENCES = 100_000  # characters of one file's sentences together
_MOST_SLIPS = 20
_LANGUAGE = re.compile(r"[a-z]{2,3}(-[A-Za-z]{2,4})?")
_SECTION = re.compile(r"(?m)^\w")
#: Under these keys stands text that is no sentence.
_FREE_TEXT = (*PROSE_KEYS, "waive", "look")


def read(source: Source) -> Block:
    try:
        return _read(source)
    except RulesError as error:
        raise RulesError(yaml_errors.foreign_lines(source) or error.diagnostics) from None


def _read(source: Source) -> Block:
    try:
        root = _composed(source)
    except yaml.YAMLError as error:
        raise RulesError(_all_slips(source, error)) from None
    if root is None:
        raise fault("empty-file", Span(source), "This file is empty. `patamat new` writes one to start from.")
    reader = _Reader(source)
    node = reader.convert(root, is_sentence=True)
    reader.faults.raise_any()
    if not isinstance(node, Block):
        raise fault("wrong-shape", node.span, "A rules file is made of `key: value` lines, the first `patamat: 1`.")
    for key in (entry.key for entry in node if entry.key.text.lower() == "patamat" != entry.key.text):
        raise fault("version", key.span, "Capital letters matter. Write `patamat` in small ones.", "patamat")
    return node


class _Composer(yaml.BaseLoader):
    """Refuses what is too large as soon as it comes to it."""

    def __init__(self, source: Source, text: str, offset: int) -> None:
        super().__init__(text)
        self.source, self.offset = source, offset
        self.depth = self.values = 0

    def compose_node(self, parent: yaml.Node | None, index: Any) -> yaml.Node:
        event = self.peek_event()  # type: ignore[no-untyped-call]
        start = self.offset + event.start_mark.index
        here = Span(self.source, start, start + 1)
        self.depth, self.values = self.depth + 1, self.values + 1
        if event.anchor or getattr(event, "tag", None):
            message = f"A value cannot begin with `{here.text}`: YAML's aliases and tags have no meaning here."
            raise fault("yaml", here, f"{message} Put text in double quotes; to use a value twice, `define` it.")
        if self.depth > limits.NESTING:
            raise fault("too-large", here, f"Blocks and lists may be nested {limits.NESTING} deep at most.")
        if self.values > MOST_VALUES:
            raise fault("too-large", here, f"A rules file may have {MOST_VALUES:,} keys and values at most.")
        node = super().compose_node(parent, index)
        self.depth -= 1
        assert node
        return node


@lru_cache(maxsize=16)
def _composed(source: Source) -> yaml.Node | None:
    """A base game is read again for each of its house rules, and composing is most of that work."""
    return _compose(source, source.text, 0)


def _compose(source: Source, text: str, offset: int) -> yaml.Node | None:
    """A `---` with nothing after it does no harm."""
    composer, root = _Composer(source, text, offset), None
    try:
        while composer.check_node():
            begins = composer.peek_event().start_mark  # type: ignore[no-untyped-call]
            node = composer.get_node()
            if node and node.value != "":
                if root:
                    raise yaml.MarkedYAMLError(problem="found another document", problem_mark=begins)
                root = node
    except (ValueError, OverflowError):  # PyYAML's, for a `\U` that is no character
        raise yaml.MarkedYAMLError(problem="found a wrong escape", problem_mark=composer.get_mark()) from None
    return root


def _all_slips(source: Source, first: yaml.YAMLError) -> list[Diagnostic]:
    """YAML stops at its first error, so each later section of the file is read by itself."""
    found = yaml_errors.explain(first, source, 0)
    starts = [match.start() for match in _SECTION.finditer(source.text)]
    own = max((start for start in starts if start <= found.span.start), default=0)
    sections = pairwise([own, *(start for start in starts if start > own), len(source.text)])
    later = (each for start, end in islice(sections, 100) for each in _slips_in(source, start, end))
    by_line = {found.line: found}
    for each in islice(later, _MOST_SLIPS):
        if each.line > found.line and not (_is_tab(each) and any(map(_is_tab, by_line.values()))):
            by_line.setdefault(each.line, each)
    return list(by_line.values())


def _is_tab(found: Diagnostic) -> bool:
    """The first of these speaks for all."""
    return found.span.source.text.startswith("\t", found.span.start)


def _slips_in(source: Source, start: int, end: int) -> Iterator[Diagnostic]:
    """After a slip that has a sure cure, it reads on as if the value were mended."""
    text = source.text[start:end]
    for _ in range(_MOST_SLIPS if len(text) < LONGEST_SENTENCE else 0):
        try:
            _compose(source, text, start)
        except yaml.YAMLError as error:
            found = yaml_errors.explain(error, source, start)
            yield found
            if found.fix and found.fix.startswith('"') and found.span.start >= start:
                first, last = found.span.start - start, found.span.end - start
                text = text[:first] + "x" * (last - first) + text[last:]
                continue
        except RulesError as error:
            yield from error.diagnostics
        return


class _Reader:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.faults = Faults()
        self.characters = 0

    def convert(self, node: yaml.Node, is_sentence: bool) -> Node:
        span = Span(self.source, node.start_mark.index, node.end_mark.index)
        if isinstance(node, yaml.ScalarNode):
            scalar = Scalar(span, node.value)
            before, self.characters = self.characters, self.characters + len(scalar.text) * is_sentence
            if before <= ALL_SENTENCES < self.characters:
                message = f"A file's sentences may have {ALL_SENTENCES:,} characters together at most."
                self.faults.add(fault("too-large", span, message))
            with self.faults.caught():
                _check_text(scalar, node.style, is_sentence)
            return scalar
        if isinstance(node, yaml.SequenceNode):
            items = Items(span, [self.convert(item, is_sentence) for item in node.value])
            for empty in (item.span for item in items.items if item.span.start == item.span.end):
                dash = Span(self.source, empty.start - 1, empty.start)
                self.faults.add(fault("missing-value", dash, _swallowed(empty, "this item") or "This item is empty."))
            return items
        block = Block(span, [])
        keys: dict[str, Scalar] = {}
        for written_key, written_value in node.value:
            with self.faults.caught():
                if not isinstance(written_key, yaml.ScalarNode):
                    at = Span(self.source, written_key.start_mark.index, written_key.end_mark.index)
                    raise fault("wrong-shape", at, "A key is plain text, not a list or a block.")
                key = self.convert(written_key, is_sentence=False)
                assert isinstance(key, Scalar)
                value = self.convert(written_value, is_sentence and key.text not in _FREE_TEXT)
                if keys.setdefault(key.text, key) is not key:
                    message = f"`{key.text}` is here twice; the first is on line {keys[key.text].span.line}."
                    raise fault("duplicate-key", key.span, message)
                if _is_cut_off(key, value) and block.entries and isinstance(block.entries[-1].value, Scalar):
                    self.faults.add(_cut_off(key, block.entries[-1].value))
                    break
                _check_entry(key, value)
                block.entries.append(Entry(key, value))
        return block


def _check_text(scalar: Scalar, style: str | None, is_sentence: bool) -> None:
    """Finds what YAML lets pass, but reads otherwise than it was meant."""
    span, text = scalar.span, scalar.text
    source, first = span.source, Span(span.source, span.start, span.start + 1)
    if is_sentence and len(text) > LONGEST_SENTENCE:
        message = f"A sentence may have {LONGEST_SENTENCE:,} characters at most. Name parts of it under `define`."
        raise fault("too-large", first, message)
    if re.search("[\ud800-\udfff]", text):
        raise fault("yaml", first, "This text has a `\\u` that stands for no character. Type the character itself.")
    if style in ('"', "'") and re.compile(r"\n *[\w -]{1,80}:\s").search(source.text, span.start, span.end):
        indent = min(len(m[1]) for m in re.compile(r"\n( *)(?=\S)").finditer(source.text, span.start, span.end))
        if indent <= len(line := source.line_text(span.line)) - len(line.lstrip()):
            raise fault("yaml", first, f"This quote takes in the keys below it. End the text with another `{style}`.")
    if style or not is_sentence or not text:
        return
    if unspaced := yaml_errors.missing_space(span):
        raise RulesError([unspaced])
    if len(text) > 2 and text[0] in yaml_errors.CURLY_QUOTES:
        raise fault("yaml", first, f"{yaml_errors.STRAIGHT} Most values need none.")
    if text[0] in yaml_errors.BULLETS and text[1:2] == " ":
        raise fault("yaml", first, f"An item of a list begins with `-`, not `{text[0]}`.", "-")
    if text[0] == "-" and text[1:2].isalpha() and not span.before.strip():
        raise fault("yaml", first, "The `-` of a list needs a space after it.", "- ")
    if item := re.compile(r"\n *(-) ").search(source.text, span.start, span.end):
        message = "This would be read as more of the sentence above, with `-` as a minus. Line it up with its list;"
        raise fault("yaml", Span(source, *item.span(1)), f"{message} a line that heads a list ends in a colon.")


def _rest_of_line(span: Span) -> str:
    return span.source.text[span.end : span.end + 200].partition("\n")[0]


def _swallowed(span: Span, what: str) -> str | None:
    if _rest_of_line(span).lstrip(": ").startswith("#"):
        return f"`#` begins a comment, so {what} has no value. Put the value in double quotes."
    return None


def _is_cut_off(key: Scalar, value: Node) -> bool:
    return value.span.start == value.span.end and not _rest_of_line(key.span).lstrip().startswith(":")


def _cut_off(key: Scalar, before: Scalar | None) -> RulesError:
    if unspaced := yaml_errors.missing_space(key.span):
        return RulesError([unspaced])
    if before is None:
        return fault(
            "missing-value", key.span, f"Inside `{{ }}`, `{key.text}` needs a colon and a value. A list has `[ ]`."
        )
    curly = f" {yaml_errors.STRAIGHT}" if before.text[:1] in tuple(yaml_errors.CURLY_QUOTES) else ""
    message = f"A comma inside `{{ }}` has cut `{key.text}` off.{curly} Put the whole value in double quotes."
    return fault("missing-value", key.span, message)


def _check_entry(key: Scalar, value: Node) -> None:
    if _is_cut_off(key, value):
        raise _cut_off(key, None)
    if value.span.start == value.span.end:
        message = f"`{key.text}` has no value. Write one after the colon, or indent the lines that it holds."
        raise fault("missing-value", key.span, _swallowed(key.span, f"`{key.text}`") or message)
    if key.text not in PROSE_KEYS:
        return
    texts = [entry.value for entry in value.entries] if isinstance(value, Block) else [value]
    languages = [entry.key.text for entry in value.entries] if isinstance(value, Block) else []
    if not all(isinstance(text, Scalar) for text in texts) or not all(map(_LANGUAGE.fullmatch, languages)):
        message = f"`{key.text}` is reserved for prose: one text, or one for each language (`cs:`, `en:`)."
        raise fault("reserved-name", key.span, f"{message} A text with a colon or brackets goes in double quotes.")
    for text in texts:
        if re.match(r" +#[^\s#]", rest := _rest_of_line(text.span)) and text.span.text[-1:] not in "\"'":
            whole = Span(text.span.source, text.span.start, text.span.end + len(rest))
            raise RulesError(
                [yaml_errors.needs_quotes(whole, "`#` begins a comment, which would cut this text short.")]
            )
