"""Where a bot keeps what it has gathered from the game's past. It is laid out only when a bot is linked in."""

from functools import cached_property
from typing import Protocol

from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.model.entities import Audience, Kind
from patamat.interpreter.abi import bot_memory
from patamat.interpreter.abi.bot_memory import owners_of, rows
from patamat.interpreter.abi.decks import cards_by_place

#: A zone that hides cards has a *mark*: this many bits, one for each thing that it is known to hold one of.
MARK_BITS = 4
_MOST_MARKS = 15
_MOST_SLOTS = 100_000  # of a state, since each seat keeps a copy


class Memory(bot_memory.Memory, Protocol):
    checked: CheckedGame
    seats: int
    first_place: int
    cells_end: int


class Recollection:
    """A card's *face* is the id of its first copy."""

    #: In a longer game the bots do without its past.
    most_moves = 1 << 16

    def __init__(self, memory: Memory) -> None:
        self._memory, checked = memory, memory.checked
        things, cards = checked.world.things, range(memory.first_card, memory.items_end)
        zones = [things[place] for place in sorted(cards_by_place(checked)) if things[place].kind is Kind.ZONE]
        hands = [zone.id for zone in zones if zone.seen_by is Audience.OWNER]
        self._hiding = hands + [zone.id for zone in zones if zone.seen_by is Audience.NOBODY]

        fits = memory.state_slots <= _MOST_SLOTS
        self.can_infer, self.can_forget = fits and bool(hands) and memory.seats > 1, fits and bool(cards)
        #: A hint says better where the pieces should go.
        has_pieces = any(things[piece].owner for piece in things.of_kind(Kind.PIECE))
        self.can_linger = fits and has_pieces and bool(checked.world.board.cells) and "progress" not in checked.formulas
        self.is_kept = self.can_forget or self.can_linger
        if not self.is_kept:
            return
        #: A *belief* has the bits of all that zones hold one of; and by face the marks of the zones that do not hold
        #: it, and the bits that it would serve.
        self.held, self.barred, self.serves = 0, 1 - cards.start, 1 + len(cards) - cards.start
        self.belief_slots = 1 + 2 * len(cards)

        #: A seat's notes begin with how many moves they cover, and a hash of those.
        self.notes = self.covered = memory.reserve(1)
        self.digest, self.turn_has_a_shuffle = memory.registers(2)
        #: What was believed when the turn began.
        self.turn_belief = memory.reserve(self.belief_slots)
        #: By card, and by face: the last move that showed it.
        self.glimpsed, self.face_glimpsed = memory.array(cards), memory.array(cards)
        #: By cell: how long the seat's pieces have lately stood there.
        self.lingered = memory.array(range(memory.first_place, memory.cells_end))
        #: The real game after the moves that are covered.
        self.position = memory.reserve(memory.state_slots)
        self.notes_slots = self.position + memory.state_slots - self.notes
        #: Whose the notes are, and where those of the other seats wait.
        self.noted_by = memory.reserve(1)
        self.shelf = memory.reserve(memory.seats * self.notes_slots) - self.notes_slots

        #: The numbers of the game's moves, which the caller writes; and how many there are.
        self.log, self.length = memory.reserve(self.most_moves), memory.reserve(1)
        self.forgets, self.infers, self.fading_before = memory.registers(3)
        self.belief, self.earlier = memory.reserve(self.belief_slots), memory.reserve(memory.state_slots)

    @cached_property
    def mark(self) -> int:
        """By a place's id. Past the most that fit in a slot, a zone has none, and nothing is believed of it."""
        marks = {zone: (1 << MARK_BITS) - 1 << MARK_BITS * n for n, zone in enumerate(self._hiding[:_MOST_MARKS])}
        return self._memory.table(marks.get(thing.id, 0) for thing in self._memory.checked.world.things.all)

    @cached_property
    def deal(self) -> "Deal":
        return Deal(self._memory, self.belief_slots)

    @cached_property
    def open_variables(self) -> int:
        """Rows of those that all can see: the address, whether it is a list, and whether it may hold a card."""
        memory = self._memory
        items = range(min(memory.checked.world.begins, default=0), memory.items_end)
        return rows(
            memory,
            (
                (at + owner * (each.holds + 1), bool(each.holds), not each.type.things.isdisjoint(items))
                for each, at in memory.variables.items()
                if each.declared and each.seen_by is Audience.EVERYONE
                for owner in owners_of(each)
                if owner not in items
            ),
        )


class Deal:
    """The *spots* in which the cards lie that a seat does not know, and scratch for trying deals against a turn."""

    def __init__(self, memory: Memory, belief_slots: int) -> None:
        cards = range(memory.first_card, memory.items_end)
        self.spots, self.cards, self.luck, self.sight, self.ending = memory.registers(5)
        #: By spot: the real card, the mark of its zone before and after the turn, and whether its guess is settled.
        self.real, self.before, self.after, self.pinned = (memory.reserve(len(cards)) for _ in range(4))
        #: By face: the zones in which some deal has left it, and the places where the real turn left it known.
        self.reached, self.shown = memory.array(cards), memory.array(cards)
        #: A deal to go back to.
        self.kept = memory.array(cards)
        #: What was believed before the turn, and what is believed after it.
        self.believed, self.learnt = memory.reserve(belief_slots), memory.reserve(belief_slots)
