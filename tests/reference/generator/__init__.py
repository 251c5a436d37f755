"""Small random games, as the text of rules files. `generate(seed)` always gives the same one.

`features` says what a game may have, and `equipment`, `own_words`, `play`, `moves`, `rules` and `house_rules` declare
it. Their sentences are made from `value_forms` and `statement_forms`, where a new word of the language needs one line.
To read a game, run `python -m reference.generator SEED` in `tests/`.
"""

from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import yaml

from patamat.dsl.merge.merger import merge
from patamat.dsl.pipeline import type_check

from .draft import Draft
from .equipment import declare_equipment
from .features import chosen_features
from .house_rules import house_rule, split_off_part
from .play import declare_play
from .pruning import prune
from .remarks import add_remarks

#: The games that the tests play. Between them they have every kind of node and every built-in word.
SEEDS = range(300)


@dataclass(frozen=True)
class GeneratedGame:
    seed: int
    features: frozenset[str]
    #: The text of each file by its name: `game.rules`, and perhaps `part.rules` and house rules.
    files: dict[str, str]
    players: int
    options: dict
    player_counts: list[int]

    def write(self, folder):
        """Gives the path of the game, and those of its house rules."""
        for name, text in self.files.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        return str(Path(folder, "game.rules")), [str(Path(folder, name)) for name in self.files if "house" in name]

    def checked(self):
        """Raises `RulesError` for the few games that the checker refuses."""
        with TemporaryDirectory() as folder:
            return type_check(merge(*self.write(folder)), self.players, self.options)

    def __str__(self):
        heading = f"# Seed {self.seed}, for {self.players} players, with the options {self.options}\n"
        return heading + "".join(f"\n# {name}\n{text}" for name, text in self.files.items())


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data):
        return True


def generate(seed, having=(), lacking=()):
    """`having` and `lacking` name features that the game must have, and must not."""
    random = Random(seed)
    draft = Draft(random, chosen_features(random, having, lacking))
    declare_equipment(draft)
    declare_play(draft)
    roots = {"game.rules": draft.root}
    if draft.has("house-rules"):
        for number in draft.several(1, 2):
            roots[f"house-{number + 1}.rules"] = house_rule(draft, only_adds=number > 0)
    house_rules = list(roots.values())[1:]
    prune(draft, house_rules)
    if draft.has("remarks"):
        add_remarks(draft, house_rules)
    if draft.has("part"):
        roots["part.rules"] = split_off_part(draft)
    files = {
        name: yaml.dump(root, Dumper=_Dumper, sort_keys=False, width=10_000, allow_unicode=True)
        for name, root in roots.items()
    }
    return GeneratedGame(seed, draft.features, files, draft.players, draft.options, draft.player_counts)
