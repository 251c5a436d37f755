"""Shows a menu: its entries in columns, what each would lead to, and where each is on the board."""

from contextlib import suppress

from rich.text import Text

from patamat.cli.terminal.board import MARK
from patamat.cli.terminal.match import Match
from patamat.cli.terminal.menu import MOST_WHOLE, Entry, Menu
from patamat.cli.terminal.paint import road_sign
from patamat.cli.terminal.voice import Voice
from patamat.dsl.diagnostics import RulesError
from patamat.interpreter.history import Event

_GAP = 2


class Choices:
    def __init__(self, menu: Menu, match: Match, voice: Voice) -> None:
        self._menu, self._voice, self._cells = menu, voice, voice.scene["cells"]
        self._is_short = len(menu.entries) <= MOST_WHOLE
        self._outcomes: dict[str, list[Event]] = {}
        for entry in menu.entries if self._is_short else ():
            if len(entry.moves) == 1:
                with suppress(RulesError):  # it is reported if the move is made
                    self._outcomes[entry.key] = match.foreseen(entry.moves[0])

    def marks(self) -> dict[str, str]:
        """For each cell, the first entry that is about it."""
        marks: dict[str, str] = {}
        for entry in self._menu.entries if self._is_short else ():
            named = [word for word in entry.words[len(self._menu.common) :] if word in self._cells]
            if cell := named[0] if named else self._target(entry):
                marks.setdefault(cell, entry.key)
        return marks

    def lines(self, width: int) -> list[Text]:
        menu, skipped = self._menu, 0 if self._is_short else len(self._menu.common)
        key_width = max(len(entry.key) for entry in menu.entries)
        texts = [
            Text.assemble((f"[{entry.key}]".rjust(key_width + 2), MARK if self._is_short else "bold"), " ")
            + self._label(entry, skipped)
            for entry in menu.entries
        ]
        column = max(text.cell_len for text in texts) + (_GAP if self._is_short else 1)
        across = max(1, (width + 1) // column)
        for text in texts:
            text.pad_right(column - text.cell_len)
        rows = [Text().join(texts[start : start + across]) for start in range(0, len(texts), across)]
        for row in rows:
            row.rstrip()
        return [Text(f"{self._voice.narrator.move(' '.join(menu.common))} …", "bold")] * bool(skipped) + rows

    def _label(self, entry: Entry, skipped: int) -> Text:
        narrator, words = self._voice.narrator, entry.words[skipped:] or entry.words
        label = Text(" ".join(map(narrator.word, words)) if skipped else narrator.move(" ".join(words)))
        for face in filter(None, map(self._voice.scene["words"].get, words[1:] if not skipped else words)):
            if sign := road_sign(face["joins"]) or face["glyph"]:
                label.append(f" {sign}", "bold")
        if len(entry.moves) > 1:
            label.append("…")
        if (target := self._target(entry)) and target not in entry.words:
            label.append(f" → {narrator.name(target)}")
        causes = (event.get("by", "") for event in self._outcomes.get(entry.key, ()) if narrator.is_news(event))
        reasons = dict.fromkeys(filter(None, map(narrator.book["reasons"].get, causes)))
        return label.append(f" ({', '.join(reasons)})" if reasons else "", "italic")

    def _target(self, entry: Entry) -> str | None:
        """Where the first piece that the move sends comes to stand."""
        sent = (event for event in self._outcomes.get(entry.key, ()) if event["event"] == "send" and "piece" in event)
        return next((event["to"] for event in sent if event["to"] in self._cells), None)
