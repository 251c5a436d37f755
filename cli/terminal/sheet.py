"""The score sheet as text."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

from rich.text import Text

from patamat.cli.presentation.scene.format import SheetRow
from patamat.cli.terminal.board import members
from patamat.cli.terminal.paint import Painter

_GAP = 4


def sheet_lines(painter: Painter, view: Mapping[str, Any], width: int) -> list[Text]:
    """Its two parts lie side by side if there is room. The totals stand with the players."""
    parts = [_part(painter, view, rows) for rows in painter.scene["sheet"]]
    if len(parts) == 2 and sum(part[0].cell_len for part in parts) + _GAP <= width:
        blank = Text(" " * parts[0][0].cell_len)
        lines = [Text.assemble(left or blank, " " * _GAP, right or "") for left, right in zip_longest(*parts)]
    else:
        lines = [line for part in parts for line in part]
    for line in lines:
        line.truncate(width, overflow="ellipsis")
    return lines


def _part(painter: Painter, view: Mapping[str, Any], rows: Sequence[SheetRow]) -> list[Text]:
    seats = painter.scene["seats"]

    def entry(row: SheetRow, seat: str) -> Text:
        values = members(view["variables"][row["variable"]].get(row["owners"].get(seat)))
        return Text(" ".join(painter.value(each)[0] for each in values), "bold") if values else Text("·", "dim")

    table = [[Text(), *(Text(*painter.seat(seat)) for seat in seats)]]
    table += [[Text(row["label"]), *(entry(row, seat) for seat in seats)] for row in rows]
    widths = [max(3, *(text.cell_len for text in column)) for column in zip(*table, strict=True)]
    for line in table:
        for index, (text, width) in enumerate(zip(line, widths, strict=True)):
            text.align("right" if index else "left", width)
    return [Text.assemble(" ", Text(" ").join(line)) for line in table]
