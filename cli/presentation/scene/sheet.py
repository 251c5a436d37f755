"""The score sheet: a column for each player, and a row for each value that the look puts there."""

from itertools import accumulate

from patamat.cli.presentation.scene.format import SheetRow, Variable, Word

_MOST_IN_ONE_PART = 9


def sheet_of(variables: dict[str, Variable], words: dict[str, Word], seats: list[str]) -> list[list[SheetRow]]:
    """A long sheet comes in two parts, which can lie side by side. It is cut between two variables if it can be."""
    groups = [_rows(name, it, words, seats) for name, it in variables.items() if it["show"] == "sheet"]
    rows = [row for group in groups for row in group]
    if len(rows) <= _MOST_IN_ONE_PART:
        return [rows] if rows else []
    middle = (len(rows) + 1) // 2
    cut = min(accumulate(map(len, groups)), key=lambda end: abs(end - middle))
    cut = cut if abs(cut - middle) < 2 else middle
    return [rows[:cut], rows[cut:]]


def _rows(name: str, variable: Variable, words: dict[str, Word], seats: list[str]) -> list[SheetRow]:
    if not variable["pairs"]:
        return [{"label": variable["label"], "word": None, "variable": name, "owners": {seat: seat for seat in seats}}]
    rows: dict[str, SheetRow] = {}
    for pair, (seat, key) in variable["pairs"].items():
        label = words[key]["label"] if key in words else key
        rows.setdefault(key, {"label": label, "word": key, "variable": name, "owners": {}})["owners"][seat] = pair
    return list(rows.values())
