"""What a choice does to a game's length and fairness, by a few seconds of random play."""

import time
from contextlib import closing, suppress
from typing import Any

from patamat.cli.presentation.narration.vocabulary import vocabulary_of
from patamat.cli.presentation.phrases.catalogue import LANGUAGES
from patamat.cli.server.shelf.choice import Choice
from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.diagnostics import RulesError
from patamat.interpreter.play.game import Game
from patamat.interpreter.simulation.comparison import Run, compare, is_cut_short
from patamat.interpreter.simulation.cores import Cores
from patamat.interpreter.simulation.fairness import fairness
from patamat.interpreter.simulation.retrace import retrace
from patamat.interpreter.simulation.scheduling import play_all
from patamat.interpreter.simulation.tally import GameFailed, Plan, Player, Tally

MOST_GAMES, MOST_SECONDS = 20_000, 3
_FINDINGS = {"fair": "fair", "unfair": "unfair", "edge": "unfair"}


def forecast(choice: Choice) -> dict[str, Any]:
    """`usual` is the game as it comes, for as many players. It is null if that is what was chosen, or there is none."""
    checked = choice.checked
    players, chosen = len(checked.world.seats), _played(checked, 1)
    is_changed = choice.described()["file"]
    base = Choice(choice.game, players=players).checked if is_changed else None
    usual = _played(base, 0) if base and len(base.world.seats) == players else None
    change = compare(usual, [chosen])[0][0] if usual else None
    names = {each: vocabulary_of(checked, each)["names"] for each in LANGUAGES}
    return {
        "chosen": _figures(chosen),
        "usual": usual and _figures(usual),
        "length": change and {"finding": change.finding, "change": change.difference and change.difference.value},
        "seats": [{each: names[each].get(seat, seat) for each in LANGUAGES} for seat in chosen.game.players],
    }


def _played(checked: CheckedGame, seed: int) -> Run:
    game = Game(checked)
    plan, tally = Plan(MOST_GAMES, (Player(),) * len(game.players), seed), Tally()
    with closing(Cores(game, plan, 1)) as workers, suppress(TimeoutError):
        deadline = time.monotonic() + MOST_SECONDS

        def stop_in_time(_: int) -> None:
            if time.monotonic() > deadline:
                raise TimeoutError

        try:
            play_all(workers, plan, tally, stop_in_time)
        except GameFailed as failed:
            raise RulesError([retrace(game, plan, failed.number)[1]]) from None
    return Run(game, plan, tally)


def _figures(run: Run) -> dict[str, Any]:
    players, tally, found = run.game.players, run.tally, fairness(run)
    can_tell = run.sides > 1 and tally.finished
    return {
        "games": tally.games,
        "moves": run.lengths().mean,
        "unfinished": tally.unfinished / tally.games if is_cut_short(run) else 0,
        "shares": [run.edges(seat).mean + 1 / run.sides for seat in range(1, len(players) + 1)] if can_tell else [],
        "fairness": _FINDINGS.get(found.finding, "unclear") if can_tell else None,
    }
