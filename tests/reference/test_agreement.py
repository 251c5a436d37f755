"""The engine plays what the reference interpreter plays."""

import ast
from collections import Counter
from pathlib import Path

import pytest
from support import BOX, SHIPPED, thorough_beyond

from patamat.dsl.merge.merger import merge
from patamat.dsl.pipeline import type_check

from .comparing import Setting, compare, folding_watched
from .generator import SEEDS
from .seeds import compared, game_for

BATCH = 20
#: The reference takes long over a position in which many moves are tried, so these get fewer moves.
FEWER_MOVES = {"quoridor": 0, "chess": 5, "go": 3, "backgammon-both-dice": 8}


@pytest.mark.parametrize("name", thorough_beyond(BOX, SHIPPED))
def test_a_shipped_game_agrees_with_the_fewest_and_the_most_players(name):
    rules = merge(name, [])
    with folding_watched():
        fewest = type_check(rules)
    counts = fewest.world.player_counts
    for players in {min(counts)} if rules.house_rules else {min(counts), max(counts)}:
        checked = fewest if players == len(fewest.world.seats) else type_check(rules, players)
        setting = Setting(moves=25 if checked is fewest else 10, playout=10 if checked is fewest else 0)
        tally = compare(
            checked, players, Setting(moves=FEWER_MOVES[name], playout=0) if name in FEWER_MOVES else setting
        )
        assert set(tally) == {"positions"}, "it failed, or came to a limit"


@pytest.mark.parametrize("first", thorough_beyond(SEEDS[:100], SEEDS[::BATCH]))
def test_generated_games_agree(first):
    """To shrink a difference, run `python -m reference.seeds SEED --shrink` in `tests/`."""
    tally = Counter()
    for seed in range(first, first + BATCH):
        print("seed", seed)
        tally += compared(game_for(seed))
    assert tally["games"] - tally["limits"] > BATCH // 2


@pytest.mark.parametrize("seed", [400_456, 501_514, 501_634])
def test_games_that_once_differed_agree(seed):
    assert compared(game_for(seed))["games"] == 1


def test_the_reference_shares_no_code_with_the_engine():
    imported = set()
    for path in Path(__file__).with_name("interpreter").glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                imported |= {f"{getattr(node, 'module', '')}.{alias.name}".lstrip(".") for alias in node.names}
    ours = {name for name in imported if name.startswith("patamat")}
    assert ours
    assert {name for name in ours if not name.startswith("patamat.dsl.")} == set()
    assert {name for name in ours if "builders" in name or "constant_folding" in name} == set()
