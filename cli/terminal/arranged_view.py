"""Arranges a seat's view for the eye. It adds nothing that is not in the seat's history."""

from collections.abc import Iterable
from copy import deepcopy
from typing import Any

from patamat.dsl.model.entities import Audience, Kind
from patamat.dsl.model.world import World
from patamat.interpreter.play.history import Event


def arranged(world: World, view: dict[str, Any], events: Iterable[Event]) -> dict[str, Any]:
    view = deepcopy(view)
    _sort_hands(world, view)
    _add_glimpses(view, events)
    return view


def _sort_hands(world: World, view: dict[str, Any]) -> None:
    things = world.things
    order = {things[card].name: card for card in things.of_kind(Kind.CARD)}
    for zone in things.of_kind(Kind.ZONE):
        if things[zone].seen_by is Audience.OWNER:
            view["zones"].get(things.label(zone), []).sort(key=lambda item: order.get(item.get("card"), 0))


def _add_glimpses(view: dict[str, Any], events: Iterable[Event]) -> None:
    """A card that was shown on the board and turned down again stays up for one picture, or nobody would see it."""
    glimpsed: dict[str, Event] = {}
    for event in events:
        if event["event"] == "hide" and "card" in event:
            glimpsed[event["at"]] = event
        elif event["event"] in ("send", "shuffle") and "piece" not in event:
            for end in ("from", "to", "at"):
                glimpsed.pop(event.get(end, ""), None)
    for cell, event in glimpsed.items():
        backs = [item for item in view["cells"].get(cell, []) if item.get("card", "") is None]
        if len(backs) == 1:
            backs[0] |= {"card": event["card"], "glimpsed": True}
