"""Lowers the search for a menu's legal moves. A candidate is one word: its move, its picks, and the rules that prefer it."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from patamat.dsl import limits
from patamat.dsl.diagnostics import fault
from patamat.dsl.tree import Binding, Line, Menu, Move, Value
from patamat.interpreter.ir.nodes import ONE, ZERO, Expr, Mode, all_of, any_of, expr, load, negated
from patamat.interpreter.kernel.lists import is_first_of_its_kind, take_part
from patamat.interpreter.kernel.offers import first_with_number, forget_numbers, offer
from patamat.interpreter.lower.spelling import move_number, word_index
from patamat.interpreter.lower.tables import span_of
from patamat.interpreter.lower.twins import Twins, twins_of
from patamat.interpreter.lower.unit import Listed, Unit
from patamat.interpreter.lower.values import SINGLES, Values, lowers
from patamat.interpreter.sites import EVENT_WORDS

_CANDIDATE_BITS = 48


@dataclass(frozen=True)
class Field:
    shift: int
    bits: int
    low: int = 0

    def packed(self, value: Expr) -> Expr:
        return (value - self.low) * (1 << self.shift) if self.bits else ZERO

    def of(self, candidate: Expr) -> Expr:
        return (candidate >> self.shift & (1 << self.bits) - 1) + self.low if self.bits else expr(self.low)


class Packing:
    def __init__(self, menu: Menu) -> None:
        self.move = Field(0, max(len(menu.moves) - 1, 0).bit_length())
        self.preferred = {rule: Field(self.move.bits + index, 1) for index, rule in enumerate(menu.preferences)}
        self.picks: dict[Line, Field] = {}
        for move in menu.moves:
            shift = self.move.bits + len(self.preferred)
            for line in (line for line in move.lines if line.op in ("pick", "some")):
                span = span_of(line.value.type.member()) if line.op == "pick" else range(1 << limits.PICK_SOME)
                self.picks[line] = Field(shift, (len(span) - 1).bit_length(), span.start)
                shift += self.picks[line].bits
            if shift > _CANDIDATE_BITS:
                raise fault(
                    "too-large", move.origin.span, "This move picks too much at once. Split it into two choices."
                )


def needs(move: Move, values: Iterable[Value]) -> set[Binding]:
    """The move's names that these values rest on, through its `let` lines too."""
    needed = set[Binding]().union(*(value.free for value in values))
    for line in reversed(move.lines):
        if line.binding in needed and line.op in ("let", "some"):
            needed |= line.value.free
    return needed


def unpack(
    f: Values,
    packing: Packing,
    move: Move,
    candidate: Expr,
    needed: Collection[Binding],
    keep: Callable[[Binding], None],
) -> None:
    """Gives a candidate's names their values again. `keep` is told of each collection."""
    for line in move.lines:
        if line.binding is None or line.binding not in needed:
            continue
        with f.inside(move.origin):
            if line.op == "pick":
                f.bind(line.binding, packing.picks[line].of(candidate))
            elif line.op == "let":
                f.name(line.binding, f.unit.tabulate(line.value))
            else:
                _bind_part(f, line.binding, f.listed(f.unit.tabulate(line.value)), packing.picks[line].of(candidate))
        if not line.binding.type.single:
            keep(line.binding)


def _bind_part(f: Values, binding: Binding, whole: Listed, chosen: Expr) -> None:
    part = f.layout.reserve(limits.PICK_SOME)
    f.bind(binding, Listed(expr(part), f.kernel(take_part, whole.start, whole.length, chosen, part)))


