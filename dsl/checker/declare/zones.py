"""Zones: one for the game, one for each player, or one for each of some things."""

from patamat.dsl import limits
from patamat.dsl.checker.declare.pairs import SECOND_KEYS, keys_of, second_key
from patamat.dsl.checker.declare.places import audience
from patamat.dsl.checker.scope import Scope
from patamat.dsl.diagnostics import fault
from patamat.dsl.model import builders
from patamat.dsl.model.entities import NONE, Audience, Kind
from patamat.dsl.model.symbols import Row, Table
from patamat.dsl.model.types import Sort
from patamat.dsl.model.values import Value, row_of
from patamat.dsl.model.world import Keyed, PerThing, World
from patamat.dsl.parse.outline import section
from patamat.dsl.parse.sentence_tree import name_of
from patamat.dsl.read.nodes import Block, Entry, Scalar, as_block

ZONE_KEYS = ("per", *SECOND_KEYS, "seen-by")


def declare_zones(scope: Scope, root: Block) -> list[Entry]:
    """Gives those that are left for `declare_keyed_zones`, which can use the game's words."""
    keyed = []
    for entry in section(root, "zones"):
        with scope.session.faults.caught():
            name, block = name_of(entry.key), as_block(entry.value, "a zone").allow(ZONE_KEYS, "a zone")
            seen_by, is_owned = audience(block, Audience.EVERYONE), _is_owned(block)
            if seen_by is Audience.OWNER and not is_owned:
                raise fault("missing-key", entry.key.span, f"`{name}` has no owner to see it. Add `per: player`.")
            if second_key(block) or (block.get("per") and not is_owned):
                keyed.append(entry)
            else:
                _declare(scope.world, entry, name, block)
    return keyed


def _is_owned(block: Block) -> bool:
    per = block.get("per")
    return isinstance(per, Scalar) and per.text == "player"


def _declare(world: World, entry: Entry, name: str, block: Block) -> dict[int, int]:
    """Gives the zones of this name, by their owners."""
    owners, seen_by = world.seats if _is_owned(block) else (NONE,), audience(block, Audience.EVERYONE)
    zones = {owner: world.things.add(Kind.ZONE, name, entry.key.text, owner, seen_by) for owner in owners}
    table = Table(Sort.THING, {(owner,): (zone,) for owner, zone in zones.items()})
    world.declare(
        name, entry.key.span, "a zone", PerThing(table) if _is_owned(block) else builders.things(zones.values())
    )
    return zones


def declare_keyed_zones(scope: Scope, entries: list[Entry]) -> None:
    """`column of 3` is also named `column-3`."""
    world = scope.world
    for entry in entries:
        with scope.session.faults.caught():
            block = as_block(entry.value, "a zone")
            second = second_key(block)
            if second and not _is_owned(block):
                raise fault("wrong-shape", second.key.span, f"A zone with `{second.key.text}` needs `per: player`.")
            keys = _zone_keys(scope, second or block.entry("per") or entry)
            rows: dict[Row, Row] = {}
            for key in row_of(keys):
                zones = _declare(world, entry, f"{entry.key.text}-{world.spell(keys.type.sort, key)}", block)
                rows |= {(owner, key) if owner else (key,): (zone,) for owner, zone in zones.items()}
            all_keys = (builders.things(world.seats), keys) if second else (keys,)
            world.declare(entry.key.text, entry.key.span, "a zone", Keyed(Table(Sort.THING, rows), all_keys))


def _zone_keys(scope: Scope, line: Entry) -> Value:
    keys = keys_of(scope, line.value, "A zone")
    if line.key.text == "per" and set(row_of(keys)) == set(scope.world.seats) and keys.type.sort is Sort.THING:
        raise fault("wrong-type", line.value.span, "For a zone that each player owns, write `per: player`.")
    if len(scope.world.things.of_kind(Kind.ZONE)) + len(row_of(keys)) > limits.KEYED_ZONES:
        raise fault("too-large", line.value.span, f"A game may have {limits.KEYED_ZONES:,} zones at most.")
    return keys
