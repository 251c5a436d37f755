"""Checks an example: its `given` becomes a script, and its `then` questions to ask of a position."""

from dataclasses import dataclass

from patamat.dsl import parser, values
from patamat.dsl.checker import relations
from patamat.dsl.checker.expressions import head_and_owner
from patamat.dsl.checker.nouns import last_roll
from patamat.dsl.checker.routines import Routines
from patamat.dsl.checker.scope import Scope
from patamat.dsl.checker.verbs import Act, Script, change
from patamat.dsl.diagnostics import Span, fault
from patamat.dsl.examples import Example
from patamat.dsl.nodes import Entry
from patamat.dsl.syntax import Sentence
from patamat.dsl.things import ITEMS, PLACES, Kind
from patamat.dsl.tree import Row, Statement, Value


@dataclass(frozen=True)
class Expectation:
    sentence: Sentence
    holds: Value
    #: The parts of the sentence whose values tell why it does not hold.
    parts: tuple[tuple[Sentence, Value], ...]


@dataclass(frozen=True)
class CheckedExample:
    written: Example
    given: Script
    expectations: tuple[Expectation, ...]


def check_example(example: Example, scope: Scope, routines: Routines) -> CheckedExample:
    scope = scope.with_names(me=values.things(scope.world.seats[:1]))
    position = _Position(scope, routines)
    for entry in example.given:
        with scope.session.faults.caught():
            position.read(entry)
    expectations = []
    for sentence in example.then:
        with scope.session.faults.caught():
            parts = sentence.parts if sentence.form in ("comparison", "some", "nothing") else ()
            expectations.append(
                Expectation(sentence, scope.truth(sentence), tuple((part, scope.value(part)) for part in parts))
            )
    return CheckedExample(example, (*position.clearing, *position.placing, *position.last), tuple(expectations))


class _Position:
    def __init__(self, scope: Scope, routines: Routines) -> None:
        self.scope, self.routines, self.world = scope, routines, scope.world
        self.clearing: list[Statement] = []
        self.placing: list[Statement] = []
        self.last: list[Statement] = []
        self.placed: set[int] = set()

    def read(self, entry: Entry) -> None:
        span, scope = entry.key.span, self.scope
        if entry.key.text == "do":
            self.last[:0] = self.routines.scripts.script(parser.script(entry.value), scope)
            return
        key, value = parser.expression(entry.key), parser.expression(entry.value)
        head, owner = head_and_owner(key)
        if key.word == "turn":
            seat = scope.fixed(value, "player", scope.one(value, "player"))
            if not seat or seat[0] not in self.world.seats:
                raise fault("players", value.span, f"`{value.span.text}` is not in this game. Add `players: ...`.")
            self.placing.append(Statement("seat", span, (values.things(seat),)))
        elif key.word == "step":
            self.last += self.act("repeat", span, {"from": value})
        elif head.word in self.world.outline.dice:
            die = last_roll(self.world.outline.dice[head.text], scope)
            self.placing += change(Act(scope, span, self.routines), "set", die, scope.one(value, "value"))
        elif head.word in self.world.variables:
            self.placing += self.act("set", span, {"": key, "to": value})
        elif head.word == "top" and owner and "top" not in self.world.names:
            for item in reversed(self.items(value)):
                self.placing.append(self.send(item, self.place(owner["of"]), span, "stack"))
        else:
            self.arrange(key, value)

    def act(self, verb: str, span: Span, given: dict[str, Sentence]) -> Script:
        arguments = [Sentence("argument", span, role, (part,)) for role, part in given.items()]
        return self.routines.scripts.built_in(
            Sentence("action", span, parts=(Sentence("verb", span, verb), *arguments)), self.scope
        )

    def arrange(self, key: Sentence, value: Sentence) -> None:
        world, subject = self.world, self.scope.value(key)
        kinds, ids = self.scope.session.kinds(subject), self.scope.fixed(key, "thing", subject)
        if not ids or (kinds == {Kind.PLAYER} and not set(ids) <= set(world.seats)):
            raise fault(
                "players", key.span, f"`{key.span.text}` is not in a game of {len(world.seats)}. Add `players: ...`."
            )
        if kinds <= PLACES:
            self.fill(self.place(key), self.items(value), key.span)
            return
        if kinds == {Kind.PLAYER}:
            ids = tuple(id for id in world.things.of_kind(Kind.PIECE) if world.things[id].owner in ids)
        elif not kinds <= ITEMS:
            raise self.scope.mismatch(key, subject, "a seat, a piece, a card, a place or a variable")
        places = self.scope.fixed(value, "place")
        if places == tuple(world.supplies.values()):
            places = tuple(world.supply_of.rows[id,][0] for id in ids)
        if len(places) > len(ids):
            raise fault(
                "wrong-shape",
                value.span,
                f"These are {len(places)} places, but there are only {len(ids)} to put on them.",
            )
        self.placed.update(ids[: len(places)])
        self.placing += [self.send(id, place, key.span) for id, place in zip(ids, places, strict=False)]
        for id in ids[len(places) :]:
            home = world.begins[id]
            home = home if world.things[home].kind is Kind.ZONE else world.supply_of.rows[id,][0]
            self.clearing.append(self.send(id, home, key.span))

    def fill(self, place: int, items: Row, span: Span) -> None:
        """The place holds just these. What lay there goes to the supply."""
        things = self.world.things
        for id in things.of_kind(*{things[item].kind for item in items} or ITEMS):
            there = values.member(relations.place_of(values.things([id]), self.scope), values.things([place]))
            self.clearing.append(
                Statement("if", span, (there,), (self.send(id, self.world.supply_of.rows[id,][0], span),))
            )
        self.placing += [self.send(item, place, span) for item in items]

    def place(self, sentence: Sentence) -> int:
        row = self.scope.fixed(sentence, "place", self.scope.one(sentence, "place"))
        if not row:
            raise fault("players", sentence.span, f"`{sentence.span.text}` is not in this game. Add `players: ...`.")
        return row[0]

    def items(self, sentence: Sentence) -> Row:
        """A name with several copies stands for one that the example has not placed yet."""
        found: list[int] = []
        for part in sentence.parts if sentence.form == "list" else [sentence]:
            ids = self.scope.fixed(part, "item")
            spare = [id for id in ids if id not in self.placed]
            if ids and not spare:
                raise fault("wrong-shape", part.span, f"The game has no more of `{part.span.text}`.")
            found += spare[:1] if len({self.world.things[id].name for id in ids}) == 1 else spare
            self.placed.update(found)
        return tuple(found)

    def send(self, item: int, place: int, span: Span, op: str = "send") -> Statement:
        return Statement(op, span, (values.things([item]), values.things([place])))
