"""Takes back a move that was only tried, and remembers how earlier turns began."""

from patamat.dsl import limits
from patamat.interpreter.abi.layout import SIEVE_SLOTS
from patamat.interpreter.kernel.prelude import game, inline, ir, mem


def undo_to(length: int) -> None:
    """Puts back all that was logged since the log had this length."""
    at = game.undo_log + mem[game.undo_length]
    while at > game.undo_log + length:
        at -= 2
        mem[mem[at]] = mem[at + 1]
    mem[game.undo_length] = length


@inline
def sieve_of(earlier: int, key: int) -> int:
    """The slot with the key's bit. It is set when the key is first remembered, and in the next slot later on."""
    return earlier + 1 + limits.REMEMBERED_TURNS + 2 * (key >> 6 & SIEVE_SLOTS - 1)


def remember(earlier: int, key: int) -> None:
    """`earlier` has a count of turns, a ring of their keys, and the sieves."""
    mem[earlier + 1 + mem[earlier] % limits.REMEMBERED_TURNS] = key
    mem[earlier] += 1
    sieve = sieve_of(earlier, key)
    mem[sieve + 1] = ir.unsigned(mem[sieve + 1]) | mem[sieve] & 1 << (key & 63)
    mem[sieve] = ir.unsigned(mem[sieve]) | 1 << (key & 63)


def times_remembered(earlier: int, key: int) -> int:
    sieve = sieve_of(earlier, key)
    if not mem[sieve] & 1 << (key & 63):
        return 0
    if not mem[sieve + 1] & 1 << (key & 63) and mem[earlier + 1 + (mem[earlier] - 1) % limits.REMEMBERED_TURNS] == key:
        return 1
    times = 0
    for at in range(earlier + 1, earlier + 1 + min(mem[earlier], limits.REMEMBERED_TURNS)):
        times += mem[at] == key
    return times
