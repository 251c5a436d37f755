"""`patamat simulate`."""

import json
import time
from typing import Annotated

import typer

from patamat.cli.arguments import AsJson, GameArgument, HouseRules, Options, Players, checked
from patamat.interpreter.compiled import Compiled
from patamat.interpreter.simulation.table import Table
from patamat.interpreter.simulation.tally import Plan


def command(
    game: GameArgument,
    games: Annotated[int, typer.Option(min=1)] = 10_000,
    seed: int = 0,
    jobs: int = 1,
    bot: str = "random",
    house: HouseRules = None,
    players: Players = None,
    options: Options = None,
    as_json: AsJson = False,
) -> None:
    """Play many games, and say who wins and how long they take."""
    definition, plan = checked(game, house, players, options), Plan(games, seed)
    table = Table(Compiled(definition), plan, counts=False)
    began = time.perf_counter()
    tally = table.play(0, games)
    seconds = time.perf_counter() - began
    moves = sum(length * n for length, n in tally.lengths.items()) + tally.unfinished * plan.most_moves
    wins = {definition.world.things[seat].name: tally.firsts[seat, 1] for seat in definition.world.seats}
    print(
        json.dumps({"games": games, "moves": moves, "unfinished": tally.unfinished, "seconds": seconds, "wins": wins})
    )
