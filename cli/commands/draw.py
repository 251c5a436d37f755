"""`patamat draw`: the board's graph as SVG."""

import sys

import typer

from patamat.cli.commands.arguments import GameArgument, HouseRules, Options, Players, load_checked
from patamat.cli.commands.output import Output, deliver
from patamat.cli.presentation.scene import scene_of
from patamat.cli.presentation.scene.diagram import SIGNATURE, diagram


def command(
    game: GameArgument, output: Output = None, house: HouseRules = None, players: Players = None, option: Options = None
) -> None:
    """Draw the board as SVG, with the names of its cells and the direction of every edge."""
    checked = load_checked(game, house, players, option)
    scene = scene_of(checked)
    if not scene["cells"]:
        print(f"patamat: {scene['title']} has no `board` and no `grid`, so there is nothing to draw.", file=sys.stderr)
        raise typer.Exit(1)
    deliver(diagram(checked.world, scene), output, f"<desc>{SIGNATURE}</desc>")
