"""The reserved key `look`: how a game is drawn. It never affects play."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.checker import expressions
from patamat.dsl.checker.scope import Scope
from patamat.dsl.checker.session import Session
from patamat.dsl.diagnostics import Faults, RulesError, fault, unknown
from patamat.dsl.look.colours import read_colour
from patamat.dsl.merge.layers import Layer
from patamat.dsl.model.board import COMPASS
from patamat.dsl.model.entities import Kind
from patamat.dsl.model.types import Sort
from patamat.dsl.model.world import OptionValue
from patamat.dsl.parse import parser
from patamat.dsl.parse.outline import choice, section
from patamat.dsl.pipeline import type_check
from patamat.dsl.read.nodes import Block, Entry, Node, Scalar, as_block, as_list, as_scalar
from patamat.dsl.wording import listed

#: The keys that each section's entries may have, beside `title` and `text`.
KEYS = {
    "seats": ("colour", "glyph"),
    "cells": ("colour", "glyph", "shape", "show"),
    "ways": ("colour", "show"),
    "zones": ("colour", "glyph", "show"),
    "pieces": ("colour", "glyph", "shape"),
    "cards": ("colour", "glyph", "shape"),
    "dice": ("colour", "show"),
    "variables": ("colour", "glyph", "show"),
    "words": ("colour", "glyph", "joins"),
}
LOOK_KEYS = ("map", "background", *KEYS)
_ITEM_SHAPES = ("pawn", "disc", "plain", "card", "domino")
SHAPES = {"cells": ("circle", "square", "hexagon", "plain"), "pieces": _ITEM_SHAPES, "cards": _ITEM_SHAPES}
SHOWS = {
    "cells": ("name", "number", "none"),
    "ways": ("line", "arrow", "jump", "none"),
    "zones": ("row", "pile", "count", "chain", "none"),
    "dice": ("value", "none"),
    "variables": ("value", "road", "mark", "none"),
}
MAP_SIDE = 100
GLYPH_WIDTH = 3
_KINDS = {"seats": Kind.PLAYER, "cells": Kind.CELL, "ways": Kind.WAY, "zones": Kind.ZONE}
_KINDS |= {"pieces": Kind.PIECE, "cards": Kind.CARD, "words": Kind.WORD}
_JOINER = "\u200d"


@dataclass(frozen=True)
class Style:
    """What `look` says about one thing. Whatever it leaves open is empty."""

    #: Two of them alternate, as on a chessboard.
    colour: tuple[str, ...] = ()
    glyph: str | None = None
    shape: str | None = None
    show: str | None = None
    joins: tuple[str, ...] = ()
    #: The blocks that hold its prose, for `nodes.prose`.
    title: Block | None = None
    text: Block | None = None

    def over(self, base: "Style") -> "Style":
        return replace(base, **{key: value for key, value in vars(self).items() if value})


class Area(NamedTuple):
    """A rectangle of the map, counted from its top left corner."""

    column: int
    row: int
    columns: int = 1
    rows: int = 1

    def squares(self) -> list[tuple[int, int]]:
        return [(self.column + x, self.row + y) for y in range(self.rows) for x in range(self.columns)]


@dataclass
class Look:
    #: By the name of a cell, or the label of a zone. A house rule's new cells may be missing.
    areas: dict[str, Area] = field(default_factory=dict)
    #: A house rule has added or taken away cells since the map was drawn.
    outdated: bool = False
    background: str | None = None
    #: By section, and by the name that a view gives the thing.
    styles: dict[str, dict[str, Style]] = field(default_factory=lambda: {key: {} for key in KEYS})

    def style(self, section: str, name: str) -> Style:
        return self.styles[section].get(name, Style())


def look_of(checked: CheckedGame) -> Look:
    """The looks of all the game's files, each over those before it."""
    reader = _Reader(checked)
    if reader.misfits.found:
        # A name is right if any number of players or any option has it.
        for other in _other_settings(checked):
            elsewhere = _Reader(other).misfits.found
            reader.misfits.found = {key: found for key, found in reader.misfits.found.items() if key in elsewhere}
            if not reader.misfits.found:
                break
    reader.faults.found |= reader.misfits.found
    reader.faults.raise_any()
    return reader.look


def _other_settings(checked: CheckedGame) -> Iterator[CheckedGame]:
    world, players = checked.world, len(checked.world.seats)
    settings: list[tuple[int, dict[str, OptionValue]]] = [
        (count, {}) for count in reversed(world.player_counts) if count != players
    ]
    for name, option in world.options.items():
        ends = dict.fromkeys([option.choices[-1], *option.choices[:8]])
        settings += [(players, {name: value}) for value in ends if value != option.value]
    for count, options in settings:
        with suppress(RulesError):
            yield type_check(checked.rules, count, options)


