"""A rectangle of characters to draw on. A wide character, such as an emoji, takes two places."""

from rich.cells import cell_len
from rich.text import Text

#: A run of text and its Rich style.
Stroke = tuple[str, str]


def width_of(strokes: list[Stroke]) -> int:
    return sum(cell_len(text) for text, _ in strokes)


def as_text(strokes: list[Stroke]) -> Text:
    return Text.assemble(*strokes)


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self._rows: list[list[Stroke]] = [[(" ", "")] * width for _ in range(height)]

    def put(self, x: int, y: int, strokes: list[Stroke]) -> None:
        """A stroke with a wide character stays in one piece, so that an emoji of several parts is never cut."""
        for text, style in strokes:
            for part in text if len(text) == cell_len(text) else [text]:
                width = cell_len(part)
                if width and 0 <= y < len(self._rows) and 0 <= x <= len(self._rows[y]) - width:
                    self._erase(self._rows[y], x, x + width)
                    self._rows[y][x : x + width] = [(part, style), *[("", style)] * (width - 1)]
                x += width

    def is_blank(self, x: int, y: int) -> bool:
        return 0 <= y < len(self._rows) and 0 <= x < len(self._rows[y]) and self._rows[y][x] == (" ", "")

    def _erase(self, row: list[Stroke], start: int, end: int) -> None:
        """Whatever is partly covered goes whole."""
        while not row[start][0]:
            start -= 1
        while end < len(row) and not row[end][0]:
            end += 1
        row[start:end] = [(" ", style) for _, style in row[start:end]]

    def lines(self) -> list[Text]:
        return [as_text(row) for row in self._rows]
