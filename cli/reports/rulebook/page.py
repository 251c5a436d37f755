"""The rulebook as one HTML file, with no script and nothing to fetch."""

from collections import Counter
from pathlib import Path

from patamat.cli.presentation.phrases.catalogue import phrases, say
from patamat.cli.presentation.scene import scene_of, svg
from patamat.cli.presentation.scene.faces import common_name
from patamat.cli.presentation.scene.format import Face
from patamat.cli.presentation.scene.markup import Content, Markup, tag
from patamat.cli.reports.rulebook.clauses import Amendment, Clause, clauses_of
from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.checker.declare.seats import option_text
from patamat.dsl.merge.layers import Layer
from patamat.dsl.model.entities import Kind
from patamat.dsl.read.nodes import prose

#: Stands in each rulebook, so that a later one may overwrite it.
SIGNATURE = '<meta name="generator" content="patamat rulebook">'
_HEAD = (
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"""
)
#: The sections of a rules file that each chapter tells.
_CHAPTERS = {
    "players": ("seats", "teams"),
    "options": ("options",),
    "board": ("grid", "board", "between"),
    "equipment": ("pieces", "cards", "dice", "zones", "variables", "words"),
    "setup": ("setup",),
    "turn": ("turn", "next-player"),
    "moves": ("moves",),
    "menus": ("menus",),
    "rules": ("rules",),
    "result": ("score", "ranking"),
    "terms": ("actions", "walks", "define"),
}
_MOST_CHIPS = 60


def rulebook(checked: CheckedGame, language: str) -> str:
    return f"<!doctype html>\n{_Page(checked, language).whole()}"


def _chip(face: Face, text: str | None = None) -> Markup:
    paint = f"background: {face['colour']}; color: {face['ink']}" if face["colour"] else None
    return tag("span", text or face["glyph"] or "\u00a0", class_="chip", style=paint)


def _led(heading: str | None, text: str | None) -> Content:
    return [heading and tag("b", heading, ":" if text and heading[-1] not in ".!?:" else ""), " ", text]


class _Page:
    def __init__(self, checked: CheckedGame, language: str) -> None:
        self.rules, self.world, self.language = checked.rules, checked.world, language
        self.scene, self.words = scene_of(checked, language), phrases(language)["rulebook"]
        self.clauses = clauses_of(self.rules, language)

    def whole(self) -> Markup:
        style = Markup(Path(__file__).with_name("style.css").read_text(encoding="utf-8"))
        title, root = self.scene["title"], self.rules.root
        has_rulings = root.get("ruling") or any(clause.rulings for clause in self.clauses)
        body = tag(
            "body",
            tag("h1", title),
            (text := prose(root, "text", self.language)) and tag("p", text, class_="lead"),
            self.ruling(prose(root, "ruling", self.language)),
            self.house_rules(),
            [self.chapter(name, sections) for name, sections in _CHAPTERS.items()],
            tag("footer", self.words["on-ruling"]) if has_rulings else None,
        )
        head = tag("head", Markup(_HEAD + SIGNATURE), tag("title", title), tag("style", style))
        return tag("html", head, body, lang=self.language)

    def name_of(self, layer: Layer) -> str:
        return prose(layer.root, "title", self.language) or layer.name

    def house_rules(self) -> Content:
        items = [
            tag(
                "li",
                _led(self.name_of(layer), prose(layer.root, "text", self.language)),
                self.ruling(prose(layer.root, "ruling", self.language)),
                class_="amended",
            )
            for layer in self.rules.house_rules
        ]
        return tag("section", tag("h2", self.words["house"]), tag("ul", items)) if items else None

    def chapter(self, name: str, sections: tuple[str, ...]) -> Content:
        clauses = [clause for section in sections for clause in self.clauses if clause.path[0] == section]
        opening = {"players": self.players, "board": self.board, "equipment": self.equipment}.get(name, list)()
        if not clauses and not opening:
            return None
        general = [tag("div", self.clause(each), class_=self.marks(each)) for each in clauses if len(each.path) == 1]
        items = [tag("li", self.clause(each), class_=self.marks(each)) for each in clauses if len(each.path) > 1]
        listed = tag("ol" if name in ("setup", "turn") else "ul", items) if items else None
        told = [listed, general] if name == "turn" else [general, listed]
        return tag("section", tag("h2", self.words[name]), opening, told)

    def players(self) -> list[Content]:
        counts = self.world.player_counts
        is_range = len(counts) == counts[-1] - counts[0] + 1 > 1
        shown = say(self.language, "rulebook", "shown-for", count=len(self.world.seats)) if len(counts) > 1 else None
        return [tag("p", f"{counts[0]}–{counts[-1]}" if is_range else ", ".join(map(str, counts)), shown)]

    def board(self) -> list[Content]:
        if not self.scene["cells"]:
            return []
        legend = [tag("li", _chip(each), _led(each["label"], each["text"])) for each in self.scene["legend"]]
        return [tag("figure", Markup(svg(self.scene))), tag("ul", legend, class_="legend") if legend else None]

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
                picture = item["glyph"] and _chip(item)
                singles.append([", " if singles else "", f"{counts.total()}×\u00a0", picture, item["label"], each])
                continue
            faces = [items[name] for name in counts][:_MOST_CHIPS]
            chips = [_chip(face, " ".join(filter(None, [face["glyph"], face["caption"]]))) for face in faces]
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

    def marks(self, clause: Clause) -> str | None:
        return "amended removed" if clause.removed else "amended" if clause.amendments else None

    def heading(self, clause: Clause) -> str | None:
        """With no title, a move or a rule goes by its name, and so does whatever has no prose."""
        section, name = clause.path[0], clause.path[-1]
        shown = {"pieces": self.scene["pieces"], "cards": self.scene["cards"]}.get(section, {})
        labels = [item["label"] for item in shown.values() if item["family"] == name]
        if section == "options" and name in self.world.options:
            value = option_text(self.world.options[name].value)
            option = clause.title or name
            return f"{self.words[value]} ({option})" if value in ("true", "false") else f"{option}: {value}"
        if clause.title or len(labels) == 1:
            return clause.title or labels[0]
        if clause.path in (("next-player",), ("score",), ("ranking",)):
            return say(self.language, "rulebook", name)
        if clause.sentences and section in ("moves", "menus", "rules"):
            return clause.heading
        return None if clause.texts or clause.rulings or not clause.sentences else clause.heading

    def clause(self, clause: Clause) -> Content:
        heading = self.heading(clause)
        if heading and (clause.texts or clause.title or len(clause.path) == 1) and clause.path[0] != "options":
            heading = heading[0].upper() + heading[1:]
        first, *more = clause.texts or [""]
        is_quoted_below = any(amendment.after == clause.sentences for amendment in clause.amendments)
        said = [
            tag("p", _led(heading, first)),
            [tag("p", text) for text in more],
            tag("pre", clause.sentences) if clause.spelt_out and not is_quoted_below else None,
            [self.ruling(text) for text in clause.rulings],
        ]
        return [tag("div", said, class_="said"), [self.amendment(each) for each in clause.amendments]]

    def amendment(self, amendment: Amendment) -> Content:
        return [
            tag("p", f"{self.words[amendment.kind]}: {self.name_of(amendment.layer)}", class_="badge"),
            amendment.before and tag("pre", tag("del", amendment.before)),
            amendment.after and tag("pre", tag("ins", amendment.after)),
        ]

    def ruling(self, text: str | None) -> Content:
        return text and tag("p", tag("span", self.words["ruling"], class_="tag"), text, class_="ruling")
