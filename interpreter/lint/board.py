"""Layer 2: cells and goals that cannot be reached, circles of jumps, and a game with no end."""

from collections.abc import Iterator, Mapping, Sequence

import networkx as nx

from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.diagnostics import Diagnostic, Note, Span, warning
from patamat.dsl.model.statements import Finish, Statement
from patamat.dsl.wording import listed
from patamat.interpreter.lint.reach import Goal, Reach
from patamat.interpreter.lint.settings import Setting
from patamat.interpreter.lint.verdict import each_once

_MOST_NAMED = 5


def board_faults(checked_games: Mapping[Setting, CheckedGame]) -> list[Diagnostic]:
    reaches = {setting: Reach(checked) for setting, checked in checked_games.items() if checked.world.board.cells}
    found = list(_unreachable_cells(list(reaches.values())))
    for index, (setting, checked) in enumerate(checked_games.items()):
        notes = (Note(f"This shows with {setting}."),) if index else ()
        found += _no_ending(checked, notes)
        if reach := reaches.get(setting):
            found += [*_unreachable_goals(reach, notes), *_jump_cycles(reach, notes)]
    return each_once(found)


def _unreachable_cells(reaches: Sequence[Reach]) -> Iterator[Diagnostic]:
    """A grid comes whole, as do the edges and corners, so a game need not use them all."""
    drawn: dict[str, Span] = {}
    touched: set[str] = set()
    for reach in reaches:
        board, things = reach.world.board, reach.world.things
        if not reach.is_complete or not reach.touched & set(board.cells):
            return
        whole = {*board.grid, *board.between.cells}
        drawn |= {things[cell].name: span for cell, span in board.cells.items() if cell not in whole}
        touched |= {things[cell].name for cell in board.cells if cell in reach.touched}
    by_line: dict[str, list[str]] = {}
    for name, span in drawn.items():
        if name not in touched:
            by_line.setdefault(str(span), []).append(name)
    for names in by_line.values():
        cells = listed(names, most=_MOST_NAMED)
        message = f"No piece can ever get to {cells}. Look for a gap in the way there, or a misspelt cell."
        yield warning("unreachable-cell", drawn[names[0]], message, names[0])


def _unreachable_goals(reach: Reach, notes: tuple[Note, ...]) -> Iterator[Diagnostic]:
    met = {(goal.statement.span, goal.seat, goal.places) for goal in reach.goals if goal.can_be_met}
    missed: dict[Span, Goal] = {}
    for goal in reach.goals if reach.is_complete else ():
        if (goal.statement.span, goal.seat, goal.places) not in met:
            missed.setdefault(goal.statement.span, goal)
    for span, goal in missed.items():
        label = reach.world.things.label
        places = listed(map(label, sorted(goal.places)), most=_MOST_NAMED)
        message = f"To finish here, {label(goal.seat)} must get to {places}, but no way leads there."
        yield warning("unreachable-goal", span, message, label(goal.seat), notes)


def _jump_cycles(reach: Reach, notes: tuple[Note, ...]) -> Iterator[Diagnostic]:
    """Two cells that lead to each other by one way are a tunnel, unless a rule jumps again and again."""
    world, board = reach.world, reach.world.board
    if not board.jumps:
        return
    graph: nx.DiGraph[int] = nx.DiGraph()
    for way in sorted(board.jumps):
        edges = set(board.edges[way])
        if way in reach.chained or any(here == there or (there, here) not in edges for here, there in edges):
            graph.add_edges_from(board.edges[way], way=way)
    for component in sorted(map(sorted, nx.strongly_connected_components(graph))):
        if len(component) > 1 or graph.has_edge(component[0], component[0]):
            inside: nx.DiGraph[int] = nx.DiGraph()
            inside.add_edges_from((a, b) for a in component for b in graph[a] if b in component)
            cycle = nx.find_cycle(inside, component[0])
            names = [world.things[cell].name for cell in (*(edge[0] for edge in cycle), cycle[0][0])]
            span = world.names[world.things[graph.edges[cycle[-1][:2]]["way"]].name].span
            message = f"These jumps lead round in a circle: {' → '.join(names)}. Let one of them end elsewhere."
            yield warning("jump-cycle", span, message, names[0], notes)


def _no_ending(checked: CheckedGame, notes: tuple[Note, ...]) -> Iterator[Diagnostic]:
    if not any(map(_finishes, checked.statements())):
        message = "No rule ever ends this game. Add one that does `win`, `rank me next` or `end game`."
        yield warning("no-ending", checked.turn.span, message, notes=notes)


def _finishes(statement: Statement) -> bool:
    return isinstance(statement, Finish)
