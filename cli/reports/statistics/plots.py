"""A report's plots, as SVG."""

from collections.abc import Mapping
from itertools import count, cycle
from math import ceil

from patamat.cli.presentation.scene.markup import Content, Markup, tag
from patamat.cli.presentation.scene.picture import points
from patamat.cli.reports.statistics.phrasing import Phrasing
from patamat.cli.reports.statistics.report import Curves, bins
from patamat.interpreter.simulation.intervals import Estimate

#: Okabe and Ito's colours, which stay apart for colour-blind readers.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_INK, _FAINT, _BAR = "#33302b", "#ddd8cf", "#9cc7e4"
_BINS = 48


def _picture(width: int, height: int, label: str, *content: Content, kind: str) -> Markup:
    return tag("svg", content, viewBox=f"0 0 {width} {height}", role="img", aria_label=label, class_=kind)


def gauge(estimate: Estimate, least: float, most: float, label: str) -> Markup:
    """On an axis from `least` to `most`: a bar if that begins at 0, and else a dot. The line is the interval."""

    def x(value: float) -> float:
        return 5 + 190 * (value - least) / (most - least)

    marks = [tag("line", x1=x(0), x2=x(0), y1=0, y2=12, stroke="#8a857b")]
    if not least:
        marks.append(tag("rect", x=x(0), y=1, width=x(estimate.value) - x(0), height=10, fill=_BAR))
    if estimate.low is not None and estimate.high is not None:
        low, high = x(estimate.low), x(estimate.high)
        marks.append(tag("path", d=f"M{low:.1f} 3v6M{low:.1f} 6H{high:.1f}M{high:.1f} 3v6", stroke=_INK))
    if least:
        marks.append(tag("circle", cx=x(estimate.value), cy=6, r=2.5, fill=COLOURS[0]))
    return _picture(200, 12, label, marks, kind="gauge")


def _round_step(reach: float, finest: int = -3) -> float:
    """At most five of them cover it."""
    return next(step for step in (n * 10.0**power for power in count(finest) for n in (1, 2, 5)) if reach / step <= 5)


def curves(shown: Curves, words: Phrasing) -> Markup:
    """A line for each series, about the even share, with each point's interval."""
    left, right, top, bottom = 96, 720, 16, 230
    edges = [edge for series in shown.series.values() for edge in series if edge]
    reach = max(abs(end or 0) for edge in edges for end in (edge.value, edge.low, edge.high))
    step = _round_step(2 * reach, -4)
    lines, first, last = max(ceil(reach / step), 1), shown.values[0], shown.values[-1]

    def x(value: int) -> float:
        return left + 20 + (right - left - 40) * (value - first) / (last - first)

    def y(edge: float) -> float:
        return (top + bottom) / 2 - (bottom - top) / 2 * edge / (lines * step)

    marks: list[Content] = []
    for level in (n * step for n in range(-lines, lines + 1)):
        marks.append(tag("line", x1=left, x2=right, y1=y(level), y2=y(level), stroke=_FAINT if level else _INK))
        marks.append(
            tag("text", words.points(level, bool(level)), x=left - 8, y=y(level), dy=".3em", text_anchor="end")
        )
    labelled = -1000.0
    for value in shown.values:
        if x(value) - labelled > 60:
            labelled = x(value)
            marks.append(tag("text", words.number(value), x=labelled, y=bottom, dy="1.2em", text_anchor="middle"))
    for (name, series), colour in zip(shown.series.items(), cycle(COLOURS)):
        known = [(value, edge) for value, edge in zip(shown.values, series, strict=True) if edge]
        line = points(*((x(value), y(edge.value)) for value, edge in known))
        marks.append(tag("polyline", points=line, stroke=colour, stroke_width=2, fill="none"))
        for value, edge in known:
            tip = tag("title", f"{name}, {shown.name}={value}: {words.points(edge.value, least=2)}")
            marks.append(
                tag("line", x1=x(value), x2=x(value), y1=y(edge.low or 0), y2=y(edge.high or 0), stroke=colour)
            )
            marks.append(tag("circle", tip, cx=x(value), cy=y(edge.value), r=4, fill=colour))
    caption = words.say("by-value", name=shown.name)
    return tag("figure", _picture(760, 266, caption, marks, kind="plot"), tag("figcaption", caption, class_="note"))


def histogram(series: Mapping[str, Mapping[int, int]], words: Phrasing) -> Markup:
    """One series is drawn as bars, and several as outlines."""
    found = bins(list(series.values()), _BINS)
    left, right, top, bottom = 76, 720, 16, 230
    width, tallest = (right - left) / len(found), max(max(bin.shares) for bin in found)
    step = _round_step(tallest)
    lines = -int(-tallest // step)

    def y(share: float) -> float:
        return bottom - (bottom - top) * share / (lines * step)

    marks: list[Content] = []
    for level in (n * step for n in range(lines + 1)):
        marks.append(tag("line", x1=left, x2=right, y1=y(level), y2=y(level), stroke=_FAINT))
        label = words.whole_percent(level) if step >= 0.01 else words.percent(level)
        marks.append(tag("text", label, x=left - 8, y=y(level), dy=".3em", text_anchor="end"))
    is_one_each = found[0].first == found[0].last
    every = next(n for n in (1, 2, 5, 10) if len(found) <= 6 * n)
    size = found[0].last - found[0].first + 1
    for index, bin in enumerate(found):
        is_wider = bin.last - bin.first >= size
        if bin.first // size % every == 0:
            at = left + width * (index + 0.5 * is_one_each)
            marks.append(
                tag("text", words.number(bin.first) + "+" * is_wider, x=at, y=bottom, dy="1.2em", text_anchor="middle")
            )
        if len(series) == 1:
            tip = tag("title", f"{words.span(bin.first, bin.last)}: {words.percent(bin.shares[0])}")
            high = y(bin.shares[0])
            box = {"x": left + width * index + 0.5, "y": high, "width": width - 1, "height": bottom - high}
            marks.append(tag("rect", tip, **box, fill=_BAR if is_wider else COLOURS[0]))
    if len(series) > 1:
        for which, (name, colour) in enumerate(zip(series, cycle(COLOURS))):
            corners = [(left + width * (i + d), y(bin.shares[which])) for i, bin in enumerate(found) for d in (0, 1)]
            outline = points((left, bottom), *corners, (right, bottom))
            marks.append(
                tag("polyline", tag("title", name), points=outline, stroke=colour, stroke_width=2, fill="none")
            )
    last = found[-1]
    caption = [words.say("by-length")]
    caption += [words.say("last-bar", span=words.span(last.first, last.last))] * (last.last - last.first >= size)
    picture = _picture(760, 266, caption[0], marks, kind="plot")
    return tag("figure", picture, tag("figcaption", " ".join(caption), class_="note"))


def swatch(colour: str) -> Markup:
    return _picture(14, 14, "", tag("rect", width=14, height=14, rx=3, fill=colour), kind="swatch")
