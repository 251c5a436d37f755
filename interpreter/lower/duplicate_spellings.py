"""Finds out whether two candidates can have one spelling, so that playouts can mostly skip merging them."""

from dataclasses import dataclass

from patamat.dsl.model.tree import Binding, Line, Move, Value
from patamat.dsl.model.types import Sort
from patamat.interpreter.lower.unit import Unit


@dataclass(frozen=True)
class Twins:
    always: bool = False
    #: A pick that is spelt by its place, and so has twins only where a place holds several.
    only_if_crowded: Line | None = None
    #: A pick of which nothing but its place counts, so that one piece stands for all that are there.
    one_for_all: Line | None = None


def twins_of(move: Move, unit: Unit) -> Twins:
    things = unit.world.things
    words = [word[0] for word in move.spelling.words if len(word) == 1 and isinstance(word[0], Value)]
    lets = {line.binding: line.value for line in move.lines if line.op == "let"}
    words = [lets.get(word.binding, word) for word in words]

    def tells_apart(value: Value) -> bool:
        ids = value.type.things
        return value.type.sort is not Sort.THING or len({things[id].name for id in ids}) == len(ids)

    def is_place_of(value: Value, binding: Binding | None) -> bool:
        return value.op == "place" and value.args[0].binding is binding

    always = any(other.span != move.spelling.span for other in unit.spellings.shape_of[move.spelling].spellings)
    crowded = one_for_all = None
    for line in move.lines:
        if line.op not in ("pick", "some") or (line.op == "pick" and line.value.type.single):
            continue
        spelt = line.op == "pick" and unit.tabulate(line.value).type.distinct
        if spelt and any(word.binding is line.binding and tells_apart(word) for word in words):
            continue
        uses = [other.value for other in move.lines] + move.spelling.fields
        is_item = any(is_place_of(use, line.binding) for use in uses)
        if is_item and all(line.binding not in use.free or is_place_of(use, line.binding) for use in uses):
            one_for_all = line
        # Zones of one name, or a piece and a card, could share a spelling without sharing a list.
        places = line.value.args[1] if line.value.op == "lying" else None
        plain_places = places is not None and tells_apart(places) and len(things.kinds(line.value.type.things)) == 1
        if spelt and plain_places and not crowded and any(is_place_of(word, line.binding) for word in words):
            crowded = line
        else:
            always = True
    return Twins(always, crowded, one_for_all)
