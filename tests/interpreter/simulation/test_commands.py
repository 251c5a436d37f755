"""`simulate` and `compare`, as a user runs them."""

import csv
import json
import re
import shlex
import sys
from html.parser import HTMLParser

import pexpect
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import cli, write
from typer.testing import CliRunner

from patamat.cli.application import application
from patamat.cli.reports.statistics.phrasing import Phrasing
from patamat.cli.reports.statistics.report import bins


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


def figures(path):
    with path.open(encoding="utf-8", newline="") as file:
        return {(row["rules"], row["measure"], row["name"]): row for row in csv.DictReader(file)}


def test_json_csv_and_the_page_agree(tmp_path):
    sheet, page = tmp_path / "a.csv", tmp_path / "a.html"
    done = cli("simulate", "tic-tac-toe", "--games", 2000, "--bot", "random", "--json", "--csv", sheet, "--html", page)
    result = json.loads(done.stdout)
    assert (done.returncode, done.stderr) == (0, "")
    assert (result["games"], result["unfinished"], result["counted"]) == (2000, 0, 500) and result["seconds"] > 0
    assert result["moves"] == sum(int(length) * n for length, n in result["length"]["counts"].items())
    assert int(figures(sheet)["tic-tac-toe", "wins", "p1"]["value"]) == result["wins"]["p1"]
    assert float(figures(sheet)["tic-tac-toe", "length", "mean"]["low"]) == result["length"]["mean"]["low"]
    tags = Page(page).tags
    assert f"{result['wins']['p1']:,}" in Page(page).text
    assert not any(tag == "script" or {"src", "href"} & set(attributes) for tag, attributes in tags)
    heat = {
        cell: next(found["fill"] for _, found in tags[at:] if "fill" in found)
        for at, (_, attributes) in enumerate(tags)
        if (cell := attributes.get("data-cell"))
    }
    assert len(heat) == 9 and min(heat, key=heat.get) == max(result["landings"], key=result["landings"].get)


def test_the_terminal_has_a_histogram_and_advice():
    lines = cli("simulate", "tic-tac-toe", "--games", 1000, "--max-moves", 8).stdout
    assert re.search(r"\d+ of 1,000 games did not finish in 8 moves. Try a higher --max-moves", lines)
    assert re.search(r"^ +7 +\d+\.\d% +█+$", lines, re.MULTILINE)
    assert "three-in-a-line" in lines and "(unfinished)" in lines


def test_a_strangers_text_stays_text(dice_game, tmp_path):
    path = dice_game("win if die is 6", 'title: "<script>[red]x\\e[2J"').rename(tmp_path / "=1+1.rules")
    done = cli("simulate", path, "--games", 50, "--csv", tmp_path / "a.csv", "--html", tmp_path / "a.html")
    assert done.stdout.startswith("<script>[red]x") and "\x1b" not in done.stdout
    assert "script" not in dict(Page(tmp_path / "a.html").tags)
    assert {key[0] for key in figures(tmp_path / "a.csv")} == {"'=1+1"}


def test_only_an_earlier_report_is_written_over(dice_game, tmp_path):
    path = dice_game("win if die is 6")
    before = path.read_text()
    refused = cli("simulate", path, "--games", 10**12, "--html", path)
    assert (refused.returncode, path.read_text()) == (1, before)
    assert "no such folder" in cli("simulate", path, "--games", 10**12, "--csv", tmp_path / "no" / "a.csv").stderr
    for games in (1, 2):
        assert cli("simulate", path, "--games", games, "--csv", tmp_path / "a.csv").returncode == 0
    assert figures(tmp_path / "a.csv")["game", "games", ""]["value"] == "2"


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--games 0", "--games"),
        ("--bot human", "a bot is `random`"),
        ("--bot search:0", "a level is"),
        ("--seat red=greedy", "`p1` and `p2`"),
    ],
)
def test_a_wrong_call_is_explained(flags, message):
    done = CliRunner().invoke(application(["simulate"]), ["simulate", "pig", *flags.split()])
    assert done.exit_code == 2 and message in done.output


