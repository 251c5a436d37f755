"""Lowers the whole game: the set-up, turn after turn, who is next, and the result."""

from collections.abc import Sequence

from patamat.dsl import limits
from patamat.dsl.checked_game import Formula
from patamat.dsl.model.entities import Audience
from patamat.dsl.model.statements import MissTurn, PassTo, PlayAgain, RepeatFrom, Statement
from patamat.dsl.model.symbols import Variable
from patamat.interpreter.abi.layout import NO_NUMBER, SEEN_AND_KEPT
from patamat.interpreter.ir.nodes import Expr, all_of, expr, load
from patamat.interpreter.kernel import journal, ranks
from patamat.interpreter.lower import repetition, secrecy
from patamat.interpreter.lower.claims import lower_claims
from patamat.interpreter.lower.control import routine_body
from patamat.interpreter.lower.dispatch import FunctionWriter
from patamat.interpreter.lower.flow import OVER, PASS_TO, REPEAT, Flow
from patamat.interpreter.lower.leaves import variable_at
from patamat.interpreter.lower.unit import Unit
from patamat.interpreter.lower.values import Values

_FEW_SLOTS = 12  # storing so many is quicker than a copy


def begin_variable(f: Values, variable: Variable) -> None:
    layout = f.layout
    owners = (0,) if variable.owners is None else variable.owners
    start = {
        layout.variables[variable] + owner * (variable.holds + 1) + offset: slot
        for owner in owners
        for offset, slot in enumerate(layout.initial(variable, owner))
    }
    if len(start) > _FEW_SLOTS:
        slots = [start.get(address, 0) for address in range(min(start), max(start) + 1)]
        f.b.copy(min(start), layout.table(slots), len(slots))
    else:
        for address, slot in start.items():
            f.b.store(address, slot)
    if variable.seen_by is not Audience.EVERYONE and owners:
        # It is hidden from the start, or its going out of sight would tell that it was set.
        keepers = [f.world.keeper_of.rows.get((owner,), (0,))[0] for owner in range(min(owners), max(owners) + 1)]
        seen = layout.table(layout.audience(variable.seen_by, keeper) * SEEN_AND_KEPT for keeper in keepers)
        f.b.copy(min(owners) + layout.variable_seen[variable], seen, len(keepers))


