"""The page, as a family uses it."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support import BOX, CLASSICS, GAMES, ONE_SCORE, cli, game, thorough_beyond, write

import patamat
from patamat.cli.web.page import page_of
from patamat.cli.web.settings import settings_of
from patamat.dsl.merge.merger import merge
from patamat.interpreter.play import saves

HERE = Path(__file__).parent
TAP_ON = (HERE / "tap_on.js").read_text(encoding="utf-8").rstrip(";\n")
SECRETS = str(HERE / "secrets.rules")
OTHERS = [str(path) for path in sorted(GAMES.glob("examples/*.rules"))] + [SECRETS]
#: Random taps finish these games too slowly.
LONG = ("napij-se", "uklid", "zavody", "chess", "go", "quoridor", "gin-rummy", "hex", "breakthrough", "reversi")
expect.set_options(timeout=60_000)


def sit_down(page, address, speed="No waiting", **players):
    page.goto(address)
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name=speed).click()
    for seat, player in players.items():
        page.select_option(f"select[name={seat}]", player)
    page.get_by_role("button", name="Play!").click()


def tap_on(page, most):
    return page.evaluate(TAP_ON, {"most": most, "seed": 7})


def tap(page, words):
    page.locator(f'[data-tap="{words}"]:not([data-aside])').click()


def kept(page):
    """The save that a reload would go on from, as the terminal reads it."""
    text = page.evaluate("Object.entries(localStorage).find(([key]) => key.startsWith('patamat:game:'))[1]")
    return saves.loads(text.encode())


def open_save(page, content):
    page.get_by_role("button", name="Menu").click()
    with page.expect_file_chooser() as chooser:
        page.locator("dialog").get_by_role("button", name="Open a saved game").click()
    chooser.value.set_files({"name": "save.json", "mimeType": "application/json", "buffer": content.encode()})


@pytest.mark.parametrize("name", thorough_beyond(BOX, [*BOX, *CLASSICS, *OTHERS], lambda name: Path(name).stem))
def test_every_game_is_played_by_tapping(page, export, name):
    played = game(name)
    page.add_init_script("localStorage.setItem('patamat:speed', 'instant')")
    page.goto(export(played, seats=dict.fromkeys(played.players, "greedy") | {played.players[0]: "human"}))
    page.get_by_role("button", name="Play!").click()
    most = 16 if name in (*LONG, *OTHERS) else 1000
    taps = tap_on(page, most)

    state = kept(page).state()
    assert taps > 0
    assert state.over or taps == most < 1000
    if state.over:
        expect(page.locator(".result li")).to_have_count(len(played.players))
        expect(page.locator(".result li", has_text="🥇")).to_have_count(list(state.places.values()).count(1))


def test_a_piece_is_tapped_and_then_its_marked_target(page, export):
    played = game("clovece")
    sit_down(page, export(played), speed="Fast")
    page.emulate_media(reduced_motion="no-preference")
    moves = ["roll 6", "enter", "roll 2", "move t1", "roll 1", "roll 1", "roll 1", "roll 6"]
    open_save(page, saves.dumps(saves.Save(played, 1, {"red": "human", "green": "human"}, moves)))
    expect(page.locator(".mark")).to_have_count(2)
    tap(page, "yard of red")
    expect(page.locator(".mark:has(.ghost)")).to_have_attribute("data-tap", "t1")
    page.locator('[data-tap="t3"]').click()  # a change of mind
    tap(page, "t9")
    expect(page.locator(".log")).to_contain_text("from 3 to 9")
    expect(page.get_by_role("button", name="Roll!")).to_be_visible()
    expect(page.locator(".flyer, .travelling")).to_have_count(0)
    assert kept(page).moves == [*moves, "move t3"]


def test_a_tap_anywhere_in_a_column_drops_a_disc(page, export):
    sit_down(page, export(game("connect-four")), p2="human")
    expect(page.locator(".mark")).to_have_count(7)
    top = page.locator('[data-cell="d6"]').bounding_box()
    page.mouse.click(top["x"] + top["width"] / 2, top["y"] + top["height"] / 2)
    expect(page.locator('[data-tap="d2"]')).to_be_visible()
    assert kept(page).moves == ["drop d"]


def test_the_keyboard_plays(page, export):
    sit_down(page, export(game("tic-tac-toe")), p2="human")
    expect(page.locator(".mark")).to_have_count(9)
    for key in ("ArrowUp", "ArrowUp", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".mark")).to_have_count(8)
    page.keyboard.press("Space")
    expect(page.locator(".mark")).to_have_count(7)
    assert kept(page).moves == ["place b2", "place a1"]


def test_undo_and_reload_do_not_roll_anew(page, export):
    sit_down(page, export(game("pig"), seed=None), p2="greedy")
    tap(page, "roll")
    tap_on(page, 0)
    before = kept(page)
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    page.reload()
    assert (kept(page).moves, kept(page).seed) == ([], before.seed)
    tap(page, "roll")
    tap_on(page, 0)
    page.reload()
    expect(page.locator(".log")).to_contain_text(f"rolls {before.moves[1][-1]}")
    assert kept(page).moves == before.moves


def test_a_hand_is_shown_only_after_the_device_is_passed(page, export):
    played = game("domino")
    sit_down(page, export(played), p2="human")
    seats = set()
    for _ in range(4):
        expect(page.locator(".tray")).to_contain_text("Pass the device")
        state = kept(page).state()
        hands = {
            seat: [each["card"] for each in state.view(seat)["zones"][f"hand of {seat}"]] for seat in played.players
        }

        def drawn(tiles):
            shown = page.locator(".table").evaluate("(table) => table.outerHTML")
            return [tile for tile in tiles if re.search(rf"\b{tile}\b", shown)]

        assert drawn(hands["p1"] + hands["p2"]) == []
        tap(page, "pass")
        expect(page.locator(".hands .heap")).to_have_count(len(hands[state.actor]))
        assert drawn(hands["p1"] + hands["p2"]) == hands[state.actor]
        seats.add(state.actor)
        while page.locator(".table").get_attribute("data-prompt") == "choose":
            tap_on(page, 1)
    assert seats == {"p1", "p2"}


def test_the_page_answers_while_a_bot_thinks(page, export):
    sit_down(page, export(game("hex"), seats={"p1": "human", "p2": "search:9000000"}))
    tap(page, "f6")
    expect(page.locator(".tray")).to_contain_text("is playing")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".mark")).to_have_count(121)
    tap(page, "a1")
    expect(page.locator(".log")).to_contain_text("a1")


def test_a_hint_marks_the_winning_move(page, export):
    sit_down(page, export(game("tic-tac-toe")), p2="human")
    for cell in ("a1", "a2", "b1", "b2"):
        tap(page, cell)
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("[data-hinted]")).to_have_attribute("data-tap", "c1")


def test_the_terminal_opens_the_file_that_the_page_saves(page, export, tmp_path):
    sit_down(page, export(game("vylet")))
    tap_on(page, 5)
    page.get_by_role("button", name="Menu").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save to a file").click()
    download.value.save_as(tmp_path / "save.json")
    moves = json.loads(cli("replay", tmp_path / "save.json", "--json").stdout)["moves"]
    assert len(moves) >= 5
    assert moves == kept(page).moves


def test_a_bad_save_is_refused_and_the_game_goes_on(page, export):
    played = game("tic-tac-toe")
    sit_down(page, export(played), p2="human")
    tap(page, "b2")
    good = saves.dumps(saves.Save(played, 1, {"p1": "human", "p2": "human"}, ["place a1"]))
    changed = lambda **fields: json.dumps(json.loads(good) | fields)  # noqa: E731
    for content, message in [
        ("null", "not a saved game"),
        (good[:100], "damaged"),
        (changed(seed=-1), "damaged"),
        (changed(seats={"p1": "human"}), "damaged"),
        (changed(version=2), "newer"),
        (changed(players=3), "players and options"),
        (changed(moves=["place a1", "place a1"]), "not legal"),
        (saves.dumps(saves.Save(game("pig"), 1, {"p1": "human", "p2": "human"})), "other rules"),
    ]:
        open_save(page, content)
        expect(page.locator("dialog:not(:has(.menu))")).to_contain_text(message)
        page.keyboard.press("Escape")
    assert kept(page).moves == ["place b2"]


def test_players_options_and_language_are_chosen_in_the_page(page, tmp_path):
    (path := tmp_path / "uklid.html").write_text(page_of(settings_of(merge("uklid"))), encoding="utf-8")
    page.goto(path.as_uri())
    page.get_by_role("button", name="3", exact=True).click()
    expect(page.locator("[name=two_colours]")).to_be_disabled()
    page.get_by_role("button", name="2", exact=True).click()
    page.locator("[name=two_colours]").click()
    page.get_by_role("button", name="Čeština").click()
    expect(page).to_have_title("Velký úklid")
    page.get_by_role("button", name="Hrát!").click()
    expect(page.get_by_role("button", name="Hoď!")).to_be_visible()
    world = kept(page).game._checked.world
    assert (len(world.seats), world.options["two_colours"].value) == (2, True)


def test_the_game_plays_where_nothing_can_be_kept(page, export):
    page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw new Error('denied'); } })")
    sit_down(page, export(game("tic-tac-toe")), p2="human")
    tap(page, "b2")
    expect(page.locator(".mark")).to_have_count(8)
    expect(page.locator(".notice")).to_contain_text("cannot keep")


def test_a_fault_in_play_is_explained_and_can_be_undone(page, export, tmp_path):
    rules = """
        patamat: 1
        seats: 1
        variables: {notes: {holds: 1}}
        turn: {play: choose from moves}
        moves: {note: {do: add 1 to notes}}
    """
    sit_down(page, export(patamat.load(write(tmp_path, rules))))
    tap(page, "note")
    expect(page.locator(".log")).to_contain_text("note")
    tap(page, "note")
    expect(page.locator(".fault")).to_contain_text("game.rules:5: In the move `note`")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator('[data-tap="note"]')).to_be_visible()


def test_a_strangers_text_stays_text(page, export, tmp_path):
    text = "</title></script><!--<script>alert(1)</script><img src=x onerror=alert(1)> {player} $& &amp;"
    rules = """
        patamat: 1
        title: "TEXT"
        text: "TEXT"
        seats: {1: [constructor]}
        options: {valueOf: {default: true, title: "TEXT", text: "TEXT"}}
        grid: {columns: 2, rows: 1}
        pieces: {toString: {per: player, begins: a1, title: "TEXT"}}
        turn: {play: choose from moves}
        moves:
          go: {title: "TEXT", pick piece: my toString, pick target: free cells}
        rules:
          won: {title: "TEXT", text: "TEXT", after: go, do: win}
        look:
          cells: {b1: {title: "TEXT", glyph: "<b>"}}
          seats: {constructor: {title: "TEXT"}}
    """.replace("TEXT", text)
    address = export(patamat.load(write(tmp_path, rules)))
    sit_down(page, address)
    tap_on(page, 5)
    page.get_by_role("button", name="Rules").click()
    expect(page).to_have_title(text)
    for part in ("h1", ".result", ".log", "dialog"):
        expect(page.locator(part)).to_contain_text(text)
    expect(page.locator("img")).to_have_count(0)
    expect(page.locator("script")).to_have_count(3)


def test_the_policy_lets_no_other_script_run(browser, export):
    page = browser.new_page()
    page.goto(export(game("pig")))
    add = "document.body.append(Object.assign(document.createElement('script'), {text: 'window.ran = true'}))"
    assert page.evaluate(f"() => {{ {add}; return 'ran' in window; }}") is False
    page.close()


def test_in_the_maze_one_tap_steps_and_the_same_cell_can_still_be_turned(page, export):
    sit_down(page, export(game("uklid"), seed=3))
    tap(page, "roll")
    tap(page, "c1")
    expect(page.locator(".log")).to_contain_text("Red steps to c1")
    page.get_by_role("button", name="Undo").click()
    tap(page, "turn")
    tap(page, "c1")
    expect(page.locator(".tray button[data-tap]")).to_have_count(3)


def test_a_game_that_the_first_release_kept_in_the_browser_goes_on(page, export):
    frozen = HERE.parents[1] / "frozen" / "1"
    stored = json.loads((frozen / "page-storage.json").read_text(encoding="utf-8"))
    moves = next(json.loads(text)["moves"] for key, text in stored.items() if ":game:" in key)
    page.add_init_script(f"Object.assign(localStorage, {json.dumps(stored)})")
    page.goto(export(patamat.load(frozen / "clovece.rules")))
    assert tap_on(page, 3) == 3
    assert kept(page).moves[: len(moves)] == moves != kept(page).moves


@pytest.mark.parametrize("player", ["search:easy", "search:007"])
def test_the_page_opens_any_seat_that_the_terminal_does(page, export, player):
    played = game("tic-tac-toe")
    save = saves.Save(played, 1, {"p1": "human", "p2": player}, ["place  a1"])
    sit_down(page, export(played))
    open_save(page, saves.dumps(save))
    expect(page.locator(".mark")).to_have_count(7)
    assert kept(page).moves == ["place a1", saves.player_for(player, 1).choose(save.state())]


def test_a_seat_with_no_score_is_shown_none(page, export, tmp_path):
    sit_down(page, export(patamat.load(write(tmp_path, ONE_SCORE))))
    tap(page, "a")
    expect(page.locator(".result b")).to_have_text(["-5"])
    expect(page.locator(".score")).to_have_count(1)


def test_several_cards_are_tapped_in_any_order_and_an_amount_is_slid_to(page, export, tmp_path):
    rules = """
        patamat: 1
        seats: 1
        zones: {hand: {per: player}, pile: {}}
        cards: {card: {begins: hand of p1, reads: <rank><suit>, every: {suit: [C, H], rank: 1..4}}}
        turn: {play: choose from moves, stake: choose from stakes}
        moves: {lay: {pick 2..3 part: cards in my hand, do: send part to pile}}
        menus: {stakes: {bet: {pick amount: 5000..900000 by 5000}}}
    """
    sit_down(page, export(patamat.load(write(tmp_path, rules))))
    for card in ("3H", "2C", "4C", "2C", "1C"):  # the second tap on 2C puts it back
        tap(page, card)
    expect(page.locator("[data-tap][data-held]")).to_have_count(3)
    expect(page.locator("[data-tap]:not([data-held])")).to_have_count(1)
    tap(page, "lay")
    page.get_by_role("slider").fill("40")
    page.get_by_role("button", name="More", exact=True).click()
    tap(page, "210000")
    expect(page.locator('[data-tap="2C"]')).to_be_visible()
    moves = [event["move"] for event in kept(page).state().history("p1") if event["event"] == "move"]
    assert moves == ["lay 1C+4C+3H", "bet 210000"]
