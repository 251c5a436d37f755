"""The key `look`, and the scene that follows from it."""

import json
from itertools import combinations, pairwise
from math import dist
from textwrap import indent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import BOX, CLASSICS, SHIPPED, write

from patamat import RulesError
from patamat.cli.commands.arguments import load_checked
from patamat.cli.presentation.scene import cell_positions, chained, scene_of
from patamat.cli.presentation.scene.lattice import arrange
from patamat.dsl.look.colours import COLOURS

GAME = """\
patamat: 1
seats: {2: [red, blue], 3: [red, blue, green]}
board:
  path: [a1..a4]
zones:
  yard: {per: player}
pieces:
  pawn: {per: player}
variables:
  total: {begins: 0}
turn:
  stop: end game
"""


def scene(game, house=(), players=None, language="en"):
    return scene_of(load_checked(str(game), [str(each) for each in house], players, None), language)


def with_look(folder, look, game=GAME):
    return write(folder, f"{game}look:\n{indent(look, '  ')}\n")


def board(folder, text):
    return scene(write(folder, f"patamat: 1\nseats: 2\n{text}\nturn: {{stop: end game}}\n"))


def house_rule(folder, base, text, name="house.rules"):
    return write(folder, f"patamat: 1\nextends: {base}\n{text}\n", name)


def square(box):
    return box["column"], box["row"]


def steps(shown, edge):
    a, b = shown["cells"][edge["from"]], shown["cells"][edge["to"]]
    return max(abs(a["column"] - b["column"]), abs(a["row"] - b["row"]))


def assert_tidy(shown):
    boxes = [*shown["cells"].values(), *(zone["box"] for zone in shown["zones"].values() if zone["box"])]
    squares = [
        (box["column"] + x, box["row"] + y) for box in boxes for x in range(box["columns"]) for y in range(box["rows"])
    ]
    assert len(set(squares)) == len(squares)
    assert all(0 <= x < shown["columns"] and 0 <= y < shown["rows"] for x, y in squares)
    # Edges and corners lie half a step from the cells, and so do lines and dots.
    apart = 0.49 if any(min(box["w"], box["h"]) < 1 for box in boxes) else 0.99
    assert all(dist((a["x"], a["y"]), (b["x"], b["y"])) > apart for a, b in combinations(boxes, 2))


@pytest.mark.parametrize("name", SHIPPED)
def test_every_shipped_file_has_a_tidy_scene(name):
    shown = scene(name, language="cs")
    assert json.loads(json.dumps(shown)) == shown
    assert_tidy(shown)
    assert len({seat["letter"] for seat in shown["seats"].values()}) == len(shown["seats"])


@pytest.mark.parametrize("name", BOX + CLASSICS)
def test_shipped_looks_fit_a_small_screen_with_the_most_players(name):
    checked = load_checked(name, None, None, None)
    assert any(layer.root.get("look") for layer in checked.rules.layers)
    shown = scene(name, players=checked.world.player_counts[-1])
    assert shown["rows"] <= 15 * shown["spacing"] and shown["width"] <= 16
    assert all(steps(shown, edge) == shown["spacing"] for edge in shown["edges"] if edge["kind"] != "jump")
    marks = [(card["glyph"], card["caption"]) for card in shown["cards"].values()]
    assert len(set(marks)) == len(marks)


def test_ludo_is_a_cross_with_yards_in_its_corners():
    shown = scene("clovece")
    assert [square(shown["cells"][name]) for name in ("t1", "t11", "t21", "t31")] == [(0, 4), (6, 0), (10, 6), (4, 10)]
    assert {label: square(zone["box"]) for label, zone in shown["zones"].items() if zone["box"]} == {
        "yard of red": (0, 0),
        "yard of green": (8, 8),
    }


def test_what_the_shipped_looks_say_of_play():
    race, domino, drinks = scene("zavody"), scene("domino"), scene("napij-se", language="cs")
    assert (race["variables"]["road"]["show"], race["words"]["se"]["joins"]) == ("road", ["south", "east"])
    assert (race["variables"]["targets"]["show"], race["variables"]["targets"]["per"]) == ("queue", "player")
    assert (domino["cards"]["2-5"]["halves"], domino["zones"]["line"]["show"]) == ([2, 5], "chain")
    assert drinks["variables"]["drinks"]["show"] == "score"
    assert drinks["score_label"] == drinks["variables"]["drinks"]["label"] != "drinks"
    assert drinks["dice"]["die"]["faces"]["4"]["pips"] == 4
    assert scene("michacka")["dice"]["die"]["faces"]["orange"]["colour"] == COLOURS["orange"]


def test_dominoes_are_turned_to_match():
    assert chained([[2, 6], [0, 6], [0, 0], [0, 5]]) == [(2, 6), (6, 0), (0, 0), (0, 5)]
    assert chained([[2, 6], [2, 3]]) == [(6, 2), (2, 3)]
    assert chained([[1, 4]]) == [(1, 4)]


def test_a_grid_has_a1_at_the_lower_left():
    positions = cell_positions(load_checked("connect-four", None, None, None))
    assert (positions["a1"], positions["g6"]) == ((0, 5), (6, 0))


