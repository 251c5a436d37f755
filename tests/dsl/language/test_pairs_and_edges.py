"""Things between cells, variables of pairs, zones for each of some things, spare pieces, and tiles that turn."""

import pytest
from support import played_at_random, write

import patamat
from patamat.cli.commands.arguments import load_checked
from patamat.cli.presentation.scene import scene_of
from patamat.interpreter.ir.nodes import Mode
from patamat.interpreter.kernel.imagining import imagine_for_actor
from patamat.interpreter.research.episodes import Arena
from patamat.interpreter.runner import Position, Runner

TURN = """
    turn: {play: choose from moves}
"""
WALLS = f"""
    seats: 2
    grid: {{columns: 3, rows: 3, directions: [north, east, south, west]}}
    between: [edges, corners]
    pieces:
      pawn: {{per: player, begins: {{p1: b1, p2: b3}}}}
      wall: {{copies: 24}}
    walks:
      stroll: {{along: neighbours, if: edge from here to there is free}}
    moves:
      go: {{pick piece: my pawn, pick target: stroll from origin by 1}}
      build:
        pick post: corners where count of cells of it is 4
        let halves: edge of post at (west, east)
        if: halves are free
        do: put wall on half for each half in halves
    score: stroll from place of my pawn to b2
    {TURN}
"""
SHEET = f"""
    seats: 2
    words: [ones, sixes]
    variables:
      entry: {{per: player, in: [ones, sixes]}}
      bid: {{per: player, in: 1..2, begins: 0, seen-by: owner}}
      done: {{per: player, on: [ones, sixes], begins: me is p2}}
    moves:
      fill:
        pick box: (ones, sixes) except my done
        do: [set my entry in box to 6, set my done in box to true, add 3 to bid of me in 2]
      wait: {{}}
    score: sum of my entry
    {TURN}
"""


def test_a_wall_on_two_edges_bars_the_way(play):
    state = play(WALLS, "build a1-north-east")
    assert set(state.view("p1")["cells"]) == {"b1", "b3", "a1-a2", "b1-b2"}
    assert state.scores == {"p1": 3, "p2": 1}
    state.play("go b3 a3")
    assert sorted(state.moves()) == ["build a2-north-east", "build b2-north-east", "go b1 a1", "go b1 c1"]


@pytest.mark.parametrize(
    ("board", "counts"),
    [
        ("grid: {columns: 3, rows: 2}", (6, 17, 4)),
        ("grid: {columns: 2, rows: 2, directions: [north, east, south, west, north-west, south-east]}", (4, 19, 6)),
        ("board: {ring: [a1, b, c, a1], back: [b, a1], jump: {a1: c}}", (3, 3, 2)),
    ],
)
def test_edges_are_no_cells(play, board, counts):
    text = f"seats: 1\n{board}\nbetween: edges\nturn: {{play: choose from moves}}\n"
    text += "moves: {say: {reads: say <count of cells> <count of edges> <count of edges of a1>}}"
    assert play(text).moves() == ["say {} {} {}".format(*counts)]


@pytest.mark.parametrize("slant", ["", ", north-west, south-east", ", north-east, south-west"])
def test_the_words_for_edges_agree_with_the_ways(play, slant):
    faults = [
        "grid called c where any directions where (any it of c) and (edge of c at it) is not (edge from c to it of c)",
        "grid called c where count of different of edges of c is not count of directions",
        "edges called e where any cells of e where e is not in edges of it",
        "edges where count of cells of it is 2 and first of cells of it is not in neighbours of last of cells of it",
    ]
    if not slant:
        faults += ["edges where count of corners of it is not 2"]
        faults += ["corners called c where any edges of c where not (cells of it are in cells of c)"]
    text = f"""
    seats: 1
    grid: {{columns: 4, rows: 3, directions: [north, east, south, west{slant}]}}
    between: [edges{"" if slant else ", corners"}]
    turn: {{stop: end game}}
    score: {" + ".join(f"count of ({fault})" for fault in faults)}
    """
    assert play(text).scores == {"p1": 0}


def test_a_variable_for_each_pair(play):
    state = play(SHEET, "fill sixes")
    mine, theirs = (state.view(seat)["variables"] for seat in ("p1", "p2"))
    assert mine["entry"] == {"p1 in ones": None, "p1 in sixes": 6, "p2 in ones": None, "p2 in sixes": None}
    assert mine["bid"] == {"p1 in 1": 0, "p1 in 2": 3, "p2 in 1": None, "p2 in 2": None}
    assert theirs["bid"] == {"p1 in 1": None, "p1 in 2": None, "p2 in 1": 0, "p2 in 2": 0}
    assert (state.moves(), state.scores["p1"]) == (["wait"], 6)
    told = [(event["variable"], event["of"]) for event in state.history("p2") if event["event"] == "set"]
    assert told == [("entry", "p1 in sixes"), ("done", "p1 on sixes")]
    state.play("wait")
    assert patamat.bot("search", seed=1).choose(state) in ("fill ones", "wait")


