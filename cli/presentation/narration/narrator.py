"""Tells a seat's events in words. It knows only them and the vocabulary, so it gives no secret away."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from patamat.cli.presentation.narration.news import news_of
from patamat.cli.presentation.narration.wording import Words
from patamat.interpreter.play.history import Event

_MOST_LISTED = 8  # beyond this, things are counted
_MOST_PLACES = 4


class Line(NamedTuple):
    kind: str
    text: str
    #: The seat that it is about, if any.
    seat: str | None
    #: It must be seen.
    stays: bool
    #: The index of its first event.
    at: int


class Narrator(Words):
    def tell(self, events: Sequence[Event], old: int = 0) -> Iterator[Line]:
        """Like events that follow each other share a line: "7 cards go from the stock to p1's hand"."""
        news = (event for event in news_of(events, self.vocabulary, old) if event["event"] != "asked")
        for _, run in groupby(news, lambda event: (event["event"], event.get("by"))):
            groups: dict[object, list[Event]] = {}
            for number, event in enumerate(run):
                groups.setdefault(self._likeness(event) or number, []).append(event)
            yield from (line for line in map(self._line, groups.values()) if line.text)

    def question(self, events: Sequence[Event]) -> str | None:
        """What the file asks of whoever is to move after these events."""
        if not events or events[-1]["event"] != "asked":
            return None
        return self._own_sentence(news_of(events[-1 - events[-1]["members"] :], self.vocabulary)[-1])

    def _line(self, group: Sequence[Event]) -> Line:
        event, vocabulary = group[0], self.vocabulary
        kind, by, seat = event["event"], event.get("by") or "", event.get("player") or event.get("owner")
        if kind == "told":
            stays = vocabulary["sentences"][str(event["sentence"])]["stays"]
            return Line(kind, self._own_sentence(event), None, stays, event["index"])
        is_drawn = kind == "show" and len(group) == 1 and event["at"] in vocabulary["zones"]
        if is_drawn and (says := vocabulary["texts"].get(event.get("card") or "")):
            return Line(
                kind, self.say("card-says", card=self.word(event["card"]), text=says), seat, True, event["index"]
            )
        text = self._sentence(group)
        reason = vocabulary["reasons"].get(by) or (kind in ("rank", "end", "round") and vocabulary["endings"].get(by))
        text = self.say("because", event=text, reason=reason) if reason else text
        if results := event.get("results"):
            scores = (f"{self.name(it['player'])}: {'?' if it['score'] is None else it['score']}" for it in results)
            text = f"{text} ({', '.join(scores)})"
        return Line(kind, text, seat, kind == "round", event["index"])

    def _own_sentence(self, event: Event) -> str:
        return self.filled(self.vocabulary["sentences"][str(event["sentence"])]["template"], event["values"])

    def _likeness(self, event: Event) -> object:
        if event["event"] == "roll":
            return event["player"], event.get("die"), event["move"] is None
        if event["event"] in ("send", "show", "hide"):
            zones = [
                event.get(end) if event.get(end) in self.vocabulary["zones"] else None for end in ("from", "to", "at")
            ]
            # Two steps on the board are two pieces of news.
            if "card" in event or any(zones):
                return event.get("piece"), event.get("owner"), event.get("card") is None, *zones
        return None

    def _sentence(self, group: Sequence[Event]) -> str:
        event = group[0]
        kind, player = event["event"], self.name(event.get("player"))
        match kind:
            case "move":
                key = "move" if event["move"] else "secret-move"
                return self.say(key, player=player, move=self.move(event["move"] or ""))
            case "roll":
                return self._rolls(group, player)
            case "send" | "bounce" | "show" | "hide":
                ends = {end: self._places(group, end) for end in ("from", "to", "at") if end in event}
                return self.say(self._journey(group) if kind == "send" else kind, **self._items(group), **ends)
            case "barred":
                return self.say(kind, player=player, rule=self.vocabulary["house_rules"][event["by"]])
            case "shuffle":
                return self.say(kind, zone=self.name(event["at"]))
            case "rank":
                key = ("first" if event["place"] == 1 else "rank") + "-many" * (len(event["players"]) > 1)
                return self.say(key, player=self.listed(event["players"]), place=event["place"])
            case "set" | "shown" | "append" | "discard" | "clear":
                variable, value = self.owned(event["variable"], event.get("of")), event.get("value")
                shown = self.say("unknown") if value is None and kind != "set" else self.name(value)
                return self.say("set" if kind == "shown" else kind, variable=variable, value=shown)
        return self.say(kind, player=player)

    def _rolls(self, group: Sequence[Event], player: str) -> str:
        if group[0]["move"] is None:
            return self.say("secret-roll", player=player)
        words, die = [event["move"].split(" ") for event in group], group[0].get("die", "")
        own = self.vocabulary["faces"].get(die, {})
        faces = ", ".join(" ".join(own.get(word) or self.word(word) for word in each[1:] or each) for each in words)
        is_number = all(each[-1].isdecimal() for each in words)
        key = "roll-other" if words[0][0] != "roll" else "roll" if is_number else "roll-word"
        key = "roll-many" if len(group) > _MOST_LISTED else key
        return self.say(key, player=player, faces=faces, die=self.name(die), count=len(group))

    def _journey(self, group: Sequence[Event]) -> str:
        event = group[0]
        zone = self.vocabulary["zones"].get(event["to"])
        if zone and zone["home"] and zone["owner"] == event.get("owner") and len(group) == 1:
            return "go-home"
        return "arrive" if event["from"] in (None, "supply") else "leave" if event["to"] in (None, "supply") else "go"

    def _items(self, group: Sequence[Event]) -> dict[str, object]:
        """The subject of a line, and the count that its verb agrees with."""
        event, count, counted = group[0], len(group), self.vocabulary["counted"]
        if "piece" in event:
            item = self.owned(event["piece"], event.get("owner"))
            return {"item": self.say("pieces", item=item, count=count) if count > 1 else item, "count": count}
        if event["card"] is not None and count <= _MOST_LISTED:
            is_plural = self.agreeing([each["card"] for each in group], ["", "several"])
            return {"item": ", ".join(self.word(each["card"]) for each in group), "count": 2 if is_plural else 1}
        cards = f"{count} {self.agreeing([count], counted)}" if counted else self.say("cards", count=count)
        return {"item": cards, "count": count}

    def _places(self, group: Sequence[Event], end: str) -> str:
        labels = list(dict.fromkeys(event[end] for event in group))
        if len(labels) > _MOST_PLACES or None in labels:
            return self.say(end, kind="board", name="")
        return self.listed(labels, end)
