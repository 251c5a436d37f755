"""What each kind of value gives, and which of its parts are worked out for that: only those can fail."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import assert_never

from patamat.dsl import limits
from patamat.dsl.model import values as v
from patamat.dsl.model.entities import ITEMS, NONE, Kind
from patamat.dsl.model.symbols import Binding, Row
from patamat.dsl.model.types import Sort

from . import menus, walks
from .errors import PlayError
from .position import Position

Names = Mapping[Binding, Row]


@dataclass(frozen=True)
class Scope:
    """A position, and what the names stand for."""

    position: Position
    names: Names
    #: The definitions that call themselves and are under way, outermost first, each with the names of its first call.
    calls: tuple[tuple[v.Recursive, Names], ...] = ()

    def naming(self, names: Names) -> "Scope":
        return Scope(self.position, {**self.names, **names}, self.calls)

    def each(self, value: v.Value) -> Iterator[int]:
        return members(value, self)

    def all(self, value: v.Value) -> Row:
        return tuple(members(value, self))

    def first(self, value: v.Value) -> int | None:
        """The members after it are not looked at."""
        return next(members(value, self), None)

    def needed(self, value: v.Value) -> int:
        found = self.first(value)
        if found is None:
            raise PlayError("a value is needed, but there is none")
        return found

    def holds(self, value: v.Value) -> bool:
        return self.first(value) == 1


def members(value: v.Value, scope: Scope) -> Iterator[int]:
    """Each member is worked out when it is asked for. A truth has just one, which is true or false."""
    if not value.type.most:  # the file alone shows that it gives none
        return
    position = scope.position
    match value:
        case v.Constant():
            yield from value.row
        case v.Ref():
            yield from scope.names[value.binding]
        case v.Lookup():
            yield from value.table.rows.get(tuple(key for each in value.keys for key in scope.all(each)), ())

        case v.Not():
            yield not scope.holds(value.truth)
        case v.And():
            yield scope.holds(value.left) and scope.holds(value.right)
        case v.Or():
            yield scope.holds(value.left) or scope.holds(value.right)
        case v.Less() | v.AtMost():
            left, right = scope.first(value.left), scope.first(value.right)
            if left is None or right is None:
                yield False
            else:
                yield left < right if isinstance(value, v.Less) else left <= right
        case v.Conditional():
            yield from scope.all(value.then if scope.holds(value.test) else value.otherwise)

        case v.Add() | v.Subtract() | v.Multiply() | v.Divide() | v.Remainder():
            yield _bounded(_calculated(value, scope.needed(value.left), scope.needed(value.right)))
        case v.Range():
            yield from range(scope.needed(value.left), scope.needed(value.right) + 1)
        case v.Steps():
            low, high, step = map(scope.needed, (value.low, value.high, value.step))
            if step < 1 or len(range(low, high + 1, step)) > limits.COLLECTION:
                raise PlayError("a range does not count up, or is too long")
            yield from range(low, high + 1, step)

        case v.Member():
            one = scope.first(value.one)
            yield one is not None and has(value.collection, one, scope)
        case v.PositionIn():
            one, among = scope.needed(value.one), scope.all(value.collection)
            if one in among:
                yield among.index(one) + 1
        case v.NextIn():
            one, among = scope.needed(value.one), scope.all(value.collection)
            if one in among:
                yield among[(among.index(one) + 1) % len(among)]
        case v.Exists():
            yield scope.first(value.collection) is not None
        case v.Count():
            yield len(scope.all(value.collection))
        case v.Sum():
            yield _bounded(sum(scope.all(value.collection)))
        case v.First():
            yield from islice(members(value.collection, scope), 1)
        case v.Last():
            yield from scope.all(value.collection)[-1:]
        case v.MemberAt():
            wanted = scope.needed(value.position)
            yield from (one for at, one in enumerate(scope.all(value.collection), 1) if at == wanted)
        case v.Highest():
            yield from sorted(scope.all(value.collection))[-1:]
        case v.Lowest():
            yield from sorted(scope.all(value.collection))[:1]

        case v.Different():
            yield from walks.each_once(members(value.collection, scope))
        case v.Except():
            rest = list(scope.all(value.collection))
            for taken in scope.all(value.taken):
                if taken in rest:
                    rest.remove(taken)
            yield from rest
        case v.Filter():
            for one in members(value.collection, scope):
                if scope.naming({value.member: (one,)}).holds(value.test):
                    yield one
        case v.Sorted():
            unsorted = scope.all(value.collection)
            key = Scope.needed if value.key.type.single else Scope.all
            yield from sorted(unsorted, key=lambda one: key(scope.naming({value.member: (one,)}), value.key))
        case v.Each():
            for one in members(value.collection, scope):
                yield from members(value.result, scope.naming({value.member: (one,)}))
        case v.EachPart():
            for part in menus.parts_of_sizes(scope.all(value.collection), scope.each(value.sizes)):
                yield from members(value.result, scope.naming({value.part: part}))
        case v.Named():
            yield from members(value.result, scope.naming({value.binding: scope.all(value.value)}))
        case v.Recursive():
            yield from _called(value, scope.names, value.arguments, scope)
        case v.Recur():
            definition, names = next(call for call in reversed(scope.calls) if call[0].origin == value.origin)
            yield from _called(definition, names, value.arguments, scope)
        case v.Join():
            yield from [one for part in value.parts for one in scope.all(part)]
        case v.Walk():
            yield from walks.walked(value, scope)

        case v.Read():
            yield from position.values[value.variable, scope.needed(value.owner) if value.owner else NONE]
        case v.PlaceOf():
            yield position.place_of[scope.needed(value.item)]
        case v.Lying():
            for place in members(value.places, scope):
                yield from (item for item in position.lying(place, *ITEMS) if has(value.items, item, scope))
        case v.IsFree():
            yield not position.lying(scope.needed(value.cell), Kind.PIECE)
        case v.IsPlaying():
            yield scope.needed(value.player) in position.playing
        case v.IsKnown():
            yield scope.needed(value.player) in position.knows[scope.needed(value.card)]
        case v.IsStuck():
            given = dict(zip(value.menu.parameters, map(scope.all, value.arguments), strict=True))
            yield not menus.has_a_move(value.menu, Scope(position, given))
        case v.Afterwards() | v.Eventually() | v.TimesStood():
            from . import other_positions  # it runs scripts, and those work values out

            yield from other_positions.members(value, scope)
        case v.OnTurn():
            yield position.on_turn
        case v.LongestLine():
            yield _longest_line(value, scope)
        case _:
            assert_never(value)


def has(collection: v.Value, one: int, scope: Scope) -> bool:
    """The same as `one in members(collection, scope)`, but a `where` is asked about that one alone."""
    try:
        return _has(collection, one, scope)
    except PlayError:
        if collection.type.sort is Sort.THING and one not in collection.type.things:
            return False  # what could never be among them is not looked for
        raise


def _has(collection: v.Value, one: int, scope: Scope) -> bool:
    match collection:
        case v.Filter():
            named = scope.naming({collection.member: (one,)})
            return has(collection.collection, one, scope) and named.holds(collection.test)
        case v.Each():
            scopes = (scope.naming({collection.member: (each,)}) for each in members(collection.collection, scope))
            return any(has(collection.result, one, named) for named in scopes)
        case v.Join():
            return any(has(part, one, scope) for part in collection.parts)
        case v.Conditional():
            return has(collection.then if scope.holds(collection.test) else collection.otherwise, one, scope)
        case v.Named():
            return has(collection.result, one, scope.naming({collection.binding: scope.all(collection.value)}))
        case v.Sorted() | v.Different():
            return has(collection.collection, one, scope)
        case v.Lying():
            return has(collection.items, one, scope) and has(collection.places, scope.position.place_of[one], scope)
        case v.Range():
            return one in range(scope.needed(collection.left), scope.needed(collection.right) + 1)
        case _:
            return one in members(collection, scope)


def _called(definition: v.Recursive, names: Names, arguments: tuple[v.Value, ...], scope: Scope) -> Row:
    given = dict(zip(definition.parameters, map(scope.all, arguments), strict=True))
    if len(scope.calls) == limits.CALL_DEPTH:
        raise PlayError("a definition calls itself too deep")
    return Scope(scope.position, {**names, **given}, (*scope.calls, (definition, names))).all(definition.body)


def _calculated(value: v.Arithmetic, left: int, right: int) -> int:
    match value:
        case v.Add():
            return left + right
        case v.Subtract():
            return left - right
        case v.Multiply():
            return left * right
        case v.Divide() | v.Remainder():
            if right == 0:
                raise PlayError("a division by zero")
            return left // right if isinstance(value, v.Divide) else left % right
        case _:
            assert_never(value)


def _bounded(number: int) -> int:
    if abs(number) > limits.NUMBER:
        raise PlayError("a number is too large")
    return number


def _longest_line(line: v.LongestLine, scope: Scope) -> int:
    def counts(cell: int) -> bool:
        return scope.naming({line.spot: (cell,)}).holds(line.test)

    def beyond(cell: int, axis: int, side: int) -> int:
        following = line.axes.rows.get((axis, side, cell))
        return 1 + beyond(following[0], axis, side) if following and counts(following[0]) else 0

    cell = scope.needed(line.cell)
    if not counts(cell):
        return 0
    axes = sorted({axis for axis, _, _ in line.axes.rows})
    return 1 + max((beyond(cell, axis, 0) + beyond(cell, axis, 1) for axis in axes), default=0)
