"""What the statements that only change the position do. Each gives the events that it brings about."""

from collections.abc import Iterator
from itertools import cycle
from typing import assert_never

from patamat.dsl.model import statements as s
from patamat.dsl.model.entities import NONE, Audience, Kind
from patamat.dsl.model.symbols import Row, Variable
from patamat.dsl.model.types import Sort

from .errors import PlayError
from .events import Event, OfPlayer, OfVariable, Sent, Turned
from .position import Position, Seats
from .values import Scope


def carry_out(effect: s.Effect, scope: Scope) -> Iterator[Event]:
    position = scope.position
    match effect:
        case s.Send() | s.Stack() | s.Deal():
            for item, place in zip(scope.all(effect.items), cycle(scope.all(effect.places))):
                yield _send(position, item, place, as_first=isinstance(effect, s.Stack))
        case s.ShowItem():
            item, viewers = scope.needed(effect.item), Seats(scope.all(effect.viewers))
            position.sees[item] |= viewers
            position.knows[item] |= viewers
            yield Turned("show", item, position.place_of[item], viewers)
        case s.HideItem():
            item = scope.needed(effect.item)
            yield Turned("hide", item, position.place_of[item], position.sees[item])
            position.sees[item] = position.audience(item, position.place_of[item])

        case s.ShowVariable():
            owner = scope.needed(effect.owner) if effect.owner else NONE
            viewers = Seats(scope.all(effect.viewers))
            position.readers[effect.variable, owner] |= viewers
            for one in position.values[effect.variable, owner] or [None]:
                yield _told(position, "shown", effect.variable, owner, () if one is None else (one,))
        case s.HideVariable():
            owner = scope.needed(effect.owner) if effect.owner else NONE
            position.readers[effect.variable, owner] = position.everyone & set(scope.all(effect.keeper))
        case s.Assign() | s.Append() | s.Discard():
            yield from _change(effect, scope)

        case s.PlayAgain():
            position.plays_again |= {scope.needed(effect.player)}
            yield OfPlayer("again", scope.needed(effect.player))
        case s.MissTurn():
            position.misses_a_turn |= {scope.needed(effect.player)}
            yield OfPlayer("miss", scope.needed(effect.player))
        case s.PutOnTurn():
            position.on_turn = scope.needed(effect.player)
        case _:
            assert_never(effect)


def lay(position: Position, item: int, place: int, as_first: bool = False) -> None:
    left = position.place_of[item]
    position.contents[left] = tuple(other for other in position.contents[left] if other != item)
    others = position.contents.get(place, ())
    position.contents[place] = (item, *others) if as_first else (*others, item)
    position.place_of[item] = place


def _send(position: Position, item: int, place: int, as_first: bool) -> Sent:
    things, left, seen_before = position.world.things, position.place_of[item], position.sees[item]
    lay(position, item, place, as_first)
    position.sees[item] = position.audience(item, place)
    if things[item].kind is Kind.PIECE:
        position.knows[item] = position.sees[item]
    else:
        position.knows[item] |= position.sees[item]
        if things[left].kind is Kind.ZONE and things[left].seen_by is Audience.OWNER:
            # Whoever did not see which card left the hand can no longer tell which are still there.
            for card in (item, *position.lying(left, Kind.CARD)):
                position.knows[card] &= seen_before | position.sees[item] | position.sees[card]
    return Sent(item, left, place, seen_before, position.knows[item])


def _change(change: s.Change, scope: Scope) -> Iterator[Event]:
    position, variable = scope.position, change.variable
    owner = scope.needed(change.owner) if change.owner else NONE
    old, value = position.values[variable, owner], scope.all(change.value)
    match change:
        case s.Assign() if not variable.holds:
            new, told = value, [("set", value)]
        case s.Assign():
            new, told = value, [("clear", ()), *(("append", (one,)) for one in value)]
        case s.Append():
            new, told = old + value, [("append", value)]
        case s.Discard():
            if value[0] not in old:
                return
            at = old.index(value[0])
            new, told = old[:at] + old[at + 1 :], [("discard", value)]
        case _:
            assert_never(change)
    if len(new) > max(variable.holds, 1):
        raise PlayError("a list is full")
    store(position, variable, owner, new, scope.first(change.keeper) or NONE)
    for kind, row in told:
        yield _told(position, kind, variable, owner, row)


def store(position: Position, variable: Variable, owner: int, value: Row, keeper: int) -> None:
    position.values[variable, owner] = value
    position.readers[variable, owner] = position.seats_of(variable.seen_by, keeper)


def _told(position: Position, kind: str, variable: Variable, owner: int, value: Row) -> OfVariable:
    thing = value[0] if value and variable.type.sort is Sort.THING else NONE
    owner_known_by, value_known_by = (position.knows.get(each, position.everyone) for each in (owner, thing))
    return OfVariable(kind, variable, owner, value, position.readers[variable, owner], owner_known_by, value_known_by)
