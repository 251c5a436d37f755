"""`patamat show`"""

from patamat.cli.commands.arguments import GameArgument, HouseRules, Options, Players, load_checked
from patamat.cli.presentation.phrases.catalogue import choose_language
from patamat.cli.presentation.plain_text import plain
from patamat.cli.reports.authoring.listing import listing
from patamat.dsl.merge.merger import merge


def command(game: GameArgument, house: HouseRules = None, players: Players = None, options: Options = None) -> None:
    """List a game's rules with its house rules merged in, and the names that can be replaced."""
    # Rules that merge are shown even if a sentence is wrong: that is when their author most needs to see them.
    rules = (
        load_checked(game, house, players, options).rules
        if players is not None or options
        else merge(game, house or ())
    )
    print(plain("\n".join(listing(rules, choose_language()))))
