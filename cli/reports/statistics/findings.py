"""Puts a simulation's summary into words and tables."""

from collections.abc import Iterator, Mapping

from patamat.cli.presentation.plain_text import one_line
from patamat.cli.reports.statistics.game_phrasing import GamePhrasing
from patamat.cli.reports.statistics.report import Report, Row, Section, Table
from patamat.dsl.model.entities import Kind
from patamat.dsl.read.nodes import prose
from patamat.interpreter.play.game import Game
from patamat.interpreter.play.internals import compiled_of
from patamat.interpreter.simulation.comparison import NEGLIGIBLE, Run
from patamat.interpreter.simulation.fairness import fairness
from patamat.interpreter.simulation.intervals import share
from patamat.interpreter.simulation.summary import Firing, Summary

_BUSIEST = 5
_PLACES_ACROSS = 4  # as many as a phone shows side by side
_SECTIONS = {"rule": ("rules",), "move": ("moves", "menus"), "card": ("cards",), "action": ("actions",)}


class Findings(GamePhrasing):
    def __init__(self, game: Game, summary: Summary, language: str) -> None:
        super().__init__(game, language)
        self.summary = summary

    def report(self, run: Run) -> Report:
        summary, warning = self.summary, self.unfinished_warning()
        sections = [self._wins(), *self._places(), self._scores(), self._length(), self._fired(), self._landings()]
        games, seconds = self.counted("games", summary.games), self.number(summary.seconds, 2)
        subtitle = self.say("subtitle", games=games, seconds=seconds, setting=self.setting())
        found = [section for section in sections if section]
        return Report(self.language, self.title(), subtitle, [warning] if warning else [], found, self._fairness(run))

    def setting(self) -> str:
        bots = {self.name(seat): self._bot(bot) for seat, bot in self.summary.bots.items()}
        names = set(bots.values())
        playing = self.say("all-play", bot=min(names))
        if len(names) > 1:
            playing = ", ".join(f"{seat}: {bot}" for seat, bot in bots.items())
        return "; ".join([self.players_and_options(), playing, self.say("seed", seed=self.summary.seed)])

    def _bot(self, bot: str) -> str:
        kind, _, level = bot.partition(":")
        return self.say(f"bot-{kind}") + (f" ({level})" if level else "")

    def unfinished_warning(self) -> str | None:
        summary, has_hint = self.summary, "progress" in self.checked.formulas
        if not summary.unfinished:
            return None
        wanders = "random" in summary.bots.values() and compiled_of(self.game).spellings.decisions
        advice = self.say(("try-greedy" if wanders else "see-rules") + "-with-hint" * has_hint)
        some, games, moves = map(self.number, (summary.unfinished, summary.games, summary.max_moves))
        return self.say("unfinished-warning", some=some, games=games, moves=moves, advice=advice)

    def _fairness(self, run: Run) -> str:
        found, even = fairness(run), 1 / run.sides
        if found.finding == "one-side":
            return self.say("one-side", share=self.percent(run.hits("wins")[0] / self.summary.games))
        sentences = [self.say(found.finding, points=self.number(100 * NEGLIGIBLE))]
        if found.side:
            side, has = " + ".join(map(self.name, found.side)), "has-edge" if found.edge > 0 else "has-handicap"
            sentences.append(self.say(has, side=side, share=self.percent(even + found.edge), even=self.percent(even)))
        if found.finding in ("fair", "unfair", "edge"):
            sentences.append(self.say("of-these-bots", bot=self._bot(min(self.summary.bots.values()))))
        return " ".join(sentences)

    def _wins(self) -> Section:
        summary = self.summary
        others = {"draw": summary.draws, "all-lose": summary.lost, "unfinished": summary.unfinished}
        counts = [(self.name(seat), games) for seat, games in summary.wins.items()]
        rows = []
        for name, games in [*counts, *((self.say(f"row-{key}"), n) for key, n in others.items() if n)]:
            estimate = share(games, summary.games)
            within = self.say("to", low=self.percent(estimate.low or 0), high=self.percent(estimate.high or 0))
            rows.append(Row([name, self.number(games), self.percent(estimate.value), within], estimate))
        notes = [self.say("on-draws")] * bool(summary.draws)
        notes += [self.say("on-partners")] * (compiled_of(self.game).layout.sides < len(summary.wins))
        table = Table(self.header("seat", "games", "share", "95"), rows)
        return Section(self.say("wins"), table=table, note=" ".join(notes))

    def _places(self) -> Iterator[Section]:
        finished, places = self.summary.games - self.summary.unfinished, self.summary.places
        for first in range(0, len(places) if len(places) > 2 and finished else 0, _PLACES_ACROSS):
            shown = range(first, min(first + _PLACES_ACROSS, len(places)))
            rows = [
                Row([self.name(seat), *(self.percent(counts[place] / finished) for place in shown)])
                for seat, counts in places.items()
            ]
            table = Table([*self.header("seat"), *(self.say("place", place=place + 1) for place in shown)], rows)
            note = self.say("on-places") if shown.stop == len(places) else ""
            yield Section("" if first else self.say("places"), table=table, note=note)

    def _scores(self) -> Section | None:
        rows = [Row([self.name(seat), self.number(mean, 1)]) for seat, mean in self.summary.mean_scores.items()]
        return Section(self.say("scores"), table=Table(self.header("seat", "mean"), rows)) if rows else None

    def _length(self) -> Section | None:
        if not (length := self.summary.length):
            return None
        mean, digits = length.mean, 2 if length.mean.value < 100 else 1
        within = ""
        if mean.low is not None and mean.high is not None:
            within = self.say("within", low=self.number(mean.low, digits), high=self.number(mean.high, digits))
        at = length.percentiles
        counts = {"median": at[50], "low": at[5], "high": at[95], "least": length.shortest, "most": length.longest}
        figures = {name: self.number(count) for name, count in counts.items()}
        lead = self.say("lengths", mean=self.number(mean.value, digits), within=within, **figures)
        heading = self.say("length-of-finished" if self.summary.unfinished else "length")
        return Section(heading, lead, lengths={"games": length.counts})

    def _on_counting(self) -> str:
        counted = self.summary.counted
        return "" if counted == self.summary.games else self.say("on-counting", games=self.number(counted))

    def _fired(self) -> Section | None:
        if not self.summary.fired:
            return None
        parts = self.checked.rules.parts()

        def named(firing: Firing) -> str:
            """An author needs the name to find it, and anybody else the title."""
            sections = _SECTIONS.get(firing.kind, ("turn", "setup"))
            nodes = (it.entry.value for it in parts if it.path[0] in sections and it.path[1:][-1:] == (firing.name,))
            title = one_line(prose(next(nodes, None), "title", self.language) or "")
            is_telling = title and title.casefold() != firing.name.replace("-", " ").casefold()
            return f"{title} ({firing.name})" if is_telling else firing.name

        rows = []
        for each in self.summary.fired:
            rate = self._rate(each.times / self.summary.counted)
            rows.append(Row([self.say("kind", kind=each.kind), named(each), self.number(each.times), rate]))
        table = Table(self.header("kind", "name", "times", "a-game"), rows, 2)
        return Section(self.say("fired"), table=table, note=f"{self.say('on-fired')} {self._on_counting()}")

    def _landings(self) -> Section | None:
        landings, things = self.summary.landings, self.checked.world.things
        cells = set(map(things.label, things.of_kind(Kind.CELL)))
        heat: Mapping[str, float] = {name: n / self.summary.counted for name, n in landings.items() if name in cells}
        if not any(heat.values()):
            return None
        busiest = sorted((name for name in heat if heat[name]), key=lambda name: -heat[name])[:_BUSIEST]
        lead = self.say("busiest", cells=", ".join(f"{it} ({self._rate(heat[it])})" for it in busiest))
        if never := [name for name in heat if not heat[name]]:
            more = [self.counted("more", len(never) - _BUSIEST)] * (len(never) > _BUSIEST)
            lead += f" {self.say('idle', cells=self.listed([*never[:_BUSIEST], *more]))}"
        return Section(self.say("landings"), lead, heat=heat, note=self._on_counting())

    def _rate(self, times: float) -> str:
        return self.number(times, 2) if times >= 0.01 else f"<{self.number(0.01, 2)}" if times else self.say("never")
