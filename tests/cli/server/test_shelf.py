"""Choosing a game."""

import json
import shutil

import pytest
from serving import fetch, running, sit_down
from support import GAMES, write

import patamat

RULES = """
    patamat: 1
    title: Race
    seats: 2..3
    options: {quick: {default: false}}
    pieces: {stone: {per: player, copies: 2}}
    dice: {die: {faces: 1..6}}
    variables: {steps: {per: player, begins: 0}}
    define: {goal: 20}
    turn:
      throw: roll die
      go: set my steps to my steps + die
      done: {text: Whoever has <goal> steps wins., do: win if quick or my steps is more than goal - 1}
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("secret-folder")
    write(folder, RULES, "race.rules")
    write(folder, RULES.replace("roll die", "roll dye"), "broken.rules")
    write(folder, f"{RULES}    look: {{age: 18}}\n", "pub.rules")
    for name, goal in (("long", 40), ("short", 10)):
        write(folder, f"patamat: 1\nextends: race\nreplace: {{goal: {goal}}}\n", f"{name}.rules")
    return folder


@pytest.fixture(scope="module")
def address(folder, tmp_path_factory):
    with running(tmp_path_factory.mktemp("data"), [folder, GAMES / "parts"]) as address:
        yield address


def test_a_faulty_file_shows_its_faults_and_stops_no_other(address, folder):
    _, games = fetch(address, "shelf")
    shown = {game["name"]: (game["group"], [rule["name"] for rule in game["house"]]) for game in games}
    assert shown == {"broken": ("faulty", []), "pub": ("adults", []), "race": ("own", ["long", "short"])}
    assert (games[0]["faults"][0]["where"], games[0]["faults"][0]["line"][1]) == ("broken.rules:10", "dye")
    assert fetch(address, "shelf/broken/table", {})[0] == 422
    write(folder, RULES, "broken.rules")
    assert sit_down(address, "broken")[0].prompt["kind"] == "roll"


def test_a_clash_says_why_and_names_no_folder(address):
    status, answer = fetch(address, "shelf/race/choice", {"house": ["long", "short"]})
    assert (status, answer["faults"][0]["code"]) == (422, "conflict")
    assert "long" in json.dumps(answer) and "secret-folder" not in json.dumps(answer)


def test_the_choice_is_taken_away_as_a_house_rule_that_plays_like_it(address, folder, tmp_path):
    choice = {"house": ["long"], "options": {"quick": True}, "numbers": {"goal": 7, "copies of stone": 5}}
    _, answer = fetch(address, "shelf/race/choice", choice)
    numbers = [(it["name"], it["usual"], it["value"], it["title"]["en"]) for it in answer["numbers"]]
    assert numbers == [("goal", 40, 7, "Whoever has 7 steps wins."), ("copies of stone", 2, 5, "How many: stone")]
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    taken = patamat.load(write(tmp_path, answer["file"]["text"], answer["file"]["name"])).start()
    view = sit_down(address, "race", **choice)[0].last["update"]["view"]
    assert view == taken.view("p1")
    assert len(view["zones"]["supply"]) == 10
    taken.play("roll 1")
    assert taken.over


def test_the_forecast_tells_of_length_and_fairness(address):
    _, answer = fetch(address, "shelf/race/forecast", {"numbers": {"goal": 1}})
    assert (answer["chosen"]["moves"], answer["chosen"]["shares"], answer["chosen"]["fairness"]) == (
        1,
        [1, 0],
        "unfair",
    )
    assert answer["length"]["finding"] == "lower"
    assert 0.55 < answer["usual"]["shares"][0] < 0.7


@pytest.mark.parametrize(
    "choice",
    [{"house": ["../long"]}, {"house": "long"}, {"numbers": {"goal": 10**9}}, {"numbers": {"goal": "1\nuse: x"}}, "[]"],
)
def test_a_guest_can_neither_write_rules_nor_name_a_file(address, choice):
    assert fetch(address, "shelf/race/table", choice) == (400, {"type": "refused", "reason": "malformed"})
    assert [fetch(address, f"shelf/{name}/table", {})[0] for name in ("race.rules", "..%2Frace", "maze")] == [404] * 3
