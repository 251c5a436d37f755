"""Pieces and cards: their kinds, attributes and owners, and where they begin."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from patamat.dsl import limits
from patamat.dsl.checker.calls import table_row
from patamat.dsl.checker.declare.places import audience
from patamat.dsl.checker.scope import Scope
from patamat.dsl.diagnostics import fault
from patamat.dsl.model import builders
from patamat.dsl.model.entities import ITEMS, NONE, Audience, Kind
from patamat.dsl.model.symbols import Row, Table
from patamat.dsl.model.types import Sort
from patamat.dsl.model.values import Value, row_of
from patamat.dsl.model.world import PerThing, World
from patamat.dsl.parse import parser
from patamat.dsl.parse.outline import section, template
from patamat.dsl.parse.sentence_tree import Sentence, is_number, name_of
from patamat.dsl.read.nodes import Block, Entry, Scalar, as_block, as_scalar

PIECE_KEYS = ("plural", "per", "copies", "spare", "begins", "every", "has", "sides", "reads", "seen-by")
CARD_KEYS = (*PIECE_KEYS, "do")
_TOO_MANY = f"A game may have {limits.PIECES_AND_CARDS:,} pieces and cards at most."
Attributes = dict[str, Value]


class Family(NamedTuple):
    kind: Kind
    key: Scalar
    block: Block
    owners: Row


def families(scope: Scope, root: Block) -> list[Family]:
    found = []
    for kind, keys in ((Kind.PIECE, PIECE_KEYS), (Kind.CARD, CARD_KEYS)):
        for entry in section(root, f"{kind}s"):
            with scope.session.faults.caught():
                name_of(entry.key)
                block = as_block(entry.value, f"a {kind} (`{{}}` if it has nothing to say)").allow(keys, f"a {kind}")
                found.append(Family(kind, entry.key, block, _owners(scope, block)))
    return found


def _owners(scope: Scope, block: Block) -> Row:
    per = block.get("per")
    if per is None:
        return (NONE,)
    sentence = parser.expression(per)
    if sentence.word == "player" and "player" not in scope.world.names:
        return scope.world.seats
    seats = scope.fixed(sentence, "player")
    return tuple(seat for seat in scope.world.seats if seat in seats)


def declare_supplies(world: World, found: list[Family]) -> None:
    for family in found:
        seen_by = Audience.NOBODY if family.kind is Kind.CARD else Audience.EVERYONE
        for owner in family.owners:
            world.supplies[family.key.text, owner] = world.things.add(Kind.ZONE, "supply", "supply", owner, seen_by)


def attribute_entries(family: Family) -> list[Entry]:
    return [
        *section(family.block, "every"),
        *section(family.block, "has"),
        *filter(None, [family.block.entry("sides")]),
    ]


def _combinations(scope: Scope, family: Family) -> list[Attributes]:
    """Every way to give the family's attributes a value. Each attribute sees those before it."""
    combinations: list[Attributes] = [{}]
    varied = section(family.block, "every")
    for entry in attribute_entries(family):
        sentence, name = parser.expression(entry.value), name_of(entry.key)
        grown = []
        for known in combinations:
            value = scope.with_names(**known).value(sentence)
            row = scope.fixed(sentence, "value", value)
            choices = [builders.constant(value.type.sort, [one]) for one in row] if entry in varied else [value]
            grown += [{**known, name: chosen} for chosen in choices]
            if len(grown) > limits.PIECES_AND_CARDS:
                raise fault("too-large", entry.key.span, _TOO_MANY)
        combinations = grown
    return combinations


def _spelling(scope: Scope, family: Family, attributes: Attributes) -> str:
    reads, world = family.block.get("reads"), scope.world

    def spell(name: str | None, value: Value) -> str:
        numerals = world.numerals.get(name or "", {})
        return "".join(numerals.get(one) or world.spell(value.type.sort, one) for one in row_of(value))

    if reads is None:
        varied = [entry.key.text for entry in section(family.block, "every")]
        return "-".join(spell(name, attributes[name]) for name in varied) or family.key.text
    words = template(reads)
    if len(words) != 1:
        raise fault("syntax", reads.span, f"A {family.kind} is spelt as one word. Join its parts with `-`.")

    def text(part: str | Sentence) -> str:
        if isinstance(part, str):
            return part
        value = scope.with_names(**attributes).one(part, "value")
        scope.fixed(part, "value", value)
        return spell(part.word, value)

    return "".join(map(text, words[0]))


