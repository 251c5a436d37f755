"""Turns a seat's view into a vector of numbers. It never sees the state, so it cannot give a secret away."""

from array import array
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from patamat.dsl.model.entities import ITEMS, PLACES, Kind
from patamat.dsl.model.symbols import Variable
from patamat.dsl.model.types import Sort
from patamat.dsl.model.world import World
from patamat.interpreter.play.views import described

Feature = tuple[str, ...]
_MOST_FOR_ORDER = 4_096  # features of one list; a longer one is encoded without its order
_FLAGS = ("plays_again", "misses_a_turn")


class Features:
    def __init__(self, world: World) -> None:
        self.world = world
        self.places = list(dict.fromkeys(map(world.things.label, world.things.of_kind(*PLACES))))
        self.variables = {name: variable for name, variable in world.variables.items() if name in world.names}
        self.ordered = {
            name for name, each in self.variables.items() if 0 < each.holds * len(self._slots(each)) <= _MOST_FOR_ORDER
        }
        self.index = {feature: at for at, feature in enumerate(dict.fromkeys(self._all()))}
        self.names = ["/".join(feature) for feature in self.index]

    def encode(self, view: Mapping[str, Any]) -> "array[float]":
        vector = array("f", [0]) * len(self.index)
        for feature, amount in self._found(view):
            vector[self.index[feature]] += amount
        return vector

    def _all(self) -> Iterator[Feature]:
        things = self.world.things
        seats = [things[seat].name for seat in self.world.seats]
        yield from ((key, seat) for key in ("seat", "turn", "actor", "scores", "finished", *_FLAGS) for seat in seats)
        pieces = [_look(described(self.world, piece, True)) for piece in things.of_kind(Kind.PIECE)]
        cards = [_look(described(self.world, card, up)) for card in things.of_kind(Kind.CARD) for up in (True, False)]
        for key, looks in (("count", [*pieces, *cards]), ("top", cards), ("bottom", cards)):
            distinct = list(dict.fromkeys(looks))
            yield from ((key, place, look) for place in self.places for look in distinct)
        for name, variable in self.variables.items():
            slots = self._slots(variable)
            positions = [(str(n + 1),) for n in range(variable.holds)] if name in self.ordered else [()]
            for owner in self._owners(variable):
                yield from (("value", name, *owner, *position, slot) for position in positions for slot in slots)

    def _slots(self, variable: Variable) -> list[str]:
        """`?` stands for none, or a value that is not seen."""
        if variable.type.sort in (Sort.NUMBER, Sort.TRUTH):
            return ["?", "="]
        return ["?", *map(self.world.things.label, variable.type.values())]

    def _owners(self, variable: Variable) -> Iterable[Feature]:
        if variable.owners is None:
            return [()]
        is_of_items = self.world.things.kinds(frozenset(variable.owners)) & ITEMS
        return [(label,) for label in (self.places if is_of_items else map(self.world.things.label, variable.owners))]

    def _found(self, view: Mapping[str, Any]) -> Iterator[tuple[Feature, int]]:
        yield from (((key, view[key]), 1) for key in ("seat", "turn", "actor") if (key, view[key]) in self.index)
        yield from (((key, seat), n or 0) for key in ("scores", "finished") for seat, n in (view[key] or {}).items())
        yield from (((key, seat), 1) for key in _FLAGS for seat in view[key])
        for place, items in (*view["cells"].items(), *view["zones"].items()):
            yield from ((("count", place, _look(item)), 1) for item in items)
            if cards := [item for item in items if Kind.CARD in item]:
                yield ("top", place, _look(cards[0])), 1
                yield ("bottom", place, _look(cards[-1])), 1
        for name, value in (*view["dice"].items(), *view["variables"].items()):
            owners = self.variables[name].owners
            if owners is None:
                yield from self._value(name, (), value)
                continue
            is_of_items = self.world.things.kinds(frozenset(owners)) & ITEMS
            for owner, own in value.items():
                for each in own if is_of_items else [own]:
                    yield from self._value(name, (owner,), each)

    def _value(self, name: str, owner: Feature, value: Any) -> Iterator[tuple[Feature, int]]:
        for number, member in enumerate(value if isinstance(value, list) else [value], 1):
            at = ("value", name, *owner, *([str(number)] if name in self.ordered else []))
            if isinstance(member, int):
                yield (*at, "="), member
            else:
                yield (*at, member or "?"), 1


def _look(item: Mapping[str, Any]) -> str:
    name = item.get(Kind.PIECE) or item.get(Kind.CARD) or "?"
    return f"{name} of {item['owner']}" if "owner" in item else name
