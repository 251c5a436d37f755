"""What the table looks like on a small phone."""

import json
from itertools import combinations

import pytest
from PIL import Image
from playwright.sync_api import expect
from support import game, write

import patamat
from patamat.interpreter.play import saves

UPRIGHT, SIDEWAYS = {"width": 360, "height": 640}, {"width": 640, "height": 360}
BOXES = "(all) => all.map((each) => each.getBoundingClientRect().toJSON())"
DOMINOES = """
    patamat: 1
    seats: 1
    words: [left, right, north, east, south, west]
    zones: {hand: {per: player, seen-by: owner}, line: {}, arm: {per: [north, east, south, west]}}
    cards: {tile: {plural: tiles, every: {low: 0..6, high: low..6}, begins: hand of p1}}
    turn: {play: choose from moves}
    moves:
      play:
        pick tile: tiles in my hand
        pick side: [left, right, north, east, south, west]
        do:
          - stack tile on line if side is left
          - send tile to line if side is right
          - send tile to arm of side if side is one of (north, east, south, west)
    look:
      cards: {tile: {shape: domino}}
      zones:
"""


@pytest.fixture
def table(page, export):
    """Opens a game after some moves. Chance takes its first move where it is given none."""

    def table(played, *moves, speed="instant"):
        state, wanted, made = played.start(), list(moves), []
        while wanted or state.actor == "chance":
            is_given = state.actor != "chance" or (wanted and wanted[0] in state.moves())
            made.append(wanted.pop(0) if is_given else state.moves()[0])
            made[-1] = made[-1] or state.moves()[0]
            state.play(made[-1])
        seats = dict.fromkeys(played.players, "greedy") | {state.actor: "human"}
        content = saves.dumps(saves.Save(played, 1, seats, made)).encode()
        page.set_viewport_size(UPRIGHT)
        page.add_init_script(f"localStorage.setItem('patamat:speed', '{speed}')")
        page.goto(export(played))
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Open a saved game").click()
        chooser.value.set_files({"name": "save.json", "mimeType": "application/json", "buffer": content})
        expect(page.locator(".table")).to_have_attribute("data-prompt", "choose", timeout=60_000)

    return table


def labels(page, selector):
    return page.locator(selector).evaluate_all("(all) => all.map((each) => each.ariaLabel)")


def boxes(page, selector):
    return page.locator(selector).evaluate_all(BOXES)


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    return min(across, min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])) > 2


def tap(page, selector):
    """By the keyboard, which no guard against double taps holds back."""
    page.locator(selector).first.press("Enter")


def assert_in_sight(page, selector):
    for size in (UPRIGHT, SIDEWAYS):
        page.set_viewport_size(size)
        [tray], found = boxes(page, ".tray"), boxes(page, selector)
        assert found and tray["bottom"] <= size["height"]
        assert page.locator(".stage").evaluate("(stage) => stage.scrollHeight - stage.clientHeight") < 4
        for box in found:
            assert not overlap(box, tray)
            assert box["top"] >= 0 <= box["left"] and box["right"] <= size["width"] and box["bottom"] <= size["height"]


def test_dice_are_tapped_to_be_thrown_again_and_a_row_of_the_sheet_is_filled(page, table):
    table(game("yacht"), *(f"roll {face}" for face in (3, 3, 5, 3, 1)))
    assert labels(page, ".dice-tray > *") == list("33531")
    assert_in_sight(page, ".dice-tray, .sheet tr")
    tap(page, '.dice-tray [data-tap="3"]')
    expect(page.locator(".dice-tray [data-held]")).to_have_count(1)
    tap(page, ".dice-tray [data-held]")
    tap(page, '.sheet [data-tap="threes"]')
    expect(page.locator(".sheet tr", has_text="Threes").locator("td")).to_have_text("9")
    expect(page.locator(".sheet tfoot td")).to_have_text("9")


def test_flaps_go_down_and_only_the_last_throw_is_shown(page, table):
    table(game("shut-the-box"), "roll 2", "roll 3", "shut 1+4", "roll 6", "roll 2")
    expect(page.locator(".common .flaps .shut")).to_have_text(["1", "4"])
    assert labels(page, ".tray .die") == ["6", "2"]


def test_a_hand_is_sorted_and_the_trick_lies_in_the_middle(page, table):
    table(game("whist"), "", "")
    hand = page.locator(".hands .heap .picture").evaluate_all("(all) => all.map((each) => each.textContent)")
    suits = ["♣♦♥♠".index(text[-1]) for text in hand]
    assert len(hand) == 8 and suits == sorted(suits)
    opposite, right = sorted(boxes(page, ".round .heap"), key=lambda box: box["top"])
    assert right["left"] > opposite["left"] and not overlap(opposite, right)
    assert_in_sight(page, ".hands .heap, .round, .seat, .chip")


