"""A file's `examples`, as they are written."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from patamat.dsl.checker.declare.seats import option_value, seatings
from patamat.dsl.diagnostics import Faults, RulesError, Span, fault, unknown
from patamat.dsl.merge.layers import Layer
from patamat.dsl.merge.merger import alone
from patamat.dsl.merge.rules import Rules
from patamat.dsl.model.world import OptionValue
from patamat.dsl.parse import parser
from patamat.dsl.parse.outline import section
from patamat.dsl.parse.sentence_tree import Sentence, is_number
from patamat.dsl.read.nodes import Block, Entry, Node, Scalar, as_block, as_list, as_scalar

_EXPECTING = ("then", "legal", "illegal", "only", "scores", "places")
_OF_ONE_GAME = ("setup", "given", "play", *_EXPECTING)
EXAMPLE_KEYS = ("players", "options", *_OF_ONE_GAME, "always")
#: Stands for an example of the base game that a house rule makes untrue on purpose.
OUTDATED = "outdated"
#: `all: outdated` is for a house rule that leaves few of them true, such as one with another board.
ALL = "all"


@dataclass(frozen=True, eq=False)
class Example:
    name: str
    #: Of its name, and of all its lines.
    span: Span
    extent: Span
    players: int | None = None
    options: dict[str, OptionValue] = field(default_factory=dict)
    #: The moves of the set-up that matter. Each is made as soon as it is legal.
    setup: list[Scalar] = field(default_factory=list)
    given: list[Entry] = field(default_factory=list)
    play: list[Scalar] = field(default_factory=list)
    then: list[Sentence] = field(default_factory=list)
    legal: list[Scalar] = field(default_factory=list)
    illegal: list[Scalar] = field(default_factory=list)
    #: All the legal moves, if the example lists them.
    only: list[Scalar] | None = None
    scores: dict[Scalar, int] = field(default_factory=dict)
    places: dict[Scalar, int] = field(default_factory=dict)
    #: These make it a claim, which is about every game. Its `players` and `options` only narrow that down.
    always: list[Sentence] = field(default_factory=list)
    #: No file has this: a sentence of any sort, which is checked in place of `then`, once with each seat as `me`.
    asked: Sentence | None = None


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


@dataclass(frozen=True)
class FiledExample:
    """An example, and the file that has it."""

    example: Example
    layer: Layer
    #: Where a file that rests on that one calls it outdated.
    outdated_at: Scalar | None = None


def filed_examples(rules: Rules) -> list[FiledExample]:
    """The examples of all of a game's files. One takes the place of its namesake in a file that it rests on."""
    filed: list[FiledExample] = []
    faults = Faults()
    for layer in rules.layers:
        with faults.caught():
            examples, outdated = examples_of(layer.root)
            below = layer.lineage()[:-1]
            known = [each.example.name for each in filed if each.layer in below]
            for name in outdated:
                if name.text not in [*known, ALL] and not faults.found and not _has_example(below, name.text):
                    message = f"No file that this one rests on has an example `{name.text}`."
                    faults.add(unknown("no-such-part", name.span, name.text, message, known))
                filed = [
                    replace(each, outdated_at=name)
                    if each.layer in below and name.text in (each.example.name, ALL)
                    else each
                    for each in filed
                ]
            names = {example.name for example in examples}
            filed = [each for each in filed if each.layer not in below or each.example.name not in names]
            filed += [FiledExample(_seated(example, layer, rules), layer) for example in examples]
    faults.raise_any()
    return filed


def _seated(example: Example, layer: Layer, rules: Rules) -> Example:
    """An example was written for the fewest players of its own file, even if a house rule now seats fewer."""
    is_reseated = any(change.path[0] == "seats" and change.layer.base for change in rules.changes)
    if example.players or example.always or not is_reseated:
        return example
    with suppress(RulesError):
        fewest = min(seatings(alone(layer).root))
        return replace(example, players=fewest) if fewest in seatings(rules.root) else example
    return example


def _has_example(layers: list[Layer], name: str) -> bool:
    return any(entry.key.text == name for layer in layers for entry in section(layer.root, "examples"))


def _whole_number(node: Node) -> int:
    text = as_scalar(node, "a number").text
    if not is_number(text.removeprefix("-")) or len(text) > 10:
        raise fault("wrong-type", node.span, f"I expected a number here, not `{text}`.")
    return int(text)


def _example(entry: Entry) -> Example:
    block = as_block(entry.value, "an example").allow(EXAMPLE_KEYS, "an example")
    always = [parser.expression(item) for item in as_list(block.get("always"))]
    if always and (odd := next((row.key for row in block if row.key.text in _OF_ONE_GAME), None)):
        message = f"`always` is about every game, and `{odd.text}` about one. Give each an example of its own."
        raise fault("unknown-key", odd.span, message)
    if not always and not any(block.get(key) for key in _EXPECTING):
        message = (
            "This example expects nothing. Add `then`, `legal`, `illegal`, `only`, `scores`, `places` or `always`."
        )
        raise fault("missing-key", entry.key.span, message)

    def moves(key: str) -> list[Scalar]:
        return [as_scalar(item, "a move") for item in as_list(block.get(key))]

    def by_seat(key: str) -> dict[Scalar, int]:
        return {row.key: _whole_number(row.value) for row in section(block, key)}

    players = block.get("players")
    return Example(
        entry.key.text,
        entry.key.span,
        entry.key.span.through(block.span),
        _whole_number(players) if players else None,
        {row.key.text: option_value(as_scalar(row.value, "a value").text) for row in section(block, "options")},
        moves("setup"),
        section(block, "given"),
        moves("play"),
        [parser.expression(item) for item in as_list(block.get("then"))],
        moves("legal"),
        moves("illegal"),
        moves("only") if block.get("only") else None,
        by_seat("scores"),
        by_seat("places"),
        always,
    )
