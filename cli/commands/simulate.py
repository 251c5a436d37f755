"""`patamat simulate`."""

from dataclasses import asdict, replace
from typing import Annotated

import typer

from patamat.cli.commands import sampling
from patamat.cli.commands.arguments import AsJson, GameArgument, HouseRules, Options, Players, load_checked
from patamat.cli.commands.report_files import Outputs
from patamat.cli.presentation.phrases.catalogue import Language, choose_language
from patamat.cli.presentation.scene import scene_of
from patamat.cli.reports.statistics.costs import profile_sections
from patamat.cli.reports.statistics.findings import Findings
from patamat.cli.reports.statistics.verdicts import Entrant
from patamat.interpreter.play.game import Game
from patamat.interpreter.play.internals import checked_of
from patamat.interpreter.simulation.comparison import Run
from patamat.interpreter.simulation.profile import profile
from patamat.interpreter.simulation.summary import summarise
from patamat.interpreter.simulation.tally import MOST_MOVES, Plan

_GAMES, _FEWEST_COUNTED = 10_000, 500
_GAMES_HELP = "How many to play. Default: 10,000; 1,000 with greedy; 100 with search."
_COUNT_HELP = "Count rules and landings in the first N games. Default: a twentieth, but at least 500."
_PROFILE_HELP = "Also say which rules and definitions take the time."


def command(
    file: GameArgument,
    games: Annotated[int | None, typer.Option(metavar="N", min=1, max=sampling.MOST_GAMES, help=_GAMES_HELP)] = None,
    house: HouseRules = None,
    players: Players = None,
    options: Options = None,
    bot: sampling.BotName = "random",
    seats: sampling.Seats = None,
    seed: sampling.Seed = 0,
    max_moves: sampling.MaxMoves = MOST_MOVES,
    count: Annotated[int | None, typer.Option(metavar="N", min=0, help=_COUNT_HELP)] = None,
    jobs: sampling.Jobs = None,
    scheduler: sampling.Scheduler = None,
    as_json: AsJson = False,
    csv: sampling.CsvFile = None,
    html: sampling.HtmlFile = None,
    lang: Language = None,
    is_profiled: Annotated[bool, typer.Option("--profile", help=_PROFILE_HELP)] = False,
) -> None:
    """Play many games, and say whether the game is fair, who wins, how long they take and which rules matter."""
    language = choose_language(lang)
    game = Game(load_checked(file, house, players, options))
    bots = sampling.chosen_players(game, bot, seats)
    games = games or sampling.usual_games(bots, _GAMES)
    counted = min(games, max(games // 20, _FEWEST_COUNTED) if count is None else count)
    plan = Plan(games, bots, seed, max_moves, counted)
    outputs, scene = Outputs(as_json, csv, html), scene_of(checked_of(game), language) if html else None
    outputs.claim()
    name = "+".join(layer.name for layer in checked_of(game).rules.asked)
    tally = sampling.run(game, plan, name, jobs, scheduler)
    if tally.games:
        summary = summarise(game, plan, tally)
        entrant = Entrant(name, Run(game, plan, tally), summary)
        words = Findings(game, summary, language)
        data, report = asdict(summary), words.report(entrant.run)
        if is_profiled and tally.games == games:
            costs = profile(game, plan)
            data["profile"] = asdict(costs)
            report = replace(report, sections=[*report.sections, *profile_sections(costs, words)])
        outputs.deliver(data, report, [entrant], scene)
    if tally.games < games:
        sampling.leave_interrupted(f"Stopped after {tally.games:,} of {games:,} games.")