class _Reader:
    def __init__(self, checked: CheckedGame) -> None:
        self.rules, self.world, self.look = checked.rules, checked.world, Look()
        self.vocabulary = checked.vocabulary
        #: What is wrong in any game, and what does not fit this one.
        self.faults, self.misfits = Faults(), Faults()
        self.inherited = False
        for layer in self.rules.layers:
            self.inherited = self.is_changed(layer)
            if node := layer.root.get("look"):
                with self.faults.caught():
                    self.read(as_block(node, "the game's look"), layer)

    def is_changed(self, layer: Layer) -> bool:
        """Whether a house rule that this file knows nothing of may have taken away what it names."""
        known = layer.lineage()
        later = (change for change in self.rules.changes if change.layer not in known)
        return any(change.layer.base or change.kind != "add" for change in later)

    @contextmanager
    def fitting(self) -> Iterator[None]:
        with suppress(RulesError) if self.inherited else self.misfits.caught():
            yield

    def read(self, block: Block, layer: Layer) -> None:
        for entry in block:
            with self.faults.caught():
                Block(block.span, [entry]).allow(LOOK_KEYS, "`look`")
                key = entry.key.text
                if key == "map":
                    self.read_map(as_scalar(entry.value, "rows of names, under `map: |`"))
                    self.check_map_is_whole(entry.key, layer)
                elif key == "background":
                    self.look.background = read_colour(entry.value)
                else:
                    for inner in section(block, key):
                        with self.faults.caught():
                            self.read_entry(key, inner)

    def read_entry(self, part: str, entry: Entry) -> None:
        style, styles = _style(part, entry.value), self.look.styles[part]
        with self.fitting():
            for name in self.names(part, entry.key):
                self.check_fit(part, name, style, entry.value)
                styles[name] = style.over(styles.get(name, Style()))

    def names(self, part: str, key: Scalar) -> list[str]:
        world, things = self.world, self.world.things
        known: dict[str, list[str]] = {}
        if part == "dice":
            known = {name: [name] for name in world.outline.dice}
        elif part == "variables":
            known = {name: [name] for name, variable in world.variables.items() if variable.declared}
        else:
            for id in things.of_kind(_KINDS[part]):
                for word in (things[id].name, things[id].family or things[id].name):
                    known.setdefault(word, []).append(self.name(part, id))
        if key.text in known:
            return list(dict.fromkeys(known[key.text]))
        missing = unknown("unknown-name", key.span, key.text, f"`{key.text}` is none of the game's {part}.", known)
        if part not in _KINDS:
            raise missing
        sentence, scope = parser.expression(key), Scope(Session(world, self.vocabulary, expressions.resolve))
        value = scope.expect(sentence, "cell" if part == "cells" else "thing")
        ids = scope.fixed(sentence, "value", value)
        if value.type.sort is Sort.THING and any(things[id].kind is not _KINDS[part] for id in ids):
            raise missing
        return list(dict.fromkeys(self.name(part, id) for id in ids))

    def name(self, part: str, id: int) -> str:
        return self.world.things.label(id) if part in ("ways", "zones") else self.world.things[id].name

    def check_fit(self, part: str, name: str, style: Style, node: Node) -> None:
        world, cells = self.world, set(self.world.board.cells)
        if style.show == "road" and not set(world.variables[name].owners or [0]) <= cells:
            raise fault("wrong-type", node.span, f"Only a variable `per: cell` can be a road, and `{name}` is none.")
        if style.show == "mark":
            held = world.variables[name].type
            if held.sort not in (Sort.THING, Sort.NOTHING) or not held.things <= cells:
                raise fault("wrong-type", node.span, f"`{name}` holds no cells, so it cannot mark any.")
        if style.shape == "domino":
            item = next(id for id in world.things.of_kind(_KINDS[part]) if world.things[id].name == name)
            numbers = [table for table in world.attributes.values() if table.sort is Sort.NUMBER]
            if sum(bool(table.rows.get((item,))) for table in numbers) < 2:
                raise fault(
                    "wrong-type", node.span, f"A domino needs two attributes that are numbers; `{name}` has not."
                )

    def read_map(self, picture: Scalar) -> None:
        things, self.look.areas, self.look.outdated = self.world.things, {}, False
        if picture.text.strip() == "none":
            return
        places = {things[cell].name: things[cell].name for cell in self.world.board.cells}
        for zone in map(things.__getitem__, things.of_kind(Kind.ZONE)):
            label = things.label(zone.id)
            places[zone.name if label == zone.name else f"{things[zone.owner].name}.{zone.name}"] = label
        # The zones of the seats that are empty in this game leave a gap.
        zones = {things[zone].name for zone in things.of_kind(Kind.ZONE) if things[zone].owner}
        gaps = {".", *(f"{things[seat].name}.{zone}" for seat in things.of_kind(Kind.PLAYER) for zone in zones)}
        corners: dict[str, list[tuple[int, int, re.Match[str]]]] = {}
        for column, row, word in _map_words(picture):
            if word[0] in places:
                corners.setdefault(places[word[0]], []).append((column, row, word))
            elif word[0] not in gaps:
                self.look.outdated = True
                with self.fitting():
                    message = f"`{word[0]}` is no cell and no zone."
                    otherwise = "Write `.` for a gap, and `red.yard` for a player's zone."
                    raise unknown("unknown-name", picture.span_of(*word.span()), word[0], message, places, otherwise)
        taken: dict[tuple[int, int], str] = {}
        for name, found in corners.items():
            columns, rows, words = zip(*found, strict=True)
            area = Area(min(columns), min(rows), max(columns) - min(columns) + 1, max(rows) - min(rows) + 1)
            if other := next((taken[square] for square in area.squares() if square in taken), None):
                message = f"`{name}` and `{other}` overlap. A name that is written twice fills the rectangle between."
                raise fault("duplicate-name", picture.span_of(*words[-1].span()), message)
            taken |= dict.fromkeys(area.squares(), name)
            self.look.areas[name] = area

    def check_map_is_whole(self, key: Scalar, layer: Layer) -> None:
        board = self.world.board
        cells = {self.world.things[cell].name: board.cells[cell].source for cell in board.proper_cells}
        missing = [name for name in cells if name not in self.look.areas]
        known = [earlier.source for earlier in layer.lineage()]
        forgotten = [name for name in missing if cells[name] in known]
        if forgotten and self.look.areas and not (self.inherited or self.misfits.found):
            raise fault("missing-key", key.span, f"The map leaves out {listed(forgotten, 'and', 5)}.")
        self.look.outdated |= bool(missing)


