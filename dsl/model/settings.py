"""The settings of a game: a number of players, and a value for each option."""

from collections.abc import Iterator
from itertools import combinations, islice, product

from patamat.dsl.model.world import OptionValue, World

#: That one page offers, and so that `check` tries. Each needs a module of its own.
MOST_SETTINGS = 32
#: To find them, since an option's `needs` rules some out.
MOST_TRIED = 8 * MOST_SETTINGS


def other_settings(world: World) -> Iterator[tuple[int, dict[str, OptionValue]]]:
    """All but the world's own, the nearest first."""
    return islice(_nearest_first(world), 1, None)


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
