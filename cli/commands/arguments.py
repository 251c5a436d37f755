"""The arguments that every command on a game takes."""

import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from patamat.cli.presentation.plain_text import plain
from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.checker.declare.seats import option_value
from patamat.dsl.merge.merger import merge
from patamat.dsl.merge.rules import Rules
from patamat.dsl.model.world import OptionValue
from patamat.dsl.pipeline import type_check

GameArgument = Annotated[str, typer.Argument(metavar="GAME", help="A rules file, or the name of a shipped game.")]
HouseRules = Annotated[
    list[str] | None, typer.Option("--with", metavar="HOUSE_RULE", help="Add a house rule. Repeat it to stack them.")
]
Players = Annotated[int | None, typer.Option("--players", metavar="N", help="How many play. Default: the fewest.")]
Options = Annotated[
    list[str] | None, typer.Option("--option", metavar="NAME=VALUE", help="Set one of the game's options.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]


def pairs(written: Sequence[str] | None, flag: str) -> dict[str, str]:
    found = {}
    for text in written or ():
        name, equals, value = text.partition("=")
        if not (name and equals and value):
            raise typer.BadParameter(plain(f"write NAME=VALUE, not `{text}`."), param_hint=flag)
        found[name] = value
    return found


def chosen_options(written: Sequence[str] | None) -> dict[str, OptionValue]:
    return {name: option_value(value) for name, value in pairs(written, "--option").items()}


def load_merged(game: str, house: Sequence[str] | None) -> Rules:
    """Says which changes are dropped, since the game then plays otherwise than one of its files reads."""
    rules = merge(game, house or ())
    for warning in rules.dropped:
        print(plain(str(warning)), file=sys.stderr)
    return rules


def load_checked(
    game: str, house: Sequence[str] | None, players: int | None, options: Sequence[str] | None
) -> CheckedGame:
    return type_check(load_merged(game, house), players, chosen_options(options))