@pytest.mark.parametrize("slant", ["north-west, south-east", "north-east, south-west"])
def test_hexagons_touch_just_their_neighbours(tmp_path, slant):
    shown = board(tmp_path, f"grid: {{columns: 3, rows: 3, directions: [north, east, south, west, {slant}]}}")
    at = {name: (cell["x"], cell["y"]) for name, cell in shown["cells"].items()}
    touching = {name for name in at if 0 < dist(at[name], at["b2"]) < 1.01}
    assert touching == {"b1", "b3", "a2", "c2", *(("a3", "c1") if slant.startswith("north-west") else ("a1", "c3"))}
    assert_tidy(shown)


@pytest.mark.parametrize("length", [3, 4, 7, 13, 40])
def test_a_ring_is_round(tmp_path, length):
    shown = board(tmp_path, f"board: {{ring: [c1..c{length}, c1]}}")
    at = [(cell["x"], cell["y"]) for cell in shown["cells"].values()]
    middle = [sum(axis) / length for axis in zip(*at, strict=True)]
    assert max(dist(point, middle) for point in at) - min(dist(point, middle) for point in at) < 0.01
    assert [steps(shown, edge) for edge in shown["edges"]] == [1] * length
    assert_tidy(shown)


@pytest.mark.parametrize("length", [2, 13, 50, 100])
def test_a_track_is_wound(tmp_path, length):
    shown = board(tmp_path, f"board: {{track: c1..c{length}}}")
    assert all(dist(square(a), square(b)) == 1 for a, b in pairwise(shown["cells"].values()))
    assert max(shown["columns"], shown["rows"]) <= 12


@pytest.mark.parametrize(("name", "side"), [("clovece", 11), ("pretahovana", 15)])
def test_branches_grow_straight_without_a_map(tmp_path, name, side):
    shown = scene(house_rule(tmp_path, name, "look: {map: none}"))
    assert (shown["columns"], shown["rows"]) == (side, side)
    assert {steps(shown, edge) for edge in shown["edges"]} == {1}


def test_a_mesh_is_unfolded(tmp_path):
    rows, columns = [f"[a{n}..e{n}]" for n in range(1, 5)], [f"[{c}1..{c}4]" for c in "abcde"]
    shown = board(tmp_path, f"board: {{streets: [{', '.join(rows + columns)}]}}")
    assert sorted([shown["columns"], shown["rows"]]) == [4, 5]
    assert {steps(shown, edge) for edge in shown["edges"]} == {1}


def test_rings_of_one_length_are_nested(tmp_path):
    spokes = ", ".join(f"[a{n}, b{n}, c{n}]" for n in (2, 4, 6, 8))
    shown = board(tmp_path, f"board: {{lines: [[a1..a8, a1], [b1..b8, b1], [c1..c8, c1], {spokes}]}}")
    assert [square(shown["cells"][name]) for name in ("a1", "b1", "c1", "a5")] == [(0, 0), (1, 1), (2, 2), (6, 6)]


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(st.lists(st.tuples(st.integers(0, 11), st.integers(0, 11)), max_size=20))
def test_any_graph_gets_one_square_for_each_cell(pairs):
    joined = {ends for a, b in pairs if a != b for ends in ((a, b), (b, a))}
    links = {f"c{a}": [f"c{b}" for b in range(12) if (a, b) in joined] for a in range(12)}
    placed = arrange(links, [])
    assert placed.keys() == links.keys() and len(set(placed.values())) == len(links)
    assert placed == arrange(links, [])


def test_later_lines_add_to_earlier_ones(tmp_path):
    look = "cells:\n  path: {colour: [red, '#00FF00'], shape: square}\n  last of path: {glyph: ★, title: {cs: cíl}}"
    shown = scene(with_look(tmp_path, look), language="cs")
    assert [cell["colour"] for cell in shown["cells"].values()] == [COLOURS["red"], "#00ff00"] * 2
    assert [shown["cells"]["a4"][key] for key in ("shape", "glyph", "label")] == ["square", "★", "cíl"]
    assert [(entry["label"], entry["cells"]) for entry in shown["legend"]] == [("cíl", ["a4"])]


def test_a_name_written_twice_fills_a_rectangle(tmp_path):
    game = with_look(tmp_path, "map: |\n  red.yard . a1 a2 green.yard\n  . red.yard a4 a3")
    box = scene(game)["zones"]["yard of red"]["box"]
    assert [box[key] for key in ("columns", "rows", "x", "y")] == [2, 2, 1, 1]
    assert square(scene(game, players=3)["zones"]["yard of green"]["box"]) == (4, 0)


