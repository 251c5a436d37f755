"""`patamat export`, `run --web` and `run --watch`."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

from playwright.sync_api import expect
from support import ROOT, cli, write

from patamat.cli.web.settings import MOST_SETTINGS, settings_of
from patamat.dsl.merge.merger import merge

RULES = """
    patamat: 1
    title: First
    seats: 1..2
    grid: {columns: 3, rows: 1}
    pieces: {stone: {per: player, copies: 3}}
    turn: {play: choose from moves}
    moves:
      place:
        pick target: free cells
        do: put my stone on target
"""


def data_of(path):
    return json.loads(re.search('id="data">(.*?)</script>', path.read_text(encoding="utf-8"))[1])


@contextmanager
def served(*arguments):
    command = [sys.executable, "-m", "patamat", "run", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    interruptible = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen(command, cwd=ROOT, env=os.environ | {"BROWSER": "true"}, **pipes, **interruptible) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.send_signal(signal.SIGINT)
            _, errors = server.communicate(timeout=60)
    assert server.returncode == 0
    assert "Traceback" not in errors


def test_export_holds_every_setting_and_no_folder_name(tmp_path):
    rules = write(tmp_path, RULES)
    assert cli("export", rules, "--players", 2, cwd=tmp_path).stdout == "game.html\n"
    assert [setting["seats"] for setting in data_of(tmp_path / "game.html")["settings"]] == [["p1", "p2"], ["p1"]]
    assert tmp_path.name not in (tmp_path / "game.html").read_text(encoding="utf-8")


def test_export_overwrites_its_own_page_but_no_other_file(tmp_path):
    rules, output = write(tmp_path, RULES), tmp_path / "out.html"
    assert cli("export", rules, "-o", output).returncode == 0
    assert cli("export", rules, "-o", output, "--lang", "cs").returncode == 0
    assert data_of(output)["language"] == "cs"
    refused = cli("export", rules, "-o", rules)
    assert (refused.returncode, rules.read_text().splitlines()[0]) == (1, "patamat: 1")


def test_a_faulty_game_is_not_exported(tmp_path):
    done = cli("export", write(tmp_path, RULES.replace("free cells", "fre cells")), cwd=tmp_path)
    assert (done.returncode, list(tmp_path.glob("*.html"))) == (1, [])
    assert "game.rules:9" in done.stderr


def test_beyond_the_cap_the_nearest_settings_are_kept(tmp_path):
    options = ", ".join(f"o{number}: {{default: false}}" for number in range(40))
    settings = settings_of(merge(str(write(tmp_path, f"{RULES}    options: {{{options}}}\n"))), 2, {"o39": True})
    chosen = [{name for name, it in each.world.options.items() if it.value} for each in settings.checked_games]
    assert (len(chosen), settings.is_complete) == (MOST_SETTINGS, False)
    assert chosen[:4] == [{"o39"}, {"o39"}, {"o0", "o39"}, {"o0", "o39"}]


def test_the_server_gives_the_page_and_nothing_else(tmp_path):
    with served(write(tmp_path, RULES), "--web") as address:

        def status(path, **headers):
            connection = HTTPConnection(urlsplit(address).netloc, timeout=60)
            connection.request("GET", path, headers=headers)
            return connection.getresponse().status

        assert urlsplit(address).hostname == "127.0.0.1"
        assert [status("/"), status("/pyproject.toml"), status("/", Host="other.invalid")] == [200, 404, 403]


def test_an_unknown_seat_is_a_wrong_call():
    done = cli("run", "pig", "--web", "--seat", "red=human")
    assert done.returncode == 2
    assert "no seat `red`" in done.stderr


def test_watch_shows_a_fault_and_then_the_mended_game_where_it_was(page, tmp_path):
    with served(write(tmp_path, RULES), "--watch") as address:
        page.goto(address)
        page.get_by_role("button", name="Play!").click()
        page.locator('[data-tap="b1"]').click()
        expect(page.locator(".mark")).to_have_count(2, timeout=60_000)
        write(tmp_path, RULES.replace("free cells", "fre cells"))
        expect(page.locator(".faults mark")).to_have_text("fre", timeout=60_000)
        write(tmp_path, RULES.replace("First", "Second").replace("columns: 3", "columns: 5"))
        expect(page).to_have_title("Second", timeout=60_000)
        expect(page.locator(".mark")).to_have_count(4, timeout=60_000)
        page.goto("about:blank")
