"""The games and house rules in some folders, as a shelf shows them. A faulty file stops no other."""

import os
import re
import threading
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path, PurePath
from typing import Any

from patamat.cli.presentation.narration.vocabulary import first_sentence, prose_of
from patamat.cli.presentation.phrases.catalogue import LANGUAGES
from patamat.cli.presentation.plain_text import one_line
from patamat.cli.web.look_data import cover_data
from patamat.dsl.checker.declare.seats import seatings
from patamat.dsl.diagnostics import Diagnostic, RulesError
from patamat.dsl.look.age import ADULT_AGE, least_age
from patamat.dsl.look.images import files_named
from patamat.dsl.merge.layers import Layer
from patamat.dsl.merge.merger import merge
from patamat.dsl.pipeline import type_check
from patamat.dsl.read.files import GAMES, Disk, shipped
from patamat.dsl.read.nodes import prose
from patamat.dsl.read.yaml_reader import read
from patamat.interpreter.lint.files import rules_files

Json = dict[str, Any]
_MOST_FAULTS = 10


def fault_data(diagnostics: Sequence[Diagnostic]) -> list[Json]:
    """For a page. Other people may see it, so it names no folders."""

    def shown(fault: Diagnostic) -> Json:
        line, start = fault.span.source.line_text(fault.line), len(fault.span.before)
        end = start + fault.span.end - fault.span.start
        message = re.sub(r"""[^\s`(]*[/\\](?=[^\s`/\\]+\.rules)""", "", fault.message)
        where = f"{PurePath(fault.file).name}:{fault.line}"
        return {
            "where": where,
            "code": fault.code,
            "line": [line[:start], line[start:end], line[end:]],
            "message": message,
        }

    return [shown(fault) for fault in diagnostics[:_MOST_FAULTS]]


class Entry:
    """One file, as it was when it was read."""

    def __init__(self, path: str, link: str, group: str) -> None:
        """`link` is how a house rule beside the user's files would name it."""
        self.path, self.link, self.group = path, link, group
        self.name = PurePath(path).stem
        self._layer: Layer | None = None
        self.counts, self.faults, self.is_part = list[int](), list[Diagnostic](), False
        self._files = {path: last_change(path)}
        try:
            rules = merge(path)
            self._layer, self.counts = rules.main, list(seatings(rules.root))
            self._files |= {layer.source.path: last_change(layer.source.path) for layer in rules.layers}
            self._files |= {str(it): last_change(it) for layer in rules.layers for it in files_named(layer.root)}
            self.group = "adults" if least_age(rules) >= ADULT_AGE else group
            if group == "own":
                type_check(rules)
        except RulesError as error:
            self.faults, self.is_part = error.diagnostics, _is_part(path)
            self._files |= {fault.file: last_change(fault.file) for fault in self.faults}

    @property
    def is_outdated(self) -> bool:
        return any(last_change(path) != changed for path, changed in self._files.items())

    @property
    def is_house_rule(self) -> bool:
        return bool(self._layer and self._layer.base and not self.faults)

    @property
    def game_identity(self) -> tuple[str, str] | None:
        """A game is known by its file's name and text."""
        return (self._layer.game.name, self._layer.game.source.text) if self._layer else None

    def described(self, name: str) -> Json:
        root = self._layer.root if self._layer else None
        return {
            "name": name,
            "group": "faulty" if self.faults else self.group,
            "title": {each: one_line(prose(root, "title", each) or self.name) for each in LANGUAGES},
            "text": self._texts,
            "counts": self.counts,
            "faults": fault_data(self.faults),
        }

    @cached_property
    def _texts(self) -> dict[str, str]:
        root = self._layer.root if self._layer else None
        texts = {each: first_sentence(prose(root, "text", each) or "") for each in LANGUAGES}
        if self.faults or "<" not in "".join(texts.values()):  # checking every game would take many seconds
            return texts
        checked = type_check(merge(self.path))
        return {each: prose_of(checked, each).filled(text) for each, text in texts.items()}

    @cached_property
    def cover(self) -> Json:
        return cover_data(type_check(merge(self.path), max(self.counts, default=None)))


def _is_part(path: str) -> bool:
    try:
        source = Disk().open(path, None)
        return Layer(source, read(source)).is_part
    except RulesError:
        return False


def last_change(path: str | Path) -> tuple[int, int] | None:
    try:
        return os.stat(path).st_mtime_ns, os.stat(path).st_size
    except (OSError, ValueError):
        return None


class Shelf:
    """Any thread may use it. Entries go by names of the shelf's own, never by their paths."""

    def __init__(self, paths: Iterable[Path], with_shipped: bool = True) -> None:
        self._paths, self._with_shipped, self._lock = list(paths), with_shipped, threading.Lock()
        self._entries: dict[str, Entry] = {}

    def _files(self) -> dict[Path, tuple[str, str, str]]:
        """The path, link and group of each."""
        boxed = {path: name for name, path in shipped().items()}
        found = {path: str(path) for path in boxed if self._with_shipped}
        links = {}
        for given in self._paths:
            for file in rules_files(given) if given.is_dir() else [str(given)]:
                found[real := Path(os.path.realpath(file))] = file
                links[real] = Path(file).relative_to(given if given.is_dir() else given.parent).as_posix()
        return {
            real: (path, boxed[real], "games" if real.parent == GAMES else real.parent.name)
            if real in boxed
            else (path, links[real], "own")
            for real, path in found.items()
        }

    def entries(self) -> dict[str, Entry]:
        """Reads what has changed since the last time."""
        with self._lock:
            known, entries = {entry.path: entry for entry in self._entries.values() if not entry.is_outdated}, {}
            for path, link, group in self._files().values():
                entry = known.get(path) or Entry(path, link, group)
                name = re.sub(r"[^\w-]", "-", entry.name)
                while name in entries or name == "index":
                    name += "-2"
                entries[name] = entry
            self._entries = entries
            return {name: entry for name, entry in entries.items() if not entry.is_part}

    def game(self, name: str) -> Entry | None:
        entry = self._entries.get(name)
        return entry if entry and not (entry.is_outdated or entry.is_part) else self.entries().get(name)

    def house_rules(self, game: Entry) -> dict[str, Entry]:
        mine = (item for item in self._entries.items() if item[1].is_house_rule and item[1] is not game)
        return {name: rule for name, rule in mine if rule.game_identity == game.game_identity}

    def listing(self) -> list[Json]:
        """A house rule is listed under its game, or by itself if that is not on the shelf."""
        entries = self.entries()
        games = {entry.game_identity for entry in entries.values() if not entry.is_house_rule and not entry.faults}
        return [
            entry.described(name) | {"house": [it.described(key) for key, it in self.house_rules(entry).items()]}
            for name, entry in entries.items()
            if not (entry.is_house_rule and entry.game_identity in games)
        ]
