"""Puts a profile into words and tables."""

from collections.abc import Sequence
from pathlib import PurePath

from patamat.cli.reports.statistics.phrasing import Phrasing
from patamat.cli.reports.statistics.report import Row, Section, Table
from patamat.interpreter.simulation.intervals import Estimate
from patamat.interpreter.simulation.profile import Cost, Profile

_LEAST_SHARE, _MOST_ROWS = 0.005, 12


def profile_sections(profile: Profile, words: Phrasing) -> list[Section]:
    def worth_showing(costs: Sequence[Cost]) -> list[Cost]:
        return [cost for cost in costs if cost.share >= _LEAST_SHARE][:_MOST_ROWS]

    def about(cost: Cost) -> list[str]:
        activity = words.say("activity", activity=cost.activity) if cost.activity else ""
        return [cost.name, PurePath(cost.dearest).name, activity]

    def row(cells: list[str], *shares: float) -> Row:
        return Row([*cells, *map(words.percent, shares)], Estimate(shares[-1]))

    rows = [row([words.say("kind", kind=it.kind), *about(it)], it.share) for it in worth_showing(profile.parts)]
    rows.append(row(["", words.say("row-engine"), "", ""], profile.engine))
    table = Table(words.header("kind", "name", "dearest", "activity", "share"), rows, word_columns=4)
    note = words.say("on-profile", games=words.number(profile.games))
    sections = [Section(words.say("profile"), table=table, note=note)]
    if rows := [row(about(it), it.own_share, it.share) for it in worth_showing(profile.definitions)]:
        table = Table(words.header("name", "dearest", "activity", "own-share", "share"), rows, word_columns=3)
        sections.append(Section(words.say("profile-definitions"), table=table, note=words.say("on-definitions")))
    return sections
