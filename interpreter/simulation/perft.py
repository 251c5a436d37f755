"""Counts the sequences of moves from the start, to compare a game with another program's."""

from functools import partial

from patamat.dsl import limits
from patamat.dsl.checked_game import CheckedGame
from patamat.interpreter.compiler import Compiled, Engine
from patamat.interpreter.host import Slicer
from patamat.interpreter.ir.nodes import Mode
from patamat.interpreter.kernel import perft as kernel
from patamat.interpreter.runner import Runner

_MOST_FRAME_SLOTS = 4_000_000


def perft(checked: CheckedGame, depth: int, engine: Engine = "wasm") -> list[int]:
    """How many sequences there are of exactly 1, 2, ... `depth` moves, chance's included and unweighted."""
    compiled = Compiled(checked)
    layout = compiled.layout
    room = min(depth * (kernel.PAYLOADS + limits.COLLECTION + layout.state_slots), _MOST_FRAME_SLOTS)
    sheet, frames = layout.reserve(kernel.COUNTS + depth), layout.reserve(room)
    runner = Runner(compiled, engine, Mode.FAST, [kernel.begin_perft, kernel.continue_perft])
    runner.machine.write(sheet + kernel.DEPTH, [depth, frames, frames + room])
    runner.call("start", 0)
    runner.call("begin_perft", sheet)
    slicer = Slicer()
    while slicer.run(partial(runner.call, "continue_perft", sheet)):
        pass
    return list(runner.machine.read(sheet + kernel.COUNTS, depth))