def test_a_zone_for_each_of_some_things(play):
    text = f"""
    seats: 2
    zones:
      column: {{per: 1..2, seen-by: nobody}}
      home: {{per: [hearts, spades]}}
      heap: {{per: player, in: 1..2, seen-by: owner}}
    cards:
      card: {{begins: column, every: {{suit: [hearts, spades]}}, reads: A-<suit>}}
    moves:
      raise: {{pick pile: column, do: send cards in pile to home of suit of it}}
      keep: {{pick n: 1..2, do: send cards in column of n to my heap in n}}
    {TURN}
    """
    state = play(text)
    assert sorted(state.moves()) == ["keep 1", "keep 2", "raise column-1", "raise column-2"]
    state.play("raise column-2")
    state.play("keep 1")
    zones = {name: cards for name, cards in state.view("p1")["zones"].items() if cards}
    assert zones == {"home-spades": [{"card": "A-spades"}], "heap-1 of p2": [{"card": None}]}
    assert state.view("p2")["zones"]["heap-1 of p2"] == [{"card": "A-hearts"}]


def test_spare_pieces_begin_in_the_supply(play):
    text = f"""
    seats: 2
    grid: {{columns: 2, rows: 2}}
    pieces:
      queen: {{per: player, begins: {{p1: a1, p2: b2}}, spare: 2}}
    moves:
      crown: {{do: put my queen on a2}}
    score: count of my queen in supply
    {TURN}
    """
    assert play(text).scores == {"p1": 2, "p2": 2}
    assert play(text, "crown").scores == {"p1": 1, "p2": 2}


def test_a_tile_turns_with_its_sides(play):
    text = f"""
    seats: 1
    grid: {{columns: 2, rows: 2, directions: [north, east, south, west, north-west, south-east]}}
    pieces:
      gem: {{sides: [1, 2, 3, 1, 2, 3], begins: a1}}
    moves:
      spin: {{pick way: facings of gem, do: set facing of gem to way}}
    score: 10 * side of gem on north + side of gem on north-west
    {TURN}
    """
    assert sorted(play(text).moves()) == ["spin east", "spin north", "spin south-east"]
    assert play(text).scores == {"p1": 13}
    state = play(text, "spin east")
    assert (state.scores, state.view("p1")["variables"]) == ({"p1": 32}, {"facing": {"a1": ["east"]}})


EVERYTHING = f"""
    patamat: 1
    seats: 2
    grid: {{columns: 2, rows: 2, directions: [north, east, south, west]}}
    between: [edges, corners]
    zones:
      column: {{per: 1..2, seen-by: nobody}}
      heap: {{per: player, in: 1..2, seen-by: owner}}
    pieces:
      wall: {{begins: a1-b1, spare: 11}}
    cards:
      tile: {{begins: column of 1, every: {{n: 1..6}}, reads: t<n>, sides: [n, 0, 0, 0], seen-by: everyone}}
    variables:
      bid: {{per: player, in: 1..2, begins: 0, seen-by: owner}}
    setup: {{mix: [shuffle column-1, deal 2 from column-1 to column-2]}}
    moves:
      take: {{pick k: 1..2, do: deal 1 from column of k to my heap in k}}
      note: {{secret: true, pick k: 1..2, pick amount: 1..3, do: set my bid in k to amount}}
      lay: {{pick one: cards in my heap, pick way: facings of one, do: [send one to a1, set facing of one to way]}}
      build: {{pick gap: free edges of b2, do: put wall on gap}}
    {TURN}
"""


def test_what_a_seat_sees_survives_dealing_anew_and_has_its_features(tmp_path):
    path = write(tmp_path, EVERYTHING)
    game, views, vectors, guesses = patamat.load(path), set(), set(), 0
    arena = Arena(game, 1)
    runner = Runner(game._compiled, "wasm", Mode.FAST, [imagine_for_actor])
    for state in (state for state in played_at_random(game, 3, 50) if state.actor == "p1"):
        runner.call("play_at_random", 0, on=state._position)
        assert runner.call("imagine_for_actor", 0)
        guessed, view = Position(runner.machine.read(0, runner.slot(runner.layout.stack_pointer))), state.view("p1")
        assert game._observer.view(guessed, 1) == view
        guesses += game._observer.view(guessed, 2) != state.view("p2")
        views.add(repr(view["variables"]))
        vectors.add(arena.observation(state, 1).tobytes())
    assert guesses > 5
    assert len(vectors) >= len(views) > 3
    assert {"value/bid/p1 in 2/=", "value/facing/a1/east", "count/b1-b2/wall"} <= set(arena.features.names)


