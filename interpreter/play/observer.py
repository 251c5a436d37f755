"""Asks the kernel what a seat sees, and puts names to the records that it answers with."""

from collections.abc import Callable, Sequence
from typing import Any

from patamat.interpreter.abi.records import ABSENT, KINDS, NULL, RECORD_SLOTS
from patamat.interpreter.compiler import Compiled, Engine
from patamat.interpreter.ir.nodes import Mode
from patamat.interpreter.kernel import observing
from patamat.interpreter.play import views
from patamat.interpreter.runner import Caller, Position

#: Its kind is under the key `event`.
Record = dict[str, Any]


class Observer:
    """Seats count from 1, and 0 is the onlooker. It has a small machine of its own, which play need not wait for."""

    def __init__(self, compiled: Compiled, engine: Engine) -> None:
        self._caller = Caller(compiled, engine, Mode.FAST, observing.ENTRY_POINTS)
        layout = self._layout = compiled.layout
        self._last_view: tuple[list[int], dict[str, Any]] = [], {}
        names = layout.legend.names
        readers: dict[str, Callable[[int], Any]] = {
            "number": int,
            "truth": bool,
            "move": compiled.spellings.text,
            "seats": lambda bits: [names["name"][seat] for seat in layout.world.seats if bits >> seat & 1],
            **{type: texts.__getitem__ for type, texts in names.items()},
        }
        self._kinds = [
            (kind, [(slot, key, readers[type]) for slot, (key, type) in enumerate(fields, 1)])
            for kind, fields in KINDS.items()
        ]

    def view(self, position: Position, seat: int) -> dict[str, Any]:
        return views.assembled(self._layout, seat, self.view_records(position, seat))

    def shared_view(self, position: Position, seat: int) -> dict[str, Any]:
        """As `view`, but not to be changed: seats for which the kernel writes the same records share its parts."""
        layout, (last_slots, view) = self._layout, self._last_view
        slots = self._written("write_view", seat, {0: position.slots[: layout.journal]})
        if slots != last_slots:
            view = views.assembled(layout, seat, self._decoded(slots))
            self._last_view = slots, view
        return view | {"seat": layout.world.things[seat].name if seat else None}

    def view_records(self, position: Position, seat: int) -> list[Record]:
        return self._ask("write_view", seat, {0: position.slots[: self._layout.journal]})

    def events(self, trace: Sequence[int], seat: int) -> list[Record]:
        """Of the traces of one or more whole moves, which must fit the kernel's trace together."""
        return self._ask("write_events", seat, {self._layout.trace_length: [len(trace)], self._layout.trace: trace})

    def choices(self, position: Position, seat: int) -> list[str]:
        layout, numbers = self._layout, [offer.number for offer in position.offers.values()]
        given = {0: position.slots, layout.offers: [len(numbers)], layout.offer_numbers: numbers}
        return [record["move"] for record in self._ask("write_choices", seat, given)]

    def _ask(self, entry_point: str, seat: int, given: dict[int, Sequence[int]]) -> list[Record]:
        return self._decoded(self._written(entry_point, seat, given))

    def _written(self, entry_point: str, seat: int, given: dict[int, Sequence[int]]) -> list[int]:
        caller = self._caller
        with caller.lock:
            for address, slots in given.items():
                caller.machine.write(address, slots)
            return caller.machine.read(self._layout.records, RECORD_SLOTS * caller.call(entry_point, seat))

    def _decoded(self, slots: list[int]) -> list[Record]:
        records = []
        for at in range(0, len(slots), RECORD_SLOTS):
            kind, fields = self._kinds[slots[at]]
            record: Record = {"event": kind}
            for slot, key, read in fields:
                if (value := slots[at + slot]) != ABSENT:
                    record[key] = None if value == NULL else read(value)
            records.append(record)
        return records
