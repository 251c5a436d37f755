"""Finds the secrets that a value may look at. In doubt, it does."""

from collections.abc import Iterable
from enum import Enum, auto
from functools import partial
from typing import NamedTuple, TypeAlias, assert_never

from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.model import builders
from patamat.dsl.model import values as v
from patamat.dsl.model.entities import Audience, Kind
from patamat.dsl.model.moves import Menu, Naming, Pick
from patamat.dsl.model.statements import HideItem, Roll
from patamat.dsl.model.symbols import Binding, Variable
from patamat.dsl.model.values import Value
from patamat.interpreter.abi.decks import cards_by_place
from patamat.interpreter.analysis.reads import values_behind


class Use(Enum):
    """What is done with the cards that a value gives."""

    #: Anybody can count backs.
    COUNTED = auto()
    #: They are asked for their place. That is no secret of `first of cards in deck`, but is of `joker`.
    POINTED_AT = auto()
    #: Their faces are looked at.
    TOLD_APART = auto()


class Faces(NamedTuple):
    """Which cards lie on these places."""

    subject: Value


class Items(NamedTuple):
    """Which these cards are, and where they or these hidden pieces lie."""

    subject: Value


class Contents(NamedTuple):
    """What a secret variable holds for these owners."""

    subject: Value | None
    variable: Variable


class Knowledge(NamedTuple):
    """What some player knows, which no other sees."""

    subject: None = None


class _Named(NamedTuple):
    """The cards that a name stands for are so used. What that looks at is settled where the name is given."""

    binding: Binding
    use: Use


#: A subject is quick to work out, and cannot fail.
SecretRead: TypeAlias = Faces | Items | Contents | Knowledge
#: A set that keeps its order. Tuples of two classes can be equal, so the class is part of the key.
_Reads: TypeAlias = dict[tuple[type, SecretRead | _Named], SecretRead | _Named]


def _is_harmless(value: Value) -> bool:
    return all(isinstance(part, v.Atom | v.Lookup | v.Join | v.Each | v.Read) for part in value.descendants())


def _reads(*found: SecretRead | _Named) -> _Reads:
    return {(type(read), read): read for read in found}


def _joined(parts: Iterable[_Reads]) -> _Reads:
    return {key: read for part in parts for key, read in part.items()}


