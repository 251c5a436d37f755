"""The names that a sentence can see, and the checks that it gives the sort of value that is needed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from patamat.dsl import limits, values
from patamat.dsl.diagnostics import Faults, Span, fault
from patamat.dsl.syntax import Sentence
from patamat.dsl.things import ITEMS, PLACES, Kind
from patamat.dsl.tree import Binding, Origin, Row, Value, Variable
from patamat.dsl.types import NOTHING, Sort, Type, number, one_of
from patamat.dsl.world import World

#: What each word of a signature accepts.
WANTED: dict[str, frozenset[Kind]] = {
    "cell": frozenset({Kind.CELL}),
    "place": PLACES,
    "player": frozenset({Kind.PLAYER}),
    "way": frozenset({Kind.WAY}),
    "item": ITEMS,
    "card": frozenset({Kind.CARD}),
    "thing": frozenset(Kind),
}
_IN_WORDS = {"item": "piece or card", "place": "cell or zone", "truth": "condition"}


@dataclass
class Session:
    """What one pass over a game shares."""

    world: World
    resolve: Callable[[Sentence, "Scope"], Value]
    #: Whether a player has no legal move; set by the part of the checker that knows moves.
    stuck: Callable[[Value, "Scope", Span], Value] | None = None
    faults: Faults = field(default_factory=Faults)
    #: The declared names, and the scripts, that some sentence has reached.
    used: set[str] = field(default_factory=set)
    reached: set[Origin] = field(default_factory=set)
    unknown_words: set[str] = field(default_factory=set)
    #: The names that some sentence of the game gives to a value.
    given_names: frozenset[str] = frozenset()
    parts: int = 0
    widen: bool = False
    grew: bool = False

    def grow(self, variable: Variable, type: Type, span: Span) -> None:
        """Makes room in a variable's type for a value that it is given."""
        old = variable.type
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
            new = replace(self.widened(new), low=low, high=high)
        if variable.holds and new.sort is not Sort.NOTHING:
            new = replace(new, most=max(variable.holds, 2), certain=False, distinct=False)
        elif new.sort is not Sort.NOTHING:
            new = new.counted(1, new.certain or new.sort is Sort.TRUTH)
        if new != old:
            variable.type, self.grew = new, True

    def widened(self, type: Type) -> Type:
        """The type of all things that are like these."""
        things = self.world.things
        kinds = things.kinds(type.things)
        wide = {*type.things, *things.of_kind(*kinds & {Kind.CELL, Kind.ZONE})}
        if Kind.PLAYER in kinds:
            wide.update(self.world.seats)
        if kinds & ITEMS:
            wide.update(
                *(self.world.families.get(things[id].family, ()) for id in type.things if things[id].kind in ITEMS)
            )
        return replace(type, things=frozenset(wide))

    def tally(self, name: str, span: Span, **details: object) -> Variable:
        """A variable that the interpreter keeps for a built-in word."""
        if name not in self.world.variables:
            variable = Variable(name, span, NOTHING, declared=False)
            self.world.variables[name], self.grew = replace(variable, **details), True  # type: ignore[arg-type]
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


