"""No slip of the finger loses a game or shows a hand."""

import json

import pytest
from playwright.sync_api import expect
from support import game

from patamat.interpreter.play import saves

expect.set_options(timeout=60_000)
PEOPLE = {"p1": "human", "p2": "human"}


@pytest.fixture
def sit(page, export):
    def sit(name, **details):
        """By the menu: after an init script has used a file's storage, Chromium now and then loses it at a reload."""
        page.goto(export(game(name), **{"seats": PEOPLE} | details))
        for button in ("Menu", "No waiting", "Play!"):
            press(page, button)

    return sit


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def middle(page, words):
    box = page.locator(f'[data-tap="{words}"]').bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def kept(page):
    return json.loads(page.evaluate("Object.entries(localStorage).find(([key]) => key.includes(':game:'))[1]"))


def tap_twice(page, first, second, between):
    """Two taps that are 100 ms apart by their own time stamps, however slow the machine is."""
    session, now = page.context.new_cdp_session(page), page.evaluate("Date.now() / 1000")
    for (x, y), time in ((first, now), (second, now + 0.1)):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1, "timestamp": time}
            session.send("Input.dispatchMouseEvent", event)
        between()


def test_a_double_tap_does_not_move_for_the_next_person(page, sit):
    sit("connect-four")
    point = middle(page, "d1")
    tap_twice(page, point, point, expect(page.locator('[data-tap="d2"]')).to_be_visible)
    page.locator('[data-tap="a1"]').click()
    expect(page.locator('[data-tap="a2"]')).to_be_visible()
    assert kept(page)["moves"] == ["drop d", "drop a"]


def test_a_quick_tap_on_another_tile_is_not_lost(page, export):
    page.goto(export(game("pexeso"), seats=PEOPLE))
    press(page, "Play!")
    expect(page.locator('[data-tap="a1"]')).to_be_visible()
    tap_twice(page, middle(page, "a1"), middle(page, "c2"), lambda: None)
    expect(page.locator(".log")).to_contain_text("c2")


def test_new_game_asks_first_and_the_old_one_can_be_had_back(page, sit):
    sit("tic-tac-toe")
    page.locator('[data-tap="b2"]').click()
    for name in ("Menu", "New game", "Play!", "No"):
        press(page, name)
    assert kept(page)["moves"] == ["place b2"]
    for name in ("Play!", "Begin a new game"):
        press(page, name)
    expect(page.locator(".mark")).to_have_count(9)
    for name in ("Menu", "Back to the game before this one"):
        press(page, name)
    expect(page.locator(".mark")).to_have_count(8)


def test_an_older_tab_gives_way(page, sit):
    sit("tic-tac-toe")
    expect(page.locator(".mark")).to_have_count(9)
    newer = page.context.new_page()
    newer.goto(page.url)
    newer.locator('[data-tap="b2"]').click()
    expect(page.locator("main")).to_contain_text("another tab")
    press(page, "Play on here")
    page.locator('[data-tap="a1"]').click()
    expect(newer.locator("main")).to_contain_text("another tab")
    assert kept(page)["moves"] == ["place b2", "place a1"]


def test_a_long_undo_asks_first_and_can_be_redone(page, sit):
    played = game("clovece")
    sit("clovece", seats={})
    # Green is the person, and has had nothing to choose since its pawn was captured.
    moves = [*["roll 1"] * 3, "roll 6", "enter", "roll 1", "move t21", "roll 6", "enter"]
    for roll, start in ((6, 1), (6, 7), (6, 13), (3, 19)):
        moves += [f"roll {roll}", f"move t{start}"]
    for start in (22, 23):
        moves += ["roll 1", "roll 1", f"move t{start}"]
    save = saves.dumps(saves.Save(played, 1, {"red": "greedy", "green": "human"}, moves))
    expect(page.get_by_role("button", name="Roll!")).to_be_visible()
    page.evaluate(
        "(save) => localStorage[Object.keys(localStorage).find((key) => key.includes(':game:'))] = save", save
    )
    page.reload()
    press(page, "Undo")
    expect(page.locator("dialog")).to_contain_text("6 turns ago")
    assert kept(page)["moves"] == moves
    press(page, "Take them back")
    expect(page.get_by_role("button", name="Redo")).to_be_visible()
    assert kept(page)["moves"] == moves[:6]
    press(page, "Redo")
    expect(page.get_by_role("button", name="Redo")).to_be_hidden()
    assert kept(page)["moves"] == moves


def test_names_stay_text_and_go_with_their_players_when_lots_are_drawn(page, export):
    page.add_init_script("Math.random = () => 0.9")
    page.goto(export(game("tic-tac-toe"), seats={"p1": "greedy", "p2": "human"}))
    page.get_by_role("textbox").last.fill("<img src=x> Eva")
    press(page, "🎲 Draw lots for who begins")
    expect(page.get_by_role("textbox").first).to_have_value("<img src=x> Eva")
    press(page, "Play!")
    page.locator('[data-tap="b2"]').click()
    expect(page.locator(".log")).to_contain_text("b2")
    page.reload()
    expect(page.locator(".log")).to_contain_text("<img src=x> Eva")
    save = saves.loads(json.dumps(kept(page)).encode())
    assert (save.names, save.seats) == ({"p1": "<img src=x> Eva"}, {"p1": "human", "p2": "greedy"})