class SecretReads:
    def __init__(self, checked: CheckedGame, only_declared: bool = False) -> None:
        """With `only_declared`, a card that lies open by `seen-by` is taken to be seen, though `hide` could turn it."""
        things = self._things = checked.world.things
        self._cards, self._cells = frozenset(things.of_kind(Kind.CARD)), frozenset(things.of_kind(Kind.CELL))
        self._pieces = frozenset(id for id in things.of_kind(Kind.PIECE) if things[id].seen_by is not Audience.EVERYONE)
        turned = set[int]().union(*(s.item.type.things for s in checked.statements() if isinstance(s, HideItem)))

        def is_hidden(card: int, place: int) -> bool:
            return (card in turned and not only_declared) or things[
                card if place in self._cells else place
            ].seen_by is not Audience.EVERYONE

        #: Of the places where a card can lie face down: all the cards that can lie there.
        self._hiding = {
            place: cards
            for place, cards in cards_by_place(checked).items()
            if any(is_hidden(card, place) for card in cards)
        }
        self._hidden = self._pieces.union(*self._hiding.values())
        self._found: dict[tuple[Value, Use], _Reads] = {}
        self._menus: dict[Menu, _Reads] = {}
        self._constants: dict[frozenset[int], Value] = {}

    def of_value(self, value: Value, use: Use = Use.TOLD_APART) -> list[SecretRead]:
        return self._settled(self._value(value, use))

    def of_menu(self, menu: Menu) -> list[SecretRead]:
        return self._settled(self._menu(menu))

    def of_roll(self, roll: Roll) -> list[SecretRead]:
        spelt = self._given(self._all(roll.spelling.fields), roll.face, roll.faces)
        return self._settled(self._all([roll.player, roll.faces]) | spelt)

    def _settled(self, reads: _Reads) -> list[SecretRead]:
        """The names that are left stand for cards that a script holds."""
        held = {read.binding: 0 for read in reads.values() if isinstance(read, _Named) and read.use is not Use.COUNTED}
        return [
            *(read for read in reads.values() if not isinstance(read, _Named)),
            *map(Items, map(builders.ref, held)),
        ]

    def _menu(self, menu: Menu) -> _Reads:
        if menu not in self._menus:
            self._menus[menu] = {}
            for move in menu.moves:
                reads = self._all(move.spelling.fields)
                for line in reversed(move.lines):
                    if isinstance(line, Naming):
                        reads = self._given(reads, line.binding, line.value, isinstance(line, Pick))
                    reads = reads | self._all(line.values, Use.COUNTED)
                self._menus[menu] |= reads
        return self._menus[menu]

    def _all(self, values: Iterable[Value], use: Use = Use.TOLD_APART) -> _Reads:
        return _joined(self._value(value, use) for value in values)

    def _value(self, value: Value, use: Use) -> _Reads:
        key = value, use if value.type.things & self._cards else Use.TOLD_APART
        if key not in self._found:
            self._found[key] = self._find(*key)
        return self._found[key]

    def _find(self, value: Value, use: Use) -> _Reads:
        match value:
            case v.Ref():
                return _reads(_Named(value.binding, use)) if value.type.things & self._cards & self._hidden else {}
            case v.Constant() | v.Lookup():
                return self._all(value.operands) | (self._items(value, self._cards) if use is Use.POINTED_AT else {})
            case v.Exists() | v.Count():
                return self._value(value.collection, Use.COUNTED)
            case v.First() | v.Last() | v.Join():
                return self._all(value.operands, use)
            case v.MemberAt():
                return self._value(value.collection, use) | self._all([value.position])
            case v.Named(value=source, binding=name) | v.EachPart(collection=source, part=name):
                inner = self._given(self._value(value.result, use), name, source, is_member=False)
                return self._all(value.operands[:-1], Use.COUNTED) | inner
            case v.Recursive() | v.Recur():
                parts = (*value.arguments, value.body) if isinstance(value, v.Recursive) else value.arguments
                reads = self._all(parts) | self._all(parts, Use.POINTED_AT)
                for name in value.binds:
                    reads = self._given(reads, name, None)
                return reads
            case v.Conditional():
                return self._all([value.test]) | self._all([value.then, value.otherwise], use)
            case v.Filter() | v.Sorted():
                inner = self._all(value.operands[1:])
                return self._value(value.collection, use) | self._given(inner, value.member, value.collection)
            case v.Each():
                inner = self._given(self._value(value.result, use), value.member, value.collection)
                return self._value(value.collection, Use.COUNTED) | inner
            case v.Member(one=v.PlaceOf(item=item)):  # `joker is in my hand` looks into that hand only
                return self._lying(item, value.collection, Use.COUNTED)
            case v.Lying():
                return self._lying(value.items, value.places, use)
            case v.PlaceOf():
                return self._value(value.item, Use.POINTED_AT) | self._items(value.item, self._pieces)
            case v.IsFree():
                return self._all(value.operands) | (_reads(Items(self._constant(self._pieces))) if self._pieces else {})
            case v.IsKnown():
                return _reads(Knowledge())
            case v.Read():
                return self._read(value, use)
            case v.IsStuck():
                reads = self._menu(value.menu)
                for parameter, argument in zip(value.menu.parameters, value.arguments, strict=True):
                    reads = self._given(reads, parameter, argument, is_member=False)
                return reads | self._all(value.arguments, Use.COUNTED)
            case v.Afterwards() | v.Eventually() | v.TimesStood():
                # What is hidden now says little of another position, so any secret there is kept from all.
                behind = self._all([*value.operands, *values_behind(value)])
                aspect = value.aspect.parts if isinstance(value, v.TimesStood) else ()
                return _reads(Knowledge()) if behind or any(part.type.things & self._hidden for part in aspect) else {}
            case v.Walk() | v.LongestLine():
                reads = self._all(value.operands)
                for name in value.binds:
                    reads = self._given(reads, name, None)
                return reads
            case (
                v.Not() | v.And() | v.Or() | v.Less() | v.AtMost() | v.Sum() | v.Highest() | v.Lowest() | v.Range()
                | v.Add() | v.Subtract() | v.Multiply() | v.Divide() | v.Remainder() | v.IsPlaying() | v.OnTurn()
                | v.Member() | v.PositionIn() | v.NextIn() | v.Except() | v.Different() | v.Steps()
            ):  # fmt: skip
                return self._all(value.operands)
            case _:
                assert_never(value)

    def _lying(self, items: Value, places: Value, use: Use) -> _Reads:
        """Cards show their backs, and a hidden piece shows nothing."""
        reads = self._all([places]) | (self._items(items, self._pieces) if places.type.things & self._cells else {})
        there = set[int]().union(*(self._hiding.get(place, ()) for place in places.type.things))
        takes_all = isinstance(items, v.Constant) and there <= items.type.things
        if there & items.type.things and (use is Use.TOLD_APART or not takes_all):
            reads |= _reads(Faces(self._subject(places, self._hiding)))
        return reads | self._all([items])

    def _read(self, read: v.Read, use: Use) -> _Reads:
        reads = {} if use is Use.COUNTED else self._items(read, self._cards)
        if owner := read.owner:  # a view has the values only of the items that are seen
            reads |= self._all([owner]) | self._value(owner, Use.POINTED_AT) | self._items(owner, self._pieces)
        if read.variable.seen_by is not Audience.EVERYONE:
            reads |= _reads(Contents(owner and self._subject(owner, read.variable.owners or ()), read.variable))
        return reads

    def _items(self, items: Value, among: frozenset[int]) -> _Reads:
        hidden = items.type.things & among & self._hidden
        return _reads(Items(self._subject(items, hidden))) if hidden else {}

    def _subject(self, value: Value, among: Iterable[int]) -> Value:
        if _is_harmless(value):
            return value
        return self._constant(value.type.things.intersection(among))

    def _constant(self, things: frozenset[int]) -> Value:
        if things not in self._constants:
            self._constants[things] = builders.things(sorted(things))
        return self._constants[things]

    def _given(self, reads: _Reads, name: Binding, source: Value | None, is_member: bool = True) -> _Reads:
        """The reads as seen from outside a name, which stands for its source or a member of it, if that is known."""

        def replaced(value: Value, meaning: Value) -> Value:
            if v.binding_of(value) is name:
                return meaning
            return value.rebuilt(lambda operand: replaced(operand, meaning)) if name in value.free else value

        def outside(subject: Value) -> Value:
            if not source or not _is_harmless(source):
                return self._constant(subject.type.things)
            return builders.each(source, partial(replaced, subject)) if is_member else replaced(subject, source)

        found: _Reads = {}
        for read in reads.values():
            if isinstance(read, _Named) and read.binding is name:
                found |= self._value(source, read.use) if source else {}
            elif isinstance(read, _Named):
                found |= _reads(read)
            elif read.subject and name in read.subject.free:
                found |= _reads(read._replace(subject=outside(read.subject)))
            else:
                found |= _reads(read)
        return found
