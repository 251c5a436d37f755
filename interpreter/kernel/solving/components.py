"""Finds the strongly connected components, by Pearce's form of Tarjan's search, and with them the dead ends.

The order that it leaves has each component in one stretch, after all that it leads to. While it runs, a node's
`VALUE` is the lowest visit that it leads back to, its `DISTANCE` its next edge, and its `MASS` its caller.
"""

from patamat.interpreter.kernel.prelude import inline, mem
from patamat.interpreter.kernel.solving import graph as g

_DONE = 1 << 60
_REACHED = g.CAN_END | g.CAN_DECIDE


@inline
def edges_end(node: int) -> int:
    return mem[node + g.NODE_SLOTS + g.FIRST_EDGE]


def visit(sheet: int, node: int, caller: int) -> None:
    mem[sheet + g.VISITS] += 1
    mem[node + g.VALUE] = mem[sheet + g.VISITS]
    mem[node + g.DISTANCE] = mem[node + g.FIRST_EDGE]
    mem[node + g.MASS] = caller
    mem[node + g.FACTS] |= g.CLOSES
    mem[sheet + g.CURRENT] = node


def begin_components(sheet: int) -> None:
    """`BEGIN` is the top of the stack of nodes that wait for their component, and `END` that of the order."""
    mem[sheet + g.BEGIN] = mem[sheet + g.WAITING]
    mem[sheet + g.END] = mem[sheet + g.ORDER]
    mem[sheet + g.VISITS] = 0
    mem[sheet + g.DEAD_END] = _DONE
    mem[sheet + g.STANDSTILL] = _DONE
    visit(sheet, mem[sheet + g.NODES], 0)


def close_component(sheet: int, root: int) -> None:
    top = mem[sheet + g.BEGIN]
    bottom = top
    while bottom > mem[sheet + g.WAITING] and mem[mem[bottom - 1] + g.VALUE] >= mem[root + g.VALUE]:
        bottom -= 1
    reached = mem[root + g.FACTS] & _REACHED
    for at in range(bottom, top):
        node = mem[at]
        mem[node + g.VALUE] = _DONE
        mem[node + g.FACTS] |= reached
        mem[mem[sheet + g.END]] = node
        mem[sheet + g.END] += 1
        if not reached & g.CAN_END:
            mem[sheet + g.DEAD_END] = min(mem[sheet + g.DEAD_END], node)
        if not reached:
            mem[sheet + g.STANDSTILL] = min(mem[sheet + g.STANDSTILL], node)
    mem[sheet + g.BEGIN] = bottom


def find_components(sheet: int, steps: int) -> int:
    """Tells whether there is more to do."""
    while steps > 0 and mem[sheet + g.CURRENT]:
        steps -= 1
        node = mem[sheet + g.CURRENT]
        edge = mem[node + g.DISTANCE]
        if edge == edges_end(node):
            mem[mem[sheet + g.BEGIN]] = node
            mem[sheet + g.BEGIN] += 1
            if mem[node + g.FACTS] & g.CLOSES:
                close_component(sheet, node)
            mem[sheet + g.CURRENT] = mem[node + g.MASS]
            continue
        target = mem[edge] >> g.LOW_BITS
        if not mem[target + g.VALUE]:
            visit(sheet, target, node)
            continue
        mem[node + g.DISTANCE] = edge + 1
        mem[node + g.FACTS] |= mem[target + g.FACTS] & _REACHED
        if mem[target + g.VALUE] < mem[node + g.VALUE]:
            mem[node + g.VALUE] = mem[target + g.VALUE]
            mem[node + g.FACTS] &= ~g.CLOSES
    return mem[sheet + g.CURRENT]
