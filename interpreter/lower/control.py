"""Lowers the statements that steer a script: branches, loops, names, calls and jumps."""

from typing import assert_never

from patamat.dsl import limits
from patamat.dsl.model.statements import (
    Call,
    Discreetly,
    EndGame,
    EndTurn,
    ForEach,
    If,
    Let,
    Part,
    PassTo,
    RepeatFrom,
    Require,
    Routine,
    While,
)
from patamat.dsl.model.symbols import Binding
from patamat.dsl.model.values import Constant, Lookup, Range, Ref
from patamat.interpreter.ir.nodes import Expr, load
from patamat.interpreter.lower import named_cells, secrecy, telling
from patamat.interpreter.lower.call_graph import is_interrupted
from patamat.interpreter.lower.flow import END_TURN, OVER, PASS_TO, REPEAT, Flow
from patamat.interpreter.lower.unit import Listed


def part(f: Flow, statement: Part) -> None:
    with f.b.when(f.condition(statement)):
        f.part(statement, lambda: f.run(statement.body))
        f.jump_on([statement])


def discreetly(f: Flow, statement: Discreetly) -> None:
    f.run_discreetly(statement.body, lambda: load(f.value(statement.card) + f.layout.known).ne(f.layout.everyone))


def branch(f: Flow, statement: If) -> None:
    """A chain of `else if` is laid out flat, since neither executor nests without end."""
    with f.b.block() as done:
        while len(statement.otherwise) == 1 and isinstance(statement.otherwise[0], If):
            with f.b.when(f.one(f.unit.tabulate(statement.test))):
                f.run(statement.then)
                f.b.leave(done)
            statement = statement.otherwise[0]
            f.b.span = statement.span
        condition = f.one(f.unit.tabulate(statement.test))
        f.b.either(condition, lambda: f.run(statement.then), lambda: f.run(statement.otherwise))


def loop(f: Flow, statement: While) -> None:
    with f.b.loop() as label:
        secrecy.before_test(f, statement.test, statement)
        f.b.leave_if(f.value(statement.test).eq(0), label)
        f.spend(limits.LOOP_COST)
        f.run(statement.body)


def let(f: Flow, statement: Let) -> None:
    binding, value = statement.binding, f.unit.tabulate(statement.value)
    lasting = not binding.type.single and is_interrupted(statement.body)
    if not lasting and named_cells.as_bits(f, binding, value, lambda: f.run(statement.body)):
        return
    f.name(binding, value)
    with f.stack_space(statement.body, lasting):
        if lasting:
            f.onto_stack(binding)
        f.run(statement.body)


def for_each(f: Flow, statement: ForEach) -> None:
    """The members are settled before the first is dealt with, since the body may change what they depend on."""
    source, binding = f.unit.tabulate(statement.collection), statement.member

    def deal_with(member: Expr) -> None:
        f.bind(binding, member)
        f.run(statement.body)

    if source.type.single:
        one = f.value(source)
        with f.b.when(f.present(one, source.type)):
            deal_with(one)
    elif isinstance(source, Constant | Lookup | Range) or (
        isinstance(source, Ref) and not is_interrupted(statement.body)
    ):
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


def call(f: Flow, statement: Call) -> None:
    routine = statement.routine
    passed = [Binding(parameter.name, parameter.type) for parameter in routine.parameters]
    for binding, argument in zip(passed, statement.arguments, strict=True):
        f.name(binding, f.unit.tabulate(argument))
    lists = [binding for binding in passed if not binding.type.single]
    with f.stack_space([statement], bool(lists)):
        for binding in lists:
            f.onto_stack(binding)
        f.b.set(f.jump, f.b.call(f.unit.function_for("routine", routine)[0], *f.passed(passed)))
        f.jump_on([statement])


def routine_body(f: Flow, routine: Routine) -> None:
    depth, is_recursive = f.layout.depth, routine in f.calls.recursive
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


def require(f: Flow, statement: Require) -> None:
    f.fail_if(f.value(statement.test).eq(0), "run-time", statement.message)


def jump(f: Flow, statement: PassTo | RepeatFrom | EndTurn | EndGame) -> None:
    f.b.note(f.site("jump"))
    match statement:
        case PassTo():
            f.jump_to(f.value(statement.player) + PASS_TO)
        case RepeatFrom():
            f.spend(limits.LOOP_COST)
            telling.repeat(f, statement.step)
            f.jump_to(REPEAT + f.steps.index(statement.step))
        case EndTurn():
            f.jump_to(END_TURN)
        case EndGame():
            f.b.note(f.site("end"), load(f.layout.turn))
            f.jump_to(OVER)
        case _:
            assert_never(statement)
