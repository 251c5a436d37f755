"""Applies parts and house rules to a game: they add, replace and remove by name."""

from collections.abc import Sequence
from typing import Literal

from patamat.dsl.diagnostics import Faults, Span, fault, unknown
from patamat.dsl.merge.layers import Layer, stack
from patamat.dsl.merge.orphaned_rules import drop_idle_rule
from patamat.dsl.merge.rules import SCRIPTS, Change, Part, Rules, entry_name, fits, parts_of, paths_named
from patamat.dsl.merge.stray_keys import stray_key
from patamat.dsl.merge.usual import inherit
from patamat.dsl.read.files import Disk, Finder
from patamat.dsl.read.nodes import REMARK_KEYS, Block, Entry, Items, Node, Scalar, as_block, as_list, as_scalar
from patamat.dsl.read.yaml_reader import read
from patamat.dsl.wording import listed

#: Top-level keys that speak of their own file, and are not merged.
FILE_KEYS = ("patamat", "extends", "use", "part", "replace", "remove", "examples", "look")
SECTIONS = (
    *("seats", "teams", "options", "words", "grid", "board", "between", "zones", "pieces", "cards", "dice"),
    *("variables", "define", "walks", "actions", "setup", "turn", "next-player", "moves", "menus", "rules"),
    *("score", "ranking", "hints"),
)
_CONDITIONS = ("if", "until")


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
    while drop_idle_rule(rules):
        pass
    return rules


