"""What a seat sees of a position. It follows from what the rules file declares, and from nothing else."""

from collections.abc import Iterator, Sequence
from typing import Any

from patamat.dsl.model.entities import Audience, Kind
from patamat.dsl.model.tree import Variable
from patamat.dsl.model.types import Sort
from patamat.dsl.model.world import World
from patamat.interpreter.abi.layout import Layout, none_of

#: The seat of someone who watches, and sees only what all the players see.
ONLOOKER = 0


def sees(layout: Layout, viewers: int, seat: int) -> bool:
    return viewers == layout.everyone if seat == ONLOOKER else bool(viewers >> seat & 1)


def items_on(layout: Layout, slots: Sequence[int], place: int) -> Iterator[int]:
    """Its pieces, then its cards, each from first to last."""
    for lists in dict.fromkeys([0, layout.card_lists]):
        item = slots[layout.first + lists + place]
        while item:
            yield item
            item = slots[layout.next + item]


def described(world: World, item: int, visible: bool) -> dict[str, Any]:
    thing = world.things[item]
    owner = {"owner": world.things[thing.owner].name} if thing.owner else {}
    return {str(thing.kind): thing.name if visible else None, **owner}


def plain(world: World, sort: Sort, value: int) -> bool | int | str | None:
    if sort is Sort.TRUTH:
        return bool(value)
    if value == none_of(sort):
        return None
    return value if sort is Sort.NUMBER else world.things.label(value)


def view(layout: Layout, slots: Sequence[int], seat: int) -> dict[str, Any]:
    world = layout.world
    contents: dict[str, dict[str, list[dict[str, Any]]]] = {"cells": {}, "zones": {}}
    for place in map(world.things.__getitem__, range(layout.first_place, layout.places_end)):
        shown = []
        for item in items_on(layout, slots, place.id):
            visible = not layout.has_hidden_items or sees(layout, slots[layout.seen + item], seat)
            if visible or world.things[item].kind is Kind.CARD:
                shown.append((visible, described(world, item, visible)))
        if place.seen_by is Audience.OWNER and place.owner != seat:
            shown.sort(key=lambda each: (not each[0], str(each[1])))  # the order of another's hand is not seen
        if shown or place.kind is Kind.ZONE:
            contents[f"{place.kind}s"].setdefault(world.things.label(place.id), []).extend(each[1] for each in shown)
    named = {name: variable for name, variable in world.variables.items() if name in world.names}
    values = {name: _variable(layout, slots, variable, seat) for name, variable in named.items()}
    return {
        **contents,
        "dice": {name: value for name, value in values.items() if not named[name].declared},
        "variables": {name: value for name, value in values.items() if named[name].declared},
        "finished": {world.things[s].name: slots[layout.rank + s] for s in world.seats if slots[layout.rank + s]},
        "plays_again": [world.things[s].name for s in world.seats if slots[layout.again + s]],
        "misses_a_turn": [world.things[s].name for s in world.seats if slots[layout.miss + s]],
    }


def _variable(layout: Layout, slots: Sequence[int], variable: Variable, seat: int) -> Any:
    world, sort = layout.world, variable.type.sort

    def is_known(thing: int) -> bool:
        return world.things[thing].kind is not Kind.CARD or sees(layout, slots[layout.known + thing], seat)

    def member(value: int) -> bool | int | str | None:
        return plain(world, sort, value) if sort is not Sort.THING or is_known(value) else None

    def value_for(owner: int) -> Any:
        if variable in layout.variable_seen and not sees(layout, slots[layout.variable_seen[variable] + owner], seat):
            return None
        at = layout.variables[variable] + owner * (variable.holds + 1)
        return [member(value) for value in slots[at + 1 : at + 1 + slots[at]]] if variable.holds else member(slots[at])

    if variable.owners is None:
        return value_for(0)
    if not world.things.kinds(frozenset(variable.owners)) & {Kind.PIECE, Kind.CARD}:
        return {world.things.label(owner): value_for(owner) for owner in variable.owners}
    # Pieces and cards have no names of their own, so their values are listed by where they lie.
    found: dict[str, list[Any]] = {}
    for place in range(layout.first_place, layout.places_end):
        for item in items_on(layout, slots, place):
            if item in variable.owners and (
                not layout.has_hidden_items or sees(layout, slots[layout.seen + item], seat)
            ):
                found.setdefault(world.things.label(place), []).append(value_for(item))
    return found
