"""A game with its house rules merged in, and the names of its parts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from patamat.dsl.diagnostics import Diagnostic, Span
from patamat.dsl.merge.layers import Layer
from patamat.dsl.read.nodes import Block, Entry, Node

SCRIPTS = ("setup", "turn")


class Part(NamedTuple):
    """Something that a house rule can name. `path` runs from its section down to it."""

    path: tuple[str, ...]
    parent: Block
    entry: Entry

    @property
    def full_name(self) -> str:
        return " of ".join(reversed(self.path))


class Change(NamedTuple):
    kind: Literal["add", "replace", "remove"]
    path: tuple[str, ...]
    layer: Layer
    span: Span
    old: Node | None = None


@dataclass
class Rules:
    """A game with its parts and house rules merged in, for any players and options."""

    asked: list[Layer]
    layers: list[Layer]
    root: Block
    changes: list[Change] = field(default_factory=list)
    #: A warning for each change to something that a stacked file removes.
    dropped: list[Diagnostic] = field(default_factory=list)

    @property
    def main(self) -> Layer:
        return self.asked[0]

    @property
    def house_rules(self) -> list[Layer]:
        return [layer for layer in self.layers if layer.base]

    def house_rule_of(self, span: Span) -> Layer | None:
        """The house rule that says this, itself or in a part that it uses."""
        if any(layer.source is span.source for layer in self.main.game.lineage()):
            return None
        return next((rule for rule in self.house_rules if span.source in [it.source for it in rule.lineage()]), None)

    def parts(self) -> list[Part]:
        return list(parts_of(self.root, ()))


def entry_name(entry: Entry) -> str:
    """`land` for `land runner at cell`, and `target` for `pick target`."""
    words = entry.key.text.split() or [""]
    return words[-1] if words[0] in ("pick", "let") else words[0]


def parts_of(block: Block, path: tuple[str, ...]) -> Iterator[Part]:
    for entry in block:
        part = Part((*path, entry_name(entry)), block, entry)
        yield part
        if isinstance(entry.value, Block):
            yield from parts_of(entry.value, part.path)


def holds(outer: tuple[str, ...], inner: tuple[str, ...]) -> bool:
    """Whether the one part is the other, or has it somewhere inside."""
    return inner[: len(outer)] == outer


def is_script(path: tuple[str, ...]) -> bool:
    return (path[0] in (*SCRIPTS, "actions") and len(path) > 1) or path[-1] == "do"


def paths_named(name: str, paths: Iterable[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """What a name under `replace` or `remove` means: of the paths that it fits, the shortest. One is no fault."""
    found = [path for path in paths if fits(path, name.split(" of "))]
    return [path for path in found if len(path) == min(map(len, found))]


def fits(path: tuple[str, ...], wanted: list[str]) -> bool:
    """Whether `a of b` names this path: it ends in `a`, somewhere under `b`."""
    above = reversed(path[:-1])
    return path[-1] == wanted[0] and all(word in above for word in wanted[1:])
