"""The figures as CSV, one to a line."""

import csv
import io
from collections.abc import Iterable, Iterator

from patamat.cli.reports.statistics.verdicts import Entrant
from patamat.interpreter.simulation.intervals import Estimate
from patamat.interpreter.simulation.summary import Summary

HEADER = "rules,measure,name,value,low,high\r\n"
Figure = tuple[str, object, float | Estimate]


def spreadsheet(entrants: Iterable[Entrant]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    for entrant in entrants:
        differences = [(f"{c.measure}_difference", c.seat or "", c.difference) for c in entrant.changes if c.difference]
        edges = [("edge", *edge) for edge in entrant.evenness.edges.items()] if entrant.evenness else []
        for measure, name, value in [*differences, *edges, *_figures(entrant.summary)]:
            ends = (value.value, value.low, value.high) if isinstance(value, Estimate) else (value, None, None)
            writer.writerow([_inert(entrant.name), measure, _inert(str(name)), *ends])
    return HEADER + text.getvalue()


def _inert(text: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@", "\t", "\r")) else text


def _figures(summary: Summary) -> Iterator[Figure]:
    for total in ("games", "moves", "unfinished", "draws", "lost", "seed", "max_moves", "counted"):
        yield total, "", getattr(summary, total)
    yield from (("wins", seat, n) for seat, n in summary.wins.items())
    yield from (("win_share", seat, share) for seat, share in summary.win_shares.items())
    for seat, counts in summary.places.items():
        yield from ((f"place_{place}", seat, n) for place, n in enumerate(counts, 1))
    yield from (("mean_score", seat, mean) for seat, mean in summary.mean_scores.items())
    if length := summary.length:
        yield from (("length", name, getattr(length, name)) for name in ("mean", "deviation", "shortest", "longest"))
        yield from (("length_percentile", percent, moves) for percent, moves in length.percentiles.items())
        yield from (("length_count", moves, n) for moves, n in length.counts.items())
    yield from (("fired", f"{each.kind} {each.name}", each.times) for each in summary.fired)
    yield from (("landings", place, n) for place, n in summary.landings.items())
