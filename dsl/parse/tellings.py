"""Reads the sentences under `tells` and `asks` in a file's `look`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from patamat.dsl.diagnostics import Faults, fault, unknown
from patamat.dsl.merge.layers import Layer
from patamat.dsl.merge.rules import Change, Rules
from patamat.dsl.parse import parser
from patamat.dsl.parse.moments import LEG, Moment
from patamat.dsl.parse.outline import flag, section
from patamat.dsl.parse.sentence_tree import Sentence
from patamat.dsl.parse.templates import Gap, Piece, pieces_of
from patamat.dsl.read.nodes import Block, Entry, Node, Scalar, as_list, as_scalar

LANGUAGE = re.compile(r"(?!if$)[a-z]{2,3}(-[A-Za-z]{2,4})?")
SENTENCE_KEYS = {"tells": ("if", "stays"), "asks": ("if",)}


@dataclass(frozen=True, eq=False)
class WrittenTelling:
    number: int
    #: By language; under `en` if the file gives just one text.
    texts: dict[str, list[Piece]]
    #: Those of all its languages, by how they are written.
    values: dict[str, Sentence]
    condition: Sentence | None
    stays: bool

    @property
    def sentences(self) -> list[Sentence]:
        return [*self.values.values(), *filter(None, [self.condition])]


class WrittenTellings(NamedTuple):
    """One line of `tells` or `asks`."""

    subject: Scalar
    moment: Moment
    cases: list[WrittenTelling]
    #: What other files have done to the rules since, which its file knows nothing of.
    later: list[Change]


def tellings_of(rules: Rules) -> list[WrittenTellings]:
    found, faults, count = list[WrittenTellings](), Faults(), LEG + 1
    for layer, key, entry in look_entries(rules, *SENTENCE_KEYS):
        with faults.caught():
            nodes = [] if _is_none(entry.value) else as_list(entry.value)
            cases = [_telling(number, node, key) for number, node in enumerate(nodes, count)]
            found.append(WrittenTellings(*_subject(entry.key, key), cases, later_changes(rules, layer)))
            count += len(cases)
    faults.raise_any()
    return found


def look_entries(rules: Rules, *keys: str) -> Iterator[tuple[Layer, str, Entry]]:
    """The lines of these sections of every file's `look`, the house rules' last."""
    for key in keys:
        found: list[tuple[Layer, str, Entry]] = []
        for layer in rules.layers:
            look = layer.root.get("look")
            if _is_none(look.get(key) if isinstance(look, Block) else look):
                found = []
            elif isinstance(look, Block):
                found += ((layer, key, entry) for entry in section(look, key))
        yield from found


def _is_none(node: Node | None) -> bool:
    return isinstance(node, Scalar) and node.text == "none"


def later_changes(rules: Rules, layer: Layer) -> list[Change]:
    known = layer.lineage()
    return [it for it in rules.changes if it.layer not in known and (it.layer.base or it.kind != "add")]


def texts_of(node: Node, other_keys: tuple[str, ...] = ()) -> dict[str, list[Piece]]:
    """One text, or one for each language."""
    if not isinstance(node, Block):
        return {"en": pieces_of(as_scalar(node, "a text, or one for each language"))}
    texts = {}
    for entry in (entry for entry in node if entry.key.text not in other_keys):
        key = entry.key
        if not LANGUAGE.fullmatch(key.text):
            message = f"`{key.text}` is no language code, such as `cs` or `en`. A text with a comma goes in quotes."
            raise unknown("unknown-key", key.span, key.text, message, other_keys)
        texts[key.text] = pieces_of(as_scalar(entry.value, "a text (in quotes, if it has a colon)"))
    if not texts:
        raise fault("missing-key", node.span, "This needs its text, in a line such as `en: ...`.")
    return texts


def _subject(key: Scalar, section: str) -> tuple[Scalar, Moment]:
    word, _, name = key.text.partition(" ")
    if section == "tells" and word in (Moment.BEFORE, Moment.AFTER) and name and not name.startswith("of "):
        return Scalar(key.span_of(len(word) + 1, len(key.text)), name), Moment(word)
    return key, Moment.INSTEAD if section == "tells" else Moment.ASKING


def _telling(number: int, node: Node, section: str) -> WrittenTelling:
    texts = texts_of(node, SENTENCE_KEYS[section])
    gaps = (piece for pieces in texts.values() for piece in pieces if isinstance(piece, Gap))
    values = {gap.value.text: parser.expression(gap.value) for gap in gaps}
    block = node if isinstance(node, Block) else Block(node.span, [])
    condition = block.get("if")
    return WrittenTelling(
        number, texts, values, parser.expression(condition) if condition else None, flag(block, "stays")
    )
