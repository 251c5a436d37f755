"""If `check` passes a file, every command starts it: a command may refuse a file only for what `check` reports.

`python tests/cli/test_every_command_starts.py FIRST LAST`, with `tests` on PYTHONPATH, tries other seeds.
"""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from reference.generator import generate
from reference.generator.mutations import mutated
from support import thorough_beyond, write

from patamat import RulesError
from patamat.cli.application import application
from patamat.interpreter.lint import Request, check_files, playing

#: A game has started by the time that it meets one of these, and `check` only samples them.
IN_PLAY = {"run-time", "limit"}


def commands(folder):
    return [
        ["run", "--seed", "1", "--max-moves", "6"],
        ["export", "-o", folder / "page.html"],
        ["draw", "-o", folder / "board.svg"],
        ["rulebook", "--lang", "cs", "-o", folder / "rules.html"],
        ["simulate", "--games", "3", "--max-moves", "30", "--jobs", "1", "--html", folder / "report.html"],
        ["show"],
        ["perft", "2"],
    ]


def refusals(name, *arguments):
    """The codes for which the command refuses the file."""
    words, said = [name, *map(str, arguments)], io.StringIO()
    try:
        with redirect_stdout(said), redirect_stderr(said):
            status = application(words)(words, standalone_mode=False)
    except RulesError as error:
        return {found.code for found in error.diagnostics} - IN_PLAY
    excuses = ["nothing to draw", *(f"[{code}]" for code in IN_PLAY)]
    assert not status or any(excuse in said.getvalue() for excuse in excuses), f"{name}: {said.getvalue()}"
    return set()


def errors(path, house=(), play=False):
    (verdict,) = check_files([str(path)], Request(play, tuple(house)))
    return [found for found in verdict.diagnostics if found.severity == "error"]


def starts_if_it_passes(game, folder, settings):
    """False if it does not pass. `--static` passes all that `check` does, and is far quicker."""
    path, house = game.write(folder)
    if errors(path, house):
        return False
    for setting, (name, *rest) in product(settings, commands(folder)):
        if codes := refusals(name, path, *rest, *setting, *(f"--with={rule}" for rule in house)):
            assert codes & {found.code for found in errors(path, house, play=True)}, f"{name} {codes}\n{game}"
            return False
    return True


def try_seed(seed, folder):
    """An even seed gives a game as generated, for each number of players. An odd one gives a slip that passes."""
    game = generate(seed, having=["remarks", "house-rules"] if seed % 3 == 0 else ["remarks"])
    if seed % 2:
        slips = (mutated(game, 20 * seed + number) for number in range(20))
        return any(slip != game and starts_if_it_passes(slip, folder, [[]]) for slip in slips)
    options = [f"--option={name}={str(value).lower()}" for name, value in game.options.items()]
    return starts_if_it_passes(game, folder, [[f"--players={count}", *options] for count in game.player_counts])


@pytest.mark.parametrize("seed", thorough_beyond(range(3), range(12)))
def test_generated_games_and_slips_in_them(seed, tmp_path):
    assert try_seed(seed, tmp_path)


GAME = """
patamat: 1
seats: 2..3
options:
  deep: {{default: false}}
  wide: {{default: false}}
zones:
  hand: {{per: player}}
cards:
  plain:
    every: {{height: {heights}}}
turn:
  play: choose from moves
  stop: end game
moves:
  lay:
    pick one-card: cards in my hand
    let top: first of cards in my hand
    let bottom: last of cards in my hand
    reads: lay <one-card>-<top>-<bottom>
  wait: {{}}
"""


@pytest.mark.parametrize(
    ("heights", "play", "setting"),
    [
        ("1..52", False, "2 players"),
        ("1..(if wide then 52 else 4)", False, "3 players and `wide=true`"),
        ("1..(if wide and deep then 52 else 4)", True, "2 players and `deep=true` and `wide=true`"),
        ("1..(if wide and count of players is 2 then 52 else 4)", True, "2 players and `wide=true`"),
    ],
)
def test_a_move_with_too_many_spellings_is_refused_in_any_setting(heights, play, setting, tmp_path, monkeypatch):
    monkeypatch.setattr(playing, "EFFORT", 10_000)
    path = write(tmp_path, GAME.format(heights=heights))
    (error,) = errors(path, play=play)
    assert (error.code, error.notes[-1].says) == ("too-large", f"This shows with {setting}.")
    assert refusals("export", path, "-o", tmp_path / "page.html") == {"too-large"}


@pytest.mark.parametrize(
    ("look", "code"),
    [
        ("{background: ruzova}", "unknown-name"),
        ("{bakground: red}", "unknown-key"),
        ("{cards: {plane: {colour: red}}}", "unknown-name"),
    ],
)
@pytest.mark.parametrize("heading", ["extends: game", "part: true"])
def test_the_look_of_a_house_rule_or_a_part_is_checked(heading, look, code, tmp_path):
    is_part = "part" in heading
    game = write(tmp_path, GAME.format(heights="1..4") + "use: other\n" * is_part)
    other = write(tmp_path, f"patamat: 1\n{heading}\nlook: {look}\n", "other.rules")
    (error,) = errors(game if is_part else other)
    assert (error.code, error.file, error.span.line) == (code, str(other), 3)


if __name__ == "__main__":
    for seed in range(*map(int, sys.argv[1:])):
        with TemporaryDirectory() as folder:
            print(seed, "starts" if try_seed(seed, Path(folder)) else "is refused by check", flush=True)
