"""Works out where each piece and card could ever get to.

It passes over most conditions, so it may say too much but never too little: what it leaves out cannot be reached.
"""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from math import prod
from typing import NamedTuple

from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.model.constant_folding import FIXED_OPS, Evaluator, NotFixed
from patamat.dsl.model.entities import PLACES, Kind
from patamat.dsl.model.tree import Binding, Menu, Routine, Statement, Table, Value
from patamat.dsl.model.types import Sort

Ids = frozenset[int]
NOTHING: Ids = frozenset()
YES, NO, EITHER = frozenset({1}), frozenset({0}), frozenset({0, 1})
FINISHES = ("end_game", "rank_next", "rank_last")
_MOST_ROUNDS, _MOST_CASES = 16, 16
_FIXED = FIXED_OPS - {"walk"}  # a walk must be followed here, for the cells that it passes
_PART_OF_FIRST = ("filter", "sorted", "first", "last", "highest", "lowest", "different", "except", "lying")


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
        self._steps: dict[Ids, dict[int, list[int]]] = {}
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
        args = statement.args
        match statement.op:
            case "if" | "part":
                holds = self._condition(statement)
                if 1 in holds:
                    self._run(statement.body)
                    if rules := statement.reactions:
                        self._run(rules.before + rules.instead + rules.after)
                if 0 in holds:
                    self._run(statement.otherwise)
            case "while":
                self._loops += 1
                self._run(statement.body)
                self._loops -= 1
            case "each" | "let" if statement.binding:
                self._names[statement.binding] = self.things(args[0])
                self._run(statement.body)
            case "call" if statement.routine:
                self._call(statement.routine, [self.things(arg) for arg in args])
            case "choose" if statement.menu:
                self._choose(statement.menu)
            case "send" | "stack" | "deal":
                self._send(self.things(args[0]), self.things(args[1]))
            case "set" | "append" | "discard":
                self.touched.update(*(self.things(arg) for arg in args))
            case _:
                self._run(statement.body)

    def _condition(self, statement: Statement) -> Ids:
        if statement.args[0].op == "constant":
            return self._truth(statement.args[0])
        if statement not in self._finishing:
            inside = (inner for outer in statement.body for inner in outer.descendants())
            self._finishing[statement] = any(inner.op in FINISHES for inner in inside)
        self._deciding = statement if self._finishing[statement] else None
        return self._truth(statement.args[0])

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

    def _choose(self, menu: Menu) -> None:
        for move in menu.moves:
            for line in move.lines:
                if line.binding:
                    self._names[line.binding] = found = self.things(line.value)
                    self.touched |= found if line.op != "let" else NOTHING
            self._run([move.effect] if move.effect else [])

    def _send(self, items: Ids, places: Ids) -> None:
        if (items, places) not in self._sent:
            self._sent.add((items, places))
            self.touched |= places
            grown = {old: old | places for old in {self.at[item] for item in items} if not places <= old}
            self.at.update({item: grown[self.at[item]] for item in items if self.at[item] in grown})
            self._grew |= bool(grown)

    def _truth(self, value: Value) -> Ids:
        args = value.args
        match value.op:
            case "constant":
                return YES if value.row == (1,) else NO
            case "not":
                return frozenset(1 - truth for truth in self._truth(args[0]))
            case "and" | "or":
                decided, left = NO if value.op == "and" else YES, self._truth(args[0])
                return left if left == decided else (left & decided) | self._truth(args[1])
            case "member" if self.world.things.kinds(args[1].type.things) == {Kind.PLAYER} or self._deciding:
                one, among = self.things(args[0]), self.things(args[1])
                self._note_goal(one, among)
                if args[0].type.sort is Sort.THING and not one & among:
                    return NO
                is_sure = args[0].op == "ref" and args[0].type.certain and args[1].op == "constant"
                return YES if is_sure and one and one <= among else EITHER
            case _ if self._deciding:
                self._look_for_goals(value)
        return EITHER

    def _look_for_goals(self, value: Value) -> None:
        if value.op == "lying":
            self._note_goal(self._places_of(self.things(value.args[0])), self.things(value.args[1]))
        elif value.op == "filter":
            self._names[value.binds[0]] = self.things(value.args[0])
            self._truth(value.args[1])
        if value.op in ("any", "count", "less", "at_most"):
            for arg in value.args:
                self._look_for_goals(arg)

    def _note_goal(self, possible: Ids, wanted: Ids) -> None:
        if self._deciding and possible and wanted and self.world.things.kinds(wanted) <= PLACES:
            self.goals.append(Goal(self._deciding, self._seat, wanted, bool(possible & wanted)))

    def _places_of(self, items: Ids) -> Ids:
        return NOTHING.union(*{self.at[item] for item in items})

    def things(self, value: Value) -> Ids:
        """All the things that the value could give."""
        most, args = value.type.things, value.args
        if value.binding:
            return self._names.get(value.binding, most)
        if not most:
            return NOTHING
        match value.op:
            case "constant":
                return most if value.row else NOTHING
            case "place":
                return self._places_of(self.things(args[0]))
            case "lookup" if value.table and all(arg.type.sort is Sort.THING for arg in args):
                return self._look_up(value.table, tuple(map(self.things, args))) & most
            case "each":
                self._names[value.binds[0]] = self.things(args[0])
                return self.things(args[1])
            case "if" | "join":
                return NOTHING.union(*map(self.things, args))
            case "walk":
                return self._walk(value) & most
            case op if op in _PART_OF_FIRST:
                exact = self._exactly(value)
                return self.things(args[0]) & most if exact is None else exact
        return most

    def _exactly(self, value: Value) -> Ids | None:
        """What the board alone decides, such as `first of my track`, is worked out for each case."""
        if value not in self._fixed:
            takes_things = all(name.type.single and name.type.sort is Sort.THING for name in value.free)
            self._fixed[value] = takes_things and all(part.op in _FIXED for part in value.descendants())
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

    def _walk(self, walk: Value) -> Ids:
        before, reached = NOTHING, self.things(walk.args[0])
        self._loops += 1
        while reached != before:
            before = self._names[walk.binds[0]] = reached
            reached |= self.things(walk.args[3])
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
        # Not with networkx: importing it would take longer than checking most games.
        if ways not in self._steps:
            self._steps[ways] = defaultdict(list)
            for here, there in (edge for way in ways for edge in self.world.board.edges[way]):
                self._steps[ways][here].append(there)
        steps, found, new = self._steps[ways], NOTHING, cells
        while new:
            new = frozenset([there for here in new for there in steps[here]]) - found
            found |= new
        return found
