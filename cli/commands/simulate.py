"""`patamat simulate`."""

from dataclasses import asdict
from typing import Annotated

import typer

from patamat.cli.arguments import AsJson, GameArgument, HouseRules, Options, Players, checked
from patamat.cli.scene import scene_of
from patamat.cli.statistics import running
from patamat.cli.statistics.findings import simulation_report
from patamat.cli.statistics.outputs import Outputs
from patamat.cli.statistics.verdicts import Entrant
from patamat.interpreter.play.game import Game
from patamat.interpreter.simulation.comparison import Run
from patamat.interpreter.simulation.summary import summarise
from patamat.interpreter.simulation.tally import MOST_MOVES, Plan

_GAMES, _FEWEST_COUNTED = 10_000, 500
_GAMES_HELP = "How many to play. Default: 10,000; 1,000 with greedy; 100 with search."
_COUNT_HELP = "Count rules and landings in the first N games. Default: a twentieth, but at least 500."


def command(
    file: GameArgument,
    games: Annotated[int | None, typer.Option(metavar="N", min=1, max=running.MOST_GAMES, help=_GAMES_HELP)] = None,
    house: HouseRules = None,
    players: Players = None,
    options: Options = None,
    bot: running.BotName = "random",
    seats: running.Seats = None,
    seed: running.Seed = 0,
    max_moves: running.MaxMoves = MOST_MOVES,
    count: Annotated[int | None, typer.Option(metavar="N", min=0, help=_COUNT_HELP)] = None,
    jobs: running.Jobs = None,
    scheduler: running.Scheduler = None,
    as_json: AsJson = False,
    csv: running.CsvFile = None,
    html: running.HtmlFile = None,
) -> None:
    """Play many games, and say who wins, how long they take and which rules matter."""
    game = Game(checked(file, house, players, options))
    bots = running.chosen_players(game, bot, seats)
    games = games or running.usual_games(bots, _GAMES)
    counted = min(games, max(games // 20, _FEWEST_COUNTED) if count is None else count)
    plan = Plan(games, bots, seed, max_moves, counted)
    outputs, scene = Outputs(as_json, csv, html), scene_of(game._definition) if html else None
    outputs.claim()
    name = "+".join(layer.name for layer in game._definition.rules.asked)
    tally = running.run(game, plan, name, jobs, scheduler)
    if tally.games:
        summary = summarise(game, plan, tally)
        entrant = Entrant(name, Run(game, plan, tally), summary)
        outputs.deliver(asdict(summary), simulation_report(game, summary), [entrant], scene)
    if tally.games < games:
        running.leave_interrupted(f"Stopped after {tally.games:,} of {games:,} games.")
