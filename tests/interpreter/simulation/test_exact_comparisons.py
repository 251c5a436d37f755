"""`compare` where the versions can be solved, and `compare --sweep`."""

import json

import pytest
from support import cli, write

#: The first seat wins on a 1, and the second on any face up to `reach`.
DUEL = """
    patamat: 1
    seats: 2
    options: {first: {default: 1, choices: 1..3}}
    dice: {die: {faces: 1..6}}
    define: {reach: 1}
    turn:
      throw: roll die
      outcome: win if die is at most (if me is p1 then first else reach)
"""


def share_of_first(first, reach):
    return first / 6 / (1 - (1 - first / 6) * (1 - reach / 6))


def compared(folder, *arguments):
    write(folder, DUEL)
    write(folder, "patamat: 1\nextends: game\nreplace: {reach: 2}\n", "wider.rules")
    return cli("compare", "game.rules", *arguments, "--games", 2_000, "--lang", "en", cwd=folder)


def test_solved_versions_are_compared_exactly(tmp_path):
    (rule,) = json.loads(compared(tmp_path, "wider.rules", "--json").stdout)["house_rules"]
    edge = next(change for change in rule["changes"] if change["measure"] == "edge")
    assert (edge["is_exact"], edge["finding"], rule["games"]) == (True, "lower", 2_000)
    assert edge["difference"]["low"] == pytest.approx(share_of_first(1, 2) - share_of_first(1, 1), abs=1e-10)
    assert "This is exact" in " ".join(compared(tmp_path, "wider.rules").stdout.split())


@pytest.mark.parametrize("flags", [("--max-positions", 0), ("--max-moves", 3), ("--bot", "greedy")])
def test_otherwise_they_are_sampled(tmp_path, flags):
    (rule,) = json.loads(compared(tmp_path, "wider.rules", "--json", *flags).stdout)["house_rules"]
    assert not any(change["is_exact"] for change in rule["changes"])


def test_a_sweep_names_the_most_even_value(tmp_path):
    found = json.loads(compared(tmp_path, "--sweep", "reach=1..5", "--option", "first=2", "--json").stdout)
    edges = [each["edges"]["p1"]["value"] for each in found["values"]]
    assert edges == pytest.approx([share_of_first(2, reach) - 0.5 for reach in range(1, 6)], abs=1e-10)
    assert (found["most_even"], found["as_even"]) == (3, [])


def test_a_sampled_sweep_of_an_option_has_a_plot_and_admits_its_doubt(tmp_path):
    flags = "--sweep", "first=1,3", "--max-positions", 0, "--html", "a.html"
    assert "most even when first is 1" in compared(tmp_path, *flags).stdout
    assert (tmp_path / "a.html").read_text(encoding="utf-8").count("<circle") == 4
    unsure = compared(tmp_path, "--sweep", "reach=6..7", "--max-positions", 0, "--json")
    assert len(json.loads(unsure.stdout)["as_even"]) == 1


@pytest.mark.parametrize(
    ("sweep", "says"),
    [("raech=1..2", "Did you mean `reach`?"), ("reach=a,b", "whole numbers"), ("reach=1..999999999", "2 to 50")],
)
def test_a_wrong_sweep_is_a_wrong_call(tmp_path, sweep, says):
    done = compared(tmp_path, "--sweep", sweep)
    assert done.returncode == 2 and says in done.stderr
