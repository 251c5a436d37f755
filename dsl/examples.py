"""A file's `examples`, as they are written."""

from dataclasses import dataclass, field

from patamat.dsl import parser
from patamat.dsl.declare.seats import option_value
from patamat.dsl.diagnostics import Faults, Span, fault
from patamat.dsl.nodes import Block, Entry, Node, Scalar, as_block, as_list, as_scalar
from patamat.dsl.outline import section
from patamat.dsl.syntax import Sentence, is_number
from patamat.dsl.world import OptionValue

EXAMPLE_KEYS = ("players", "options", "given", "play", "then", "legal", "illegal", "only", "scores", "places")
#: Stands for an example of the base game that a house rule makes untrue on purpose.
OUTDATED = "outdated"


@dataclass(frozen=True, eq=False)
class Example:
    name: str
    span: Span
    players: int | None = None
    options: dict[str, OptionValue] = field(default_factory=dict)
    given: list[Entry] = field(default_factory=list)
    play: list[Scalar] = field(default_factory=list)
    then: list[Sentence] = field(default_factory=list)
    legal: list[Scalar] = field(default_factory=list)
    illegal: list[Scalar] = field(default_factory=list)
    #: All the legal moves, if the example lists them.
    only: list[Scalar] | None = None
    scores: dict[Scalar, int] = field(default_factory=dict)
    places: dict[Scalar, int] = field(default_factory=dict)


def examples_of(root: Block) -> tuple[list[Example], list[Scalar]]:
    """One file's examples, and the names of those that it calls outdated."""
    examples, outdated, faults = [], [], Faults()
    for entry in section(root, "examples"):
        with faults.caught():
            if isinstance(entry.value, Scalar) and entry.value.text == OUTDATED:
                outdated.append(entry.key)
            else:
                examples.append(_example(entry))
    faults.raise_any()
    return examples, outdated


def _whole_number(node: Node) -> int:
    text = as_scalar(node, "a number").text
    if not is_number(text.removeprefix("-")) or len(text) > 10:
        raise fault("wrong-type", node.span, f"I expected a number here, not `{text}`.")
    return int(text)


def _example(entry: Entry) -> Example:
    block = as_block(entry.value, "an example").allow(EXAMPLE_KEYS, "an example")
    if not any(block.get(key) for key in EXAMPLE_KEYS[4:]):
        message = "This example expects nothing. Add `then`, `legal`, `illegal`, `only`, `scores` or `places`."
        raise fault("missing-key", entry.key.span, message)

    def moves(key: str) -> list[Scalar]:
        return [as_scalar(item, "a move") for item in as_list(block.get(key))]

    def by_seat(key: str) -> dict[Scalar, int]:
        return {row.key: _whole_number(row.value) for row in section(block, key)}

    players = block.get("players")
    return Example(
        entry.key.text,
        entry.key.span,
        _whole_number(players) if players else None,
        {row.key.text: option_value(as_scalar(row.value, "a value").text) for row in section(block, "options")},
        section(block, "given"),
        moves("play"),
        [parser.expression(item) for item in as_list(block.get("then"))],
        moves("legal"),
        moves("illegal"),
        moves("only") if block.get("only") else None,
        by_seat("scores"),
        by_seat("places"),
    )
