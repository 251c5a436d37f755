"""The labels, glyphs and colours of seats, words, pieces, cards, dice and variables."""

from collections.abc import Sequence
from itertools import chain, count, cycle
from string import ascii_uppercase

from patamat.cli.plain import plain
from patamat.cli.scene.format import Die, DieFace, Face, Item, Seat, Variable, Word
from patamat.dsl.colours import COLOURS, channels
from patamat.dsl.definition import Definition
from patamat.dsl.look import Look, Style
from patamat.dsl.nodes import Block, Node, prose
from patamat.dsl.things import ITEMS, Kind, Thing
from patamat.dsl.tree import Variable as Declared
from patamat.dsl.types import Sort

DARK_INK, LIGHT_INK = "#1c1c1c", "#ffffff"
MOST_PIPS = 9
_SEAT_COLOURS = (
    *("red", "blue", "green", "yellow", "purple", "orange", "teal", "pink"),
    *("brown", "black", "grey", "dark-red", "dark-blue", "dark-green", "gold", "light-purple"),
)
_CZECH_COLOURS = {
    **{"red": "červený", "orange": "oranžový", "yellow": "žlutý", "green": "zelený", "teal": "tyrkysový"},
    **{"blue": "modrý", "purple": "fialový", "pink": "růžový", "brown": "hnědý", "beige": "béžový"},
    **{"gold": "zlatý", "grey": "šedý", "black": "černý", "white": "bílý"},
}


def ink_on(colour: str | None) -> str:
    red, green, blue = channels(colour or LIGHT_INK)
    return DARK_INK if 0.299 * red + 0.587 * green + 0.114 * blue > 140 else LIGHT_INK


def one_line(text: str) -> str:
    return plain(" ".join(text.split()))


def chained(halves: Sequence[Sequence[int]]) -> list[tuple[int, int]]:
    """A row of dominoes, each turned so that it matches the one before."""

    def laid(end: int) -> tuple[int, list[tuple[int, int]]]:
        row, breaks = [], 0
        for a, b in halves:
            row.append((b, a) if b == end else (a, b))
            breaks, end = breaks + (row[-1][0] != end), row[-1][1]
        return breaks, row

    return min(map(laid, halves[0]), key=lambda tried: tried[0])[1] if halves else []


