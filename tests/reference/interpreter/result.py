"""Scores, places, and the end of the game."""

from collections.abc import Iterable, Iterator
from math import inf

from patamat.dsl.checked_game import CheckedGame, Formula

from .events import Ranked
from .position import Position
from .values import Scope


def said_for(seat: int, formula: Formula, game: CheckedGame, position: Position) -> int | None:
    return Scope(position, {game.me: (seat,)}).first(formula.value)


def scores(game: CheckedGame, position: Position) -> dict[int, int | None]:
    score = game.formulas.get("score")
    return {seat: said_for(seat, score, game, position) if score else None for seat in game.world.seats}


def rank(players: Iterable[int], position: Position, *, last: bool) -> Iterator[Ranked]:
    """They and their partners share the best place left, or the worst."""
    named = {partner for player in players for partner in position.world.teams[player]}
    ranked = tuple(seat for seat in position.playing if seat in named)
    if not ranked:
        return
    place = _best_place_left(position)
    if last:
        place += len(position.playing) - len(ranked) if _sides(position.world.seats, position) > 1 else 1
    position.ranks |= dict.fromkeys(ranked, place)
    yield Ranked(ranked, place)


def is_decided(position: Position) -> bool:
    return _sides(position.playing, position) <= 1


def end(game: CheckedGame, position: Position) -> None:
    """Places those who have no place."""

    def standing(seat: int) -> list[float]:
        """The lower, the better."""
        found = [(said_for(seat, line, game, position), line.origin.name) for line in game.ranking]
        return [inf if number is None else -number if best == "highest" else number for number, best in found]

    best = _best_place_left(position)
    is_lost = _sides(game.world.seats, position) == 1 and game.vocabulary.can_be_won
    standings = {seat: standing(seat) for seat in position.playing}
    position.result = dict(position.ranks)
    for seat, own in standings.items():
        position.result[seat] = 2 if is_lost else best + sum(other < own for other in standings.values())


def _sides(players: Iterable[int], position: Position) -> int:
    return len({frozenset(position.world.teams[player]) for player in players})


def _best_place_left(position: Position) -> int:
    """Two who share place 1 use up place 2 as well."""
    place = 1
    while sharing := list(position.ranks.values()).count(place):
        place += sharing
    return place
