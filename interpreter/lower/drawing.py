"""Lowers a playout's choice from a menu that is too dear to list: it draws a candidate, and tests only that one.

Each spelling has one candidate that stands for it, and each candidate has one slot. Every draw is even over the slots
that are left, and only slots with no legal move are taken out, so every spelling is as likely as another. If the
draws find nothing, the moves are listed after all.
"""

from patamat.dsl import limits
from patamat.dsl.model.moves import Forbid, Line, Menu
from patamat.interpreter.ir.nodes import ZERO, Expr, Mode, all_of, expr, load, negated
from patamat.interpreter.kernel.chance import below
from patamat.interpreter.kernel.lists import index_of
from patamat.interpreter.lower import candidates
from patamat.interpreter.lower.packing import Packing, may_fail, needs, unpack
from patamat.interpreter.lower.picking import Picking, search_all
from patamat.interpreter.lower.sampling import Sampling
from patamat.interpreter.lower.spelling import may_be_too_large
from patamat.interpreter.lower.values import Values

NO_MOVE = -1
#: With no more slots, a game that counts tries every move, and so counts exactly what looking ahead takes away.
FEW_SLOTS = 8
_ORDER_SHIFT = 48  # above a candidate is its position as it was listed, since removing one moves another
_CANDIDATE = (1 << _ORDER_SHIFT) - 1


def draw_function(caller: Values, menu: Menu, packing: Packing, search: str) -> str | None:
    """It takes the menu's parameters, and gives a candidate or `NO_MOVE`. None if listing is as good, or needed.

    `search` is the `candidates_function`.
    """
    if not caller.unit.tabulate.enabled or menu.preferences:
        return None
    if any(may_fail(caller, move, move.spelling.fields) for move in menu.moves):
        return None
    name = caller.unit.function_for("draw", object())[0]
    draw = _Draw(caller.another(name, menu.origin, menu.parameters), menu, packing, search)
    if not draw.wide and not any(move.put_off for move in draw.listed):
        return None
    # Only legal moves may be spelt, if that can fail, but twins are found before they are tested.
    if any(may_be_too_large(caller, move.move.spelling) for move in draw.listed) and draw.has_twins:
        return None
    return draw.write()


