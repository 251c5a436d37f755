"""The grid and the board's ways."""

import re
from itertools import pairwise
from string import ascii_lowercase

from patamat.dsl import limits
from patamat.dsl.checker.declare.between import declare_between
from patamat.dsl.checker.scope import Scope
from patamat.dsl.diagnostics import Span, fault, unknown
from patamat.dsl.model import builders
from patamat.dsl.model.board import COMPASS, SQUARE_SIDES, run_names, sides_of
from patamat.dsl.model.entities import NONE, Audience, Kind
from patamat.dsl.model.symbols import Row, Table
from patamat.dsl.model.types import Sort
from patamat.dsl.model.values import Value, row_of
from patamat.dsl.model.world import PerThing, World
from patamat.dsl.parse import parser
from patamat.dsl.parse.outline import choice, section
from patamat.dsl.parse.sentence_tree import check_name, name_of
from patamat.dsl.read.nodes import Block, Entry, Items, Node, as_block, as_list, as_scalar, unwrapped

GRID_KEYS = ("columns", "rows", "directions", "outside")
Stretches = list[list[int]]


def declare_board(scope: Scope, root: Block) -> None:
    """All cells come before any way, so that their ids are one unbroken run."""
    world, board = scope.world, scope.world.board
    grid = root.entry("grid")
    size = _grid_cells(scope, grid) if grid else None
    ways: list[tuple[Entry, dict[int, Stretches]]] = []
    jumps: list[tuple[Entry, Block]] = []
    for entry in section(root, "board"):
        with scope.session.faults.caught():
            node = unwrapped(entry.value, "is")
            if not isinstance(node, Block):
                ways.append((entry, {NONE: _stretches(world, node)}))
            elif any(_seat(world, row.key.text) for row in node):
                ways.append((entry, {_seat_of(world, row): _stretches(world, row.value) for row in node}))
            else:
                jumps.append((entry, node))
    scope.session.faults.raise_any()
    stretches = (stretch for _, owned in ways for each in owned.values() for stretch in each)
    declare_between(world, root, (step for stretch in stretches for step in pairwise(stretch)))
    for entry, owned in ways:
        name = name_of(entry.key)
        ids: dict[Row, Row] = {(owner,): (board.add_way(name, each, owner),) for owner, each in owned.items()}
        board.drawn += [way for (way,) in ids.values()]
        meaning = builders.things(ids[NONE,]) if NONE in owned else PerThing(Table(Sort.THING, ids))
        world.declare(name, entry.key.span, "a way", meaning)
    for entry, node in jumps:
        ends = [[scope.fixed(parser.expression(end), "cell") for end in (row.key, row.value)] for row in node]
        if any(cell in board.between.cells for pair in ends for end in pair for cell in end):
            raise fault(
                "wrong-type", node.span, "A way leads from cell to cell, and not to or from an edge or a corner."
            )
        way = board.add_way(name_of(entry.key), [(a, b) for starts, targets in ends for a in starts for b in targets])
        board.drawn.append(way)
        board.jumps.add(way)
        world.declare(entry.key.text, entry.key.span, "a way", builders.things([way]))
    if grid and size:
        _grid_ways(world, as_block(grid.value, "a grid"), *size)
    board.complete()


def _seat(world: World, name: str) -> int:
    return next((seat for seat in world.things.of_kind(Kind.PLAYER) if world.things[seat].name == name), NONE)


def _seat_of(world: World, row: Entry) -> int:
    if seat := _seat(world, row.key.text):
        return seat
    seats = [world.things[seat].name for seat in world.things.of_kind(Kind.PLAYER)]
    raise unknown("unknown-name", row.key.span, row.key.text, f"`{row.key.text}` is not a seat.", seats)


def _cell(world: World, name: str, span: Span) -> int:
    declared = world.names.get(name)
    if declared and declared.what == "a cell" and isinstance(declared.meaning, Value):
        return row_of(declared.meaning)[0]
    if len(world.board.cells) >= limits.CELLS:
        raise fault("too-large", span, f"A board may have {limits.CELLS:,} cells at most.")
    cell = world.things.add(Kind.CELL, check_name(name, span))
    world.declare(name, span, "a cell", builders.things([cell]))
    world.board.cells[cell] = span
    return cell


