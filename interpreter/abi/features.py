"""Numbers the features of an observation, and makes the tables by which the kernel finds each one's number."""

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import product
from math import prod

from patamat.dsl.diagnostics import Span, fault
from patamat.dsl.model.entities import ITEMS, PLACES, Kind
from patamat.dsl.model.symbols import Variable
from patamat.dsl.model.types import Sort
from patamat.dsl.model.world import World
from patamat.interpreter.abi.bot_memory import Memory, owners_of, rows

MOST_FEATURES = 10_000_000
_MOST_FOR_ORDER = 4_096  # features of one list; a longer one is encoded without its order
#: An observation begins with one feature for each of these and each seat.
_OF_SEATS = ("seat", "turn", "actor", "scores", "finished", "plays_again", "misses_a_turn")
OBSERVER, ON_TURN, ACTOR, SCORES, FINISHED, PLAYS_AGAIN, MISSES_A_TURN = range(len(_OF_SEATS))
#: A row of `Features.variables`: its first feature; the steps from one owner to the next, and from one member of a list
#: to the next; and a table of where each thing comes among its values.
FIRST, OWNER_STEP, MEMBER_STEP, THINGS, ENCODING_SLOTS = range(5)
#: Among the features of one value: that it is none or is not seen; and its number or truth.
UNKNOWN, AMOUNT = range(2)


class Features:
    """A feature is a key and one label from each of the key's axes. Its number is worked out, and never stored."""

    def __init__(self, memory: Memory, world: World) -> None:
        self._memory, self._world = memory, world
        self._places = list(dict.fromkeys(map(world.things.label, world.things.of_kind(*PLACES))))
        #: In the order of `Legend.listed`.
        self._listed = {name: variable for name, variable in world.variables.items() if name in world.names}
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
        self.counts, (self._place_axis, self._look_axis) = self._blocks["count"]
        self.tops, (_, self._card_axis) = self._blocks["top"]
        self.bottoms = self._blocks["bottom"][0]
        self.looks, self.card_looks = len(self._look_axis), len(self._card_axis)

    @cached_property
    def names(self) -> list[str]:
        return ["/".join((key, *labels)) for key, (_, axes) in self._blocks.items() for labels in product(*axes)]

    def _keys(self) -> Iterator[tuple[str, list[list[str]], Span]]:
        things, seats = self._world.things, [self._world.things[seat].name for seat in self._world.seats]
        top = self._world.names[seats[0]].span
        yield from ((key, [seats], top) for key in _OF_SEATS)
        pieces = [self._look(piece, True) for piece in things.of_kind(Kind.PIECE)]
        cards = [self._look(card, up) for card in things.of_kind(Kind.CARD) for up in (True, False)]
        for key, looks in (("count", [*pieces, *cards]), ("top", cards), ("bottom", cards)):
            yield key, [self._places, looks], top
        for name, variable in self._listed.items():
            order = [[str(n + 1) for n in range(variable.holds)]] if self._is_ordered(variable) else []
            axes = [*self._owners(variable), *order, self._slots(variable)]
            yield f"value/{name}", axes, self._world.names[name].span

    def _look(self, item: int, is_seen: bool) -> str:
        thing = self._world.things[item]
        name = thing.name if is_seen else "?"
        return f"{name} of {self._world.things[thing.owner].name}" if thing.owner else name

    def _is_ordered(self, variable: Variable) -> bool:
        return 0 < variable.holds * len(self._slots(variable)) <= _MOST_FOR_ORDER

    def _is_of_items(self, variable: Variable) -> bool:
        return bool(self._world.things.kinds(frozenset(variable.owners or ())) & ITEMS)

    def _slots(self, variable: Variable) -> list[str]:
        """`?` stands for none, or a value that is not seen."""
        if variable.type.sort in (Sort.NUMBER, Sort.TRUTH):
            return ["?", "="]
        return ["?", *map(self._world.things.label, variable.type.values())]

    def _owners(self, variable: Variable) -> list[list[str]]:
        """The axis of its owners, if it has any."""
        if variable.owners is None:
            return []
        return [self._places if self._is_of_items(variable) else list(map(self._world.things.label, variable.owners))]

    def _by_label(self, axis: dict[str, int]) -> int:
        things = self._world.things
        return self._memory.table(axis.get(things.label(thing.id), 0) for thing in things.all)

    def _by_look(self, axis: dict[str, int]) -> int:
        things = self._world.things.all
        return self._memory.table(axis.get(self._look(thing.id, up), 0) for thing in things for up in (False, True))

    @cached_property
    def place(self) -> int:
        """By id: where it comes among the places."""
        return self._by_label(self._place_axis)

    @cached_property
    def look(self) -> int:
        """By twice an item's id, and 1 more if its face is seen: where it comes among the things that are counted."""
        return self._by_look(self._look_axis)

    @cached_property
    def card_look(self) -> int:
        """Likewise, among the cards alone."""
        return self._by_look(self._card_axis)

    @cached_property
    def places_in_order(self) -> int:
        """Places that read the same share their features, and follow one another here."""
        things = self._world.things
        places = sorted(things.of_kind(*PLACES), key=lambda place: self._place_axis[things.label(place)])
        return rows(self._memory, ((place,) for place in places))

    @cached_property
    def variables(self) -> int:
        found = []
        for name, variable in self._listed.items():
            first, axes = self._blocks[f"value/{name}"]
            member_step = len(axes[-1]) if self._is_ordered(variable) else 0
            found += [first, member_step * variable.holds or len(axes[-1]), member_step, self._by_label(axes[-1])]
        return self._memory.table(found)

    @cached_property
    def values(self) -> int:
        """Rows of a variable that is not of items, an owner, and where that comes among its owners."""
        label = self._world.things.label
        return rows(
            self._memory,
            (
                (number, owner, at)
                for number, variable in enumerate(self._listed.values())
                if not self._is_of_items(variable)
                # Of owners that read the same, a view has the last.
                for at, owner in enumerate({label(owner): owner for owner in owners_of(variable)}.values())
            ),
        )

    @cached_property
    def has_item_variables(self) -> bool:
        return any(map(self._is_of_items, self._listed.values()))
