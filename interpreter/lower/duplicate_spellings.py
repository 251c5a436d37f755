"""Finds out whether two candidates can have one spelling, so that playouts can mostly skip merging them."""

from dataclasses import dataclass

from patamat.dsl.model.moves import Alias, Line, Menu, Move, Pick
from patamat.dsl.model.symbols import Binding
from patamat.dsl.model.types import Sort, Type
from patamat.dsl.model.values import Lying, PlaceOf, Ref, Value, binding_of
from patamat.dsl.model.world import World
from patamat.interpreter.lower.unit import Unit


@dataclass(frozen=True)
class Twins:
    always: bool = False
    #: A pick that is spelt by its place, and so has twins only where a place holds several.
    only_if_crowded: Line | None = None
    #: A pick of which nothing but its place counts, so that one piece stands for all that are there.
    one_for_all: Line | None = None
    #: The picks whose members the spelling may not tell apart.
    picks: tuple[Line, ...] = ()


def tells_apart(world: World, type: Type) -> bool:
    """Whether different values of the type are spelt differently."""
    return type.sort is not Sort.THING or len({world.things[id].name for id in type.things}) == len(type.things)


def spelt_alike(menu: Menu, move: Move, unit: Unit) -> list[Move]:
    """The menu's other moves that may have some of its spellings."""
    shape_of = unit.spellings.shape_of
    shape = shape_of[move.spelling]
    others = menu.moves if shape.spellings[1:] else ()
    return [other for other in others if other is not move and shape_of[other.spelling] is shape]


def twins_of(menu: Menu, move: Move, unit: Unit) -> Twins:
    things = unit.world.things
    words = [word[0] for word in move.spelling.words if len(word) == 1 and not isinstance(word[0], str)]
    lets = {line.binding: line.value for line in move.lines if isinstance(line, Alias)}
    words = [lets.get(word.binding, word) if isinstance(word, Ref) else word for word in words]

    def is_place_of(value: Value, binding: Binding) -> bool:
        return isinstance(value, PlaceOf) and binding_of(value.item) is binding

    alike = spelt_alike(menu, move, unit)
    always = bool(alike) and menu.moves.index(alike[0]) < menu.moves.index(move)
    crowded = one_for_all = None
    picks = []
    for line in move.choices:
        if isinstance(line, Pick) and line.value.type.single:
            continue
        spelt = unit.tabulate(line.value).type.distinct
        if spelt and any(binding_of(word) is line.binding and tells_apart(unit.world, word.type) for word in words):
            continue
        picks.append(line)
        if not isinstance(line, Pick):
            always = True
            continue
        uses = [use for other in move.lines for use in other.values] + move.spelling.fields
        is_item = any(is_place_of(use, line.binding) for use in uses)
        if is_item and all(line.binding not in use.free or is_place_of(use, line.binding) for use in uses):
            one_for_all = line
        # Zones of one name, or a piece and a card, could share a spelling without sharing a list.
        places = line.value.places if isinstance(line.value, Lying) else None
        plain_places = (
            places is not None
            and tells_apart(unit.world, places.type)
            and len(things.kinds(line.value.type.things)) == 1
        )
        if spelt and plain_places and not crowded and any(is_place_of(word, line.binding) for word in words):
            crowded = line
        else:
            always = True
    return Twins(always, crowded, one_for_all, tuple(picks))
