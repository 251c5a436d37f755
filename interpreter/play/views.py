"""Arranges the kernel's records of a view as the data that `State.view` gives."""

from collections.abc import Sequence
from typing import Any

from patamat.dsl.model.entities import Kind
from patamat.dsl.model.types import Sort
from patamat.dsl.model.world import World
from patamat.interpreter.abi.layout import Layout, none_of

CHANCE = "chance"


def plain(world: World, sort: Sort, value: int) -> bool | int | str | None:
    if sort is Sort.TRUTH:
        return bool(value)
    if value == none_of(sort):
        return None
    return value if sort is Sort.NUMBER else world.things.label(value)


def assembled(layout: Layout, seat: int, records: Sequence[dict[str, Any]]) -> dict[str, Any]:
    legend, things = layout.legend, layout.world.things
    status, seats = records[0], {record["player"]: record for record in records[1 : 1 + layout.seats]}
    zones: dict[str, list[Any]] = {legend.names["label"][zone]: [] for zone in things.of_kind(Kind.ZONE)}
    cells: dict[str, list[Any]] = {}
    values: dict[str, Any] = {variable.name: {} for variable in legend.listed}
    members: list[Any] = []
    for record in records[1 + layout.seats :]:
        kind, at = record.pop("event"), record.pop("at", None)
        if kind == "item":
            (zones if at in zones else cells).setdefault(at, []).append(record)
        elif kind == "append":
            members.append(record["value"])
        else:
            members = []
            name, value = record["variable"], record.get("value", members)
            if at:  # pieces and cards have no names of their own, so their values are listed by where they lie
                values[name].setdefault(at, []).append(value)
            elif "of" in record:
                values[name][record["of"]] = value
            else:
                values[name] = value
    finished = {name: each["place"] for name, each in seats.items() if "place" in each}
    has_scores = any("score" in each for each in seats.values())
    return {
        "seat": things[seat].name if seat else None,
        "turn": status["turn"],
        "actor": None if status["over"] else status["actor"] or CHANCE,
        "scores": {name: each.get("score") for name, each in seats.items()} if has_scores else None,
        "places": dict(finished) if status["over"] else None,
        "cells": cells,
        "zones": zones,
        "dice": {variable.name: values[variable.name] for variable in legend.listed if not variable.declared},
        "variables": {variable.name: values[variable.name] for variable in legend.listed if variable.declared},
        "finished": finished,
        "plays_again": [name for name, each in seats.items() if each["again"]],
        "misses_a_turn": [name for name, each in seats.items() if each["miss"]],
    }
