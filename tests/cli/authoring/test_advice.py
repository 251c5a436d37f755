"""What the editor is told about a place in a file, however broken the file is. `|` marks the cursor."""

import random
import re
from pathlib import Path
from textwrap import dedent

import pytest
from support import BOX, CLASSICS

from patamat.cli.editors.lsp import advice, keys
from patamat.cli.editors.lsp.columns import Columns, as_typed
from patamat.cli.editors.lsp.cursor import Cursor
from patamat.cli.editors.lsp.index import Index
from patamat.dsl.checker.nouns import NOUNS
from patamat.dsl.checker.verbs import VERBS
from patamat.dsl.merge.merger import FILE_KEYS, SECTIONS, merge
from patamat.dsl.pipeline import type_check
from patamat.dsl.read.files import Disk, shipped

BASE = """
patamat: 1
seats: {2: [red, green]}
board: {track: t1..t9}
zones:
  hand: {per: player}
pieces:
  pawn: {plural: pawns, per: player, begins: t1}
dice:
  die: {faces: 1..6}
define:
  lucky: 6
  start of player: first of track
  score-of: {is: 1, text: "![x](http://x) <b>"}
actions:
  show runner: send runner to t1  # hides the built-in verb
turn:
  throw: roll die
  play: choose from moves
moves:
  advance:
    pick piece: my pawns
    pick target: walk from origin along track by die
  enter:
    pick piece: my pawns
    pick target: t1
rules:
  blocked:
    text:
      cs: Na vlastní se nesmí.
      en: >-
        Not onto: your
        own.
    forbid: any of my pawns on target
""".lstrip()
FOLDER = Path("/nowhere")


def cursor_in(text, head="patamat: 1\nextends: base.rules\n"):
    before, after = (head + dedent(text)).split("|")
    finder = Disk({FOLDER / "base.rules": BASE})
    return Cursor(Index(as_typed(str(FOLDER / "house.rules"), before + after), finder), len(before))


def labels(cursor):
    return [each.label for each in advice.suggestions(cursor, "en")[1]]


@pytest.mark.parametrize(
    ("text", "offered", "absent"),
    [
        ("ru|", "rules replace title", "forbid extends pawns"),
        ("rules:\n  mine:\n    if: [oops\n    |", "forbid prefer text", "if faces pawns"),
        ("rules:\n  mine: {after: advance, |", "do covers", "after pawns"),
        ("rules:\n  mine: {after: |}", "advance moves throw blocked show turn", "lucky do"),
        ("rules:\n  mine:\n    forbid: any of my |", "pawns target origin lucky t9 red count where", "send blocked"),
        ("rules:\n  mine:\n    forbid: any of\n      my p|", "pawns", "prefer"),
        ("rules:\n  mine:\n    do: |", "send show win", "pawns"),
        ("rules:\n  mine:\n    do:\n    - if die is 6:\n        - |", "send", "pawns forbid"),
        ("rules:\n  mine:\n    do:\n      - for each foe in others:\n          - send f|", "foe pawns", "send"),
        ("rules:\n  mine:\n    do: repeat from |", "throw play", "pawns"),
        ("turn:\n  extra: choose from |", "moves", "pawns"),
        ("turn:\n  extra after |", "throw play", "pawns"),
        ("menus:\n  more:\n    jump:\n      |", "pick reads", "forbid"),
        ("moves:\n  |", "advance enter", "pawns"),
        ("zones:\n  pit: {seen-by: |}", "owner nobody", "pawns"),
        ("replace:\n  |", "lucky blocked forbid", "target send"),
        ("replace:\n  advance:\n    |", "pick if do", "forbid"),
        ("replace:\n  throw: |", "roll", "pawns"),
        ("replace:\n  start: first of pl|", "player usual", "send"),
        ("remove: [throw, |", "blocked", "send"),
        ("remove: lucky\ndefine:\n  mine: |", "start mine", "lucky"),
        ("waive: {|", "unused no-change", "syntax pawns"),
        ("use: |", "parts/maze", "clovece"),
        ("look:\n  pieces:\n    pawn: {shape: |}", "disc", "pawns"),
    ],
)
def test_completion(text, offered, absent):
    found = set(labels(cursor_in(text)))
    assert set(offered.split()) <= found
    assert not set(absent.split()) & found


@pytest.mark.parametrize(
    "text", ["# any of |", "rules:\n  mine:\n    text: any of |", "title: {cs: a|}", "moves:\n  a:\n    pick |"]
)
def test_nothing_is_suggested_in_prose_or_for_a_new_name(text):
    assert labels(cursor_in(text)) == []


def test_the_names_of_every_stacked_base_are_offered():
    head = "patamat: 1\nextends: [clovece-must-capture, clovece-safe-start]\n"
    assert {"must-capture", "safe-start", "lucky"} <= set(labels(cursor_in("remove: |", head)))


def test_a_name_of_several_words_is_completed_whole():
    cursor = cursor_in("replace:\n  target of ad|")
    span, found = advice.suggestions(cursor, "en")
    assert span.text == "target of ad"
    assert ("target of advance", ": ") in [(each.label, each.suffix) for each in found]


