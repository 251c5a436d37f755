"""`patamat show`"""

from typing import Annotated

import typer

from patamat.cli.commands.arguments import GameArgument, HouseRules, Options, Players, load_checked, load_merged
from patamat.cli.presentation.phrases.catalogue import choose_language
from patamat.cli.presentation.plain_text import plain
from patamat.cli.reports.authoring.listing import changes, listing


def command(
    game: GameArgument,
    only_changes: Annotated[bool, typer.Option("--changes", help="List only what the house rules change.")] = False,
    house: HouseRules = None,
    players: Players = None,
    options: Options = None,
) -> None:
    """List a game's rules with its house rules merged in, and the names that can be replaced."""
    # Rules that merge are shown even if a sentence is wrong: that is when their author most needs to see them.
    is_settled = players is not None or options
    rules = load_checked(game, house, players, options).rules if is_settled else load_merged(game, house)
    print(plain("\n".join((changes if only_changes else listing)(rules, choose_language()))))
