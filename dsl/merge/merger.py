"""Applies parts and house rules to a game: they add, replace and remove by name."""

from collections.abc import Sequence

from patamat.dsl.diagnostics import Faults, RulesError, Span, fault, unknown
from patamat.dsl.merge import stacking
from patamat.dsl.merge.layers import Layer, stack
from patamat.dsl.merge.orphaned_rules import drop_idle_rule
from patamat.dsl.merge.rules import (
    SCRIPTS,
    Change,
    Part,
    Rules,
    entry_name,
    fits,
    holds,
    is_script,
)
from patamat.dsl.merge.sibling_changes import Others
from patamat.dsl.merge.stray_keys import stray_key
from patamat.dsl.merge.usual import inherit, reworded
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
        self.others = Others(rules, [change for change in rules.changes if change.layer not in self.lineage])
        #: What it could not remove. Adding that anew is then no second fault.
        self.contested: set[tuple[str, ...]] = set()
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
        path, rivals = self.claim(name, "remove")
        is_for_good = not stacking.adds(self.layer, path)
        removals = [rival for rival in rivals if rival.kind == "remove" and holds(rival.path, path)]
        if removals and (self.others.removal(path) or (not is_for_good and removals[0].path == path)):
            return  # both files want it gone
        is_the_games = removals or not self.others.added(path)
        for rival in rivals:
            if not (is_for_good and is_the_games and holds(path, rival.path)):
                self.contested.add(path)
                raise self.conflict(name, "remove", rival)
        part = self.part_at(path, name)
        old = next((rival.old for rival in rivals if rival.path == path and rival.old), part.entry.value)
        removal = Change("remove", path, self.layer, name.span, old)
        self.rules.changes = [change for change in self.rules.changes if change not in rivals] + [removal]
        self.others.changes = [change for change in self.others.changes if change not in rivals]
        self.rules.dropped += [stacking.dropped(rival.span, removal) for rival in rivals if rival.kind != "remove"]
        if len(path) == 2 and path[0] in SCRIPTS:
            part.entry.value = Items(name.span, [])  # the step stays as an anchor for `before` and `after`
        else:
            part.parent.entries.remove(part.entry)

    def replace(self, entry: Entry) -> None:
        path, rivals = self.claim(entry.key, "replace")
        if removal := self.others.removal(path):
            self.rules.dropped.append(stacking.dropped(entry.key.span, removal))
            return
        repeated = [rival for rival in rivals if stacking.is_repeated(rival, path, entry.value)]
        for rival in rivals:
            if rival not in repeated and not stacking.composes(rival, path, entry.value):
                raise self.conflict(entry.key, "replace", rival)
        if repeated:
            self.rules.changes.append(repeated[0]._replace(layer=self.layer, span=entry.key.span))
            return
        part = self.part_at(path, entry.key)
        self.rules.changes.append(Change("replace", part.path, self.layer, entry.key.span, part.entry.value))
        inherit(entry.value, part.entry.value, part.path, is_script(part.path))
        part.entry.value = entry.value

    def claim(self, name: Scalar, kind: str) -> tuple[tuple[str, ...], list[Change]]:
        """What the name means, and what stacked files have done to it, inside it, or to something that holds it."""
        path = self.others.taken(name) or self.find(name, kind).path
        return path, [change for change in self.others.changes if holds(change.path, path) or holds(path, change.path)]

    def part_at(self, path: tuple[str, ...], name: Scalar) -> Part:
        """A stacked file may have put a bare sentence in place of the block that had it under `is` or `do`."""
        holders = (part for part in self.rules.parts() if holds(part.path, path))
        return max(holders, key=lambda part: (len(part.path), part.entry.key.text == name.text))

    def conflict(self, name: Scalar, kind: str, rival: Change) -> RulesError:
        message = f"This file {kind}s `{name.text}`, which {rival.span} changes too."
        return fault("conflict", name.span, f"{message} {_cure_of_conflict(self.layer, rival)}")

    def find(self, name: Scalar, kind: str) -> Part:
        parts, wanted = self.rules.parts(), name.text.split(" of ")
        found = [part for part in parts if part.entry.key.text == name.text or fits(part.path, wanted)]
        # A name means the same whatever is stacked with this file.
        found = [part for part in found if not self.others.added(part.path)] or found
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
        if path[-1] in REMARK_KEYS or (_is_only_remarks(entry.value) and (old or self.others.changed(path))):
            self.annotate(block, old, entry, path)
            return
        if removal := self.others.removal(path):
            self.rules.dropped.append(stacking.dropped(entry.key.span, removal))
            return
        if path in self.contested or self.others.said(entry, path):
            self.rules.changes.append(Change("add", path, self.layer, entry.key.span))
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
        elif any(change.layer.source is old.key.span.source for change in self.others.changes):
            message = f"This file adds `{path[-1]}`, and so does {old.key.span}. The two cannot be stacked."
            cure = "Use one of them, or, if they mean two things, give one another name."
            raise fault("conflict", entry.key.span, f"{message} {cure}")
        else:
            name = " of ".join(reversed(path[1:] or path))
            message = f"`{name}` is there already, at {old.key.span}. To change it, name it under `replace:`."
            raise fault("duplicate-name", entry.key.span, message)

    def annotate(self, block: Block, old: Entry | None, entry: Entry, path: tuple[str, ...]) -> None:
        """New words change no play, so they are no change, and clash with none."""
        if self.others.changed(path):
            return
        entry.value = reworded(entry.value, block, path[-1])
        if old is None:
            block.entries.append(self.entries[block].setdefault(path[-1], entry))
        elif path[-1] in REMARK_KEYS:
            old.value = entry.value
        else:
            assert isinstance(entry.value, Block)
            if not isinstance(old.value, Block):
                key = Scalar(old.key.span, "do" if is_script(path) else "is")
                old.value = Block(old.value.span, [Entry(key, old.value)], replaced=old.value.replaced)
            for remark in entry.value.entries:
                self.add(old.value, remark, path)

    def can_grow(self, old: Entry, path: tuple[str, ...]) -> bool:
        if path[-1] in _CONDITIONS and isinstance(old.value, Scalar):
            old.value = Block(old.value.span, [Entry(old.key, old.value)])  # named conditions join an unnamed one
        is_own = len(path) > 1 and old.key.span.source is self.layer.source
        is_rivals = len(path) > 1 and path[-1] not in _CONDITIONS and self.others.added(path)
        return isinstance(old.value, Block) and not (is_script(path) or is_own or is_rivals)

    def own_removal_of_step(self, path: tuple[str, ...], step: Entry) -> Change | None:
        is_anchor = path[0] in SCRIPTS and isinstance(step.value, Items) and not step.value.items
        own = (change for change in reversed(self.rules.changes) if is_anchor and change.layer in self.lineage)
        return next((change for change in own if change.kind == "remove" and change.path == path), None)

    def check_not_inside_replacement(self, entry: Entry, path: tuple[str, ...]) -> None:
        if change := self.others.changed(path):
            message = f"This file adds to `{change.path[-1]}`, which {change.span} {change.kind}s."
            raise fault("conflict", entry.key.span, f"{message} {_cure_of_conflict(self.layer, change)}")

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


def _cure_of_conflict(layer: Layer, rival: Change) -> str:
    first, last = (layer, rival.layer) if rival.kind == "remove" else (rival.layer, layer)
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


def _is_only_remarks(node: Node) -> bool:
    return isinstance(node, Block) and bool(node.entries) and not list(node)