def test_a_fault_in_play_has_a_place_and_a_replay(faulty, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    done = cli("simulate", faulty, "--json")
    assert (done.returncode, done.stdout) == (1, "")
    assert f"{faulty}:19:" in done.stderr and "at move 5: `divide`" in done.stderr
    replayed = cli("replay", re.search(r"patamat replay (.+)", done.stderr)[1], "--json")
    assert json.loads(replayed.stdout)["moves"][3:] == ["roll 1"]
    again = cli(*shlex.split(re.search(r"patamat (run .+)", done.stderr)[1]))
    assert again.returncode == 1 and "divides by 0" in again.stderr


def test_a_failed_game_is_shrunk_as_check_would(dice_game, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    path = dice_game("win if 1 / (die - 1) is 7", faces="1..300")
    said = cli("simulate", path).stderr
    assert int(re.search(r"at move (\d+)", said)[1]) > 1
    assert '--moves "roll 1"\n' in said and "play: [roll 1]" in said


def test_ctrl_c_gives_the_figures_so_far(tmp_path):
    arguments = ["-m", "patamat", "simulate", "vylet", "--count", "0", "--csv"]
    with pexpect.spawn(
        sys.executable, [*arguments, "a.csv", "--games", str(10**12)], cwd=tmp_path, env={"TERM": "xterm"}, timeout=120
    ) as child:
        child.expect(r"\d,\d{3} of 1,000,000,000,000 games")
        child.sendintr()
        child.expect(r"Stopped after ([\d,]+) of")
        games = child.match[1].decode().replace(",", "")
        child.expect(pexpect.EOF)
        assert child.wait() == 130
    cli(*arguments[2:], tmp_path / "b.csv", "--games", games)
    assert figures(tmp_path / "a.csv") == figures(tmp_path / "b.csv")


def test_compare_sets_each_house_rule_beside_the_game(dice_game, tmp_path):
    path, head = dice_game("win if die is 6"), "patamat: 1\nextends: game.rules\n"
    idle = write(tmp_path, f"{head}replace: {{outcome: win if die is 1}}", "idle.rules")
    own_option = "options:\n  least: {default: 6, choices: [4, 6]}\nreplace: {outcome: win if die is at least least}"
    quick = write(tmp_path, head + own_option, "quick.rules")
    arguments = ["compare", path, idle, quick, "--option", "least=4", "--seed", 3]
    result = json.loads(cli(*arguments, "--json", "--csv", tmp_path / "a.csv", "--html", tmp_path / "a.html").stdout)
    same, shorter = result["house_rules"]
    assert (same["name"], same["verdict"]) == ("idle", "the length and the first seat's edge are unchanged")
    assert shorter["verdict"].startswith("games are 67% shorter; the first seat's edge rises")
    assert float(figures(tmp_path / "a.csv")["quick", "length_difference", ""]["high"]) < -0.66
    assert "Games are 67% shorter" in Page(tmp_path / "a.html").text
    assert "Games are 67% shorter" in cli(*arguments).stdout
    alone = json.loads(cli("simulate", idle, "--games", same["games"], "--seed", same["seed"], "--json").stdout)
    assert alone["wins"] == same["wins"]


def test_compare_finds_a_wrong_house_rule_before_it_plays():
    done = cli("compare", "vylet", "vylet-bump", "clovece-german", "--games", 10**12)
    assert done.returncode == 1 and "[other-game]" in done.stderr


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.dictionaries(st.integers(0, 10**6), st.integers(1, 10**4), min_size=1), min_size=1, max_size=3))
def test_a_histogram_loses_no_game(series):
    found = bins(series, 12)
    assert len(found) <= 13
    assert [sum(shares) for shares in zip(*(bin.shares for bin in found), strict=True)] == pytest.approx(
        [1] * len(series)
    )


def test_rounding_hides_no_rare_game():
    assert [Phrasing("en").percent(share) for share in (0, 0.00002, 0.256, 0.99998, 1)] == [
        *("0.0%", "0.002%", "25.6%", "99.998%", "100.0%")
    ]
