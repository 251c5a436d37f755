"""Which moves are legal, and how they are spelt."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple, assert_never

from patamat.dsl import limits
from patamat.dsl.diagnostics import Origin
from patamat.dsl.model import moves as m
from patamat.dsl.model.symbols import Binding, Row
from patamat.dsl.model.values import Value

from .errors import PlayError

if TYPE_CHECKING:
    from .values import Scope


class Candidate(NamedTuple):
    move: m.Move
    #: It has the move's picks.
    scope: "Scope"

    def scope_for(self, *values: Value) -> "Scope":
        """A `let` is worked out for what uses it, and only then."""
        scope, used = self.scope, _names_used(self.move, values)
        for line in self.move.lines:
            if isinstance(line, m.Alias) and line.binding in used:
                scope = scope.naming({line.binding: scope.all(line.value)})
        return scope

    def meets(self, line: m.Line) -> bool:
        return self.scope_for(line.value).holds(line.value)


def legal_candidates(menu: m.Menu, scope: "Scope") -> list[Candidate]:
    def preferring(candidate: Candidate) -> dict[Origin, m.Prefer]:
        return {line.origin: line for line in candidate.move.lines if isinstance(line, m.Prefer)}

    def worth(candidate: Candidate, line: m.Prefer) -> Row:
        """None is the lowest, and false is lower than true."""
        return candidate.scope_for(line.value).all(line.value)

    judged = [
        (
            candidate,
            {rule: worth(candidate, line) for rule, line in preferring(candidate).items() if not line.is_by_number},
        )
        for candidate in _candidates(menu, scope)
    ]
    for rule in menu.preferences:
        for candidate, worths in judged:
            if (line := preferring(candidate).get(rule)) and line.is_by_number:
                worths[rule] = worth(candidate, line)
        best = max((worths[rule] for _, worths in judged if rule in worths), default=())
        judged = [(candidate, worths) for candidate, worths in judged if worths.get(rule, best) == best]
    return [candidate for candidate, _ in judged]


def legal_moves(menu: m.Menu, scope: "Scope") -> dict[str, Candidate]:
    """By spelling. Of several that are spelt alike, the first stands for all."""
    legal: dict[str, Candidate] = {}
    for candidate in legal_candidates(menu, scope):
        spelling = candidate.move.spelling
        legal.setdefault(spelt(spelling, candidate.scope_for(*spelling.fields)), candidate)
    return legal


def has_a_move(menu: m.Menu, scope: "Scope") -> bool:
    """`prefer` never takes the last move away."""
    return any(_candidates(menu, scope))


def _candidates(menu: m.Menu, scope: "Scope") -> Iterator[Candidate]:
    for move in menu.moves:
        yield from _passing(_in_working_order(move), Candidate(move, scope))


def _names_used(move: m.Move, values: Iterable[Value]) -> set[Binding]:
    """Also through `let`."""
    used = {name for value in values for name in value.free}
    for line in reversed(move.lines):
        if isinstance(line, m.Alias) and line.binding in used:
            used |= line.value.free
    return used


def _in_working_order(move: m.Move) -> list[m.Line]:
    """A test comes as soon as the picks that it uses are made, but after the move's own conditions above it."""
    picks, earliest = move.choices, 0
    after_so_many: list[list[m.Line]] = [[]]
    after_so_many += [[pick] for pick in picks]
    for line in move.lines:
        if isinstance(line, m.Condition | m.Forbid):
            used = _names_used(move, [line.value])
            made = max([earliest, *(count for count, pick in enumerate(picks, 1) if pick.binding in used)])
            made = len(picks) if line.looks_ahead else made
            after_so_many[made].append(line)
            earliest = made if isinstance(line, m.Condition) else earliest
    return [line for lines in after_so_many for line in lines]


def _passing(lines: Sequence[m.Line], candidate: Candidate) -> Iterator[Candidate]:
    if not lines:
        yield candidate
        return
    for passed in _through(lines[0], candidate):
        yield from _passing(lines[1:], passed)


def _through(line: m.Line, candidate: Candidate) -> Iterable[Candidate]:
    """What one line makes of a candidate."""
    move, scope = candidate
    match line:
        case m.Pick():
            members = candidate.scope_for(line.value).each(line.value)
            return (Candidate(move, scope.naming({line.binding: (member,)})) for member in members)
        case m.PickSome():
            parts: Iterable[Row] = _parts(candidate.scope_for(line.value).all(line.value))
            return (Candidate(move, scope.naming({line.binding: part})) for part in parts)
        case m.PickSoMany():
            known = candidate.scope_for(line.value, line.sizes)
            parts = parts_of_sizes(known.all(line.value), known.each(line.sizes))
            return (Candidate(move, scope.naming({line.binding: part})) for part in parts)
        case m.Condition():
            return [candidate] if candidate.meets(line) else []
        case m.Forbid():
            return [] if candidate.meets(line) else [candidate]
        case m.Alias() | m.Prefer():
            return [candidate]
        case _:
            assert_never(line)


def _parts(whole: Row) -> list[Row]:
    if len(whole) > limits.PICK_SOME:
        raise PlayError("too many values to take parts of")
    parts: list[Row] = [()]
    for member in whole:
        parts += [(*part, member) for part in parts]
    return parts[1:]


def parts_of_sizes(whole: Row, sizes: Iterable[int]) -> Iterator[Row]:
    """Size by size, those first that end sooner. Of equal members, a part has the first."""
    for size in (size for size in sizes if size >= 0):
        for taken in sorted(combinations(range(len(whole)), size), key=lambda indexes: indexes[::-1]):
            if not any(whole[other] == whole[at] for at in taken for other in range(at) if other not in taken):
                yield tuple(whole[at] for at in taken)


def spelt(spelling: m.Spelling, scope: "Scope") -> str:
    def text(part: str | Value) -> str:
        if isinstance(part, str):
            return part
        return "+".join(scope.position.world.spell(part.type.sort, one) for one in sorted(scope.all(part))) or "none"

    return " ".join("".join(map(text, word)) for word in spelling.words)
