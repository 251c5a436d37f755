"""A report as one HTML file, with no script and nothing to fetch."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from math import floor, log10

from patamat.cli.presentation.scene import Scene, svg
from patamat.cli.presentation.scene.markup import Content, Markup, tag
from patamat.cli.presentation.scene.picture import HOT
from patamat.cli.reports.statistics import plots
from patamat.cli.reports.statistics.phrasing import Phrasing
from patamat.cli.reports.statistics.report import Report, Section, Table
from patamat.dsl.look.colours import mixed

HEAD = """<!doctype html>
<html lang="{language}"><head><meta charset="utf-8"><meta name="generator" content="Patamat statistics">
"""
_LONG = 12
_STYLE = """<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<style>
body { font: 16px/1.5 system-ui, sans-serif; color: #33302b; background: #fff; max-width: 50rem; margin: 2rem auto;
  padding: 0 1rem; overflow-wrap: break-word }
h1 { margin: 0; line-height: 1.2 } h2 { margin: 2rem 0 .4rem; font-size: 1.2rem } p { margin: .4rem 0 }
section { break-inside: avoid } figure { margin: 0 } .verdict { font-size: 1.15rem; font-weight: 600; margin: 1rem 0 }
.note { color: #6b665c; font-size: .9rem } .warning { background: #fff3d1; padding: .6rem .9rem; border-radius: 6px }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .15rem 0 .15rem 1.2rem; text-align: right } td { border-top: 1px solid #eee9e0 }
th { color: #6b665c; font-weight: normal } th:first-child, td:first-child { padding-left: 0 }
.word { text-align: left } .long { overflow-wrap: anywhere } td[colspan] { border: 0; padding-top: 0 }
.gauge { width: 100%; max-width: 20rem; display: block } .plot { width: 100%; font-size: 13px; fill: #6b665c }
.board svg { width: 100%; max-height: 36rem } .swatch { width: .9em; vertical-align: -.1em; margin-right: .3em }
.legend span { margin-right: 1em; display: inline-block }
@media (max-width: 36rem) {
  table { width: 100%; font-size: .8rem } th, td { padding-left: .45rem } .plot { font-size: 25px }
}
</style>
"""


def page(report: Report, scene: Scene | None) -> str:
    gauges = [row.gauge for each in report.sections if each.table for row in each.table.rows if row.gauge]
    reach = max((abs(end or 0) for gauge in gauges for end in (gauge.value, gauge.low, gauge.high)), default=0) or 1
    words = Phrasing(report.language)
    body = [
        tag("h1", report.title),
        tag("p", report.subtitle, class_="note"),
        report.verdict and tag("p", report.verdict, class_="verdict"),
        *(tag("p", warning, class_="warning") for warning in report.warnings),
        *(_section(section, scene, reach, words) for section in report.sections),
    ]
    head = HEAD.format(language=report.language)
    return f"{head}{_STYLE}{tag('title', report.title)}</head>\n{tag('body', tag('main', body))}</html>\n"


def _section(section: Section, scene: Scene | None, reach: float, words: Phrasing) -> Markup:
    series, curves = section.lengths, section.curves
    return tag(
        "section",
        section.heading and tag("h2", section.heading),
        section.lead and tag("p", section.lead),
        _table(section.table, reach) if section.table else None,
        plots.histogram(series, words) if series else None,
        _legend(dict(zip(series, cycle(plots.COLOURS)))) if len(series) > 1 else None,
        [plots.curves(curves, words), _legend(dict(zip(curves.series, cycle(plots.COLOURS))))] if curves else None,
        _heat_map(scene, section.heat, words) if scene and section.heat else None,
        section.note and tag("p", section.note, class_="note"),
    )


def _table(table: Table, reach: float) -> Markup:
    """All gauges of a page have one `reach`, so that they can be compared by eye."""
    least = -reach if table.has_differences else 0

    def cells(element: str, texts: Sequence[str]) -> Markup:
        """Only a word that would push the table off a phone may break in the middle."""
        kinds = ["word long" if max(map(len, text.split()), default=0) > _LONG else "word" for text in texts]
        return tag(
            "tr",
            [tag(element, text, class_=kinds[n] if n < table.word_columns else None) for n, text in enumerate(texts)],
        )

    rows = [cells("th", table.header)]
    for row in table.rows:
        rows.append(cells("td", row.cells))
        if row.gauge:
            gauge = plots.gauge(row.gauge, least, reach, row.cells[-1])
            rows.append(tag("tr", tag("td", gauge, colspan=len(row.cells))))
    return tag("table", rows)


def _legend(colours: Mapping[str, str], lead: str = "") -> Markup:
    entries = (tag("span", plots.swatch(colour), name) for name, colour in colours.items())
    return tag("p", lead and tag("span", lead), entries, class_="legend note")


def _heat_map(scene: Scene, landings: Mapping[str, float], words: Phrasing) -> Content:
    most = max(landings.values())
    board = svg(scene, {cell: times / most for cell, times in landings.items()}, names=True)
    scale = {
        words.number(most * step / 4, max(1 - floor(log10(most / 4)), 0)): mixed("#ffffff", HOT, step / 4)
        for step in range(1, 5)
    }
    return [tag("div", Markup(board), class_="board"), _legend(scale, words.say("heat"))]
