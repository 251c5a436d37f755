"""The fast executor: the IR as a WebAssembly module, run by wasmtime. The browser page runs the same module."""

import ctypes
import sys
from array import array
from collections.abc import Callable, Sequence
from functools import cache
from types import SimpleNamespace
from typing import cast

import wasmtime

from patamat.interpreter.executors.machine import Failure
from patamat.interpreter.executors.wat import module_text
from patamat.interpreter.host import limits_address_space
from patamat.interpreter.ir.nodes import Program


class _LeftAtExit:
    """wasmtime's own clean-up complains aloud if it runs while Python shuts down."""

    def close(self, is_finalizing: Callable[[], bool] = sys.is_finalizing) -> None:
        if not is_finalizing():
            super().close()  # type: ignore[misc]


class _Engine(_LeftAtExit, wasmtime.Engine): ...


class _Module(_LeftAtExit, wasmtime.Module): ...


class _Store(_LeftAtExit, wasmtime.Store): ...


_I64 = wasmtime.ValType.i64()
_I64.close = lambda: None  # type: ignore[method-assign]  # it lasts as long as the process


@cache
def _engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    config.parallel_compilation = False  # a forked process would wait for ever for the compiler's threads
    config.memory_init_cow = False  # it would write each memory's image to a file, which `ulimit -f` counts
    if limits_address_space():
        # By default each machine reserves 4 GB of addresses, which spares its code the bounds checks.
        config.memory_reservation = config.memory_reservation_for_growth = config.memory_guard_size = 0
    return _Engine(config)


def module_bytes(program: Program) -> bytes:
    return bytes(wasmtime.wat2wasm(module_text(program)))


def compile_module(program: Program) -> wasmtime.Module:
    return _Module(_engine(), module_bytes(program))


class WasmMachine:
    def __init__(self, program: Program, module: wasmtime.Module) -> None:
        self._store = _Store(_engine())
        self._exports = wasmtime.Instance(self._store, module, []).exports(self._store)
        self._functions: dict[str, wasmtime.Func] = {}
        self._error_address = program.error_address
        memory = self._exports["memory"]
        assert isinstance(memory, wasmtime.Memory)
        # The memory never grows, so this view of it stays valid.
        raw = (ctypes.c_char * (8 * program.slots)).from_address(
            ctypes.addressof(memory.data_ptr(self._store).contents)
        )
        self._slots = memoryview(raw).cast("B").cast("q")

    def _function(self, name: str, parameters: int) -> wasmtime.Func:
        """wasmtime asks a function for its type at each call, which takes longer than most calls do."""
        function = self._functions[name] = cast(wasmtime.Func, self._exports[name])
        known = cast(wasmtime.FuncType, SimpleNamespace(params=[_I64] * parameters, results=[_I64]))
        function.type = lambda store: known  # type: ignore[method-assign]
        return function

    def call(self, name: str, *arguments: int) -> int:
        function = self._functions.get(name) or self._function(name, len(arguments))
        try:
            return int(function(self._store, *map(wasmtime.Val.i64, arguments)))
        except wasmtime.Trap as trap:
            if trap.trap_code is not wasmtime.TrapCode.UNREACHABLE:
                raise
            raise Failure(self._slots[self._error_address]) from None

    def read(self, address: int, count: int) -> list[int]:
        return self._slots[address : address + count].tolist()

    def write(self, address: int, slots: Sequence[int]) -> None:
        self._slots[address : address + len(slots)] = memoryview(array("q", slots))
