"""Finds, for each place where a game waits for a move, the variables that a rule may read before they are set anew."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import cache
from typing import assert_never

from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.model import statements as s
from patamat.dsl.model import values as v
from patamat.dsl.model.symbols import Variable
from patamat.interpreter.analysis.reads import values_in, variables_read

Live = frozenset[Variable]
_NONE = Live()
_SMALL_STEP = 1_000


def _only_counts(statement: s.Assign) -> bool:
    """Whether the old value bears on nothing but the new one. Such steps overflow only after a million of them."""
    variable, value = statement.variable, statement.value
    if not (isinstance(value, v.Add | v.Subtract) and isinstance(value.left, v.Read) and variable.type.certain):
        return False
    others = [value.right, statement.keeper, *filter(None, (statement.owner, value.left.owner))]
    step = value.right.type
    return max(step.high, -step.low) <= _SMALL_STEP and variable not in variables_read(others)


class LiveVariables:
    """Scripts are read backwards. `after` is what is live when one runs to its end, and `jumped` when it jumps."""

    def __init__(self, checked: CheckedGame) -> None:
        self._checked, self._reads = checked, cache(lambda statement: variables_read(values_in(statement)))
        self._steps = {*checked.setup, *checked.turn.body}
        self._found: dict[Hashable, Live] = defaultdict(Live)
        self._calls: dict[tuple[s.Routine, Live, Live], None] = {}
        self._repeated = {each.step for each in checked.statements() if isinstance(each, s.RepeatFrom)}
        formulas = {name: variables_read([formula.value]) for name, formula in checked.formulas.items()}
        #: The players see the score at all times, and the claims are about all times.
        self._shown = formulas.get("score", _NONE) | variables_read(claim.holds for claim in checked.claims)
        self.at_the_end = self._shown | variables_read(criterion.value for criterion in checked.ranking)
        renewed = {variable for variable in checked.world.variables.values() if variable.lasts_a_turn}
        remembered = variables_read(part for aspect in checked.aspects for part in aspect.parts)
        self._grew = True
        while self._grew:
            self._grew = False
            self._parts: dict[tuple[s.Part, Live, Live], Live] = {}
            between = ((self._found[checked.turn] | remembered) - renewed) | formulas.get("next-player", _NONE)
            jumped = between | self._at_repeated_steps()
            self._note(checked.turn, self._part(checked.turn, between, jumped))
            self._script(checked.setup, between, jumped)
            for call in reversed(list(self._calls)):
                self._note(call, self._script(call[0].body, *call[1:]))

    def at(self, decision: s.Decision) -> Live:
        return self._found[decision] | self._shown

    def _note(self, subject: Hashable, live: Live) -> Live:
        if not live <= self._found[subject]:
            self._found[subject] |= live
            self._grew = True
        return live

    def _at_repeated_steps(self) -> Live:
        return _NONE.union(*(self._found[step] for step in self._repeated))

    def _script(self, script: Sequence[s.Statement], after: Live, jumped: Live) -> Live:
        for statement in reversed(script):
            after = self._statement(statement, after, jumped)
        return after

    def _statement(self, statement: s.Statement, after: Live, jumped: Live) -> Live:
        reads = self._reads(statement)
        match statement:
            case s.If():
                reads |= self._script(statement.then, after, jumped)
                while len(statement.otherwise) == 1 and isinstance(branch := statement.otherwise[0], s.If):
                    reads, statement = reads | self._reads(branch) | self._script(branch.then, after, jumped), branch
                return reads | self._script(statement.otherwise, after, jumped)
            case s.While() | s.ForEach():
                live = after | reads if isinstance(statement, s.While) else after
                while not (more := self._script(statement.body, live, jumped)) <= live:
                    live |= more
                return live | reads
            case s.Let() | s.Discreetly():
                return reads | self._script(statement.body, after, jumped)
            case s.Part():
                live = self._part(statement, after, jumped)
                return self._note(statement.origin.name, live) if statement in self._steps else live
            case s.Call():
                if (call := (statement.routine, after, jumped)) not in self._calls:
                    self._calls[call], self._grew = None, True
                return reads | self._found[call]
            case s.Choose():
                effects = _NONE.union(*(self._part(effect, after, jumped) for effect in statement.effects))
                return self._note(statement, reads | effects) | after
            case s.Roll():
                return self._note(statement, reads | (after - {statement.die}))
            case s.Shuffle():
                return self._note(statement, reads | after)
            case s.Assign(variable=variable):
                if variable not in after and _only_counts(statement):
                    return after | (reads - {variable})
                return reads | (after if statement.owner else after - {variable})
            case s.Append():
                return reads | after | {statement.variable}  # it fails if the list is full
            case s.PassTo() | s.RepeatFrom() | s.EndTurn():
                return reads | jumped
            case s.EndGame():
                return self.at_the_end
            case s.RankNext() | s.RankLast():
                return reads | after | self.at_the_end
            case (
                s.Require() | s.Send() | s.Stack() | s.Deal() | s.Discard() | s.PlayAgain() | s.MissTurn()
                | s.ShowItem() | s.HideItem() | s.ShowVariable() | s.HideVariable() | s.PutOnTurn()
            ):  # fmt: skip
                return reads | after
            case _:
                assert_never(statement)

    def _part(self, part: s.Part, after: Live, jumped: Live) -> Live:
        if (part, after, jumped) not in self._parts:
            ended, left = after, jumped
            for rule in reversed(part.after):
                ended, left = self._part(rule, ended, left), self._part(rule, left, left)
            if part.is_rule:  # it may not apply, or do nothing
                ended, left = ended | after, left | jumped
            if part is self._checked.turn:  # `repeat from` does not leave the turn
                left |= self._at_repeated_steps()
            body = self._script(part.body, ended, left).union(*(self._part(rule, ended, left) for rule in part.instead))
            live = self._reads(part) | self._script(part.before, body, jumped)
            self._parts[part, after, jumped] = live | after if part.is_rule else live
        return self._parts[part, after, jumped]
