"""A report as one HTML file, with no script and nothing to fetch."""

from collections.abc import Mapping
from itertools import cycle

from patamat.cli.presentation.scene import Scene, svg
from patamat.cli.presentation.scene.markup import Content, Markup, tag
from patamat.cli.presentation.scene.picture import HOT
from patamat.cli.reports.statistics import plots
from patamat.cli.reports.statistics.report import Report, Section, Table
from patamat.dsl.look.colours import mixed

HEAD = """<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="generator" content="Patamat statistics">
"""
_STYLE = """<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 16px/1.5 system-ui, sans-serif; color: #33302b; background: #fff; max-width: 50rem; margin: 2rem auto;
  padding: 0 1rem; overflow-wrap: break-word }
h1 { margin: 0; line-height: 1.2 } h2 { margin: 2rem 0 .4rem; font-size: 1.2rem } p { margin: .4rem 0 }
section { break-inside: avoid } .table { overflow-x: auto }
.note { color: #6b665c; font-size: .9rem } .warning { background: #fff3d1; padding: .6rem .9rem; border-radius: 6px }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .15rem 1.2rem .15rem 0; text-align: right; white-space: nowrap; border-bottom: 1px solid #eee9e0 }
th { color: #6b665c; font-weight: normal } .word { text-align: left }
.gauge { width: 200px; display: block } .plot { width: 100%; font-size: 13px; fill: #6b665c }
.board svg { width: 100%; max-height: 36rem } .swatch { width: .9em; vertical-align: -.1em; margin-right: .3em }
.legend span { margin-right: 1em; display: inline-block }
</style>
"""


def page(report: Report, scene: Scene | None) -> str:
    gauges = [row.gauge for each in report.sections if each.table for row in each.table.rows if row.gauge]
    reach = max((abs(end or 0) for gauge in gauges for end in (gauge.value, gauge.low, gauge.high)), default=0) or 1
    body = [
        tag("h1", report.title),
        tag("p", report.subtitle, class_="note"),
        *(tag("p", warning, class_="warning") for warning in report.warnings),
        *(_section(section, scene, reach) for section in report.sections),
    ]
    return f"{HEAD}{_STYLE}{tag('title', report.title)}</head>\n{tag('body', tag('main', body))}</html>\n"


def _section(section: Section, scene: Scene | None, reach: float) -> Markup:
    series = section.lengths
    return tag(
        "section",
        section.heading and tag("h2", section.heading),
        section.lead and tag("p", section.lead),
        _table(section.table, reach) if section.table else None,
        plots.histogram(series) if series else None,
        _legend(dict(zip(series, cycle(plots.COLOURS)))) if len(series) > 1 else None,
        _heat_map(scene, section.heat) if scene and section.heat else None,
        section.note and tag("p", section.note, class_="note"),
    )


def _table(table: Table, reach: float) -> Markup:
    """All gauges of a page have one `reach`, so that they can be compared by eye."""
    gauges = any(row.gauge for row in table.rows)
    least = -reach if table.has_differences else 0

    def cells(element: str, texts: list[str]) -> list[Markup]:
        return [tag(element, text, class_="word" if n < table.word_columns else None) for n, text in enumerate(texts)]

    rows = [tag("tr", cells("th", [*table.header, *[""] * gauges]))]
    for row in table.rows:
        picture = plots.gauge(row.gauge, least, reach, row.cells[-1]) if row.gauge else None
        rows.append(tag("tr", cells("td", list(row.cells)), tag("td", picture) if gauges else None))
    return tag("div", tag("table", rows), class_="table")


def _legend(colours: Mapping[str, str], lead: str = "") -> Markup:
    entries = (tag("span", plots.swatch(colour), name) for name, colour in colours.items())
    return tag("p", lead and tag("span", lead), entries, class_="legend note")


def _heat_map(scene: Scene, landings: Mapping[str, float]) -> Content:
    most = max(landings.values())
    board = svg(scene, {cell: times / most for cell, times in landings.items()}, names=True)
    scale = {f"{most * step / 4:,.3g}": mixed("#ffffff", HOT, step / 4) for step in range(1, 5)}
    return [tag("div", Markup(board), class_="board"), _legend(scale, "Landings in a game:")]
