"""Plays one example, and holds what happens against what it expects."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence

from patamat.dsl import limits
from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.diagnostics import Diagnostic, RulesError, Severity, Span
from patamat.dsl.examples.example_checker import Expectation
from patamat.dsl.model.entities import ITEMS, Kind
from patamat.dsl.model.types import Sort
from patamat.dsl.model.values import Constant, Value
from patamat.dsl.read.nodes import Scalar
from patamat.dsl.wording import listed, nearest
from patamat.interpreter.abi.move_numbers import tidied
from patamat.interpreter.ir.nodes import Mode
from patamat.interpreter.play.game import CHANCE, Game, Past, State
from patamat.interpreter.play.history import traced
from patamat.interpreter.runner import Runner

#: A set-up is played by its first moves. If that goes round in a circle (rolling off a tie), by random ones.
_ORDERLY_MOVES, _SETUP_MOVES = 2_000, 10_000
_LISTED = 12


class Bench:
    """A game compiled with some examples, which have the same players and options."""

    def __init__(self, checked: CheckedGame) -> None:
        self.game, self.examples, self.world = Game(checked), checked.examples, checked.world
        compiled = self.compiled = self.game._compiled
        expectations = [expectation for example in self.examples for expectation in example.expectations]
        asked = [value for each in expectations for value in (each.holds, *(part for _, part in each.parts))]
        self.questions = {value: compiled.question(value) for value in asked}
        self.runner = Runner(compiled, self.game._engine, Mode.TRACE, list(dict.fromkeys(self.questions.values())))
        self.game.__dict__["_runner"] = self.runner  # so that the states are played on this one machine

    def ask(self, value: Value, state: State) -> list[int]:
        layout, machine = self.compiled.layout, self.runner.machine
        machine.write(layout.work, [limits.WORK])
        return machine.read(layout.answer, self.runner.call(self.questions[value], on=state._position))

    def counts(self) -> list[int]:
        return self.runner.machine.read(self.compiled.counts, self.compiled.counted_sites)

    def fired(self, since: Sequence[int] | None = None, kind: str | None = None) -> set[tuple[str, str]]:
        counts = self.counts()
        return {
            (site.origin.kind, site.origin.name)
            for site, now, before in zip(self.compiled.sites, counts, since or [0] * len(counts), strict=False)
            if now > before and site.origin and kind in (None, site.kind)
        }


class Trial:
    def __init__(self, bench: Bench, index: int) -> None:
        self.bench, self.index, self.checked_example = bench, index, bench.examples[index]
        self.example, self.layout = self.checked_example.written, bench.compiled.layout
        self.state: State
        #: How many moves the set-up took, and the counts before the last move.
        self.setup_moves, self.counts = 0, bench.counts()

    def run(self) -> list[Diagnostic]:
        try:
            self.play()
            return [*self.judge_sentences(), *self.judge_moves(), *self.judge_result()]
        except RulesError as error:
            return [
                found if found.code == "example" else self.remark(self.example.span, f"{found.message} ({found.span})")
                for found in error.diagnostics
            ]

    def play(self) -> None:
        position, trace = self.bench.runner.advance("start", self.index + 1)
        self.state = State(self.bench.game, position, Past(None, None, trace))
        self.set_up()
        self.setup_moves = self.state._past.moves
        for number, move in enumerate(self.example.play, 1):
            if self.state._spelt(move.text) not in self.state.moves():
                message = f"I cannot play `{move.text}` as move {number}: {self.legal_moves()}."
                raise RulesError([self.failure(move.span, message)])
            self.make(self.state._spelt(move.text))

    def make(self, move: str) -> None:
        self.counts = self.bench.counts()
        self.state.play(move)

    def set_up(self) -> None:
        """Without `given`, the players' decisions in the set-up are left to `play`."""
        state, pending, chooser = self.state, list(self.example.setup), random.Random(0)
        while state._position.slots[self.layout.example] and not state.over:
            moves, made = state.moves(), state._past.moves
            if pending and state._spelt(pending[0].text) in moves:
                self.make(state._spelt(pending.pop(0).text))
            elif state.actor != CHANCE and not self.example.given and not pending:
                return
            elif made < _SETUP_MOVES:
                self.make(moves[0] if made < _ORDERLY_MOVES else chooser.choice(moves))
            else:
                message = f"the set-up has not ended after {_SETUP_MOVES:,} moves. Name the right ones under `setup`."
                raise RulesError([self.remark(self.example.span, message)])
        if pending:
            message = f"the set-up has ended, and `{pending[0].text}` was never legal in its turn."
            raise RulesError([self.remark(pending[0].span, message)])
        if self.example.given and state._position.slots[self.layout.example]:
            raise RulesError([self.remark(self.example.span, "the game is over before `given` can be set up.")])

    def judge_sentences(self) -> Iterator[Diagnostic]:
        for expectation in self.checked_example.expectations:
            if self.bench.ask(expectation.holds, self.state) != [1]:
                actual = "; ".join(dict.fromkeys(self.findings(expectation))) or "it is not so"
                span = expectation.sentence.span
                yield self.failure(span, f"I expected `{span.text}`, but {actual}.")

    def findings(self, expectation: Expectation) -> Iterator[str]:
        world = self.bench.world
        for sentence, value in expectation.parts:
            has_items = world.things.kinds(value.type.things) & ITEMS
            if not isinstance(value, Constant) or has_items or value.type.sort is Sort.NUMBER:
                members = [self.described(value.type.sort, one) for one in self.bench.ask(value, self.state)]
                if (found := _some(members) or "none") != sentence.span.text:
                    yield f"`{sentence.span.text}` gives {found}"

    def described(self, sort: Sort, value: int) -> str:
        things = self.bench.world.things
        if sort is not Sort.THING:
            return self.bench.world.spell(sort, value)
        if things[value].kind not in ITEMS:
            return things.label(value)
        place = self.state._position.slots[self.layout.place + value]
        return f"{things.label(value)} {'on' if things[place].kind is Kind.CELL else 'in'} {things.label(place)}"

    def judge_moves(self) -> Iterator[Diagnostic]:
        example, moves = self.example, self.state.moves()
        for move in example.legal:
            if self.state._spelt(move.text) not in moves:
                yield self.failure(move.span, f"I expected `{move.text}` to be legal, but {self.legal_moves()}.")
        for move in example.illegal:
            if tidied(move.text) in moves:
                yield self.failure(move.span, f"I expected `{move.text}` to be illegal, but {self.legal_moves()}.")
            elif (spelt := self.state._spelt(move.text)) in moves:
                yield self.remark(move.span, f"`{move.text}` is spelt `{spelt}`, and that is legal.", "warning")
            else:
                yield from self.slips(move)
        if example.only is not None:
            yield from self.judge_only(example.only, moves)

    def judge_only(self, only: Sequence[Scalar], moves: Sequence[str]) -> Iterator[Diagnostic]:
        wanted = [self.state._spelt(move.text) for move in only]
        if set(wanted) == set(moves):
            return
        message = f"I expected only {listed(wanted, 'and')}, but {self.legal_moves()}."
        if set(wanted) & set(moves):  # two lists that are much alike are hard to compare by eye
            for label, some, others in (("Missing", wanted, set(moves)), ("Not expected", moves, set(wanted))):
                if odd := _some(f"`{move}`" for move in some if move not in others):
                    message += f" {label}: {odd}."
        yield self.failure(only[0].span if only else self.example.span, message)

    def slips(self, move: Scalar) -> Iterator[Diagnostic]:
        """A misspelt move is always illegal, so its example could never fail."""
        known = [texts for shape in self.bench.compiled.spellings.shapes for texts in shape.texts]
        for word in move.text.split():
            if word in self.bench.world.names or any(texts.in_order(word) in texts for texts in known):
                continue
            if guess := nearest(word, {text for texts in known for text in texts.plain}):
                message = f"no move has the word `{word}`, so this one is never legal. Did you mean `{guess}`?"
                yield self.remark(move.span, message, "warning")

    def judge_result(self) -> Iterator[Diagnostic]:
        if self.example.scores:
            yield from self.judge_seats("score", self.example.scores, self.state.scores, "the game has no score")
        if self.example.places:
            yield from self.judge_seats("place", self.example.places, self.state.places, "the game is not over")

    def judge_seats(
        self, what: str, wanted: Mapping[Scalar, int], actual: Mapping[str, int | None] | None, otherwise: str
    ) -> Iterator[Diagnostic]:
        players = self.bench.game.players
        for seat, number in wanted.items():
            if seat.text not in players:
                yield self.remark(seat.span, f"`{seat.text}` is not in this game, only {listed(players, 'and')}.")
            elif actual is None:
                yield self.failure(seat.span, f"I expected the {what} {number} for {seat.text}, but {otherwise}.")
                return
            elif actual[seat.text] != number:
                found = "none" if actual[seat.text] is None else actual[seat.text]
                message = f"I expected the {what} {number} for {seat.text}, but it is {found}."
                yield self.failure(seat.span, message)

    def legal_moves(self) -> str:
        state = self.state
        if state.over:
            return "the game is over"
        mover = f"chance, in the turn of {state.turn}," if state.actor == CHANCE else state.actor
        return f"{mover} can play {_some(f'`{move}`' for move in state.moves())}"

    def failure(self, span: Span, message: str) -> Diagnostic:
        steps = self.state._past.from_the_start()[self.setup_moves :]
        sites = [site for step in steps for site, _, _ in traced(self.bench.compiled, step.trace)]
        # Every step runs in every turn, so one is worth naming only where it jumps.
        worth_naming = {"part": ("rule", "card"), "jump": ("step",)}
        fired = [
            f"{site.origin.kind} `{site.origin.name}`"
            for site in sites
            if site.origin and site.origin.kind in worth_naming.get(site.kind, ())
        ]
        message += f" Fired: {_some(dict.fromkeys(fired)) or 'no rule'}."
        if refusing := sorted(name for _, name in self.bench.fired(self.counts, "refused")):
            message += f" Moves were refused by {listed(refusing, 'and')}."
        return self.remark(span, message)

    def remark(self, span: Span, message: str, severity: Severity = "error") -> Diagnostic:
        return Diagnostic("example", f"In the example `{self.example.name}`: {message}", span, severity)


def _some(texts: Iterable[str]) -> str:
    texts = list(texts)
    more = f" and {len(texts) - _LISTED} more" if len(texts) > _LISTED else ""
    return ", ".join(texts[:_LISTED]) + more
