"""Images beside the rules: how they are read, and how saves and rulebooks carry them."""

import base64
import json
import os
from io import BytesIO

import pytest
from bs4 import BeautifulSoup
from PIL import Image
from support import ROOT, cli, write

import patamat
from patamat.cli.presentation.scene import scene_of, svg
from patamat.cli.presentation.scene.diagram import diagram
from patamat.cli.reports.rulebook.page import rulebook
from patamat.dsl.look import images
from patamat.dsl.merge.merger import merge
from patamat.dsl.pipeline import type_check
from patamat.interpreter.play import saves

GAME = """\
patamat: 1
seats: {2: [red, blue]}
board: {path: [a1..a6]}
zones: {deck: {}}
pieces: {pawn: {per: player, begins: a1}}
cards: {photo: {copies: 2, begins: deck}}
turn: {stop: end game}
look:
  map: |
    a1 a2 a3
    a6 a5 a4
"""
CARD = "  cards: {photo: {image: anna.png}}\n"


@pytest.fixture
def folder(tmp_path):
    (inner := tmp_path / "rules").mkdir()
    Image.new("RGB", (40, 20), "red").save(inner / "anna.png")
    return inner


def checked(folder, look):
    return type_check(merge(str(write(folder, GAME + look))))


def decoded(address):
    return Image.open(BytesIO(base64.b64decode(address.partition(",")[2])))


def photo_of(game):
    scene = scene_of(game)
    return decoded(scene["images"][scene["cards"]["photo"]["image"]])


def test_a_photo_is_turned_upright_made_small_and_stripped(folder):
    photo, exif = Image.new("RGB", (1800, 900), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 900, 900))
    exif[0x0112], exif[0x010E] = 6, "at Anna's house"  # the left is up
    photo.save(folder / "a.jpg", exif=exif, comment=b"at Anna's house", xmp=b"<x>at Anna's house</x>")
    game = checked(folder, CARD.replace("anna.png", "a.jpg"))
    kept = photo_of(game)
    assert kept.size == (300, 600)
    assert kept.getpixel((150, 50))[0] > 200 > kept.getpixel((150, 550))[0]
    assert not kept.getexif() and b"Anna" not in game.rules.main.source.images["a.jpg"]


@pytest.mark.parametrize(
    ("name", "code", "said"),
    [
        ("ana.png", "image", "Did you mean `anna.png`"),
        ("cut.png", "image", "cannot read"),
        ("words.png", "image", "is damaged"),
        ("drawing.svg", "image", "JPEG, PNG"),
        ("../outside.png", "image", "out of the folder"),
        ("link.png", "image", "out of the folder"),
        ("OUTSIDE", "image", "out of the folder"),
        ("pipe.png", "image", "no image"),
        (".", "image", "no image"),
        ("wide.png", "too-large", "pixels"),
        ("long.png", "too-large", "bytes"),
    ],
)
def test_a_bad_image_is_a_located_error(folder, monkeypatch, name, code, said):
    monkeypatch.setattr(images, "MOST_PIXELS", 10_000)
    monkeypatch.setattr(images, "MOST_BYTES", 5_000)
    whole, outside = (folder / "anna.png").read_bytes(), folder.parent / "outside.png"
    files = {"cut.png": whole[:60], "words.png": b"hello", "drawing.svg": b"<svg/>", "long.png": whole + bytes(5_000)}
    for each, content in {**files, outside: whole}.items():
        (folder / each).write_bytes(content)
    (folder / "link.png").symlink_to(outside)
    os.mkfifo(folder / "pipe.png")
    Image.new("1", (101, 100)).save(folder / "wide.png")
    name = name.replace("OUTSIDE", str(outside))
    with pytest.raises(patamat.RulesError) as raised:
        scene_of(checked(folder, CARD.replace("anna.png", name)))
    [found] = raised.value.diagnostics
    assert (found.code, found.span.text, found.line) == (code, name, 12)
    assert said in found.message


def test_check_tells_of_a_missing_image_and_the_game_still_loads(folder):
    path = write(folder, GAME + CARD.replace("anna", "eva"))
    found = json.loads(cli("check", path, "--static", "--json").stdout)["diagnostics"]
    assert [(each["code"], each["line"]) for each in found if each["severity"] == "error"] == [("image", 12)]
    assert patamat.load(path, engine="python").start().over


