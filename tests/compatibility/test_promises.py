"""What a release has promised: its commands and flags, and that stored files go on meaning what they meant."""

import json
import re

import promised
import pytest
import typer.main
from support import ROOT, cli

import patamat
from patamat.cli.application import application
from patamat.dsl.merge.merger import merge
from patamat.interpreter.examples.suite import run_examples

FROZEN = ROOT / "tests" / "frozen"
ON_A_GAME = "--with --players --option"
SAMPLING = "--games --bot --seat --seed --max-moves --jobs --scheduler --csv --html --json --lang"
#: Add to this, and never take away.
PROMISED = {
    "run": f"{ON_A_GAME} --seat --name --lots --seed --moves --max-moves --save --resume --web --watch --lang --json",
    "replay": "--lang --json",
    "games": "--lang --json",
    "export": f"{ON_A_GAME} -o --output --lang",
    "serve": "--lan --host --port --url --data --lang",
    "new": "--extends",
    "check": f"{ON_A_GAME} --strict --static --format --jobs --json",
    "explain": "",
    "show": f"{ON_A_GAME} --changes",
    "why": f"{ON_A_GAME} --given --example --moves --lang",
    "what": f"{ON_A_GAME} --given --example --moves",
    "draw": f"{ON_A_GAME} -o --output",
    "rulebook": f"{ON_A_GAME} -o --output --lang --cut-outs",
    "simulate": f"{ON_A_GAME} {SAMPLING} --count --profile",
    "compare": f"{ON_A_GAME} {SAMPLING} --sweep --max-positions",
    "solve": f"{ON_A_GAME} --max-positions --max-memory --json --lang",
    "perft": f"{ON_A_GAME} --json",
    "lsp": "--stdio",
}


def test_the_commands_and_flags_are_those_promised_and_documented():
    commands = typer.main.get_command(application([])).commands
    flags = {
        name: {flag for each in command.params for flag in each.opts if flag[0] == "-"}
        for name, command in commands.items()
    }
    assert flags == {name: set(promised.split()) for name, promised in PROMISED.items()}
    rows = re.findall(r"^\| \[`(\w+).*\|(.*)\|$", (ROOT / "docs" / "commands.md").read_text(encoding="utf-8"), re.M)
    documented = {name: set(re.findall(r"`(.*?)`", own)) for name, own in rows}
    assert documented == {name: found - set(ON_A_GAME.split()) for name, found in flags.items()}


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["perft", "pig", "1"], 0),
        (["perft", "no-such-game", "1"], 1),
        (["perft", "pig", "1", "--players", "9"], 2),
        (["perft", "pig", "1", "--option", "speed=fast"], 2),
        (["perft", "pig", "1", "--no-such-flag"], 2),
    ],
)
def test_the_exit_status(arguments, status):
    done = cli(*arguments)
    assert done.returncode == status
    assert (bool(done.stdout), bool(done.stderr)) == (status == 0, status != 0)
    assert "Traceback" not in done.stderr


RELEASED = json.loads((FROZEN / "1" / "names.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("now", [promised.language, promised.shipped_names])
def test_no_word_key_code_or_name_is_taken_away(now):
    found = now()
    lost = {key: set(names) - set(found.get(key, ())) for key, names in RELEASED[now.__name__].items()}
    assert not {key: names for key, names in lost.items() if names}


def test_no_word_becomes_reserved():
    assert RELEASED["reserved"] == promised.RESERVED


def test_no_limit_becomes_tighter():
    for name, released in RELEASED["limits"].items():
        now = promised.LIMITS[name]
        # What `rolls of` remembers can be seen in play, so it may not change at all.
        assert now == released if name == "TALLY" else now <= released if name.endswith("_COST") else now >= released


RECORDED = json.loads((FROZEN / "1" / "games.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", RECORDED)
def test_a_frozen_rules_file_plays_as_it_did(name):
    recorded = RECORDED[name]
    state = patamat.load(FROZEN / "1" / name, players=recorded["players"]).start()
    for move, choices in recorded["moves"]:
        assert len(state.moves()) == choices
        state.play(move)
    assert (state.actor, state.scores, state.places) == tuple(recorded["end"])


@pytest.mark.parametrize("name", RECORDED)
def test_a_frozen_rules_file_still_passes_its_examples(name):
    report = run_examples(merge(str(FROZEN / "1" / name)))
    assert (report.diagnostics, report.count > 0) == ([], True)
