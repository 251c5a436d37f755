"""What kind of word belongs at a place in a file, and what the word that stands there means."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Literal

from patamat.cli.editors.lsp.index import NO_VALUES, Index, Symbol, given_by
from patamat.cli.editors.lsp.keys import keys_at, matches
from patamat.cli.editors.lsp.sketch import Key, Sketch
from patamat.cli.reports.authoring.names import PartPath
from patamat.dsl.diagnostics import Source, Span
from patamat.dsl.merge.merger import SECTIONS
from patamat.dsl.merge.orphaned_rules import SUBJECT_KEYS
from patamat.dsl.merge.rules import SCRIPTS, paths_named
from patamat.dsl.parse.game_tree import WALK_NAMES
from patamat.dsl.parse.sentence_tree import KEYWORDS, WORD
from patamat.dsl.read.nodes import PROSE_KEYS

Role = Literal["prose", "file", "part", "key", "own name", "subject", "step", "menu", "verb", "value"]
_SINGLE_SECTIONS = ("words", "between", "next-player", "score")
_NAMING = re.compile(rf"\b(?:called|let|for\s+each)\s+({WORD.pattern})")
#: The kinds of declared name that each role takes.
_KINDS = {"subject": (*NO_VALUES, "card", "die"), "step": ("step",), "menu": ("menu",), "verb": ("action",)}


class Cursor:
    def __init__(self, index: Index, offset: int) -> None:
        self.index, self.offset, source = index, offset, index.own.source
        line_start = source.text.rfind("\n", 0, offset) + 1
        words = re.compile(r"\w[\w-]*").finditer(source.text, line_start)
        start, end = next((word.span() for word in words if word.end() >= offset), (offset, offset))
        self.word = Span(source, start, end) if start <= offset else Span(source, offset, offset)
        #: What stands before the word on its line.
        self.lead = source.text[line_start : self.word.start]
        # What follows may be broken, or not written yet, so the place is read from what comes before it.
        before = Sketch(Source(source.path, source.text[: self.word.start] + "x"))
        self._in_comment = not before.code.endswith("x")
        self._may_be_key = before.last_may_be_key
        by_start = {key.span.start: key for key in index.own.keys}
        self.holder = by_start.get(before.last.span.start, index.own.root) if before.last.parent else index.own.root
        self.path: PartPath = index.paths.get(self.holder, ())
        #: The key that the word is in, if it has its colon already.
        self.key = next((key for key in index.own.keys if key.span.start <= offset <= key.span.end), None)

    @cached_property
    def role(self) -> Role:
        path, lead = self.path, self.lead
        if self._in_comment or not set(path).isdisjoint(PROSE_KEYS) or path == ("patamat",) or "waive" in path[:-1]:
            return "prose"
        if path in (("extends",), ("use",)):
            return "file"
        if path == ("remove",) or (path == ("replace",) and self._may_be_key):
            return "part"
        if self._may_be_key and keys_at(path):
            return "own name" if re.search(r"(pick|let) +((some|[\d.]+) +)?$", lead) else "key"
        if self._may_be_key and self._holds_names:
            return "step" if path[0] in SCRIPTS and re.search(r" (before|after) +$", lead) else "own name"
        if any(matches(path, ("rules", "*", key)) for key in SUBJECT_KEYS):
            return "subject"
        if re.search(r"\brepeat +from +$", lead) or matches(path, ("examples", "*", "given", "step")):
            return "step"
        if re.search(r"\bchoose +from +$", lead):
            return "menu"
        is_script = "do" in path[2:] or (len(path) > 1 and path[0] in (*SCRIPTS, "actions"))
        return "verb" if is_script and re.search(r"(^ *- +|: +[\"']?|\[ *|^[^(]*, *)$", lead) else "value"

    @property
    def _holds_names(self) -> bool:
        is_section = len(self.path) == 1 and self.path[0] in (*SECTIONS, "examples")
        return (is_section and self.path[0] not in _SINGLE_SECTIONS) or matches(self.path, ("menus", "*"))

    def in_reach(self) -> list[Symbol]:
        """The declared names that could stand here. Of two namesakes, the nearer comes first."""
        symbols = self.index.symbols
        if self.role == "value":
            values = (symbol for symbol in symbols if symbol.what not in NO_VALUES)
            return [*self._local(), *values, *self.index.picks]
        return [symbol for symbol in symbols if symbol.what in _KINDS.get(self.role, ())]

    def _local(self) -> Iterator[Symbol]:
        index, source = self.index, self.index.own.source
        for key in reversed(self.holder.lineage()[1:]):
            path = index.paths[key]
            if len(path) > 1:
                found = _NAMING.finditer(index.own.code, key.span.start, min(key.end, self.word.end))
                yield from (Symbol(name[1], "name", Span(source, *name.span(1)), key) for name in reversed([*found]))
        for path in (self.path[:length] for length in (3, 2)):
            lines = (key for inner, key in index.parts.items() if inner[:-1] == path)
            yield from (name for key in lines if key.text.startswith(("pick ", "let ")) for name in given_by(key))
        if self.path[:1] in (("define",), ("walks",), ("actions",)) and (heading := index.parts.get(self.path[:2])):
            span = heading.span
            for word in [*WORD.finditer(span.source.text, span.start, span.end)][1:]:
                marks_a_whole = word[0] == "some" and not re.match(r" *(:|$)", span.source.text[word.end() : span.end])
                if word[0] not in KEYWORDS and not marks_a_whole:
                    yield Symbol(word[0], "parameter", Span(span.source, *word.span()), heading)
            if self.path[0] == "walks":
                yield from (Symbol(name, "name in a walk", span, heading) for name in WALK_NAMES)

    def link(self) -> Source | None:
        links = self.index.links(self.index.own) if self.role == "file" else ()
        return next((source for span, source in links if span.start <= self.offset <= span.end), None)

    def symbols(self) -> list[Symbol]:
        """What the word means: one declaration, or those of several moves."""
        index, word = self.index, self.word.text
        if self.role == "part":
            names = [self.key.span] if self.key else index.items(index.own, self.holder)
            name = next((name.text for name in names if name.start <= self.offset <= name.end), "").split(" of ")
            rest = " of ".join(name[name.index(word) :]) if word in name else ""
            return [self._symbol(path, index.inherited[path]) for path in paths_named(rest, index.inherited)]
        if self.role == "own name" and self.key and word == self.key.name:
            path = index.paths[self.key]
            return [self._symbol(path, index.parts[path])] if path in index.parts else []
        found = [symbol for symbol in self.in_reach() if symbol.name == word]
        is_of_any_move = self.role == "value" and all(each in index.picks for each in found) and not self._gives(word)
        return found if is_of_any_move or self.role == "subject" else found[:1]

    def _gives(self, name: str) -> bool:
        return any(symbol.name == name for symbol in self._local())

    def _symbol(self, path: PartPath, key: Key) -> Symbol:
        declared = (symbol for symbol in self.index.symbols if symbol.key is key and symbol.name == key.name)
        return next(declared, Symbol(key.name, f"part of {path[-2]}" if path[1:] else "section", key.span, key))