@dataclass(frozen=True)
class Scope:
    session: Session
    #: None stands for a name whose value had a fault.
    names: Mapping[str, Value | None] = field(default_factory=dict)
    #: What the sentence is being read for, outermost first.
    within: tuple[Origin, ...] = ()
    depth: int = 0

    @property
    def world(self) -> World:
        return self.session.world

    def with_names(self, **names: Value | None) -> "Scope":
        return replace(self, names={**self.names, **names})

    def bind(self, name: Sentence, value: Value | None) -> "Scope":
        declared = self.world.names.get(name.text)
        if declared and not declared.may_be_hidden:
            message = f"`{name.text}` is the name of {declared.what} already, at {declared.span}. Choose another here."
            raise fault("duplicate-name", name.span, message)
        return self.with_names(**{name.text: value})

    def entering(self, origin: Origin, span: Span) -> "Scope":
        """The scope of something that is used here. It sees these names, all but `it`."""
        if origin in self.within:
            circle = " → ".join(link.name for link in [*self.within[self.within.index(origin) :], origin])
            raise fault("circular", span, f"`{origin.name}` rests on itself: {circle}.")
        if len(self.within) > limits.NESTING:
            raise fault("too-large", span, f"Names may rest on each other {limits.NESTING} deep at most.")
        self.session.reached.add(origin)
        names = {name: value for name, value in self.names.items() if name != "it"}
        return replace(self, names=names, within=(*self.within, origin))

    def for_a_player(self) -> tuple[Binding, "Scope"]:
        me = Binding("me", one_of(self.world.seats))
        return me, self.with_names(me=values.ref(me))

    def me(self, span: Span) -> Value:
        return self.value(Sentence("word", span, "me"))

    def value(self, sentence: Sentence) -> Value:
        self.session.parts += 1
        if self.session.parts > limits.SENTENCE_PARTS:
            message = "With its definitions written out where they are used, this game is too large."
            raise fault("too-large", self.within[0].span if self.within else sentence.span, message)
        return self.session.resolve(sentence, self)

    def collection(self, sentence: Sentence) -> Value:
        """Any values. A single way stands for its cells."""
        value = self.value(sentence)
        if value.type.sort is Sort.TRUTH:
            raise self.mismatch(sentence, value, "some values")
        return self.cells_for_ways(value) if value.type.single else value

    def cells_for_ways(self, value: Value) -> Value:
        return values.lookup(self.world.board.cells_of, value) if self.session.kinds(value) == {Kind.WAY} else value

    def expect(self, sentence: Sentence, wanted: str, value: Value | None = None) -> Value:
        """`wanted` is "truth", "number", "value" or a key of `WANTED`."""
        value = value or self.value(sentence)
        sort = value.type.sort
        if wanted in ("cell", "place"):
            value = self.cells_for_ways(value)
        if wanted == "value":
            return value
        if wanted in ("truth", "number"):
            if sort in (wanted, Sort.NOTHING):
                return values.like(value, values.TRUE.type if wanted == "truth" else number())
        elif sort in (Sort.THING, Sort.NOTHING):
            kinds = self.session.kinds(value)
            if kinds <= WANTED[wanted]:
                return values.like(value, one_of([]))
            if kinds & WANTED[wanted]:
                return values.among(value, self.world.things.of_kind(*WANTED[wanted]))
        raise self.mismatch(sentence, value, f"a {_IN_WORDS.get(wanted, wanted)}", self.cure(sentence, value, wanted))

    def cure(self, sentence: Sentence, value: Value, wanted: str) -> str:
        if wanted == "truth" and value.type.sort is Sort.THING:
            return f" To ask whether there is one, write `any {sentence.span.text}`."
        if wanted in ("cell", "place") and self.session.kinds(value) & ITEMS:
            return f" For where it stands, write `place of {sentence.span.text}`."
        if wanted == "player" and self.session.kinds(value) & ITEMS:
            return f" For whose it is, write `owner of {sentence.span.text}`."
        if wanted == "number" and not value.type.single:
            return f" For how many, write `count of {sentence.span.text}`."
        return ""

    def mismatch(self, sentence: Sentence, value: Value, wanted: str, cure: str = "") -> Exception:
        found = self.session.describe(value.type)
        return fault(
            "wrong-type", sentence.span, f"I need {wanted} here, but `{sentence.span.text}` gives {found}.{cure}"
        )

    def truth(self, sentence: Sentence) -> Value:
        return self.expect(sentence, "truth")

    def one(self, sentence: Sentence, wanted: str, value: Value | None = None) -> Value:
        value = self.expect(sentence, wanted, value)
        if not value.type.single:
            text = sentence.span.text
            cure = f"`my {text}`, " if sentence.word else ""
            message = f"I need one value here, but `{text}` can give several {self.session.describe(value.type)}."
            raise fault("several", sentence.span, f"{message} Say which: {cure}`first of {text}`.")
        return value

    def fixed(self, sentence: Sentence, wanted: str, value: Value | None = None) -> Row:
        value = self.expect(sentence, wanted, value)
        if value.op != "constant":
            message = f"`{sentence.span.text}` must be known before play begins, but I cannot work it out then."
            raise fault("not-fixed", sentence.span, message)
        return value.row

    def fixed_number(self, sentence: Sentence, low: int, high: int) -> int:
        row = self.fixed(sentence, "number")
        if len(row) != 1 or not low <= row[0] <= high:
            raise fault("wrong-type", sentence.span, f"I need one number from {low} to {high:,} here.")
        return row[0]
