"""The numbers of players and choices of options that one page offers."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice

from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.checker.declare.seats import WrongSetting
from patamat.dsl.merge.rules import Rules
from patamat.dsl.model.settings import MOST_SETTINGS, MOST_TRIED, other_settings
from patamat.dsl.model.world import OptionValue
from patamat.dsl.pipeline import type_check


@dataclass(frozen=True)
class Settings:
    #: The first is the one that was asked for.
    checked_games: list[CheckedGame]
    is_complete: bool


def settings_of(rules: Rules, players: int | None = None, options: Mapping[str, OptionValue] | None = None) -> Settings:
    checked_games = [type_check(rules, players, options)]
    others = other_settings(checked_games[0].world)
    for count, chosen in islice(others, MOST_TRIED):
        try:
            checked = type_check(rules, count, chosen)
        except WrongSetting:  # an option's `needs` rules it out
            continue
        if len(checked_games) == MOST_SETTINGS:
            return Settings(checked_games, is_complete=False)
        checked_games.append(checked)
    return Settings(checked_games, is_complete=next(others, None) is None)