class Faces:
    def __init__(self, definition: Definition, look: Look, language: str) -> None:
        self.world, self.root, self.look, self.language = definition.world, definition.rules.root, look, language
        self.things = self.world.things
        self.seats = self._seats()
        self.words = self._words()

    def said(self, node: Node | None, key: str = "title") -> str | None:
        return one_line(prose(node, key, self.language) or "") or None

    def title(self, style: Style, section: str = "", key: str = "") -> str | None:
        """The look's title, or else the one that stands where the thing is declared."""
        declared = self.root.get(section)
        return self.said(style.title) or self.said(declared.get(key) if isinstance(declared, Block) else None)

    def face(self, style: Style, label: str, colour: str | None = None, glyph: str | None = None) -> Face:
        colour = style.colour[0] if style.colour else colour
        return {"label": one_line(label), "glyph": style.glyph or glyph, "colour": colour, "ink": ink_on(colour)}

    def named(self, section: str, name: str, colour: str | None = None) -> Face:
        style = self.look.style(section, name)
        return self.face(style, self.title(style, section, name) or name, colour)

    def _seats(self) -> dict[str, Seat]:
        names = [self.things[seat].name for seat in self.world.seats]
        own = {name: self.named("seats", name, COLOURS.get(name))["colour"] for name in names}
        spare = cycle([COLOURS[name] for name in _SEAT_COLOURS if COLOURS[name] not in own.values()])
        seats: dict[str, Seat] = {}
        for number, name in enumerate(names, 1):
            style, numbered = self.look.style("seats", name), name == f"p{number}"
            czech = self.language == "cs"
            usual = f"{'hráč' if czech else 'player'} {number}" if numbered else czech and _CZECH_COLOURS.get(name)
            title = self.said(style.title)
            face = self.face(style, title or usual or name, own[name] or next(spare))
            initials = [str(number)] if numbered and not title else [c.upper() for c in face["label"] if c.isalnum()]
            chosen = [style.glyph] if style.glyph and style.glyph.isalnum() and len(style.glyph) < 3 else []
            taken = {seat["letter"] for seat in seats.values()}
            letters = chain(chosen, initials, ascii_uppercase, map(str, count(1)))
            seats[name] = {**face, "letter": next(letter for letter in letters if letter not in taken)}
        return seats

    def _words(self) -> dict[str, Word]:
        words: dict[str, Word] = {}
        for thing in map(self.things.__getitem__, self.things.of_kind(Kind.WORD, Kind.PLAYER)):
            name, section = thing.name, "seats" if thing.kind is Kind.PLAYER else "words"
            style = self.look.style(section, name)
            if seat := self.seats.get(name):
                face = self.face(style, seat["label"], seat["colour"])
            else:
                czech = _CZECH_COLOURS.get(name) if self.language == "cs" else None
                face = self.face(style, self.said(style.title) or czech or name, COLOURS.get(name))
            words[name] = {**face, "joins": list(style.joins)}
        return words

    def items(self, kind: Kind) -> dict[str, Item]:
        first = {self.things[id].name: self.things[id] for id in reversed(self.things.of_kind(kind))}
        owned = {thing.name for thing in first.values() if thing.owner}
        return {name: self._item(first[name], len(owned) > 1) for name in sorted(first, key=lambda n: first[n].id)}

    def _item(self, thing: Thing, several_kinds: bool) -> Item:
        """What the look leaves open comes from the item's attributes: a red card is red, a heart shows its sign."""
        section = f"{thing.kind}s"
        style = self.look.style(section, thing.name)
        values = [
            (table.sort, row[0]) for table in self.world.attributes.values() if (row := table.rows.get((thing.id,)))
        ]
        spelt = [self.world.spell(sort, value) for sort, value in values if sort is not Sort.TRUTH]
        words = [self.words[text] for text in spelt if text in self.words]
        glyph = next((word["glyph"] for word in words if word["glyph"]), None)
        colour = next((word["colour"] for word in words if word["colour"]), None)
        labels = [self.words[text]["label"] if text in self.words else text for text in spelt]
        if thing.name == thing.family:
            label, caption = self.title(style, section, thing.family) or thing.name, ""
        else:
            label = self.said(style.title) or (thing.name if labels == spelt else " ".join(labels))
            pictured = {text for text in spelt if text in self.words and (self.words[text]["glyph"] or text in COLOURS)}
            rest = [text for text in spelt if text not in pictured and text in thing.name]
            caption = "-".join(rest) if pictured else "" if style.glyph and len(thing.name) > 3 else thing.name
        face = self.face(style, label, colour, glyph)
        if not (caption or face["glyph"]) and (thing.kind is Kind.CARD or several_kinds or not thing.owner):
            caption = face["label"] if thing.kind is Kind.CARD else face["label"][0].upper()
        shape = style.shape or ("card" if thing.kind is Kind.CARD else "disc" if self.world.board.grid else "pawn")
        numbers = [value for sort, value in values if sort is Sort.NUMBER]
        halves = numbers[:2] if shape == "domino" else None
        return {**face, "shape": shape, "family": thing.family, "caption": caption or None, "halves": halves}

    def dice(self) -> dict[str, Die]:
        return {
            name: {
                **self.named("dice", name),
                "show": self.look.style("dice", name).show or "value",
                "faces": self._die_faces(name),
            }
            for name in self.world.outline.dice
        }

    def _die_faces(self, name: str) -> dict[str, DieFace]:
        rolled, style = self.world.variables.get(name), self.look.style("dice", name)
        if rolled is None or rolled.type.size > 100:
            return {}
        type, faces = rolled.type, dict[str, DieFace]()
        dotted = type.sort is Sort.NUMBER and type.low >= 0 and type.high <= 6
        for value in type.values():
            text = self.things.label(value) if type.sort is Sort.THING else self.world.spell(type.sort, value)
            word = self.words.get(text) or self.face(Style(), text)
            colour = word["colour"] or next(iter(style.colour), None)
            face = self.face(Style(), word["label"], colour, word["glyph"])
            faces[text] = {**face, "pips": value if dotted else None}
        return faces

    def variables(self) -> dict[str, Variable]:
        return {
            name: {
                **self.named("variables", name),
                "per": self._per(variable),
                "show": self.look.style("variables", name).show or "value",
            }
            for name, variable in self.world.variables.items()
            if variable.declared
        }

    def _per(self, variable: Declared) -> str:
        if variable.owners is None:
            return "game"
        kinds = self.things.kinds(frozenset(variable.owners))
        if kinds & ITEMS:
            return "item"
        return str(*kinds) if kinds in ({Kind.PLAYER}, {Kind.CELL}) else "other"
