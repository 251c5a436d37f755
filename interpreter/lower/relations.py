"""A table that leads from things to things, such as a way, applied to a whole set at once."""

from collections.abc import Callable, Hashable, Mapping
from functools import cached_property, partial

from patamat.dsl.model.symbols import Binding, Row
from patamat.dsl.model.types import Sort, Type
from patamat.dsl.model.values import Lookup, Value, binding_of
from patamat.interpreter.ir.nodes import ZERO, Expr, load
from patamat.interpreter.lower.bits import Bits, Sets, Shift, either, shifted, word
from patamat.interpreter.lower.tables import Key, entries_for, table_entry

MOST_ENTRIES = 20_000
_MOST_SHIFTS = 16  # for each slot; with more, a loop over the members is quicker
Pairs = list[tuple[int, int]]


def can_be(type: Type, value: int) -> bool:
    return value in type.things if type.sort is Sort.THING else type.low <= value <= type.high


class Links:
    """The pairs of things that a table links, by its other keys. All uses of the table share them."""

    def __init__(self, pairs: dict[Row, Pairs], shifts: Callable[[Pairs], dict[Shift, int]], first: int) -> None:
        self.pairs, self._shifts, self._first = pairs, shifts, first

    @cached_property
    def masks(self) -> dict[Shift, dict[Row, int]]:
        masks: dict[Shift, dict[Row, int]] = {}
        for key, pairs in self.pairs.items():
            for shift, mask in self._shifts(pairs).items():
                masks.setdefault(shift, {})[key] = mask
        return masks

    @cached_property
    def onward(self) -> dict[Row, int]:
        """By the other keys, and then the thing."""
        onward: dict[Row, int] = {}
        for key, pairs in self.pairs.items():
            for here, there in pairs:
                onward[*key, here] = onward.get((*key, here), 0) | 1 << there - self._first
        return onward

    @cached_property
    def backwards(self) -> "Links":
        pairs = {key: [pair[::-1] for pair in pairs] for key, pairs in self.pairs.items()}
        return Links(pairs, self._shifts, self._first)

    @cached_property
    def doubled(self) -> "Links":
        """Two steps in one, where no step branches."""
        pairs = {}
        for key, steps in self.pairs.items():
            after = dict(steps)
            pairs[key] = [(here, after[there]) for here, there in steps if there in after]
        return Links(pairs, self._shifts, self._first)

    @cached_property
    def rays(self) -> dict[bool, dict[Row, int]] | None:
        """All that lies on from each thing, by whether its bits rise; if for each key they all rise, or all fall."""
        rays: dict[bool, dict[Row, int]] = {False: {}, True: {}}
        for key, pairs in self.pairs.items():
            signs = {(there > here) - (there < here) for here, there in pairs}
            if len(dict(pairs)) < len(pairs) or len(signs) > 1 or 0 in signs:
                return None
            found = rays[1 in signs]
            for here, there in sorted(pairs, reverse=1 in signs):
                found[*key, here] = 1 << there - self._first | found.get((*key, there), 0)
        return rays


class Relation:
    """It leads from things of the type `source` to those of `target`."""

    def __init__(self, sets: Sets, links: Links, others: list[Value], source: Type, target: Type) -> None:
        self.sets, self.links, self.others, self.source, self.target = sets, links, others, source, target

    @staticmethod
    def of(sets: Sets, value: Value, member: Binding) -> "Relation | None":
        """If the value is a lookup with this name among its keys. What has no bit is left out, on both sides."""
        if not isinstance(value, Lookup) or value.type.sort is not Sort.THING:
            return None
        others = [key for key in value.keys if member not in key.free]
        names = list(map(binding_of, value.keys))
        if len(others) != len(names) - 1 or member not in names:
            return None
        if entries_for([(load(0), key.type) for key in value.keys if key.type.size > 1]) > MOST_ENTRIES:
            return None
        at, types = names.index(member), tuple(key.type for key in value.keys)

        def links() -> Links:
            pairs: dict[Row, Pairs] = {}
            for key, row in value.table.rows.items():
                if key[at] in sets.members and all(map(can_be, types, key)):
                    found = pairs.setdefault(key[:at] + key[at + 1 :], [])
                    found += ((key[at], there) for there in row if there in sets.members)
            return Links(pairs, sets.shifts, sets.members.start)

        found = sets.f.unit.once(("links", value.table, types, at, sets.members), links)
        return Relation(sets, found, others, member.type.member(), value.type.member())

    @property
    def is_regular(self) -> bool:
        """Whether a few shifts do it, as they do for the directions of a grid."""
        return len(self.links.masks) <= _MOST_SHIFTS * len({shift.source for shift in self.links.masks})

    @property
    def backwards(self) -> "Relation":
        return Relation(self.sets, self.links.backwards, self.others, self.target, self.source)

    @property
    def doubled(self) -> "Relation":
        return Relation(self.sets, self.links.doubled, self.others, self.source, self.target)

    def keys(self) -> list[Key]:
        return [(self.sets.b.keep(self.sets.f.one(key)), key.type) for key in self.others]

    def masks(self) -> dict[Shift, Expr]:
        keys, f = self.keys(), self.sets.f
        masks = {
            shift: table_entry(f, keys, partial(_entry, by_key, 0), (self.links, shift))
            for shift, by_key in self.links.masks.items()
        }
        return {shift: mask for shift, mask in masks.items() if mask != ZERO}

    def read(self, masks: Mapping[Row, int], one: Expr, name: Hashable) -> Bits:
        """The set that a table of the links has for one thing."""
        keys, f = [*self.keys(), (one, self.source)], self.sets.f
        used = self.sets.mask(self.target.things)
        return [
            table_entry(f, keys, partial(_entry, masks, slot), (self.links, name, slot)) if word(used, slot) else ZERO
            for slot in self.sets.slots
        ]

    def applied(self, bits: Bits) -> Bits:
        """All that it leads to from any of them."""
        sets = self.sets
        if self.is_regular:
            return shifted(sets.kept(bits), self.masks())
        found = sets.variables(self.target)

        def add(one: Expr) -> None:
            sets.assign(found, either(found, self.read(self.links.onward, one, "onward")))

        domain = sets.words(sets.mask(self.source.things))
        sets.each([slot & mask for slot, mask in zip(bits, domain, strict=True)], len(self.source.things), add)
        return found


def _entry(masks: Mapping[Row, int], slot: int, key: Row) -> int:
    return word(masks.get(key, 0), slot)
