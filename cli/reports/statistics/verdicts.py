"""Puts a comparison into words and tables."""

from collections.abc import Sequence
from dataclasses import dataclass

from patamat.cli.presentation.narration.vocabulary import house_rule_title
from patamat.cli.reports.statistics.findings import Findings
from patamat.cli.reports.statistics.report import Report, Row, Section, Table
from patamat.interpreter.play.internals import checked_of
from patamat.interpreter.simulation.comparison import NEGLIGIBLE, Change, Run, is_cut_short
from patamat.interpreter.simulation.summary import Summary
from patamat.interpreter.simulation.sweep import Evenness


@dataclass(frozen=True)
class Entrant:
    """The base game, a house rule with its changes, or one value of a sweep with its evenness."""

    name: str
    run: Run
    summary: Summary
    changes: Sequence[Change] = ()
    evenness: Evenness | None = None

    @property
    def is_exact(self) -> bool:
        return all(change.is_exact for change in self.changes)


def unfinished_warnings(entrants: Sequence[Entrant], words: Findings) -> list[str]:
    cut = {
        each.name: Findings(each.run.game, each.summary, words.language) for each in entrants if each.summary.unfinished
    }
    return [f"{name}: {findings.unfinished_warning()} {words.say('on-cut')}" for name, findings in cut.items()]


def comparison_report(base: Entrant, others: Sequence[Entrant], language: str) -> Report:
    everyone, words = [base, *others], Findings(base.run.game, base.summary, language)
    warnings = unfinished_warnings(everyone, words)
    sections = [Section(_heading(other, language), _lead(base, other, words), _table(other, words)) for other in others]
    if lengths := {each.name: each.summary.length.counts for each in everyone if each.summary.length}:
        sections.append(Section(words.say("length-of-finished"), lengths=lengths, page_only=True))
    on_intervals = words.say(
        "on-intervals", points=words.number(100 * NEGLIGIBLE), share=words.whole_percent(NEGLIGIBLE)
    )
    notes = [on_intervals] * any(not other.is_exact for other in others)
    notes += [words.say("on-edges")] * any(change.measure == "edge" for other in others for change in other.changes)
    sections += [Section("", note=" ".join(notes))] * bool(notes)
    subtitle = words.say("of-each", games=words.counted("games", base.summary.games), setting=words.setting())
    return Report(language, words.title(), subtitle, warnings, sections)


def _heading(other: Entrant, language: str) -> str:
    rule = checked_of(other.run.game).rules.asked[-1]
    title = house_rule_title(rule, language)
    return other.name if title == rule.name else f"{title} ({other.name})"


def verdict(base: Entrant, other: Entrant, words: Findings) -> str:
    """What changed, then what did not, then what the games leave open."""
    changes, is_capped = _worth_telling(other), is_cut_short(base.run, other.run)
    clauses = [_changed(change, is_capped, words) for change in changes if change.finding in ("higher", "lower")]
    if same := _subjects([c for c in changes if c.measure not in ("draws", "unfinished")], "unchanged", words):
        clauses.append(words.say("unchanged", count=len(same), what=words.listed(same)))
    if open_questions := _subjects(changes, "unclear", words):
        clauses.append(words.say("unclear-capped" if is_capped else "unclear", what=words.listed(open_questions)))
    return "; ".join(clauses)


def _changed(change: Change, is_capped: bool, words: Findings) -> str:
    assert change.difference and change.base is not None and change.house_rule is not None
    size, finding = abs(change.difference.value), change.finding
    if change.measure == "length":
        amount = words.whole_percent(size) if 0.095 <= size < 0.995 or size > 1.005 else words.percent(size)
        return words.say("length-changes", finding=finding, amount=amount) + words.say("up-to-cap") * is_capped
    if change.measure == "edge":
        old, new = (words.points(it, least=_digits(change)) for it in (change.base, change.house_rule))
        clause = words.say("edge-changes", finding=finding, what=_subject(change, words), old=old, new=new)
        return clause + words.say("in-finished") * is_capped
    old, new = (words.percent(it, least=_digits(change)) for it in (change.base, change.house_rule))
    return words.say("share-changes", finding=finding, what=words.say("noun", measure=change.measure), old=old, new=new)


def _subjects(changes: Sequence[Change], finding: str, words: Findings) -> list[str]:
    edges = [change for change in changes if change.measure == "edge"]
    all_alike = len(edges) > 1 and all(change.finding == finding for change in edges)
    names = (
        words.say("every-edge") if all_alike and change.seat else _subject(change, words)
        for change in changes
        if change.finding == finding
    )
    return list(dict.fromkeys(names))


def _subject(change: Change, words: Findings) -> str:
    if not change.seat:
        return words.say("subject", measure=change.measure)
    return words.say("first-edge" if change.seat == words.game.players[0] else "edge-of", seat=words.name(change.seat))


def _lead(base: Entrant, other: Entrant, words: Findings) -> str:
    text = verdict(base, other, words)
    sentences = [f"{text[:1].upper()}{text[1:]}."]
    if base.run.solved and other.run.solved:
        old, new = (words.number(each.positions) for each in (base.run.solved, other.run.solved))
        sentences.append(words.say("is-exact", old=old, new=new))
    return " ".join(sentences)


def _digits(change: Change) -> int:
    """An exact change may be tiny, and its two ends must not read alike."""
    if not (change.is_exact and change.difference and change.base is not None and change.house_rule is not None):
        return 1
    scale = 1 if change.measure == "length" else 100
    old, new = scale * change.base, scale * change.house_rule
    return next((n for n in range(2, 8) if change.difference.value and round(old, n) != round(new, n)), 2)


def _worth_telling(other: Entrant) -> list[Change]:
    """Leaves out draws and unfinished games where there were none on either side."""
    return [c for c in other.changes if c.measure not in ("draws", "unfinished") or c.base or c.house_rule]


def _table(other: Entrant, words: Findings) -> Table:
    keys = ["base", "house-rule", "difference", *["interval"] * (not other.is_exact)]
    header = ["", *words.header(*keys)]
    return Table(header, [_row(change, words) for change in _worth_telling(other)], has_differences=True)


def _row(change: Change, words: Findings) -> Row:
    is_length, difference, digits = change.measure == "length", change.difference, _digits(change)

    def level(value: float | None) -> str:
        if value is None:
            return ""
        if is_length:
            return words.number(value, digits)
        return words.points(value, least=digits) if change.seat else words.percent(value, least=digits)

    def step(value: float) -> str:
        return words.percent(value, True, digits) if is_length else words.points(value, least=digits)

    name = words.say("row", measure=change.measure, seat=words.name(change.seat or ""))
    cells = [name, level(change.base), level(change.house_rule), step(difference.value) if difference else ""]
    if change.is_exact:
        return Row(cells, difference)
    if difference and difference.low is not None and difference.high is not None:
        return Row([*cells, words.say("to", low=step(difference.low), high=step(difference.high))], difference)
    return Row([*cells, words.say("too-few")])
