"""The rulebook as one HTML file, with no script and nothing to fetch."""

import re
from collections import Counter
from itertools import groupby
from pathlib import Path

from patamat.cli.presentation.narration.vocabulary import vocabulary_of
from patamat.cli.presentation.phrases.catalogue import phrases
from patamat.cli.presentation.rules.format import Notice, Passage, heading
from patamat.cli.presentation.rules.passages import passages_of
from patamat.cli.presentation.scene import scene_of, svg
from patamat.cli.presentation.scene.faces import common_name
from patamat.cli.presentation.scene.format import Face, Item
from patamat.cli.presentation.scene.markup import Content, Markup, tag
from patamat.cli.reports.rulebook.cut_outs import cut_outs, image_class, image_styles
from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.model.entities import Kind
from patamat.dsl.read.nodes import prose

#: Stands in each rulebook, so that a later one may overwrite it.
SIGNATURE = '<meta name="generator" content="patamat rulebook">'
_HEAD = (
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    '<meta http-equiv="Content-Security-Policy" '
    """content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">"""
)
_MOST_CHIPS = 60


def rulebook(checked: CheckedGame, language: str, with_cut_outs: bool = False) -> str:
    return f"<!doctype html>\n{_Page(checked, language).whole(with_cut_outs)}"


def _chip(face: Face, text: str | None = None) -> Markup:
    paint = f"background: {face['colour']}; color: {face['ink']}" if face["colour"] else None
    return tag("span", text or face["glyph"] or "\u00a0", class_="chip", style=paint)


def _notice(notice: Notice) -> Content:
    return [
        tag("p", tag("span", notice["lead"], class_="badge"), " ", notice["text"]),
        notice["before"] and tag("pre", tag("del", notice["before"])),
        notice["after"] and tag("pre", tag("ins", notice["after"])),
    ]


class _Page:
    def __init__(self, checked: CheckedGame, language: str) -> None:
        self.rules, self.world, self.language = checked.rules, checked.world, language
        self.scene, self.words = scene_of(checked, language), phrases(language)["rulebook"]
        self.passages = passages_of(checked, self.scene, vocabulary_of(checked, language, self.scene))

    def whole(self, with_cut_outs: bool) -> Markup:
        sheets = [Path(__file__).with_name(name) for name in ("style.css", *["cut_outs.css"] * with_cut_outs)]
        style = Markup("".join(sheet.read_text(encoding="utf-8") for sheet in sheets) + image_styles(self.scene))
        texts = {each["name"]: each["text"] for each in self.passages if each["section"] == "cards"}
        title, chapters = self.scene["title"], groupby(self.passages, lambda passage: passage["chapter"])
        body = tag(
            "body",
            tag("h1", title),
            [self.chapter(name, list(passages)) for name, passages in chapters],
            tag("footer", self.words["on-ruling"]) if any(each["rulings"] for each in self.passages) else None,
            cut_outs(self.world, self.scene, texts) if with_cut_outs else None,
        )
        head = tag("head", Markup(_HEAD + SIGNATURE), tag("title", title), tag("style", style))
        return tag("html", head, body, lang=self.language)

    def chapter(self, name: str, passages: list[Passage]) -> Markup:
        told: list[Content] = []
        for are_steps, group in groupby(passages, lambda each: name == each["section"] == "turn" != each["name"]):
            told.append(tag("ol" if are_steps else "ul", [self.passage(each) for each in group]))
        if name == "equipment":
            board = tag("figure", Markup(svg(self.scene))) if self.scene["cells"] else None
            told = [self.equipment(), *told, board]
        return tag("section", tag("h2", phrases(self.language)["chapters"][name]), told, class_=name)

    def passage(self, passage: Passage) -> Markup:
        title, (first, *more) = heading(passage), re.split(r"\n\s*\n", passage["text"])
        lead = [self.picture(passage), title and tag("b", title), title and " "]
        said = [
            (title or first) and tag("p", lead, first),
            [tag("p", text) for text in more],
            passage["code"] and tag("pre", passage["code"]),
            [
                tag("p", tag("span", self.words["ruling"], class_="tag"), it, class_="ruling")
                for it in passage["rulings"]
            ],
        ]
        marks = " ".join(["amended"] * bool(passage["notices"]) + ["nested"] * passage["nested"])
        words = tag("div", said, class_="stale" if passage["stale"] else None)
        return tag("li", words, [_notice(each) for each in passage["notices"]], class_=marks or None)

    def picture(self, passage: Passage) -> Content:
        if passage["section"] == "legend":
            return _chip(self.scene["legend"][int(passage["name"])])
        faces = [card for card in self.scene["cards"].values() if card["family"] == passage["name"]]
        return self.pictured(faces[0]) if passage["section"] == "cards" and len(faces) == 1 else None

    def pictured(self, item: Item, text: str | None = None) -> Content:
        if image := image_class(self.scene, item["image"]):
            return tag("span", class_=f"chip {image}", role="img", aria_label=item["label"])
        return _chip(item, text) if item["glyph"] or text is not None else None

    def equipment(self) -> list[Content]:
        things, rows = self.world.things, list[Content]()
        singles: list[Content] = []
        for family, ids in self.world.families.items():
            counts = Counter(things[id].name for id in ids if things[id].owner == things[ids[0]].owner)
            if not counts:
                continue
            items = self.scene["cards" if things[ids[0]].kind is Kind.CARD else "pieces"]
            each = (
                f" {self.words['each']}"
                if things[ids[0]].owner and things[ids[-1]].owner != things[ids[0]].owner
                else ""
            )
            if len(counts) == 1:
                item = items[things[ids[0]].name]
                picture = self.pictured(item)
                singles.append([", " if singles else "", f"{counts.total()}×\u00a0", picture, item["label"], each])
                continue
            faces = [items[name] for name in counts][:_MOST_CHIPS]
            chips = [self.pictured(face, " ".join(filter(None, [face["glyph"], face["caption"]]))) for face in faces]
            more = "…" if len(counts) > len(faces) else None
            rows.append(tag("p", f"{counts.total()}× {self.family_label(family)}{each}: ", chips, more))
        for die in (die for die in self.scene["dice"].values() if die["show"] != "none"):
            chips = [_chip(face, face["glyph"] or face["label"]) for face in die["faces"].values()]
            rows.append(tag("p", die["label"], ": " if chips else "", chips))
        return [tag("p", singles), *rows] if singles else rows

    def family_label(self, family: str) -> str:
        declared = [
            part.entry.value for part in self.rules.parts() if part.path in (("pieces", family), ("cards", family))
        ]
        return prose(declared[0], "title", self.language) or common_name(family, self.language)
