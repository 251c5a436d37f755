"""The position after a move that is only tried, and those that earlier turns began with."""

from dataclasses import replace

from patamat.dsl import limits
from patamat.dsl.model import statements as s
from patamat.dsl.model import values as v
from patamat.dsl.model.symbols import Row

from . import menus, scripts
from .agenda import Context, Play
from .errors import Endless
from .position import Position
from .values import Names, Scope

_PATIENCE = 200_000


def _tried(script: s.Script, names: Names, position: Position) -> tuple[Position, bool]:
    """A copy of the position in which the script has run, and whether it ran to its end. No ranking is looked at."""
    play = Play(replace(position.game, ranking=()), position.copy())
    play.next_run(script, Context(names))
    scripts.run(play, _PATIENCE)
    return play.position, not (play.jump or play.position.result)


def _after_the_move(value: v.Lookahead, scope: Scope) -> tuple[Position, bool]:
    given = dict(zip(value.effect.parameters, map(scope.all, value.arguments), strict=True))
    return _tried(value.effect.body, given, scope.position)


def afterwards(value: v.Afterwards, scope: Scope) -> Row:
    return Scope(_after_the_move(value, scope)[0], scope.names).all(value.asked)


def eventually(value: v.Eventually, scope: Scope) -> Row:
    menu, best_of = value.further.menu, min if value.lowest else max
    unbeatable = (value.type.low if value.lowest else value.type.high,)

    def best_from(position: Position, goes_on: bool, made: int) -> Row:
        if made == limits.MOVES_AHEAD:
            raise Endless
        here, best = Scope(position, scope.names), Row()
        candidates = menus.legal_candidates(menu, here) if goes_on else []
        for candidate in candidates:
            effect = value.further.effects[menu.moves.index(candidate.move)]
            used = [operand for statement in effect.descendants() for operand in statement.operands]
            outcomes = best + best_from(*_tried((effect,), candidate.scope_for(*used).names, position), made + 1)
            if (best := outcomes and (best_of(outcomes),)) == unbeatable:
                break
        return best if candidates else here.all(value.asked)

    return best_from(*_after_the_move(value, scope), 0)


def _as_it_stands(aspect: v.Aspect, position: Position) -> object:
    kind_of = {item: copies for copies in position.world.copies for item in copies}

    def described(part: v.Value) -> object:
        members = Scope(position, {}).all(part)
        items = [one for one in members if one in part.type.things and one in kind_of]
        standing = sorted((kind_of[item], position.place_of[item]) for item in items)
        return standing, [one for one in members if one not in items]

    return [described(part) for part in aspect.parts]


def remember(position: Position) -> None:
    for aspect in position.game.aspects:
        earlier = (*position.earlier.get(aspect, ()), _as_it_stands(aspect, position))
        position.earlier[aspect] = earlier[-limits.REMEMBERED_TURNS :]


def members(value: v.OtherPosition, scope: Scope) -> Row:
    if isinstance(value, v.TimesStood):
        return (scope.position.earlier.get(value.aspect, ()).count(_as_it_stands(value.aspect, scope.position)),)
    return afterwards(value, scope) if isinstance(value, v.Afterwards) else eventually(value, scope)
