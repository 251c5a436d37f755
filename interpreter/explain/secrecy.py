"""Tells whether a value could depend on something that a seat does not see. In doubt, it could."""

from collections.abc import Sequence
from itertools import product

from patamat.dsl.model.entities import Kind
from patamat.dsl.model.tree import Binding, Move, Value
from patamat.interpreter.abi.layout import Layout

#: Ops that give some of the members of their first argument.
_SELECTIONS = ("filter", "except", "sorted", "first", "last", "different")


class Secrecy:
    """For the lines of one move, in one position, from the seat that is choosing."""

    def __init__(self, layout: Layout, slots: Sequence[int], seat: int, move: Move) -> None:
        self.layout, self.slots, self.seat = layout, slots, seat
        items = range(layout.first_item, layout.items_end) if layout.has_hidden_items else ()
        self.unseen = frozenset(item for item in items if not slots[layout.seen + item] >> seat & 1)
        self.unseen_pieces = frozenset(item for item in self.unseen if layout.world.things[item].kind is Kind.PIECE)
        self.unseen_cards = self.unseen - self.unseen_pieces
        self.has_secrets = bool(self.unseen or layout.variable_seen)
        #: What each name takes its values from.
        self.sources: dict[Binding, Value | None] = {line.binding: line.value for line in move.lines if line.binding}

    def is_secret(self, value: Value, only_counted: bool = False) -> bool:
        for binding in value.binds:
            self.sources[binding] = value.args[0] if value.op in ("filter", "each", "sorted") else None
        if value.binding and not self._is_me(value):
            if value.binding not in self.sources:  # handed in by the script, which may have looked anywhere
                return self.has_secrets
            source = self.sources[value.binding]
            return source is not None and self.is_secret(source)
        if value.op == "member" and value.args[0].op == "place":  # `joker is in my hand` looks into that hand only
            items, places = value.args[0].args[0], value.args[1]
            return self.is_secret(items) or self.is_secret(places) or self._could_lie_unseen(items, places, False)
        if only_counted and (taken_out := _taken_out(value)) and not self._possible(taken_out) & self.unseen:
            return self.is_secret(value.args[0], True) or self.is_secret(taken_out)
        counts = value.op in ("any", "count")
        return any(self.is_secret(arg, counts) for arg in value.args) or self._looks_at_secret(value, only_counted)

    def _is_me(self, value: Value) -> bool:
        return value.binding is not None and value.binding.name == "me" and value.binding not in self.sources

    def _looks_at_secret(self, value: Value, only_counted: bool) -> bool:
        match value.op:
            case "lying":
                return self._could_lie_unseen(value.args[0], value.args[1], only_counted)
            case "place" | "known":
                return bool(self._possible(value.args[0]) & self.unseen)
            case "free":
                return bool(self.unseen_pieces)
            case "stuck":
                return self.has_secrets
            case "read" if variable := value.variable:
                owners, seen_at = self._owners(value), self.layout.variable_seen.get(variable)
                if (self._possible(value) | owners) & self.unseen:
                    return True
                return seen_at is not None and not all(self.slots[seen_at + owner] >> self.seat & 1 for owner in owners)
        return False

    def _could_lie_unseen(self, items: Value, places: Value, only_counted: bool) -> bool:
        """Anyone can count the backs of cards, but not tell which they are; a hidden piece shows nothing."""
        wanted, where = self._possible(items), self._possible(places)
        has_backs = any(self.slots[self.layout.place + card] in where for card in self.unseen_cards)
        counts_backs = only_counted and items.op == "constant" and wanted >= self.unseen_cards
        return bool(wanted & self.unseen_pieces or (wanted & self.unseen_cards and has_backs and not counts_backs))

    def _owners(self, read: Value) -> frozenset[int]:
        assert read.variable
        return self._possible(read.args[0]).intersection(read.variable.owners or ()) if read.args else frozenset([0])

    def _possible(self, value: Value) -> frozenset[int]:
        """The things that a value can give, if it rests on no secret: `my hand` is one zone, not every hand."""
        things = value.type.things
        if self._is_me(value):
            return frozenset([self.seat])
        if value.binding and (source := self.sources.get(value.binding)):
            return things & self._possible(source)
        if value.op == "lookup" and value.table and all(arg.type.things for arg in value.args):
            keys = product(*map(self._possible, value.args))
            return things.intersection(thing for key in keys for thing in value.table.rows.get(key, ()))
        if value.op == "join":
            return frozenset[int]().union(*map(self._possible, value.args))
        if value.op == "each":
            return things & self._possible(value.args[1])
        if value.op in _SELECTIONS:
            return things & self._possible(value.args[0])
        if value.op == "lying":
            return self._possible(value.args[0]) - self.unseen
        if value.op == "read" and value.variable:
            holds, start = value.variable.holds, self.layout.variables[value.variable]
            starts = (start + owner * (holds + 1) for owner in self._owners(value))
            slots = self.slots
            return things.intersection(
                thing for at in starts for thing in (slots[at + 1 : at + 1 + slots[at]] if holds else [slots[at]])
            )
        return things


def _taken_out(value: Value) -> Value | None:
    """The `b` of `a except b`, which the checker may have turned into a filter."""
    if value.op == "filter" and value.args[1].op == "not" and (test := value.args[1].args[0]).op == "member":
        return test.args[1] if test.args[0].binding is value.binds[0] else None
    return value.args[1] if value.op == "except" else None
