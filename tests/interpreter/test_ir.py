"""The IR's printer, validator and passes, and the executors on programs of their own."""

from dataclasses import replace

import pytest
from support import SHIPPED, game, write

import patamat
from patamat.interpreter.executors import python, wasm
from patamat.interpreter.ir.builder import Builder
from patamat.interpreter.ir.nodes import Instruction, Mode, Program, expr, instructions, load
from patamat.interpreter.ir.printer import show
from patamat.interpreter.ir.validator import problems
from patamat.interpreter.kernel import play
from patamat.interpreter.play.bots import ENTRY_POINTS


def program_of(function):
    return Program([function], [function.name], 8, {}, 0)


def total():
    b = Builder("total", 1)
    result = b.variable(0)
    with b.count(0, b.parameters[0]) as index:
        b.set(result, result + load((index + 1) * 2))
    return b.finish(result)


def test_the_printer():
    assert show(total()).split("\n") == [
        "function total(v0)",
        "  v1 = 0",
        "  v2 = 0",
        "  loop L1",
        "    if v0 <= v2",
        "      break L1",
        "    v1 = v1 + [(v2 * 2) + 2]",
        "    v2 = v2 + 1",
        "  return v1",
    ]


@pytest.mark.parametrize(
    ("instruction", "problem"),
    [
        (Instruction("break", number=9), "has no target"),
        (Instruction("set", (expr(1),), 40), "is no local"),
        (Instruction("call", name="nowhere"), "is unknown"),
        (Instruction("pause"), "is unknown"),
        (Instruction("set", (load(99),)), "out of memory"),
        (Instruction("set", (expr(2**70),)), "64 bits"),
    ],
)
def test_the_validator_finds_each_planted_fault(instruction, problem):
    function = total()
    assert problems(program_of(function)) == []
    (found,) = problems(program_of(replace(function, body=[instruction, *function.body])))
    assert problem in found


@pytest.mark.parametrize("name", SHIPPED)
def test_every_shipped_game_lowers_to_a_valid_program(name):
    assert problems(game(name)._compiled.program(Mode.WHY, [play.start, play.play, *ENTRY_POINTS])) == []


def test_a_note_is_compiled_as_nothing_a_count_or_a_trace():
    compiled = game("clovece")._compiled

    def compiled_as(mode):
        found = [i for function in compiled.program(mode, ["main"]).functions for i in instructions(function.body)]
        counts = range(compiled.counts, compiled.counts + compiled.counted_sites)
        counting = any(i.op == "store" and i.args[0].op == "const" and i.args[0].number in counts for i in found)
        return counting, any(i.name == "trace" for i in found)

    assert list(map(compiled_as, Mode))[:3] == [(False, False), (True, False), (True, True)]


def test_loops_nested_deeper_than_cpython_allows():
    b = Builder("deep", 1)
    rounds = b.variable(0)

    def nest(depth):
        with b.count(0, 2 if depth % 10 == 0 else 1):
            if depth:
                nest(depth - 1)
                return
            b.set(rounds, rounds + 1)
            with b.when(rounds.eq(b.parameters[0])):
                b.give(0 - rounds)
            b.leave_if(rounds.eq(20), outermost)

    with b.block() as outermost:
        nest(40)
    program = program_of(b.finish(rounds))
    machines = (
        python.PythonMachine(program, python.compile_source(program)),
        wasm.WasmMachine(program, wasm.compile_module(program)),
    )
    assert [[machine.call("deep", 7), machine.call("deep", 0)] for machine in machines] == [[-7, 20]] * 2


def test_no_text_of_the_author_enters_the_python_source(tmp_path):
    text = """
        patamat: 1
        seats: {2: [marker1, marker2]}
        turn:
          marker3: choose from moves
        moves:
          marker4: {do: marker5}
        actions:
          marker5: win
    """
    program = patamat.load(write(tmp_path, text))._compiled.program(Mode.WHY, [play.start, play.play])
    assert "def f_main" in python.source(program)
    assert "marker" not in python.source(program)
