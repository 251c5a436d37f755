"""Shows a menu: its entries in columns, what each would lead to, and where each is on the board."""

from contextlib import suppress

from rich.text import Text

from patamat.cli.terminal.board import MARK
from patamat.cli.terminal.match import Match
from patamat.cli.terminal.menu import MOST_WHOLE, ROLL, Entry, Menu
from patamat.cli.terminal.paint import road_sign
from patamat.cli.terminal.wording import Wording
from patamat.dsl.diagnostics import RulesError
from patamat.interpreter.play.history import Event

_GAP = 2


class Choices:
    def __init__(self, menu: Menu, match: Match, wording: Wording) -> None:
        self._menu, self._wording, self._cells = menu, wording, wording.scene["cells"]
        self._is_short = len(menu.entries) <= MOST_WHOLE
        self._outcomes: dict[str, list[Event]] = {}
        for entry in menu.entries if self._is_short else ():
            if len(entry.moves) == 1 and entry.moves[0] != ROLL:
                with suppress(RulesError):  # it is reported if the move is made
                    self._outcomes[entry.key] = match.foreseen(entry.moves[0])

    def advice(self, is_narrowed: bool) -> str:
        menu, say, first = self._menu, self._wording.say, self._menu.entries[0]
        if len(menu.moves) == 1:
            return f"{say('ask-roll' if menu.moves == [ROLL] else 'ask-only')} {say('ask-help')}"
        example = self._wording.narrator.word(first.moves[0].split(" ")[len(first.words) - 1])
        advice = (
            say("ask")
            if self._is_short and example == self._wording.narrator.word(first.words[-1])
            else say("ask-many", example=example)
        )
        return f"{advice} {say('ask-back' if is_narrowed else 'ask-help')}"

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
        texts = [self._keyed(entry.key, key_width, self._label(entry, skipped)) for entry in menu.entries]
        column = max(text.cell_len for text in texts) + _GAP
        across = max(1, (width + _GAP) // column)
        for text in texts:
            text.pad_right(column - text.cell_len)
        rows = [Text().join(texts[start : start + across]) for start in range(0, len(texts), across)]
        for row in rows:
            row.rstrip()
        return [Text(f"{self._wording.narrator.move(' '.join(menu.common))} …", "bold")] * bool(skipped) + rows

    def _keyed(self, key: str, width: int, label: Text) -> Text:
        if self._is_short:
            return Text.assemble((f"[{key}]".rjust(width + 2), MARK), " ", label)
        return Text(key, "yellow") if label.plain == key else Text.assemble((f"{key:>{width}}:", "yellow"), label)

    def _label(self, entry: Entry, skipped: int) -> Text:
        if entry.moves == (ROLL,):
            return Text(self._wording.say("roll"))
        narrator, words = self._wording.narrator, entry.words[skipped:] or entry.words
        label = Text(" ".join(map(narrator.word, words)) if skipped else narrator.move(" ".join(words)))
        is_whole_word = entry.moves[0].split(" ")[: len(entry.words)] == list(entry.words)
        for face in filter(None, map(self._wording.scene["words"].get, words[1:] if not skipped else words)):
            if sign := road_sign(face["joins"]) or face["glyph"]:
                label.append(f" {sign}", "bold")
        if len(entry.moves) > 1 and (self._is_short or not is_whole_word):
            label.append("…")
        if target := self._target(entry):
            label.append(f" → {narrator.name(target)}")
        causes = (event.get("by", "") for event in self._outcomes.get(entry.key, ()) if narrator.is_news(event))
        reasons = dict.fromkeys(filter(None, map(narrator.vocabulary["reasons"].get, causes)))
        return label.append(f" ({', '.join(reasons)})" if reasons else "", "italic")

    def _target(self, entry: Entry) -> str | None:
        """Where the move first sends a piece, unless it names such a cell itself."""
        sent = (event for event in self._outcomes.get(entry.key, ()) if event["event"] == "send" and "piece" in event)
        cells = [event["to"] for event in sent if event["to"] in self._cells]
        return cells[0] if cells and not set(cells) & set(entry.words) else None
