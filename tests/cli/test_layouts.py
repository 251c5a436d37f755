"""The layouts that a look can ask for: their faults, their house rules, and how a terminal shows them."""

import re
from io import StringIO
from textwrap import indent

import pytest
from rich.console import Console
from support import game, write

import patamat
from patamat.cli.presentation.scene import scene_of
from patamat.cli.terminal.arranged_view import arranged
from patamat.cli.terminal.board import Board, Scale
from patamat.cli.terminal.paint import Painter
from patamat.cli.terminal.panel import Panel
from patamat.cli.terminal.wording import Wording
from patamat.dsl.look.colours import COLOURS
from patamat.dsl.merge.merger import merge
from patamat.dsl.pipeline import type_check

GAME = """\
patamat: 1
seats: 2
words: [left, right]
board: {path: [a1..a3]}
zones: {hand: {per: player}, line: {}, heap: {per: 1..2}}
cards: {card: {every: {rank: [7..8], suit: [spades, hearts]}}}
variables: {total: {begins: 0}, spot: {per: cell}}
turn: {stop: end game}
"""


def house(folder, base, text, players=None):
    return scene_of(
        type_check(merge(str(write(folder, f"patamat: 1\nextends: {base}\n{text}\n", "house.rules"))), players)
    )


@pytest.mark.parametrize(
    ("look", "code", "at"),
    [
        ("zones: {hand: {sorted-by: [suit, rnak]}}", "unknown-name", "rnak"),
        ("zones: {hand: {sort-by: suit}}", "unknown-key", "sort-by"),
        ("zones: {hand: {show: pile, sorted-by: suit}}", "wrong-type", "{show: pile, sorted-by: suit}"),
        ("zones: {line: {show: chain, ends: [left, rihgt]}}", "unknown-name", "rihgt"),
        ("zones: {line: {ends: left}}", "wrong-type", "{ends: left}"),
        ("zones: {line: {show: chain, from: hub}}", "unknown-name", "hub"),
        ("zones: {line: {show: chain, from: line}}", "wrong-type", "{show: chain, from: line}"),
        ("zones: {line: {show: cascade, from: heap}}", "wrong-type", "{show: cascade, from: heap}"),
        ("variables: {total: {show: dice}}", "wrong-type", "{show: dice}"),
        ("variables: {total: {show: flaps}}", "wrong-type", "{show: flaps}"),
        ("variables: {spot: {show: sheet}}", "wrong-type", "{show: sheet}"),
        ("variables: {total: {show: queue}}", "wrong-type", "{show: queue}"),
        ("variables: {totl: none}", "unknown-name", "totl"),
        ("cells: {a1: {arrow: a2}}", "wrong-type", "a2"),
        ("cells: {a1: {arrow: pth}}", "unknown-name", "pth"),
        ("cells: {a1: {at: [1, 2]}}", "missing-key", "[1, 2]"),
        ("image: none\ncells: {a1: {at: [1, 101]}}", "wrong-type", "[1, 101]"),
        ("image: none\ncells: {path: {at: [1, 2]}}", "several", "[1, 2]"),
        ("image: [a.png]", "wrong-shape", "[a.png]"),
    ],
)
def test_a_layout_that_does_not_fit_is_a_located_error(tmp_path, look, code, at):
    with pytest.raises(patamat.RulesError) as raised:
        scene_of(type_check(merge(str(write(tmp_path, f"{GAME}look:\n{indent(look, '  ')}\n")))))
    assert [(found.code, found.span.text) for found in raised.value.diagnostics] == [(code, at)]


def test_start_arrows_follow_a_board_for_more_players(tmp_path):
    starts = {"red": 1, "blue": 7, "green": 13, "yellow": 19, "purple": 25}
    tracks = ", ".join(f"{seat}: [t{at}..t30, {seat}1]" for seat, at in starts.items())
    rule = f"seats: {{5: [{', '.join(starts)}]}}\nreplace: {{ring: [t1..t30, t1], track: {{{tracks}}}}}"
    cells = house(tmp_path, "clovece", rule, players=5)["cells"]
    marked = {name: cell["colour"] for name, cell in cells.items() if cell["arrows"]}
    assert marked == {f"t{at}": COLOURS[f"light-{seat}"] for seat, at in starts.items()}


@pytest.mark.parametrize(
    ("look", "glyph", "colour"),
    [
        ("{cells: {s11: {glyph: none}}}", None, COLOURS["light-blue"]),
        ("{cells: {s11: {colour: none}}}", "📌", None),
        ("{cells: {s11: none}}", None, None),
        ("{cells: none}", None, None),
        ("none", None, None),
    ],
)
def test_none_takes_a_look_away(tmp_path, look, glyph, colour):
    cell = house(tmp_path, "vylet", f"look: {look}")["cells"]["s11"]
    assert (cell["glyph"], cell["colour"]) == (glyph, colour)


