"""Walks every sequence of moves, depth first. Its stack is on a sheet, so it can stop at any move and go on later."""

from patamat.interpreter.kernel.play import play, restore_state, save_state
from patamat.interpreter.kernel.prelude import game, inline, ir, mem

#: A sheet's slots. The caller writes the first three; `TOP` and `END` bound the room for frames.
DEPTH, TOP, END, FRAME, LEVEL, COUNTS = range(6)
#: A frame's slots. The state follows the payloads.
PARENT, UNTRIED, STATE, PAYLOADS = range(4)


@inline
def count_moves_here(sheet: int) -> None:
    """Counts the moves on offer, and makes a frame for them unless they are the last of their sequences."""
    moves = mem[game.offers]
    level = mem[sheet + LEVEL]
    if not mem[game.over]:
        mem[sheet + COUNTS + level] += moves
        if level + 1 < mem[sheet + DEPTH]:
            frame = mem[sheet + TOP]
            state = frame + PAYLOADS + moves
            if state + mem[game.stack_pointer] > mem[sheet + END]:
                ir.fail("limit", "sequences of so many moves do not fit in memory")
            mem[frame + PARENT] = mem[sheet + FRAME]
            mem[frame + UNTRIED] = moves
            mem[frame + STATE] = state
            ir.copy(frame + PAYLOADS, game.offer_payloads, moves)
            save_state(state)
            mem[sheet + TOP] = state + mem[game.stack_pointer]
            mem[sheet + FRAME] = frame
            mem[sheet + LEVEL] = level + 1


def begin_perft(sheet: int) -> None:
    count_moves_here(sheet)


def continue_perft(sheet: int, budget: int) -> int:
    """Makes up to `budget` moves, and tells whether any are left."""
    while budget > 0 and mem[sheet + LEVEL]:
        frame = mem[sheet + FRAME]
        if mem[frame + UNTRIED]:
            mem[frame + UNTRIED] -= 1
            restore_state(mem[frame + STATE])
            play(mem[frame + PAYLOADS + mem[frame + UNTRIED]])
            count_moves_here(sheet)
            budget -= 1
        else:
            mem[sheet + TOP] = frame
            mem[sheet + FRAME] = mem[frame + PARENT]
            mem[sheet + LEVEL] -= 1
    return mem[sheet + LEVEL]
