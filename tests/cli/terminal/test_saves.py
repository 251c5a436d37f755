"""A save outlives its rules files, and no accident costs more than the last move."""

import json
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pexpect
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT, game, write

from patamat.cli.files import write_atomically
from patamat.interpreter.play import saves
from patamat.interpreter.play.game import chance_move

#: Written by version 1. Never write it anew: it stands for the saves that people have.
FROZEN = Path(__file__).parents[2] / "frozen" / "1" / "save.json"
RECORD = json.loads(FROZEN.read_text(encoding="utf-8"))


def moves_in(path):
    return list(saves.read(path).moves)


@pytest.fixture
def endless(tmp_path):
    """Random bots in the maze, who will save many thousands of times, and their file."""
    path = tmp_path / "save.json"
    call = ["run", "uklid", "--seat", "red=random", "--seat", "green=random", "--seed", "1", "--save", path, "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-m", "patamat", *call], cwd=ROOT, **pipes) as child:
        while child.poll() is None and not path.exists():
            time.sleep(0.01)
        yield child, path
        child.kill()


def test_a_version_1_save_opens_and_its_dice_fall_as_they_did(run):
    assert json.loads(run("replay", FROZEN, "--json").stdout)["places"] == {"red": 2, "green": 2, "blue": 1}
    save = saves.read(FROZEN)
    state = save.game.start()
    for move in save.moves:
        assert state.actor != "chance" or chance_move(state, save.seed) == move
        state.play(move)


def test_a_save_plays_on_as_the_whole_game_would_after_its_rules_are_gone(run, tmp_path):
    files = [write(tmp_path, file["text"], file["name"]) for file in RECORD["rules"]["files"]]
    call = ["run", "race.rules", "--with", "again.rules", "--option", "bump=true", "--seed", 3]
    whole = json.loads(run(*call, "--json", cwd=tmp_path).stdout)
    run(*call, "--save", "half.json", "--max-moves", 5, cwd=tmp_path)
    assert moves_in(tmp_path / "half.json") == whole["moves"][:5]
    files[0].write_text("broken")
    files[1].unlink()
    assert json.loads(run("run", "--resume", "half.json", "--json", cwd=tmp_path).stdout) == whole
    assert json.loads(run("replay", "half.json", "--json", cwd=tmp_path).stdout) == whole
    assert str(tmp_path) not in (tmp_path / "half.json").read_text(encoding="utf-8")


def changed(**keys):
    return json.dumps(RECORD | keys).encode()


DAMAGE = {
    "it is empty": b"",
    "cut short": FROZEN.read_bytes()[:300],
    "not a saved game": b"[1, 2]",
    "not JSON": b"\xff\xfe\x00",
    "JSON that I can read": b"[" * 100_000,
    "version 2": changed(version=2),
    "`seed` must be a whole number": changed(seed=True),
    "`seed` must be from": changed(seed=-1),
    "move 2, `move s7`, is not legal": changed(moves=["roll 1", "move s7"]),
    "`seats` must name": changed(seats={"red": "human"}),
    "not `ghost`": changed(seats=RECORD["seats"] | {"red": "ghost"}),
    "not 7": changed(players=7),
    "no option `fly`": changed(options={"fly": True}),
    "a file that it does not hold": changed(rules=RECORD["rules"] | {"game": 9}),
    "does not hold `clovece`": changed(
        rules={"game": 0, "house": [], "files": [{"name": "a", "text": "patamat: 1\nextends: clovece", "links": {}}]}
    ),
}


@pytest.mark.parametrize("said", DAMAGE)
def test_damage_is_named(said):
    with pytest.raises(saves.DamagedSave, match=said):
        saves.loads(DAMAGE[said]).state()


def test_a_damaged_save_is_left_untouched(run, tmp_path):
    path = tmp_path / "save.json"
    path.write_bytes(DAMAGE["cut short"])
    done = run("run", "--resume", path)
    assert (done.returncode, done.stdout, path.read_bytes()) == (1, "", DAMAGE["cut short"])
    assert re.fullmatch(r"patamat: cannot open .*save.json`: it is cut short .* line \d+, column \d+\.\n", done.stderr)


JUNK = st.sampled_from([None, True, -1, 1, 10**30, 1.5, "", "\ud800", "\0", [], [None], [[]], {}, {"a": []}])


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.data())
def test_any_value_anywhere_is_opened_or_refused(data):
    record = parent = json.loads(changed())
    while True:
        key = data.draw(st.sampled_from(list(parent) if isinstance(parent, dict) else range(len(parent))))
        if not (isinstance(parent[key], dict | list) and parent[key] and data.draw(st.integers(0, 4))):
            break
        parent = parent[key]
    parent[key] = data.draw(JUNK)
    try:
        save = saves.loads(json.dumps(record).encode())
        assert save.state()._past.moves == len(record["moves"])
    except saves.DamagedSave as error:
        assert str(error)


