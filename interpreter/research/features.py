"""Turns a seat's view into a vector of numbers. It never sees the state, so it cannot give a secret away."""

from array import array
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from itertools import product
from math import prod
from typing import Any

from patamat.dsl.diagnostics import Span, fault
from patamat.dsl.model.entities import ITEMS, PLACES, Kind
from patamat.dsl.model.symbols import Variable
from patamat.dsl.model.types import Sort
from patamat.dsl.model.world import World
from patamat.interpreter.play.views import described

Feature = tuple[str, ...]
MOST_FEATURES = 10_000_000
_MOST_FOR_ORDER = 4_096  # features of one list; a longer one is encoded without its order
_FLAGS = ("plays_again", "misses_a_turn")


class Features:
    """A feature is a key and one label from each of the key's axes. Its number is worked out, and never stored."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.places = list(dict.fromkeys(map(world.things.label, world.things.of_kind(*PLACES))))
        self.variables = {name: variable for name, variable in world.variables.items() if name in world.names}
        self.ordered = {
            name for name, each in self.variables.items() if 0 < each.holds * len(self._slots(each)) <= _MOST_FOR_ORDER
        }
        self.size = 0
        #: By key: the number of its first feature, and for each axis the position of each label.
        self._blocks: dict[str, tuple[int, list[dict[str, int]]]] = {}
        positions = cache(lambda labels: {label: at for at, label in enumerate(dict.fromkeys(labels))})
        for key, labels, span in self._keys():
            axes = [positions(tuple(each)) for each in labels]
            self._blocks[key] = self.size, axes
            self.size += prod(map(len, axes))
            if self.size > MOST_FEATURES:
                message = f"With `{key}`, an observation would have over {MOST_FEATURES:,} numbers, which is the limit."
                raise fault("too-large", span, f"{message} It takes fewer places, cards or variables.")

    @cached_property
    def names(self) -> list[str]:
        return ["/".join((key, *labels)) for key, (_, axes) in self._blocks.items() for labels in product(*axes)]

    def encode(self, view: Mapping[str, Any]) -> "array[float]":
        vector = array("f", [0]) * self.size
        for (key, *labels), amount in self._found(view):
            (first, axes), at = self._blocks[key], 0
            for axis, label in zip(axes, labels, strict=True):
                at = at * len(axis) + axis[label]
            vector[first + at] += amount
        return vector

    def _keys(self) -> Iterator[tuple[str, list[list[str]], Span]]:
        things, seats = self.world.things, [self.world.things[seat].name for seat in self.world.seats]
        top = self.world.names[seats[0]].span
        yield from ((key, [seats], top) for key in ("seat", "turn", "actor", "scores", "finished", *_FLAGS))
        pieces = [_look(described(self.world, piece, True)) for piece in things.of_kind(Kind.PIECE)]
        cards = [_look(described(self.world, card, up)) for card in things.of_kind(Kind.CARD) for up in (True, False)]
        for key, looks in (("count", [*pieces, *cards]), ("top", cards), ("bottom", cards)):
            yield key, [self.places, looks], top
        for name, variable in self.variables.items():
            order = [[str(n + 1) for n in range(variable.holds)]] if name in self.ordered else []
            yield f"value/{name}", [*self._owners(variable), *order, self._slots(variable)], self.world.names[name].span

    def _slots(self, variable: Variable) -> list[str]:
        """`?` stands for none, or a value that is not seen."""
        if variable.type.sort in (Sort.NUMBER, Sort.TRUTH):
            return ["?", "="]
        return ["?", *map(self.world.things.label, variable.type.values())]

    def _owners(self, variable: Variable) -> list[list[str]]:
        """The axis of its owners, if it has any."""
        if variable.owners is None:
            return []
        is_of_items = self.world.things.kinds(frozenset(variable.owners)) & ITEMS
        return [self.places if is_of_items else list(map(self.world.things.label, variable.owners))]

    def _found(self, view: Mapping[str, Any]) -> Iterator[tuple[Feature, int]]:
        _, (seats,) = self._blocks["seat"]
        yield from (((key, view[key]), 1) for key in ("seat", "turn", "actor") if view[key] in seats)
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
            at = (f"value/{name}", *owner, *([str(number)] if name in self.ordered else []))
            if isinstance(member, int):
                yield (*at, "="), member
            else:
                yield (*at, member or "?"), 1


def _look(item: Mapping[str, Any]) -> str:
    name = item.get(Kind.PIECE) or item.get(Kind.CARD) or "?"
    return f"{name} of {item['owner']}" if "owner" in item else name
