"""What OpenSpiel must be told of a game's returns before it is played."""

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from patamat.dsl.diagnostics import RulesError
from patamat.interpreter.play.game import Game
from patamat.interpreter.research.episodes import Arena

_MOST_STATES = 20_000


class Utilities(NamedTuple):
    #: A member of `pyspiel.GameType.Utility`.
    kind: str
    least: float
    most: float
    total: float | None


def utilities_of(arena: Arena) -> Utilities:
    if arena.score_sign:
        return _of_scores(arena.game, arena.max_moves)
    return Utilities("IDENTICAL", -1.0, 1.0, None) if arena.is_cooperative else Utilities("ZERO_SUM", -1.0, 1.0, 0.0)


@lru_cache(maxsize=4)  # OpenSpiel loads the game again for each state that it reads
def _of_scores(game: Game, max_moves: int) -> Utilities:
    """No file says that its scores have one sum. Only playing every game shows it, and a small game allows that."""
    arena = Arena(game, max_moves, "scores")
    with suppress(RulesError):  # it is raised again if play comes there
        if endings := _every_ending(arena):
            least, most, totals = min(map(min, endings)), max(map(max, endings)), set(map(sum, endings))
            if len(totals) > 1:
                return Utilities("GENERAL_SUM", least, most, None)
            return Utilities("CONSTANT_SUM" if any(totals) else "ZERO_SUM", least, most, totals.pop())
    type = game._checked.formulas["score"].value.type
    ends = [0, arena.score_sign * type.low, arena.score_sign * type.high]
    return Utilities("GENERAL_SUM", float(min(ends)), float(max(ends)), None)


def _every_ending(arena: Arena) -> set[tuple[float, ...]] | None:
    endings, pending, states = set(), [arena.start()], 1
    while pending:
        episode = pending.pop()
        actions = episode.actions()
        if (states := states + len(actions)) > _MOST_STATES:
            return None
        pending += map(episode.after, actions)
        if not actions:
            endings.add(tuple(episode.rewards()))
    return endings
