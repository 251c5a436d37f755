"""Applies parts and house rules to a game: they add, replace and remove by name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from patamat.dsl.diagnostics import Faults, Span, fault, listed, unknown
from patamat.dsl.layers import Layer, stack
from patamat.dsl.nodes import REMARK_KEYS, Block, Entry, Items, Node, Scalar, as_block, as_list, as_scalar
from patamat.dsl.reader import read
from patamat.dsl.source import Disk, Finder

#: Top-level keys that speak of their own file, and are not merged.
FILE_KEYS = ("patamat", "extends", "use", "part", "replace", "remove", "examples", "look")
SECTIONS = (
    *("seats", "teams", "options", "words", "grid", "board", "zones", "pieces", "cards", "dice", "variables"),
    *("define", "walks", "actions", "setup", "turn", "next-player", "moves", "menus", "rules", "score", "ranking"),
    "hints",
)
SCRIPTS = ("setup", "turn")
_CONDITIONS = ("if", "until")


@dataclass(frozen=True)
class Part:
    """Something that a house rule can name. `path` runs from its section down to it."""

    path: tuple[str, ...]
    parent: Block
    entry: Entry

    @property
    def full_name(self) -> str:
        return " of ".join(reversed(self.path))


@dataclass(frozen=True)
class Change:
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

    @property
    def main(self) -> Layer:
        return self.asked[0]

    @property
    def house_rules(self) -> list[Layer]:
        return [layer for layer in self.layers if layer.base]

    def parts(self) -> list[Part]:
        return list(_parts(self.root, ()))


def entry_name(entry: Entry) -> str:
    """`land` for `land runner at cell`, and `target` for `pick target`."""
    words = entry.key.text.split() or [""]
    return words[-1] if words[0] in ("pick", "let") else words[0]


def _parts(block: Block, path: tuple[str, ...]) -> Iterator[Part]:
    for entry in block:
        part = Part((*path, entry_name(entry)), block, entry)
        yield part
        if isinstance(entry.value, Block):
            yield from _parts(entry.value, part.path)


def merge(path: str, house: Sequence[str] = (), finder: Finder | None = None) -> Rules:
    return _merged(*stack(path, house, finder or Disk()))


def alone(layer: Layer) -> Rules:
    """The game as one of its files gives it, without the house rules that rest on that file."""
    return _merged([layer], layer.lineage())


def _merged(asked: list[Layer], layers: list[Layer]) -> Rules:
    rules = Rules(asked, layers, Block(Span(asked[0].game.source), []))
    faults = Faults()
    for layer in layers:
        _Merger(rules, layer, faults).apply()
    faults.raise_any()
    return rules


class _Merger:
    def __init__(self, rules: Rules, layer: Layer, faults: Faults) -> None:
        self.rules, self.layer, self.faults = rules, layer, faults
        self.lineage = layer.lineage()

    def apply(self) -> None:
        # Merging changes nodes in place, so where another file follows it works on a reading of its own.
        root = self.layer.root if len(self.rules.layers) == 1 else read(self.layer.source)
        for name in as_list(root.get("remove")):
            with self.faults.caught():
                self.remove(as_scalar(name, "the name of something to remove"))
        with self.faults.caught():
            for entry in as_block(root.get("replace") or Block(root.span, []), "names and what replaces them"):
                with self.faults.caught():
                    self.replace(entry)
        for entry in root.entries:
            with self.faults.caught():
                if entry.key.text in REMARK_KEYS:
                    if self.layer is self.rules.main.game:
                        self.rules.root.entries.append(entry)
                elif entry.key.text not in FILE_KEYS:
                    Block(root.span, [entry]).allow([*SECTIONS, *FILE_KEYS], "a rules file")
                    self.add(self.rules.root, entry, ())

    def remove(self, name: Scalar) -> None:
        if self.removed_by_other(name):
            return
        part = self.claim(name, "remove")
        if len(part.path) == 2 and part.path[0] in SCRIPTS:
            part.entry.value = Items(name.span, [])  # the step stays as an anchor for `before` and `after`
        else:
            part.parent.entries.remove(part.entry)

    def replace(self, entry: Entry) -> None:
        part = self.claim(entry.key, "replace")
        entry.value.replaced, part.entry.value = part.entry.value, entry.value

    def removed_by_other(self, name: Scalar) -> Change | None:
        wanted = name.text.split(" of ")
        removals = (change for change in self.others_changes() if change.kind == "remove")
        return next((change for change in removals if _fits(change.path, wanted)), None)

    def others_changes(self) -> list[Change]:
        return [change for change in self.rules.changes if change.layer not in self.lineage]

    def claim(self, name: Scalar, kind: Literal["replace", "remove"]) -> Part:
        rival = self.removed_by_other(name)
        if not rival:
            part = self.find(name, kind)
            rival = next((change for change in self.others_changes() if _overlap(change.path, part.path)), None)
        if rival:
            message = f"This file {kind}s `{name.text}`, which {rival.span} changes too. The two cannot be stacked."
            raise fault("conflict", name.span, message)
        self.rules.changes.append(Change(kind, part.path, self.layer, name.span, part.entry.value))
        return part

    def find(self, name: Scalar, kind: str) -> Part:
        parts, wanted = self.rules.parts(), name.text.split(" of ")
        found = [part for part in parts if part.entry.key.text == name.text or _fits(part.path, wanted)]
        if not found:
            names = {word for part in parts for word in part.path}
            word = next((word for word in wanted if word not in names), name.text)
            at = name.text.find(word)
            within = [" of ".join([part.path[-1], *wanted[1:]]) for part in parts if set(wanted[1:]) <= set(part.path)]
            message = f"The game has no `{word}` to {kind}."
            known = names if word in wanted else within
            otherwise = "`patamat show` lists the names."
            raise unknown("no-such-part", name.span_of(at, at + len(word)), word, message, known, otherwise)
        found = [part for part in found if len(part.path) == min(len(other.path) for other in found)]
        if len(found) > 1:
            choices = listed(part.full_name for part in found[:6])
            raise fault("ambiguous-name", name.span, f"Several things are named `{name.text}`. Write {choices}.")
        return found[0]

    def add(self, block: Block, entry: Entry, above: tuple[str, ...]) -> None:
        path = (*above, entry_name(entry))
        old = next((old for old in block.entries if entry_name(old) == path[-1]), None)
        is_first = self.layer is self.rules.layers[0]
        if old is None and not above and isinstance(entry.value, Block) and (path[0] in SCRIPTS or not is_first):
            old = Entry(entry.key, Block(entry.value.span, []))  # so that each of its entries counts as a change
            block.entries.append(old)
        if old is None:
            self.check_not_inside_replacement(entry, path)
            block.entries.insert(self.position(block, entry, above), entry)
            self.rules.changes.append(Change("add", path, self.layer, entry.key.span))
        elif path[-1] in REMARK_KEYS:
            old.value = entry.value
        elif _is_only_remarks(entry.value) and len(path) > 1:
            self.annotate(old, entry, path)
        elif path == ("words",):
            old.value = Items(old.value.span, [*as_list(old.value), *as_list(entry.value)])
        elif isinstance(entry.value, Block) and self.can_grow(old, path):
            assert isinstance(old.value, Block)
            for inner in entry.value.entries:
                with self.faults.caught():
                    self.add(old.value, inner, path)
        elif any(change.layer.source is old.key.span.source for change in self.others_changes()):
            message = f"This file adds `{path[-1]}`, and so does {old.key.span}. The two cannot be stacked."
            raise fault("conflict", entry.key.span, message)
        else:
            name = " of ".join(reversed(path[1:] or path))
            message = f"`{name}` is there already, at {old.key.span}. To change it, name it under `replace:`."
            raise fault("duplicate-name", entry.key.span, message)

    def annotate(self, old: Entry, entry: Entry, path: tuple[str, ...]) -> None:
        """New words for what stays as it is."""
        assert isinstance(entry.value, Block)
        if not isinstance(old.value, Block):
            key = "do" if path[0] in (*SCRIPTS, "actions") or path[-1] == "do" else "is"
            old.value = Block(old.value.span, [Entry(Scalar(old.key.span, key), old.value)])
        for remark in entry.value.entries:
            self.add(old.value, remark, path)

    def can_grow(self, old: Entry, path: tuple[str, ...]) -> bool:
        if path[-1] in _CONDITIONS and isinstance(old.value, Scalar):
            old.value = Block(old.value.span, [Entry(old.key, old.value)])  # named conditions join an unnamed one
        is_script = path[0] in (*SCRIPTS, "actions") and len(path) > 1
        is_own = len(path) > 1 and old.key.span.source is self.layer.source
        return isinstance(old.value, Block) and not is_script and not is_own

    def check_not_inside_replacement(self, entry: Entry, path: tuple[str, ...]) -> None:
        for change in self.others_changes():
            if change.kind != "add" and path[: len(change.path)] == change.path:
                message = f"This file adds to `{change.path[-1]}`, which {change.span} {change.kind}s."
                raise fault("conflict", entry.key.span, f"{message} The two cannot be stacked.")

    def position(self, block: Block, entry: Entry, above: tuple[str, ...]) -> int:
        """A new step goes where its key says, as in `bonus after throw`, or else last."""
        words = entry.key.text.split()
        if len(above) != 1 or above[0] not in SCRIPTS or len(words) != 3 or words[1] not in ("before", "after"):
            return len(block.entries)
        names = [entry_name(step) for step in block.entries]
        if words[2] not in names:
            span = entry.key.span_of(entry.key.text.rindex(words[2]), len(entry.key.text))
            raise unknown("no-such-part", span, words[2], f"`{above[0]}` has no step `{words[2]}`.", names)
        at = names.index(words[2]) + (words[1] == "after")
        while words[1] == "after" and at < len(names) and block.entries[at].key.text.split()[1:] == words[1:]:
            at += 1
        return at


def _is_only_remarks(node: Node) -> bool:
    return isinstance(node, Block) and bool(node.entries) and not list(node)


def _fits(path: tuple[str, ...], wanted: list[str]) -> bool:
    """Whether `a of b` names this path: it ends in `a`, somewhere under `b`."""
    above = reversed(path[:-1])
    return path[-1] == wanted[0] and all(word in above for word in wanted[1:])


def _overlap(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    return all(a == b for a, b in zip(one, other, strict=False))