class _Draw:
    def __init__(self, f: Values, menu: Menu, packing: Packing, search: str) -> None:
        self.f, self.b, self.menu, self.packing, self.search = f, f.b, menu, packing, search
        self.arguments = f.passed(menu.parameters)
        self.moves = [Sampling(f, menu, move, packing, self.append) for move in menu.moves]
        self.wide = [move for move in self.moves if move.wide is not None]
        self.listed = [move for move in self.moves if move.wide is None]
        self.has_twins = any(move.twins.always or move.twins.only_if_crowded for move in self.listed)
        self.put_off = [line for move in self.moves for line in move.put_off]
        self.most = sum(candidates.most_candidates(move.move) for move in self.listed)

    def write(self) -> str:
        f, b, layout = self.f, self.b, self.f.layout
        self.start = layout.reserve(min(self.most, limits.COLLECTION) + 1)
        self.end, self.twins = b.variable(self.start), b.variable(0)
        self.chosen, self.first_refusal = b.variable(NO_MOVE), b.variable(0)
        self.tested_by = self.test_function() if self.put_off else ""
        self.work, random = b.keep(load(layout.work)), b.keep(load(layout.random))
        with b.block() as self.given_up:
            with f.sharing(value for move in self.moves for value in move.values()):
                search_all(f, self.moves)
                slots = self.draw_until_legal()
            self.count_refusals(slots)
            b.give(self.chosen)
        b.store(layout.work, self.work)
        count = b.call(self.search, *self.arguments)
        with b.when(count.eq(0)):
            b.store(layout.random, random)  # as in a game that is played move by move
            b.give(NO_MOVE)
        if any(move.in_doubt != ZERO for move in self.wide):
            with b.when(f.kernel(index_of, layout.candidates, count, self.chosen) >= 0):
                b.give(self.chosen)
        return f.finish(load(f.kernel(below, count) + layout.candidates))

    def append(self, candidate: Expr, may_be_twin: Expr) -> None:
        b = self.b
        b.leave_if(self.end >= self.start + limits.COLLECTION if self.most > limits.COLLECTION else 0, self.given_up)
        b.append(self.end, candidate | self.end - self.start << _ORDER_SHIFT if self.has_twins else candidate)
        if may_be_twin != ZERO:
            b.set(self.twins, self.twins | may_be_twin)

    def slots_left(self) -> Expr:
        return sum((move.count for move in self.wide), self.end - self.start if self.listed else ZERO)

    def draw_until_legal(self) -> Expr:
        """Gives how many slots there were."""
        f, b = self.f, self.b
        slots = b.keep(self.slots_left())
        if sum(candidates.most_candidates(move) for move in self.menu.moves) > limits.COLLECTION:
            b.leave_if(slots > limits.COLLECTION, self.given_up)  # perhaps there are too many moves
        # A slot that stays can be drawn again. After so many of those, listing would have been as quick.
        patience = b.variable(slots if self.put_off else (slots >> 1) + 2)
        self.is_first = b.variable(1)
        with b.loop() as self.found:
            left = b.keep(self.slots_left())
            b.leave_if(left.eq(0), self.given_up)
            slot = b.variable(f.kernel(below, left))
            with b.block() as refused:
                for move in self.wide:
                    is_last = move is self.wide[-1] and not self.listed
                    with b.when(1 if is_last else slot < move.count), f.inside(move.move.origin):
                        move.found = self.take_if_legal
                        if not move.try_slot(b.keep(slot)):
                            b.set(patience, patience - 1)
                            b.leave_if(patience.eq(0), self.given_up)
                        b.leave(refused)
                    b.set(slot, slot - move.count)
                if self.listed:
                    self.try_listed(b.keep(slot + self.start))
            b.set(self.is_first, 0)
            b.store(f.layout.work, self.work)
        return slots

    def passes(self, candidate: Expr) -> Expr:
        if not self.tested_by:
            return expr(1)
        refusal = self.b.call(self.tested_by, *self.arguments, candidate)
        with self.b.observed(Mode.COUNT):
            self.b.set(self.first_refusal, self.first_refusal + refusal * self.is_first)
            self.b.set(self.is_first, 0)
        return refusal.eq(0)

    def take_if_legal(self, candidate: Expr, in_doubt: Expr) -> None:
        with self.b.when(self.passes(candidate)):
            self.b.set(self.chosen, candidate)
            self.b.leave_if(in_doubt, self.given_up)
            self.b.leave(self.found)

    def try_listed(self, at: Expr) -> None:
        b, entry = self.b, self.b.keep(load(at))
        candidate = b.keep(entry & _CANDIDATE if self.has_twins else entry)
        with b.block() as refused, b.when(self.passes(candidate)):
            with b.when(self.twins if self.has_twins else 0):
                self.leave_if_a_twin_is_earlier(entry, refused)
            b.set(self.chosen, candidate)
            b.leave(self.found)
        b.set(self.end, self.end - 1)
        b.store(at, load(self.end))

    def leave_if_a_twin_is_earlier(self, entry: Expr, label: int) -> None:
        if not self.has_twins:
            return
        b, number = self.b, candidates.number_function(self.f, self.menu, self.packing)
        spelt = b.call(number, *self.arguments, entry & _CANDIDATE)
        with b.count(self.start, self.end) as at, b.when(load(at) < entry):
            other = b.keep(load(at) & _CANDIDATE)
            with b.when(b.call(number, *self.arguments, other).eq(spelt)):
                b.leave_if(self.passes(other), label)

    def test_function(self) -> str:
        """It takes a candidate too, and gives 0, or which of the tests that were put off refuses it, from 1."""
        name = self.f.unit.function_for("test", object())[0]
        f, refusal = self.f.another(name, self.menu.origin, self.menu.parameters, extra=1), 0
        for index, move in enumerate(self.moves):
            with f.b.when(self.packing.move.of(f.extra[0]).eq(index)), f.inside(move.move.origin):
                known = set(f.bound) - {line.binding for line in move.move.namings}
                for refusal, line in enumerate(move.put_off, refusal + 1):  # noqa: B020
                    needed = needs(move.move, [line.value])
                    unpack(f, self.packing, move.move, f.extra[0], needed - known, lambda _: None)
                    known |= needed
                    holds = f.truth(line.value, line.origin if isinstance(line, Forbid) else move.move.origin)
                    with f.b.when(holds if isinstance(line, Forbid) else negated(holds)):
                        f.b.give(refusal)
        return f.finish()

    def counting_function(self) -> str:
        """It searches for the sake of the notes, and does not look ahead."""
        f = self.f.another(self.f.unit.function_for("counting", object())[0], self.menu.origin, self.menu.parameters)
        skipped = [line for line in self.put_off if line.looks_ahead]
        moves = [Picking(f, self.menu, move, self.packing, lambda *_: None, tells=True) for move in self.menu.moves]
        for move in moves:
            move.tests[-1] = [line for line in move.tests[-1] if line not in skipped]
        search_all(f, moves)
        return f.finish()

    def count_refusals(self, slots: Expr) -> None:
        """Each `forbid` counts the moves that it takes away. If it looks ahead, the first draw stands for all."""
        f, b = self.f, self.b
        forbids: list[Line] = [line for move in self.menu.moves for line in move.lines if isinstance(line, Forbid)]
        sampled = [line for line in forbids if line.looks_ahead and line in self.put_off]

        def estimate() -> None:
            for refusal, line in enumerate(self.put_off, 1):
                if line in sampled:
                    with b.when(self.first_refusal.eq(refusal)):
                        b.note(f.site("tally", origin=line.origin), slots)
            if len(sampled) < len(forbids):
                b.call(self.counting_function(), *self.arguments)

        def count_all() -> None:
            b.call(self.search, *self.arguments)

        with b.observed(Mode.COUNT), b.when(all_of(bool(forbids), load(f.layout.thinking).eq(0))):
            b.store(f.layout.work, self.work)
            b.either(slots > FEW_SLOTS if sampled else 0, estimate, count_all)
