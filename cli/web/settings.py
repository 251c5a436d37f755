"""The numbers of players and choices of options that one page offers."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations, islice, product

from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.checker.declare.seats import WrongSetting
from patamat.dsl.merge.rules import Rules
from patamat.dsl.model.world import OptionValue, World
from patamat.dsl.pipeline import type_check

#: Each needs a module of its own.
MOST_SETTINGS = 32


@dataclass(frozen=True)
class Settings:
    #: The first is the one that was asked for.
    checked_games: list[CheckedGame]
    is_complete: bool


def settings_of(rules: Rules, players: int | None = None, options: Mapping[str, OptionValue] | None = None) -> Settings:
    checked_games = [type_check(rules, players, options)]
    others = islice(_nearest_first(checked_games[0].world), 1, None)
    for count, chosen in islice(others, 8 * MOST_SETTINGS):
        try:
            checked = type_check(rules, count, chosen)
        except WrongSetting:  # an option's `needs` rules it out
            continue
        if len(checked_games) == MOST_SETTINGS:
            return Settings(checked_games, is_complete=False)
        checked_games.append(checked)
    return Settings(checked_games, is_complete=next(others, None) is None)


def _nearest_first(world: World) -> Iterator[tuple[int, dict[str, OptionValue]]]:
    """Every number of players with no option changed, then with one changed, and so on."""
    asked = {name: option.value for name, option in world.options.items()}
    rest = {name: [each for each in it.choices if each != it.value] for name, it in world.options.items()}
    rest = {name: choices for name, choices in rest.items() if choices}
    counts = sorted(world.player_counts, key=lambda count: count != len(world.seats))
    for changes in range(len(rest) + 1):
        for names in combinations(rest, changes):
            for values in product(*map(rest.__getitem__, names)):
                yield from ((count, asked | dict(zip(names, values, strict=True))) for count in counts)
