"""The rules as a rulebook tells them: the author's prose, or the sentences themselves where there is none."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from patamat.cli.presentation.phrases.catalogue import phrases
from patamat.cli.reports.rulebook.quoting import written
from patamat.dsl.merge.layers import Layer
from patamat.dsl.merge.rules import Change, Rules, entry_name
from patamat.dsl.parse.sentence_tree import WORD
from patamat.dsl.read.nodes import Block, Items, Node, prose

#: Sections that are one clause, where the others have one for each entry.
_WHOLE = ("seats", "words", "grid", "between", "next-player", "score", "ranking")
#: Sections that say what happens. The others are told only where a sentence on the page needs them.
_DEEDS = ("setup", "turn", "moves", "menus", "rules", "next-player", "score", "ranking")
_HELPERS = ("define", "walks", "actions")
_Found = tuple[tuple[str, ...], str, Node, Change | None]


@dataclass(frozen=True)
class Amendment:
    """What a house rule did to a clause."""

    layer: Layer
    #: add, replace, remove or reword
    kind: str
    before: str = ""
    after: str = ""


@dataclass
class Clause:
    #: Its section, and its name unless it speaks of the whole section.
    path: tuple[str, ...]
    heading: str
    title: str | None
    texts: list[str]
    rulings: list[str]
    #: As the rules file has them.
    sentences: str
    amendments: list[Amendment] = field(default_factory=list)
    removed: bool = False
    #: The page needs the sentences, for want of prose.
    spelt_out: bool = False

    @property
    def is_told(self) -> bool:
        is_option = self.path[0] == "options" and len(self.path) > 1
        return bool(self.texts or self.rulings or self.amendments or self.spelt_out or is_option)


def clauses_of(rules: Rules, language: str) -> list[Clause]:
    changes = [change for change in rules.changes if change.layer.base and change.path[0] != "hints"]
    clauses = []
    for path, heading, node, removal in _entries(rules, changes):
        whole = not _is_group(path) or bool(removal)
        nodes = list(_blocks(node)) if whole else [node]
        texts, rulings = (
            [said for each in nodes if (said := prose(each, key, language))] for key in ("text", "ruling")
        )
        clause = Clause(path, heading, prose(node, "title", language), texts, rulings, written(node) if whole else "")
        if path == ("ranking",) and not texts and ":" in clause.sentences:
            texts += filter(None, [phrases(language)["rulebook"].get(clause.sentences)])
        if removal:
            clause.amendments, clause.removed = [Amendment(removal.layer, "remove")], True
        elif whole:
            clause.amendments = _amendments(rules, changes, path, nodes)
        clauses.append(clause)
    _spell_out(clauses)
    return [clause for clause in clauses if clause.is_told]


def _is_group(path: tuple[str, ...]) -> bool:
    """Whether each of its entries is a clause of its own."""
    return len(path) < (3 if path[0] == "menus" else 1 if path[0] in _WHOLE else 2)


def _entries(rules: Rules, changes: list[Change]) -> Iterator[_Found]:
    """All that the game has, and all that house rules took from it."""
    removals = {change.path: change for change in changes if change.kind == "remove" and change.old}

    def within(block: Node, above: tuple[str, ...]) -> Iterator[_Found]:
        for entry in block if isinstance(block, Block) else ():
            path = (*above, entry_name(entry))
            is_anchor = isinstance(entry.value, Items) and not entry.value.items
            removal = removals.pop(path, None) if is_anchor else None
            yield path, entry.key.text, (removal and removal.old) or entry.value, removal
            yield from within(entry.value, path) if _is_group(path) else ()
        for path, removal in removals.items():
            if path[:-1] == above and removal.old:
                yield path, path[-1], removal.old, removal

    return (found for found in within(rules.root, ()) if found[0][0] != "hints")


def _blocks(node: Node) -> Iterator[Node]:
    yield node
    for inner in node.items if isinstance(node, Items) else [e.value for e in node] if isinstance(node, Block) else ():
        yield from _blocks(inner)


def _amendments(rules: Rules, changes: list[Change], path: tuple[str, ...], nodes: list[Node]) -> list[Amendment]:
    found = []
    for change in (change for change in changes if change.path[: len(path)] == path[: len(change.path)]):
        inside = change.path[len(path) :]
        now = _at(nodes[0], inside)
        if change.path[-1] in ("title", "text", "ruling", "waive"):
            continue
        if len(change.path) < len(path) or (change.kind == "add" and not inside):
            found.append(Amendment(change.layer, change.kind))
        else:
            label = inside[-1] if inside else ""
            before, after = (written(node, label) if node else "" for node in (change.old, now))
            found.append(Amendment(change.layer, "replace", before, after))
    worded = [said.span.source for node in nodes if isinstance(node, Block) if (said := node.get("text"))]
    amending = {amendment.layer for amendment in found}
    rewording = [layer for layer in rules.house_rules if layer.source in worded and layer not in amending]
    return [*found, *(Amendment(layer, "reword") for layer in rewording)]


def _at(node: Node | None, path: tuple[str, ...]) -> Node | None:
    for name in path:
        entries = node.entries if isinstance(node, Block) else []
        node = next((entry.value for entry in entries if entry_name(entry) == name), None)
    return node


def _spell_out(clauses: list[Clause]) -> None:
    summed_up = {clause.path for clause in clauses if clause.texts}
    silent = [clause for clause in clauses if clause.sentences and not (clause.texts or clause.rulings)]
    helpers = {clause.path[1]: clause for clause in silent if clause.path[0] in _HELPERS and clause.path[1:]}
    waiting = [
        clause
        for clause in silent
        if (clause.path[0] in _DEEDS and clause.path[:-1] not in summed_up)
        or (clause.path[0] == "cards" and "do:" in clause.sentences)
        or (clause.amendments and not any(amendment.after for amendment in clause.amendments))
    ]
    while waiting:
        clause = waiting.pop()
        clause.spelt_out = True
        waiting += [helpers.pop(word[0]) for word in WORD.finditer(clause.sentences) if word[0] in helpers]
