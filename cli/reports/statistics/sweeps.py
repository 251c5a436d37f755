"""Puts a sweep into words, a table and a plot."""

from collections.abc import Sequence

from patamat.cli.reports.statistics.findings import Findings
from patamat.cli.reports.statistics.report import Curves, Report, Row, Section, Table
from patamat.cli.reports.statistics.verdicts import Entrant, unfinished_warnings
from patamat.interpreter.simulation.intervals import Estimate
from patamat.interpreter.simulation.sweep import Evenness, Sweep


def sweep_report(
    name: str, values: Sequence[int], entrants: Sequence[Entrant], found: Sweep, words: Findings
) -> Report:
    seats = list(dict.fromkeys(seat for version in found.versions for seat in version.edges))
    exact = [words.number(value) for value, each in zip(values, entrants, strict=True) if each.run.solved]
    header = [name, words.say("row", measure="length"), *map(words.name, seats), words.say("column-largest-edge")]
    is_alone = entrants[0].run.sides == 1
    header[-1] = words.say("row", measure="wins") if is_alone else header[-1]
    rows = [_row(*version, seats, words) for version in zip(values, entrants, found.versions, strict=True)]
    notes = [words.say("on-edges"), words.say("on-sweep")] * (not is_alone)
    if exact:
        notes.append(
            words.say("all-exact" if len(exact) == len(values) else "some-exact", name=name, values=words.listed(exact))
        )
    series = {words.name(seat): [version.edges.get(seat) for version in found.versions] for seat in seats}
    curves = Curves(name, values, series) if series else None
    section = Section(words.say("edges-by", name=name), table=Table(header, rows), curves=curves, note=" ".join(notes))
    subtitle = words.say("of-each", games=words.counted("games", words.summary.games), setting=words.setting())
    verdict = sweep_verdict(name, values, entrants, found, words)
    return Report(words.language, words.title(), subtitle, unfinished_warnings(entrants, words), [section], verdict)


def _row(value: int, entrant: Entrant, version: Evenness, seats: Sequence[str], words: Findings) -> Row:
    run, largest = entrant.run, version.largest
    length = run.exactly("length") if run.solved else run.lengths().mean
    if run.sides == 1:
        won = run.exactly("wins") if run.solved else run.hits("wins")[0] / run.tally.games
        return Row([words.number(value), words.number(length, 1), words.percent(won, least=2)], Estimate(won))
    edges = [words.points(version.edges[seat].value, least=2) if seat in version.edges else "" for seat in seats]
    size = words.points(largest.value, signed=False, least=2) if largest else words.say("too-few")
    return Row([words.number(value), words.number(length, 1), *edges, size], largest)


def sweep_verdict(name: str, values: Sequence[int], entrants: Sequence[Entrant], found: Sweep, words: Findings) -> str:
    if found.most_even is None or not (largest := found.versions[found.most_even].largest):
        return words.say("none-even" if entrants[0].run.sides == 1 else "none-finished")
    points = words.points(largest.value, signed=False, least=2)
    sentences = [words.say("most-even", name=name, value=words.number(values[found.most_even]), points=points)]
    if found.as_even:
        is_exact = all(entrants[index].run.solved for index in (found.most_even, *found.as_even))
        others = words.listed([words.number(values[index]) for index in found.as_even])
        sentences.append(words.say("as-even" if is_exact else "maybe-as-even", values=others))
    return " ".join(sentences)
