"""What the statements that only change the position do. One that does something gives an event, seen or not."""

from collections.abc import Iterator
from itertools import cycle
from typing import assert_never

from patamat.dsl.model import statements as s
from patamat.dsl.model.entities import NONE, Audience, Kind
from patamat.dsl.model.symbols import Row, Variable
from patamat.dsl.model.types import Sort

from .errors import PlayError
from .events import Event, OfPlayer, OfVariable, Sent, Turned
from .position import NOBODY, Position, Seats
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
            yield Turned("show", item, position.place_of[item], viewers if _can_be_hidden(position, item) else NOBODY)
        case s.HideItem():
            item = scope.needed(effect.item)
            if _can_be_hidden(position, item):
                yield Turned("hide", item, position.place_of[item], position.sees[item])
                audience = position.audience(item, position.place_of[item])
                lies_open = audience == position.everyone and position.world.things[item].kind is Kind.CARD
                position.sees[item] = NOBODY if lies_open else audience

        case s.ShowVariable():
            variable, owner = effect.variable, scope.needed(effect.owner) if effect.owner else NONE
            viewers = Seats(scope.all(effect.viewers))
            position.readers[variable, owner] |= viewers
            for kind, row in _whole("shown", variable, position.values[variable, owner]):
                yield _told(position, kind, variable, owner, row, viewers)
        case s.HideVariable():
            owner = scope.needed(effect.owner) if effect.owner else NONE
            position.readers[effect.variable, owner] = position.keepers[effect.variable, owner]
            yield _told(position, "hide", effect.variable, owner, (), NOBODY)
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


def _can_be_hidden(position: Position, item: int) -> bool:
    thing = position.world.things[item]
    return thing.kind is Kind.CARD or thing.seen_by is not Audience.EVERYONE


def lay(position: Position, item: int, place: int, as_first: bool = False) -> None:
    left = position.place_of[item]
    position.contents[left] = tuple(other for other in position.contents[left] if other != item)
    others = position.contents.get(place, ())
    position.contents[place] = (item, *others) if as_first else (*others, item)
    position.place_of[item] = place


def _send(position: Position, item: int, place: int, as_first: bool) -> Sent:
    things, left, seen_before = position.world.things, position.place_of[item], position.sees[item]
    if place in position.world.supplies.values():  # the one supply has a part for each family and owner
        place = position.world.supplies[things[item].family, things[item].owner]
    lay(position, item, place, as_first)
    position.sees[item] = position.audience(item, place)
    if things[item].kind is Kind.PIECE:
        position.knows[item] = position.sees[item]
    else:
        position.knows[item] |= position.sees[item]
        if things[left].owner and things[left].seen_by is Audience.OWNER:
            # Whoever did not see which card left the hand can no longer tell which are still there.
            for card in (item, *position.lying(left, Kind.CARD)):
                position.knows[card] &= seen_before | position.sees[item] | position.sees[card] | {things[left].owner}
    return Sent(item, left, place, seen_before, position.knows[item])


def _change(change: s.Change, scope: Scope) -> Iterator[Event]:
    position, variable = scope.position, change.variable
    owner = scope.needed(change.owner) if change.owner else NONE
    old, value = position.values[variable, owner], scope.all(change.value)
    match change:
        case s.Assign():
            new, told = value, _whole("set", variable, value)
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
    position.store(variable, owner, new, scope.first(change.keeper) or NONE)
    for kind, row in told:
        yield _told(position, kind, variable, owner, row, position.readers[variable, owner])


def _whole(kind: str, variable: Variable, value: Row) -> list[tuple[str, Row]]:
    """A list is told member by member."""
    return [("clear", ()), *(("append", (one,)) for one in value)] if variable.holds else [(kind, value)]


def _told(position: Position, kind: str, variable: Variable, owner: int, value: Row, seen_by: Seats) -> OfVariable:
    thing = value[0] if value and variable.type.sort is Sort.THING else NONE
    return OfVariable(kind, variable, owner, value, seen_by, position.can_tell(owner), position.can_tell(thing))
