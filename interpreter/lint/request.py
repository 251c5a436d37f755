"""What `check` is asked to do, and which files answer for a fault."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from patamat.dsl.merge.layers import Layer
from patamat.dsl.merge.rules import Rules
from patamat.dsl.model.world import OptionValue
from patamat.dsl.read.files import Disk, Finder


@dataclass(frozen=True)
class Request:
    play: bool = True
    house: tuple[str, ...] = ()
    #: Unless these narrow it down, every number of players and every option's values are tried.
    players: int | None = None
    options: Mapping[str, OptionValue] = field(default_factory=dict)
    finder: Finder = field(default_factory=Disk)

    @property
    def is_narrowed(self) -> bool:
        return self.players is not None or bool(self.options)


def base_of(rules: Rules) -> Layer | None:
    """What the house rules under check rest on; None for a game."""
    return rules.main if _stacked(rules) else rules.main.base


def _stacked(rules: Rules) -> list[Layer]:
    return [layer for layer in rules.asked[1:] if layer not in rules.main.lineage()]


def answerable(rules: Rules) -> list[Layer]:
    """All of a game's files; but of a house rule's, only those that its base lacks."""
    base = base_of(rules)
    below = base.lineage() if base else []
    if not _stacked(rules):
        below = [layer for each in rules.main.bases for layer in each.lineage()]
    return [layer for layer in rules.layers if layer not in below]
