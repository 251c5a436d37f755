"""Tells the events of `state.history` in words. It knows only them and the vocabulary, so it gives no secret away."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from patamat.cli.presentation.narration.vocabulary import Vocabulary
from patamat.cli.presentation.phrases.catalogue import say
from patamat.interpreter.abi.combinations import JOINER
from patamat.interpreter.play.history import Event

_MOST_LISTED = 8  # beyond this, things are counted
_MOST_PLACES = 4


class Line(NamedTuple):
    kind: str
    text: str
    #: The seat that it is about, if any.
    seat: str | None


class Narrator:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary

    def tell(self, events: Iterable[Event]) -> Iterator[Line]:
        """Like events that follow each other share a line: "7 cards go from the stock to p1's hand"."""
        for _, run in groupby(filter(self.is_news, events), lambda event: (event["event"], event.get("by"))):
            groups: dict[object, list[Event]] = {}
            for number, event in enumerate(run):
                groups.setdefault(self._likeness(event) or number, []).append(event)
            for group in groups.values():
                first = group[0]
                text, reason = self._sentence(group), self.vocabulary["reasons"].get(first.get("by", ""))
                text = self.say("because", event=text, reason=reason) if reason else text
                yield Line(first["event"], text, first.get("player") or first.get("owner"))

    def say(self, key: str, /, **gaps: object) -> str:
        return say(self.vocabulary["language"], "events", key, **gaps)

    def name(self, value: object) -> str:
        """Any value of a view or an event: `red`, `pawn of red`, 3, true."""
        if value is None or isinstance(value, bool):
            value = str(value).lower()
        thing, _, owner = str(value).partition(" of ")
        return self.owned(thing, owner)

    def owned(self, thing: str, owner: str | None) -> str:
        shown = self.vocabulary["names"].get(thing, thing)
        if not owner or owner.casefold() == thing.casefold():
            return shown
        if owner not in self.vocabulary["owners"]:
            return f"{shown} ({self.name(owner)})"
        return self.say("owned", thing=shown, owner=self.vocabulary["owners"][owner])

    def move(self, spelling: str) -> str:
        verb, *rest = spelling.split(" ")
        return " ".join([self.vocabulary["verbs"].get(verb) or self.word(verb), *map(self.word, rest)])

    def word(self, word: str) -> str:
        return JOINER.join(self.vocabulary["cards"].get(each) or self.name(each) for each in word.split(JOINER))

    def is_news(self, event: Event) -> bool:
        if "variable" in event:
            return event["variable"] in self.vocabulary["told"]
        if event["event"] == "send":  # cards that come out of the box, or go under their own pile
            is_unpacked = "card" in event and event["from"] == "supply" and event["to"] in self.vocabulary["zones"]
            return event["from"] != event["to"] and not (
                is_unpacked and not self.vocabulary["zones"][event["to"]]["owner"]
            )
        return True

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
        event, many = group[0], "-many" * (len(group) > 1)
        kind, player = event["event"], self.name(event.get("player"))
        match kind:
            case "move":
                move = event["move"]
                return self.say("move" if move else "secret-move", player=player, move=self.move(move or ""))
            case "roll":
                return self._rolls(group, player)
            case "send":
                return self._journey(group, many)
            case "show" | "hide":
                return self.say(kind + many, item=self._items(group), at=self._places(group, "at"))
            case "shuffle":
                return self.say(kind, at=self._places(group, "at"))
            case "rank":
                key = ("first" if event["place"] == 1 else "rank") + "-many" * (len(event["players"]) > 1)
                return self.say(key, player=", ".join(map(self.name, event["players"])), place=event["place"])
            case "set" | "shown" | "append" | "discard" | "clear":
                variable, value = self.owned(event["variable"], event.get("of")), event.get("value")
                shown = self.say("unknown") if value is None and kind != "set" else self.name(value)
                return self.say("set" if kind == "shown" else kind, variable=variable, value=shown)
        return self.say(kind, player=player)

    def _rolls(self, group: Sequence[Event], player: str) -> str:
        if group[0]["move"] is None:
            return self.say("secret-roll", player=player)
        words = [event["move"].split(" ") for event in group]
        faces = ", ".join(" ".join(map(self.name, each[1:] or each)) for each in words)
        key = "roll-many" if len(group) > _MOST_LISTED else "roll" if words[0][0] == "roll" else "roll-other"
        return self.say(key, player=player, faces=faces, die=self.name(group[0].get("die")), count=len(group))

    def _journey(self, group: Sequence[Event], many: str) -> str:
        event, item = group[0], self._items(group)
        zone = self.vocabulary["zones"].get(event["to"])
        if zone and zone["home"] and zone["owner"] == event.get("owner") and not many:
            return self.say("go-home", item=item, zone=self.name(zone["name"]))
        key = "arrive" if event["from"] in (None, "supply") else "leave" if event["to"] in (None, "supply") else "go"
        return self.say(key + many, item=item, **{end: self._places(group, end) for end in ("from", "to")})

    def _items(self, group: Sequence[Event]) -> str:
        event, count = group[0], len(group)
        if "piece" in event:
            item = self.owned(event["piece"], event.get("owner"))
            return self.say("pieces", item=item, count=count) if count > 1 else item
        if event["card"] is not None and count <= _MOST_LISTED:
            return ", ".join(self.word(each["card"]) for each in group)
        return self.say("cards", count=count)

    def _places(self, group: Sequence[Event], end: str) -> str:
        labels = list(dict.fromkeys(event[end] for event in group))
        if len(labels) > _MOST_PLACES:
            return self.say("board")
        zone = self.vocabulary["zones"].get(labels[0])
        if zone and not zone["owner"]:
            return self.say("zone", zone=self.name(zone["name"]))
        return ", ".join(self.name(label) if label else self.say("unknown") for label in labels)
