"""`patamat solve`."""

import json
import sys
from dataclasses import asdict
from typing import Annotated

import typer

from patamat.cli.commands.arguments import AsJson, GameArgument, HouseRules, Options, Players, load_checked
from patamat.cli.commands.solving import solving
from patamat.cli.presentation.phrases.catalogue import Language, choose_language
from patamat.cli.reports.statistics.game_phrasing import GamePhrasing
from patamat.cli.reports.statistics.solution import solution_report
from patamat.cli.reports.statistics.terminal import print_report
from patamat.dsl.wording import counted
from patamat.interpreter.play.game import Game
from patamat.interpreter.play.internals import compiled_of
from patamat.interpreter.solve.graph import Room
from patamat.interpreter.solve.solver import MOST_MEGABYTES, USUAL_ROOM, Unsolved, solve

MaxPositions = Annotated[int, typer.Option(metavar="N", min=1, max=10**9, help="Stop at so many positions.")]
MaxMemory = Annotated[
    int, typer.Option(metavar="MB", min=1, max=MOST_MEGABYTES, help="Stop when the positions take so many megabytes.")
]


def command(
    file: GameArgument,
    house: HouseRules = None,
    players: Players = None,
    options: Options = None,
    max_positions: MaxPositions = USUAL_ROOM.positions,
    max_memory: MaxMemory = USUAL_ROOM.megabytes,
    as_json: AsJson = False,
    lang: Language = None,
) -> None:
    """Walk every position of a small game, and give its exact chances under random and perfect play."""
    language = choose_language(lang)
    game = Game(load_checked(file, house, players, options))
    try:
        with solving(game) as progress:
            solution = solve(compiled_of(game), Room(max_positions, max_memory), progress)
    except Unsolved as stop:
        if as_json:
            stopped = {"limit": stop.limit, "positions": stop.positions, "depth": stop.depth}
            print(json.dumps({"positions": None, "random": None, "perfect": None, "stopped": stopped}))
        print(
            f"patamat: {_how_far(stop, max_memory)} `patamat simulate` estimates the chances of any game.",
            file=sys.stderr,
        )
        raise typer.Exit(1) from None
    if as_json:
        print(json.dumps(asdict(solution)))
    else:
        print_report(solution_report(solution, GamePhrasing(game, language)))


def _how_far(stop: Unsolved, megabytes: int) -> str:
    positions = counted(stop.positions, "position")
    if stop.limit == "work":
        return f"all {positions} were walked, but play goes round in them for so long that the chances did not settle."
    limit = "--max-positions" if stop.limit == "positions" else f"--max-memory ({megabytes:,} MB)"
    return (
        f"stopped at {limit}, after {positions}, up to {counted(stop.depth, 'move')} from the start. The game has more."
    )