class _Search:
    """The nested loops of one move. Each test stands as early as its names allow; each `let` as late."""

    def __init__(
        self, f: Values, move: Move, packing: Packing, found: Callable[[Expr, Expr], None], tells: bool
    ) -> None:
        self.f, self.move, self.packing, self.found, self.tells = f, move, packing, found, tells
        self.picks = [line for line in move.lines if line.op in ("pick", "some")]
        self.twins = twins_of(move, f.unit) if tells else Twins()
        self.tests: list[list[Line]] = [[] for _ in range(len(self.picks) + 1)]
        conditions_done = 0
        for line in (line for line in move.lines if line.op in ("if", "forbid")):
            needed = needs(move, [line.value])
            depth = max(
                [conditions_done, *(index + 1 for index, pick in enumerate(self.picks) if pick.binding in needed)]
            )
            conditions_done = depth if line.op == "if" else conditions_done
            self.tests[depth].append(line)

    def prepare(self, values: Iterable[Value], known: frozenset[Binding]) -> frozenset[Binding]:
        needed = needs(self.move, values) - known
        for line in self.move.lines:
            if line.op == "let" and line.binding and line.binding in needed:
                self.f.name(line.binding, self.f.unit.tabulate(line.value))
        return known | needed

    def tell(self, line: Line | None, picked: int, known: frozenset[Binding]) -> None:
        """Says, for `why`, that the search has come to this line with these words known."""
        if not self.tells:
            return
        f, spelling, unknown = self.f, self.move.spelling, {pick.binding for pick in self.picks[picked:]}
        with f.b.observed(Mode.WHY):
            saved, indexes = dict(f.bound), []
            for position, word in enumerate(spelling.words[: EVENT_WORDS - 2]):
                fields = [part for part in word if isinstance(part, Value)]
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

    def write(self, picked: int, tested: int, known: frozenset[Binding], packed: Expr, may_be_twin: Expr) -> None:
        f = self.f
        if tested < len(self.tests[picked]):
            line = self.tests[picked][tested]
            self.tell(line, picked, known)
            known = self.prepare([line.value], known)
            holds = f.truth(line.value, line.origin if line.op == "forbid" else self.move.origin)
            f.b.either(
                holds if line.op == "if" else negated(holds),
                lambda: self.write(picked, tested + 1, known, packed, may_be_twin),
                lambda: (
                    self.tells
                    and line.op == "forbid"
                    and f.b.note(f.site("refused", origin=line.origin, traced_from=Mode.WHY))
                ),
            )
        elif picked < len(self.picks):
            self.tell(self.picks[picked], picked, known)
            self.pick(picked, self.prepare([self.picks[picked].value], known), packed, may_be_twin)
        else:
            self.tell(None, picked, known)
            preferred = {line.origin: line for line in self.move.lines if line.op == "prefer"}
            for rule, field in self.packing.preferred.items() if self.tells else ():
                if rule in preferred:
                    known = self.prepare([preferred[rule].value], known)
                    packed = f.b.keep(packed + field.packed(f.truth(preferred[rule].value, rule)))
            self.found(packed, may_be_twin)

    def pick(self, picked: int, known: frozenset[Binding], packed: Expr, may_be_twin: Expr) -> None:
        f, b, line = self.f, self.f.b, self.picks[picked]
        binding, field, source = line.binding, self.packing.picks[line], f.unit.tabulate(line.value)
        assert binding
        known |= {binding}
        if line.op == "some":
            whole = f.listed(source)
            f.fail_if(
                whole.length > limits.PICK_SOME,
                "limit",
                f"`pick some` takes parts of {limits.PICK_SOME} values at most",
            )
            with b.count(1, ONE << whole.length) as chosen, f.repeated(1 << min(source.type.most, limits.PICK_SOME)):
                with b.when(
                    1 if source.type.distinct else f.kernel(is_first_of_its_kind, whole.start, whole.length, chosen)
                ):
                    _bind_part(f, binding, whole, chosen)
                    self.write(picked + 1, 0, known, b.keep(packed + field.packed(chosen)), may_be_twin)
            return
        last_place = b.variable(0) if line is self.twins.one_for_all else ZERO

        def go_on(member: Expr) -> None:
            is_new, twin = ONE, may_be_twin
            if line is self.twins.one_for_all:
                place = b.keep(load(member + f.layout.place))
                is_new = b.keep(any_of(place.ne(last_place), load(f.layout.keep_twins).ne(0)))
                b.set(last_place, place)
            if line is self.twins.only_if_crowded:
                twin = b.keep(twin | load(member + f.layout.next) | load(member + f.layout.previous))
            with b.when(is_new):
                self.write(picked + 1, 0, known, b.keep(packed + field.packed(member)), twin)

        f.each_bound(source, binding, go_on)


def _search_all(f: Values, menu: Menu, packing: Packing, found: Callable[[Expr, Expr], None], tells: bool) -> None:
    for index, move in enumerate(menu.moves):
        with f.inside(move.origin):
            search = _Search(f, move, packing, found, tells)
            search.write(0, 0, frozenset(), packing.move.packed(expr(index)), expr(search.twins.always))


