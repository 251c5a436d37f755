"""Tells whether a value could depend on something that a seat does not see. In doubt, it could."""

from collections.abc import Sequence
from itertools import product
from typing import assert_never

from patamat.dsl.model import values as v
from patamat.dsl.model.entities import Kind
from patamat.dsl.model.moves import Move
from patamat.dsl.model.symbols import Binding
from patamat.dsl.model.values import Value, binding_of
from patamat.interpreter.abi.layout import Layout
from patamat.interpreter.lower.secret_reads import SecretReads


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
        self.sources: dict[Binding, Value | None] = {line.binding: line.value for line in move.namings}

    def is_secret(self, value: Value, only_counted: bool = False) -> bool:
        for binding in value.binds:
            is_of_first = isinstance(value, v.Filter | v.Each | v.Sorted | v.EachPart | v.Named)
            self.sources[binding] = value.operands[0] if is_of_first else None
        if isinstance(value, v.Ref) and not self._is_me(value):
            if value.binding not in self.sources:  # handed in by the script, which may have looked anywhere
                return self.has_secrets
            source = self.sources[value.binding]
            return source is not None and self.is_secret(source)
        # `joker is in my hand` looks into that hand only.
        if isinstance(value, v.Member) and isinstance(value.one, v.PlaceOf):
            items, places = value.one.item, value.collection
            return self.is_secret(items) or self.is_secret(places) or self._could_lie_unseen(items, places, False)
        if only_counted and (taken_out := _taken_out(value)) and not self._possible(taken_out) & self.unseen:
            return self.is_secret(value.operands[0], True) or self.is_secret(taken_out)
        counts = isinstance(value, v.Exists | v.Count)
        return any(self.is_secret(arg, counts) for arg in value.operands) or self._looks_at_secret(value, only_counted)

    def _is_me(self, value: Value) -> bool:
        return isinstance(value, v.Ref) and value.binding.name == "me" and value.binding not in self.sources

    def _looks_at_secret(self, value: Value, only_counted: bool) -> bool:
        if not isinstance(value, v.Query):
            return False
        match value:
            case v.Lying():
                return self._could_lie_unseen(value.items, value.places, only_counted)
            case v.PlaceOf(item=item) | v.IsKnown(card=item):
                return bool(self._possible(item) & self.unseen)
            case v.IsFree():
                return bool(self.unseen_pieces)
            case v.IsStuck():
                return self.has_secrets
            case v.Afterwards() | v.Eventually() | v.TimesStood():
                return self.has_secrets and bool(SecretReads(self.layout.checked).of_value(value))
            case v.Read():
                owners, seen_at = self._owners(value), self.layout.variable_seen.get(value.variable)
                if (self._possible(value) | owners) & self.unseen:
                    return True
                return seen_at is not None and not all(self.slots[seen_at + owner] >> self.seat & 1 for owner in owners)
            case v.IsPlaying() | v.OnTurn() | v.LongestLine():
                return False
            case _:
                assert_never(value)

    def _could_lie_unseen(self, items: Value, places: Value, only_counted: bool) -> bool:
        """Anyone can count the backs of cards, but not tell which they are; a hidden piece shows nothing."""
        wanted, where = self._possible(items), self._possible(places)
        has_backs = any(self.slots[self.layout.place + card] in where for card in self.unseen_cards)
        counts_backs = only_counted and isinstance(items, v.Constant) and wanted >= self.unseen_cards
        return bool(wanted & self.unseen_pieces or (wanted & self.unseen_cards and has_backs and not counts_backs))

    def _owners(self, read: v.Read) -> frozenset[int]:
        return self._possible(read.owner).intersection(read.variable.owners or ()) if read.owner else frozenset([0])

    def _possible(self, value: Value) -> frozenset[int]:
        """The things that a value can give, if it rests on no secret: `my hand` is one zone, not every hand."""
        things = value.type.things
        if self._is_me(value):
            return frozenset([self.seat])
        if isinstance(value, v.Ref) and (source := self.sources.get(value.binding)):
            return things & self._possible(source)
        if isinstance(value, v.Lookup) and all(key.type.things for key in value.keys):
            keys = product(*map(self._possible, value.keys))
            return things.intersection(thing for key in keys for thing in value.table.rows.get(key, ()))
        if isinstance(value, v.Join):
            return frozenset[int]().union(*map(self._possible, value.parts))
        if isinstance(value, v.Each):
            return things & self._possible(value.result)
        if isinstance(value, v.Selection):
            return things & self._possible(value.collection)
        if isinstance(value, v.Lying):
            return self._possible(value.items) - self.unseen
        if isinstance(value, v.Read):
            holds, start = value.variable.holds, self.layout.variables[value.variable]
            starts = (start + owner * (holds + 1) for owner in self._owners(value))
            slots = self.slots
            return things.intersection(
                thing for at in starts for thing in (slots[at + 1 : at + 1 + slots[at]] if holds else [slots[at]])
            )
        return things


def _taken_out(value: Value) -> Value | None:
    """The `b` of `a except b`, which the checker may have turned into a filter."""
    match value:
        case v.Filter(test=v.Not(truth=v.Member() as test)) if binding_of(test.one) is value.member:
            return test.collection
        case v.Except():
            return value.taken
    return None
