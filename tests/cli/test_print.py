"""The board's picture, `patamat draw` and `patamat rulebook`."""

import json
import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from support import cli, write

from patamat.cli.commands.arguments import load_checked
from patamat.cli.presentation.scene import scene_of, svg
from patamat.cli.presentation.scene.diagram import diagram
from patamat.cli.reports.rulebook.page import rulebook

SVG = "{http://www.w3.org/2000/svg}"
NASTY = "</title></style></svg><script>alert(1)</script><img src=x onerror='a'> \"&amp; [red]{0}\x1b[2J\u202e\uffff"
PLAIN = """\
patamat: 1
seats: 2
board:
  path: [a1..a3]
  trap: {a2: a2}
pieces:
  pawn: {per: player, begins: a1}
define:
  goal: a3
  unused: 7
turn:
  go: send my pawn to path of place of my pawn
  arrive: win if my pawn is on goal
"""


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.text += data


def checked(game, *house, options=None):
    return load_checked(str(game), [str(each) for each in house], None, options)


@pytest.mark.parametrize("name", ["napij-se", "vylet", "zavody", "hex"])
def test_the_diagram_has_every_cell_and_every_edge(name):
    game = checked(name)
    drawing, graph = ElementTree.fromstring(diagram(game.world, scene_of(game))), game.world.board.graph
    assert sorted(group.find(f"{SVG}text").text for group in drawing.iterfind("*[@data-cell]")) == sorted(graph)
    drawn = [group.find(f"{SVG}title").text for group in drawing.iterfind("*[@data-way]")]
    assert sorted(drawn) == sorted(f"{way}: {here} → {there}" for here, there, way in graph.edges)


def test_an_arrow_points_at_the_cell_that_it_leads_to(tmp_path):
    game = checked(write(tmp_path, PLAIN))
    drawing = ElementTree.fromstring(diagram(game.world, scene_of(game)))
    start, end = (float(drawing.find(f"*[@data-cell='{name}']/{SVG}circle").get("cx")) for name in ("a1", "a2"))
    tip = float(drawing.find(f"*[@data-way='1']//{SVG}polygon").get("points").split(",")[0])
    assert (start + end) / 2 < tip < end


def test_heat_colours_the_cells():
    picture = ElementTree.fromstring(svg(scene_of(checked("tic-tac-toe")), {"a1": 1, "b2": 0.5, "c3": 7}))
    fills = {
        group.get("data-cell"): group.find(f"{SVG}rect").get("fill") for group in picture.iterfind("*[@data-cell]")
    }
    assert fills["a2"] == "#ffffff" > fills["b2"] > fills["a1"] == fills["c3"]


def test_a_strangers_text_stays_text(tmp_path):
    nasty = json.dumps(NASTY)
    prose = f"title: {nasty}, text: {nasty}, ruling: {nasty}"
    write(tmp_path, f"{PLAIN}title: {nasty}\ntext: {nasty}\nzones: {{box: {{{prose}}}}}\n")
    rule = write(
        tmp_path,
        f"""
        patamat: 1
        extends: game.rules
        title: {nasty}
        turn: {{extra: {{{prose}, do: end turn}}}}
        look:
          map: a1 a2 a3 box
          seats: {{p1: {{{prose}}}}}
          cells: {{a1: {{{prose}, glyph: "<b>"}}}}
          zones: {{box: {{glyph: '"<&'}}}}
          pieces: {{pawn: {{{prose}, glyph: "<b>"}}}}
        """,
        "<i onclick=x>.rules",
    )
    game = checked(rule)
    scene = scene_of(game)
    pictures = [svg(scene), diagram(game.world, scene)]
    assert all(ElementTree.fromstring(each).get("aria-label").startswith("</title>") for each in pictures)
    for document in [*pictures, rulebook(game, "en"), json.dumps(scene, ensure_ascii=False)]:
        assert not re.search(r"\x1b|\\u001b|\u202e", document)
    for page in map(Page, [*pictures, rulebook(game, "en")]):
        assert not page.tags & {"script", "img", "i"}
        assert not any(name.startswith("on") or name in ("src", "href") for name in page.attributes)
    assert "<script>alert(1)</script>" in page.text and "<b>" in page.text


def test_with_no_prose_the_sentences_and_their_definitions_are_shown(tmp_path):
    text = Page(rulebook(checked(write(tmp_path, PLAIN)), "en")).text
    assert re.search("win if my pawn is on goal.*Goal a3", text, re.DOTALL)
    assert "unused" not in text


def test_the_rulebook_has_its_chapters_in_order_and_no_code():
    page = rulebook(checked("napij-se"), "en")
    assert re.findall("<h2>(.*?)</h2>", page) == [
        *("The aim", "What you need", "Setting up", "A turn", "What you can play"),
        *("The end", "Special cases", "The cards", "Legend"),
    ]
    assert "<pre" not in page


def test_the_rulebook_command_speaks_czech(tmp_path):
    target = tmp_path / "rules.html"
    for language in ("en", "cs"):  # the second replaces the first without asking
        done = cli("rulebook", "clovece", "--with", "clovece-german", "--lang", language, "-o", target)
        assert (done.returncode, done.stdout) == (0, "")
    page = Page(target.read_text(encoding="utf-8"))
    assert all(words in page.text for words in ("Člověče, nezlob se!", "Neplatí: Ve svém prvním tahu", "Výklad"))
    assert "svg" in page.tags


def test_the_draw_command(tmp_path):
    assert ElementTree.fromstring(cli("draw", "rady", "--players", 4).stdout).find("*[@data-cell='f6']") is not None
    no_board = cli("draw", "pig")
    assert (no_board.returncode, no_board.stdout) == (1, "") and "nothing to draw" in no_board.stderr
    other = write(tmp_path, "<svg>mine</svg>", "mine.svg")
    assert cli("draw", "rady", "-o", other).returncode == 1
    assert other.read_text() == "<svg>mine</svg>"
