"""The bots' part of a game's memory. It is laid out only when a bot is linked in."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Protocol

from patamat.dsl import limits
from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.model.entities import Audience, Kind
from patamat.dsl.model.statements import Transfer
from patamat.dsl.model.symbols import Variable
from patamat.dsl.model.types import Sort
from patamat.interpreter.abi.decks import backs

UNIT = 1 << 16  # stands for 1 in the search's fractions
_GUESSED_NUMBERS = 20  # of a secret number that has no bound


class Memory(Protocol):
    state_slots: int
    first_card: int
    items_end: int
    shape_ends: list[int]
    variables: dict[Variable, int]
    variable_seen: dict[Variable, int]

    def reserve(self, slots: int) -> int: ...
    def registers(self, count: int) -> list[int]: ...
    def array(self, ids: Iterable[int], stride: int = 1) -> int: ...
    def table(self, slots: Iterable[int]) -> int: ...


class Mind:
    """What a bot has in mind while it thinks. All of it is in memory, so that thinking can stop and go on."""

    node_slots, most_nodes, deepest, table_size = 8, 250_000, 256, 4_096

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        #: The game as it is, and as the bot's seat may imagine it.
        self.real, self.imagined = (memory.reserve(memory.state_slots) for _ in range(2))
        self.seat, self.bot, self.outer_random, self.outer_journalling = memory.registers(4)
        #: The numbers of the legal moves, ascending, their payloads in the imagined game, and the best so far.
        self.moves, self.payloads = (memory.reserve(limits.COLLECTION) for _ in range(2))
        self.move_count, self.best, self.best_worth, self.ties = memory.registers(4)
        #: The rounds that recall the past are counted up to 0.
        self.rounds_done, self.rounds, self.first_random = memory.registers(3)
        self.node_count, self.probes_finished, self.usual_gain, self.has_root_leads = memory.registers(4)
        #: How many of a round's moves were the bot's own before any other, and what they were worth for their own sake.
        self.opening_length, self.bonus, self.can_learn, self.lingering_before = memory.registers(4)
        #: The plan on trial, with its rounds so far and their sum; and the best plan's worth and first move.
        self.opening, self.plan = (memory.reserve(self.deepest) for _ in range(2))
        self.plan_length, self.trials, self.trial_total, self.plan_worth, self.plan_move = memory.registers(5)
        self.rewards, self.leads, self.root_leads = (memory.reserve(limits.SEATS + 1) for _ in range(3))

    @cached_property
    def shape_ends(self) -> int:
        return self._memory.table(self._memory.shape_ends)

    @cached_property
    def known_before(self) -> int:
        return self._memory.array(range(self._memory.first_card, self._memory.items_end))

    @cached_property
    def replayed(self) -> int:
        """A game in which the turn was played again."""
        return self._memory.reserve(self._memory.state_slots)

    @cached_property
    def nodes(self) -> int:
        return self._memory.reserve(self.node_slots * self.most_nodes)

    @cached_property
    def path(self) -> int:
        return self._memory.reserve(self.deepest + 1)

    @cached_property
    def widths(self) -> int:
        """For each node on the path, how many moves it has."""
        return self._memory.reserve(self.deepest + 1)

    @cached_property
    def tried(self) -> int:
        """For each offer, the node that stands for it."""
        return self._memory.reserve(limits.COLLECTION + 1)

    @cached_property
    def inverse_roots(self) -> int:
        return self._memory.table(round(UNIT / math.sqrt(max(n, 1))) for n in range(self.table_size))

    @cached_property
    def root_logs(self) -> int:
        """The root of the logarithm of 0 to 255, then of each multiple of 256."""
        counts = [*range(256), *range(256, 256 * self.table_size, 256)]
        return self._memory.table(round(UNIT * math.sqrt(math.log(max(n, 1)))) for n in counts)


class Secrets:
    """Tables of all that can be hidden in a game. Each is its number of rows, then the rows."""

    def __init__(self, memory: Memory, checked: CheckedGame) -> None:
        world = checked.world
        things, cards = world.things, world.things.of_kind(Kind.CARD)
        hidden = [piece for piece in things.of_kind(Kind.PIECE) if things[piece].seen_by is not Audience.EVERYONE]

        back = backs(checked)
        self.backs = len(set(back.values()))
        first_copies: dict[object, int] = {}
        alike = [first_copies.setdefault((things[card].name, things[card].family, back[card]), card) for card in cards]
        offset = cards[0] if cards else 0
        self.back = memory.table(back.values()) - offset
        self.first_copy = memory.table(alike) - offset
        #: Scratch: each card's new id, whether an id is taken, and the cards in their order.
        self.renamed, self.taken = memory.array(cards), memory.array(cards)
        self.order, self.keys, self.pool = (memory.reserve(len(cards)) for _ in range(3))
        self.before = memory.reserve(memory.state_slots)

        variables = list(world.variables.values())
        slots = [(v, owner, memory.variables[v] + owner * (v.holds + 1)) for v in variables for owner in owners_of(v)]
        #: Where a variable may hold a card: its address, whether it is a list, and a table of what it may hold.
        self.card_holders = rows(
            memory,
            (
                (at, bool(v.holds), rows(memory, zip(sorted(v.type.things))))
                for v, _, at in slots
                if v.type.things & set(cards)
            ),
        )
        #: What a card carries along: an array's address, its stride, and the run of ids that it covers.
        per_card = [v for v in variables if set(owners_of(v)) & set(cards)]
        arrays = [(v, memory.variables[v], v.holds + 1) for v in per_card]
        arrays += [(v, memory.variable_seen[v], 1) for v in per_card if v in memory.variable_seen]
        self.card_arrays = rows(
            memory, ((at, stride, min(owners_of(v)), max(owners_of(v)) + 1) for v, at, stride in arrays)
        )
        #: A secret variable: its address, that of who sees it, and a table of what it might hold.
        self.variables = rows(
            memory,
            (
                (at, memory.variable_seen[v] + owner, rows(memory, ((guess,) for guess in _guesses(v))))
                for v, owner, at in slots
                if v in memory.variable_seen
            ),
        )
        sends = [(each.items, each.places) for each in checked.statements() if isinstance(each, Transfer)]

        def cells_for(piece: int) -> list[tuple[int]]:
            places = {world.begins[piece]}.union(*(to.type.things for item, to in sends if piece in item.type.things))
            return [(place,) for place in sorted(places) if things[place].kind is Kind.CELL]

        #: A hidden piece, and a table of the cells where it might stand.
        self.pieces = rows(memory, ((piece, rows(memory, cells_for(piece))) for piece in hidden))


def rows(memory: Memory, found: Iterable[Sequence[int]]) -> int:
    """A table of their number, and then the rows."""
    found = list(found)
    return memory.table([len(found), *(slot for row in found for slot in row)])


def owners_of(variable: Variable) -> tuple[int, ...]:
    return (0,) if variable.owners is None else variable.owners


def _guesses(variable: Variable) -> Iterable[int]:
    """A secret list is imagined as empty."""
    type = variable.type
    if variable.holds or not type.size:
        return [0]
    if type.sort is Sort.NUMBER and type.size > limits.SPELT_NUMBER:
        low = min(max(type.low, 0), type.high)
        return range(low, min(low + _GUESSED_NUMBERS, type.high) + 1)
    return type.values()
