"""Turns a trace into the events that one seat saw."""

from collections.abc import Iterator, Sequence
from typing import Any

from patamat.dsl.model.entities import Kind
from patamat.dsl.model.types import Sort
from patamat.interpreter.abi.debug_info import DISCREET, EVENT_SLOTS, Site
from patamat.interpreter.compiler import Compiled
from patamat.interpreter.play.views import described, plain, sees

Event = dict[str, Any]


def traced(compiled: Compiled, trace: Sequence[int]) -> Iterator[tuple[Site, Site, Sequence[int]]]:
    """Each event's site, the site of the part that caused it, and its values."""
    for at in range(0, len(trace), EVENT_SLOTS):
        yield compiled.sites[trace[at]], compiled.sites[trace[at + 1] & ~DISCREET], trace[at + 2 : at + EVENT_SLOTS]


def events(compiled: Compiled, trace: Sequence[int], seat: int) -> Iterator[Event]:
    """A rule shows only through what it does, so one that the seat sees nothing of is not named either."""
    for (site, cause, values), flags in zip(traced(compiled, trace), trace[1::EVENT_SLOTS], strict=True):
        if details := _details(compiled, site, values, seat):
            named = None if flags & DISCREET or site.kind in ("turn", "skipped", "move") else cause.origin
            yield {"event": site.kind, **details, **({"by": f"{named.kind} {named.name}"} if named else {})}


def _details(compiled: Compiled, site: Site, values: Sequence[int], seat: int) -> Event | None:
    layout, world = compiled.layout, compiled.checked.world
    label, (a, b, c, d, e, _) = world.things.label, values
    match site.kind:
        case "turn" | "skipped" | "again" | "miss":
            return {"player": label(a)}
        case "move" | "roll":
            die = {"die": site.origin.name} if site.kind == "roll" and site.origin else {}
            return {"player": label(a), **die, "move": compiled.spellings.text(b) if sees(layout, c, seat) else None}
        case "shuffle":
            return {"at": label(a)}
        case "send" if world.things[a].kind is Kind.CARD:
            return {**described(world, a, sees(layout, d | e, seat)), "from": label(b), "to": label(c)}
        case "send":
            ends = {
                "from": label(b) if sees(layout, d, seat) else None,
                "to": label(c) if sees(layout, e, seat) else None,
            }
            return described(world, a, True) | ends if any(ends.values()) else None
        case "show" | "hide" if sees(layout, c, seat):
            return {**described(world, a, True), "at": label(b)}
        case "rank":
            return {"players": [label(player) for player in world.seats if a >> player & 1], "place": b}
        case "set" | "shown" | "append" | "discard" | "clear" if site.variable and sees(layout, c, seat):
            sort = site.variable.type.sort
            owner = {"of": label(a) if sees(layout, d, seat) else None} if a else {}
            value = plain(world, sort, b) if sort is not Sort.THING or sees(layout, e, seat) else None
            return {"variable": site.variable.name, **owner, **({} if site.kind == "clear" else {"value": value})}
    return None
