"""The arguments that every environment takes besides those of `patamat.load`."""

from typing import Literal

from patamat.dsl.checked_game import CheckedGame
from patamat.interpreter.lower.shapes import shape_of
from patamat.interpreter.play.game import native

MAX_MOVES = 2_000
Rewards = Literal["places", "scores"]


def count_up_to(most: int, name: str, given: int) -> int:
    given = native(given) if getattr(given, "ndim", 0) == 0 else given
    if isinstance(given, bool) or not isinstance(given, int) or not 1 <= given <= most:
        raise ValueError(f"{name} must be a whole number from 1 to {most:,}, not {given!r}")
    return given


def score_sign(checked: CheckedGame, rewards: Rewards) -> int:
    """0 if places are rewarded. A learner wants more, so a score that the ranking wants low counts against it."""
    if not isinstance(rewards, str) or rewards not in ("places", "scores"):
        raise ValueError(f"rewards must be 'places' or 'scores', not {rewards!r}")
    if rewards == "places":
        return 0
    if "score" not in checked.formulas:
        raise ValueError(f"rewards='scores' needs a game that has a `score`, and {checked.rules.main.name} has none")
    score = shape_of(checked.formulas["score"].value, with_spans=False)
    wanted = (each.origin.name for each in checked.ranking if shape_of(each.value, with_spans=False) == score)
    return -1 if next(wanted, None) == "lowest" else 1
