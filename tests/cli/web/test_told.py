"""What the page says of what has happened, and of what is asked."""

import re

from playwright.sync_api import expect
from support import game, write

import patamat

TOASTS = """\
patamat: 1
seats: {2: [red, blue]}
board: {path: s1..s9}
zones: {pub: {per: player}}
pieces: {pawn: {per: player, begins: s1}}
variables: {drinks: {per: player, begins: 0}}
turn:
  play: choose from moves
moves:
  walk: {pick piece: my pawn, pick target: path of origin}
  quit: {if: me is red, do: send my pawn to my pub}
rules:
  toast: {after: walk, do: add 1 to my drinks}
look:
  tells:
    walk: "<me> strolls <target|to>."
    toast: {if: me is red, stays: true, en: "<me>: drink number <my drinks + 1>!"}
  asks: {moves: "Is <my drinks> enough?"}
  offers: {quit: call it a day}
"""


def begin(page, address, start="Play!"):
    page.add_init_script("localStorage.setItem('patamat:speed', 'instant')")
    page.goto(address)
    page.get_by_role("button", name=start).click()


def test_what_must_be_seen_stays_and_can_be_read_again(page, export, tmp_path):
    begin(page, export(patamat.load(write(tmp_path, TOASTS)), seats={"red": "human", "blue": "random"}))
    expect(page.locator(".question")).to_have_text("Is 0 enough?")
    expect(page.get_by_role("button", name="call it a day")).to_be_visible()
    for cell in ("s1", "s2"):
        page.locator(f'[data-tap="{cell}"]').click()
    expect(page.locator(".must-see")).to_have_text("Red: drink number 1!")
    expect(page.locator(".news")).not_to_contain_text("Blue")
    page.get_by_role("button", name="OK").click()
    expect(page.locator(".question")).to_have_text("Is 1 enough?")
    expect(page.locator(".news p")).to_have_text(
        ["Red strolls to s2. Red: drink number 1!", "Blue strolls to s2. Blue's drinks: 1: toast."]
    )
    page.locator(".news").click()
    expect(page.locator("dialog")).to_contain_text("Red: drink number 1!")


def test_both_tiles_of_a_miss_are_seen_with_no_waiting_and_then_forgotten(page, export):
    page.set_viewport_size({"width": 360, "height": 720})
    begin(page, export(game("pexeso"), seats={"p1": "human", "p2": "human"}, language="cs"), "Hrát!")
    expect(page.locator(".question")).to_have_text("Otoč první kartičku.")
    for cell in ("a1", "h5"):
        page.locator(f'[data-tap="{cell}"]').click()
    expect(page.locator(".must-see")).to_contain_text("nejsou dvojice")
    first, second = (
        page.locator(f"[data-label={cell}] .item").get_attribute("aria-label").lower() for cell in ("a1", "h5")
    )
    expect(page.locator(".log")).to_contain_text(f"Na poli h5 se odkrývá {second}")
    page.get_by_role("button", name="Rozumím").click()
    page.locator('[data-tap="c3"]').click()
    expect(page.locator(".log")).to_contain_text("Na poli h5 se odkrývá 1 kartička")
    for name in (first, second):
        expect(page.locator(".log")).not_to_contain_text(name, ignore_case=True)


def test_a_tap_that_leaves_a_choice_open_asks_for_it(page, export):
    begin(page, export(game("battleships"), seats={"p1": "random", "p2": "human"}))
    expect(page.locator(".question")).to_contain_text("Hide a ship that is 3 cells long")
    page.locator('[data-tap="f2"]').click()
    expect(page.locator(".tray button[data-tap]")).to_have_text([re.compile("north"), re.compile("east")])