def declare_items(scope: Scope, found: list[Family]) -> None:
    world = scope.world
    for family in found:
        with scope.session.faults.caught():
            ids = world.families[family.key.text] = tuple(_create(scope, family))
            plural = family.block.get("plural")
            what, everyone = f"a {family.kind}", builders.things(ids)
            if plural:
                world.declare(name_of(as_scalar(plural, "a name")), plural.span, what, everyone)
            world.declare(
                family.key.text, family.key.span, what, everyone, may_be_hidden=bool(plural) or family.kind is Kind.CARD
            )
    for table in world.attributes.values():
        if table.sort is Sort.TRUTH:
            table.rows = {(id,): table.rows.get((id,)) or (0,) for id in world.things.of_kind(*ITEMS)}
    spelt: dict[str, list[int]] = {}
    for id in world.things.of_kind(Kind.PIECE, Kind.CARD):
        spelt.setdefault(world.things[id].name, []).append(id)
    spans = {family.key.text: family.key.span for family in found}
    for name, copies in spelt.items():
        thing = world.things[copies[0]]
        if name not in world.names and not is_number(name):
            world.declare(name, spans[thing.family], f"a {thing.kind}", builders.things(copies), may_be_hidden=True)


def _create(scope: Scope, family: Family) -> Iterator[int]:
    world = scope.world
    seen_by = audience(family.block, Audience.NOBODY if family.kind is Kind.CARD else Audience.EVERYONE)
    counts = {key: parser.expression(node) for key in ("copies", "spare") if (node := family.block.get(key))}
    kinds = [(attributes, _spelling(scope, family, attributes)) for attributes in _combinations(scope, family)]
    made = len(world.things.of_kind(Kind.PIECE, Kind.CARD))
    for owner in family.owners:
        mine = scope.with_names(me=builders.things([owner])) if owner else scope
        for key, (attributes, name) in product(dict.fromkeys(["copies", *counts]), kinds):
            own = mine.with_names(**attributes)
            count = own.fixed_number(counts[key], 0, limits.PIECES_AND_CARDS, _TOO_MANY) if key in counts else 1
            if (made := made + count) > limits.PIECES_AND_CARDS:
                raise fault("too-large", family.key.span, _TOO_MANY)
            for _ in range(count):
                id = world.things.add(family.kind, name, family.key.text, owner, seen_by)
                _give_attributes(world, family, id, attributes)
                if key == "spare":
                    world.spares.add(id)
                yield id


def _give_attributes(world: World, family: Family, id: int, attributes: Attributes) -> None:
    for entry in attribute_entries(family):
        name, value = entry.key.text, attributes[entry.key.text]
        if name not in world.attributes:
            world.attributes[name] = Table(value.type.sort, {})
            world.declare(name, entry.key.span, "an attribute", PerThing(world.attributes[name]), may_be_hidden=True)
        if world.attributes[name].sort is Sort.NOTHING:
            world.attributes[name].sort = value.type.sort
        if row_of(value) and value.type.sort is not world.attributes[name].sort:
            raise fault("wrong-type", entry.value.span, f"`{name}` is another sort of value on other pieces or cards.")
        world.attributes[name].rows[id,] = row_of(value)


def for_owner(sentence: Sentence, owner: int, scope: Scope) -> Value:
    """A value that may depend on its owner: through `me`, through `it`, or as a table."""
    if not owner:
        return scope.value(sentence)
    thing, it = scope.world.things[owner], builders.things([owner])
    player = owner if thing.kind is Kind.PLAYER else thing.owner
    scope = scope.with_names(it=it, **({"me": builders.things([player])} if player else {}))
    return table_row(sentence, sentence, it, scope) if sentence.form == "table" else scope.value(sentence)


def place_items(scope: Scope, found: list[Family]) -> None:
    """One place takes all of a family but its spares. Several take one each, and the rest stay in the supply."""
    world = scope.world
    for family in found:
        begins = family.block.get("begins")
        for owner in family.owners:
            ids = [id for id in world.families[family.key.text] if world.things[id].owner == owner]
            world.begins |= dict.fromkeys(ids, world.supplies[family.key.text, owner])
            ids = [id for id in ids if id not in world.spares]
            if begins is None:
                continue
            with scope.session.faults.caught():
                sentence = parser.expression(begins)
                places = scope.fixed(sentence, "place", for_owner(sentence, owner, scope))
                if places == tuple(world.supplies.values()):
                    continue
                if len(places) > max(len(ids), 1):
                    message = f"These are {len(places)} places, but `copies` gives only {len(ids)} to put on them."
                    raise fault("wrong-shape", begins.span, message)
                _weigh_list_of_one(scope, family, sentence, places, len(ids))
                world.begins |= zip(ids, places * len(ids) if len(places) == 1 else places, strict=False)


def _weigh_list_of_one(scope: Scope, family: Family, begins: Sentence, places: Row, count: int) -> None:
    """`[a1, b1]` takes two, so `[a1]` reads as if it took one. A zone is there to take many."""
    place = scope.world.things[places[0]] if len(places) == 1 else None
    written = [row.parts[1] for row in begins.parts] if begins.form == "table" else [begins]
    for listing in (each for each in written if each.form == "list" and len(each.parts) == 1):
        cell = listing.parts[0].span.text
        if place and place.kind is Kind.CELL and count > 1 and (listing is begins or cell == place.name):
            message = (
                f"One place takes them all, even in a list, so all {count} of `{family.key.text}` begin on `{cell}`. "
                f"If they should, leave out the brackets. For just one, let `setup` say `put ... on {cell}` instead."
            )
            scope.session.weigh("misread", listing.span, message)
