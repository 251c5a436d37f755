"""Fits the board, the panel, the news and the choices into the terminal."""

import os
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from typing import Any, TextIO

from rich.console import Console
from rich.text import Text

from patamat.cli.presentation.plain_text import plain
from patamat.cli.terminal.board import Board, Scale
from patamat.cli.terminal.paint import Painter
from patamat.cli.terminal.panel import Panel
from patamat.cli.terminal.wording import Wording
from patamat.interpreter.play.history import Event

_PANEL = 18  # the narrowest that still stands beside the board
_BELOW_BOARD = 11  # lines that a board must leave free if it is to be drawn with gaps between its rows
_LEAST_NEWS = 2
_ERASE_SCROLLBACK = "\x1b[3J"


class Screen:
    def __init__(self, wording: Wording, humans: Sequence[str], stream: TextIO) -> None:
        self._wording, self._humans, self._painter = wording, humans, Painter(wording)
        self.console = Console(
            file=stream, markup=False, emoji=False, highlight=False, force_terminal=stream.isatty() or None
        )
        self.redraws = stream.isatty() and not self.console.is_dumb_terminal

    @property
    def width(self) -> int:
        return max(self.console.width, 20)

    def wrapped(self, text: str | Text, style: str = "") -> list[Text]:
        return list((Text(plain(text), style) if isinstance(text, str) else text).wrap(self.console, self.width))

    def print(self, lines: Iterable[Text]) -> None:
        """Everything passes through here, so that no text of a file can steer the terminal."""
        text = Text("\n").join(lines)
        text.plain = plain(text.plain)
        self.console.print(text, soft_wrap=True)

    def clear(self, for_good: bool = False) -> None:
        """`for_good` also keeps the next player from scrolling back to what was there."""
        if not self.redraws:
            self.console.line(self.console.height if for_good and self.console.file.isatty() else 1)
            return
        if self.console.legacy_windows:  # Rich does not clear the classic console; this clears its scrollback too
            self.console.file.flush()
            os.system("cls")
            return
        self.console.clear()
        if for_good:
            self.console.file.write(_ERASE_SCROLLBACK)

    def show(
        self,
        view: Mapping[str, Any],
        events: Sequence[Event],
        marks: Mapping[str, str],
        foot: Sequence[Text],
        for_good: bool = False,
    ) -> None:
        """One whole picture. It leaves the last line free for the prompt."""
        room = self.console.height - 2 - len(foot)
        news = self.news(events)
        table = self._table(view, marks, room - min(len(news), _LEAST_NEWS))
        room -= len(table)
        if self.redraws and len(news) > max(room, _LEAST_NEWS):
            news = self._latest(events, max(room, _LEAST_NEWS))
        spare = room - len(news)
        gaps = [[Text()] * (spare > rank) for rank in (2, 0, 1 if news else spare)]
        self.clear(for_good)
        self.print([self._heading(view), *gaps[0], *table, *gaps[1], *news, *gaps[2], *foot])

    def legend(self, view: Mapping[str, Any]) -> list[Text]:
        has_jumps = any(edge["kind"] == "jump" for edge in self._wording.scene["edges"])
        jumps = self.wrapped(f"  {self._wording.say('jumps')}") if has_jumps else []
        return Panel(self._painter, view, self._humans).legend(self.width, in_full=True) + jumps

    def news(self, events: Sequence[Event], old: int = 0) -> list[Text]:
        """A paragraph for each turn, after the letter of whoever had it."""
        return [line for seat, told in self._turns(events, old) for line in self._paragraph(seat, told)]

    def _turns(self, events: Sequence[Event], old: int = 0) -> list[tuple[str | None, list[str]]]:
        turns: list[tuple[str | None, list[str]]] = [(None, [])]
        for line in self._wording.narrator.tell(events, old):
            if line.kind in ("turn", "skipped"):
                turns.append((line.seat, []))
            if line.kind != "turn":
                turns[-1][1].append(line.text.removesuffix("."))
        return [turn for turn in turns if turn[1]]

    def _paragraph(self, seat: str | None, told: Sequence[str]) -> list[Text]:
        letter, style = self._painter.seat(seat) if seat else ("·", "")
        lines = Text(plain("; ".join(told))).wrap(self.console, self.width - len(letter) - 1)
        return [
            Text.assemble((" " * len(letter), "") if at else (letter, style), " ", line)
            for at, line in enumerate(lines)
        ]

    def _latest(self, events: Sequence[Event], room: int) -> list[Text]:
        """As many of the last events as fit, and a sign that there were more."""
        turns, kept = self._turns(events), list[Text]()
        more = self._wording.say("earlier")
        for seat, told in reversed(turns):
            if len(whole := self._paragraph(seat, told)) + len(kept) < room:
                kept = whole + kept
                continue
            tails = (self._paragraph(seat, [more, *told[start:]]) for start in range(max(0, len(told) - 20), len(told)))
            return next((tail for tail in tails if len(tail) + len(kept) <= room), [Text(more, "dim")]) + kept
        return kept

    def _heading(self, view: Mapping[str, Any]) -> Text:
        say, name = self._wording.say, self._wording.name
        status = say("turn", player=name(view["turn"])) if view["turn"] else say("over")
        if view["actor"] in self._wording.scene["seats"] and view["actor"] != view["turn"]:
            status += f", {say('decides', player=name(view['actor']))}"
        title = Text(self._wording.title, "bold")
        title.truncate(max(self.width - len(status) - 3, 10), overflow="ellipsis")
        return Text.assemble(title, " – ", status)

    def _table(self, view: Mapping[str, Any], marks: Mapping[str, str], room: int) -> list[Text]:
        scene, panel = self._wording.scene, Panel(self._painter, view, self._humans)
        scale = self._scale()
        if scale is None:  # no board, or one so wide that its cells can only be listed
            return panel.lines(self.width, [*scene["cells"], *scene["zones"]])
        board = Board(self._painter, view, scale, marks)
        left, board_width = board.lines(), scale.size(scene)[0]
        beside = self.width - board_width - 1
        if beside < _PANEL:
            return left + panel.lines(self.width, board.crowded)
        right, legend = panel.lines(beside, board.crowded), panel.legend(beside)
        if legend and len(right) + len(legend) <= max(len(left), min(room - 3, len(left) + 4)):
            right += [Text()] * (len(right) + len(legend) < len(left)) + legend
        blank = Text(" " * board_width)
        return [Text.assemble(one or blank, " ", other or "") for one, other in zip_longest(left, right)]

    def _scale(self) -> Scale | None:
        """It follows from the terminal and the game alone, so the board keeps its size from move to move."""
        scene = self._wording.scene
        if not scene["columns"]:
            return None
        has_roads = any(variable["show"] in ("road", "facing") for variable in scene["variables"].values())
        is_bare_grid = bool(scene["axes"]["rows"]) and not scene["cards"] and not scene["variables"]
        widest = 7 if has_roads else 4 if is_bare_grid else 6
        widths = [width for width in range(widest, 1, -1) if width % scene["pitch"] == 0]
        wishes = [(width, _PANEL + 1) for width in widths if width > 3] + [(width, 0) for width in widths if width < 5]
        width = next((each for each, free in wishes if Scale(each, 1).size(scene)[0] + free <= self.width), None)
        if width is None:
            return None
        tall = Scale(width, 3 if has_roads else 2)
        return tall if tall.size(scene)[1] + _BELOW_BOARD <= self.console.height else Scale(width, 1)
