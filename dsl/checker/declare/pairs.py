"""What is kept for each of some things, or for each pair: `{per: player, in: boxes}`."""

from itertools import product

from patamat.dsl import limits
from patamat.dsl.checker.scope import Scope
from patamat.dsl.diagnostics import fault
from patamat.dsl.model import builders
from patamat.dsl.model.entities import ITEMS, Kind
from patamat.dsl.model.symbols import Row, Table
from patamat.dsl.model.types import Sort
from patamat.dsl.model.values import Value, row_of
from patamat.dsl.model.world import Keyed, World
from patamat.dsl.parse import parser
from patamat.dsl.parse.sentence_tree import Sentence
from patamat.dsl.read.nodes import Block, Entry, Node

#: As in a sentence, the two are one word.
SECOND_KEYS = ("in", "on")
ONE_KIND = "`per` takes one kind of thing. For each pair, name the second after `in`: `{per: player, in: boxes}`."


def second_key(block: Block) -> Entry | None:
    entries = (entry for entry in block if entry.key.text in SECOND_KEYS)
    first = next(entries, None)
    for other in entries:
        raise fault("wrong-shape", other.key.span, "`in` and `on` are one word. Write just one of them.")
    if first and block.get("per") is None:
        raise fault("missing-key", first.key.span, f"`{first.key.text}` gives the second of a pair. Add `per: ...`.")
    return first


def all_of_a_kind(sentence: Sentence, world: World) -> Row | None:
    """What `player`, `cell`, `piece` and `card` stand for after `per`."""
    if sentence.word in ("edge", "corner") and sentence.text not in world.names:
        plural = f"{sentence.text}s"
        raise fault("unknown-name", sentence.span, f"For each {sentence.text}, write `{plural}`.", plural)
    if sentence.form == "list" and any(all_of_a_kind(part, world) for part in sentence.parts if sentence.parts[1:]):
        raise fault("wrong-type", sentence.span, ONE_KIND)
    if sentence.word not in ("player", "cell", "piece", "card") or sentence.text in world.names:
        return None
    special = {"player": world.seats, "cell": world.board.proper_cells}
    return special.get(sentence.text, world.things.of_kind(Kind(sentence.text)))


def keys_of(scope: Scope, node: Node, what: str) -> Value:
    """Numbers, or things that each have a name of their own."""
    sentence, world = parser.expression(node), scope.world
    kind = all_of_a_kind(sentence, world)
    value = scope.collection(sentence) if kind is None else builders.things(kind)
    row, sort = tuple(dict.fromkeys(scope.fixed(sentence, "value", value))), value.type.sort
    names = {world.spell(sort, key) for key in row}
    if scope.session.kinds(value) & ITEMS or sentence.word in ITEMS or len(names) < len(row):
        message = f"{what} can be kept for numbers, or for things with a name each, such as players, cells and words."
        raise fault("wrong-type", node.span, f"{message} `{sentence.span.text}` gives others.")
    if sort is Sort.NUMBER and row and not 0 <= min(row) <= max(row) <= limits.CELLS:
        raise fault("too-large", node.span, f"These numbers must be from 0 to {limits.CELLS:,}.")
    return builders.constant(sort, row)


def declare_pairs(scope: Scope, per: Node, second: Entry) -> Keyed:
    """Each pair is a thing, for which a variable is kept as for any other. Its first half says whose it is."""
    world, what = scope.world, "A variable of pairs"
    firsts, seconds = keys_of(scope, per, what), keys_of(scope, second.value, what)
    if firsts.type.sort is Sort.NUMBER:
        raise fault("wrong-type", per.span, f"`per` takes things. Numbers can stand after `{second.key.text}`.")
    if len(world.things.of_kind(Kind.PAIR)) + len(row_of(firsts)) * len(row_of(seconds)) > limits.PAIRS:
        raise fault("too-large", second.value.span, f"Variables may be kept for {limits.PAIRS:,} pairs at most.")
    rows: dict[Row, Row] = {}
    for first, other in product(row_of(firsts), row_of(seconds)):
        name = f"{world.things.label(first)} {second.key.text} {world.spell(seconds.type.sort, other)}"
        owner = first if first in world.seats else world.things[first].owner
        rows[first, other] = (world.things.add(Kind.PAIR, name, owner=owner),)
    return Keyed(Table(Sort.THING, rows), (firsts, seconds))
