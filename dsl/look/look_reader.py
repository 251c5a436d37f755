"""The reserved key `look`: how a game is drawn. It never affects play."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace

from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.checker import expressions
from patamat.dsl.checker.declare.items import for_owner
from patamat.dsl.checker.scope import Scope
from patamat.dsl.checker.session import Session
from patamat.dsl.diagnostics import Faults, RulesError, fault, unknown
from patamat.dsl.look.age import read_age
from patamat.dsl.look.colours import read_colour
from patamat.dsl.look.fit import misfit, with_names
from patamat.dsl.look.images import Image, image_key, image_of
from patamat.dsl.look.maps import Area, read_map
from patamat.dsl.look.styles import (
    KEYS,
    LOOK_KEYS,
    WORDING_KEYS,
    Style,
    is_none,
    read_points,
    read_style,
    written_style,
)
from patamat.dsl.look.wording_reader import forms_of, offers_of
from patamat.dsl.merge.rules import Change
from patamat.dsl.model.entities import NONE, Kind
from patamat.dsl.model.symbols import Row
from patamat.dsl.model.types import Sort
from patamat.dsl.model.world import OptionValue
from patamat.dsl.parse import parser
from patamat.dsl.parse.outline import section
from patamat.dsl.pipeline import type_check
from patamat.dsl.read.nodes import Block, Entry, Node, Scalar, as_block, as_scalar
from patamat.dsl.wording import listed

_KINDS = {"seats": Kind.PLAYER, "cells": Kind.CELL, "ways": Kind.WAY, "zones": Kind.ZONE}
_KINDS |= {"pieces": Kind.PIECE, "cards": Kind.CARD, "words": Kind.WORD}
_OF_A_PLAYER = re.compile(r"(?<![\w-])(my|me)(?![\w-])")


@dataclass
class Look:
    #: By the name of a cell, or the label of a zone. A house rule's new cells may be missing.
    areas: dict[str, Area] = field(default_factory=dict)
    #: A house rule has added or taken away cells since the map was drawn.
    outdated: bool = False
    background: str | None = None
    #: The board's image, as a key of `images`; and the cells that later files have said something of.
    image: str | None = None
    over_image: set[str] = field(default_factory=set)
    images: dict[str, Image] = field(default_factory=dict)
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
    with reader.faults.caught():
        forms_of(checked.rules)
    with reader.faults.caught():
        offers_of(checked.rules, checked.world.outline)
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
        self.inherited, self.layer = False, self.rules.main
        #: The house rules' changes that the file which is being read knows nothing of.
        self.later: list[Change] = []
        for layer in self.rules.layers:
            known = layer.lineage()
            self.layer, self.later = layer, [change for change in self.rules.changes if change.layer not in known]
            # They may have taken away what it names.
            self.inherited = any(change.layer.base or change.kind != "add" for change in self.later)
            if is_none(node := layer.root.get("look")):
                self.look = Look()
            elif node:
                with self.faults.caught():
                    self.read(as_block(node, "the game's look"))

    @contextmanager
    def fitting(self) -> Iterator[None]:
        with suppress(RulesError) if self.inherited else self.misfits.caught():
            yield

    def read(self, block: Block) -> None:
        # The map and the image come first, because `at` rests on them.
        for entry in sorted(block, key=lambda entry: entry.key.text in KEYS):
            with self.faults.caught():
                Block(block.span, [entry]).allow(LOOK_KEYS, "`look`")
                key = entry.key.text
                if key == "map":
                    self.read_map(as_scalar(entry.value, "rows of names, under `map: |`"))
                    self.check_map_is_whole(entry.key)
                elif key == "background":
                    self.look.background = None if is_none(entry.value) else read_colour(entry.value)
                elif key == "age":
                    read_age(entry.value)
                elif key == "image":
                    self.read_board_image(entry.value)
                elif key in WORDING_KEYS:
                    continue
                elif is_none(entry.value):
                    self.look.styles[key] = {}
                else:
                    for inner in section(block, key):
                        with self.faults.caught():
                            self.read_entry(key, inner)
        if block.get("image"):
            self.look.over_image = set()

    def image(self, node: Node | None) -> str | None:
        if node is None or is_none(node):
            return None
        name = as_scalar(node, "the name of an image file")
        if (image := image_of(self.layer, name)) is None:
            return None
        self.look.images[key := image_key(self.rules, self.layer, name.text)] = image
        return key

    def read_board_image(self, node: Node) -> None:
        for styles in (self.look.styles["cells"], self.look.styles["zones"]):
            styles |= {name: style.without(["at"]) for name, style in styles.items()}
        key = self.image(node)
        # A scan of another board would mislead.
        is_outdated = any(change.path[0] in ("board", "grid") and change.layer.base for change in self.later)
        self.look.image = None if is_outdated else key
        if key and not self.world.board.cells and not self.look.areas and not self.inherited:
            raise fault("missing-key", node.span, "This `image` is that of the board, and the game has no board.")

    def read_entry(self, part: str, entry: Entry) -> None:
        styles = self.look.styles[part]
        if is_none(entry.value):
            with self.fitting():
                for name in (name for seat in self.speakers(part, entry) for name in self.names(part, entry.key, seat)):
                    styles.pop(name, None)
            return
        block, taken = written_style(part, entry.value)
        style = replace(read_style(part, block), image=self.image(block.get("image")))
        with self.fitting():
            style = with_names(self.world, style, block)
            for name, said in self.each_style(part, entry, style, block):
                said = self.still_true(part, name, said)
                whole = said.over(styles.get(name, Style()).without(taken))
                if why := misfit(self.world, part, name, said, whole):
                    raise fault("wrong-type", block.span, why)
                styles[name] = whole
                if part == "cells":
                    self.look.over_image.add(name)

    def speakers(self, part: str, entry: Entry) -> Sequence[int]:
        """A line about `my` things is said for every seat. The board is the same while some of them are empty."""
        if not _OF_A_PLAYER.search(entry.key.text):
            return [NONE]
        return self.world.things.of_kind(Kind.PLAYER) if part == "cells" else self.world.seats

    def each_style(self, part: str, entry: Entry, style: Style, block: Block) -> list[tuple[str, Style]]:
        found, arrow = [], block.get("arrow")
        for seat in self.speakers(part, entry):
            ways = self.ways(arrow, seat) if arrow else ()
            own = replace(style, arrow=ways, seat=self.world.things[seat].name if seat else None)
            found += [(name, own) for name in self.names(part, entry.key, seat)]
        if (at := block.get("at")) is None:
            return found
        looks = [layer.root.get("look") for layer in self.layer.lineage()]
        if not any(isinstance(look, Block) and look.get("image") for look in looks):
            raise fault("missing-key", at.span, "`at` is a point on the board's image. Add `image: ...` to `look`.")
        if part == "zones" and (beside := [name for name, _ in found if name not in self.look.areas]):
            raise fault("missing-key", at.span, f"`{beside[0]}` lies beside the board. Put it on the `map` first.")
        points = read_points(at, len(found))
        return [(name, replace(own, at=point)) for (name, own), point in zip(found, points, strict=True)]

    def still_true(self, part: str, name: str, style: Style) -> Style:
        """A card that a house rule has made anew, or given something else to do, is not the one that was pictured."""
        paths = [("cards", name), ("cards", name, "do")] if part == "cards" else []
        is_new = any(change.path in paths and change.kind != "add" for change in self.later)
        return style.without(["glyph", "image", "title", "text"]) if is_new else style

    def fixed(self, node: Node, wanted: str, seat: int) -> tuple[Sort, Row]:
        sentence, scope = parser.expression(node), Scope(Session(self.world, self.vocabulary, expressions.resolve))
        value = scope.expect(sentence, wanted, for_owner(sentence, seat, scope) if seat else None)
        return value.type.sort, scope.fixed(sentence, "value", value)

    def ways(self, node: Node, seat: int) -> Row:
        sort, ids = self.fixed(node, "value", seat)
        if sort is not Sort.THING or any(self.world.things[id].kind is not Kind.WAY for id in ids):
            message = "`arrow` takes the ways along which the cell points, such as `track` or `north`."
            raise fault("wrong-type", node.span, message)
        return ids

    def names(self, part: str, key: Scalar, seat: int) -> list[str]:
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
        sort, ids = self.fixed(key, "cell" if part == "cells" else "thing", seat)
        if sort is Sort.THING and any(things[id].kind is not _KINDS[part] for id in ids):
            # In a sentence, the `axe` of `every: {picture: [axe, key]}` is the word, and not the cards that it names.
            if all(things[id].kind is Kind.WORD and things[id].name in known for id in ids):
                return list(dict.fromkeys(name for id in ids for name in known[things[id].name]))
            raise missing
        return list(dict.fromkeys(self.name(part, id) for id in ids))

    def name(self, part: str, id: int) -> str:
        return self.world.things.label(id) if part in ("ways", "zones") else self.world.things[id].name

    def read_map(self, picture: Scalar) -> None:
        self.look.areas, strays = ({}, []) if is_none(picture) else read_map(self.world, picture)
        self.look.outdated = bool(strays)
        for stray in strays:
            with self.fitting():
                raise stray

    def check_map_is_whole(self, key: Scalar) -> None:
        board = self.world.board
        cells = {self.world.things[cell].name: board.cells[cell].source for cell in board.proper_cells}
        missing = [name for name in cells if name not in self.look.areas]
        known = [earlier.source for earlier in self.layer.lineage()]
        forgotten = [name for name in missing if cells[name] in known]
        if forgotten and self.look.areas and not (self.inherited or self.misfits.found):
            raise fault("missing-key", key.span, f"The map leaves out {listed(forgotten, 'and', 5)}.")
        self.look.outdated |= bool(missing)