def spots(scene):
    return {
        name: (round(100 * it["x"] / scene["width"]), round(100 * it["y"] / scene["height"]))
        for name, it in scene["cells"].items()
    }


def test_two_corners_place_a_regular_board_on_its_scan(folder):
    scene = scene_of(checked(folder, "  image: anna.png\n  cells: {a1: {at: [10, 20]}, a4: {at: [90%, 60%]}}"))
    assert list(spots(scene).values()) == [(10, 20), (50, 20), (90, 20), (90, 60), (50, 60), (10, 60)]
    assert scene["width"] == 2 * scene["height"]
    drawing = BeautifulSoup(svg(scene), "html.parser")
    assert decoded(drawing.image["href"]).size == (40, 20)
    assert not drawing.select("polyline, text")


def test_a_line_of_cells_lies_evenly_between_two_points(folder):
    game = checked(folder, "  cells: {a1..a6: {at: [[0, 100], [50, 0]]}}\n  image: anna.png")
    assert list(spots(scene_of(game)).values()) == [(10 * step, 100 - 20 * step) for step in range(6)]
    assert ">90</text>" in diagram(game.world, scene_of(game))


@pytest.mark.parametrize(
    ("change", "has_scan", "painted"),
    [
        ("look: {cells: {a2: {glyph: ★}}}", True, 1),
        ("look: {image: none}", False, 6),
        ("replace: {path: a1..a5}", False, 5),
    ],
)
def test_a_house_rule_draws_over_the_scan_or_leaves_it_behind(folder, change, has_scan, painted):
    write(folder, GAME + "  image: anna.png\n  cells: {a1: {at: [10, 20]}}")
    scene = scene_of(type_check(merge(str(write(folder, f"patamat: 1\nextends: game\n{change}", "house.rules")))))
    assert (bool(scene["image"]), sum(cell["painted"] for cell in scene["cells"].values())) == (has_scan, painted)


def saved(folder):
    game = patamat.load(write(folder, GAME + CARD), engine="python")
    return saves.dumps(saves.Save(game, 1, dict.fromkeys(game.players, "human")))


def test_a_save_carries_its_images_unchanged(folder):
    text = saved(folder)
    (folder / "anna.png").unlink()
    opened = saves.loads(text.encode())
    assert photo_of(opened.game._checked).size == (40, 20)
    assert saves.dumps(opened) == text


def test_a_save_never_leads_to_the_disk(folder, monkeypatch):
    record = json.loads(saved(folder)) | {"images": {}}
    monkeypatch.chdir(folder)
    scene = scene_of(saves.loads(json.dumps(record).encode()).game._checked)
    assert (scene["images"], scene["cards"]["photo"]["image"]) == ({}, None)


@pytest.mark.parametrize("entry", [{"0/anna.png": "anna.png"}, {"0/anna.png": "data:image/webp;base64,AAAA"}, {"x": 1}])
def test_a_damaged_image_in_a_save_is_named(folder, entry):
    with pytest.raises(saves.DamagedSave, match="in `images`"):
        saves.loads(json.dumps(json.loads(saved(folder)) | {"images": entry}).encode())


def test_a_frozen_save_with_images_opens():
    game = saves.read(ROOT / "tests" / "frozen" / "2" / "save-with-images.json").game._checked
    assert photo_of(game).size == (40, 20)
    assert spots(scene_of(game))["a4"] == (90, 60)


def test_the_rulebook_holds_an_image_once_and_prints_every_copy(folder):
    text = rulebook(checked(folder, CARD), "en", with_cut_outs=True)
    page = BeautifulSoup(text, "html.parser")
    assert text.count("data:image/webp") == 1
    assert len(page.select(".card .image-0")) == 2
    assert [counter.text for counter in page.select(".counter")] == ["R", "B"]
    assert len(page.select(".cut-out [data-cell]")) == 6
    assert not BeautifulSoup(rulebook(checked(folder, CARD), "en"), "html.parser").select(".cut-out")


def test_a_set_of_dominoes_can_be_cut_out():
    page = BeautifulSoup(cli("rulebook", "domino", "--cut-outs", "--lang", "en").stdout, "html.parser")
    assert (len(page.select(".card")), len(page.select(".card circle"))) == (28, 168)
