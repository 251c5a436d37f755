"""Takes back a move that was only tried, and remembers how earlier turns began."""

from patamat.dsl import limits
from patamat.interpreter.kernel.prelude import game, mem


def undo_to(length: int) -> None:
    """Puts back all that was logged since the log had this length."""
    at = game.undo_log + mem[game.undo_length]
    while at > game.undo_log + length:
        at -= 2
        mem[mem[at]] = mem[at + 1]
    mem[game.undo_length] = length


def remember(earlier: int, key: int) -> None:
    """`earlier` has a count of turns, and then a ring of their keys."""
    mem[earlier + 1 + mem[earlier] % limits.REMEMBERED_TURNS] = key
    mem[earlier] += 1


def times_remembered(earlier: int, key: int) -> int:
    times = 0
    for at in range(earlier + 1, earlier + 1 + min(mem[earlier], limits.REMEMBERED_TURNS)):
        times += mem[at] == key
    return times
