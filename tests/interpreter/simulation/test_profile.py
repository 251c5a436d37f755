"""`simulate --profile` points at work that was planted."""

import json

import pytest
from support import cli, write

import patamat
from patamat.interpreter.simulation.profile import profile
from patamat.interpreter.simulation.tally import Plan, Player

GAME = """
    patamat: 1
    seats: 2
    variables:
      total: {begins: 0}
      spare: {begins: 0}
    define:
      lowest-first: first of (total..60 sorted by 0 - it)
      plus-one: lowest-first + 1
    turn:
      play: choose from moves
      finish: win if total is more than 20
    moves:
      add: {pick n: 1..3, do: add n to total}
    rules:
      cheap: {after: add, do: set spare to total}
      dear: {after: add, do: set spare to plus-one}
"""


def test_the_dear_rule_and_its_definitions_come_first(tmp_path):
    game, plan = patamat.load(write(tmp_path, GAME)), Plan(50, (Player(), Player()))
    found = profile(game, plan)
    dearest, definitions = found.parts[0], {cost.name: cost for cost in found.definitions}
    assert (dearest.kind, dearest.name, dearest.line, dearest.activity) == ("rule", "dear", 16, "sorting")
    assert dearest.share > 0.9
    assert definitions["lowest-first"].own_share > 0.9 > 0.01 > definitions["plus-one"].own_share
    assert definitions["plus-one"].share >= definitions["lowest-first"].share
    assert found.engine + sum(cost.share for cost in found.parts) == pytest.approx(1)
    assert profile(game, plan) == found


def test_the_command_adds_it_to_the_same_figures(tmp_path):
    call = "simulate", write(tmp_path, GAME), "--games", 20
    plain, profiled = (json.loads(cli(*call, "--json", *more).stdout) for more in ([], ["--profile"]))
    assert profiled.pop("profile")["parts"][0]["name"] == "dear"
    assert profiled | {"seconds": 0} == plain | {"seconds": 0}
    assert "lowest-first  game.rules:7  sorting" in cli(*call, "--profile", "--lang", "en").stdout
