"""Cuts the merged rules into the clauses that a text can speak of, and finds the names that each rests on."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from patamat.dsl.merge.orphaned_rules import SUBJECT_KEYS
from patamat.dsl.merge.rules import Rules, entry_name
from patamat.dsl.merge.usual import USUAL
from patamat.dsl.parse.sentence_tree import WORD
from patamat.dsl.read.nodes import Block, Entry, Items, Node, Scalar, as_list

Path = tuple[str, ...]
TEXT_KEYS = ("text", "ruling")
#: Sections that are one clause, where the others have one for each entry.
_WHOLE = ("seats", "words", "grid", "between", "next-player", "score", "ranking")
#: Sections whose entries other sentences call by name.
CALLED = ("define", "walks", "actions")


@dataclass(eq=False)
class Clause:
    #: Empty for the game itself; then a section, and an entry of it.
    path: Path
    key: Scalar
    node: Node
    #: Its `text` and `ruling` lines, with those of its own conditions and picks.
    remarks: list[Entry]

    @property
    def is_group(self) -> bool:
        """Whether each of its entries is a clause of its own."""
        return _is_group(self.path)

    @property
    def has_text(self) -> bool:
        return any(remark.key.text == "text" for remark in self.remarks)

    @property
    def words(self) -> set[str]:
        return set() if self.is_group else words_in(sentences(self.node))


def clauses_of(rules: Rules) -> dict[Path, Clause]:
    """In the order of the file. A step that a house rule has removed is only an anchor, and no clause."""

    def within(path: Path, key: Scalar, node: Node) -> Iterator[Clause]:
        yield clause_at(path, key, node)
        for entry in node if isinstance(node, Block) and _is_group(path) else ():
            is_anchor = isinstance(entry.value, Items) and not entry.value.items and path in (("turn",), ("setup",))
            if not is_anchor and (path or entry.key.text != "hints"):
                yield from within((*path, entry_name(entry)), entry.key, entry.value)

    return {clause.path: clause for clause in within((), Scalar(rules.root.span, ""), rules.root)}


def clause_at(path: Path, key: Scalar, node: Node) -> Clause:
    """Where a replacement brings no words, those of what it replaced stand in, to be marked as outdated."""
    blocks = [each for each in ([node] if _is_group(path) else nodes_in(node)) if isinstance(each, Block)]
    remarks = [entry for block in blocks for entry in block.entries if entry.key.text in TEXT_KEYS]
    if not remarks and node.replaced:
        remarks = clause_at(path, key, node.replaced).remarks
    return Clause(path, key, node, remarks)


def _is_group(path: Path) -> bool:
    return not path or len(path) < (3 if path[0] == "menus" else 1 if path[0] in _WHOLE else 2)


def nodes_in(node: Node) -> Iterator[Node]:
    yield node
    for inner in node.items if isinstance(node, Items) else [e.value for e in node] if isinstance(node, Block) else ():
        yield from nodes_in(inner)


def sentences(node: Node) -> list[str]:
    """The keys count, since one may be the head of a script: `if die is lucky:`."""

    def said(node: Node) -> Iterator[str]:
        if isinstance(node, Block):
            for entry in (entry for entry in node if entry.key.text not in ("reads", *SUBJECT_KEYS)):
                yield from (entry.key.text, *sentences(entry.value))
        elif isinstance(node, Scalar):
            yield node.text
        else:
            yield from (text for item in as_list(node) for text in sentences(item))

    found = list(said(node))
    return found + sentences(node.replaced) if node.replaced and any(map(USUAL.search, found)) else found


def words_in(texts: Iterable[str]) -> set[str]:
    return {word[0] for text in texts for word in WORD.finditer(text)}


def words_under(words: Iterable[str], clauses: dict[Path, Clause]) -> set[str]:
    """These words and those of the definitions they use; and of walks and actions, unless they speak for themselves."""
    found, waiting = set[str](), list(words)
    while waiting:
        if (word := waiting.pop()) not in found:
            found.add(word)
            for called in filter(None, (clauses.get((section, word)) for section in CALLED)):
                waiting += called.words if called.path[0] == "define" or not called.has_text else ()
    return found


def translations(remark: Entry) -> list[Scalar]:
    value = remark.value
    texts = [entry.value for entry in value.entries] if isinstance(value, Block) else [value]
    return [text for text in texts if isinstance(text, Scalar)]
