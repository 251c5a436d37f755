"""What one pass over a game shares: its faults, what it has used, and the growing types of its variables."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from patamat.dsl import limits
from patamat.dsl.checker.vocabulary import Vocabulary
from patamat.dsl.diagnostics import Faults, Origin, Source, Span, fault
from patamat.dsl.model.entities import ITEMS, PLACES, Kind
from patamat.dsl.model.statements import Routine
from patamat.dsl.model.symbols import Binding, Variable
from patamat.dsl.model.types import NOTHING, Sort, Type
from patamat.dsl.model.values import Aspect, Value
from patamat.dsl.model.world import World
from patamat.dsl.parse.sentence_tree import Sentence


class Doubt(NamedTuple):
    """What one reading of a sentence says of a warning about it. With no message, it clears the sentence."""

    code: str
    span: Span
    message: str | None


class Reading(NamedTuple):
    """A definition's value, the names from outside that it was read with, its size, and what was doubted in it."""

    value: Value
    bindings: tuple[Binding, ...]
    parts: int
    doubts: tuple[Doubt, ...]


class Assumption(NamedTuple):
    """What one reading of a definition takes its calls of itself to give and to need; and the calls that it finds."""

    result: Type
    outside: tuple[Binding, ...]
    calls: list[tuple[Span, list[Type]]]


class Hiding(NamedTuple):
    """A use of a declared name that is also a built-in word."""

    word: str
    used_at: Span
    declared_at: Span


class Outlook(NamedTuple):
    """How the sentence that is being read stands to looking ahead."""

    #: It is part of what a move does, where that move is only tried.
    in_effect: bool = False
    #: The lines for whose sake it is asked of a position after a move.
    asking: frozenset[Origin] = frozenset()
    #: The line that it is in, if that judges a move; the move's `Trial`; and whether the line wants the lowest.
    line: Origin | None = None
    trial: object = None
    lowest: bool = False


@dataclass
class Session:
    world: World
    vocabulary: Vocabulary
    #: Reads a sentence in a `Scope`. It is handed in, since all that it calls on needs the scope in turn.
    resolve: Callable[..., Value]
    #: Whether a player has no legal move; set by the part of the checker that knows moves.
    stuck: Callable[..., Value] | None = None
    faults: Faults = field(default_factory=Faults)
    doubts: list[Doubt] = field(default_factory=list)
    #: The declared names, and the scripts, that some sentence has reached.
    used: set[str] = field(default_factory=set)
    reached: set[Origin] = field(default_factory=set)
    unknown_words: set[str] = field(default_factory=set)
    hidings: dict[tuple[str, Source], Hiding] = field(default_factory=dict)
    #: For `reuse`: how each definition has been read so far.
    readings: dict[Hashable, Reading] = field(default_factory=dict)
    #: For `recursion`: the definitions that are being read, and may call themselves.
    assumptions: dict[Origin, Assumption] = field(default_factory=dict)
    _widened: dict[frozenset[int], frozenset[int]] = field(default_factory=dict)
    outlook: Outlook = field(default_factory=Outlook)
    trials: list[Routine] = field(default_factory=list)
    #: By their text.
    aspects: dict[str, Aspect] = field(default_factory=dict)
    parts: int = 0
    #: A first pass only learns the variables' types, so it leaves out the conditions, which cannot add to them.
    is_sketch: bool = False
    widen: bool = False
    grew: bool = False

    def anew(self) -> "Session":
        """For another pass. The world, with its variables' types, stays."""
        used, doubts = set(self.used), list(self.doubts)
        fresh = replace(self, faults=Faults(), doubts=doubts, used=used, unknown_words=set(), parts=0, grew=False)
        return replace(fresh, trials=[], aspects={})

    @contextmanager
    def looking(self, outlook: Outlook) -> Iterator[None]:
        outer, self.outlook, weighed = self.outlook, outlook, len(self.doubts)
        try:
            yield
        finally:
            self.outlook = outer
            if outlook.in_effect:  # the real effect is weighed, and this one stops short
                del self.doubts[weighed:]

    def weigh(self, code: str, span: Span, message: str | None) -> None:
        self.doubts.append(Doubt(code, span, message))

    def note_hiding(self, name: Sentence, declared_at: Span) -> None:
        self.hidings.setdefault((name.text, name.span.source), Hiding(name.text, name.span, declared_at))

    def grow(self, variable: Variable, type: Type, span: Span) -> None:
        """Makes room in a variable's type for a value that it is given."""
        old = variable.type
        if old.sort is type.sort is Sort.NOTHING:
            return
        if not self.compatible(old, type):
            message = f"`{variable.name}` holds {self.describe(old)} elsewhere, but here it gets {self.describe(type)}."
            raise fault("wrong-type", span, message)
        new = old.either(type)
        if (
            self.widen
            and old.sort is not Sort.NOTHING
            and (new.things, new.low, new.high) != (old.things, old.low, old.high)
        ):
            low, high = (
                (-limits.NUMBER if new.low < old.low else new.low),
                (limits.NUMBER if new.high > old.high else new.high),
            )
            new = self.widened(new)._replace(low=low, high=high)
        if variable.holds:
            new = new._replace(most=max(variable.holds, 2), certain=False, distinct=False)
        else:
            new = new.counted(1, new.certain or new.sort is Sort.TRUTH)
        if new != old:
            variable.type, self.grew = new, True

    def widened(self, type: Type) -> Type:
        """The type of all things that are like these."""
        if type.things not in self._widened:
            world, kinds = self.world, self.world.things.kinds(type.things)
            families = {world.things[id].family for id in type.things if world.things[id].kind in ITEMS}
            self._widened[type.things] = type.things.union(
                world.things.of_kind(*kinds & PLACES),
                world.seats if Kind.PLAYER in kinds else (),
                *(world.families.get(family, ()) for family in families),
            )
        return type._replace(things=self._widened[type.things])

    def tally(self, name: str, span: Span, **details: object) -> Variable:
        """A variable that the interpreter keeps for a built-in word."""
        if name not in self.world.variables:
            variable = Variable(name, span, NOTHING, declared=False)
            self.world.variables[name] = replace(variable, **details)  # type: ignore[arg-type]
        return self.world.variables[name]

    def kinds(self, value: Value) -> frozenset[Kind]:
        return self.world.things.kinds(value.type.things)

    def compatible(self, one: Type, other: Type) -> bool:
        if Sort.NOTHING in (one.sort, other.sort):
            return True
        if one.sort is not other.sort or one.sort is not Sort.THING:
            return one.sort is other.sort
        # A seat's name serves as a colour too, and a direction as a word.
        alike = [PLACES, ITEMS, {Kind.PLAYER, Kind.WORD}, {Kind.WAY, Kind.WORD}]
        a, b = (self.world.things.kinds(type.things) for type in (one, other))
        return not a or not b or any(a & group and b & group for group in alike)

    def describe(self, type: Type) -> str:
        if type.sort is Sort.NOTHING:
            return "nothing"
        kinds = sorted(self.world.things.kinds(type.things))
        nouns = ["condition"] if type.sort is Sort.TRUTH else [str(kind) for kind in kinds] or [str(type.sort)]
        return f"a {' or '.join(nouns)}" if type.single else " or ".join(f"{noun}s" for noun in nouns)
