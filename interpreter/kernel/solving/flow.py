"""Works out the chances of each result, where every move is made by its edge's weight.

The start gets a chance of 1, as a whole number of tiny units. A node hands its `MASS` on in whole shares and keeps
the remainder, so nothing is ever rounded: what has not arrived in the end bounds the error of every chance.
"""

from patamat.interpreter.kernel.prelude import game, mem
from patamat.interpreter.kernel.solving import graph as g
from patamat.interpreter.kernel.solving.components import edges_end

CERTAIN = 1 << 62
HALF_BITS = 31
_HALF = (1 << HALF_BITS) - 1


def begin_flow(sheet: int, nodes: int) -> None:
    for slot in range(g.MOVES_HIGH, g.LISTED):
        mem[sheet + slot] = 0
    for index in range(nodes):
        mem[mem[sheet + g.NODES] + index * g.NODE_SLOTS + g.MASS] = 0
    mem[mem[sheet + g.NODES] + g.MASS] = CERTAIN
    mem[sheet + g.BEGIN] = mem[sheet + g.ORDER] + nodes
    mem[sheet + g.END] = mem[sheet + g.BEGIN]


def arrive(sheet: int, facts: int, mass: int) -> None:
    if not facts & g.OVER:
        mem[sheet + g.ENDLESS] += mass
        return
    row = sheet + g.FIRSTS + (facts >> g.SIDES_SHIFT & 31)
    mem[row] += mass
    for seat in range(1, game.seats + 1):
        mem[row + seat * g.ROW] += mass * (facts >> (g.FIRST_SHIFT + seat) & 1)


def hand_on(sheet: int) -> int:
    """Goes through the component once, and tells whether anything moved."""
    has_moved = 0
    high = 0
    low = mem[sheet + g.MOVES_LOW]
    work = 0
    at = mem[sheet + g.END]
    while at > mem[sheet + g.BEGIN]:
        at -= 1
        node = mem[at]
        mass = mem[node + g.MASS]
        work += 1
        if not mass:
            continue
        if mem[node + g.FACTS] & (g.OVER | g.CAN_END) != g.CAN_END:
            arrive(sheet, mem[node + g.FACTS], mass)
            mem[node + g.MASS] = 0
            continue
        total = 0
        for edge in range(mem[node + g.FIRST_EDGE], edges_end(node)):
            total += mem[edge] & g.LOW
            work += 1
        if mass >= total:
            share = mass // total
            mem[node + g.MASS] = mass - share * total
            for edge in range(mem[node + g.FIRST_EDGE], edges_end(node)):
                mem[(mem[edge] >> g.LOW_BITS) + g.MASS] += share * (mem[edge] & g.LOW)
            high += share * total >> HALF_BITS
            low += share * total & _HALF
            has_moved = 1
    mem[sheet + g.MOVES_HIGH] += high + (low >> HALF_BITS)
    mem[sheet + g.MOVES_LOW] = low & _HALF
    mem[sheet + g.EFFORT] += work
    return has_moved


def flow(sheet: int, last_effort: int) -> int:
    """Takes the components from the start on, each until it has run dry. Tells whether there is more to do."""
    while mem[sheet + g.EFFORT] < last_effort:
        if not hand_on(sheet):
            at = mem[sheet + g.BEGIN]
            if at == mem[sheet + g.ORDER]:
                return 0
            mem[sheet + g.END] = at
            at -= 1
            while at > mem[sheet + g.ORDER] and not mem[mem[at - 1] + g.FACTS] & g.CLOSES:
                at -= 1
            mem[sheet + g.BEGIN] = at
    return 1
