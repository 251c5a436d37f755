"""`patamat rulebook`: the game as one printable page."""

from typing import Annotated

import typer

from patamat.cli.commands.arguments import GameArgument, HouseRules, Options, Players, load_checked
from patamat.cli.commands.output import Output, deliver
from patamat.cli.presentation.phrases.catalogue import Language, choose_language
from patamat.cli.reports.rulebook.page import SIGNATURE, rulebook


def command(
    game: GameArgument,
    output: Output = None,
    house: HouseRules = None,
    players: Players = None,
    option: Options = None,
    lang: Language = None,
    cut_outs: Annotated[bool, typer.Option("--cut-outs", help="Add the board, cards and pieces to cut out.")] = False,
) -> None:
    """Write the rules as one printable HTML page, with the board, and with what house rules change marked."""
    language = choose_language(lang)
    deliver(rulebook(load_checked(game, house, players, option), language, cut_outs), output, SIGNATURE)
