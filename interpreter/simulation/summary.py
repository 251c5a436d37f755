"""What a simulation found, by name. The fields are the keys of `simulate --json`."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from math import sqrt

from patamat.dsl.model.entities import Kind
from patamat.interpreter.play.game import Game
from patamat.interpreter.simulation.intervals import Estimate, Sample, mean, share
from patamat.interpreter.simulation.tally import Plan, Tally

PERCENTILES = (5, 25, 50, 75, 95)
_KINDS = ("rule", "move", "card", "action", "step")


@dataclass(frozen=True)
class Lengths:
    """Of the finished games, in moves."""

    mean: Estimate
    deviation: float
    shortest: int
    longest: int
    percentiles: dict[int, int]
    counts: dict[int, int]


@dataclass(frozen=True)
class Firing:
    kind: str
    name: str
    times: int


@dataclass(frozen=True)
class Summary:
    games: int
    moves: int
    unfinished: int
    seconds: float
    #: Games in which the seat came first, and no opponent did.
    wins: dict[str, int]
    #: Games in which opponents shared first place; and games that the players, all on one side, lost.
    draws: int
    lost: int
    #: Of all games.
    win_shares: dict[str, Estimate]
    #: How often each seat came first, second and so on, shared places included.
    places: dict[str, list[int]]
    #: At the end of the finished games; empty in a game with no score.
    mean_scores: dict[str, float]
    length: Lengths | None
    seed: int
    max_moves: int
    bots: dict[str, str]
    #: The number of games that `fired` and `landings` are of.
    counted: int
    fired: list[Firing]
    landings: dict[str, int]


def summarise(game: Game, plan: Plan, tally: Tally) -> Summary:
    seats = dict(enumerate(game.players, 1))
    last_place = max([len(seats), *(place for _, place in tally.places)])
    return Summary(
        games=tally.games,
        moves=sum(length * n for length, n in tally.lengths.items()) + tally.unfinished * plan.most_moves,
        unfinished=tally.unfinished,
        seconds=tally.seconds,
        wins={name: tally.firsts[seat, 1] for seat, name in seats.items()},
        draws=tally.finished - tally.firsts[0, 0] - tally.firsts[0, 1],
        lost=tally.firsts[0, 0],
        win_shares={name: share(tally.firsts[seat, 1], tally.games) for seat, name in seats.items()},
        places={name: [tally.places[seat, n + 1] for n in range(last_place)] for seat, name in seats.items()},
        mean_scores={
            name: tally.scores[seat] / tally.scored[seat] for seat, name in seats.items() if tally.scored[seat]
        },
        length=_lengths(tally.lengths) if tally.finished else None,
        seed=plan.seed,
        max_moves=plan.most_moves,
        bots=dict(zip(game.players, map(str, plan.players), strict=True)),
        counted=tally.counted,
        fired=_fired(game, tally) if tally.counted else [],
        landings=_landings(game, tally) if tally.counted else {},
    )


def _lengths(lengths: Counter[int]) -> Lengths:
    counts, sample = dict(sorted(lengths.items())), Sample.of(lengths)
    values, reached = list(counts), [100 * n for n in accumulate(counts.values())]
    percentiles = {percent: values[bisect_left(reached, percent * sample.size)] for percent in PERCENTILES}
    return Lengths(mean(sample), sqrt(sample.variance), values[0], values[-1], percentiles, counts)


def _fired(game: Game, tally: Tally) -> list[Firing]:
    origins = (site.origin for site in game._compiled.sites if site.kind in ("part", "refused"))
    parts = {(origin.kind, origin.name) for origin in origins if origin and origin.kind in _KINDS}
    firings = (Firing(*part, tally.fired[part]) for part in parts)
    return sorted(firings, key=lambda firing: (_KINDS.index(firing.kind), -firing.times, firing.name))


def _landings(game: Game, tally: Tally) -> dict[str, int]:
    """Every cell, and each zone that a piece came to. A game without pieces has none."""
    things, found = game._checked.world.things, dict[str, int]()
    for place in things.of_kind(Kind.CELL, Kind.ZONE) if tally.landings else ():
        if things[place].kind is Kind.CELL or tally.landings[place]:
            found[things.label(place)] = found.get(things.label(place), 0) + tally.landings[place]
    return found
