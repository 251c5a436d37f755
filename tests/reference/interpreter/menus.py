"""Which moves are legal, and how they are spelt."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple, assert_never

from patamat.dsl import limits
from patamat.dsl.diagnostics import Origin
from patamat.dsl.model import moves as m
from patamat.dsl.model.symbols import Row
from patamat.dsl.model.values import Value

from .errors import PlayError

if TYPE_CHECKING:
    from .values import Scope


class Candidate(NamedTuple):
    move: m.Move
    #: It has the move's names.
    scope: "Scope"


def legal_moves(menu: m.Menu, scope: "Scope") -> dict[str, Candidate]:
    """By spelling. Of several that are spelt alike, the first stands for all."""
    candidates = list(_candidates(menu, scope))
    for rule in menu.preferences:
        verdicts = [_is_preferred(candidate, rule) for candidate in candidates]
        if any(verdicts):
            candidates = [each for each, verdict in zip(candidates, verdicts, strict=True) if verdict is not False]
    legal: dict[str, Candidate] = {}
    for candidate in candidates:
        legal.setdefault(spelt(candidate.move.spelling, candidate.scope), candidate)
    return legal


def has_a_move(menu: m.Menu, scope: "Scope") -> bool:
    """`prefer` never takes the last move away."""
    return any(_candidates(menu, scope))


def _candidates(menu: m.Menu, scope: "Scope") -> Iterator[Candidate]:
    for move in menu.moves:
        yield from (Candidate(move, named) for named in _passing(move.lines, scope))


def _passing(lines: Sequence[m.Line], scope: "Scope") -> Iterator["Scope"]:
    """Each way to get through the lines, from the first to the last."""
    if not lines:
        yield scope
        return
    line, rest = lines[0], lines[1:]
    match line:
        case m.Pick():
            for member in scope.all(line.value):
                yield from _passing(rest, scope.naming({line.binding: (member,)}))
        case m.PickSome():
            for part in _parts(scope.all(line.value)):
                yield from _passing(rest, scope.naming({line.binding: part}))
        case m.Alias():
            yield from _passing(rest, scope.naming({line.binding: scope.all(line.value)}))
        case m.Condition():
            if scope.holds(line.value):
                yield from _passing(rest, scope)
        case m.Forbid():
            if not scope.holds(line.value):
                yield from _passing(rest, scope)
        case m.Prefer():
            yield from _passing(rest, scope)
        case _:
            assert_never(line)


def _parts(whole: Row) -> Iterator[Row]:
    if len(whole) > limits.PICK_SOME:
        raise PlayError("too many values to take parts of")
    for size in range(1, len(whole) + 1):
        yield from combinations(whole, size)


def _is_preferred(candidate: Candidate, rule: Origin) -> bool | None:
    """None if the rule does not cover the move."""
    for line in candidate.move.lines:
        if isinstance(line, m.Prefer) and line.origin == rule:
            return candidate.scope.holds(line.value)
    return None


def spelt(spelling: m.Spelling, scope: "Scope") -> str:
    def text(part: str | Value) -> str:
        if isinstance(part, str):
            return part
        return "+".join(scope.position.world.spell(part.type.sort, one) for one in sorted(scope.all(part))) or "none"

    return " ".join("".join(map(text, word)) for word in spelling.words)
