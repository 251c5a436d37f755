"""The labels, glyphs and colours of seats, words, pieces, cards, dice and variables."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, count, cycle
from string import ascii_uppercase

from patamat.cli.presentation.phrases.catalogue import LANGUAGES, phrases
from patamat.cli.presentation.plain_text import one_line
from patamat.cli.presentation.scene.format import Die, DieFace, Face, Item, Seat, Variable, Word
from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.look.colours import COLOURS, channels
from patamat.dsl.look.fit import die_of, sheet_owners
from patamat.dsl.look.look_reader import Look
from patamat.dsl.look.styles import Style
from patamat.dsl.model.entities import ITEMS, Kind, Thing
from patamat.dsl.model.symbols import Variable as Declared
from patamat.dsl.model.types import Sort
from patamat.dsl.model.values import Read, Ref
from patamat.dsl.read.nodes import Block, Node, prose

DARK_INK, LIGHT_INK = "#1c1c1c", "#ffffff"
RED_INK = "#c4161c"
_SHORT = 4
_SIDE_COLOURS = ("light-green", "beige", "light-blue", "light-red", "light-yellow", "light-purple", "light-grey")
_SEAT_COLOURS = (
    *("red", "blue", "green", "yellow", "purple", "orange", "teal", "pink"),
    *("brown", "black", "grey", "dark-red", "dark-blue", "dark-green", "gold", "light-purple"),
)
_CZECH_COLOURS = {
    **{"red": "červený", "orange": "oranžový", "yellow": "žlutý", "green": "zelený", "teal": "tyrkysový"},
    **{"blue": "modrý", "purple": "fialový", "pink": "růžový", "brown": "hnědý", "beige": "béžový"},
    **{"gold": "zlatý", "grey": "šedý", "black": "černý", "white": "bílý"},
}
_SUITS = {"hearts": "♥", "diamonds": "♦", "clubs": "♣", "spades": "♠"}


def ink_on(colour: str | None) -> str:
    red, green, blue = channels(colour or LIGHT_INK)
    return DARK_INK if 0.299 * red + 0.587 * green + 0.114 * blue > 140 else LIGHT_INK


def common_name(name: str, language: str) -> str:
    """Many games use the same English names, so these have translations of their own."""
    if language == "cs" and name in _CZECH_COLOURS:
        return _CZECH_COLOURS[name]
    return phrases(language)["names"].get(name, name) if language in LANGUAGES else name


def chained(halves: Sequence[Sequence[int]], starts: Sequence[int] = ()) -> list[tuple[int, int]]:
    """A row of dominoes, each turned so that it matches the one before. The first may have `starts` to match."""

    def laid(end: int) -> tuple[int, list[tuple[int, int]]]:
        row, breaks = [], 0
        for a, b in halves:
            row.append((b, a) if b == end else (a, b))
            breaks, end = breaks + (row[-1][0] != end), row[-1][1]
        return breaks, row

    return min(map(laid, [*starts, *halves[0]]), key=lambda tried: tried[0])[1] if halves else []


class Faces:
    def __init__(self, checked: CheckedGame, look: Look, language: str) -> None:
        self.world, self.root, self.look, self.language = checked.world, checked.rules.root, look, language
        self.things, self.score = self.world.things, checked.formulas.get("score")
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
        return self.face(style, self.title(style, section, name) or common_name(name, self.language), colour)

    def _seats(self) -> dict[str, Seat]:
        names = [self.things[seat].name for seat in self.world.seats]
        own = {name: self.named("seats", name, COLOURS.get(name))["colour"] for name in names}
        spare = cycle([COLOURS[name] for name in _SEAT_COLOURS if COLOURS[name] not in own.values()])
        seats: dict[str, Seat] = {}
        for number, name in enumerate(names, 1):
            style, numbered = self.look.style("seats", name), name == f"p{number}"
            player = "hráč" if self.language == "cs" else "player"
            usual = f"{player} {number}" if numbered else common_name(name, self.language)
            title = self.said(style.title)
            face = self.face(style, title or usual, own[name] or next(spare))
            initials = [str(number)] if numbered and not title else [c.upper() for c in face["label"] if c.isalnum()]
            chosen = [style.glyph] if style.glyph and style.glyph.isalnum() and len(style.glyph) < 3 else []
            taken = {seat["letter"] for seat in seats.values()}
            letters = chain(chosen, initials, ascii_uppercase, map(str, count(1)))
            seats[name] = {**face, "letter": next(letter for letter in letters if letter not in taken)}
        return seats

    def _words(self) -> dict[str, Word]:
        words: dict[str, Word] = {}
        sides = dict.fromkeys(side for tile in self.world.tiles for side in self._sides(self.things[tile]) or ())
        tints = dict(zip(sides, map(COLOURS.get, cycle(_SIDE_COLOURS)), strict=False))
        for thing in map(self.things.__getitem__, self.things.of_kind(Kind.WORD, Kind.PLAYER)):
            name, section = thing.name, "seats" if thing.kind is Kind.PLAYER else "words"
            style = self.look.style(section, name)
            if seat := self.seats.get(name):
                face = self.face(style, seat["label"], seat["colour"])
            else:
                label = self.said(style.title) or common_name(name, self.language)
                face = self.face(style, label, COLOURS.get(name), _SUITS.get(name))
            tint = face["colour"] or tints.get(name)
            words[name] = {
                **face,
                "joins": list(style.joins),
                "is_road": style.show == "road",
                "tint": tint,
                "initial": "",
            }
        for word in (words[side] for side in sides if side in words):
            letters = chain(filter(str.isalnum, word["label"].upper()), ascii_uppercase)
            taken = {other["initial"] for other in words.values()}
            word["initial"] = next((letter for letter in letters if letter not in taken), "?")
        return words

    def items(self, kind: Kind) -> dict[str, Item]:
        first: dict[str, Thing] = {}
        for thing in map(self.things.__getitem__, self.things.of_kind(kind)):
            first.setdefault(thing.name, thing)
        items = {name: self._item(thing) for name, thing in first.items()}
        owners = [(self.things[id].owner, self.things[id].name) for id in self.things.of_kind(kind)]
        kinds_owned = Counter(owner for owner, _ in set(owners))
        for name, item in items.items():
            # A player's only kind of piece needs no mark of its own.
            if not (item["glyph"] or item["caption"]) and (not first[name].owner or kinds_owned[first[name].owner] > 1):
                item["caption"] = item["label"][0].upper()
        # No two are told apart by colour alone.
        marks = Counter((item["glyph"], item["caption"]) for item in items.values())
        for name, item in items.items():
            if marks[item["glyph"], item["caption"]] > 1 and (item["glyph"] or item["caption"]):
                item["caption"] = name
        return items

    def _item(self, thing: Thing) -> Item:
        """What the look leaves open comes from the item's attributes: a red card is red, a heart shows its sign."""
        section, is_card = f"{thing.kind}s", thing.kind is Kind.CARD
        style = self.look.style(section, thing.name)
        is_tile = thing.id in self.world.tiles
        tables = [(name, table) for name, table in self.world.attributes.items() if name != "sides" or not is_tile]
        values = [(name, table.sort, row[0]) for name, table in tables if (row := table.rows.get((thing.id,)))]
        spelt = [
            self.world.numerals.get(name, {}).get(value) or self.world.spell(sort, value)
            for name, sort, value in values
            if sort is not Sort.TRUTH
        ]
        words = {text: self.words[text] for text in spelt if text in self.words}
        glyph = next((word["glyph"] for word in words.values() if word["glyph"]), None)
        colour = next((word["colour"] for word in words.values() if word["colour"]), None)
        named, unexplained = [], thing.name
        for text in spelt:  # a worth of 1 is not the `1` of `10-hearts`
            if text in unexplained:
                named.append(text)
                unexplained = unexplained.replace(text, " ", 1)
        if len({self.things[id].name for id in self.world.families[thing.family]}) == 1:
            label = self.title(style, section, thing.family) or common_name(thing.name, self.language)
            caption = label if is_card and not (style.glyph or glyph) else ""
        else:
            labels = [words[text]["label"] if text in words else text for text in named]
            label = self.said(style.title) or (thing.name if labels == named else " ".join(labels))
            caption = self._caption(thing.name, label, named, style.glyph, glyph)
        shape = style.shape or ("card" if is_card else "disc" if self.world.board.grid else "pawn")
        face = self.face(style, label, colour, glyph)
        if is_card and glyph in _SUITS.values() and not (style.colour or style.glyph):  # a suit is printed on white
            usual = RED_INK if glyph in ("♥", "♦") else DARK_INK
            face["colour"], face["ink"] = None, colour if colour and ink_on(colour) == LIGHT_INK else usual
        return {
            **face,
            "image": style.image,
            "shape": shape,
            "family": thing.family,
            "caption": caption or None,
            "halves": [value for _, sort, value in values if sort is Sort.NUMBER][:2] if shape == "domino" else None,
            "sides": self._sides(thing),
        }

    def _sides(self, thing: Thing) -> list[str] | None:
        sides = self.world.tiles.get(thing.id)
        return [self.world.spell(self.world.attributes["sides"].sort, side) for side in sides] if sides else None

    def _caption(self, name: str, label: str, parts: list[str], own_glyph: str | None, glyph: str | None) -> str:
        """What the glyph leaves unsaid of a name: `7` of `7-hearts`, `R2` of `red2`, and nothing of `axe`."""
        words = {text: self.words[text] for text in parts if text in self.words}
        if own_glyph and len(parts) < 2:
            return ""
        if not any(word["glyph"] or word["colour"] for word in words.values()):
            return (
                name
                if len(name) <= _SHORT
                else " ".join(words[p]["label"] if p in words else p for p in parts) or label
            )

        def brief(text: str) -> str:
            if text not in words:
                return text
            word = words[text]
            if word["glyph"]:
                return "" if word["glyph"] == glyph else word["glyph"]
            return word["label"][0].upper() if word["colour"] else word["label"]

        briefs = [text for text in map(brief, parts) if text]
        return ("" if len(briefs) == 2 and briefs[0].isupper() and briefs[1].isdigit() else " ").join(briefs)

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
            is_colour = word["label"] == common_name(text, self.language) and not type.things <= set(self.world.seats)
            colours = phrases(self.language)["colours"] if is_colour and self.language in LANGUAGES else {}
            face = self.face(Style(), colours.get(text, word["label"]), colour, word["glyph"])
            faces[text] = {**face, "pips": value if dotted else None}
        return faces

    def variables(self) -> dict[str, Variable]:
        return {name: self._variable(variable) for name, variable in self.world.variables.items() if variable.declared}

    def _variable(self, variable: Declared) -> Variable:
        name, held = variable.name, variable.type
        is_sheet = name in self.world.pairs and sheet_owners(self.world, variable)
        show = self.look.style("variables", name).show or ("sheet" if is_sheet else "value")
        if name == "facing" and self.world.tiles and show == "value":
            show = "facing"  # it is seen on the tiles themselves
        return {
            **self.named("variables", name),
            "per": self._per(variable),
            "pairs": self._pairs(variable),
            "show": "score" if self._is_score(variable) else show,
            "holds": variable.holds,
            "die": die_of(self.world, variable) if show == "dice" else None,
            "flaps": [self.world.spell(held.sort, value) for value in held.values()] if show == "flaps" else [],
        }

    def _pairs(self, variable: Declared) -> dict[str, list[str]]:
        if not (pairs := self.world.pairs.get(variable.name)):
            return {}
        return {
            self.things[pair].name: [self.things.label(first), self.world.spell(pairs.keys[1].type.sort, second)]
            for (first, second), (pair,) in pairs.table.rows.items()
        }

    def _is_score(self, variable: Declared) -> bool:
        value = self.score.value if self.score else None
        return isinstance(value, Read) and value.variable is variable and isinstance(value.owner, Ref)

    def _per(self, variable: Declared) -> str:
        if variable.owners is None:
            return "game"
        kinds = self.things.kinds(frozenset(variable.owners))
        if kinds & ITEMS:
            return "item"
        return str(*kinds) if kinds in ({Kind.PLAYER}, {Kind.CELL}) else "other"
