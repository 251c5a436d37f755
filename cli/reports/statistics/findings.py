"""Puts a simulation's summary into words and tables."""

from collections.abc import Mapping

from patamat.cli.presentation.narration.vocabulary import title_of
from patamat.cli.reports.statistics.report import Report, Row, Section, Table, percent
from patamat.dsl.checker.declare.seats import option_text
from patamat.dsl.model.entities import Kind
from patamat.dsl.wording import counted
from patamat.interpreter.play.game import Game
from patamat.interpreter.play.internals import checked_of, compiled_of
from patamat.interpreter.simulation.intervals import Estimate, share
from patamat.interpreter.simulation.summary import Summary

_BUSIEST = 5


def simulation_report(game: Game, summary: Summary) -> Report:
    sections = [
        _wins(game, summary),
        _places(summary),
        _scores(summary),
        _length(summary),
        _fired(summary),
        _landings(game, summary),
    ]
    subtitle = f"{counted(summary.games, 'game')} in {summary.seconds:,.2f} s; {setting(game, summary)}"
    warning = unfinished_warning(game, summary)
    return Report(title(game), subtitle, [warning] if warning else [], [section for section in sections if section])


def title(game: Game) -> str:
    rules = checked_of(game).rules
    return " + ".join([title_of(rules, "en"), *(layer.name for layer in rules.house_rules)])


def setting(game: Game, summary: Summary) -> str:
    names = set(summary.bots.values())
    bots = f"{min(names)} play" if len(names) == 1 else ", ".join(f"{s}={bot}" for s, bot in summary.bots.items())
    options = checked_of(game).world.options.values()
    changed = [f"{option.name}={option_text(option.value)}" for option in options if option.value != option.default]
    return "; ".join([counted(len(summary.bots), "player"), *changed, bots, f"seed {summary.seed}"])


def unfinished_warning(game: Game, summary: Summary) -> str | None:
    if not summary.unfinished:
        return None
    how_many = f"{summary.unfinished:,} of {counted(summary.games, 'game')}"
    warning = f"{how_many} did not finish in {counted(summary.max_moves, 'move')}. Try a higher --max-moves"
    if "random" in summary.bots.values() and compiled_of(game).spellings.decisions:
        if "progress" in checked_of(game).formulas:
            return f"{warning}, or --bot greedy: random players may wander for ever."
        return f"{warning}, or tell the bots what progress is under `hints:` and use --bot greedy."
    hints = "whether `progress` under `hints` leads the bots to the end, and " * (
        "progress" in checked_of(game).formulas
    )
    return f"{warning}; if that does not help, see {hints}whether the rules let the game end."


def interval(estimate: Estimate) -> str:
    return (
        "" if estimate.low is None or estimate.high is None else f"{percent(estimate.low)} to {percent(estimate.high)}"
    )


def _wins(game: Game, summary: Summary) -> Section:
    others = {"(draw)": summary.draws, "(all lose)": summary.lost, "(unfinished)": summary.unfinished}
    rows = []
    for name, games in [*summary.wins.items(), *(each for each in others.items() if each[1])]:
        estimate = share(games, summary.games)
        rows.append(Row([name, f"{games:,}", percent(estimate.value), interval(estimate)], estimate))
    notes = ["In a draw, opponents share first place."] * bool(summary.draws)
    notes += ["Partners win together."] * (compiled_of(game).layout.sides < len(summary.wins))
    return Section("Wins", table=Table(["seat", "games", "share", "95% interval"], rows), note=" ".join(notes))


def _places(summary: Summary) -> Section | None:
    finished, seats = summary.games - summary.unfinished, len(summary.places)
    if seats < 3 or not finished:
        return None
    rows = [Row([seat, *(percent(n / finished) for n in counts)]) for seat, counts in summary.places.items()]
    table = Table(["seat", *map(str, range(1, seats + 1))], rows)
    return Section("Places", table=table, note="Of the finished games. Seats can share a place.")


def _scores(summary: Summary) -> Section | None:
    rows = [Row([seat, f"{mean:,.1f}"]) for seat, mean in summary.mean_scores.items()]
    return Section("Final scores", table=Table(["seat", "mean"], rows)) if rows else None


def _length(summary: Summary) -> Section | None:
    if not (length := summary.length):
        return None
    mean, at = length.mean, length.percentiles
    digits = 2 if mean.value < 100 else 1
    within = "" if mean.low is None else f" (95% interval {mean.low:,.{digits}f} to {mean.high:,.{digits}f})"
    lead = (
        f"Mean {mean.value:,.{digits}f} moves{within}, median {at[50]:,}. Nine games in ten take "
        f"{at[5]:,} to {at[95]:,}; the shortest took {length.shortest:,} and the longest {length.longest:,}."
    )
    heading = "Length of the finished games" if summary.unfinished else "Length"
    return Section(heading, lead, lengths={"games": length.counts})


def _counted(summary: Summary) -> str:
    if summary.counted == summary.games:
        return ""
    return f"Counted in the first {counted(summary.counted, 'game')}; --count N takes more."


def _fired(summary: Summary) -> Section | None:
    if not summary.fired:
        return None
    rows = [
        Row([each.kind, each.name, f"{each.times:,}", _rate(each.times / summary.counted) if each.times else "never"])
        for each in summary.fired
    ]
    note = (
        f"A rule counts when it does something or takes a move away, and a step when it is reached. {_counted(summary)}"
    )
    return Section("What fired", table=Table(["kind", "name", "times", "a game"], rows, 2), note=note)


def _landings(game: Game, summary: Summary) -> Section | None:
    world = checked_of(game).world
    cells = set(map(world.things.label, world.things.of_kind(Kind.CELL)))
    heat: Mapping[str, float] = {name: n / summary.counted for name, n in summary.landings.items() if name in cells}
    if not any(heat.values()):
        return None
    busiest = sorted((name for name in heat if heat[name]), key=lambda name: -heat[name])[:_BUSIEST]
    lead = f"Most landings in a game: {', '.join(f'{name} ({_rate(heat[name])})' for name in busiest)}."
    if never := [name for name in heat if not heat[name]]:
        more = f" and {len(never) - _BUSIEST:,} more" * (len(never) > _BUSIEST)
        lead += f" None on {', '.join(never[:_BUSIEST])}{more}."
    return Section("Where pieces land", lead, heat=heat, note=_counted(summary))


def _rate(times: float) -> str:
    return f"{times:,.2f}" if times >= 0.01 else "<0.01"
