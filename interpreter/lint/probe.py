"""Plays one game at a time inside the WebAssembly module, and says how it went."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.diagnostics import Diagnostic, Origin, RulesError
from patamat.dsl.model.types import Sort
from patamat.interpreter.compiler import Compiled
from patamat.interpreter.host import Slicer
from patamat.interpreter.ir.nodes import Mode
from patamat.interpreter.kernel import probing as pad
from patamat.interpreter.kernel.translate import KernelFunction
from patamat.interpreter.lower.packing import Packing
from patamat.interpreter.runner import Runner
from patamat.interpreter.solve import graph

LONGEST_GAME = 20_000
#: So many moves of chance in a row, with no decision and no change, count as a position where nobody can ever move.
STANDSTILL = 50_000
_SUSPICIOUS = 500  # such moves, after which it is worth waiting for the rest
_MOST_EFFORT = 12_000_000  # for one game
NEVER = 1 << 60


class Ending(Enum):
    OVER = auto()
    UNFINISHED = auto()
    STANDSTILL = auto()
    ERROR = auto()
    TWO_EFFECTS = auto()


@dataclass(frozen=True)
class Played:
    ending: Ending
    length: int
    signature: int
    error: Diagnostic | None = None
    #: The number of the move that has two effects.
    twin: int = pad.NO_TWINS
    #: If the error came from a claim: its number from 1, and the seat that it was said for.
    claim: int = 0
    claimant: int = 0


class Probe:
    def __init__(self, checked: CheckedGame, room: graph.Room | None = None) -> None:
        """With a room, a `Graph` can be made on its runner."""
        self.checked = checked
        compiled = self.compiled = Compiled(checked)
        layout = self.layout = compiled.layout
        self._pad = layout.reserve(pad.PAD_SLOTS)
        rows, lasting = self._variable_rows()
        items = range(layout.first_item, layout.items_end)
        tables = [
            layout.table(self._alike(items)) - layout.first_item,
            layout.array(items),
            layout.table(slot for row in rows for slot in row),
            layout.reserve(layout.state_slots),
        ]
        exports: list[KernelFunction] = [pad.begin_probe, pad.probe, pad.follow_script, pad.forget_failed_thought]
        exports += graph.ENTRY_POINTS if room else ()
        self.runner = Runner(compiled, "wasm", Mode.COUNT, exports, room.spare(layout) if room else 0)
        self.runner.machine.write(self._pad, [*tables, len(rows), lasting])
        self.runner.machine.write(self._pad + pad.DECISIONS, [compiled.spellings.decisions])
        self.compares_twins, self._slicer = True, Slicer()

    def _alike(self, items: range) -> list[int]:
        world, first = self.checked.world, dict[object, int]()

        def nature(item: int) -> object:
            thing = world.things[item]
            return thing.name, thing.family, thing.owner, *(t.rows.get((item,)) for t in world.attributes.values())

        return [first.setdefault(nature(item), item) for item in items]

    def _variable_rows(self) -> tuple[list[list[int]], int]:
        lasting: list[list[int]] = []
        passing: list[list[int]] = []
        for variable, address in self.layout.variables.items():
            holds, salt = variable.holds, zlib.crc32(variable.name.encode())
            for owner in (0,) if variable.owners is None else variable.owners:
                row = [address + owner * (holds + 1), holds, owner, int(variable.type.sort is Sort.THING), salt]
                (lasting if variable.declared and not variable.lasts_a_turn else passing).append(row)
        return lasting + passing, len(lasting)

    def register(self, place: int) -> int:
        return self.runner.slot(self._pad + place)

    @property
    def effort(self) -> int:
        return self.register(pad.EFFORT) + self.register(pad.TWIN_EFFORT)

    def moves(self) -> list[int]:
        """The numbers of the last game's moves."""
        return self.runner.machine.read(self._pad + pad.LOG, min(self.register(pad.MADE), pad.LOG_SIZE))

    def winners(self) -> list[int]:
        return [seat for seat in self.checked.world.seats if self.runner.slot(self.layout.rank + seat) == 1]

    def fired(self) -> set[tuple[str, str]]:
        counts = self.runner.machine.read(self.compiled.counts, self.compiled.counted_sites)
        sites = zip(self.compiled.sites, counts, strict=False)
        return {(site.origin.kind, site.origin.name) for site, count in sites if count and site.origin}

    def twins(self) -> list[Origin]:
        """The moves that the last two effects belong to. A payload does not say its menu, so the spelling has to."""
        number, payloads = self.register(pad.TWIN_NUMBER), [self.register(pad.TWIN_A), self.register(pad.TWIN_B)]
        for menu in self.checked.menus():
            indexes = [payload % (1 << Packing(menu).move.bits) for payload in payloads]
            moves = [menu.moves[index] for index in indexes if index < len(menu.moves)]
            shapes = [self.compiled.spellings.shape_of[move.spelling] for move in moves]
            if len(moves) == 2 and all(0 <= number - shape.first < shape.size for shape in shapes):
                return [move.origin for move in moves]
        raise AssertionError("a move was offered that no menu has")

    def play(self, stream: int, bot_from: int) -> Played:
        played = self.replay((), pad.ANY_TWINS if self.compares_twins else pad.NO_TWINS, stream, LONGEST_GAME, bot_from)
        if played.ending is Ending.ERROR and self.register(pad.COMPARING):
            # With all their twins, the moves on offer can be more than the game itself ever has room for.
            self.compares_twins = False
            return self.play(stream, bot_from)
        return played

    def replay(
        self, script: Sequence[int], twins: int = pad.NO_TWINS, stream: int = 0, more: int = 0, bot_from: int = NEVER
    ) -> Played:
        """Follows the script as far as it is legal, and then plays up to `more` moves on."""
        machine, call = self.runner.machine, self.runner.call
        machine.write(self._pad + pad.SCRIPT, script)
        machine.write(self._pad + pad.TWINS_OF, [twins])
        try:
            call("begin_probe", self._pad, stream)
            outcome = call("follow_script", self._pad, len(script))
            if more and outcome == pad.GOING_ON:
                outcome = self._play_on(more, bot_from)
                if outcome == pad.GOING_ON and self.quiet_moves >= max(more // 4, _SUSPICIOUS):
                    outcome = self._play_on(STANDSTILL, bot_from)
        except RulesError as error:
            return self.failure(error)
        length, signature = self.register(pad.MADE), self.register(pad.SIGNATURE)
        if outcome == pad.TWO_EFFECTS:
            return Played(Ending.TWO_EFFECTS, length, signature, twin=self.register(pad.TWIN_NUMBER))
        unfinished = Ending.STANDSTILL if self.quiet_moves >= STANDSTILL else Ending.UNFINISHED
        return Played(Ending.OVER if outcome == pad.OVER else unfinished, length, signature)

    def failure(self, error: RulesError) -> Played:
        """Of the call that has just raised this."""
        played, layout = Played(Ending.ERROR, self.register(pad.MADE), 0, error.diagnostics[0]), self.layout
        if not layout.has_claims:
            return played
        claim, claimant = self.runner.slot(layout.claim), self.runner.slot(layout.claimant)
        self.runner.machine.write(layout.claim, [0])
        return replace(played, claim=claim, claimant=claimant)

    def let_be(self, claim: int) -> None:
        self.runner.machine.write(self.layout.is_claim_off + claim - 1, [1])

    def test_only(self, claim: int) -> None:
        """With 0, none is tested."""
        flags = [int(number != claim) for number, _ in enumerate(self.checked.claims, 1)]
        self.runner.machine.write(self.layout.is_claim_off, flags)

    @property
    def quiet_moves(self) -> int:
        return self.register(pad.MADE) - self.register(pad.LAST_EVENT)

    def _play_on(self, moves: int, bot_from: int) -> int:
        last_move, last_effort = self.register(pad.MADE) + moves, self.register(pad.EFFORT) + _MOST_EFFORT
        outcome = pad.GOING_ON

        def goes_on() -> bool:
            has_room = self.register(pad.MADE) < last_move and self.register(pad.EFFORT) < last_effort
            return outcome == pad.GOING_ON and has_room

        def spend(effort: int) -> bool:
            nonlocal outcome
            until = min(self.register(pad.EFFORT) + effort, last_effort)
            outcome = self.runner.call("probe", self._pad, last_move, bot_from, until)
            return goes_on()

        while goes_on():
            try:
                self._slicer.run(spend)
            except RulesError:
                if not self.runner.slot(self.layout.thinking):
                    raise
                self.runner.call("forget_failed_thought", self._pad)
        return outcome
