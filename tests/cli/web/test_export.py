"""`patamat export`, `run --web` and `run --watch`."""

import json
import os
import re
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

from playwright.sync_api import expect
from serving import started
from support import cli, write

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
    with started("run", *arguments, env=os.environ | {"BROWSER": "true"}) as (_, address):
        yield address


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


def test_watch_keeps_the_moves_that_a_slip_rules_out_and_shows_what_check_finds(page, tmp_path):
    write(tmp_path, RULES)
    house = "patamat: 1\nextends: game\n"
    with served(write(tmp_path, house, "house.rules"), "--watch") as address:
        page.goto(address)
        page.get_by_role("button", name="Play!").click()
        page.locator('[data-tap="c1"]').click()
        expect(page.locator(".mark")).to_have_count(2, timeout=60_000)
        example = "examples: {far: {legal: place b1, illegal: place a1}}\n"
        write(tmp_path, f"{house}replace: {{columns of grid: 2}}\n{example}", "house.rules")
        expect(page.locator("#page .notice")).to_contain_text("only 0 of the game's 1", timeout=60_000)
        expect(page.locator(".located", has_text="In the example `far`")).to_be_visible(timeout=60_000)
        write(tmp_path, f"{house}remove: stone\n", "house.rules")
        expect(page.locator(".faults b")).to_have_text("house.rules:3", timeout=60_000)
        write(tmp_path, house, "house.rules")
        expect(page.locator(".log")).to_contain_text("c1", timeout=60_000)
        other = page.context.new_page()  # the fixture's page may meet no failed request
        page.goto("about:blank")
        other.goto(address)
    expect(other.get_by_role("alert")).to_contain_text("The server has stopped", timeout=60_000)


def test_a_folder_becomes_a_shelf_of_pages_in_spite_of_a_faulty_file(page, tmp_path):
    (folder := tmp_path / "ours").mkdir()
    write(folder, RULES)
    write(folder, RULES.replace("free cells", "fre cells"), "broken.rules")
    write(folder, "patamat: 1\nextends: game\ntitle: Wide\nreplace: {columns of grid: 5}", "wide.rules")
    done = cli("export", folder, "-o", tmp_path / "site")
    assert (done.returncode, "broken.rules:9" in done.stderr) == (1, True)
    assert sorted(path.name for path in (tmp_path / "site").iterdir()) == ["game.html", "index.html", "wide.html"]
    page.goto((tmp_path / "site" / "index.html").as_uri())
    expect(page.locator(".located")).to_contain_text("broken.rules:9")
    expect(page.locator(".lid svg")).to_be_visible()
    page.get_by_role("link", name="First").click()
    page.get_by_role("link", name="Wide").click()
    page.get_by_role("button", name="Play!").click()
    expect(page.locator(".mark")).to_have_count(5, timeout=60_000)
