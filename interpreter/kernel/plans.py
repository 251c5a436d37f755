"""Remembers the best plan: a run of the bot's own moves, up to a roll or to the end of its turn.

A search takes the mean of what follows a move, which drowns the one way in a thousand that scores, such as turning up
three tiles that are alike. A plan that did well may have been lucky, so it is on trial for some more rounds.
"""

from patamat.interpreter.abi.bot_memory import UNIT
from patamat.interpreter.kernel.prelude import game, inline, ir, mem, mind

_TRIALS = 8
#: A plan must beat the best one, and that the search's own choice, by this much.
_MARGIN = UNIT // 256


def forget_plans() -> None:
    mem[mind.trials] = 0
    mem[mind.plan_worth] = 0


@inline
def planned_move(step: int) -> int:
    """Its number in the plan on trial, or -1."""
    return mem[mind.plan + step] if mem[mind.trials] and step < mem[mind.plan_length] else -1


def weigh_plan(length: int, worth: int) -> None:
    """Of the round's first moves, whose numbers are in `mind.opening`."""
    if not mem[mind.trials]:
        if length < 2 or worth <= mem[mind.plan_worth] + _MARGIN:
            return
        ir.copy(mind.plan, mind.opening, length)
        mem[mind.plan_length] = length
        mem[mind.trial_total] = 0
        mem[mind.trials] = 1
        return
    mem[mind.trial_total] += worth
    mean = mem[mind.trial_total] // mem[mind.trials]
    mem[mind.trials] += 1
    if mean <= mem[mind.plan_worth]:
        mem[mind.trials] = 0
    elif mem[mind.trials] > _TRIALS:
        mem[mind.trials] = 0
        mem[mind.plan_worth] = mean
        mem[mind.plan_move] = mem[mind.plan]


@inline
def beats_the_search(mean: int) -> int:
    return game.is_judged_by_turn and mem[mind.plan_worth] > mean + _MARGIN