@pytest.mark.parametrize(
    "board",
    [
        "grid: {columns: 3, rows: 2}\nbetween: [edges, corners]",
        "grid: {columns: 3, rows: 2, directions: [north, east, south, west, north-west, south-east]}\nbetween: edges",
        "grid: {columns: 3, rows: 2, directions: [north, east, south, west, north-east, south-west]}\nbetween: edges",
        "board: {web: [a, b, c, d, a, c, b, d]}\nbetween: edges\nlook:\n  map: |\n    a b\n    d c",
    ],
)
def test_the_scene_has_an_edge_midway_between_its_cells(tmp_path, board):
    path = write(tmp_path, f"patamat: 1\nseats: 2\nturn: {{stop: end game}}\n{board}\n")
    cells = scene_of(load_checked(str(path), None, None, None))["cells"]
    inner = [cell for cell in cells.values() if cell["kind"] == "edge" and len(cell["touches"]) == 2]
    assert len(inner) >= 6
    for edge in inner:
        for axis in "xy":
            assert edge[axis] == pytest.approx(sum(cells[name][axis] for name in edge["touches"]) / 2, abs=0.01)
    squares = [(cell["column"] + x, cell["row"]) for cell in cells.values() for x in range(cell["columns"])]
    assert len(set(squares)) == len(squares)


def test_a_definition_can_take_just_something_after_on(play):
    text = "seats: 1\ndefine: {double on n: 2 * n}\nscore: double on 4 + 1\nturn: {stop: end game}"
    assert play(text).scores == {"p1": 9}


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("between: edges", "needs a `grid` or a `board`"),
        ("board: {lane: [a, b]}\nbetween: corners", "Only a `grid` of squares"),
        ("grid: {columns: 2, rows: 2}\nbetween: edge", "`edges`"),
        ("grid: {columns: 15, rows: 30}\nbetween: edges", "cells, edges and corners at most"),
        ("grid: {columns: 2, rows: 2}\nscore: count of edges", "add `between: edges`"),
        ("grid: {columns: 2, rows: 2}\nbetween: edges\nboard: {hop: {a1: a1-b1}}", "from cell to cell"),
        ("variables: {x: {in: 1..2}}", "Add `per"),
        ("variables: {x: {per: player, in: 1..2, on: 1..2}}", "one word"),
        ("variables: {x: {per: 1..2, in: 1..2}}", "`per` takes things"),
        ("cards: {c: {}}\nvariables: {x: {per: player, in: cards}}", "things with a name each"),
        ("grid: {columns: 12, rows: 12}\nvariables: {x: {per: cell, in: cell}}", "10,000 pairs"),
        ("variables: {x: {per: player, in: 1..2, begins: 0}}\nscore: my x in 3", "no `x` for 3"),
        ("variables: {x: {per: player, in: 1..2, begins: 0}}\nscore: my x in p1", "I need a number"),
        ("variables: {x: {per: player, in: 1..2}}\nsetup: {s: set x in 1 to 0}", "Say whose"),
        ("zones: {z: {per: players}}", "write `per: player`"),
        ("zones: {z: {per: 1..2, seen-by: owner}}", "no owner"),
        ("zones: {z: {per: 1..300}}", "256 zones"),
        ("zones: {z: {per: 1..2}}\nscore: count of z of 1", "the zone itself"),
        ("cards: {t: {sides: [1, 2, 3, 4]}}", "`grid`"),
        ("grid: {columns: 2, rows: 2}\ncards: {t: {sides: [1, 2, 3]}}", "has 4 sides"),
        ("grid: {columns: 2, rows: 2}\ncards: {t: {}}\nscore: side of t on north", "no piece or card has `sides`"),
    ],
)
def test_a_fault_is_named(tmp_path, lines, message):
    path = tmp_path / "game.rules"
    path.write_text(f"patamat: 1\nseats: 2\nturn: {{play: choose from moves}}\nmoves: {{wait: {{}}}}\n{lines}\n")
    with pytest.raises(patamat.RulesError, match=message):
        patamat.load(path)
