"""Lowers the search through one move's picks and conditions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import takewhile

from patamat.dsl import limits
from patamat.dsl.model.moves import Alias, Condition, Forbid, Line, Menu, Move, Pick, PickSoMany, PickSome, Prefer
from patamat.dsl.model.symbols import Binding
from patamat.dsl.model.values import Lying, Value
from patamat.interpreter.abi.debug_info import EVENT_SLOTS
from patamat.interpreter.ir.nodes import ONE, ZERO, Expr, Instruction, Mode, any_of, expr, load, negated
from patamat.interpreter.kernel.lists import is_first_of_its_kind
from patamat.interpreter.lower import barring
from patamat.interpreter.lower.bitsets import BitSets, combined, is_ascending
from patamat.interpreter.lower.duplicate_spellings import Twins, twins_of
from patamat.interpreter.lower.packing import Packing, bind_part, may_fail, needs
from patamat.interpreter.lower.parts import for_each_part
from patamat.interpreter.lower.sharing import Loops
from patamat.interpreter.lower.spelling import word_index
from patamat.interpreter.lower.state_queries import each_by_place
from patamat.interpreter.lower.values import Values

#: It writes the code for a candidate, and is told whether that may have the spelling of an earlier one.
Found = Callable[[Expr, Expr], None]


class Picking:
    """The nested loops of one move. Each test stands as early as its names allow; each `let` as late."""

    def __init__(
        self, f: Values, menu: Menu, move: Move, packing: Packing, found: Found, tells: bool, merges: bool = False
    ) -> None:
        self.f, self.move, self.packing, self.found, self.tells = f, move, packing, found, tells
        self.picks, self.index, self.merges = move.choices, menu.moves.index(move), merges or tells
        self.outer = frozenset(f.bound) - {line.binding for line in move.namings}
        self.twins = twins_of(menu, move, f.unit) if self.merges else Twins()
        self.tests: list[list[Line]] = [[] for _ in range(len(self.picks) + 1)]
        #: The conditions that a pick has applied already, to all its cells at once.
        self.sifted: set[Line] = set()
        conditions_done = 0
        for line in (line for line in move.lines if isinstance(line, Condition | Forbid)):
            needed = needs(move, [line.value])
            depth = max(
                [conditions_done, *(index + 1 for index, pick in enumerate(self.picks) if pick.binding in needed)]
            )
            depth = len(self.picks) if line.looks_ahead else depth
            conditions_done = depth if isinstance(line, Condition) else conditions_done
            self.tests[depth].append(line)

    def search(self) -> None:
        with self.f.inside(self.move.origin):
            self.write(0, frozenset(), self.packing.move.packed(expr(self.index)), expr(self.twins.always))

    def values(self) -> Iterator[tuple[Value, Loops]]:
        """All that the search works out, each with the loops round it."""
        lets = [line for line in self.move.lines if isinstance(line, Alias)]
        loops: list[set[Binding]] = []
        for pick, tests in zip((*self.picks, None), self.tests, strict=True):
            rest = [pick] if pick else [line for line in self.move.lines if isinstance(line, Alias | Prefer)]
            for line in (*tests, *rest):
                yield from ((self.f.unit.tabulate(value), tuple(map(frozenset, loops))) for value in line.values)
            if pick and not (isinstance(pick, Pick) and pick.value.type.single):
                loops.append(set())
            if pick and loops:
                loops[-1] |= {pick.binding, *(it.binding for it in lets if pick.binding in needs(self.move, it.values))}

    def prepare(self, values: Iterable[Value], known: frozenset[Binding]) -> frozenset[Binding]:
        needed = needs(self.move, values) - known
        for line in self.move.lines:
            if isinstance(line, Alias) and line.binding in needed:
                self.f.name(line.binding, self.f.unit.tabulate(line.value))
        return known | needed

    def may_fail(self, line: Line) -> bool:
        return may_fail(self.f, self.move, [line.value])

    def tell(self, line: Line | None, picked: int, known: frozenset[Binding]) -> None:
        """Says, for `why`, that the search has come to this line with these words known."""
        if not self.tells:
            return
        f, spelling, unknown = self.f, self.move.spelling, {pick.binding for pick in self.picks[picked:]}
        with f.b.observed(Mode.WHY):
            saved, indexes = dict(f.bound), []
            for position, word in enumerate(spelling.words[: EVENT_SLOTS - 2]):
                fields = [part for part in word if not isinstance(part, str)]
                if needs(self.move, fields) & unknown:
                    indexes.append(expr(-1))
                else:
                    known = self.prepare(fields, known)
                    indexes.append(word_index(f, spelling, position))
            origin = line.origin if line else self.move.origin
            f.b.note(
                f.site("trying", origin.span, origin=origin, move=self.move, line=line, traced_from=Mode.WHY), *indexes
            )
            f.bound = saved

    def write(self, picked: int, known: frozenset[Binding], packed: Expr, may_be_twin: Expr) -> None:
        """The tests that are due after so many picks, and what follows. Only the last test nests."""
        f, tests = self.f, self.tests[picked]
        with f.b.block() as refused:
            passes, refusal = ONE, list[Instruction]()
            for line in tests:
                with f.b.when(negated(passes)):
                    f.b.code += refusal
                    f.b.leave(refused)
                passes, refusal = ONE, []
                if line in self.sifted:
                    with f.b.observed(Mode.WHY):
                        self.tell(line, picked, known)
                        f.b.leave_if(negated(f.truth(line.value, self.move.origin)) if self.tells else 0, refused)
                    continue
                self.tell(line, picked, known)
                known = self.prepare([line.value], known)
                holds = f.truth(line.value, line.origin if isinstance(line, Forbid) else self.move.origin)
                passes = negated(holds) if isinstance(line, Forbid) else holds
                with f.b.captured() as refusal:
                    if self.tells and isinstance(line, Forbid):
                        f.b.note(f.site("refused", origin=line.origin, traced_from=Mode.WHY))
                        barring.mark(f, line.origin)
            with f.b.captured() as rest:
                self.go_on(picked, known, packed, may_be_twin)
            f.b.branch(passes, rest, refusal)

    def go_on(self, picked: int, known: frozenset[Binding], packed: Expr, may_be_twin: Expr) -> None:
        f = self.f
        if picked < len(self.picks):
            self.tell(self.picks[picked], picked, known)
            self.pick(picked, self.prepare(self.picks[picked].values, known), packed, may_be_twin)
        else:
            self.tell(None, picked, known)
            preferred = {line.origin: line for line in self.move.lines if isinstance(line, Prefer)}
            for rule, field in self.packing.preferred.items():
                if rule in preferred and not preferred[rule].is_by_number:
                    known = self.prepare([preferred[rule].value], known)
                    packed = f.b.keep(packed + field.packed(f.truth(preferred[rule].value, rule)))
            self.found(packed, may_be_twin)

    def pick(self, picked: int, known: frozenset[Binding], packed: Expr, may_be_twin: Expr) -> None:
        f, b, line = self.f, self.f.b, self.picks[picked]
        binding, field, source = line.binding, self.packing.picks[line], f.unit.tabulate(line.value)
        known |= {binding}
        if isinstance(line, PickSoMany):

            def try_part(size: Expr, ordinal: Expr) -> None:
                self.write(picked + 1, known, b.keep(packed + self.packing.part(line, size, ordinal)), may_be_twin)

            for_each_part(f, source, f.unit.tabulate(line.sizes), binding, try_part)
            return
        if isinstance(line, PickSome):
            whole = f.listed(source)
            f.fail_if(
                whole.length > limits.PICK_SOME,
                "limit",
                f"`pick some` takes parts of {limits.PICK_SOME} values at most. Say how many: `pick 1..5 NAME`",
            )
            with (
                b.count(1, ONE << whole.length) as chosen,
                f.repeated(1 << min(source.type.most, limits.PICK_SOME)),
                b.when(
                    1 if source.type.distinct else f.kernel(is_first_of_its_kind, whole.start, whole.length, chosen)
                ),
            ):
                bind_part(f, binding, whole, chosen)
                self.write(picked + 1, known, b.keep(packed + field.packed(chosen)), may_be_twin)
            return
        last_place = b.variable(0) if line is self.twins.one_for_all else ZERO

        def try_member(member: Expr) -> None:
            f.bind(binding, member)
            is_new, twin = ONE, may_be_twin
            if line is self.twins.one_for_all:
                place = b.keep(load(member + f.layout.place))
                is_new = b.keep(any_of(place.ne(last_place), load(f.layout.keep_twins).ne(0)))
                b.set(last_place, place)
            if line is self.twins.only_if_crowded:
                twin = b.keep(twin | load(member + f.layout.next) | load(member + f.layout.previous))
            with b.when(is_new):
                self.write(picked + 1, known, b.keep(packed + field.packed(member)), twin)

        if line is self.twins.only_if_crowded and isinstance(source, Lying):
            each_by_place(f, source, try_member)
            return
        sets = BitSets(f)
        # Of like spellings the first counts, and `stuck` stops at the first move.
        ordered = line in self.twins.picks if self.merges else any(map(self.may_fail, self.move.lines))
        is_a_set = source.type.distinct and not source.type.single and (not ordered or is_ascending(source))
        cells = sets.cells(source) if is_a_set else None
        safe = takewhile(lambda test: not self.may_fail(test), self.tests[picked + 1])
        ready = [test for test in safe if isinstance(test, Condition) and test.value.free <= known | self.outer]
        plans = {test: plan for test in ready if cells and (plan := sets.where(f.unit.tabulate(test.value), binding))}
        if not cells or not plans:
            f.each(source, try_member, ordered)
            return
        self.sifted |= set(plans)
        words = [b.variable(word) for word in combined("&", [cells, *plans.values()])()]
        with b.observed(Mode.WHY):
            for word, every in zip(words, cells() if self.tells else words, strict=True):
                b.set(word, every)
        sets.each(words, source.type.most, try_member)


def search_all(f: Values, moves: Sequence[Picking]) -> None:
    with f.sharing(value for move in moves for value in move.values()):
        for move in moves:
            move.search()