def _stretches(world: World, node: Node, usual: Node | None = None) -> Stretches:
    """A list of cells, or a list of such lists."""
    usual, stretches, loose = node.replaced or usual, [], list[int]()
    for item in as_list(node):
        if isinstance(item, Items):
            stretches += _stretches(world, item, usual)
            continue
        text = as_scalar(item, "a cell, a run of cells such as `t1..t40`, or a list of them").text
        if text == "usual" and usual:
            *earlier, last = _stretches(world, unwrapped(usual, "is")) or [[]]
            stretches += earlier
            loose += last
        else:
            names = run_names(text.replace(" ", ""), item.span) if ".." in text else [text]
            loose += [_cell(world, name, item.span) for name in names]
    return [*stretches, loose] if loose else stretches


def _grid_cells(scope: Scope, entry: Entry) -> tuple[int, int]:
    world, board = scope.world, scope.world.board
    block = as_block(entry.value, "a grid").allow(GRID_KEYS, "a grid")
    why = f"A grid's columns are named `a` to `z`, so it may have {len(ascii_lowercase)} at most."
    columns = scope.fixed_number(parser.expression(block.need("columns", entry.key)), 1, len(ascii_lowercase), why)
    most = limits.CELLS // columns
    why = f"A board may have {limits.CELLS:,} cells at most, which is {most:,} rows of {columns}."
    rows = scope.fixed_number(parser.expression(block.need("rows", entry.key)), 1, most, why)
    if columns > ascii_lowercase.index("p") and "p1" in world.names and world.names["p1"].what == "a seat":
        message = "A grid this wide has a cell `p1`, so name the seats: `seats: {2: [black, white]}`."
        raise fault("duplicate-name", world.names["p1"].span, message)
    for row in range(rows):
        for column in range(columns):
            board.squares[_cell(world, f"{ascii_lowercase[column]}{row + 1}", entry.key.span)] = column, row
    board.grid, board.sides = tuple(board.squares), sides_of(_directions(block))
    for beside in section(block, "outside"):
        match = re.fullmatch(r"(\S+) of (\S+)", as_scalar(beside.value, "a place such as `south of c1`").text)
        names = {world.things[cell].name: square for cell, square in board.squares.items()}
        if not match or match[1] not in COMPASS or match[2] not in names:
            raise fault("syntax", beside.value.span, "I expected a direction and a cell of the grid: `south of c1`.")
        (east, north), (column, row) = COMPASS[match[1]], names[match[2]]
        if (column + east, row + north) in board.squares.values() or beside.key.text in names:
            raise fault("duplicate-name", beside.value.span, f"There is a cell {match[0]} already.")
        board.squares[_cell(world, beside.key.text, beside.key.span)] = column + east, row + north
    return columns, rows


def _grid_ways(world: World, block: Block, columns: int, rows: int) -> None:
    board = world.board
    at = {square: cell for cell, square in board.squares.items()}
    for name, (east, north) in COMPASS.items():
        pairs = [(cell, at[x + east, y + north]) for (x, y), cell in at.items() if (x + east, y + north) in at]
        board.compass[name] = board.add_way(name, pairs)
    board.rows = tuple(board.add_way(str(y + 1), [[at[x, y] for x in range(columns)]]) for y in range(rows))
    board.columns = tuple(board.add_way(ascii_lowercase[x], [[at[x, y] for y in range(rows)]]) for x in range(columns))
    outwards = COMPASS if board.sides == SQUARE_SIDES else board.sides
    board.between.half_steps = {board.compass[name]: COMPASS[name] for name in outwards}
    board.directions = tuple(board.compass[name] for name in _directions(block))
    board.drawn += board.directions


def _directions(block: Block) -> list[str]:
    directions = [as_scalar(item, "a direction") for item in as_list(block.get("directions"))]
    for word in directions:
        if word.text not in COMPASS:
            raise unknown("unknown-name", word.span, word.text, f"`{word.text}` is not a direction.", COMPASS)
    return list(dict.fromkeys([word.text for word in directions] or COMPASS))


def audience(block: Block, default: Audience) -> Audience:
    return Audience(choice(block, "seen-by", (default, *(other for other in Audience if other is not default))))
