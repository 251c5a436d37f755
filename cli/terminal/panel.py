"""What lies beside the board: the players with their hands and scores, the dice, the shared zones and the legend."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from rich.text import Text

from patamat.cli.presentation.scene.format import Variable, Zone
from patamat.cli.terminal.board import has_tiles, members
from patamat.cli.terminal.canvas import Stroke, as_text, width_of
from patamat.cli.terminal.paint import Painter, style_of
from patamat.cli.terminal.sheet import sheet_lines

#: A line's parts, between which it may be broken.
Parts = list[list[Stroke]]
_ROOMY = 32  # a panel so wide also says who is a bot


def flowed(parts: Iterable[list[Stroke]], width: int, indent: int = 4) -> list[Text]:
    """A part that is too long for a line of its own is broken between its strokes, and a stroke is cut short."""
    lines: list[list[Stroke]] = []
    for whole in filter(width_of, parts):
        for part in [whole] if not lines or width_of(whole) + indent <= width else [[stroke] for stroke in whole]:
            if lines and width_of(lines[-1]) + 1 + width_of(part) <= width:
                lines[-1] += [(" ", ""), *part]
            elif lines:
                lines.append([(" " * indent, ""), (part[0][0].lstrip(), part[0][1]), *part[1:]])
            else:
                lines.append(list(part))
    texts = list(map(as_text, lines))
    for text in texts:
        text.truncate(width, overflow="ellipsis")
    return texts


def _is_in_trick(zone: Zone) -> bool:
    return zone["show"] == "trick" and bool(zone["owner"]) and not zone["box"]


def _headed(heading: str, parts: Parts) -> Parts:
    return [[(f" {heading}: ", "dim"), *parts[0]], *parts[1:]] if parts else []


class Panel:
    def __init__(self, painter: Painter, view: Mapping[str, Any], humans: Sequence[str]) -> None:
        self._painter, self._view, self._humans = painter, view, humans
        self._scene, self._wording = painter.scene, painter.wording

    def lines(self, width: int, unplaced: Sequence[str]) -> list[Text]:
        """`unplaced` are the cells and zones that have a place on the board, but could not be drawn there."""
        rows = [self._seat(seat, unplaced, is_roomy=width >= _ROOMY) for seat in self._scene["seats"]]
        rows.append([part for group in (*self._dice(), *self._variables(None)) for part in group])
        rows += [*self._zones(None, unplaced), *self._tricks()]
        rows.append([part for cell in dict.fromkeys(unplaced) for part in self._cell(cell)])
        return [line for row in rows for line in flowed(row, width)] + sheet_lines(self._painter, self._view, width)

    def legend(self, width: int, in_full: bool = False) -> list[Text]:
        rows: list[Parts] = []
        for name, piece in self._scene["pieces"].items():
            if (
                (sign := self._painter.piece_signs[name])
                and sign != self._wording.name(name)
                and piece["shape"] != "block"
            ):
                rows.append([[(sign, style_of(piece))], [(self._wording.name(name), "dim")]])
        lettered = [word for word in self._scene["words"].values() if word["initial"]]
        rows += [[[(word["initial"].lower(), style_of(word))], [(word["label"], "dim")]] for word in lettered]
        for kind, items in (("piece", self._scene["pieces"]), ("card", self._scene["cards"])):
            for name, tile in items.items():
                if tile["sides"]:  # clockwise from the side that the arrow on the board points to
                    sides = [[(self._wording.name(side), "dim")] for side in tile["sides"]]
                    rows.append([[self._painter.item({kind: name}), ("↑↻", "bold")], *sides])
        for entry in self._scene["legend"]:
            said = self._wording.texts.filled(entry["text"] or "")
            text = f"{entry['label']}: {said}" if said and in_full else entry["label"]
            where = "" if entry["glyph"] or len(entry["cells"]) > 8 else f" ({', '.join(entry['cells'])})"
            words = [[(word, "" if in_full else "dim")] for word in (text + where).split()]
            rows.append([[(entry["glyph"] or "  ", style_of(entry))], *words])
        return [line for row in rows for line in flowed([[("  ", ""), *row[0]], *row[1:]], width, indent=5)]

    def _seat(self, seat: str, unplaced: Sequence[str], is_roomy: bool) -> Parts:
        view, say = self._view, self._wording.say
        letter, style = self._painter.seat(seat)
        is_acting = seat == (view["actor"] if view["actor"] in self._scene["seats"] else view["turn"])
        name = [("▶" if is_acting else " ", "bold"), (f" {letter} ", style), (" ", "")]
        parts = [[*name, (self._wording.name(seat), "bold" if is_acting else "")]]
        score = (view["scores"] or {}).get(seat)
        notes = [
            is_roomy and seat not in self._humans and f"({say('bot')})",
            score is not None and f" {self._wording.score(score)}",
            seat in view["finished"] and say("place", place=view["finished"][seat]),
            seat in view["plays_again"] and not view["places"] and say("plays-again"),
            seat in view["misses_a_turn"] and say("misses"),
        ]
        parts += [[(note, "dim" if note.startswith("(") else "")] for note in notes if note]
        return parts + [part for group in (*self._variables(seat), *self._zones(seat, unplaced)) for part in group]

    def _zones(self, owner: str | None, unplaced: Sequence[str]) -> Iterator[Parts]:
        for label, zone in self._scene["zones"].items():
            items, is_supply = self._view["zones"].get(label, []), label == "supply"
            if zone["show"] == "none" or (zone["box"] and label not in unplaced) or _is_in_trick(zone):
                continue
            if is_supply:  # shared in the view, but each player has their own part of it
                items = [item for item in items if item.get("owner") == owner]
            hub = self._view["zones"].get(zone["hub"], [])
            is_covered = any(it["hub"] == label and it["show"] == "cascade" for it in self._scene["zones"].values())
            if (
                (items or (hub and zone["show"] == "cascade"))
                and (is_supply or zone["owner"] == owner)
                and not is_covered
            ):
                parts = self._painter.zone(zone, items, hub)
                yield _headed(self._wording.name(zone["name"]), parts + self._values_of_items(label))

    def _tricks(self) -> Iterator[Parts]:
        """In one line, beginning with whoever led: the first after a player who has not played yet."""
        played: dict[str, list[Parts]] = {}
        for label, zone in self._scene["zones"].items():
            if _is_in_trick(zone):
                cards = [self._painter.item(item) for item in self._view["zones"].get(label, [])]
                part = [self._painter.seat(zone["owner"] or ""), (":", "dim"), *cards, (" ", "")]
                played.setdefault(zone["name"], []).append([part] if cards else [])
        for name, seats in played.items():
            first = next((at for at, own in enumerate(seats) if own and not seats[at - 1]), 0)
            yield _headed(self._wording.name(name), [part for own in seats[first:] + seats[:first] for part in own])

    def _cell(self, cell: str) -> Parts:
        if cell not in self._scene["cells"]:
            return []
        items = self._view["cells"].get(cell, [])
        parts = self._painter.counted(items, least=5)
        for name, variable in self._scene["variables"].items():
            if variable["per"] == "cell" and variable["show"] != "none":
                parts += self._values(self._view["variables"][name].get(cell))
        parts += self._values_of_items(cell) if has_tiles(self._scene) else []
        return _headed(cell, parts)

    def _dice(self) -> Iterator[Parts]:
        for name, die in self._scene["dice"].items():
            if die["show"] != "none" and (value := self._view["dice"].get(name)) is not None:
                yield _headed(self._wording.name(name), [[self._painter.die(name, value)]])

    def _variables(self, seat: str | None) -> Iterator[Parts]:
        for name, variable in self._scene["variables"].items():
            value, label, per = self._view["variables"].get(name), self._wording.name(name), variable["per"]
            if (
                variable["show"] in ("none", "score", "sheet", "facing")
                or per == "cell"
                or (per == "player") != bool(seat)
            ):
                continue
            if per == "player":
                yield _headed(label, self._laid_out(variable, value.get(seat)))
            elif per == "game":
                yield _headed(label, self._laid_out(variable, value))
            else:
                for owner, each in value.items():
                    if per == "other" or owner in self._scene["cells"]:
                        yield _headed(f"{label} {self._wording.name(owner)}", self._values(each))

    def _values_of_items(self, zone: str) -> Parts:
        return [
            part
            for name, variable in self._scene["variables"].items()
            if variable["per"] == "item" and variable["show"] != "none"
            for part in _headed(self._wording.name(name), self._values(self._view["variables"][name].get(zone)))
        ]

    def _laid_out(self, variable: Variable, value: object) -> Parts:
        if die := variable["die"]:
            return [[self._painter.die(die, each)] for each in members(value)]
        if variable["flaps"]:
            held = {str(each): each for each in members(value)}
            return [[self._painter.value(held[it]) if it in held else ("·", "dim")] for it in variable["flaps"]]
        return self._values(value)

    def _values(self, value: object) -> Parts:
        return [[self._painter.value(each)] for member in members(value) for each in members(member)]
