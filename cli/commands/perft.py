"""`patamat perft`."""

import json
from typing import Annotated

import typer

from patamat.cli.commands.arguments import AsJson, GameArgument, HouseRules, Options, Players, load_checked
from patamat.interpreter.simulation.perft import perft


def command(
    game: GameArgument,
    depth: Annotated[int, typer.Argument(metavar="DEPTH", min=1, max=10_000, help="The longest sequence to count.")],
    house: HouseRules = None,
    players: Players = None,
    options: Options = None,
    as_json: AsJson = False,
) -> None:
    """Count the sequences of 1, 2, ... DEPTH moves, chance's included."""
    counts = perft(load_checked(game, house, players, options), depth)
    if as_json:
        print(json.dumps({"counts": counts}))
        return
    width = max(len("sequences"), len(f"{max(counts):,}"))
    print(f"moves  {'sequences':>{width}}")
    for length, count in enumerate(counts, 1):
        print(f"{length:5}  {count:{width},}")
