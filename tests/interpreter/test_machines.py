"""The calls into a machine, which wasmtime does not check, and the reads and writes of its memory."""

import gc
import struct
from array import array

import pytest

from patamat.interpreter.executors import python, wasm
from patamat.interpreter.executors.machine import Failure
from patamat.interpreter.ir.builder import Builder
from patamat.interpreter.ir.nodes import Program, load


def machine_of(engine):
    digits, stored = Builder("digits", 3), Builder("stored")
    first, second, third = digits.parameters
    digits.fail_if(third.eq(13), lambda: 77)
    functions = [digits.finish(first * 100 + second * 10 + third), stored.finish(load(5))]
    program = Program(functions, ["digits", "stored"], 16, {}, 0)
    if engine == "python":
        return python.PythonMachine(program, python.compile_source(program))
    return wasm.WasmMachine(program, wasm.compile_module(program))


@pytest.mark.parametrize("engine", ["wasm", "python"])
def test_calls_take_their_arguments_in_order_and_go_on_after_a_failure(engine):
    digits = machine_of(engine).function("digits")
    gc.collect()  # the function alone keeps its machine's memory
    assert [digits(1, 2, 3), digits(0, 0, -(2**63)), digits(0, 0, 2**63 - 1)] == [123, -(2**63), 2**63 - 1]
    with pytest.raises(Failure) as raised:
        digits(0, 0, 13)
    assert (raised.value.site, digits(4, 5, 6)) == (77, 456)
    for arguments in ((1, 2), (1, 2, 3, 4)):
        with pytest.raises((TypeError, struct.error)):
            digits(*arguments)


@pytest.mark.parametrize("engine", ["wasm", "python"])
def test_a_block_is_a_copy_that_can_be_written_back(engine):
    machine = machine_of(engine)
    machine.write(4, [7, -8])
    block = machine.block(4, 2)
    machine.write(4, [0, 0])
    assert (block, machine.call("stored")) == (array("q", [7, -8]), 0)
    machine.write(4, block)
    assert (machine.slot(5), machine.call("stored"), machine.window(4, 2).tolist()) == (-8, -8, [7, -8])