@lowers(SINGLES, "stuck")
def _stuck(caller: Values, value: Value) -> Expr:
    menu = value.menu
    assert menu
    name, is_new = caller.unit.function_for("is_stuck", menu)
    if is_new:
        f = Values(caller.unit, name, menu.origin, menu.parameters)
        _search_all(f, menu, Packing(menu), lambda *_: f.b.give(0), tells=False)
        f.finish(1)
    for binding, argument in zip(menu.parameters, value.args, strict=True):
        caller.name(binding, argument)
    return caller.b.call(name, *caller.passed(menu.parameters))


def number_function(unit: Unit, menu: Menu, packing: Packing) -> str:
    """Takes the menu's parameters and a candidate, and gives the move's number."""
    name, is_new = unit.function_for("number", menu)
    if is_new:
        f = Values(unit, name, menu.origin, menu.parameters, extra=1)
        for index, move in enumerate(menu.moves):
            with f.b.when(packing.move.of(f.extra[0]).eq(index)), f.inside(move.origin):
                unpack(f, packing, move, f.extra[0], needs(move, move.spelling.fields), lambda _: None)
                f.b.give(move_number(f, move.spelling))
        f.finish()
    return name


def candidates_function(unit: Unit, menu: Menu, packing: Packing) -> str:
    """Takes the menu's parameters, leaves the legal moves at `candidates`, one for each spelling, and gives their number."""
    f = Values(unit, unit.function_for("candidates", menu)[0], menu.origin, menu.parameters)
    b, layout = f.b, unit.layout
    end, twins = b.variable(layout.candidates), b.variable(0)
    most = sum(_most_candidates(move) for move in menu.moves)

    def found(packed: Expr, may_be_twin: Expr) -> None:
        if most > limits.COLLECTION:
            f.fail_if(
                end >= layout.candidates + limits.COLLECTION,
                "limit",
                f"there are more than {limits.COLLECTION:,} moves",
            )
        b.store(end, packed)
        b.set(end, end + 1)
        if may_be_twin != ZERO:
            b.set(twins, twins | may_be_twin)

    def keep_those(test: Callable[[Expr, Expr], Expr], dropped: Callable[[Expr], object] = lambda _: None) -> None:
        kept = b.variable(layout.candidates)
        with b.count(layout.candidates, end) as at:
            candidate = b.keep(load(at))
            b.either(
                test(candidate, at),
                lambda: (b.store(kept, candidate), b.set(kept, kept + 1)),
                lambda: dropped(candidate),
            )
        b.set(end, kept)

    def number(candidate: Expr) -> Expr:
        return b.call(number_function(unit, menu, packing), *f.passed(menu.parameters), candidate)

    _search_all(f, menu, packing, found, tells=True)
    for rule, field in packing.preferred.items():
        covered = [index for index, move in enumerate(menu.moves) if any(line.origin == rule for line in move.lines)]
        matches = b.variable(0)
        with b.count(layout.candidates, end) as at:
            b.set(matches, matches | field.of(load(at)))

        def stays(candidate: Expr, _: Expr, field: Field = field, covered: list[int] = covered) -> Expr:
            others = (
                all_of(*(packing.move.of(candidate).ne(index) for index in covered))
                if len(covered) < len(menu.moves)
                else ZERO
            )
            return any_of(field.of(candidate), others)

        def passed_over(candidate: Expr, site: int = f.site("refused", origin=rule, traced_from=Mode.WHY)) -> None:
            spelt = b.variable(0)
            with b.observed(Mode.WHY):
                b.set(spelt, number(candidate))
            b.note(site, spelt)

        with b.when(matches):
            keep_those(stays, passed_over)
    with b.when(all_of(twins.ne(0), end > layout.candidates + 1, load(layout.keep_twins).eq(0))):
        f.kernel(forget_numbers)
        keep_those(lambda candidate, at: f.kernel(first_with_number, number(candidate), at).eq(at))
    return f.finish(end - layout.candidates)


def offer_candidates(f: Values, menu: Menu, packing: Packing, count: Expr) -> None:
    with f.b.count(f.layout.candidates, count + f.layout.candidates) as at:
        candidate = f.b.keep(load(at))
        f.kernel(
            offer, f.b.call(number_function(f.unit, menu, packing), *f.passed(menu.parameters), candidate), candidate
        )


def _most_candidates(move: Move) -> int:
    most = 1
    for line in move.lines:
        most *= {"pick": line.value.type.most, "some": 1 << limits.PICK_SOME}.get(line.op, 1)
    return most
