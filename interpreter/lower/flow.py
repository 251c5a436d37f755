"""Lowers the flow of a script: branches, loops, calls, jumps, and the reactions around a named part.

A routine returns 0 when it has run to its end, or else the jump that cut it short.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial

from patamat.dsl import limits
from patamat.dsl.diagnostics import Origin
from patamat.dsl.model.tree import Binding, Reactions, Routine, Statement, Value
from patamat.interpreter.abi.debug_info import DISCREET
from patamat.interpreter.ir.nodes import Expr, Mode, Operand, all_of, load
from patamat.interpreter.ir.pausing import PAUSED
from patamat.interpreter.lower.unit import Listed, Unit
from patamat.interpreter.lower.values import Values, lowers

OVER = PAUSED + 1
END_TURN = OVER + 1
PASS_TO = END_TURN  # plus the seat
REPEAT = PASS_TO + limits.SEATS + 1  # plus the step's index, among the turn's and then the set-up's

STATEMENTS: dict[str, Callable[["Flow", Statement], None]] = {}
_JUMPS = frozenset({"pass", "repeat", "end_turn", "end_game", "rank_next", "rank_last"})
_INTERRUPTIONS = frozenset({"call", "choose", "roll", "shuffle"})


class Calls:
    """What the routines can lead to."""

    def __init__(self, unit: Unit) -> None:
        inside = {routine: list(_all(routine.body)) for routine in unit.checked.routines}
        self.reach = {routine: {s.routine for s in found if s.routine} for routine, found in inside.items()}
        for middle in inside:
            for reached in self.reach.values():
                if middle in reached:
                    reached |= self.reach[middle]
        direct = {routine for routine, found in inside.items() if any(s.op in _JUMPS for s in found)}
        self.jumping = {routine for routine, reached in self.reach.items() if routine in direct or reached & direct}
        #: Changes are counted in play only if some rule reacts to another's having done something.
        watched = any(_is_rule(s) and s.reactions and s.reactions.after for s in unit.checked.statements())
        self.counts_changes = Mode.FAST if watched else Mode.COUNT

    def can_jump(self, script: Sequence[Statement]) -> bool:
        return any(statement.op in _JUMPS or statement.routine in self.jumping for statement in _all(script))


def _all(script: Sequence[Statement]) -> Iterator[Statement]:
    return (inner for statement in script for inner in statement.descendants())


def _is_rule(statement: Statement) -> bool:
    return statement.op == "part" and statement.origin is not None and statement.origin.kind == "rule"


def is_interrupted(script: Sequence[Statement]) -> bool:
    """Whether the script may pause, or call something, so that scratch space does not last through it."""
    return any(statement.op in _INTERRUPTIONS for statement in _all(script))


class Flow(Values):
    def __init__(self, unit: Unit, calls: Calls, name: str, origin: Origin, parameters: Sequence[Binding] = ()) -> None:
        super().__init__(unit, name, origin, parameters)
        self.calls = calls
        self.jump = self.b.variable(0)
        self._catcher = 0

    @cached_property
    def steps(self) -> list[str]:
        return [*self.world.outline.turn, *self.world.outline.setup]

    def value(self, value: Value) -> Expr:
        return self.b.keep(self.one(self.unit.tabulate(value)))

    def run(self, script: Sequence[Statement]) -> None:
        for statement in script:
            outer, self.b.span = self.b.span, statement.span
            STATEMENTS[statement.op](self, statement)
            self.b.span = outer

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

    def part(
        self, statement: Statement, body: Callable[[], None], is_entered: Operand = 1, replaces: bool = False
    ) -> None:
        """Runs a part whose condition holds, with its reactions, and leaves `jump` for the caller to act on."""
        assert statement.origin
        b, layout, reactions = self.b, self.layout, statement.reactions or Reactions()
        must_change = _is_rule(statement) and not replaces  # to count as having done something
        with self.inside(statement.origin):
            site = self.site("part")
            with b.observed(Mode.TRACE):
                outer_cause = b.keep(load(layout.cause))
                if statement.origin.kind != "action":  # a player wants to hear of the rule or card behind an action
                    b.store(layout.cause, (outer_cause & DISCREET) + site)
            with self.catching():
                with b.when(is_entered):
                    self.run(reactions.before)
                if must_change:
                    with b.observed(self.calls.counts_changes):
                        before = b.keep(load(layout.changes))
                else:
                    b.note(site)
                with self.catching():
                    self._first_that_applies(reactions.instead, body)
                did_something = load(layout.changes).ne(before) if must_change else 1
                if must_change:
                    with b.observed(Mode.COUNT), b.when(did_something):
                        b.note(site)
                with b.when(did_something if reactions.after else 0):
                    self._afterwards(reactions.after, [statement])
            with b.observed(Mode.TRACE):
                b.store(layout.cause, outer_cause)

    def _first_that_applies(self, rules: Sequence[Statement], body: Callable[[], None]) -> None:
        with self.b.block() as replaced:
            for rule in rules:
                with self.b.when(self.condition(rule)):
                    self.part(rule, partial(self.run, rule.body), replaces=True)
                    self.b.leave(replaced)
            body()

    def _afterwards(self, rules: Sequence[Statement], earlier: Sequence[Statement]) -> None:
        """They run even after a jump, unless the game is over. The last jump wins."""
        b, may_have_jumped = self.b, self.calls.can_jump(earlier)
        for rule in rules:
            with b.when(self.jump.ne(OVER) if may_have_jumped else 1), b.when(self.condition(rule)):
                if not self.calls.can_jump([rule]) and not may_have_jumped:
                    self.part(rule, partial(self.run, rule.body))
                    continue
                pending = b.keep(self.jump)
                b.set(self.jump, 0)
                self.part(rule, partial(self.run, rule.body))
                with b.when(self.jump.eq(0)):
                    b.set(self.jump, pending)

    def condition(self, part: Statement) -> Expr:
        assert part.origin
        return self.truth(part.args[0], part.origin)

    def between(self, low: int, high: int) -> Expr:
        return all_of(self.jump >= low, self.jump < high)


@lowers(STATEMENTS, "part")
def _part(f: Flow, statement: Statement) -> None:
    with f.b.when(f.condition(statement)):
        f.part(statement, lambda: f.run(statement.body))
        f.jump_on([statement])


@lowers(STATEMENTS, "discreetly")
def _discreetly(f: Flow, statement: Statement) -> None:
    f.run_discreetly(statement.body, lambda: load(f.value(statement.args[0]) + f.layout.known).ne(f.layout.everyone))


@lowers(STATEMENTS, "if")
def _if(f: Flow, statement: Statement) -> None:
    condition = f.one(f.unit.tabulate(statement.args[0]))
    f.b.either(condition, lambda: f.run(statement.body), lambda: f.run(statement.otherwise))


@lowers(STATEMENTS, "while")
def _while(f: Flow, statement: Statement) -> None:
    with f.b.loop() as label:
        f.b.leave_if(f.value(statement.args[0]).eq(0), label)
        f.spend(limits.LOOP_COST)
        f.run(statement.body)


@lowers(STATEMENTS, "let")
def _let(f: Flow, statement: Statement) -> None:
    binding = statement.binding
    assert binding
    f.name(binding, f.unit.tabulate(statement.args[0]))
    lasting = not binding.type.single and is_interrupted(statement.body)
    with f.stack_space(statement.body, lasting):
        if lasting:
            f.onto_stack(binding)
        f.run(statement.body)


@lowers(STATEMENTS, "each")
def _each(f: Flow, statement: Statement) -> None:
    """The members are settled before the first is dealt with, since the body may change what they depend on."""
    source, binding = f.unit.tabulate(statement.args[0]), statement.binding
    assert binding

    def deal_with(member: Expr) -> None:
        f.bind(binding, member)
        f.run(statement.body)

    if source.type.single:
        one = f.value(source)
        with f.b.when(f.present(one, source.type)):
            deal_with(one)
    elif source.op in ("constant", "lookup", "range") or (source.op == "ref" and not is_interrupted(statement.body)):
        f.each(source, deal_with, ordered=True)
    else:
        members, lasting = Binding("members", source.type), is_interrupted(statement.body)
        f.name(members, source)
        with f.stack_space(statement.body, lasting):
            if lasting:
                f.onto_stack(members)
            listed = f.bound[members]
            assert isinstance(listed, Listed)
            # The loop reads from the list's start, which keeps the list alive for a bot that deals anew.
            with f.b.count(0, listed.length) as index, f.repeated(source.type.most):
                deal_with(f.b.keep(load(listed.start + index)))


@lowers(STATEMENTS, "call")
def _call(f: Flow, statement: Statement) -> None:
    routine = statement.routine
    assert routine
    passed = [Binding(parameter.name, parameter.type) for parameter in routine.parameters]
    for binding, argument in zip(passed, statement.args, strict=True):
        f.name(binding, f.unit.tabulate(argument))
    lists = [binding for binding in passed if not binding.type.single]
    with f.stack_space([statement], bool(lists)):
        for binding in lists:
            f.onto_stack(binding)
        f.b.set(f.jump, f.b.call(f.unit.function_for("routine", routine)[0], *f.passed(passed)))
        f.jump_on([statement])


def lower_routine(unit: Unit, calls: Calls, routine: Routine) -> None:
    f = Flow(unit, calls, unit.function_for("routine", routine)[0], routine.origin, routine.parameters)
    depth, is_recursive = unit.layout.depth, routine in calls.reach[routine]
    if routine.origin.kind != "menu":
        f.spend(limits.ACTION_COST)
    if is_recursive:
        f.b.increase(depth)
        f.fail_if(
            load(depth) > limits.CALL_DEPTH,
            "limit",
            f"it sets itself off, through other rules or not, more than {limits.CALL_DEPTH} deep",
        )
    with f.catching():
        f.run(routine.body)
    if is_recursive:
        f.b.increase(depth, -1)
    f.finish(f.jump)


@lowers(STATEMENTS, "need")
def _need(f: Flow, statement: Statement) -> None:
    f.fail_if(f.value(statement.args[0]).eq(0), "run-time", statement.text)


@lowers(STATEMENTS, "pass", "repeat", "end_turn", "end_game")
def _jump(f: Flow, statement: Statement) -> None:
    f.b.note(f.site("jump"))
    if statement.op == "pass":
        f.jump_to(f.value(statement.args[0]) + PASS_TO)
    elif statement.op == "repeat":
        f.spend(limits.LOOP_COST)
        f.jump_to(REPEAT + f.steps.index(statement.text))
    else:
        f.jump_to(END_TURN if statement.op == "end_turn" else OVER)
