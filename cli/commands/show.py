"""`patamat show`"""

from patamat.cli.arguments import GameArgument, HouseRules, Options, Players, checked
from patamat.cli.authoring.listing import listing
from patamat.cli.plain import plain
from patamat.cli.words.language import choose_language
from patamat.dsl.merge.merger import merge


def command(game: GameArgument, house: HouseRules = None, players: Players = None, options: Options = None) -> None:
    """List a game's rules with its house rules merged in, and the names that can be replaced."""
    # Rules that merge are shown even if a sentence is wrong: that is when their author most needs to see them.
    rules = checked(game, house, players, options).rules if players is not None or options else merge(game, house or ())
    print(plain("\n".join(listing(rules, choose_language()))))
