"""The verdict on fairness, and the reports in Czech."""

import re

import pytest
from support import cli

import patamat
from patamat.interpreter.simulation.fairness import fairness
from patamat.interpreter.simulation.tally import Player

#: The first seat wins on so many faces of 100, and the second on the rest.
SPLIT = "win as (if die is at most {} then p1 else p2)"


@pytest.mark.parametrize(
    ("faces", "games", "finding", "side"),
    [
        (50, 20_000, "fair", ()),
        (51, 100_000, "fair", ("p1",)),
        (52, 20_000, "edge", ("p1",)),
        (40, 2_000, "unfair", ("p2",)),
        (50, 500, "few-games", ()),
        (100, 20, "few-games", ()),
    ],
)
def test_the_verdict_says_no_more_than_the_games_show(play, dice_game, faces, games, finding, side):
    found = fairness(play(patamat.load(dice_game(SPLIT.format(faces), faces="1..100")), games))
    assert (found.finding, found.side) == (finding, side)


def test_unfinished_games_might_have_gone_either_way(play, dice_game):
    game = patamat.load(dice_game("win if die is 6"))
    assert fairness(play(game, 5_000, most_moves=1)).finding == "cut-short"  # the first seat won all that finished


def test_unlike_bots_and_a_single_side_give_no_verdict(play, dice_game):
    game = patamat.load(dice_game("win if die is 6"))
    assert fairness(play(game, 50, bots=[Player(), Player("greedy")])).finding == "unlike-bots"
    assert fairness(play(patamat.load(dice_game("win", seats=1)), 50)).finding == "one-side"


def test_simulate_opens_with_the_verdict_in_czech_even_if_the_look_is_wrong(dice_game):
    path = dice_game(SPLIT.format(70), "look: {cells: {nowhere: {glyph: x}}}", faces="1..100")
    said = " ".join(cli("simulate", path, "--games", 2000, "--lang", "cs").stdout.split())
    assert re.search(r"Hra není spravedlivá. Výhodu má hráč 1: (68|69|70|71),\d % .* Výhry hráč hry podíl", said)
    assert "2 000 her" in said and not re.search(r"\b(games?|moves?|seat|of|the)\b", said.removeprefix("game"))


def test_a_report_replaces_one_in_another_language(dice_game, tmp_path):
    path, page = dice_game("win"), tmp_path / "a.html"
    for language in ("cs", "en"):
        assert cli("simulate", path, "--games", 40, "--lang", language, "--html", page).returncode == 0
        assert f'<html lang="{language}">' in page.read_text(encoding="utf-8")
