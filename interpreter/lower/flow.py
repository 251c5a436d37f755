"""What the lowering of all statements shares: jumps, the stack, and the reactions around a named part.

A routine returns 0 when it has run to its end, or else the jump that cut it short.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from typing import TypeVar

from patamat.dsl import limits
from patamat.dsl.diagnostics import Origin
from patamat.dsl.model.statements import Choose, Part, Roll, Statement, all_statements
from patamat.dsl.model.symbols import Binding
from patamat.dsl.model.values import Value
from patamat.interpreter.abi.debug_info import DISCREET
from patamat.interpreter.ir.nodes import ZERO, Expr, Mode, Operand, all_of, load
from patamat.interpreter.ir.pausing import PAUSED
from patamat.interpreter.lower import secrecy, telling
from patamat.interpreter.lower.unit import Listed, Unit
from patamat.interpreter.lower.values import Values

OVER = PAUSED + 1
END_TURN = OVER + 1
PASS_TO = END_TURN  # plus the seat
REPEAT = PASS_TO + limits.SEATS + 1  # plus the step's index, among the turn's and then the set-up's
#: What a history names as being behind an event. Of an action, a player wants to hear which rule or card used it.
_CAUSES = ("rule", "card", "move", "step")

S = TypeVar("S", bound=Statement)


def names_used(script: Sequence[Statement]) -> set[Binding]:
    """Those that any of its values speaks of."""
    statements = list(all_statements(script))
    told = [it for each in statements if isinstance(each, Part) for it in each.tellings]
    told += [it for each in statements if isinstance(each, Choose | Roll) for it in each.questions]
    return set[Binding]().union(*(value.free for each in (*statements, *told) for value in each.operands))


class Flow(Values):
    def __init__(
        self, unit: Unit, name: str, origin: Origin | None, parameters: Sequence[Binding] = (), extra: int = 0
    ) -> None:
        super().__init__(unit, name, origin, parameters, extra)
        self.calls = unit.calls
        self.jump = self.b.variable(0)
        self._catcher = 0

    @abstractmethod
    def lower(self, statement: Statement) -> None: ...

    @abstractmethod
    def another(
        self, name: str, origin: Origin | None, parameters: Sequence[Binding] = (), extra: int = 0
    ) -> "Flow": ...

    @cached_property
    def steps(self) -> list[str]:
        return [*self.world.outline.turn, *self.world.outline.setup]

    def value(self, value: Value) -> Expr:
        return self.b.keep(self.one(self.unit.tabulate(value)))

    def run(self, script: Sequence[Statement]) -> None:
        def run_one(f: Flow, statement: Statement, _: Expr) -> None:
            outer, f.b.span = f.b.span, statement.span
            secrecy.before_statement(f, statement)
            f.lower(statement)
            f.b.span = outer

        self.in_sequence(script, run_one)

    def in_sequence(
        self, script: Sequence[S], write: Callable[["Flow", S, Expr], None], carried: Expr = ZERO, leaves: bool = True
    ) -> None:
        """Writes each statement; each half of a long script is a function of its own, which is handed `carried`.

        Unless a jump `leaves` the script, all of it runs, and sees the jump that is pending.
        """
        if len(script) < 2 or sum(statement.size for statement in script) <= self.unit.large:
            for statement in script:
                write(self, statement, carried)
            return
        for half in (script[: len(script) // 2], script[len(script) // 2 :]):
            used = names_used(half)
            names = [name for name in self.bound if name in used]
            f = self.another(self.unit.function_for("part", object())[0], self.origin, names, extra=2)
            f._rounds = self._rounds
            f.b.set(f.jump, f.extra[0])
            with f.catching():
                f.in_sequence(half, write, f.extra[1], leaves)
            self.b.set(self.jump, self.b.call(f.finish(f.jump), *self.passed(names), self.jump, carried))
            if leaves:
                self.jump_on(half)

    @contextmanager
    def catching(self) -> Iterator[None]:
        """A jump inside comes out at the end of this, with `jump` set."""
        outer = self._catcher
        with self.b.block() as self._catcher:
            yield
        self._catcher = outer

    def jump_to(self, target: Operand) -> None:
        self.changed()
        self.b.set(self.jump, target)
        self.b.leave(self._catcher)

    def jump_on(self, script: Sequence[Statement]) -> None:
        if self.calls.can_jump(script):
            self.b.leave_if(self.jump, self._catcher)

    def changed(self) -> None:
        with self.b.observed(self.calls.counts_changes):
            self.b.increase(self.layout.changes)

    def onto_stack(self, binding: Binding) -> None:
        """Moves a named collection into the state. It must be inside `stack_space`."""
        b, layout, listed = self.b, self.layout, self.bound[binding]
        assert isinstance(listed, Listed)
        top, length = b.variable(load(layout.stack_pointer)), b.variable(listed.length)
        self.fail_if(top + length >= layout.state_slots, "limit", "it keeps too much in mind at once")
        with b.count(0, length) as index:
            b.store(top + index, load(listed.start + index))
        b.store(layout.stack_pointer, top + length)
        self.bind(binding, Listed(top, length))

    @contextmanager
    def stack_space(self, script: Sequence[Statement], needed: bool = True) -> Iterator[None]:
        if not needed:
            yield
            return
        top = self.b.keep(load(self.layout.stack_pointer))
        with self.catching():
            yield
        self.b.store(self.layout.stack_pointer, top)
        self.jump_on(script)

    def run_discreetly(self, script: Sequence[Statement], is_secret: Callable[[], Expr]) -> None:
        b, cause = self.b, self.layout.cause
        with b.observed(Mode.TRACE):
            outer = b.keep(load(cause))
            b.store(cause, outer | is_secret() * DISCREET)
        with self.catching():
            self.run(script)
        with b.observed(Mode.TRACE):
            b.store(cause, outer)
        self.jump_on(script)

    def part(self, statement: Part, body: Callable[[], None], is_entered: Operand = 1, replaces: bool = False) -> None:
        """Runs a part whose condition holds, with its reactions, and leaves `jump` for the caller to act on."""
        b, layout = self.b, self.layout
        must_change = statement.is_rule and not replaces  # to count as having done something
        with self.inside(statement.origin):
            site = self.site("part")
            secrecy.before_part(self, statement)
            with b.observed(Mode.TRACE):
                outer_cause = b.keep(load(layout.cause))
                if statement.origin.kind in _CAUSES:
                    b.store(layout.cause, (outer_cause & DISCREET) + site)
            with self.catching():
                with b.when(is_entered):
                    self.run(statement.before)
                if must_change:
                    with b.observed(self.calls.counts_changes):
                        before = b.keep(load(layout.changes))
                else:
                    b.note(site)
                with self.catching():
                    told = partial(telling.around, self, statement, body, self.catching, self.jump)
                    self._first_that_applies(statement, told)
                did_something = load(layout.changes).ne(before) if must_change else 1
                if must_change:
                    with b.observed(Mode.COUNT), b.when(did_something):
                        b.note(site)
                with b.when(did_something if statement.after else 0):
                    self._afterwards(statement.after, [statement])
            with b.observed(Mode.TRACE):
                b.store(layout.cause, outer_cause)

    def _first_that_applies(self, part: Part, body: Callable[[], None]) -> None:
        with self.b.block() as replaced:
            for rule in part.instead:
                with self.b.when(self.condition(rule, part)):
                    self.part(rule, partial(self.run, rule.body), replaces=True)
                    self.b.leave(replaced)
            body()

    def _afterwards(self, rules: Sequence[Part], earlier: Sequence[Statement]) -> None:
        """They run even after a jump, unless the game is over. The last jump wins."""
        may_have_jumped = self.calls.can_jump(earlier)

        def run_rule(f: Flow, rule: Part, _: Expr) -> None:
            with f.b.when(f.jump.ne(OVER) if may_have_jumped else 1), f.b.when(f.condition(rule)):
                if not f.calls.can_jump([rule]) and not may_have_jumped:
                    f.part(rule, partial(f.run, rule.body))
                    return
                pending = f.b.keep(f.jump)
                f.b.set(f.jump, 0)
                f.part(rule, partial(f.run, rule.body))
                with f.b.when(f.jump.eq(0)):
                    f.b.set(f.jump, pending)

        self.in_sequence(rules, run_rule, leaves=False)

    def condition(self, part: Part, replaced: Part | None = None) -> Expr:
        secrecy.before_test(self, part.condition, replaced or part)
        return self.truth(part.condition, part.origin)

    def between(self, low: int, high: int) -> Expr:
        return all_of(self.jump >= low, self.jump < high)
