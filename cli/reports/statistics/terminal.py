"""A report in the terminal."""

from rich import table as tables
from rich.bar import Bar
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.text import Text

from patamat.cli.presentation.plain_text import plain
from patamat.cli.reports.statistics.phrasing import Phrasing
from patamat.cli.reports.statistics.report import Report, Row, Table, bins
from patamat.interpreter.simulation.intervals import Estimate

_WIDEST, _BINS, _BAR = 100, 12, 24


def print_report(report: Report) -> None:
    console, words = Console(highlight=False), Phrasing(report.language)
    console.width = min(console.width, _WIDEST)

    def say(content: RenderableType, indent: int = 2) -> None:
        with console.capture() as captured:
            console.print(Padding(content, (0, 0, 0, indent), expand=False))
        print("\n".join(line.rstrip() for line in captured.get().splitlines()))

    say(_text(report.title, "bold"), 0)
    say(_text(report.subtitle), 0)
    if report.verdict:
        print()
        say(_text(report.verdict, "bold"), 0)
    for warning in report.warnings:
        print()
        say(_text(warning, "yellow"), 0)
    for section in report.sections:
        if section.page_only:
            continue
        print()
        if section.heading:
            say(_text(section.heading, "bold"), 0)
        if section.lead:
            say(_text(section.lead))
        if section.table:
            say(_grid(section.table, console))
        for counts in section.lengths.values():
            rows = [
                Row([words.span(bin.first, bin.last), words.percent(bin.shares[0])], Estimate(bin.shares[0]))
                for bin in bins([counts], _BINS)
            ]
            say(_grid(Table(words.header("moves", "games"), rows, word_columns=0), console))
        if section.note:
            say(_text(section.note, "dim"), 2 if section.heading or section.table else 0)


def _text(text: str, style: str = "") -> Text:
    return Text(plain(text), style)


def _grid(table: Table, console: Console) -> tables.Table:
    grid = tables.Table(box=None, padding=(0, 1), pad_edge=False, header_style="dim")
    for index, name in enumerate(table.header):
        grid.add_column(_text(name), justify="left" if index < table.word_columns else "right", overflow="fold")
    taken = sum(max(map(len, column)) + 2 for column in zip(table.header, *(r.cells for r in table.rows), strict=True))
    width = min(console.width - 2 - taken, _BAR * (1 if table.word_columns else 2))
    top = (
        0
        if table.has_differences or width < 4
        else max((row.gauge.value for row in table.rows if row.gauge), default=0)
    )
    for row in table.rows:
        bar = [_bar(row.gauge.value / top, width, console)] if top and row.gauge else []
        grid.add_row(*map(_text, row.cells), *bar)
    return grid


def _bar(share: float, width: int, console: Console) -> RenderableType:
    if console.options.ascii_only:
        return Text("#" * round(share * width))
    return Bar(1, 0, share, width=width, color="cyan")
