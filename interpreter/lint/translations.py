"""Warns of prose that lacks a language which the rest of its file speaks."""

from collections.abc import Iterator

from patamat.dsl.diagnostics import Diagnostic, Span, warning
from patamat.dsl.parse.tellings import LANGUAGE
from patamat.dsl.read.nodes import PROSE_KEYS, Block, Items, Node, as_list
from patamat.dsl.wording import listed

_SENTENCES = ("tells", "asks", "offers")


def missing_translations(root: Block) -> Iterator[Diagnostic]:
    """A text that is given for no language in particular, such as a name, serves for all."""
    texts = [
        (span, codes)
        for span, node in _texts(root, root.get("look"))
        if isinstance(node, Block) and (codes := [it.key.text for it in node if LANGUAGE.fullmatch(it.key.text)])
    ]
    spoken = dict.fromkeys(code for _, codes in texts for code in codes if "-" not in code)
    for span, codes in texts:
        if missing := [code for code in spoken if code not in codes]:
            message = (
                f"The rest of this file speaks {listed(missing, 'and')} too, but this does not. Add the translation."
            )
            yield warning("missing-translation", span, message, span.text)


def _texts(node: Node, look: Node | None) -> Iterator[tuple[Span, Node]]:
    for item in node.items if isinstance(node, Items) else ():
        yield from _texts(item, look)
    for entry in node.entries if isinstance(node, Block) else ():
        if entry.key.text in PROSE_KEYS:
            yield entry.key.span, entry.value
        elif node is look and entry.key.text in _SENTENCES and isinstance(entry.value, Block):
            yield from ((line.key.span, case) for line in entry.value for case in as_list(line.value))
        else:
            yield from _texts(entry.value, look)
