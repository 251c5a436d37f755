"""Tiles that turn: pieces and cards with `sides`. The game keeps a variable `facing` for them."""

from patamat.dsl.checker.declare.items import Family
from patamat.dsl.checker.scope import Scope
from patamat.dsl.diagnostics import fault
from patamat.dsl.model.symbols import Row, Variable
from patamat.dsl.model.types import one_of
from patamat.dsl.wording import listed


def declare_tiles(scope: Scope, families: list[Family]) -> None:
    world, board = scope.world, scope.world.board
    sided = [(family, entry) for family in families if (entry := family.block.entry("sides"))]
    for family, entry in sided:
        if not board.sides:
            raise fault(
                "missing-key", entry.key.span, "`sides` face the directions of a `grid`, and this game has none."
            )
        for tile in world.families[family.key.text]:
            sides = world.tiles[tile] = world.attributes["sides"].rows[tile,]
            if len(sides) != len(board.sides):
                message = f"On this grid a tile has {len(board.sides)} sides: {listed(board.sides, 'and')}."
                raise fault("wrong-shape", entry.value.span, f"{message} `{world.things[tile].name}` has {len(sides)}.")
    if sided:
        ways, span = [board.compass[side] for side in board.sides], sided[0][1].key.span
        begins: dict[int, Row] = dict.fromkeys(world.tiles, (ways[0],))
        facing = world.variables["facing"] = Variable("facing", span, one_of(ways), tuple(begins), begins=begins)
        world.declare(facing.name, span, "a variable of tiles", facing, may_be_hidden=True)
