"""A ring of states, each kept as the slots in which it differs from the start, and its whole stack.

A slot of the ring has up to three small differences, each a gap between addresses and a value. A negative one has
the address of any other difference, and its value follows. A 0 ends the state.
"""

from patamat.interpreter.kernel.prelude import game, inline, ir, mem
from patamat.interpreter.kernel.solving.graph import HEAD, QUEUE, QUEUE_END, START, TAIL

_VALUE_BITS, _BITS = 12, 20
_VALUES, _GAPS = 1 << _VALUE_BITS, 1 << (_BITS - _VALUE_BITS)


@inline
def longest_entry() -> int:
    return 2 * game.state_slots + 1


@inline
def wrapped(sheet: int, at: int) -> int:
    """No entry is cut in two by the end of the ring."""
    return mem[sheet + QUEUE] if at + longest_entry() > mem[sheet + QUEUE_END] else at


def has_room_for_state(sheet: int) -> int:
    gap = mem[sheet + HEAD] - mem[sheet + TAIL]
    return (gap if gap > 0 else gap + mem[sheet + QUEUE_END] - mem[sheet + QUEUE]) > 2 * longest_entry()


def enqueue_state(sheet: int) -> None:
    start = mem[sheet + START]
    at = mem[sheet + TAIL]
    packed = 0
    shift = 0
    last = -1
    for address in range(mem[game.stack_pointer]):
        value = mem[address]
        if address >= game.stack or value != mem[start + address]:
            is_small = 0 <= value < _VALUES and address - last < _GAPS
            if packed and (not is_small or shift == 3 * _BITS):
                mem[at] = packed
                at += 1
                packed = 0
                shift = 0
            if is_small:
                packed |= ((address - last) << _VALUE_BITS | value) << shift
                shift += _BITS
            else:
                mem[at] = -1 - address
                mem[at + 1] = value
                at += 2
            last = address
    mem[at] = packed
    at += packed != 0
    mem[at] = 0
    mem[sheet + TAIL] = wrapped(sheet, at + 1)


def dequeue_state(sheet: int) -> None:
    ir.copy(0, mem[sheet + START], game.stack)
    at = mem[sheet + HEAD]
    address = -1
    while mem[at]:
        packed = mem[at]
        at += 1
        if packed < 0:
            address = -1 - packed
            mem[address] = mem[at]
            at += 1
        while packed > 0:
            address += packed >> _VALUE_BITS & (_GAPS - 1)
            mem[address] = packed & (_VALUES - 1)
            packed >>= _BITS
    mem[sheet + HEAD] = wrapped(sheet, at + 1)
