"""Puts a comparison into words and tables."""

from collections.abc import Sequence
from dataclasses import dataclass

from patamat.cli.reports.statistics.findings import setting, title, unfinished_warning
from patamat.cli.reports.statistics.report import Report, Row, Section, Table, percent, points
from patamat.dsl.wording import counted
from patamat.interpreter.simulation.comparison import NEGLIGIBLE, Change, Run, is_cut_short
from patamat.interpreter.simulation.summary import Summary

_NOTE = (
    'All intervals hold together with 95% confidence. "Unchanged" rules out a change of '
    f"{100 * NEGLIGIBLE:.0f} points, or of {NEGLIGIBLE:.0%} in length."
)
_EDGE = "A seat's edge is its share of first places less a fair share, with draws split equally."


@dataclass(frozen=True)
class Entrant:
    """The base game, which has no changes, or a house rule."""

    name: str
    run: Run
    summary: Summary
    changes: Sequence[Change] = ()


def comparison_report(base: Entrant, others: Sequence[Entrant]) -> Report:
    everyone, game = [base, *others], base.run.game
    warnings = [
        f"{each.name}: {warning} An unfinished game counts as that long, and in no seat's edge."
        for each in everyone
        if (warning := unfinished_warning(each.run.game, each.summary))
    ]
    sections = [Section(other.name, _sentence(verdict(base, other)), _table(other)) for other in others]
    if lengths := {each.name: each.summary.length.counts for each in everyone if each.summary.length}:
        sections.append(Section("Length of the finished games", lengths=lengths, page_only=True))
    has_edges = any(change.measure == "edge" for other in others for change in other.changes)
    sections.append(Section("", note=f"{_NOTE} {_EDGE}" if has_edges else _NOTE))
    subtitle = f"{counted(base.summary.games, 'game')} of each; {setting(game, base.summary)}"
    return Report(title(game), subtitle, warnings, sections)


def verdict(base: Entrant, other: Entrant) -> str:
    """What changed, then what did not, then what the games leave open."""
    first_seat, changes = base.run.game.players[0], _worth_telling(other)
    is_capped = is_cut_short(base.run, other.run)
    clauses = [_changed(change, first_seat, is_capped) for change in changes if change.finding in ("higher", "lower")]
    if same := _subjects([c for c in changes if c.measure not in ("draws", "unfinished")], "unchanged", first_seat):
        clauses.append(f"{_and(same)} {'are' if len(same) > 1 else 'is'} unchanged")
    if open_questions := _subjects(changes, "unclear", first_seat):
        reason = "too many games are unfinished" if is_capped else "it takes more games"
        clauses.append(f"{reason} to tell about {_and(open_questions)}")
    return "; ".join(clauses)


def _changed(change: Change, first_seat: str, is_capped: bool) -> str:
    assert change.difference and change.base is not None and change.house_rule is not None
    size, is_higher = abs(change.difference.value), change.finding == "higher"
    if change.measure == "length":
        amount = f"{size:,.0%}" if 0.095 <= size < 0.995 or size > 1.005 else percent(size)
        return f"games are {amount} {'longer' if is_higher else 'shorter'}" + " up to the cap on moves" * is_capped
    if change.measure == "edge":
        before, after = points(change.base), points(change.house_rule)
        clause = f"{_subject(change, first_seat)} {'rises' if is_higher else 'falls'} from {before} to {after} points"
        return clause + " in the finished games" * is_capped
    noun = "unfinished games" if change.measure == "unfinished" else change.measure
    return f"{noun} {'rise' if is_higher else 'fall'} from {percent(change.base)} to {percent(change.house_rule)}"


def _subjects(changes: Sequence[Change], finding: str, first_seat: str) -> list[str]:
    edges = [change for change in changes if change.measure == "edge"]
    all_alike = len(edges) > 1 and all(change.finding == finding for change in edges)
    names = (
        "every seat's edge" if all_alike and change.seat else _subject(change, first_seat)
        for change in changes
        if change.finding == finding
    )
    return list(dict.fromkeys(names))


def _subject(change: Change, first_seat: str) -> str:
    if change.seat:
        return "the first seat's edge" if change.seat == first_seat else f"{change.seat}'s edge"
    return {"length": "the length", "unfinished": "the share of unfinished games"}.get(
        change.measure, f"the share of {change.measure}"
    )


def _and(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else words[0]


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def _worth_telling(other: Entrant) -> list[Change]:
    """Leaves out draws and unfinished games where there were none on either side."""
    return [c for c in other.changes if c.measure not in ("draws", "unfinished") or c.base or c.house_rule]


def _table(other: Entrant) -> Table:
    rows = list(map(_row, _worth_telling(other)))
    return Table(["", "base", "house rule", "difference", "interval"], rows, has_differences=True)


def _row(change: Change) -> Row:
    is_length, difference = change.measure == "length", change.difference

    def level(value: float | None) -> str:
        if value is None:
            return ""
        return f"{value:,.1f}" if is_length else points(value) if change.seat else percent(value)

    def step(value: float) -> str:
        return percent(value, "+") if is_length else points(value)

    name = "mean length" if is_length else f"edge of {change.seat}" if change.seat else change.measure
    cells = [name, level(change.base), level(change.house_rule), step(difference.value) if difference else ""]
    if difference and difference.low is not None and difference.high is not None:
        return Row([*cells, f"{step(difference.low)} to {step(difference.high)}"], difference)
    return Row([*cells, "too few games"])
