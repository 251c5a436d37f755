"""Checks an example: its `given` becomes a script, and its `then` questions to ask of a position."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from patamat.dsl import limits
from patamat.dsl.checker import relations
from patamat.dsl.checker.declare.seats import option_text
from patamat.dsl.checker.expressions import head_and_keys
from patamat.dsl.checker.nouns import faces, last_roll
from patamat.dsl.checker.routines import Routines
from patamat.dsl.checker.scope import Scope
from patamat.dsl.checker.verbs.acts import Act, for_each
from patamat.dsl.checker.verbs.variables import change
from patamat.dsl.diagnostics import RulesError, Span, fault
from patamat.dsl.examples.example_reader import Example
from patamat.dsl.model import builders
from patamat.dsl.model.entities import ITEMS, PLACES, Kind
from patamat.dsl.model.statements import Assign, PutOnTurn, Script, Send, Stack, Statement, Transfer
from patamat.dsl.model.symbols import Row, Table
from patamat.dsl.model.types import Sort
from patamat.dsl.model.values import Constant, Value, row_of
from patamat.dsl.parse import parser
from patamat.dsl.parse.game_tree import WrittenDie
from patamat.dsl.parse.sentence_tree import Sentence, split_at_in
from patamat.dsl.read.nodes import Entry

_SETTABLE = "a seat, a piece, a card, a place or a variable"


class Expectation(NamedTuple):
    sentence: Sentence
    holds: Value
    #: The parts of the sentence whose values tell why it does not hold.
    parts: tuple[tuple[Sentence, Value], ...]


class CheckedExample(NamedTuple):
    written: Example
    given: Script
    expectations: tuple[Expectation, ...]


class Claim(NamedTuple):
    """One sentence of an `always`."""

    written: Example
    sentence: Sentence
    holds: Value


def check_claims(example: Example, scope: Scope) -> Iterator[Claim]:
    """There are none if the example is for other players or options."""
    world = scope.world
    options = {name: option_text(option.value) for name, option in world.options.items()}
    has_its_options = all(options.get(name) == option_text(value) for name, value in example.options.items())
    for sentence in example.always if has_its_options and example.players in (None, len(world.seats)) else ():
        with scope.session.faults.caught():
            yield Claim(example, sentence, scope.truth(sentence))


def check_example(example: Example, scope: Scope, routines: Routines) -> CheckedExample:
    """`me` is the seat that `given` puts on turn, or else the first."""
    position = _Position(scope.with_names(me=builders.things(scope.world.seats[:1])), routines)
    for entry in sorted(example.given, key=lambda entry: entry.key.text != "turn"):
        with scope.session.faults.caught():
            position.read(entry)
    expectations, scope = [], position.scope
    for sentence in example.then:
        with scope.session.faults.caught():
            holds = scope.truth(sentence)
            expectations.append(Expectation(sentence, holds, tuple(_telling_parts(sentence, scope))))
    if asked := example.asked:
        for seat in scope.world.seats:
            mine = scope.with_names(me=builders.things([seat]))
            with scope.session.faults.caught():
                expectations.append(Expectation(asked, mine.value(asked), tuple(_telling_parts(asked, mine))))
    given = (*position.clearing, *position.placing, *position.count_turns(example.span), *position.last)
    return CheckedExample(example, given, tuple(expectations))


def _telling_parts(sentence: Sentence, scope: Scope) -> Iterator[tuple[Sentence, Value]]:
    """Of `any pawns of red on t3`, both what it finds and `pawns of red`, wherever they are."""
    if sentence.form in ("both", "either", "denied", "comparison", "some", "nothing"):
        for part in sentence.parts:
            yield from _telling_parts(part, scope)
        return
    yield sentence, scope.value(sentence)
    if split := split_at_in(sentence):
        with suppress(RulesError):  # the `in` of `position of a in b` cuts nothing off
            value = scope.value(split[0])
            if value.type.things and scope.session.kinds(value) == {Kind.PIECE}:
                yield split[0], value


class _Position:
    def __init__(self, scope: Scope, routines: Routines) -> None:
        self.scope, self.routines, self.world = scope, routines, scope.world
        self.clearing: list[Statement] = []
        self.placing: list[Statement] = []
        self.last: list[Statement] = []
        self.placed: set[int] = set()
        self.turn_number, self.is_under_way = 1, False

    def read(self, entry: Entry) -> None:
        span, scope = entry.key.span, self.scope
        if entry.key.text == "do":
            self.last[:0] = self.routines.scripts.script(parser.script(entry.value), scope)
            return
        key, value = parser.expression(entry.key), parser.expression(entry.value)
        head, owner = head_and_keys(key, scope)
        if key.word == "turn":
            seat = scope.fixed(value, "player", scope.one(value, "player"))
            if not seat or seat[0] not in self.world.seats:
                raise fault("players", value.span, f"`{value.span.text}` is not in this game. Add `players: ...`.")
            self.placing.append(PutOnTurn(span, builders.things(seat)))
            self.scope = scope.with_names(me=builders.things(seat))
        elif key.word == "turn-number" and key.text not in self.world.names:
            self.turn_number = scope.fixed_number(value, 1, limits.NUMBER)
        elif key.word == "step":
            self.last += self.act("repeat", span, {"from": value})
            self.is_under_way = value.text in self.world.outline.turn
        elif key.word in self.world.outline.dice:
            self.show_face(self.world.outline.dice[key.text], value)
        elif head.word in self.world.variables:
            self.placing += self.act("set", span, {"": key, "to": value})
        elif head.word == "top" and owner and "top" not in self.world.names:
            for item in reversed(self.items(value)):
                self.placing.append(self.send(item, self.place(owner["of"]), span, Stack))
        else:
            self.arrange(key, value)

    def show_face(self, die: WrittenDie, sentence: Sentence) -> None:
        scope, act = self.scope, Act(self.scope, sentence.span, self.routines)
        face, all_faces = scope.one(sentence, "value"), faces(die, scope, sentence.span)
        if isinstance(all_faces, Constant) and not set(row_of(face)) <= set(all_faces.row):
            raise fault("wrong-type", sentence.span, f"`{die.origin.name}` has no face `{sentence.span.text}`.")
        self.placing += change(act, Assign, last_roll(die, scope), face)
        if rolls := self.world.variables.get(f"#rolls of {die.origin.name}"):
            self.placing += change(act, Assign, rolls, face)

    def count_turns(self, span: Span) -> Script:
        """Each player's next turn has the given number, and so has a turn that is under way."""
        counter = self.world.variables.get("#turn-number")
        if counter is None or (self.turn_number == 1 and not self.is_under_way):
            return ()
        act = Act(self.scope, span, self.routines)
        begun = [(builders.things([seat]), self.turn_number - 1) for seat in self.world.seats]
        begun += [(act.me, self.turn_number)] * self.is_under_way
        return tuple(
            s for seat, turns in begun for s in change(act, Assign, counter, builders.whole_number(turns), seat)
        )

    def act(self, verb: str, span: Span, given: dict[str, Sentence]) -> Script:
        arguments = [Sentence("argument", span, role, (part,)) for role, part in given.items()]
        return self.routines.scripts.built_in(
            Sentence("action", span, parts=(Sentence("verb", span, verb), *arguments)), self.scope
        )

    def arrange(self, key: Sentence, value: Sentence) -> None:
        world, subject = self.world, self.scope.value(key)
        if key.word in world.options:
            raise fault("wrong-type", key.span, f"`{key.text}` is an option. Set it under `options`, beside `given`.")
        if subject.type.sort is not Sort.THING:
            raise self.scope.mismatch(key, subject, _SETTABLE)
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
            raise self.scope.mismatch(key, subject, _SETTABLE)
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
        homes = {id: world.begins[id] for id in ids[len(places) :]}
        rows: dict[Row, Row] = {
            (id,): (home,) if world.things[home].kind is Kind.ZONE else world.supply_of.rows[id,]
            for id, home in homes.items()
        }
        if rows:
            self.clear_away(builders.things(homes), Table(Sort.THING, rows), key.span)

    def fill(self, place: int, items: Row, span: Span) -> None:
        """The place holds just these. What lay there goes to the supply."""
        things = self.world.things
        alike = builders.things(things.of_kind(*{things[item].kind for item in items} or ITEMS))
        self.clear_away(relations.lying(alike, builders.things([place]), self.scope), self.world.supply_of, span)
        self.placing += [self.send(item, place, span) for item in items]

    def clear_away(self, items: Value, homes: Table, span: Span) -> None:
        """One loop, since a statement for each card would take most of the time that compiling does."""
        self.clearing += for_each(items, span, lambda item: (Send(span, item, builders.lookup(homes, item)),))

    def place(self, sentence: Sentence) -> int:
        row = self.scope.fixed(sentence, "place", self.scope.one(sentence, "place"))
        if not row:
            raise fault("players", sentence.span, f"`{sentence.span.text}` is not in this game. Add `players: ...`.")
        return row[0]

    def items(self, sentence: Sentence) -> Row:
        """A name with several copies stands for one that the example has not placed yet."""
        found: list[int] = []
        for part in sentence.parts if sentence.form == "list" else [sentence]:
            # A card that is spelt as its picture shares that word with it.
            spelt = [id for id in self.world.things.of_kind(Kind.CARD) if self.world.things[id].name == part.word]
            ids = tuple(spelt) or self.scope.fixed(part, "item")
            spare = [id for id in ids if id not in self.placed]
            if ids and not spare:
                raise fault("wrong-shape", part.span, f"The game has no more of `{part.span.text}`.")
            found += spare[:1] if len({self.world.things[id].name for id in ids}) == 1 else spare
            self.placed.update(found)
        return tuple(found)

    def send(self, item: int, place: int, span: Span, kind: type[Transfer] = Send) -> Statement:
        return kind(span, builders.things([item]), builders.things([place]))
