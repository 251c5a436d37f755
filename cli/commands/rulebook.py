"""`patamat rulebook`: the game as one printable page."""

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
) -> None:
    """Write the rules as one printable HTML page, with the board, and with what house rules change marked."""
    language = choose_language(lang)
    deliver(rulebook(load_checked(game, house, players, option), language), output, SIGNATURE)
