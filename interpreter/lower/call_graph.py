"""What a game's scripts can lead to, through the routines that they call."""

from collections.abc import Sequence

import networkx as nx

from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.model.statements import Call, Decision, Jump, Part, Routine, Statement, all_statements
from patamat.interpreter.ir.nodes import Mode


class CallGraph:
    def __init__(self, checked: CheckedGame) -> None:
        graph: nx.DiGraph[Routine] = nx.DiGraph()
        graph.add_nodes_from(checked.routines)
        self._jumping: set[Routine] = set()
        for routine in checked.routines:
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

    def can_jump(self, script: Sequence[Statement]) -> bool:
        return any(
            each.routine in self._jumping if isinstance(each, Call) else isinstance(each, Jump)
            for each in all_statements(script)
        )


def is_interrupted(script: Sequence[Statement]) -> bool:
    """Whether the script may pause, or call something, so that scratch space does not last through it."""
    return any(isinstance(statement, Call | Decision) for statement in all_statements(script))