@pytest.mark.parametrize("content", ["my essay", json.dumps(RECORD)])
def test_an_unrelated_file_is_not_overwritten(run, tmp_path, content):
    path = write(tmp_path, content, "taken")
    done = run("run", "pig", "--save", path)
    assert (done.returncode, path.read_text()) == (1, content)
    assert "holds something else" in done.stderr


def test_a_game_of_bots_is_replaced_but_not_a_persons(run, tmp_path):
    call = ["run", "pig", "--save", tmp_path / "pig.json"]
    assert [run(*call, *more).returncode for more in ([], ["--seat", "p1=human"], [])] == [0, 0, 1]


@pytest.mark.parametrize(("answer", "is_kept"), [("", True), ("y", False)])
def test_at_a_terminal_the_user_is_asked(tmp_path, spawn, answer, is_kept):
    path = write(tmp_path, "my essay", "taken")
    child = spawn("run", "pig", "--seat", "p1=greedy", "--save", path)
    child.expect_exact("[y/N]")
    child.sendline(answer)
    child.expect(pexpect.EOF)
    assert (path.read_text() == "my essay") == is_kept


@pytest.mark.parametrize(("accident", "status"), [("sendintr", 130), ("sendeof", 0), ("kill", None)])
def test_an_accident_at_the_prompt_loses_nothing(tmp_path, spawn, accident, status):
    path = tmp_path / "save.json"
    child = spawn("run", "tic-tac-toe", "--seat", "p1=human", "--seat", "p2=human", "--save", path)
    for typed in ("a1", "b2"):
        child.expect_exact("> ")
        child.sendline(typed)
    child.expect_exact("> ")
    getattr(child, accident)(*[signal.SIGKILL] * (accident == "kill"))
    child.expect(pexpect.EOF)
    child.close()
    assert child.exitstatus == status
    assert [move[-2:] for move in moves_in(path)] == ["a1", "b2"]
    assert "Traceback" not in child.before
    assert accident == "kill" or "--resume" in child.before


def test_a_save_is_whole_whenever_it_is_read_or_the_game_is_killed(endless):
    (child, path), lengths = endless, set()
    while len(lengths) < 30 and child.poll() is None:
        lengths.add(len(json.loads(path.read_bytes())["moves"]))
        time.sleep(0.002)
    child.kill()
    assert child.wait() == -signal.SIGKILL
    assert saves.read(path).state()._past.moves >= max(lengths)


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
def test_a_full_disk_stops_the_bots_and_keeps_the_last_save(endless):
    import resource

    child, path = endless
    room = path.stat().st_size + 500
    resource.prlimit(child.pid, resource.RLIMIT_FSIZE, (room, room))  # to the program, this is a full disk
    assert re.fullmatch("patamat: cannot use .*save.json`: .*\n", child.communicate()[1])
    assert child.returncode == 1
    assert len(moves_in(path)) > 5
    assert list(path.parent.iterdir()) == [path]


def test_a_full_disk_lets_a_person_save_elsewhere(tmp_path, sit, monkeypatch):
    full, other = tmp_path / "full.json", tmp_path / "other.json"

    def write_unless_full(path, text):
        if path == full and json.loads(text)["moves"]:
            raise OSError(28, "No space left on device")
        write_atomically(path, text)

    monkeypatch.setattr("patamat.cli.terminal.save_file.write_atomically", write_unless_full)
    shown = sit(game("tic-tac-toe"), ["b2", "", other], path=full)
    assert " ".join("".join(shown.screens).split()).count("No space left on device") == 2
    assert (moves_in(full), len(moves_in(other))) == ([], 2)


def test_writing_keeps_a_link_and_the_files_mode(tmp_path):
    real, link = write(tmp_path, "old", "real"), tmp_path / "link"
    real.chmod(0o600)
    link.symlink_to(real)
    write_atomically(link, "new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "new", 0o600)


def test_of_two_runs_on_one_save_the_later_to_write_leaves_it_alone(tmp_path, spawn, run):
    path = tmp_path / "save.json"
    older = spawn("run", "tic-tac-toe", "--seat", "p1=human", "--seat", "p2=human", "--save", path)
    older.expect_exact("> ")
    run("run", "--resume", path, "--moves", "place a1, place b2")
    older.sendline("c3")
    older.expect_exact("Something else has written")
    older.sendline(str(tmp_path / "other.json"))
    older.expect_exact("noughts> ")
    assert (moves_in(path), moves_in(tmp_path / "other.json")) == (["place a1", "place b2"], ["place c3"])
