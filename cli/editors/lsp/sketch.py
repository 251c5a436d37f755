"""Finds the keys of a file that may be half written, and so may be no YAML at all. It never fails."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from patamat.dsl import limits
from patamat.dsl.diagnostics import Source, Span
from patamat.dsl.merge.rules import entry_name
from patamat.dsl.read.nodes import Entry, Scalar

_QUOTED = r""""(?:[^"\\\n]|\\.)*"|'[^'\n]*'"""
_COMMENT = re.compile(rf"(?:^|[:,\[{{-] ?) *(?:{_QUOTED})|(?:^|(?<=\s))(?P<comment>#.*)", re.MULTILINE)
_LINE = re.compile(rf"""(?P<indent> *)(?P<dashes>(?:- +)*)(?:(?P<key>{_QUOTED}|[^\s\[{{"'].*?):(?: +|$))?""")
_IN_BRACKETS = re.compile(rf"(?<!\w)(?:{_QUOTED})|[\[\]{{}},]|:(?!\S)")


@dataclass(eq=False)
class Key:
    span: Span
    parent: "Key | None"
    #: Where its value begins and ends, the lines that it holds included.
    start: int
    end: int
    #: It stands in a list, as `- if lucky:` does.
    in_list: bool = False
    children: list["Key"] = field(default_factory=list)

    @cached_property
    def text(self) -> str:
        return self.span.text.strip("\"'")

    @cached_property
    def name(self) -> str:
        scalar = Scalar(self.span, self.text)
        return entry_name(Entry(scalar, scalar))

    def lineage(self) -> list["Key"]:
        """From its section down to itself."""
        return [*self.parent.lineage(), self] if self.parent else []

    def child(self, text: str) -> "Key | None":
        return next((child for child in self.children if child.text == text), None)


class Sketch:
    def __init__(self, source: Source) -> None:
        self.source = source
        #: The text, with spaces for its comments.
        self.code = _COMMENT.sub(lambda found: " " * len(found[0]) if found["comment"] else found[0], source.text)
        self.root = Key(Span(source), None, 0, len(self.code))
        self.keys: list[Key] = []
        #: The key that holds the text's last word, and whether a key could stand in that word's place.
        self.last, self.last_may_be_key = self.root, True
        self._brackets: list[tuple[Key, int]] = []
        self._read_lines()
        for holder, start in self._brackets:
            self._read_brackets(holder, start)

    def value(self, key: Key | None) -> str:
        return self.code[key.start : key.end].strip().strip("\"'") if key else ""

    def _add(self, parent: Key, start: int, colon: int, in_list: bool) -> Key:
        written = self.code[start:colon]
        span = Span(self.source, colon - len(written.lstrip()), start + len(written.rstrip()))
        key = Key(span, parent, colon + 1, colon + 1, in_list or parent.in_list)
        parent.children.append(key)
        self.keys.append(key)
        return key

    def _read_lines(self) -> None:
        open_keys: list[tuple[int, Key, bool]] = []  # each with its indentation, and whether its value began beside it
        for start, line in zip(self.source.line_starts, self.code.split("\n"), strict=True):
            found = _LINE.match(line)
            if not line.strip() or not found:
                continue
            indent, is_item = len(found["indent"]), bool(found["dashes"])
            while open_keys and open_keys[-1][0] >= indent + (is_item and not open_keys[-1][2]):
                open_keys.pop()
            _, self.last, goes_on = open_keys[-1] if open_keys else (0, self.root, False)
            self.last_may_be_key = not goes_on and not found["key"]
            if not goes_on and len(open_keys) < limits.NESTING:
                rest = line[found.end() :]
                if found["key"]:
                    self.last = self._add(self.last, start + found.start("key"), start + found.end("key"), is_item)
                    open_keys.append((found.start("key"), self.last, bool(rest.strip())))
                if rest.startswith(("{", "[")):
                    self._brackets.append((self.last, start + found.end()))
            for _, key, _ in open_keys:
                key.end = start + len(line.rstrip())

    def _read_brackets(self, holder: Key, start: int) -> None:
        opened: list[tuple[str, Key]] = []
        current, item = holder, start
        for token in _IN_BRACKETS.finditer(self.code, start, holder.end):
            if token[0] in "[{" and len(opened) < limits.NESTING:
                opened.append((token[0], current))
                item = token.end()
            elif token[0] == ":" and current is opened[-1][1]:
                current = self._add(current, item, token.start(), opened[-1][0] == "[")
                current.end = holder.end
            elif token[0] in ",]}":
                if current is not opened[-1][1]:
                    current.end = token.start()
                current, item = (opened[-1] if token[0] == "," else opened.pop())[1], token.end()
                if not opened:
                    return
        if holder.end == len(self.code):
            self.last, self.last_may_be_key = current, opened[-1] == ("{", current)