class _Game(FunctionWriter):
    def __init__(self, unit: Unit) -> None:
        self.checked = checked = unit.checked
        super().__init__(unit, "main", checked.turn.origin)
        self.first_setup = REPEAT + len(checked.turn.body)
        self.kinds = set(map(type, checked.statements()))
        self.repeated_steps = {each.step for each in checked.statements() if isinstance(each, RepeatFrom)}

    def write(self) -> None:
        b = self.b
        b.set(self.jump, self.first_setup)
        with b.when(load(self.layout.past_setup) if self.layout.has_secrets else 0):  # a bot plays the turn again
            b.set(self.jump, 0)
        with b.loop() as label:
            me = b.keep(load(self.layout.turn))
            self.bind(self.checked.me, me)
            b.either(self.jump >= self.first_setup, self.set_up, lambda: self.take_turn(me))
            b.leave_if(self.jump.eq(OVER), label)
        self.rank_the_rest()
        b.store(self.layout.over, 1)
        self.finish(OVER)

    def run_steps(self, steps: Sequence[Statement], first: int, entry: Expr) -> None:
        """Runs the steps from `entry` on, and again from any of them that a jump names."""
        b = self.b
        targets = {self.steps.index(step) + REPEAT - first for step in self.repeated_steps}
        last_target = max((target for target in targets if target < len(steps)), default=-1)
        indexes = {step: index for index, step in enumerate(steps)}

        def run_step(f: Flow, step: Statement, entry: Expr) -> None:
            with f.b.when(entry <= indexes[step] if indexes[step] < last_target else 1):
                f.run([step])

        with b.loop() as label:
            with self.catching():
                self.in_sequence(steps, run_step, entry)
            b.leave_if(self.between(first, first + len(steps)).eq(0) if last_target >= 0 else 1, label)
            b.set(entry, self.jump - first)
            b.set(self.jump, 0)

    def set_up(self) -> None:
        b, layout = self.b, self.layout
        entry = b.variable(self.jump - self.first_setup)
        b.set(self.jump, 0)
        b.store(layout.in_setup, 1)
        self.run_steps(self.checked.setup, self.first_setup, entry)
        self.seat_the_first()
        for number, example in enumerate(self.checked.examples, 1):
            with b.when(all_of(load(layout.example).eq(number), self.jump.ne(OVER))):
                b.store(layout.example, 0)
                with self.catching():
                    self.run(example.given)
                self.seat_the_first()
        b.store(layout.in_setup, 0)
        first = b.keep(load(layout.turn))
        with b.when(all_of(self.jump.eq(0), expr(self.takes_turns(first)).eq(0))):
            b.store(layout.turn, self.after(first))

    def seat_the_first(self) -> None:
        with self.b.when(self.between(PASS_TO, REPEAT)):
            with self.b.when(self.jump > PASS_TO):
                self.b.store(self.layout.turn, self.jump - PASS_TO)
            self.b.set(self.jump, 0)

    def take_turn(self, me: Expr) -> None:
        b, turn = self.b, self.checked.turn
        is_new, entry = b.keep(self.jump.eq(0)), b.variable(0)
        b.either(is_new, lambda: self.begin_turn(me), lambda: b.set(entry, self.jump - REPEAT))
        b.set(self.jump, 0)
        self.part(turn, lambda: self.run_steps(turn.body, REPEAT, entry), is_new)
        with b.when(all_of(self.jump.ne(OVER), self.jump < REPEAT)):
            self.pass_the_turn(me)
            b.set(self.jump, 0)
        if PlayAgain in self.kinds:
            with b.when(self.jump >= self.first_setup):  # a new round says for itself who begins
                b.store(me + self.layout.again, 0)

    def begin_turn(self, me: Expr) -> None:
        self.spend(limits.TURN_COST, "stuck", "turn follows turn, but nobody ever gets to move")
        if self.layout.has_secrets:
            with secrecy.journalled(self):
                self.kernel(journal.begin_journal)
        self.b.note(self.site("turn"), me)
        for variable in self.world.variables.values():
            if variable.lasts_a_turn:
                begin_variable(self, variable)
        if counter := self.world.variables.get("#turn-number"):
            at = variable_at(self, counter, me)
            self.b.increase(at, load(at) < limits.NUMBER)
        repetition.remember_this_turn(self)

    def after(self, player: Expr) -> Expr:
        formula = self.checked.formulas.get("next-player")
        if formula is None:
            return self.kernel(ranks.next_playing, player)
        name, is_new = self.unit.function_for("next_player", formula.origin)
        if is_new:
            f = FunctionWriter(self.unit, name, formula.origin, [self.checked.me])
            chosen = f.b.keep(f.one(self.unit.tabulate(formula.value)))
            with f.b.when(all_of(chosen > 0, chosen <= self.layout.seats)):
                f.b.give(chosen)
            f.finish(f.b.parameters[0])
        return self.b.call(name, player)

    def takes_turns(self, player: Expr) -> Expr | int:
        """With no `next-player`, a player who has a place takes no more turns."""
        return 1 if "next-player" in self.checked.formulas else load(self.layout.playing) >> player & 1

    def pass_the_turn(self, me: Expr) -> None:
        b, layout = self.b, self.layout
        with b.block() as passed:
            is_passed = self.jump > PASS_TO if PassTo in self.kinds else 0
            player = b.variable(me)
            with b.when(is_passed):
                b.set(player, self.jump - PASS_TO)
            if PlayAgain in self.kinds:
                with b.when(all_of(load(me + layout.again), self.takes_turns(me), self.jump <= PASS_TO)):
                    b.store(me + layout.again, 0)
                    b.leave(passed)
            with b.when(all_of(is_passed, self.takes_turns(player)).eq(0)):
                b.set(player, self.after(player))
            if MissTurn in self.kinds:
                with b.loop() as label:
                    b.leave_if(load(player + layout.miss).eq(0), label)
                    b.store(player + layout.miss, 0)
                    b.note(self.site("skipped"), player)
                    b.set(player, self.after(player))
            b.store(layout.turn, player)

    def rank_the_rest(self) -> None:
        """A player for whom a criterion gives none comes last by it."""
        b, criteria = self.b, self.checked.ranking
        keys = self.layout.reserve(len(criteria) * (self.layout.seats + 1))
        with b.count(1, self.layout.seats + 1) as seat, b.when(load(self.layout.playing) >> seat & 1):
            self.bind(self.checked.me, seat)
            for index, criterion in enumerate(criteria):
                b.store(seat * len(criteria) + keys + index, _worth(self, criterion))
        self.kernel(ranks.rank_the_rest, keys, len(criteria))


def lower_game(unit: Unit) -> None:
    for routine in unit.checked.routines + unit.checked.trials:
        name = unit.function_for("routine", routine)[0]
        routine_body(FunctionWriter(unit, name, routine.origin, routine.parameters), routine)
    _Game(unit).write()
    f = FunctionWriter(unit, "begin_variables", None)
    for variable in unit.world.variables.values():
        begin_variable(f, variable)
    f.finish()
    formulas = unit.checked.formulas
    _formula(unit, "score", formulas.get("score"))
    f = FunctionWriter(unit, "score_viewers", None, [unit.checked.me])
    reads = (
        unit.secret_reads.of_value(formulas["score"].value) if unit.layout.has_secrets and "score" in formulas else []
    )
    f.finish(secrecy.viewers_of(f, reads, unit.layout.seen))
    lower_claims(unit)
    # With no hints, the bots take the first criterion of the ranking for progress.
    _formula(unit, "progress", formulas.get("progress") or next(iter(unit.checked.ranking), None))


def _formula(unit: Unit, name: str, formula: Formula | None) -> None:
    f = FunctionWriter(unit, name, formula.origin if formula else None, [unit.checked.me])
    f.finish(_worth(f, formula) if formula else NO_NUMBER)


def _worth(f: Values, formula: Formula) -> Expr:
    """The formula's number, turned round if the lowest is best. None stays below every number."""
    with f.inside(formula.origin):
        number = f.b.variable(f.one(f.unit.tabulate(formula.value)))
    if formula.origin.name == "lowest":
        with f.b.when(number.ne(NO_NUMBER)):
            f.b.set(number, 0 - number)
    return number
