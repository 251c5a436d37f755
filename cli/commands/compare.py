"""`patamat compare`."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated

import typer

from patamat.cli.commands import sampling
from patamat.cli.commands.arguments import (
    AsJson,
    GameArgument,
    HouseRules,
    Options,
    Players,
    chosen_options,
    load_merged,
)
from patamat.cli.commands.report_files import Outputs
from patamat.cli.presentation.phrases.catalogue import Language, choose_language
from patamat.cli.reports.statistics.findings import Findings
from patamat.cli.reports.statistics.verdicts import Entrant, comparison_report, verdict
from patamat.dsl.parse.outline import section
from patamat.dsl.pipeline import type_check
from patamat.interpreter.play.game import Game
from patamat.interpreter.play.internals import checked_of
from patamat.interpreter.simulation.comparison import Run, compare
from patamat.interpreter.simulation.summary import summarise
from patamat.interpreter.simulation.tally import MOST_MOVES, Plan

_GAMES = 100_000
_GAMES_HELP = "How many to play of each. Default: 100,000; 10,000 with greedy; 100 with search."


def command(
    file: GameArgument,
    rivals: Annotated[list[str], typer.Argument(metavar="HOUSE_RULE...", help="Each is tried on its own.")],
    games: Annotated[int | None, typer.Option(metavar="N", min=1, max=sampling.MOST_GAMES, help=_GAMES_HELP)] = None,
    house: HouseRules = None,
    players: Players = None,
    options: Options = None,
    bot: sampling.BotName = "random",
    seats: sampling.Seats = None,
    seed: sampling.Seed = 0,
    max_moves: sampling.MaxMoves = MOST_MOVES,
    jobs: sampling.Jobs = None,
    scheduler: sampling.Scheduler = None,
    as_json: AsJson = False,
    csv: sampling.CsvFile = None,
    html: sampling.HtmlFile = None,
    lang: Language = None,
) -> None:
    """Play a game with and without each house rule, and say what changes."""
    language = choose_language(lang)
    versions = _versions(file, house or (), rivals, players, options)
    bots, outputs = sampling.chosen_players(versions[0], bot, seats), Outputs(as_json, csv, html)
    outputs.claim()
    names, runs = _names(versions, [file, *rivals]), list[Run]()
    for number, (name, game) in enumerate(zip(names, versions, strict=True)):
        # Each has a seed of its own, since the intervals are for independent samples.
        plan = Plan(games or sampling.usual_games(bots, _GAMES), bots, seed + number, max_moves)
        tally = sampling.run(game, plan, name, jobs, scheduler)
        if tally.games < plan.games:
            sampling.leave_interrupted("Stopped before the comparison was complete. Fewer --games are quicker.")
        runs.append(Run(game, plan, tally))
    base, *others = entrants = [
        Entrant(name, run, summarise(run.game, run.plan, run.tally), changes)
        for name, run, changes in zip(names, runs, [[], *compare(runs[0], runs[1:])], strict=True)
    ]
    for_programs = Findings(base.run.game, base.summary, "en")
    house_rules = [
        {"name": other.name, "verdict": verdict(base, other, for_programs), "changes": [*map(asdict, other.changes)]}
        | asdict(other.summary)
        for other in others
    ]
    data = {"base": {"name": base.name} | asdict(base.summary), "house_rules": house_rules}
    outputs.deliver(data, comparison_report(base, others, language), entrants)


def _versions(
    file: str, house: Sequence[str], rivals: Sequence[str], players: int | None, options: Sequence[str] | None
) -> list[Game]:
    """The base game, then each rival. An option that only some of them have is set in those."""
    merged = [load_merged(file, house), *(load_merged(file, [*house, rival]) for rival in rivals)]
    known = [{entry.key.text for entry in section(rules.root, "options")} for rules in merged]
    chosen, versions = chosen_options(options), list[Game]()
    for rules, own in zip(merged, known, strict=True):
        of_others = set[str]().union(*known) - own
        versions.append(
            Game(type_check(rules, players, {name: chosen[name] for name in chosen if name not in of_others}))
        )
        players = len(versions[0].players)
    return versions


def _names(versions: Sequence[Game], written: Sequence[str]) -> list[str]:
    """Each file's name; but as it was written, and numbered, where two would be alike."""
    rules = [checked_of(game).rules for game in versions]
    names = [rules[0].main.name, *(each.asked[-1].name for each in rules[1:])]
    return [name if names.count(name) == 1 else f"{written[n]} ({n + 1})" for n, name in enumerate(names)]
