"""The fast executor: the IR as a WebAssembly module, run by wasmtime. The browser page runs the same module."""

import ctypes
import struct
import sys
from array import array
from collections.abc import Callable, Sequence
from functools import cache
from typing import NoReturn

import wasmtime
from wasmtime import _ffi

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


#: `Func.__call__` converts and checks each value at each call, which takes far longer than most moves do. This is the
#: C API's call that does neither. Indexing gives a handle of our own, whose arguments ctypes need not convert either.
_call_unchecked = _ffi.dll["wasmtime_func_call_unchecked"]
_call_unchecked.restype = ctypes.c_void_p
_VALUE = f"q{ctypes.sizeof(_ffi.wasmtime_val_raw_t) - 8}x"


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
    """Only one thread at a time may use it."""

    def __init__(self, program: Program, module: wasmtime.Module) -> None:
        self._store = _Store(_engine())
        try:
            self._exports = wasmtime.Instance(self._store, module, []).exports(self._store)
        except wasmtime.WasmtimeError as error:  # a module that imports nothing can only lack its memory
            raise MemoryError from error
        self._parameters = {each.name: each.parameters for each in program.functions if each.name in program.exports}
        self._functions: dict[str, Callable[..., int]] = {}
        self._error_address, self.size = program.error_address, program.slots
        memory = self._exports["memory"]
        assert isinstance(memory, wasmtime.Memory)
        # The memory never grows, so these views of it stay valid for as long as the store, which they keep alive.
        raw = (ctypes.c_char * (8 * program.slots)).from_address(
            ctypes.addressof(memory.data_ptr(self._store).contents)
        )
        raw.store = self._store  # type: ignore[attr-defined]
        self._bytes = memoryview(raw).cast("B")
        self._slots = self._bytes.cast("q")
        self.slot: Callable[[int], int] = self._slots.__getitem__

    def function(self, name: str) -> Callable[..., int]:
        if name not in self._functions:
            self._functions[name] = self._prepared(name)
        return self._functions[name]

    def _prepared(self, name: str) -> Callable[..., int]:
        """The unchecked call is sound because each function of the IR takes and gives only i64, and `pack` refuses
        any other number of arguments than the function has."""
        export, count = self._exports[name], self._parameters[name]
        assert isinstance(export, wasmtime.Func)
        values = (_ffi.wasmtime_val_raw_t * max(count, 1))()  # the result takes the first argument's place
        pack, result = struct.Struct(_VALUE * count).pack_into, memoryview(values).cast("B").cast("q")
        trap, slots, error_address = ctypes.c_void_p(), self._slots, self._error_address
        given = (
            ctypes.byref(self._store._context().contents),
            ctypes.byref(export._func),
            ctypes.byref(values),
            ctypes.c_size_t.from_param(len(values)),
            ctypes.byref(trap),
        )

        def call(*arguments: int) -> int:
            pack(result, 0, *arguments)
            trap.value = None
            if (error := _call_unchecked(*given)) or trap:
                _raise(error, trap, slots[error_address])
            return result[0]

        return call

    def call(self, name: str, *arguments: int) -> int:
        return (self._functions.get(name) or self.function(name))(*arguments)

    def read(self, address: int, count: int) -> list[int]:
        return self._slots[address : address + count].tolist()

    def block(self, address: int, count: int) -> "array[int]":
        slots = array("q")
        slots.frombytes(self._bytes[8 * address : 8 * (address + count)])
        return slots

    def window(self, address: int, count: int) -> memoryview:
        return self._slots[address : address + count]

    def write(self, address: int, slots: Sequence[int]) -> None:
        self._slots[address : address + len(slots)] = slots if type(slots) is array else array("q", slots)


def _raise(error: int | None, trap: ctypes.c_void_p, site: int) -> NoReturn:
    if error:
        raise wasmtime.WasmtimeError._from_ptr(ctypes.cast(error, ctypes.POINTER(_ffi.wasmtime_error_t)))
    found = wasmtime.Trap._from_ptr(ctypes.cast(trap.value or 0, ctypes.POINTER(_ffi.wasm_trap_t)))
    raise Failure(site) if found.trap_code is wasmtime.TrapCode.UNREACHABLE else found