class _Merger:
    def __init__(self, rules: Rules, layer: Layer, faults: Faults) -> None:
        self.rules, self.layer, self.faults = rules, layer, faults
        self.lineage, game = layer.lineage(), rules.main.game.lineage()
        if layer not in game:
            self.lineage += game  # a part that a house rule uses may change the game as that rule may
        #: What the files that are stacked with this one have done.
        self.others = [change for change in rules.changes if change.layer not in self.lineage]
        self.entries: dict[Block, dict[str, Entry]] = {}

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
                elif entry.key.text in SECTIONS:
                    self.add(self.rules.root, entry, ())
                elif entry.key.text not in FILE_KEYS:
                    can_replace = self.layer.base or self.layer.parts
                    raise stray_key(entry, [*SECTIONS, *FILE_KEYS], self.rules.parts() if can_replace else [])

    def remove(self, name: Scalar) -> None:
        taken = self.taken_by_other(name)
        if taken and (taken[1].kind, taken[1].path) == ("remove", taken[0]) and not self.moved_by_other(taken[0]):
            return  # both files want the same
        part = self.claim(name, "remove")
        if len(part.path) == 2 and part.path[0] in SCRIPTS:
            part.entry.value = Items(name.span, [])  # the step stays as an anchor for `before` and `after`
        else:
            part.parent.entries.remove(part.entry)

    def replace(self, entry: Entry) -> None:
        part = self.claim(entry.key, "replace")
        inherit(entry.value, part.entry.value, part.path, _is_script(part.path))
        part.entry.value = entry.value

    def taken_by_other(self, name: Scalar) -> tuple[tuple[str, ...], Change] | None:
        """What the name means, if a stacked file has removed or replaced that or something that held it."""
        gone: dict[tuple[str, ...], Change] = {}
        for change in self.others:
            inside = parts_of(change.old, change.path) if isinstance(change.old, Block) else ()
            gone |= dict.fromkeys([change.path, *(part.path for part in inside)] if change.old else [], change)
        if not gone:
            return None
        paths = {*gone, *(part.path for part in self.rules.parts() if not self.added_by_other(part.path))}
        meant = paths_named(name.text, paths) or paths_named(entry_name(Entry(name, name)), paths)  # or a heading
        return (meant[0], gone[meant[0]]) if len(meant) == 1 and meant[0] in gone else None

    def claim(self, name: Scalar, kind: Literal["replace", "remove"]) -> Part:
        taken = self.taken_by_other(name)
        rival = taken[1] if taken else None
        if not rival:
            part = self.find(name, kind)
            rival = next((change for change in self.others if _overlap(change.path, part.path)), None)
        if rival:
            message = f"This file {kind}s `{name.text}`, which {rival.span} changes too."
            first, last = (self.layer, rival.layer) if rival.kind == "remove" else (rival.layer, self.layer)
            raise fault("conflict", name.span, f"{message} {_cure_of_conflict(first, last)}")
        self.rules.changes.append(Change(kind, part.path, self.layer, name.span, part.entry.value))
        return part

    def find(self, name: Scalar, kind: str) -> Part:
        parts, wanted = self.rules.parts(), name.text.split(" of ")
        found = [part for part in parts if part.entry.key.text == name.text or fits(part.path, wanted)]
        # A name means the same whatever is stacked with this file.
        found = [part for part in found if not self.added_by_other(part.path)] or found
        if not found:
            names = {word for part in parts for word in part.path}
            word = next((word for word in wanted if word not in names), name.text)
            at = name.text.find(word)
            within = [" of ".join([part.path[-1], *wanted[1:]]) for part in parts if set(wanted[1:]) <= set(part.path)]
            message = f"The game has no `{word}` to {kind}."
            known = {*names, *(part.entry.key.text for part in parts)} if word in wanted else within
            otherwise = "`patamat show` lists the names."
            raise unknown("no-such-part", name.span_of(at, at + len(word)), word, message, known, otherwise)
        found = [part for part in found if len(part.path) == min(len(other.path) for other in found)]
        if len(found) > 1:
            choices = listed(part.full_name for part in found[:6])
            raise fault("ambiguous-name", name.span, f"Several things are named `{name.text}`. Write {choices}.")
        return found[0]

    def add(self, block: Block, entry: Entry, above: tuple[str, ...]) -> None:
        path = (*above, entry_name(entry))
        if block not in self.entries:
            self.entries[block] = {entry_name(each): each for each in reversed(block.entries)}
        named = self.entries[block]
        old = named.get(path[-1])
        if path[-1] in REMARK_KEYS or (_is_only_remarks(entry.value) and (old or self.changed_by_other(path))):
            self.annotate(block, old, entry, path)
            return
        is_first = self.layer is self.rules.layers[0]
        if old is None and not above and isinstance(entry.value, Block) and (path[0] in SCRIPTS or not is_first):
            old = Entry(entry.key, Block(entry.value.span, []))  # so that each of its entries counts as a change
            block.entries.append(named.setdefault(path[-1], old))
        if old and (removal := self.own_removal_of_step(path, old)):
            block.entries.remove(old)  # it is added anew, maybe elsewhere, and `usual` is what it did
            entry.value.replaced, old = removal.old, None
        if old is None or (path[0] in SCRIPTS and len(path) == 2):
            self.check_not_inside_replacement(entry, path)
        if old is None:
            _check_keeps_effect(block, entry, path)
            block.entries.insert(self.position(block, entry, above), entry)
            named[path[-1]] = entry
            self.rules.changes.append(Change("add", path, self.layer, entry.key.span))
        elif path in (("words",), ("between",)):
            old.value = Items(old.value.span, [*as_list(old.value), *as_list(entry.value)])
        elif path[-1] in _CONDITIONS and isinstance(entry.value, Scalar) and self.can_grow(old, path):
            assert isinstance(old.value, Block)
            key = Scalar(entry.key.span, "-".join(self.layer.name.split()))  # it needs one beside the others
            self.add(old.value, Entry(key, entry.value), path)
        elif isinstance(entry.value, Block) and self.can_grow(old, path):
            assert isinstance(old.value, Block)
            for inner in entry.value.entries:
                with self.faults.caught():
                    self.add(old.value, inner, path)
        elif any(change.layer.source is old.key.span.source for change in self.others):
            message = f"This file adds `{path[-1]}`, and so does {old.key.span}. The two cannot be stacked."
            cure = "Use one of them, or, if they mean two things, give one another name."
            raise fault("conflict", entry.key.span, f"{message} {cure}")
        else:
            name = " of ".join(reversed(path[1:] or path))
            message = f"`{name}` is there already, at {old.key.span}. To change it, name it under `replace:`."
            raise fault("duplicate-name", entry.key.span, message)

    def annotate(self, block: Block, old: Entry | None, entry: Entry, path: tuple[str, ...]) -> None:
        """New words change no play, so they are no change, and clash with none."""
        if self.changed_by_other(path):
            return
        if old is None:
            block.entries.append(self.entries[block].setdefault(path[-1], entry))
        elif path[-1] in REMARK_KEYS:
            old.value = entry.value
        else:
            assert isinstance(entry.value, Block)
            if not isinstance(old.value, Block):
                key = Scalar(old.key.span, "do" if _is_script(path) else "is")
                old.value = Block(old.value.span, [Entry(key, old.value)])
            for remark in entry.value.entries:
                self.add(old.value, remark, path)

    def can_grow(self, old: Entry, path: tuple[str, ...]) -> bool:
        if path[-1] in _CONDITIONS and isinstance(old.value, Scalar):
            old.value = Block(old.value.span, [Entry(old.key, old.value)])  # named conditions join an unnamed one
        is_own = len(path) > 1 and old.key.span.source is self.layer.source
        is_rivals = len(path) > 1 and path[-1] not in _CONDITIONS and self.added_by_other(path)
        return isinstance(old.value, Block) and not (_is_script(path) or is_own or is_rivals)

    def added_by_other(self, path: tuple[str, ...]) -> bool:
        return any(change.kind == "add" and path[: len(change.path)] == change.path for change in self.others)

    def moved_by_other(self, step: tuple[str, ...]) -> bool:
        return any((change.kind, change.path) == ("add", step) for change in self.others)

    def changed_by_other(self, path: tuple[str, ...]) -> Change | None:
        """The replacement or removal, by a file stacked with this one, of this part or of one that holds it."""
        changes = (change for change in self.others if change.kind != "add")
        return next((change for change in changes if path[: len(change.path)] == change.path), None)

    def own_removal_of_step(self, path: tuple[str, ...], step: Entry) -> Change | None:
        is_anchor = path[0] in SCRIPTS and isinstance(step.value, Items) and not step.value.items
        own = (change for change in reversed(self.rules.changes) if is_anchor and change.layer in self.lineage)
        return next((change for change in own if change.kind == "remove" and change.path == path), None)

    def check_not_inside_replacement(self, entry: Entry, path: tuple[str, ...]) -> None:
        if change := self.changed_by_other(path):
            message = f"This file adds to `{change.path[-1]}`, which {change.span} {change.kind}s."
            first, last = (self.layer, change.layer) if change.kind == "remove" else (change.layer, self.layer)
            raise fault("conflict", entry.key.span, f"{message} {_cure_of_conflict(first, last)}")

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


def _cure_of_conflict(first: Layer, last: Layer) -> str:
    return (
        f"The two cannot be stacked. Use one of them; or let a copy of `{last.name}` say `extends: {first.name}`, "
        "and use that alone: it then has the last word."
    )


def _check_keeps_effect(move: Block, entry: Entry, path: tuple[str, ...]) -> None:
    if path[0] in ("moves", "menus") and path[-1] == "do" and {"piece", "target"} <= set(map(entry_name, move)):
        message = (
            f"`{path[-2]}` has no `do`, so it sends its piece to its target, and a `do` would stop that. "
            f"To do more, add a rule with `after: {path[-2]}`; to do something else, one with `instead: {path[-2]}`."
        )
        raise fault("duplicate-name", entry.key.span, message)


def _is_script(path: tuple[str, ...]) -> bool:
    return (path[0] in (*SCRIPTS, "actions") and len(path) > 1) or path[-1] == "do"


def _is_only_remarks(node: Node) -> bool:
    return isinstance(node, Block) and bool(node.entries) and not list(node)


def _overlap(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    return all(a == b for a, b in zip(one, other, strict=False))
