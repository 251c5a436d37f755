"""How pieces, cards, dice and values look as text. Colour only ever repeats what the characters say."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

from rich.cells import cell_len

from patamat.cli.presentation.scene import chained
from patamat.cli.presentation.scene.format import Cell, Face, Item, Zone
from patamat.cli.terminal.canvas import Stroke
from patamat.cli.terminal.wording import Wording
from patamat.dsl.model.entities import Kind

#: One piece or card of a view.
Seen = Mapping[str, Any]
BACK = "▒"
_PAPER = "#e8e4da"
_NEUTRAL = f"#1c1c1c on {_PAPER}"
_MOST_SPELT_OUT = 4  # a longer row of cards shows their pictures alone
_ROADS = {
    **{"n": "╹", "e": "╺", "s": "╻", "w": "╸", "ns": "┃", "ew": "━", "ne": "┗", "es": "┏", "sw": "┓", "nw": "┛"},
    **{"nes": "┣", "esw": "┳", "nsw": "┫", "new": "┻", "nesw": "╋"},
}


def style_of(face: Face) -> str:
    return f"{face['ink']} on {face['colour']}" if face["colour"] else _NEUTRAL


def _standing_out(face: Face) -> str:
    """The same colours as `style_of`, but by reversing them, which a terminal without colour does too."""
    return f"bold reverse {face['colour'] or _PAPER} on {face['ink']}"


def road_sign(joins: Sequence[str]) -> str | None:
    """None for a road that leaves by a corner, which no character shows."""
    sides = [side[0] for side in ("north", "east", "south", "west") if side in joins]
    return _ROADS.get("".join(sides)) if len(sides) == len(joins) else None


def spaced(parts: Iterable[list[Stroke]], gap: str = " ") -> list[Stroke]:
    return [stroke for part in parts if part for stroke in [(gap, ""), *part]][1:]


class Painter:
    def __init__(self, wording: Wording) -> None:
        self.wording, self.scene = wording, wording.scene
        self.piece_signs, self._cards = _signs(self.scene["pieces"]), _signs(self.scene["cards"])
        things = wording.world.things
        kinds = {(things[piece].owner, things[piece].name) for piece in things.of_kind(Kind.PIECE)}
        owners = Counter(owner for owner, _ in kinds)
        # Where nobody has two kinds of piece, the owner's letter says it all.
        for name in {name for _, name in kinds} - {name for owner, name in kinds if not owner or owners[owner] > 1}:
            self.piece_signs[name] = self.scene["pieces"][name]["glyph"] or ""

    def seat(self, seat: str) -> Stroke:
        face = self.scene["seats"][seat]
        return face["letter"], _standing_out(face)

    def item(self, seen: Seen) -> Stroke:
        """As small as it can be and still be told from any other."""
        owner = self.scene["seats"].get(seen.get("owner", ""))
        letter = owner["letter"] if owner else ""
        if "card" in seen and seen["card"] is None:
            return letter + BACK * (1 if owner else 2), f"{self.scene['back']['colour']} on #c9d6ea"
        if "card" in seen:
            face, sign = self.scene["cards"][seen["card"]], self._cards[seen["card"]]
        else:
            face, sign = self.scene["pieces"][seen["piece"]], self.piece_signs[seen["piece"]]
        if face["halves"]:
            return _domino(*face["halves"])
        sign = f"({sign})" if seen.get("glimpsed") and cell_len(sign) < 3 else sign
        if owner and face["shape"] == "plain" and not sign and owner["glyph"]:
            letter = owner["glyph"] if self._glyphs_differ() else letter
        return letter + sign or "?", _standing_out(owner if owner and not face["colour"] else face)

    def _glyphs_differ(self) -> bool:
        return len({seat["glyph"] for seat in self.scene["seats"].values()}) == len(self.scene["seats"])

    def spelt_out(self, seen: Seen) -> Stroke:
        face = self.scene["cards"].get(seen.get("card") or "")
        sign, style = self.item(seen)
        if not face or face["halves"] or seen.get("owner"):
            return sign, style
        return " ".join(filter(None, [face["glyph"], self.wording.narrator.word(seen["card"])])), style

    def counted(self, items: Sequence[Seen], least: int = 2) -> list[list[Stroke]]:
        """Each kind once, with its number; fewer than `least` of a kind are drawn one by one."""
        return [
            part
            for stroke, count in Counter(map(self.item, items)).items()
            for part in ([[stroke, (f"×{count}", "")]] if count >= least else [[stroke]] * count)
        ]

    def block(self, seen: Seen, cell: Cell, width: int) -> Stroke | None:
        """A wall, or a line that has been drawn. One that fills a whole cell is shown as any other piece."""
        face, block = self.scene["pieces"].get(seen.get("piece", "")), cell["block"]
        if not face or block["h"] > 0.5 or not (face["shape"] == "block" or (block["is_wall"] and not face["glyph"])):
            return None
        owner = self.scene["seats"].get(seen.get("owner", ""))
        sign = "━╲┃╱"[round(block["angle"] / 45) % 4] if block["is_wall"] else "╋"
        text = (owner["letter"] if owner and block["is_wall"] else sign).center(width if sign in "━╋" else 1, "━")
        return text if block["is_wall"] else sign, _standing_out(owner) if owner else "bold"

    def turned(self, seen: Seen) -> list[str] | None:
        """What a tile has on each of the scene's sides."""
        face = self.scene["cards"].get(seen.get("card") or "") or self.scene["pieces"].get(seen.get("piece", ""))
        if not face or not (sides := face["sides"]):
            return None
        turns = self.scene["sides"].index(seen["facing"]) if seen.get("facing") else 0
        return [sides[(at - turns) % len(sides)] for at in range(len(sides))]

    def zone(self, zone: Zone, items: Sequence[Seen], hub: Sequence[Seen] = ()) -> list[list[Stroke]]:
        """Parts between which a line may break. `hub` is what lies in the zone that this one goes on from."""
        show, ranks = zone["show"], {name: rank for rank, name in enumerate(zone["order"] or ())}
        items = [*hub, *items] if show == "cascade" else sorted(items, key=lambda it: ranks.get(it.get("card", ""), 0))
        if show == "count" or all("piece" in item for item in items):
            return self.counted(items, least=5)
        if show == "pile":
            is_back = items[0].get("card", "") is None
            more = f"×{len(items)}" if is_back else f" (+{len(items) - 1})"  # those under a face need not be like it
            return [[self.spelt_out(items[0]), (more if len(items) > 1 else "", "")]]
        if show == "chain" and all(halves := list(map(self._halves, items))):
            tiles = chained(halves, self._halves(hub[0]) if hub else ())
            first, last = (self.wording.name(end) if end and not hub else None for end in zone["ends"])
            ends = [[(f"{first} ◂", "dim")] if first else [], [(f"▸ {last}", "dim")] if last else []]
            return [part for part in (ends[0], *([_domino(*tile)] for tile in tiles), ends[1]) if part]
        paint = self.spelt_out if len(items) <= _MOST_SPELT_OUT else self.item
        parts: list[list[Stroke]] = []
        for is_back, run in groupby(items, lambda item: item.get("card", "") is None):
            alike = list(run)
            parts += self.counted(alike) if is_back else [[paint(item)] for item in alike]
        return parts

    def _halves(self, seen: Seen) -> list[int]:
        return (self.scene["cards"][seen["card"]]["halves"] if seen.get("card") else None) or []

    def value(self, value: object) -> Stroke:
        if isinstance(value, str) and (word := self.scene["words"].get(value)):
            sign = road_sign(word["joins"]) or word["glyph"]
            return " ".join(filter(None, [sign, self.wording.name(value)])), style_of(word) if word[
                "colour"
            ] else "bold"
        return self.wording.narrator.word(value) if isinstance(value, str) else self.wording.name(value), "bold"

    def die(self, name: str, value: object) -> Stroke:
        face = self.scene["dice"][name]["faces"].get(str(value))
        text = " ".join(filter(None, [face["glyph"], face["label"]])) if face else self.wording.name(value)
        return f"[{text}]", f"bold {style_of(face) if face else _NEUTRAL}"


def _domino(left: int, right: int) -> Stroke:
    return f"[{left}|{right}]", _NEUTRAL


def _signs(items: Mapping[str, Item]) -> dict[str, str]:
    """An item's glyph and caption; or its name, where only colour would tell it from another."""
    signs = {name: (item["glyph"] or "") + (item["caption"] or "") for name, item in items.items()}
    uses = Counter(signs.values())
    return {name: sign if uses[sign] == 1 else name for name, sign in signs.items()}
