"""The tables from which `kernel/keys.py` works a position's key out. They are laid out only when it is linked in."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.model.entities import ITEMS
from patamat.dsl.model.statements import Decision
from patamat.dsl.model.symbols import Variable
from patamat.dsl.model.values import Aspect
from patamat.interpreter.analysis.live_variables import LiveVariables
from patamat.interpreter.analysis.symmetry import Symmetry

#: A variable's row: its array's address, how many values it holds if it is a list, whether they may be items, and
#: the ids of its first owner and of the one after its last.
BASE, HOLDS, HAS_ITEMS, FIRST_OWNER, OWNERS_END, ROW_SLOTS = range(6)


class Memory(Protocol):
    checked: CheckedGame
    variables: dict[Variable, int]
    earlier: dict[Aspect, int]
    decisions: list[Decision]

    def registers(self, count: int) -> list[int]: ...
    def array(self, ids: Iterable[int], stride: int = 1) -> int: ...
    def table(self, slots: Iterable[int]) -> int: ...


class KeyTables:
    """A list is its length, and then its entries."""

    def __init__(self, memory: Memory) -> None:
        self._memory, world = memory, memory.checked.world
        symmetry, live = Symmetry(memory.checked), LiveVariables(memory.checked)
        #: By an item's id: a number that it shares with those that no rule tells from it.
        self.kind = memory.table(
            thing.id if thing.id in symmetry.told_apart else world.first_copy.get(thing.id, 0)
            for thing in world.things.all
        )
        #: By an item's id: room to sum up what the position says of it.
        self.traits = memory.array(world.first_copy)
        #: The places on which the order counts.
        self.ordered = memory.table([len(symmetry.ordered), *sorted(symmetry.ordered)])
        #: Where the earlier turns are remembered.
        self.earlier = memory.table([len(memory.earlier), *memory.earlier.values()])
        #: Whether fine keys are asked for; and whether a key was made of a position that needs one.
        self.is_fine, self.is_too_coarse = memory.registers(2)
        self.reads_knowledge = symmetry.reads_knowledge
        #: By the number of the decision, and at 0 for the end: a list of the rows of the variables that count.
        self.variables = memory.table(
            self._rows([variable for variable in memory.variables if variable in counting])
            for counting in (live.at_the_end, *map(live.at, memory.decisions))
        )

    def _rows(self, variables: Sequence[Variable]) -> int:
        memory, rows = self._memory, list[int]()
        for variable in variables:
            owners = (0,) if variable.owners is None else variable.owners
            has_items = bool(memory.checked.world.things.kinds(variable.type.things) & ITEMS)
            ends = min(owners, default=0), max(owners, default=-1) + 1
            rows += [memory.variables[variable], variable.holds, has_items, *ends]
        return memory.table([len(variables), *map(int, rows)])