def _map_words(picture: Scalar) -> Iterator[tuple[int, int, re.Match[str]]]:
    for row, line in enumerate(re.finditer(r"\S[^\n]*", picture.text)):
        for column, word in enumerate(re.compile(r"\S+").finditer(picture.text, *line.span())):
            if max(row, column) >= MAP_SIDE:
                message = f"A map may have {MAP_SIDE} rows and {MAP_SIDE} columns at most."
                raise fault("too-large", picture.span_of(*word.span()), message)
            yield column, row, word


def _style(part: str, node: Node) -> Style:
    block = as_block(node, "a look such as `{colour: red}`").allow(KEYS[part], f"the look of {part}")
    colours, glyph = as_list(block.get("colour")), block.get("glyph")
    if len(colours) > (2 if part == "cells" else 1):
        raise fault("several", colours[-1].span, "Give one colour. Only cells can have two, which then alternate.")
    sides = [as_scalar(side, "a side such as `north`") for side in as_list(block.get("joins"))]
    for side in sides:
        if side.text not in COMPASS:
            raise unknown("unknown-name", side.span, side.text, f"`{side.text}` is not a direction.", COMPASS)
    return Style(
        tuple(map(read_colour, colours)),
        _glyph(glyph) if glyph else None,
        choice(block, "shape", SHAPES[part]) if block.get("shape") else None,
        choice(block, "show", SHOWS[part]) if block.get("show") else None,
        tuple(side.text for side in sides),
        block if block.get("title") else None,
        block if block.get("text") else None,
    )


def _glyph(node: Node) -> str:
    text = as_scalar(node, "a letter, a sign or an emoji").text.strip()
    kinds = [unicodedata.category(character) for character in text if character != _JOINER]
    width = sum(kind not in ("Mn", "Me", "Sk") for kind in kinds) - text.count(_JOINER)
    unprintable = any(kind in ("Cc", "Cf", "Cs", "Zl", "Zp") for kind in kinds)
    if unprintable or not text or width > GLYPH_WIDTH or len(text) > 4 * GLYPH_WIDTH:
        raise fault("wrong-type", node.span, f"A glyph is an emoji, or 1 to {GLYPH_WIDTH} letters or signs.")
    return text
