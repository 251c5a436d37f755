"""Where everything is in a game's memory: first the state, with its stack last, then scratch space and tables."""

from collections.abc import Iterable
from functools import cached_property
from random import Random

from patamat.dsl import limits
from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.diagnostics import fault
from patamat.dsl.model.entities import Audience, Kind
from patamat.dsl.model.statements import Decision, ShowItem, ShowVariable
from patamat.dsl.model.symbols import Variable
from patamat.dsl.model.types import Sort
from patamat.dsl.model.values import row_of
from patamat.interpreter.abi.bot_memory import Mind, Secrets
from patamat.interpreter.abi.debug_info import Site
from patamat.interpreter.abi.features import Features
from patamat.interpreter.abi.key_tables import KeyTables
from patamat.interpreter.abi.recollection import Recollection
from patamat.interpreter.abi.records import RECORD_SLOTS, Legend
from patamat.interpreter.analysis.reads import variables_read
from patamat.interpreter.ir.undoing import SPARE_ENTRIES

NO_NUMBER = -(1 << 40)
MOST_SLOTS = 12_000_000
#: A slot of `variable_seen` has the seats that see the variable, and above them the one that does while it is hidden.
KEEPER_SHIFT = limits.SEATS + 1
SEEN_AND_KEPT = 1 + (1 << KEEPER_SHIFT)
SIEVE_SLOTS = 32
_MOST_CELLS_AS_BITS, _MOST_GROUPS = 384, 64
_MOST_SLOTS_TO_REPLAY = 100_000


def none_of(sort: Sort) -> int:
    return NO_NUMBER if sort is Sort.NUMBER else 0


def seat_set(seats: Iterable[int]) -> int:
    return sum(1 << seat for seat in set(seats))


