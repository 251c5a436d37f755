"""What `usual` stands for inside a replacement. In a sentence, the parser reads it from `Node.replaced`."""

import re
from dataclasses import replace

from patamat.dsl.read.nodes import PROSE_KEYS, Block, Items, Node, Scalar, as_list, unwrapped

#: Keys whose value is a list of plain names or blocks, which no parser reads.
_PLAIN_LISTS = ("after", "before", "instead", "covers", "directions", "choices", "words", "between", "ranking")
USUAL = re.compile(r"(?<![\w-])usual(?![\w-])")


def inherit(new: Node, old: Node, path: tuple[str, ...], is_script: bool) -> None:
    """Makes `new` the replacement of `old`. In a block, each line's `usual` is the old line of that key."""
    new.replaced = old
    listed = unwrapped(new, "is")
    if isinstance(listed, Items) and (path[-1] in _PLAIN_LISTS or path[0] == "seats"):
        before = as_list(unwrapped(old, "is"))
        listed.items = [each for item in listed.items for each in (before if is_usual(item) else [item])]
    elif isinstance(new, Block) and isinstance(old, Block) and not is_script:
        for entry in new:
            key = entry.key.text
            if (namesake := old.get(key)) and mentions_usual(entry.value):
                if is_usual(entry.value):
                    entry.value = namesake
                else:
                    inherit(entry.value, namesake, (*path, key), key == "do")
    if isinstance(new, Block) and isinstance(old, Block):
        for entry in (entry for entry in new.entries if entry.key.text in PROSE_KEYS and is_usual(entry.value)):
            entry.value = reworded(entry.value, old, entry.key.text)


def reworded(new: Node, old: Node | None, key: str) -> Node:
    """A `text: usual` is the old text, but stands where that word does: this file has said that it still holds."""
    while old and is_usual(new) and key in PROSE_KEYS:
        if isinstance(old, Block) and (words := old.get(key)):
            return replace(words, span=new.span)
        old = old.replaced
    return new


def is_usual(node: Node) -> bool:
    return isinstance(node, Scalar) and node.text == "usual"


def mentions_usual(node: Node) -> bool:
    if isinstance(node, Scalar):
        return bool(USUAL.search(node.text))
    inner = [entry.value for entry in node] if isinstance(node, Block) else as_list(node)
    return any(map(mentions_usual, inner))
