"""Reads the traces of moves: whole, or as one seat is told them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from patamat.interpreter.abi.debug_info import DISCREET, EVENT_SLOTS, Site
from patamat.interpreter.abi.layout import Layout
from patamat.interpreter.abi.records import ASIDES
from patamat.interpreter.compiler import Compiled
from patamat.interpreter.play.observer import Observer

Event = dict[str, Any]


def traced(compiled: Compiled, trace: Sequence[int]) -> Iterator[tuple[Site, Site, Sequence[int]]]:
    """Each event's site, the site of the part that caused it, and its values."""
    for at in range(0, len(trace), EVENT_SLOTS):
        yield compiled.sites[trace[at]], compiled.sites[trace[at + 1] & ~DISCREET], trace[at + 2 : at + EVENT_SLOTS]


def events(observer: Observer, traces: Iterable[Sequence[int]], seat: int) -> list[Event]:
    """As `State.history` gives them. A call into the module is dear, so each takes as many traces as fit."""
    batches: list[list[int]] = [[]]
    for trace in traces:
        if len(batches[-1]) + len(trace) > Layout.trace_size:
            batches.append([])
        batches[-1] += trace
    found = [event for batch in batches for event in observer.events(batch, seat) if event["event"] not in ASIDES]
    for event in found:
        event.pop("face_up", None)
    return found