@pytest.mark.parametrize(
    ("look", "code", "at"),
    [
        ("cels: {}", "unknown-key", "cels"),
        ("cells: {a1: {color: red}}", "unknown-key", "color"),
        ("cells: {a9: {colour: red}}", "unknown-name", "a9"),
        ("cells: {a1: red}", "wrong-shape", "red"),
        ("cells: {a1: {colour: rde}}", "unknown-name", "rde"),
        ("cells: {a1: {shape: star}}", "wrong-type", "star"),
        ("cells: {free cells: {colour: red}}", "not-fixed", "free cells"),
        ("pieces: {a1: {colour: red}}", "unknown-name", "a1"),
        ("pieces: {pawn: {colour: [red, blue]}}", "several", "blue"),
        ("pieces: {pawn: {glyph: horse}}", "wrong-type", "horse"),
        ("pieces: {pawn: {shape: domino}}", "wrong-type", "{shape: domino}"),
        ("variables: {totl: {show: none}}", "unknown-name", "totl"),
        ("variables: {total: {show: road}}", "wrong-type", "{show: road}"),
        ("variables: {total: {show: mark}}", "wrong-type", "{show: mark}"),
        ("map: |\n  a1 a2\n  a3 a5", "unknown-name", "a5"),
        ("map: a1 a2 a3", "missing-key", "map"),
        ("map: a1 a2 a3 a4 a2", "duplicate-name", "a3"),
        ("map: [a1, a2]", "wrong-shape", "[a1, a2]"),
        ("map: " + ". " * 100 + "a1", "too-large", "a1"),
        ("background: 'red; background: url(x)'", "unknown-name", "'red; background: url(x)'"),
        ("background: '#000000\" onload=\"x'", "unknown-name", "'#000000\" onload=\"x'"),
        ('pieces: {pawn: {glyph: "\\e[H"}}', "wrong-type", '"\\e[H"'),
        ('pieces: {pawn: {glyph: "\\u202ex"}}', "wrong-type", '"\\u202ex"'),
    ],
)
def test_a_wrong_look_is_a_located_error(tmp_path, look, code, at):
    with pytest.raises(RulesError) as raised:
        scene(with_look(tmp_path, look))
    assert [(found.code, found.span.text) for found in raised.value.diagnostics] == [(code, at)]


def test_a_name_that_only_more_players_have_is_no_error(tmp_path):
    rule = house_rule(tmp_path, "rady", "look: {cells: {f6: {glyph: ★}}}")
    assert "f6" not in scene(rule)["cells"]
    assert scene(rule, players=4)["cells"]["f6"]["glyph"] == "★"


def test_a_house_rules_look_lies_over_the_games(tmp_path):
    rule = house_rule(tmp_path, "clovece", "look: {cells: {t1: {glyph: ★}}, seats: {red: {title: Anna}}}")
    before, after = scene("clovece"), scene(rule)
    assert after["cells"]["t1"] == {**before["cells"]["t1"], "glyph": "★"}
    assert (after["seats"]["red"]["letter"], after["words"]["red"]["label"]) == ("A", "Anna")


def test_a_house_rules_own_look_is_still_checked(tmp_path):
    with pytest.raises(RulesError, match="t41"):
        scene(house_rule(tmp_path, "clovece", "remove: try-again\nlook: {cells: {t41: {glyph: ★}}}"))


def test_a_new_cell_joins_the_inherited_map(tmp_path):
    shown = scene(house_rule(tmp_path, "clovece", "board: {bridge: [t5, middle, t25]}"))
    assert (square(shown["cells"]["t1"]), square(shown["cells"]["middle"])) == ((0, 4), (5, 5))
    assert_tidy(shown)


def test_another_board_leaves_the_inherited_map_behind(tmp_path):
    with_look(tmp_path, "map: a4 a3 a2 a1\ncells: {a1: {glyph: ★}}\npieces: {pawn: {glyph: ♞}}")
    shown = scene(house_rule(tmp_path, "game.rules", "replace: {path: b1..b3}"))
    assert [square(cell) for cell in shown["cells"].values()] == [(0, 0), (1, 0), (2, 0)]
    assert shown["pieces"]["pawn"]["glyph"] == "♞"


def test_cards_take_their_look_from_their_attributes(tmp_path):
    game = f"{GAME}cards:\n  card: {{every: {{rank: [9..10, K, A], suit: [hearts, bells]}}}}\n"
    cards = scene(with_look(tmp_path, "words: {bells: {glyph: 🔔, colour: gold}}", game))["cards"]
    assert [cards["K-bells"][key] for key in ("glyph", "caption", "colour")] == ["🔔", "K", COLOURS["gold"]]
    worthy = f"{GAME}cards:\n  card: {{every: {{rank: [10], suit: [hearts, clubs]}}, has: {{worth: 1}}}}\n"
    assert scene(write(tmp_path, worthy, "worthy.rules"))["cards"]["10-hearts"]["caption"] == "10"
    assert [cards["A-hearts"][key] for key in ("glyph", "caption")] == ["♥", "A"]


def test_sixteen_seats_have_sixteen_letters_and_colours(tmp_path):
    names = ", ".join(f"a{letter}" for letter in "abcdefghijklmopq")
    seats = scene(write(tmp_path, f"patamat: 1\nseats: {{16: [{names}]}}\nturn: {{stop: end game}}"))["seats"].values()
    assert len({seat["letter"] for seat in seats}) == len({seat["colour"] for seat in seats}) == 16
