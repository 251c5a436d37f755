"""The names that a sentence can see, and the checks that it gives the sort of value that is needed."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from patamat.dsl import limits
from patamat.dsl.checker.session import Session
from patamat.dsl.diagnostics import Origin, RulesError, Span, already_reported, fault
from patamat.dsl.model import builders
from patamat.dsl.model.entities import ITEMS, PLACES, Kind
from patamat.dsl.model.symbols import Binding, Row
from patamat.dsl.model.types import Sort, number, one_of
from patamat.dsl.model.values import Constant, Each, Value
from patamat.dsl.model.world import World
from patamat.dsl.parse.sentence_tree import Sentence

#: What each word of a signature accepts.
WANTED: dict[str, frozenset[Kind]] = {
    "cell": frozenset({Kind.CELL}),
    "edge": frozenset({Kind.CELL}),
    "place": PLACES,
    "player": frozenset({Kind.PLAYER}),
    "way": frozenset({Kind.WAY}),
    "item": ITEMS,
    "card": frozenset({Kind.CARD}),
    "thing": frozenset(Kind),
}
_IN_WORDS = {"item": "piece or card", "place": "cell or zone", "truth": "condition"}


class Scope(NamedTuple):
    session: Session
    #: None stands for a name whose value had a fault.
    names: Mapping[str, Value | None] = MappingProxyType({})
    #: What the sentence is being read for, outermost first.
    within: tuple[Origin, ...] = ()
    #: Where the outermost of those was used.
    used_at: Span | None = None

    @property
    def world(self) -> World:
        return self.session.world

    def with_names(self, **names: Value | None) -> "Scope":
        return Scope(self.session, {**self.names, **names}, self.within, self.used_at)

    def implying(self, **names: Value | None) -> "Scope":
        """With names that the language gives, such as `origin`. One that the game declares stays the game's."""
        return self.with_names(**{name: value for name, value in names.items() if name not in self.world.names})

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
            cure = " To let a rule set itself off, put what it does in an action." if origin.kind == "rule" else ""
            raise fault("circular", span, f"`{origin.name}` rests on itself: {circle}.{cure}")
        if len(self.within) > limits.NESTING:
            raise fault("too-large", span, f"Names may rest on each other {limits.NESTING} deep at most.")
        self.session.reached.add(origin)
        names = {name: value for name, value in self.names.items() if name != "it"}
        return Scope(self.session, names, (*self.within, origin), self.used_at or span)

    def for_a_player(self) -> tuple[Binding, "Scope"]:
        me = Binding("me", one_of(self.world.seats))
        return me, self.with_names(me=builders.ref(me))

    def me(self, span: Span) -> Value:
        return self.value(Sentence("word", span, "me"))

    def count_parts(self, parts: int, sentence: Sentence) -> None:
        if self.session.parts > limits.SENTENCE_PARTS:
            raise already_reported()
        self.session.parts += parts
        if self.session.parts > limits.SENTENCE_PARTS:
            message = "With its definitions written out where they are used, this game is too large."
            raise fault("too-large", self.within[0].span if self.within else sentence.span, message)

    def value(self, sentence: Sentence) -> Value:
        self.count_parts(1, sentence)
        value = self.session.resolve(sentence, self)
        if value.operands and self.within and not value.written:
            value.written = sentence.span, self.within[-1]
        return value

    def collection(self, sentence: Sentence) -> Value:
        """Any values. A single way stands for its cells."""
        value = self.value(sentence)
        if value.type.sort is Sort.TRUTH:
            raise self.mismatch(sentence, value, "some values")
        return self.cells_for_ways(value) if value.type.single else value

    def cells_for_ways(self, value: Value) -> Value:
        return builders.lookup(self.world.board.cells_of, value) if self.session.kinds(value) == {Kind.WAY} else value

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
                return builders.like(value, builders.TRUE.type if wanted == "truth" else number())
        elif sort in (Sort.THING, Sort.NOTHING):
            kinds = self.session.kinds(value)
            if kinds <= WANTED[wanted]:
                return builders.like(value, one_of([]))
            if kinds & WANTED[wanted]:
                return builders.among(value, self.world.things.of_kind(*WANTED[wanted]))
        raise self.mismatch(sentence, value, f"a {_IN_WORDS.get(wanted, wanted)}", self.cure(sentence, value, wanted))

    def cure(self, sentence: Sentence, value: Value, wanted: str) -> str:
        if wanted == "truth" and value.type.sort is Sort.THING:
            return f" To ask whether there is one, write `any {sentence.span.text}`."
        if wanted in ("cell", "place") and self.session.kinds(value) & ITEMS:
            return f" For where it stands, write `place of {sentence.span.text}`."
        if wanted in ("item", "card") and self.session.kinds(value) == {Kind.ZONE}:
            return " For what lies in a zone, write `cards in ...`."
        if wanted == "player" and self.session.kinds(value) & ITEMS:
            return f" For whose it is, write `owner of {sentence.span.text}`."
        if wanted == "number" and not value.type.single:
            return f" For how many, write `count of {sentence.span.text}`."
        return ""

    def mismatch(self, sentence: Sentence, value: Value, wanted: str, cure: str = "") -> RulesError:
        found = self.session.describe(value.type)
        return fault(
            "wrong-type", sentence.span, f"I need {wanted} here, but `{sentence.span.text}` gives {found}.{cure}"
        )

    def condition(self, sentence: Sentence) -> Value:
        """A truth that only decides whether something is legal, or is done."""
        return builders.FALSE if self.session.is_sketch else self.truth(sentence)

    def truth(self, sentence: Sentence) -> Value:
        return self.expect(sentence, "truth")

    def one(self, sentence: Sentence, wanted: str, value: Value | None = None) -> Value:
        value = self.expect(sentence, wanted, value)
        if not value.type.single:
            text = sentence.span.text
            is_owned = all(self.world.things[id].owner for id in value.type.things) and value.type.things
            cure = f"`my {text}`, or " if sentence.word and (is_owned or isinstance(value, Each)) else ""
            message = f"I need one value here, but `{text}` can give several {self.session.describe(value.type)}."
            raise fault("several", sentence.span, f"{message} Say which: {cure}`first of {text}`.")
        return value

    def fixed(self, sentence: Sentence, wanted: str, value: Value | None = None) -> Row:
        value = self.expect(sentence, wanted, value)
        if not isinstance(value, Constant):
            message = f"`{sentence.span.text}` must be known before play begins, but I cannot work it out then."
            raise fault("not-fixed", sentence.span, message)
        return value.row

    def fixed_number(self, sentence: Sentence, low: int, high: int, why_no_more: str = "") -> int:
        row = self.fixed(sentence, "number")
        if len(row) == 1 and row[0] > high and why_no_more:
            raise fault("too-large", sentence.span, f"{row[0]:,} is too many. {why_no_more}")
        if len(row) != 1 or not low <= row[0] <= high:
            raise fault("wrong-type", sentence.span, f"I need one number from {low} to {high:,} here.")
        return row[0]
