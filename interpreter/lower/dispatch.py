"""Says which functions lower each kind of value and statement."""

from collections.abc import Sequence
from typing import Any, assert_never

from patamat.dsl.diagnostics import Origin
from patamat.dsl.model import statements as s
from patamat.dsl.model import values as v
from patamat.dsl.model.symbols import Binding
from patamat.interpreter.lower import (
    candidates,
    collections,
    control,
    decisions,
    definitions,
    effects,
    leaves,
    lines,
    lookahead,
    numbers,
    parts,
    repetition,
    state_queries,
    summaries,
    walks,
)
from patamat.interpreter.lower.attribution import attributed
from patamat.interpreter.lower.flow import Flow
from patamat.interpreter.lower.values import Consume, Lowering


def _lowering(value: v.Value) -> Lowering[Any]:
    match value:
        case v.Constant():
            return Lowering.of(value, leaves.constant, each=leaves.each_constant, has=leaves.in_constant)
        case v.Ref():
            return Lowering.of(value, leaves.ref, each=leaves.each_ref)
        case v.Lookup():
            return Lowering.of(value, leaves.lookup, listed=leaves.row, has=leaves.in_lookup)
        case v.Read():
            return Lowering.of(value, leaves.read, each=leaves.each_read)
        case v.Not():
            return Lowering.of(value, numbers.negation)
        case v.And() | v.Or():
            return Lowering.of(value, numbers.logic)
        case v.Less() | v.AtMost():
            return Lowering.of(value, numbers.order)
        case v.Add() | v.Subtract() | v.Multiply():
            return Lowering.of(value, numbers.arithmetic)
        case v.Divide() | v.Remainder():
            return Lowering.of(value, numbers.division)
        case v.Sum():
            return Lowering.of(value, numbers.total)
        case v.Highest():
            return Lowering.of(value, lambda f, it: lines.longest_of_all(f, it) or numbers.extreme(f, it))
        case v.Lowest():
            return Lowering.of(value, numbers.extreme)
        case v.Range():
            return Lowering.of(value, each=numbers.each_in_range, has=numbers.in_range)
        case v.Steps():
            return Lowering.of(value, each=numbers.each_step)
        case v.Member():
            return Lowering.of(value, summaries.member)
        case v.Exists():
            return Lowering.of(value, summaries.exists)
        case v.Count():
            return Lowering.of(value, summaries.count)
        case v.First():
            return Lowering.of(value, summaries.first)
        case v.Last():
            return Lowering.of(value, summaries.last)
        case v.MemberAt():
            return Lowering.of(value, summaries.member_at)
        case v.PositionIn() | v.NextIn():
            return Lowering.of(value, summaries.by_position)
        case v.Conditional():
            return Lowering.of(
                value, collections.conditional, listed=collections.gathered, has=collections.in_conditional
            )
        case v.Join():
            return Lowering.of(value, listed=collections.gathered, has=collections.in_join)
        case v.Each():
            return Lowering.of(value, each=collections.each_result, has=collections.in_results)
        case v.Filter():
            return Lowering.of(value, each=collections.each_passing, has=collections.in_filter)
        case v.Sorted():
            return Lowering.of(value, listed=collections.sorted_list, has=collections.in_rearranged)
        case v.Except():
            return Lowering.of(value, listed=collections.rest)
        case v.Different():
            return Lowering.of(value, each=collections.each_different, has=collections.in_rearranged)
        case v.EachPart():
            return Lowering.of(value, each=parts.each_result)
        case v.Named():
            return Lowering.of(value, definitions.named, each=definitions.each_named, has=definitions.in_named)
        case v.Recursive() | v.Recur():
            return Lowering.of(value, definitions.call, listed=definitions.listed_result)
        case v.Walk():
            return Lowering.of(value, each=walks.each_reached, listed=walks.reached, has=walks.in_reached)
        case v.PlaceOf():
            return Lowering.of(value, state_queries.place)
        case v.Lying():
            return Lowering.of(value, each=state_queries.each_lying, has=state_queries.in_lying)
        case v.IsFree():
            return Lowering.of(value, state_queries.is_free)
        case v.IsPlaying():
            return Lowering.of(value, state_queries.is_playing)
        case v.IsKnown():
            return Lowering.of(value, state_queries.is_known)
        case v.OnTurn():
            return Lowering.of(value, state_queries.on_turn)
        case v.LongestLine():
            return Lowering.of(value, lines.longest_line)
        case v.IsStuck():
            return Lowering.of(value, candidates.is_stuck)
        case v.Afterwards():
            return Lowering.of(value, lookahead.afterwards, listed=lookahead.listed_afterwards)
        case v.Eventually():
            return Lowering.of(value, lookahead.eventually)
        case v.TimesStood():
            return Lowering.of(value, repetition.times_stood)
        case _:
            assert_never(value)


_LOWERINGS: dict[type, Lowering[Any]] = {}


class FunctionWriter(Flow):
    """Writes one function of the IR."""

    def lowering(self, value: v.Value) -> Lowering[Any]:
        found = _LOWERINGS.get(type(value)) or _LOWERINGS.setdefault(type(value), _lowering(value))
        return attributed(found) if self.unit.is_profiled else found

    def each_in_any_order(self, value: v.Value, consume: Consume) -> bool:
        return collections.each_as_bits(self, value, consume) or walks.each_as_it_is_found(self, value, consume)

    def another(self, name: str, origin: Origin | None, parameters: Sequence[Binding] = (), extra: int = 0) -> Flow:
        return FunctionWriter(self.unit, name, origin, parameters, extra)

    def lower(self, statement: s.Statement) -> None:
        match statement:
            case s.If():
                control.branch(self, statement)
            case s.While():
                control.loop(self, statement)
            case s.ForEach():
                control.for_each(self, statement)
            case s.Let():
                control.let(self, statement)
            case s.Part():
                control.part(self, statement)
            case s.Discreetly():
                control.discreetly(self, statement)
            case s.Call():
                control.call(self, statement)
            case s.Require():
                control.require(self, statement)
            case s.PassTo() | s.RepeatFrom() | s.EndTurn() | s.EndGame():
                control.jump(self, statement)
            case s.Choose():
                decisions.choose(self, statement)
            case s.Roll():
                decisions.roll(self, statement)
            case s.Shuffle():
                decisions.shuffle(self, statement)
            case s.Send() | s.Stack():
                effects.move_item(self, statement)
            case s.Deal():
                effects.deal(self, statement)
            case s.ShowItem():
                effects.show_item(self, statement)
            case s.HideItem():
                effects.hide_item(self, statement)
            case s.ShowVariable():
                effects.show_variable(self, statement)
            case s.HideVariable():
                effects.hide_variable(self, statement)
            case s.Assign() | s.Append() | s.Discard():
                effects.change(self, statement)
            case s.PlayAgain() | s.MissTurn():
                effects.promise(self, statement)
            case s.PutOnTurn():
                effects.put_on_turn(self, statement)
            case s.RankNext() | s.RankLast():
                effects.rank(self, statement)
            case _:
                assert_never(statement)