class Layout:
    """An array's address is that of its entry 0, so it is indexed by a thing's id even where it begins later."""

    def __init__(self, checked: CheckedGame, bit_sets: bool) -> None:
        self.checked = checked
        world = self.world = checked.world
        things, self.span = world.things, checked.rules.root.span
        self.slots = 0
        self.sites = [Site("none", self.span)]
        self.data: dict[int, tuple[int, ...]] = {}
        #: For each shape of move, the number after its last.
        self.shape_ends: list[int] = []
        self._tables: dict[tuple[int, ...], int] = {}
        self.seats, self.everyone = len(world.seats), seat_set(world.seats)
        self.sides = len(set(world.teams.values()))
        #: Players who are all on one side, and could have won, come second to the game itself.
        self.can_be_lost = self.sides == 1 and checked.vocabulary.can_be_won
        places, pieces, cards = (
            things.of_kind(Kind.CELL, Kind.ZONE),
            things.of_kind(Kind.PIECE),
            things.of_kind(Kind.CARD),
        )
        items = pieces + cards
        self.first_place, self.places_end = _ends(places)
        self.first_item, self.items_end = _ends(items)
        self.first_card = cards[0] if cards else self.items_end
        self.has_cards = bool(cards)
        self.has_hidden_pieces = any(things[piece].seen_by is not Audience.EVERYONE for piece in pieces)
        self.has_score = "score" in checked.formulas
        self.has_progress = "progress" in checked.formulas or bool(checked.ranking)
        self.has_hidden_items = self.has_cards or self.has_hidden_pieces

        # The state.
        self.stack_pointer, self.turn, self.over, self.in_setup, self.depth, self.example = self.registers(6)
        #: Who is to move, or 0 for chance; and for whom the paused statement was said.
        self.actor, self.paused_for = self.registers(2)
        #: The statements that wait for a move, and which of them the game waits at, counting from 1.
        self.decisions: list[Decision] = []
        self.decision = self.reserve(1)
        #: How many players have a place from the top, and from the bottom; and the set of those with none.
        self.ranked_first, self.ranked_last, self.playing = self.registers(3)
        #: A count of all that has been done, to tell whether a rule did anything; and the part being carried out.
        self.changes, self.cause = self.registers(2)
        self.rank, self.again, self.miss = (self.array(world.seats) for _ in range(3))
        self.place, self.next, self.previous = (self.array(items) for _ in range(3))
        #: Each place keeps its pieces in one linked list, and its cards in another, `card_lists` slots further on.
        self.first, self.last = self.array(places), self.array(places)
        self.card_lists = self.array(places) - self.first if cards else 0
        self.array(places if cards else ())
        #: The cells with a piece on them, as bits: none, any, and then those of each family and owner.
        cells = len(world.board.cells)
        self.cells_end = self.first_place + cells
        self._groups: dict[tuple[str, int], set[int]] = {}
        for piece in pieces:
            self._groups.setdefault((things[piece].family, things[piece].owner), set()).add(piece)
        self.bit_slots = (
            -(-cells // 64)
            if bit_sets and cells <= _MOST_CELLS_AS_BITS and 0 < len(self._groups) <= _MOST_GROUPS
            else 0
        )
        self.no_bits, self.occupied = self.reserve(self.bit_slots), self.reserve(self.bit_slots)
        #: Where positions are compared, a group's bits are followed by the sum of its pieces' `standing_keys`.
        self.sums_keys = bool(self.bit_slots and checked.aspects)
        self._group_bits = {group: self.reserve(self.bit_slots + self.sums_keys) for group in self._groups}
        #: How many pieces stand on a cell that has an earlier one.
        self.crowding = self.reserve(bool(self.bit_slots))
        hidden = items if self.has_hidden_items else ()
        self.seen, self.known = self.array(hidden), self.array(hidden)
        self.variables = {variable: self._variable(variable) for variable in world.variables.values()}
        self.variable_seen = {
            variable: self.array(variable.owners or (0,))
            for variable in world.variables.values()
            if variable.seen_by is not Audience.EVERYONE
        }
        #: For each `times-stood`: a count of turns, a ring of the keys that they began with, and two sieves of those.
        self.earlier = {
            aspect: self.reserve(1 + limits.REMEMBERED_TURNS + 2 * SIEVE_SLOTS) for aspect in checked.aspects
        }
        #: It is 0 except while a move is tried. Being in the state, it is right again after an error in such a move.
        self.undo_length = self.reserve(bool(checked.trials))
        #: What follows, up to the stack, is no part of the position: see `kernel/journal.py`.
        self.journal = self.slots
        self.turn_start_slots = self.journal if self.has_secrets and self.journal <= _MOST_SLOTS_TO_REPLAY else 0
        self.lost_track, self.past_setup, self.journal_length = (self.reserve(self.has_secrets) for _ in range(3))
        self.journal_moves = self.reserve(self.most_in_journal * self.has_secrets)
        self.turn_start = self.reserve(self.turn_start_slots)
        self.stack = self.reserve(limits.STACK_WORDS)
        self.state_slots = self.slots

        # Scratch space, which a state does not carry.
        self.error, self.resuming, self.work, self.random = self.registers(4)
        #: How many more moves are made at random without pausing.
        self.auto = self.reserve(1)
        #: While it is not 0, the game will go on at random, so it pauses without looking for its moves.
        self.unlisted = self.reserve(1)
        #: What a paused game is told: the move's payload, or to offer its moves again.
        self.choice, self.redo = self.registers(2)
        #: While it is not 0, moves of one spelling are all offered, so that their effects can be compared.
        self.keep_twins = self.reserve(1)
        #: While it is not 0, a bot is trying moves on copies, and nothing is counted or traced.
        self.thinking = self.reserve(1)
        #: While it is not 0, the journal is kept. A module that traces always keeps it, except in a bot's thoughts.
        self.journalling = self.reserve(1)
        self.offers, self.trace_length = self.registers(2)
        self.candidates, self.offer_numbers, self.offer_weights, self.offer_payloads = (
            self.reserve(limits.COLLECTION + 1) for _ in range(4)
        )
        self.scores = self.reserve(self.seats)
        #: While a claim is tested: its number from 1, and the seat that `me` is. And for each, whether it is let be.
        self.has_claims = bool(checked.claims)
        self.claim, self.claimant = (self.reserve(self.has_claims) for _ in range(2))
        self.is_claim_off = self.reserve(len(checked.claims))
        #: The seats that must all see a thing for it to go into a record, and how many records there are.
        self.observer, self.record_count = self.registers(2)
        #: How often a piece has landed on each place, in the modes that count.
        self.landings = self.array(places)

    def reserve(self, slots: int) -> int:
        self.slots += slots
        if self.slots > MOST_SLOTS:
            raise fault("too-large", self.span, f"This game needs more than {MOST_SLOTS * 8 // 10**6} MB of memory.")
        return self.slots - slots

    def registers(self, count: int) -> list[int]:
        return [self.reserve(1) for _ in range(count)]

    def array(self, ids: Iterable[int], stride: int = 1) -> int:
        first, end = _ends(tuple(ids))
        return self.reserve((end - first) * stride) - first * stride

    def table(self, slots: Iterable[int]) -> int:
        slots = tuple(slots)
        if slots not in self._tables:
            self._tables[slots] = self.reserve(len(slots))
            self.data[self._tables[slots]] = slots
        return self._tables[slots]

    def _variable(self, variable: Variable) -> int:
        return self.array((0,) if variable.owners is None else variable.owners, variable.holds + 1)

    def initial(self, variable: Variable, owner: int) -> list[int]:
        """A list is its length, then its members."""
        row = variable.begins.get(owner, ())
        return [len(row), *row] if variable.holds else [row[0] if row else none_of(variable.type.sort)]

    def audience(self, seen_by: Audience, owner: int) -> int:
        return (
            self.everyone
            if seen_by is Audience.EVERYONE
            else seat_set([owner] if seen_by is Audience.OWNER and owner else [])
        )

    @cached_property
    def seen_by(self) -> int:
        """By id: who sees into a zone, or sees an item on a cell. A cell has -1."""
        things = self.world.things.all
        return self.table(
            -1 if thing.kind is Kind.CELL else self.audience(thing.seen_by, thing.owner) for thing in things
        )

    def groups_of(self, items: Iterable[int]) -> list[int] | None:
        """The addresses of the groups that these make up, if they are whole groups."""
        wanted = set(items)
        groups = [group for group, pieces in self._groups.items() if pieces <= wanted]
        if sum(len(self._groups[group]) for group in groups) < len(wanted):
            return None
        return [self._group_bits[group] for group in groups]

    def bits_of_pieces(self, items: Iterable[int]) -> list[int] | None:
        """The addresses of the bit sets that together tell where these stand, if there are such."""
        groups = self.groups_of(items)
        return [self.occupied] if groups and len(groups) == len(self._groups) else groups

    @cached_property
    def standing_keys(self) -> int:
        """By id: a random number for an item's kind, or for a place. That of a supply is 0, since an item has one."""
        world = self.world
        random, supplies = Random(0), set(world.supplies.values())
        numbers = [0 if thing.id in supplies else random.getrandbits(63) | 1 for thing in world.things.all]
        return self.table(numbers[world.first_copy.get(thing.id, thing.id)] for thing in world.things.all)

    @cached_property
    def group_bits(self) -> int:
        """By a piece's id: the address of its bit set."""
        return self.table(self._group_bits.get((thing.family, thing.owner), 0) for thing in self.world.things.all)

    @cached_property
    def owner(self) -> int:
        return self.table(thing.owner for thing in self.world.things.all)

    @cached_property
    def begins(self) -> int:
        return self.table(self.world.begins[item] for item in range(self.first_item, self.items_end)) - self.first_item

    @cached_property
    def team(self) -> int:
        return self.table([0, *(seat_set(self.world.teams[seat]) for seat in self.world.seats)])

    @cached_property
    def numbers_seen(self) -> int:
        """A hash table of move numbers: a generation, then (generation, number, index) entries."""
        return self.reserve(1 + 3 * self.hash_size)

    most_in_journal = 64
    hash_size = 1 << 14
    trace_size = 1 << 18

    @cached_property
    def trace(self) -> int:
        return self.reserve(self.trace_size)

    @cached_property
    def answer(self) -> int:
        """Where a question leaves its values."""
        return self.reserve(limits.COLLECTION)

    @cached_property
    def has_secrets(self) -> bool:
        """Whether the rules hide anything from anybody: a card, a piece, a variable, a roll or a move."""
        return self.has_hidden_items or self.has_private_secrets

    @cached_property
    def has_private_secrets(self) -> bool:
        """Whether one seat may see what another does not. Cards that lie face down for all are no such secret."""
        statements = list(self.checked.statements())
        return (
            any(thing.seen_by is Audience.OWNER for thing in self.world.things.all if self.has_hidden_items)
            or bool(self.variable_seen)
            or any(move.spelling.secret for menu in self.checked.menus() for move in menu.moves)
            or any(
                isinstance(each, ShowItem | ShowVariable) and set(row_of(each.viewers)) != set(self.world.seats)
                for each in statements
            )
        )

    @cached_property
    def legend(self) -> Legend:
        """It must not be asked for until the game is lowered."""
        return Legend(self, self.world, self.sites, self.trace_size)

    @cached_property
    def records(self) -> int:
        return self.reserve(self.legend.most_records * RECORD_SLOTS)

    @cached_property
    def undo_log(self) -> int:
        return self.reserve(2 * (limits.UNDONE_CHANGES + SPARE_ENTRIES))

    @cached_property
    def keys(self) -> KeyTables:
        """It must not be asked for until the game is lowered."""
        return KeyTables(self)

    @cached_property
    def features(self) -> Features:
        return Features(self, self.world)

    @cached_property
    def mind(self) -> Mind:
        return Mind(self)

    @cached_property
    def past(self) -> Recollection:
        return Recollection(self)

    @cached_property
    def is_judged_by_turn(self) -> bool:
        """Whether the bots have nothing that they can trust to measure a turn which is still under way."""
        hint = self.checked.formulas.get("progress")
        return hint is None or any(variable.lasts_a_turn for variable in variables_read([hint.value]))

    @cached_property
    def secrets(self) -> Secrets:
        return Secrets(self, self.checked)

    @cached_property
    def root(self) -> int:
        """A copy of the state, for playouts and searches to start from."""
        return self.reserve(self.state_slots)


def _ends(ids: tuple[int, ...]) -> tuple[int, int]:
    return (min(ids), max(ids) + 1) if ids else (0, 0)