@pytest.mark.parametrize("change", ["replace: {lucky: {do: end game}}", "replace: {do of lucky: end game}"])
def test_a_card_that_is_made_anew_loses_its_picture(tmp_path, change):
    cards = "cards: {lucky: {do: win}, other: {do: win}}\nlook: {cards: {lucky: {glyph: ★}, other: {glyph: ☂}}}"
    write(tmp_path, f"patamat: 1\nseats: 2\nturn: {{stop: end game}}\n{cards}")
    assert [card["glyph"] for card in house(tmp_path, "game", change)["cards"].values()] == [None, "☂"]


def test_several_cards_are_named_by_their_words(tmp_path):
    cards = house(tmp_path, "pexeso", "look: {cards: {'(axe, key)': {colour: red}}}")["cards"]
    assert [name for name, card in cards.items() if card["colour"]] == ["axe", "key"]


def test_longer_arms_go_straight_on(tmp_path):
    arms = ", ".join(f"{seat}: [centre, {seat}1..{seat}9]" for seat in ("red", "blue", "green", "yellow"))
    cells = house(tmp_path, "pretahovana", f"replace: {{arm: {{{arms}}}}}")["cells"]
    ends = [(cells[f"{seat}9"]["column"], cells[f"{seat}9"]["row"]) for seat in ("red", "blue", "green", "yellow")]
    assert ends == [(0, 9), (9, 0), (18, 9), (9, 18)]


def test_the_marks_of_the_printed_boards():
    cells = scene_of(game("napij-se")._checked)["cells"]
    assert [name for name, cell in cells.items() if len(cell["arrows"]) == 1] == ["t12", "t24", "t36", "t48"]
    assert {name for name, cell in cells.items() if len(cell["arrows"]) > 1} == {
        f"t{n}" for n in (6, 9, 21, 22, 33, 38, 45)
    }
    assert cells["t3"]["glyph"] == "K"


def in_terminal(played, *moves, scale=None):
    """The table that the first seat sees after these moves. Chance takes its first move where it is given none."""
    state, moves = played.start(), list(moves)
    while not state.over and (moves or state.actor == "chance"):
        state.play(
            moves.pop(0) if (moves and moves[0] in state.moves()) or state.actor != "chance" else state.moves()[0]
        )
    painter = Painter(Wording(played._checked, "en"))
    view = arranged(painter.scene, state.view(played.players[0]), [])
    lines = Board(painter, view, scale, {}).lines() if scale else Panel(painter, view, played.players).lines(80, [])
    console = Console(file=StringIO(), width=100)
    console.print(*lines, sep="\n")
    return console.file.getvalue()


def test_the_terminal_has_dice_and_a_sheet():
    shown = in_terminal(game("yacht"), *["roll 4"] * 5, "fill fours", "roll 2", "roll 6")
    assert "[2] [6] [1] [1] [1]" in shown
    assert re.search(r"fours +20 +small.straight +·", shown)


def test_the_terminal_has_flaps():
    assert "1 · 3 4 5 6 7 8 9" in in_terminal(game("shut-the-box"), "shut 2")


def test_the_terminal_sorts_a_hand_and_lays_out_a_trick(tmp_path):
    rules = GAME.replace("line: {}", "table: {per: player}") + (
        "setup: {share: [send cards to hand of p1, deal 1 from hand of p1 to table of p2]}\n"
        "look: {zones: {hand: {show: fan, sorted-by: [suit, rank]}, table: {show: trick}}}"
    )
    shown = in_terminal(patamat.load(write(tmp_path, rules), engine="python"))
    assert re.findall(r"([♠♥]) ?(\d)", shown) == [("♠", "8"), ("♥", "7"), ("♥", "8"), ("♠", "7")]
    assert re.search(r"(?m)^ table: 2:♠7", shown)


def test_the_terminal_draws_lines_between_dots():
    rows = in_terminal(game("dots-and-boxes"), "draw b7", "draw a6", scale=Scale(4, 1)).splitlines()
    assert rows[1].startswith("7  ● ━━━━━ ●   ·") and rows[2].startswith("6  ┃")


def test_the_terminal_turns_a_tile(tmp_path):
    rules = """
        patamat: 1
        seats: 1
        grid: {columns: 1, rows: 1, directions: [north, east, south, west]}
        words: [road, field]
        pieces: {bend: {sides: [road, road, field, field], begins: a1}}
        turn: {stop: [set facing of bend to east, end game]}
        look: {words: {road: {show: road}}}
    """
    shown = in_terminal(patamat.load(write(tmp_path, rules), engine="python"), scale=Scale(6, 3))
    assert [row[2:].rstrip() for row in shown.splitlines()[1:]] == ["  f", "f ┏━r", "  r"]


def test_the_terminal_joins_a_roundabout():
    assert set("↖↗↘↙") <= set(re.sub(r"\S\S+", "", in_terminal(game("napij-se"), scale=Scale(4, 2))))