def test_every_built_in_word_is_offered():
    assert set(NOUNS) <= set(labels(cursor_in("define:\n  x: |")))
    assert set(VERBS) <= set(labels(cursor_in("turn:\n  x: |")))


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("define:\n  x: lu|cky", [11]),
        ("define:\n  x: count of pawns|", [7]),
        ("define:\n  x: t|5", [3]),
        ("define:\n  x: |target", [22, 25]),
        ("moves:\n  enter:\n    if: |target is t1", [25]),
        ("replace:\n  tar|get of enter: t2", [25]),
        ("replace:\n  target of ent|er: t2", [23]),
        ("remove: [lucky, blo|cked]", [27]),
        ("turn:\n  x after thr|ow: win", [17]),
        ("turn:\n  x: sh|ow my pawn", [15]),
        ("define:\n  x: cou|nt of pawns", []),
    ],
)
def test_definitions_are_found_in_the_base(text, lines):
    spans = [symbol.span for symbol in cursor_in(text).symbols()]
    assert [(Path(span.source.path).name, span.line) for span in spans] == [("base.rules", line) for line in lines]


def test_a_name_that_a_sentence_gives_hides_a_declared_one():
    (symbol,) = cursor_in("define:\n  x: pawns called lucky where luc|ky is on t1").symbols()
    assert (Path(symbol.span.source.path).name, symbol.span.line, symbol.span.column) == ("house.rules", 4, 19)


@pytest.mark.parametrize(
    ("text", "language", "shown"),
    [
        (
            "remove: blo|cked",
            "en",
            "Not onto: your own.\n\n```patamat\nblocked:\n  forbid: any of my pawns on target\n```",
        ),
        ("remove: blo|cked", "cs", "Na vlastní se nesmí."),
        ("replace:\n  lucky: 5\ndefine:\n  x: lu|cky", "en", "Replaced at house.rules:4:\n\n```patamat\nlucky: 5"),
        ("turn:\n  x: se|nd my pawn to t1", "en", VERBS["send"][0].meaning),
        ("define:\n  x: oth|ers", "en", NOUNS["others"][0].meaning),
        ("rules:\n  x:\n    pre|fer: true", "en", keys.MEANINGS["prefer"]),
        ("define:\n  x: score|-of", "en", r"\!\[x\](http://x) \<b\>"),
    ],
)
def test_hover(text, language, shown):
    assert shown in advice.hover(cursor_in(text), language)


def test_every_key_has_a_meaning_and_every_section_is_understood():
    tables = {path: found for path, found in keys.KEYS.items() if path[:1] != ("look",)}
    assert [(path, key) for path in tables for key in keys.keys_at(path) if not keys.meaning(path, key)] == []
    assert {name.split()[-1] for name in keys.MEANINGS} <= {key for path in tables for key in keys.keys_at(path)}
    assert {path[0] for path in keys.KEYS if path} <= {*SECTIONS, *FILE_KEYS}


@pytest.mark.parametrize("name", [*BOX, *CLASSICS, "clovece-german", "uklid-simple"])
def test_the_editor_knows_the_parts_and_names_that_the_checker_knows(name):
    rules = merge(name)
    index, world = Index(rules.main.source, Disk()), type_check(rules).world
    removed = {change.path for change in rules.changes if change.kind == "remove"}
    assert {part.path for part in rules.parts() if len(part.path) <= 2} - removed <= {
        *index.parts,
        *index.paths.values(),
    }
    # These names have to be worked out: a card's from its attributes, the places between cells, and the cells of a grid
    # whose size is a sum.
    kinds = ("piece", "card", *["cell"] * bool(re.search(r"(columns|rows): [^,}\n]*[+*]", rules.main.game.source.text)))
    worked_out = {
        thing.name for thing in world.things.all if thing.kind in kinds or thing.id in world.board.between.cells
    }
    assert set(world.names) - worked_out - {symbol.name for symbol in index.symbols} == set()


def test_no_damage_to_a_file_stops_the_advice():
    chooser, answered = random.Random(1), 0
    for _ in range(150):
        path = shipped()[chooser.choice(["clovece", "uklid", "clovece-german", "domino"])]
        text = path.read_text(encoding="utf-8")
        for _ in range(3):
            at = chooser.randrange(len(text) + 1)
            text = (
                text[:at]
                + chooser.choice([*"{}[]:,#\"'\n\t-|\0", ": ", "\n- ", ""])
                + text[at + chooser.randrange(30) :]
            )
        cursor = Cursor(Index(as_typed(str(path), text), Disk()), min(at + chooser.randrange(3), len(text)))
        span, found = advice.suggestions(cursor, "en")
        assert span.start <= cursor.offset == span.end
        answered += bool(found or advice.hover(cursor, "en"))
    assert answered > 30


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 13), ("utf-16", 10), ("utf-32", 9)])
def test_columns_count_as_the_editor_does(encoding, column):
    written = "\ufeffa\u2028b\r\n🎲 z\u030colik x \r\n"
    source, columns = as_typed("", written), Columns(written, encoding)
    assert columns.position(source, source.text.index("x")) == (1, column)
    assert columns.offset(source, 1, column) == source.text.index("x")
    assert columns.offset(source, 1, 999) == source.text.index("x") + 2
    assert columns.offset(source, 999, 0) == len(source.text)
