"""The trace of what has happened since the last move."""

from patamat.interpreter.abi.debug_info import EVENT_SLOTS
from patamat.interpreter.kernel.prelude import game, ir, mem


def trace(site: int, a: int, b: int, c: int, d: int, e: int, f: int) -> None:
    if mem[game.thinking]:
        return
    at = game.trace + mem[game.trace_length]
    if at + EVENT_SLOTS > game.trace + game.trace_size:
        ir.fail("limit", "too much happens between two moves to be told")
    mem[at] = site
    mem[at + 1] = mem[game.cause]
    mem[at + 2] = a
    mem[at + 3] = b
    mem[at + 4] = c
    mem[at + 5] = d
    mem[at + 6] = e
    mem[at + 7] = f
    mem[game.trace_length] += EVENT_SLOTS
