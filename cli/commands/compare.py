"""`patamat compare`."""

import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Annotated

import typer

from patamat.cli.commands import sampling, versions
from patamat.cli.commands.arguments import AsJson, GameArgument, HouseRules, Options, Players
from patamat.cli.commands.report_files import Outputs
from patamat.cli.commands.solving import solving
from patamat.cli.presentation.phrases.catalogue import Language, choose_language
from patamat.cli.reports.diagnostics.text import print_diagnostics
from patamat.cli.reports.statistics.findings import Findings
from patamat.cli.reports.statistics.sweeps import sweep_report, sweep_verdict
from patamat.cli.reports.statistics.verdicts import Entrant, comparison_report, verdict
from patamat.dsl.diagnostics import RulesError
from patamat.interpreter.play.game import Game
from patamat.interpreter.simulation.comparison import Run, compare, with_solution
from patamat.interpreter.simulation.summary import summarise
from patamat.interpreter.simulation.sweep import sweep
from patamat.interpreter.simulation.tally import MOST_MOVES, Plan
from patamat.interpreter.solve.graph import Room
from patamat.interpreter.solve.solver import USUAL_ROOM, Unsolved

_GAMES = 100_000
#: So trying in vain to solve a game takes about as long as playing it.
_POSITIONS_FOR_A_GAME, _FEWEST_POSITIONS = 25, 100_000
_GAMES_HELP = "How many to play of each. Default: 100,000; 10,000 with greedy or perfect; 100 with search."
_SWEEP_HELP = "In place of house rules, try each value of a number, as in tries=1..6."
_POSITIONS_HELP = "Solve versions with up to so many positions; 0 only samples. Default: 25 for each game."


def command(
    file: GameArgument,
    rivals: Annotated[
        list[str] | None, typer.Argument(metavar="HOUSE_RULE...", help="Each is tried on its own.")
    ] = None,
    games: Annotated[int | None, typer.Option(metavar="N", min=1, max=sampling.MOST_GAMES, help=_GAMES_HELP)] = None,
    house: HouseRules = None,
    players: Players = None,
    options: Options = None,
    swept: Annotated[str | None, typer.Option("--sweep", metavar="NAME=VALUES", help=_SWEEP_HELP)] = None,
    bot: sampling.BotName = "random",
    seats: sampling.Seats = None,
    seed: sampling.Seed = 0,
    max_moves: sampling.MaxMoves = MOST_MOVES,
    max_positions: Annotated[int | None, typer.Option(metavar="N", min=0, max=10**9, help=_POSITIONS_HELP)] = None,
    jobs: sampling.Jobs = None,
    scheduler: sampling.Scheduler = None,
    as_json: AsJson = False,
    csv: sampling.CsvFile = None,
    html: sampling.HtmlFile = None,
    lang: Language = None,
) -> None:
    """Play a game with and without each house rule, or with each value of a number, and say what changes."""
    language = choose_language(lang)
    if bool(rivals) == (swept is not None):
        raise typer.BadParameter("name house rules, or else give --sweep NAME=VALUES.", param_hint="HOUSE_RULE...")
    name, values = versions.swept_values(swept) if swept is not None else ("", [])
    if rivals:
        named = versions.with_each_rule(file, house or (), rivals, players, options)
    else:
        named = versions.with_each_value(file, house or (), name, values, players, options)
    bots, outputs = sampling.chosen_players(next(iter(named.values())), bot, seats), Outputs(as_json, csv, html)
    outputs.claim()
    plan = Plan(games or sampling.usual_games(bots, _GAMES), bots, seed, max_moves)
    if max_positions is None:
        usual = max(_POSITIONS_FOR_A_GAME * plan.games, _FEWEST_POSITIONS) if plan.is_random else USUAL_ROOM.positions
        max_positions = min(usual, USUAL_ROOM.positions)
    runs = _solved(_played(named, plan, jobs, scheduler), replace(USUAL_ROOM, positions=max_positions))
    entrants = [
        Entrant(label, run, summarise(run.game, run.plan, run.tally)) for label, run in zip(named, runs, strict=True)
    ]
    if rivals:
        _report_rules(entrants, outputs, language)
    else:
        _report_sweep(name, values, entrants, outputs, language)


def _played(named: Mapping[str, Game], plan: Plan, jobs: int | None, scheduler: str | None) -> list[Run]:
    runs = []
    for number, (name, game) in enumerate(named.items()):
        own = replace(plan, seed=plan.seed + number)  # the intervals are for independent samples
        tally = sampling.run(game, own, name, jobs, scheduler)
        if tally.games < plan.games:
            sampling.leave_interrupted("Stopped before the comparison was complete. Fewer --games are quicker.")
        runs.append(Run(game, own, tally))
    return runs


def _solved(runs: list[Run], room: Room) -> list[Run]:
    """If the first is too large, no other is tried."""
    for index, run in enumerate(runs if room.positions else ()):
        try:
            with suppress(Unsolved, MemoryError), solving(run.game) as progress:
                runs[index] = with_solution(run, room, progress)
        except RulesError as error:  # it is too rare for the sample, whose figures stand
            print_diagnostics(error.diagnostics, sys.stderr)
        if not runs[0].solved:
            break
    return runs


def _as_data(entrant: Entrant) -> dict[str, object]:
    solved = entrant.run.solved
    return {"name": entrant.name, "solved": solved and asdict(solved)} | asdict(entrant.summary)


def _report_rules(entrants: Sequence[Entrant], outputs: Outputs, language: str) -> None:
    base = entrants[0]
    changes = compare(base.run, [each.run for each in entrants[1:]])
    others = [replace(each, changes=found) for each, found in zip(entrants[1:], changes, strict=True)]
    for_programs = Findings(base.run.game, base.summary, "en")
    house_rules = [
        _as_data(other) | {"verdict": verdict(base, other, for_programs), "changes": [*map(asdict, other.changes)]}
        for other in others
    ]
    data = {"base": _as_data(base), "house_rules": house_rules}
    outputs.deliver(data, comparison_report(base, others, language), [base, *others])


def _report_sweep(
    name: str, values: Sequence[int], entrants: Sequence[Entrant], outputs: Outputs, language: str
) -> None:
    first, found = entrants[0], sweep([each.run for each in entrants])
    entrants = [replace(each, evenness=version) for each, version in zip(entrants, found.versions, strict=True)]
    words, for_programs = (Findings(first.run.game, first.summary, code) for code in (language, "en"))
    rules = words.checked.rules
    words.varied = {name} if name in words.checked.world.options else {rules.main.name}
    data = {
        "sweep": name,
        "verdict": sweep_verdict(name, values, entrants, found, for_programs),
        "most_even": None if found.most_even is None else values[found.most_even],
        "as_even": [values[index] for index in found.as_even],
        "values": [
            _as_data(each) | {"value": value} | asdict(version)
            for value, each, version in zip(values, entrants, found.versions, strict=True)
        ],
    }
    outputs.deliver(data, sweep_report(name, values, entrants, found, words), entrants)
