"""The names that a file and those below it declare. It rests on sketches, so it knows them in a broken file too."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase

from patamat.cli.editors.lsp.keys import matches
from patamat.cli.editors.lsp.sketch import Key, Sketch
from patamat.cli.reports.authoring.names import PartPath
from patamat.dsl import limits
from patamat.dsl.diagnostics import RulesError, Source, Span
from patamat.dsl.merge.merger import FILE_KEYS
from patamat.dsl.merge.rules import paths_named
from patamat.dsl.model.board import run_names
from patamat.dsl.parse.sentence_tree import KEYWORDS, WORD, is_number
from patamat.dsl.read.files import Finder
from patamat.dsl.read.nodes import REMARK_KEYS

#: What the key at each path declares.
_KEYS: dict[PartPath, str] = {
    ("teams", "*"): "team",
    ("options", "*"): "option",
    ("grid", "outside", "*"): "cell",
    ("board", "*"): "way",
    ("zones", "*"): "zone",
    ("pieces", "*"): "piece",
    ("cards", "*"): "card",
    **{(section, "*", key, "*"): "attribute" for section in ("pieces", "cards") for key in ("every", "has")},
    ("dice", "*"): "die",
    ("variables", "*"): "variable",
    ("define", "*"): "definition",
    ("walks", "*"): "walk",
    ("actions", "*"): "action",
    ("setup", "*"): "step",
    ("turn", "*"): "step",
    ("moves",): "menu",
    ("menus", "*"): "menu",
    ("moves", "*"): "move",
    ("menus", "*", "*"): "move",
    ("rules", "*"): "rule",
}
#: What the words of the value at each path declare, unless they are names already.
_VALUES: dict[PartPath, str] = {
    ("seats", "*"): "seat",
    ("pieces", "*", "plural"): "piece",
    ("cards", "*", "plural"): "card",
    ("board", "*"): "cell",
    ("board", "*", "*"): "cell",
    ("words",): "word",
    ("options", "*", "choices"): "word",
    ("dice", "*", "faces"): "word",
    **{(section, "*", key, "*"): "word" for section in ("pieces", "cards") for key in ("every", "has")},
}
#: A sentence cannot speak of these as values.
NO_VALUES = ("action", "step", "menu", "move", "rule")
_RUN_OR_WORD = re.compile(rf"{WORD.pattern}(\.\.{WORD.pattern})?")
_ITEM = re.compile(r"""[^\s,\[\]"'-][^,\[\]\n"']*""")


@dataclass(frozen=True)
class Symbol:
    name: str
    what: str
    span: Span
    #: The key that declares it, or whose value does.
    key: Key


class Index:
    def __init__(self, source: Source, finder: Finder) -> None:
        self.finder = finder
        #: Each file before those that rest on it.
        self.sketches: dict[Source, Sketch] = {}
        #: Each key's place in the merged rules: under `replace`, that of what it replaces.
        self.paths: dict[Key, PartPath] = {}
        #: The key that first gave each part that a house rule can name, and the one that replaced it last.
        self.parts: dict[PartPath, Key] = {}
        self.replacements: dict[PartPath, Key] = {}
        #: The parts as they were before the file itself changed them.
        self.inherited: dict[PartPath, Key] = {}
        self._open(source, set())
        self.own = self.sketches[source]

    def items(self, sketch: Sketch, key: Key | None) -> list[Span]:
        """The one value of a key, or each in its list."""
        found = _ITEM.finditer(sketch.code, key.start, key.end) if key else ()
        return [Span(sketch.source, item.start(), item.start() + len(item[0].rstrip())) for item in found]

    def links(self, sketch: Sketch) -> Iterator[tuple[Span, Source]]:
        for span in (span for key in ("extends", "use") for span in self.items(sketch, sketch.root.child(key))):
            with suppress(RulesError):
                yield span, self.finder.open(span.text, span)

    def _open(self, source: Source, opening: set[Source]) -> None:
        if source in self.sketches or source in opening or len(opening) > limits.NESTING:
            return
        sketch = Sketch(source)
        for _, below in self.links(sketch):
            self._open(below, opening | {source})
        self.sketches[source], self.inherited = sketch, dict(self.parts)
        for name in self.items(sketch, sketch.root.child("remove")):
            for gone in paths_named(name.text, self.parts)[:1]:
                self._forget(gone, keep_itself=False)
        replace = sketch.root.child("replace")
        for key in sketch.keys:
            path = self.paths[key] = (*self.paths.get(key.parent or key, ()), key.name)
            if key.parent is replace and (named := paths_named(key.text, self.parts)):
                self.paths[key], self.replacements[named[0]] = named[0], key
                self._forget(named[0], keep_itself=True)
            elif not key.in_list and path[0] not in FILE_KEYS and set(path).isdisjoint(REMARK_KEYS):
                self.parts.setdefault(path, key)

    def _forget(self, gone: PartPath, keep_itself: bool) -> None:
        self.parts = {
            path: key for path, key in self.parts.items() if path[: len(gone)] != gone or (keep_itself and path == gone)
        }

    def sketch_of(self, key: Key) -> Sketch:
        return self.sketches[key.span.source]

    @cached_property
    def symbols(self) -> list[Symbol]:
        found = [
            Symbol(key.name, what, word_span(key, key.name), key)
            for path, key in self.parts.items()
            for pattern, what in _KEYS.items()
            if matches(path, pattern)
        ]
        taken = {symbol.name for symbol in found if symbol.what not in NO_VALUES} | KEYWORDS
        for symbol in (*self._numbered(), *self._in_values()):
            if symbol.name not in taken and not is_number(symbol.name):
                taken.add(symbol.name)
                found.append(symbol)
        return found

    def _in_values(self) -> Iterator[Symbol]:
        for pattern, what in _VALUES.items():
            for path, first in ((path, key) for path, key in self.parts.items() if matches(path, pattern)):
                keys = [key for key in (first, self.replacements.get(path)) if key and not key.children]
                for key, item in [(each, item) for each in keys for item in self.items(self.sketch_of(each), each)]:
                    with suppress(RulesError):
                        if _RUN_OR_WORD.fullmatch(item.text) and (what == "cell" or ".." not in item.text):
                            names = run_names(item.text, item) if ".." in item.text else [item.text]
                            yield from (Symbol(name, what, item, key) for name in names)

    def _numbered(self) -> Iterator[Symbol]:
        """The seats and cells whose names stand nowhere."""
        if (seats := self.parts.get(("seats",))) and not seats.children:
            for seat in range(min(self._number(("seats",)), limits.SEATS)):
                yield Symbol(f"p{seat + 1}", "seat", seats.span, seats)
        if grid := self.parts.get(("grid",)):
            columns = ascii_lowercase[: self._number(("grid", "columns"))]
            for row in range(min(self._number(("grid", "rows")), limits.CELLS // max(len(columns), 1))):
                yield from (Symbol(f"{column}{row + 1}", "cell", grid.span, grid) for column in columns)

    def _number(self, path: PartPath) -> int:
        """The last number in a value, or in the definition or the option's default that it names."""
        key = self.replacements.get(path) or self.parts.get(path)
        text = self.sketch_of(key).value(key) if key else ""
        if numbers := re.findall(r"\b[0-9]{1,4}\b", text):
            return int(numbers[-1])
        is_named = path[0] not in ("define", "options")
        return self._number(("define", text)) or self._number(("options", text, "default")) if is_named else 0

    @cached_property
    def picks(self) -> list[Symbol]:
        """The names that moves give. A rule or a definition may use those of any move."""
        keys = (key for key in self.parts.values() if key.text.startswith(("pick ", "let ")))
        return [symbol for key in keys for symbol in given_by(key)]


def given_by(key: Key) -> Iterator[Symbol]:
    yield Symbol(key.name, "name in a move", word_span(key, key.name), key)
    if key.name == "piece":
        yield Symbol("origin", "place of the move's piece", key.span, key)


def word_span(key: Key, word: str) -> Span:
    words = WORD.finditer(key.span.source.text, key.span.start, key.span.end)
    return next((Span(key.span.source, *found.span()) for found in words if found[0] == word), key.span)
