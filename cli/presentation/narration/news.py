"""Picks the news out of a seat's events, and gives each piece of it all that its line needs."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from patamat.cli.presentation.narration.format import Vocabulary
from patamat.dsl.parse.moments import LEG
from patamat.interpreter.play.history import Event

#: No sentence of a file stands for these.
_ALWAYS_TOLD = ("turn", "move", "roll", "rank", "round", "told", "asked")


def news_of(events: Sequence[Event], vocabulary: Vocabulary, old: int = 0) -> list[Event]:
    """Each has its `index` among the events. Those before `old` do not name a card that lies face down again."""
    news: list[Event] = []
    legs: list[Event] = []
    covered: dict[str | None, int] = {}
    shown: dict[str, Event] = {}
    rolled = 0
    for index, event in enumerate(events):
        event = {**event, "index": index}
        kind, last = event["event"], news[-1] if news else dict[str, Any](event=None)
        if kind == "roll":
            face = (event["move"] or "").rpartition(" ")[2]
            rolled = (rolled if last["event"] == "roll" else 0) + (int(face) if face.isdecimal() else 0)
        if kind in ("turn", "move", "roll"):
            legs = []
        if kind == "show":
            shown[event["at"]] = event
        if kind == "hide" and "card" in event and event["at"] not in vocabulary["zones"]:
            event["card"] = None
            if shown.get(event["at"], event)["index"] < old:
                shown.get(event["at"], event)["card"] = None
        if kind == "turn" and last["event"] == "turn":
            news.append({**last, "event": "idle"})
        is_attempt = last["event"] != "roll" and (last.get("move") or "").partition(" ")[0] in vocabulary["attempts"]
        if kind == "turn" and is_attempt and last["index"] == index - 1:
            news.append({"event": "in-vain", "index": index - 1})

        if kind in ("told", "asked"):
            if event["members"] > index:  # the list begins in the middle of it
                continue
            given = events[index - event["members"] : index]
            gaps = range(max((each["gap"] for each in given), default=-1) + 1)
            event["values"] = [[each["value"] for each in given if each["gap"] == gap] for gap in gaps]
            if event["sentence"] == LEG:
                legs += [{**event, "to": value[0]} for value in event["values"]]
                continue
            covered[event.get("by")] = max(covered.get(event.get("by"), -1), index + event["covers"])
            if vocabulary["sentences"][str(event["sentence"])]["is_move"]:
                for move in [each for each in news if each["event"] == "move"][-1:]:
                    news.remove(move)
                    event["move"] = move["move"]
        if kind == "result" and last["event"] == "round":
            last.setdefault("results", []).append(event)
        elif kind not in _ALWAYS_TOLD and index <= covered.get(event.get("by"), -1):
            legs = []
        elif kind == "send" and "piece" in event:
            is_chained = legs and legs[-1].get("by") == event.get("by")
            news += _journeys(event, legs if is_chained else [], rolled, vocabulary)
            legs = []
        elif _is_news(event, last, vocabulary):
            news.append(event)
    return news


def _journeys(send: Event, legs: Sequence[Event], rolled: int, vocabulary: Vocabulary) -> Iterator[Event]:
    """One for each leg. The rule that turned the piece aside on a cell is the reason for the leg from there."""
    stops = [send["from"], *(leg["to"] for leg in legs), send["to"]]
    reasons = [None, *(leg.get("by") for leg in legs)] if legs else [send.get("by")]
    for (start, end), by in zip(pairwise(stops), reasons, strict=True):
        (goal, before), (other, after) = (vocabulary["ends"].get(cell or "", (None, 0)) for cell in (start, end))
        bounces = goal is not None and goal == other and after > 0 and before + after == rolled
        if bounces and not (by or "").startswith(("rule ", "card ")):
            yield {**send, "event": "bounce", "from": start, "to": end, "at": goal, "by": by}
        elif start != end:
            yield {**send, "from": start, "to": end, "by": by}


def _is_news(event: Event, last: Event, vocabulary: Vocabulary) -> bool:
    if "variable" in event:
        return event["variable"] in vocabulary["told"]
    if event["event"] == "send":  # cards that come out of the box, or go under their own pile
        zone = vocabulary["zones"].get(event["to"])
        return event["from"] != event["to"] and not (event["from"] == "supply" and zone and not zone["owner"])
    return event["event"] not in ("value", "result") and (event["event"], last["event"]) != ("end", "rank")
