"""What a game's scripts can lead to, through the routines that they call."""

from collections.abc import Sequence
from functools import cached_property
from types import UnionType

import networkx as nx

from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.model.statements import (
    Call,
    Decision,
    EndTurn,
    Jump,
    Part,
    PassTo,
    RepeatFrom,
    Routine,
    Statement,
    all_statements,
)
from patamat.interpreter.ir.nodes import Mode


class CallGraph:
    def __init__(self, checked: CheckedGame) -> None:
        graph: nx.DiGraph[Routine] = nx.DiGraph()
        graph.add_nodes_from(routines := checked.routines + checked.trials)
        self._checked, self._callers = checked, graph
        self._jumping: set[Routine] = set()
        for routine in routines:
            for statement in all_statements(routine.body):
                if isinstance(statement, Call):
                    graph.add_edge(statement.routine, routine)
                elif isinstance(statement, Jump):
                    self._jumping.add(routine)
        self._jumping.update(*nx.bfs_layers(graph, list(self._jumping)))
        circles = (group for group in nx.strongly_connected_components(graph) if len(group) > 1)
        self.recursive = set(nx.nodes_with_selfloops(graph)).union(*circles)
        #: Changes are counted in play only if some rule reacts to another's having done something.
        watched = any(isinstance(each, Part) and each.is_rule and each.after for each in checked.statements())
        self.counts_changes = Mode.FAST if watched else Mode.COUNT

    def bears_on_pauses(self, statement: Statement) -> bool:
        """Whether running it can change where the script pauses in this turn, or what it then holds."""
        return statement in self._bearing

    @cached_property
    def _bearing(self) -> set[Statement]:
        """Ending the turn counts only if a rule that runs after that can pause."""
        found = self._leading_to((Decision, RepeatFrom))
        if any(isinstance(each, Part) and not found.isdisjoint(each.after) for each in found):
            return self._leading_to((Decision, RepeatFrom, EndTurn, PassTo))
        return found

    def _leading_to(self, kinds: tuple[type | UnionType, ...]) -> set[Statement]:
        direct = [r for r in self._checked.routines if any(isinstance(each, kinds) for each in all_statements(r.body))]
        routines, found = set[Routine]().union(*nx.bfs_layers(self._callers, direct)), set[Statement]()
        for each in reversed(list(self._checked.statements())):  # each comes after all that it holds
            is_call = isinstance(each, Call) and each.routine in routines
            if is_call or isinstance(each, kinds) or not found.isdisjoint(each.inner):
                found.add(each)
        return found

    def can_jump(self, script: Sequence[Statement]) -> bool:
        return any(
            each.routine in self._jumping if isinstance(each, Call) else isinstance(each, Jump)
            for each in all_statements(script)
        )


def is_interrupted(script: Sequence[Statement]) -> bool:
    """Whether the script may pause, or call something, so that scratch space does not last through it."""
    return any(isinstance(statement, Call | Decision) for statement in all_statements(script))
