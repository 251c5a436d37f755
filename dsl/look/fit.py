"""Checks that a thing is of a kind that can be drawn as its look asks, and reads the keys that name other things."""

from collections.abc import Collection
from dataclasses import replace

from patamat.dsl.diagnostics import fault, unknown
from patamat.dsl.look.styles import Style
from patamat.dsl.model.entities import Kind
from patamat.dsl.model.symbols import Variable
from patamat.dsl.model.types import Sort
from patamat.dsl.model.world import World
from patamat.dsl.read.nodes import Block, Scalar, as_list, as_scalar

MOST_FLAPS = 40


def with_names(world: World, style: Style, block: Block) -> Style:
    things = world.things
    zones = [things[zone] for zone in things.of_kind(Kind.ZONE) if not things[zone].owner]
    shared = {name: None for zone in zones for name in (zone.name, zone.family)}
    words = [things[word].name for word in things.of_kind(Kind.WORD, Kind.WAY)]
    order = _names(block, "sorted-by", world.attributes, "an attribute of a card")
    ends, hubs = _names(block, "ends", words, "a word of the game"), _names(block, "from", shared, "a shared zone")
    if len(ends) > 2:
        raise fault("several", ends[2].span, "A chain has two ends.")
    if len(hubs) > 1:
        raise fault("several", hubs[1].span, "`from` takes one zone.")
    return replace(
        style,
        sorted_by=tuple(name.text for name in order),
        ends=tuple(name.text for name in ends),
        from_=hubs[0].text if hubs else None,
    )


def _names(block: Block, key: str, known: Collection[str], what: str) -> list[Scalar]:
    names = [as_scalar(node, "a name") for node in as_list(block.get(key))]
    for name in names:
        if name.text not in known:
            raise unknown("unknown-name", name.span, name.text, f"`{name.text}` is not {what}.", known)
    return names


def misfit(world: World, part: str, name: str, said: Style, whole: Style) -> str | None:
    """Why the thing cannot look as one line has `said`, which makes its look `whole`."""
    if part == "variables":
        return _of_variable(world, world.variables[name], said.show)
    if said.ends and whole.show != "chain":
        return "`ends` is for a chain. Add `show: chain`."
    if said.from_ and whole.show not in ("chain", "cascade"):
        return "`from` is for a chain or a cascade. Add `show: chain` or `show: cascade`."
    if said.from_ and hub_of(world, name, said.from_) in (None, name):
        return f"`from` must name one other zone, or zones that are kept `per` the same things as `{name}`."
    if said.sorted_by and whole.show in ("pile", "chain", "cascade", "trick"):
        return f"The order of a {whole.show} is a part of the game, so it cannot be sorted."
    if said.shape == "domino":
        kind = Kind.PIECE if part == "pieces" else Kind.CARD
        item = next(id for id in world.things.of_kind(kind) if world.things[id].name == name)
        numbers = [table for table in world.attributes.values() if table.sort is Sort.NUMBER]
        if sum(bool(table.rows.get((item,))) for table in numbers) < 2:
            return f"A domino needs two attributes that are numbers; `{name}` has not."
    return None


def hub_of(world: World, label: str, written: str) -> str | None:
    """The zone that `from` means: for `column-3`, `heap` is `heap-3`."""
    zones = {world.things.label(zone): world.things[zone] for zone in world.things.of_kind(Kind.ZONE)}
    return next((it for it in (written, written + label.removeprefix(zones[label].family)) if it in zones), None)


def _of_variable(world: World, variable: Variable, show: str | None) -> str | None:
    name, held, cells = variable.name, variable.type, set(world.board.cells)
    if show == "road" and not set(variable.owners or [0]) <= cells:
        return f"Only a variable `per: cell` can be a road, and `{name}` is none."
    if show in ("mark", "queue") and (held.sort not in (Sort.THING, Sort.NOTHING) or not held.things <= cells):
        return f"`{name}` holds no cells, so it cannot mark any."
    if show == "sheet" and not sheet_owners(world, variable):
        return f"A sheet has a column for each player, and `{name}` is not kept `per: player`."
    if show in ("dice", "flaps") and not set(variable.owners or ()) <= set(world.seats):
        return f"Only a variable of the game or `per: player` can be shown as {show}, and `{name}` is neither."
    if show == "dice" and not die_of(world, variable):
        return f"`{name}` holds nothing that one of the game's dice shows."
    if show == "flaps" and not (variable.holds and 0 < held.size <= MOST_FLAPS):
        return f"Flaps are for a list that `holds` some of {MOST_FLAPS} different values at most, and `{name}` is none."
    return None


def sheet_owners(world: World, variable: Variable) -> bool:
    """Whether it is kept for players, or for pairs that begin with a player."""
    pairs = world.pairs.get(variable.name)
    owners = {first for first, _ in pairs.table.rows} if pairs else set(variable.owners or ())
    return bool(owners) and owners <= set(world.seats)


def die_of(world: World, variable: Variable) -> str | None:
    """The die with whose faces the variable's values are drawn: the first of those that share the most with it."""
    held, shared = variable.type, {}
    for name in world.outline.dice:
        if (die := world.variables.get(name)) and die.type.sort is held.sort:
            overlap = min(held.high, die.type.high) - max(held.low, die.type.low) + 1
            shared[name] = len(held.things & die.type.things) if held.sort is Sort.THING else overlap
    return max((name for name in shared if shared[name] > 0), key=shared.__getitem__, default=None)
