"""Works out perfect play for one side or two, and leaves a weight only on the best moves.

A node's `VALUE` is for the first seat's side: `WON` if it surely wins, 0 if it surely loses, and `EVEN` for a draw or
for play that never ends. The components are taken from the end of the game back. In each, the values rise from 0
until they settle. That alone would count endless play as lost, so then each value is raised to the level, up to
`EVEN`, at which the first side can hold the game for ever. The two take turns until neither changes anything.

A move that keeps the value may still go round in a circle. So a node's `DISTANCE` counts the moves to the end, if
chance helps, whoever is behind drags the game out, and all others hurry. The best moves are those that count it down.
"""

from patamat.interpreter.kernel.prelude import game, inline, mem
from patamat.interpreter.kernel.solving import graph as g
from patamat.interpreter.kernel.solving.components import edges_end

#: A sum of weights has 14 bits.
WON = 1 << 48
EVEN = WON >> 1
#: Values that are this near count as equal, since each mean is rounded down.
_NEAR = 1 << 10
_NEVER = 1 << 40
_SET_OUT, _RISE, _HOLD_ALL, _HOLD, _RAISE, _COUNT, _CHOOSE = range(7)


def begin_minimax(sheet: int) -> None:
    mem[sheet + g.END] = mem[sheet + g.ORDER]
    mem[sheet + g.PHASE] = _SET_OUT
    next_component(sheet)


def next_component(sheet: int) -> None:
    at = mem[sheet + g.END]
    mem[sheet + g.BEGIN] = at
    while not mem[mem[at] + g.FACTS] & g.CLOSES:
        at += 1
    mem[sheet + g.END] = at + 1


@inline
def is_first_side(facts: int) -> int:
    return mem[game.team + 1] >> (facts & g.ACTOR) & 1


@inline
def after(edge: int) -> int:
    return mem[edge] >> g.LOW_BITS


def set_out(node: int) -> None:
    facts = mem[node + g.FACTS]
    mem[node + g.VALUE] = 0
    mem[node + g.DISTANCE] = _NEVER
    if facts & g.OVER:
        has_won = facts >> g.FIRST_SHIFT & mem[game.team + 1]
        mem[node + g.VALUE] = EVEN if facts >> g.SIDES_SHIFT & 31 != 1 else WON if has_won else 0
        mem[node + g.MASS] = mem[node + g.VALUE]
        mem[node + g.DISTANCE] = 0


@inline
def best_of(node: int, field: int) -> int:
    """Chance counts as being against the first side."""
    sign = 1 if is_first_side(mem[node + g.FACTS]) else -1
    best = -WON
    for edge in range(mem[node + g.FIRST_EDGE], edges_end(node)):
        best = max(best, sign * mem[after(edge) + field])
    return sign * best


@inline
def worth(node: int) -> int:
    if mem[node + g.FACTS] & g.ACTOR:
        return best_of(node, g.VALUE)
    total = 0
    weights = 0
    for edge in range(mem[node + g.FIRST_EDGE], edges_end(node)):
        total += mem[after(edge) + g.VALUE] * (mem[edge] & g.LOW)
        weights += mem[edge] & g.LOW
    return total // weights


@inline
def keeps_value(node: int, edge: int) -> int:
    return not mem[node + g.FACTS] & g.ACTOR or -_NEAR <= mem[after(edge) + g.VALUE] - mem[node + g.VALUE] <= _NEAR


def distance_of(node: int) -> int:
    lead = mem[node + g.VALUE] - EVEN if is_first_side(mem[node + g.FACTS]) else EVEN - mem[node + g.VALUE]
    sign = 1 if mem[node + g.FACTS] & g.ACTOR and lead < -_NEAR else -1
    best = -_NEVER
    for edge in range(mem[node + g.FIRST_EDGE], edges_end(node)):
        if keeps_value(node, edge):
            best = max(best, sign * mem[after(edge) + g.DISTANCE])
    return min(sign * best + 1, _NEVER)


def keep_best_moves(node: int) -> None:
    if mem[node + g.DISTANCE] == _NEVER:
        mem[node + g.FACTS] &= ~g.CAN_END
    if mem[node + g.FACTS] & g.ACTOR:
        for edge in range(mem[node + g.FIRST_EDGE], edges_end(node)):
            is_on_time = min(mem[after(edge) + g.DISTANCE] + 1, _NEVER) == mem[node + g.DISTANCE]
            mem[edge] = after(edge) << g.LOW_BITS | (is_on_time and keeps_value(node, edge))


def sweep(sheet: int, phase: int) -> int:
    """Goes through the component once, and tells whether anything changed. `MASS` is the level that can be held."""
    changes = 0
    work = 0
    for at in range(mem[sheet + g.BEGIN], mem[sheet + g.END]):
        node = mem[at]
        work += 1 + edges_end(node) - mem[node + g.FIRST_EDGE]
        value = mem[node + g.VALUE]
        if phase == _SET_OUT:
            set_out(node)
        elif mem[node + g.FACTS] & g.OVER:
            continue
        elif phase == _RISE:
            mem[node + g.VALUE] = max(value, worth(node))
            changes |= mem[node + g.VALUE] - value
        elif phase == _HOLD_ALL:
            mem[node + g.MASS] = max(value, EVEN)
        elif phase == _HOLD:
            held = max(value, min(EVEN, best_of(node, g.MASS)))
            changes |= held != mem[node + g.MASS]
            mem[node + g.MASS] = held
        elif phase == _RAISE:
            mem[node + g.VALUE] = mem[node + g.MASS]
            changes |= mem[node + g.VALUE] - value
        elif phase == _COUNT:
            distance = distance_of(node)
            changes |= distance != mem[node + g.DISTANCE]
            mem[node + g.DISTANCE] = distance
        else:
            keep_best_moves(node)
    mem[sheet + g.EFFORT] += work
    return changes


def minimax(sheet: int, last_effort: int) -> int:
    """Tells whether there is more to do."""
    while mem[sheet + g.EFFORT] < last_effort:
        phase = mem[sheet + g.PHASE]
        if sweep(sheet, phase):
            mem[sheet + g.PHASE] = _RISE if phase == _RAISE else phase
        elif phase < _CHOOSE:
            mem[sheet + g.PHASE] = phase + 1
        elif mem[mem[sheet + g.END] - 1] == mem[sheet + g.NODES]:
            return 0
        else:
            mem[sheet + g.PHASE] = _SET_OUT
            next_component(sheet)
    return 1
