"""Arranges a seat's view for the eye. It adds nothing that is not in the seat's history."""

from collections.abc import Iterable
from copy import deepcopy
from typing import Any

from patamat.cli.presentation.scene import Scene
from patamat.interpreter.play.history import Event


def arranged(scene: Scene, view: dict[str, Any], events: Iterable[Event]) -> dict[str, Any]:
    view = deepcopy(view)
    _turn_tiles(scene, view)
    _add_glimpses(view, events)
    return view


def _turn_tiles(scene: Scene, view: dict[str, Any]) -> None:
    """A view lists the facings by place, in the order of the tiles that it shows there."""
    tiles = {name for faces in (scene["cards"], scene["pieces"]) for name, face in faces.items() if face["sides"]}
    for cell, items in view["cells"].items() if tiles else ():
        shown = [item for item in items if (item.get("card") or item.get("piece")) in tiles]
        for item, facing in zip(shown, view["variables"]["facing"].get(cell, []), strict=False):
            item["facing"] = facing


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
