"""Quotes a part of a rules file for a player: without its prose, and with `usual` written out."""

import re

from patamat.dsl.merge.usual import USUAL
from patamat.dsl.read.nodes import Block, Items, Node, Scalar, as_list, unwrapped

_BEFORE_A_CLAUSE = re.compile("usual (if|unless|while|as|for) ")


def written(node: Node, key: str = "") -> str:
    return "\n".join(_entry_lines(key, node, None) if key else _lines(node, None))


def _bare(node: Node) -> Node:
    return unwrapped(unwrapped(node, "is"), "do")


def _lines(node: Node, usual: Node | None) -> list[str]:
    node = _bare(node)
    usual = node.replaced or usual
    if isinstance(node, Block):
        return [line for entry in node for line in _entry_lines(entry.key.text, entry.value, usual)]
    if isinstance(node, Scalar):
        return _sentence(" ".join(node.text.split()), usual)
    assert isinstance(node, Items)
    items = []
    for item in node.items:
        if usual and isinstance(item, Scalar) and item.text == "usual":
            items += [_lines(old, _bare(usual).replaced) for old in as_list(_bare(usual))]
        else:
            items.append(_lines(item, usual))
    if all(len(lines) == 1 and " " not in lines[0] for lines in items):
        return [f"[{', '.join(lines[0] for lines in items)}]"]
    return [("  " if number else "- ") + line for lines in items for number, line in enumerate(lines)]


def _sentence(text: str, usual: Node | None) -> list[str]:
    if not usual or not USUAL.search(text):
        return [text]
    old = _lines(usual, None)
    if text == "usual":
        return old
    if _BEFORE_A_CLAUSE.match(text) and not isinstance(_bare(usual), Scalar):
        return [f"{text.removeprefix('usual ')}:", *(f"  {line}" for line in old)]
    is_plain = _BEFORE_A_CLAUSE.match(text) or " " not in old[0]
    return [USUAL.sub(lambda _: old[0] if is_plain else f"({' '.join(old)})", text)]


def _entry_lines(key: str, value: Node, usual: Node | None) -> list[str]:
    lines = _lines(value, usual)
    if len(lines) == 1 and not lines[0].startswith("- ") and ": " not in lines[0]:
        return [f"{key}: {lines[0]}"]
    return [f"{key}:", *(f"  {line}" for line in lines)]
