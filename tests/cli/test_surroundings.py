"""The commands under limits, with closed streams, and in other shells."""

import os
import re
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from support import cli, write

from patamat.dsl import wording

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs bash, ulimit and /proc")
PATAMAT = [sys.executable, "-m", "patamat"]


def in_bash(before, command, folder):
    script = f"{before}; {shlex.join(PATAMAT)} {command}"
    return subprocess.run(["bash", "-c", script], cwd=folder, input="", capture_output=True, text=True, timeout=120)


def test_the_version_tells_commits_apart():
    assert re.fullmatch(r"patamat \d+\.\d+\.\d+\+[0-9a-f]{10}\n", cli("--version").stdout)


@on_linux
@pytest.mark.parametrize(
    "command",
    [
        "run pig --seat p1=search:20 --seat p2=random --save a.json",
        "check tic-tac-toe pig --jobs 2",
        "simulate pig --games 100000 --jobs 1024",
        "perft pig 3",
        "explain",
    ],
)
def test_a_command_works_under_limits_with_its_streams_closed(command, tmp_path):
    done = in_bash("ulimit -v 4000000 -f 100", f"{command} >&- <&-", tmp_path)
    assert (done.returncode, done.stderr) == (0, "")


@on_linux
@pytest.mark.parametrize(
    ("before", "command", "says"),
    [
        ("ulimit -f 100", "export pig -o a.html", "patamat: cannot use `a.html`: File too large.\n"),
        ("true", "perft pig 1 > /dev/full", "patamat: cannot read or write: No space left on device.\n"),
    ],
)
def test_output_that_does_not_fit_gets_one_line(before, command, says, tmp_path):
    done = in_bash(f"unset PYTHONUNBUFFERED; {before}", command, tmp_path)
    assert (done.returncode, done.stderr, list(tmp_path.iterdir())) == (1, says, [])


@on_linux
@pytest.mark.parametrize(
    ("victim", "blow", "status"), [("worker", "SIGKILL", 1), ("parent", "SIGINT", 130), ("parent", "SIGKILL", -9)]
)
def test_a_check_ends_with_any_of_its_processes(victim, blow, status, tmp_path):
    for number in range(40):
        write(tmp_path, "patamat: 1\nextends: napij-se\n", f"{number}.rules")
    hears_ctrl_c = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    command = [*PATAMAT, "check", tmp_path, "--jobs", "2"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=hears_ctrl_c) as check:
        try:
            while not (workers := busy_descendants(check.pid)):
                assert check.poll() is None
                time.sleep(0.05)
            os.kill(workers[0] if victim == "worker" else check.pid, getattr(signal, blow))
            _, said = check.communicate(timeout=30)  # the pipe stays open for as long as any worker lives
        finally:
            check.kill()
    assert check.returncode == status and "Traceback" not in said
    assert ("a process was killed" in said) == (victim == "worker")


def busy_descendants(pid):
    """Those that have a second thread, as a worker has once it is set up."""
    children = map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())
    family = [each for child in children for each in (child, *busy_descendants(child))]
    return [each for each in family if len(os.listdir(f"/proc/{each}/task")) > 1]


def test_a_printed_command_has_the_quotes_that_every_shell_knows(monkeypatch):
    words = ["run", "má hra.rules", "--option", "aim=3", "--moves", "roll 6, enter", "it's"]
    assert wording.command_line(words) == """run "má hra.rules" --option aim=3 --moves "roll 6, enter" "it's\""""
    monkeypatch.setattr(wording, "os", SimpleNamespace(name="nt"))
    assert wording.command_line([r"C:\hry\a.rules", r"C:\moje hry\a!"]) == r'C:\hry\a.rules "C:\moje hry\a!"'


@on_linux
def test_a_strangers_words_stay_words_in_a_printed_command():
    words = ["$(echo x)", "`echo x`", 'a"b', "a\\", "a;b", "*", "~", "", "a'$b"]
    said = subprocess.check_output(["bash", "-c", f"printf '%s\\n' {wording.command_line(words)}"], text=True)
    assert said.splitlines() == words
