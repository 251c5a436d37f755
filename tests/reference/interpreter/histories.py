"""What a seat is told of the events."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from patamat.dsl.diagnostics import Origin
from patamat.dsl.model.entities import Kind
from patamat.dsl.model.world import World

from . import events as e
from .views import Data, described, plain


def history(world: World, events: Iterable[tuple[e.Event, Origin | None]], seat: int) -> list[Data]:
    told = []
    for event, by in events:
        if (data := _told(world, event, seat)) is not None:
            told.append(data | {"by": f"{by.kind} {by.name}"} if by else data)
    for run in list(_runs(told)):
        for index, send in zip(run, _in_fixed_order(world, [told[index] for index in run]), strict=True):
            told[index] = send
    return told


def _told(world: World, event: e.Event, seat: int) -> Data | None:
    label = world.things.label
    match event:
        case e.OfPlayer():
            return {"event": event.kind, "player": label(event.player)}
        case e.Moved():
            data = {"player": label(event.player), "move": event.move if seat in event.seen_by else None}
            return {"event": "roll", "die": event.die, **data} if event.die else {"event": "move", **data}
        case e.Shuffled():
            return {"event": "shuffle", "at": label(event.place)}
        case e.Sent():
            before, after = seat in event.seen_before, seat in event.known_after
            is_card = world.things[event.item].kind is Kind.CARD
            if not (before or after or is_card):
                return None
            return {
                "event": "send",
                **described(world, event.item, before or after),
                "from": label(event.left) if before or is_card else None,
                "to": label(event.entered) if after or is_card else None,
            }
        case e.Turned():
            if seat not in event.seen_by:
                return None
            return {"event": event.kind, **described(world, event.item, True), "at": label(event.place)}
        case e.OfVariable():
            if seat not in event.seen_by:
                return None
            told: Data = {"event": event.kind, "variable": event.variable.name}
            if event.owner:
                told["of"] = label(event.owner) if seat in event.owner_known_by else None
            if event.kind != "clear":
                value = event.value if seat in event.value_known_by else ()
                told["value"] = plain(world, event.variable.type.sort, value)
            return told
        case e.Ranked():
            return {"event": "rank", "players": list(map(label, event.players)), "place": event.place}
        case _:
            assert_never(event)


def _runs(told: list[Data]) -> Iterator[list[int]]:
    """Where the sends of each run of cards stand."""
    run: list[int] = []
    for index, event in enumerate(told):
        if "variable" in event:
            continue
        sends_a_card = event["event"] == "send" and "card" in event
        if not sends_a_card or any(_ends_run(told[earlier], event) for earlier in run):
            yield run
            run = []
        if sends_a_card:
            run.append(index)
    yield run


def _ends_run(earlier: Data, send: Data) -> bool:
    both_go_elsewhere = earlier["from"] != earlier["to"] and send["from"] != send["to"]
    meet = earlier["to"] == send["from"] or earlier["from"] == send["to"]
    return earlier.get("by") != send.get("by") or (both_go_elsewhere and meet)


def _in_fixed_order(world: World, run: list[Data]) -> list[Data]:
    is_a_deal = len({send["from"] for send in run}) == 1 and len({send["to"] for send in run}) > 1
    if is_a_deal or all(send["card"] is not None for send in run):
        return run
    declared = [None, *map(world.things.label, world.things.of_kind(Kind.PLAYER, Kind.CELL, Kind.ZONE))]

    def order(send: Data) -> tuple[int, ...]:
        look = (0, declared.index(send.get("owner"))) if send["card"] is None else (1, 0)
        return declared.index(send["from"]), declared.index(send["to"]), *look

    return sorted(run, key=order)
