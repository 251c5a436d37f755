"""What each kind of statement does, and in what order rules react."""

from dataclasses import replace
from typing import assert_never

from patamat.dsl.model import statements as s

from . import agenda as a
from . import decisions, effects, result, turns
from .agenda import Context, Jump, Play
from .errors import Endless, PlayError

_NAMED_IN_HISTORIES = ("rule", "card", "move", "step")


def run(play: Play, patience: int) -> None:
    """Until somebody has to move, the game is over, or a move that is only tried is done."""
    for _ in range(patience):
        if play.pause or play.position.result or not play.tasks:
            return
        _work_on(play.tasks.pop(), play)
    raise Endless


def _work_on(task: a.Task, play: Play) -> None:
    match task:
        case a.Do():
            if not play.jump:
                _do(task.statement, task.context, play)
        case a.DoItself():
            if not play.jump:
                _do_itself(task, play)
        case a.AfterRule():
            if play.deeds > task.deeds:
                play.next_do(*(a.After(rule, task.context) for rule in task.rule.after))
        case a.After():
            play.next_do(a.Do(task.rule, task.context), a.JumpOn(play.jump))
            play.jump = None
        case a.JumpOn():
            play.jump = play.jump or task.jump
        case a.Shuffling():
            decisions.ask_for_a_card(task, play)
        case a.EndOfSteps():
            turns.repeat_if_asked(task, play)
        case a.EndOfTurn():
            turns.go_on(play)
        case _:
            assert_never(task)


def _do(statement: s.Statement, context: Context, play: Play) -> None:
    scope = play.scope(context)
    match statement:
        case s.If():
            play.next_run(statement.then if scope.holds(statement.test) else statement.otherwise, context)
        case s.While():
            if scope.holds(statement.test):
                play.next_run((*statement.body, statement), context)
        case s.ForEach():
            for member in reversed(scope.all(statement.collection)):
                play.next_run(statement.body, context.naming({statement.member: (member,)}))
        case s.Let():
            play.next_run(statement.body, context.naming({statement.binding: scope.all(statement.value)}))
        case s.Part():
            if scope.holds(statement.condition):
                _begin(statement, context, play)
        case s.Discreetly():
            unseen = play.position.knows[scope.needed(statement.card)] != play.position.everyone
            play.next_run(statement.body, replace(context, discreet=context.discreet or unseen))
        case s.Call():
            given = dict(zip(statement.routine.parameters, map(scope.all, statement.arguments), strict=True))
            play.next_run(statement.routine.body, replace(context, names=given))
        case s.Require():
            if not scope.holds(statement.test):
                raise PlayError(statement.message)
        case s.Choose() | s.Roll() | s.Shuffle():
            decisions.ask(statement, context, play)
        case _ if isinstance(statement, s.Effect):
            for event in effects.carry_out(statement, scope):
                play.deeds += 1
                play.tell(event, context)
        case _ if isinstance(statement, s.Jump):
            _jump(statement, context, play)
            play.deeds += play.jump is not None
        case _:
            assert_never(statement)


def _begin(part: s.Part, context: Context, play: Play, *, stands_in: bool = False) -> None:
    """Its condition holds."""
    play.next_do(*(a.Do(rule, context) for rule in part.before), a.DoItself(part, context, stands_in))


def _do_itself(task: a.DoItself, play: Play) -> None:
    part, context = task.part, task.context
    if part.is_rule and not task.stands_in:
        play.next_do(a.AfterRule(part, context, play.deeds))
    else:
        play.next_do(*(a.After(rule, context) for rule in part.after))
    for rule in part.instead:
        if play.scope(context).holds(rule.condition):
            _begin(rule, context, play, stands_in=True)
            return
    if part is play.game.turn:
        play.next_do(a.EndOfSteps(part.body, context))
    if part.origin.kind in _NAMED_IN_HISTORIES:
        context = replace(context, by=part.origin)
    play.next_run(part.body[task.first_step :], context)


def _jump(statement: s.Jump, context: Context, play: Play) -> None:
    scope = play.scope(context)
    match statement:
        case s.EndTurn():
            play.jump = Jump()
        case s.PassTo():
            play.jump = Jump(next_player=scope.needed(statement.player))
        case s.RepeatFrom():
            play.jump = Jump(step=turns.step_named(statement.step, play))
        case s.RankNext() | s.RankLast():
            for event in result.rank(scope.all(statement.players), play.position, last=type(statement) is s.RankLast):
                play.deeds += 1
                play.tell(event, context)
                if result.is_decided(play.position):
                    result.end(play.game, play.position)
        case s.EndGame():
            result.end(play.game, play.position)
        case _:
            assert_never(statement)
