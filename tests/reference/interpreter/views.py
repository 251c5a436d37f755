"""What a seat sees of the table."""

from typing import Any

from patamat.dsl.model.entities import ITEMS, NONE, Audience, Kind
from patamat.dsl.model.symbols import Row, Variable
from patamat.dsl.model.types import Sort
from patamat.dsl.model.world import World

from .position import Position

Data = dict[str, Any]


def described(world: World, item: int, face_up: bool) -> Data:
    thing = world.things[item]
    owner = {"owner": world.things[thing.owner].name} if thing.owner else {}
    return {str(thing.kind): thing.name if face_up else None, **owner}


def plain(world: World, sort: Sort, value: Row) -> bool | int | str | None:
    """Of a value with at most one member."""
    if not value:
        return None
    return bool(value[0]) if sort is Sort.TRUTH else value[0] if sort is Sort.NUMBER else world.things.label(value[0])


def table(position: Position, seat: int) -> Data:
    world, things = position.world, position.world.things
    zones: Data = {things.label(zone): [] for zone in things.of_kind(Kind.ZONE)}
    cells: Data = {}
    for place in things.of_kind(Kind.CELL, Kind.ZONE):
        for item in _in_sight(position, place, seat):
            shown = described(world, item, seat in position.sees[item])
            (zones if things[place].kind is Kind.ZONE else cells).setdefault(things.label(place), []).append(shown)
    variables = world.variables.values()
    return {
        "cells": cells,
        "zones": zones,
        "dice": {die.name: _variable(position, die, seat) for die in variables if die.name in world.outline.dice},
        "variables": {each.name: _variable(position, each, seat) for each in variables if each.declared},
    }


def _in_sight(position: Position, place: int, seat: int) -> list[int]:
    """A card shows at least its back. The order of another's hand is not seen: faces by name, then backs by owner."""
    things = position.world.things

    def order(item: int) -> tuple[int, str, int]:
        thing = things[item]
        return (0, thing.name, 0) if seat in position.sees[item] else (1 + (not thing.owner), "", thing.owner)

    pieces = [piece for piece in position.lying(place, Kind.PIECE) if seat in position.sees[piece]]
    items = pieces + position.lying(place, Kind.CARD)
    is_anothers_hand = things[place].seen_by is Audience.OWNER and things[place].owner not in (NONE, seat)
    return sorted(items, key=order) if is_anothers_hand else items


def _variable(position: Position, variable: Variable, seat: int) -> Any:
    things = position.world.things
    if variable.owners is None:
        return _value(position, variable, NONE, seat)
    if not any(things[owner].kind in ITEMS for owner in variable.owners):
        return {things.label(owner): _value(position, variable, owner, seat) for owner in variable.owners}
    by_place: Data = {}
    for place in things.of_kind(Kind.CELL, Kind.ZONE):
        for item in _in_sight(position, place, seat):
            if item in variable.owners and seat in position.sees[item]:
                by_place.setdefault(things.label(place), []).append(_value(position, variable, item, seat))
    return by_place


def _value(position: Position, variable: Variable, owner: int, seat: int) -> Any:
    def told(one: int) -> Any:
        is_unknown = variable.type.sort is Sort.THING and seat not in position.can_tell(one)
        return None if is_unknown else plain(position.world, variable.type.sort, (one,))

    if seat not in position.readers[variable, owner]:
        return None
    members = list(map(told, position.values[variable, owner]))
    return members if variable.holds else next(iter(members), None)
