"""Works out where each piece and card could ever get to.

It passes over most conditions, so it may say too much but never too little: what it leaves out cannot be reached.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from math import prod
from typing import NamedTuple, assert_never

import networkx as nx

from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.model import statements as s
from patamat.dsl.model import values as v
from patamat.dsl.model.constant_folding import Evaluator, NotFixed
from patamat.dsl.model.entities import PLACES, Kind
from patamat.dsl.model.moves import Alias
from patamat.dsl.model.statements import Routine, Script, Statement
from patamat.dsl.model.symbols import Binding, Table
from patamat.dsl.model.types import Sort
from patamat.dsl.model.values import Value

Ids = frozenset[int]
NOTHING: Ids = frozenset()
YES, NO, EITHER = frozenset({1}), frozenset({0}), frozenset({0, 1})
_MOST_ROUNDS, _MOST_CASES = 16, 16


class Goal(NamedTuple):
    """A test of where something is, on which a seat's finishing rests."""

    statement: Statement
    seat: int
    places: Ids
    can_be_met: bool


class Reach:
    def __init__(self, checked: CheckedGame) -> None:
        self.checked, self.world = checked, checked.world
        self.at: dict[int, Ids] = {item: frozenset([place]) for item, place in self.world.begins.items()}
        #: The places that play can touch: a piece goes there or through, a move picks it, or its variable is set.
        self.touched: set[int] = set(self.world.begins.values())
        self.goals: list[Goal] = []
        #: The jumps that some rule follows one after another.
        self.chained: set[int] = set()
        self._names: dict[Binding, Ids] = {}
        self._parameters: dict[tuple[int, Routine], list[Ids]] = {}
        self._lookups: dict[tuple[Table, tuple[Ids, ...]], Ids] = {}
        self._fixed: dict[Value, bool] = {}
        self._exact: dict[tuple[Value, tuple[Ids, ...]], Ids | None] = {}
        self._steps: dict[Ids, nx.DiGraph[int]] = {}
        self._sent: set[tuple[Ids, Ids]] = set()
        self._finishing: dict[Statement, bool] = {}
        self._deciding: Statement | None = None
        self._seat, self._loops, self._grew = 0, 0, True
        self._done: set[Routine] = set()
        for _ in range(_MOST_ROUNDS):
            if self._grew:
                self._round()
        #: False if it gave up, and so proves nothing.
        self.is_complete = not self._grew

    def _round(self) -> None:
        self._grew, self.goals = False, []
        for seat in self.world.seats:
            self._seat = seat
            self._names, self._done = {self.checked.me: frozenset([seat])}, set()
            self._run([*self.checked.setup, self.checked.turn])

    def _run(self, script: Sequence[Statement]) -> None:
        for statement in script:
            self._do(statement)

    def _do(self, statement: Statement) -> None:
        match statement:
            case s.If():
                holds = self._condition(statement, statement.test, statement.then)
                self._run(statement.then if 1 in holds else ())
                self._run(statement.otherwise if 0 in holds else ())
            case s.Part():
                self._run(
                    statement.inner if 1 in self._condition(statement, statement.condition, statement.body) else ()
                )
            case s.While():
                self._loops += 1
                self._run(statement.body)
                self._loops -= 1
            case s.ForEach(member=name, collection=value) | s.Let(binding=name, value=value):
                self._names[name] = self.things(value)
                self._run(statement.body)
            case s.Discreetly():
                self._run(statement.body)
            case s.Call():
                self._call(statement.routine, [self.things(argument) for argument in statement.arguments])
            case s.Choose():
                self._choose(statement)
            case _ if isinstance(statement, s.Transfer):
                self._send(self.things(statement.items), self.things(statement.places))
            case _ if isinstance(statement, s.Change):
                self.touched.update(*map(self.things, statement.operands))
            case s.Roll() | s.Shuffle() | s.Require() | s.PlayAgain() | s.MissTurn() | s.PutOnTurn():
                pass
            case _ if isinstance(statement, s.Jump | s.Visibility):
                pass
            case _:
                assert_never(statement)

    def _condition(self, statement: Statement, test: Value, body: Script) -> Ids:
        if isinstance(test, v.Constant):
            return self._truth(test)
        if statement not in self._finishing:
            self._finishing[statement] = any(isinstance(inner, s.Finish) for inner in s.all_statements(body))
        self._deciding = statement if self._finishing[statement] else None
        return self._truth(test)

    def _call(self, routine: Routine, arguments: list[Ids]) -> None:
        known = self._parameters.get((self._seat, routine))
        joined = [old | new for old, new in zip(known, arguments, strict=True)] if known else arguments
        self._parameters[self._seat, routine] = joined
        if routine in self._done:
            self._grew |= joined != known
            return
        self._done.add(routine)
        self._names.update(zip(routine.parameters, joined, strict=True))
        self._run(routine.body)

    def _choose(self, choice: s.Choose) -> None:
        for move, effect in zip(choice.menu.moves, choice.effects, strict=True):
            for line in move.namings:
                self._names[line.binding] = found = self.things(line.value)
                self.touched |= NOTHING if isinstance(line, Alias) else found
            self._do(effect)

    def _send(self, items: Ids, places: Ids) -> None:
        if (items, places) not in self._sent:
            self._sent.add((items, places))
            self.touched |= places
            grown = {old: old | places for old in {self.at[item] for item in items} if not places <= old}
            self.at.update({item: grown[self.at[item]] for item in items if self.at[item] in grown})
            self._grew |= bool(grown)

    def _truth(self, value: Value) -> Ids:
        match value:
            case v.Constant():
                return YES if value.row == (1,) else NO
            case v.Not():
                return frozenset(1 - truth for truth in self._truth(value.truth))
            case v.And() | v.Or():
                decided, left = NO if isinstance(value, v.And) else YES, self._truth(value.left)
                return left if left == decided else (left & decided) | self._truth(value.right)
            case v.Member() if self.world.things.kinds(value.collection.type.things) == {Kind.PLAYER} or self._deciding:
                one, among = self.things(value.one), self.things(value.collection)
                self._note_goal(one, among)
                if value.one.type.sort is Sort.THING and not one & among:
                    return NO
                is_named = isinstance(value.one, v.Ref) and value.one.type.certain
                return YES if is_named and isinstance(value.collection, v.Constant) and one and one <= among else EITHER
            case _ if self._deciding:
                self._look_for_goals(value)
        return EITHER

    def _look_for_goals(self, value: Value) -> None:
        match value:
            case v.Lying():
                self._note_goal(self._places_of(self.things(value.items)), self.things(value.places))
            case v.Filter():
                self._names[value.member] = self.things(value.collection)
                self._truth(value.test)
            case v.Exists() | v.Count() | v.Less() | v.AtMost():
                for operand in value.operands:
                    self._look_for_goals(operand)

    def _note_goal(self, possible: Ids, wanted: Ids) -> None:
        if self._deciding and possible and wanted and self.world.things.kinds(wanted) <= PLACES:
            self.goals.append(Goal(self._deciding, self._seat, wanted, bool(possible & wanted)))

    def _places_of(self, items: Ids) -> Ids:
        return NOTHING.union(*{self.at[item] for item in items})

    def things(self, value: Value) -> Ids:
        """All the things that the value could give."""
        most = value.type.things
        if isinstance(value, v.Ref):
            return self._names.get(value.binding, most)
        if not most:
            return NOTHING
        match value:
            case v.Constant():
                return most if value.row else NOTHING
            case v.PlaceOf():
                return self._places_of(self.things(value.item))
            case v.Lookup() if all(key.type.sort is Sort.THING for key in value.keys):
                return self._look_up(value.table, tuple(map(self.things, value.keys))) & most
            case v.Each():
                self._names[value.member] = self.things(value.collection)
                return self.things(value.result)
            case v.Conditional() | v.Join():
                return NOTHING.union(*map(self.things, value.operands))
            case v.Walk():
                return self._walk(value) & most
            case v.Lying():
                return self.things(value.items) & most
            case _ if isinstance(value, v.Selection):
                exact = self._exactly(value)
                return self.things(value.collection) & most if exact is None else exact
        return most

    def _exactly(self, value: Value) -> Ids | None:
        """What the board alone decides, such as `first of my track`, is worked out for each case."""
        if value not in self._fixed:
            takes_things = all(name.type.single and name.type.sort is Sort.THING for name in value.free)
            # A walk must be followed here, for the cells that it passes.
            is_open = any(isinstance(part, v.Query | v.Walk) for part in value.descendants())
            self._fixed[value] = takes_things and not is_open
        if not self._fixed[value]:
            return None
        names = list(value.free)
        cases = tuple(self._names.get(name, name.type.things) for name in names)
        if (value, cases) not in self._exact:
            self._exact[value, cases] = None
            choices = [
                [(one,) for one in ids] + [()] * (not name.type.certain) for name, ids in zip(names, cases, strict=True)
            ]
            if prod(map(len, choices)) <= _MOST_CASES:
                with suppress(NotFixed):
                    rows = [Evaluator().row(value, dict(zip(names, case, strict=True))) for case in product(*choices)]
                    self._exact[value, cases] = NOTHING.union(*rows)
        return self._exact[value, cases]

    def _walk(self, walk: v.Walk) -> Ids:
        before, reached = NOTHING, self.things(walk.start)
        self._loops += 1
        while reached != before:
            before = self._names[walk.here] = reached
            reached |= self.things(walk.onward)
        self._loops -= 1
        self.touched |= reached
        return reached

    def _look_up(self, table: Table, keys: tuple[Ids, ...]) -> Ids:
        is_step = table is self.world.board.steps
        if is_step and self._loops:
            self.chained |= keys[0] & self.world.board.jumps
        if (table, keys) not in self._lookups:
            if is_step:
                found = self._onward(*keys)
            else:
                rows = (row for key, row in table.rows.items() if all(map(frozenset.__contains__, keys, key)))
                found = NOTHING.union(*rows)
            self._lookups[table, keys] = found
        return self._lookups[table, keys]

    def _onward(self, ways: Ids, cells: Ids) -> Ids:
        """Any number of steps at once, so that a long track takes no more rounds than a short one."""
        if ways not in self._steps:
            self._steps[ways] = nx.DiGraph(edge for way in ways for edge in self.world.board.edges[way])
        steps = self._steps[ways]
        next_to = {there for here in cells if here in steps for there in steps[here]}
        return NOTHING.union(*nx.bfs_layers(steps, list(next_to)))
