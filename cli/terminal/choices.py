"""Shows a menu: its entries in columns, what each would lead to, and where each is on the board."""

from collections.abc import Sequence
from textwrap import wrap

from rich.text import Text

from patamat.cli.terminal.board import MARK
from patamat.cli.terminal.menu import MOST_WHOLE, ROLL, Entry, Menu
from patamat.cli.terminal.paint import road_sign
from patamat.cli.terminal.part_menu import DONE, AmountMenu, PartMenu
from patamat.cli.terminal.wording import Wording
from patamat.interpreter.abi.combinations import JOINER
from patamat.interpreter.play.referee.messages import Choice

_GAP = 2


class Choices:
    def __init__(self, menu: Menu, choices: Sequence[Choice], wording: Wording) -> None:
        self._menu, self._wording, self._cells = menu, wording, wording.scene["cells"]
        self._is_short = len(menu.entries) <= MOST_WHOLE and not isinstance(menu, PartMenu)
        by_move = {choice["move"]: choice for choice in choices if self._is_short}
        #: By key, for the entries of a short menu that are one move each.
        self._previews = {
            it.key: by_move[it.moves[0]] for it in menu.entries if it.moves[0] in by_move and len(it.moves) == 1
        }

    def advice(self, is_narrowed: bool) -> str:
        menu, say, first = self._menu, self._wording.say, self._menu.entries[0]
        if len(menu.moves) == 1:
            return f"{say('ask-roll' if menu.moves == [ROLL] else 'ask-only')} {say('ask-help')}"
        if isinstance(menu, PartMenu | AmountMenu):
            said = [say("ask-several" if isinstance(menu, PartMenu) else "ask-amount")]
            said += [say("ask-done", done=DONE)] if menu.by_key(DONE) else []
            return " ".join([*said, say("ask-back" if is_narrowed else "ask-help")])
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
        begun = " ".join(filter(None, [*menu.common, JOINER.join(menu.picked) if isinstance(menu, PartMenu) else ""]))
        heading = [Text(f"{self._wording.narrator.move(begun)} …", "bold")] if begun and not self._is_short else []
        if isinstance(menu, AmountMenu):
            return [*heading, *(Text(line, "yellow") for line in wrap(menu.summary(), width))]
        key_width = max(len(entry.key) for entry in menu.entries)
        texts = [self._keyed(entry.key, key_width, self._label(entry, skipped)) for entry in menu.entries]
        column = max(text.cell_len for text in texts) + _GAP
        across = max(1, (width + _GAP) // column)
        for text in texts:
            text.pad_right(column - text.cell_len)
        rows = [Text().join(texts[start : start + across]) for start in range(0, len(texts), across)]
        for row in rows:
            row.rstrip()
        return heading + rows

    def _keyed(self, key: str, width: int, label: Text) -> Text:
        if self._is_short:
            return Text.assemble((f"[{key}]".rjust(width + 2), MARK), " ", label)
        return Text(key, "yellow") if label.plain == key else Text.assemble((f"{key:>{width}}:", "yellow"), label)

    def _label(self, entry: Entry, skipped: int) -> Text:
        if entry.key == DONE:
            return Text(self._wording.narrator.move(" ".join(entry.words)), "bold")
        if entry.moves == (ROLL,):
            return Text(self._wording.say("roll"))
        narrator, words = self._wording.narrator, entry.words[skipped:] or entry.words
        label = Text(" ".join(map(narrator.word, words)) if skipped else narrator.move(" ".join(words)))
        is_whole_word = entry.moves[0].split(" ")[: len(entry.words)] == list(entry.words)
        for face in filter(None, map(self._wording.scene["words"].get, words[1:] if not skipped else words)):
            if sign := road_sign(face["joins"]) or face["glyph"]:
                label.append(f" {sign}", "bold")
        if len(entry.moves) > 1 and (self._is_short or not is_whole_word) and not isinstance(self._menu, PartMenu):
            label.append("…")
        if target := self._target(entry):
            label.append(f" → {narrator.name(target)}")
        causes = self._previews[entry.key]["causes"] if entry.key in self._previews else []
        told = (it["by"] for it in causes if it["variable"] in (None, *narrator.vocabulary["told"]))
        reasons = dict.fromkeys(filter(None, map(narrator.vocabulary["reasons"].get, told)))
        return label.append(f" ({', '.join(reasons)})" if reasons else "", "italic")

    def _target(self, entry: Entry) -> str | None:
        """The cell that the piece would land on, unless the move names it itself."""
        lands = self._previews[entry.key]["lands"] if entry.key in self._previews else None
        return lands["to"] if lands and lands["to"] in self._cells and lands["to"] not in entry.words else None