def test_a_chain_bends_and_a_tile_goes_straight_to_the_end_that_is_tapped(page, table, tmp_path):
    played = patamat.load(write(tmp_path, DOMINOES + "        line: {show: chain, ends: [left, right]}"))
    tiles = ["0-1", "1-1", "1-2", "2-3", "3-4", "4-4", "4-5", "5-6", "6-6", "2-6", "2-2", "2-4", "4-6", "3-6"]
    table(played, *(f"play {tile} right" for tile in tiles), speed="slow")
    laid = boxes(page, ".common .chain .item")[: len(tiles)]
    assert not any(overlap(*pair) for pair in combinations(laid, 2))
    assert len({round(box["top"] + box["height"] / 2) for box in laid}) > 2
    tap(page, '[data-tap="0-5"]')
    tap(page, '.end[data-tap="left"]')
    expect(page.locator(".chain .item")).to_have_count(15)
    assert labels(page, ".chain .item") == ["0-5", *tiles]


def test_a_chain_branches(page, table, tmp_path):
    played = patamat.load(write(tmp_path, DOMINOES + "        arm: {show: chain, from: line}"))
    sides = {"north": "1", "east": "2", "south": "3", "west": "4"}
    moves = [f"play {tile} {side}" for side, n in sides.items() for tile in (f"{n}-6", f"{n}-{n}", f"0-{n}")]
    table(played, "play 6-6 left", *moves)
    laid = dict(zip(labels(page, ".chain .item"), boxes(page, ".chain .item"), strict=True))
    hub = laid["6-6"]
    assert len(laid) == 13 and not any(overlap(*pair) for pair in combinations(laid.values(), 2))
    assert (
        laid["1-6"]["top"] < hub["top"] < laid["3-6"]["top"] and laid["4-6"]["left"] < hub["left"] < laid["2-6"]["left"]
    )


def test_a_wall_is_tapped_where_it_goes_and_lies_between_cells(page, table):
    table(game("quoridor"))
    tap(page, '[data-tap="c3-north-east"]')
    tap(page, '.tray [data-tap*="across"]')
    expect(page.locator('[data-label="c3-c4"] .block')).to_be_attached()
    *cells, wall = boxes(page, '[data-cell="c4"], [data-cell="c3"], [data-label="c3-c4"] .block')
    above, below = sorted(cells, key=lambda box: box["top"])
    assert wall["width"] > below["width"] > 4 * wall["height"]
    assert wall["top"] < above["bottom"] <= below["top"] < wall["bottom"]


def test_targets_keep_their_numbers_and_two_on_one_cell_both_show(page, table, tmp_path):
    rules = """
        patamat: 1
        seats: 1
        grid: {columns: 2, rows: 1}
        variables: {targets: {per: player, holds: 3, begins: [a1, b1, b1]}}
        turn: {play: choose from moves}
        moves: {reach: {do: remove a1 from my targets}}
        look: {variables: {targets: {show: queue}}}
    """
    table(patamat.load(write(tmp_path, rules)), "reach")
    expect(page.locator('[data-label="b1"] .badge')).to_have_text(["2", "3"])


def test_the_names_on_a_large_board_can_be_read(page, table):
    table(game("napij-se"))
    sizes = page.locator(".board [data-cell] text").evaluate_all(
        "(all) => all.map((text) => text.getAttribute('font-size') * text.getScreenCTM().a)"
    )
    assert len(sizes) > 60 and min(sizes) >= 9
    assert_in_sight(page, ".board")


def test_the_page_shows_a_photo_and_puts_it_in_a_saved_file(page, table, tmp_path):
    Image.new("RGB", (30, 30), "#00ff00").save(tmp_path / "anna.png")
    table(patamat.load(write(tmp_path, "patamat: 1\nextends: tic-tac-toe\nlook: {image: anna.png}")))
    page.locator('[data-cell="b2"]').screenshot(path=tmp_path / "cell.png")
    red, green, *_ = (shot := Image.open(tmp_path / "cell.png")).getpixel((shot.width // 3, shot.height // 2))
    assert green > 240 and red < 20
    page.get_by_role("button", name="Menu").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save to a file").click()
    assert list(json.loads(download.value.path().read_text(encoding="utf-8"))["images"]) == ["1/anna.png"]
