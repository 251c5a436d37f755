"""What the small words mean: `of`, `in`, `is`, and nouns side by side."""

from patamat.dsl.checker.doubts import values as doubts
from patamat.dsl.checker.scope import Scope
from patamat.dsl.diagnostics import Span, fault
from patamat.dsl.model import builders
from patamat.dsl.model import values as v
from patamat.dsl.model.entities import ITEMS, PLACES, Kind
from patamat.dsl.model.symbols import Row, Table
from patamat.dsl.model.types import Sort, one_of
from patamat.dsl.model.values import Value, row_of
from patamat.dsl.parse.sentence_tree import Sentence


def place_of(item: Value, scope: Scope) -> Value:
    things, supplies = scope.world.things, scope.world.supply_of
    places = {*things.of_kind(Kind.CELL, Kind.ZONE)} - {*scope.world.supplies.values()}
    places.update(supplies.rows[id,][0] for id in item.type.things)
    return builders.each(item, lambda one: v.PlaceOf(one_of(places), one))


def lying(items: Value, places: Value, scope: Scope) -> Value:
    """Those of the items that lie on the places: place by place, and on each in the order of their coming."""
    if not items.type.most or not places.type.most:
        return builders.empty(items.type)
    if items.type.single:
        return builders.filtered(items, lambda item: builders.member(place_of(item, scope), places))
    return v.Lying(items.type.counted(items.type.most), items, builders.different(places))


def owned_by(items: Value, players: Value, scope: Scope) -> Value:
    world = scope.world
    if not isinstance(items, v.Constant):
        return builders.filtered(items, lambda item: builders.member(builders.lookup(world.owner_of, item), players))
    rows: dict[Row, Row] = {
        (seat,): tuple(item for item in items.row if world.things[item].owner == seat) for seat in world.seats
    }
    owned = builders.lookup(Table(Sort.THING, rows), players)
    return owned if owned.type.most else builders.empty(items.type)


def _check_ownable(things: Value, span: Span, scope: Scope) -> None:
    kinds = scope.session.kinds(things)
    if kinds and not kinds & scope.world.owned_kinds:
        message = f"No {' or '.join(sorted(kinds))} of this game belongs to a player."
        if kinds == {Kind.CARD}:
            message += " Say where the cards lie: `cards in my hand`, or `owner of place of card`."
        elif kinds == {Kind.PIECE}:
            message += " Declare the pieces `per: player`."
        raise fault("wrong-type", span, message)


def owner_of(things: Value, span: Span, scope: Scope) -> Value:
    _check_ownable(things, span, scope)
    return builders.lookup(scope.world.owner_of, things)


def is_applicable(value: Value, scope: Scope) -> bool:
    """Whether `of` can follow it."""
    kinds = scope.session.kinds(value)
    return value.type.sort in (Sort.THING, Sort.NOTHING) and (kinds <= {Kind.WAY} or kinds <= ITEMS)


def applied(head: Sentence, value: Value, owner: Sentence, scope: Scope) -> Value:
    """`WAY of CELL` is one step along the way, and `PIECES of PLAYER` are that player's."""
    kinds = scope.session.kinds(value)
    if not is_applicable(value, scope):
        what = scope.session.describe(value.type)
        raise fault("wrong-call", head.span, f"`{head.span.text}` is {what}, and belongs to nothing. Write it alone.")
    if kinds == {Kind.WAY}:
        return _one_step(value, scope.expect(owner, "cell"), scope)
    _check_ownable(value, head.span, scope)
    is_game_wide = head.word and head.text not in scope.names
    if is_game_wide and row_of(value) and not any(scope.world.things[item].owner for item in row_of(value)):
        raise fault("wrong-type", head.span, f"`{head.text}` belongs to no player. Declare it `per: player`.")
    players = scope.expect(owner, "player" if kinds else "value")
    return owned_by(value, players, scope) if kinds else builders.NONE


def _one_step(ways: Value, cell: Value, scope: Scope) -> Value:
    steps = scope.world.board.steps
    if len(row_of(ways)) < 2 or not cell.type.single:
        return builders.lookup(steps, ways, cell)
    # As one table, `(ladders, chutes) of spot` is known to give one cell if no cell has both.
    rows: dict[Row, Row] = {
        (here,): tuple(there for way in row_of(ways) for there in steps.rows.get((way, here), ()))
        for here in cell.type.things
    }
    return builders.lookup(Table(Sort.THING, rows), cell)


def _lies_on(left: Value, right: Value, scope: Scope) -> bool:
    kinds, others = scope.session.kinds(left), scope.session.kinds(right)
    return bool(kinds and others) and kinds <= ITEMS and others <= PLACES


def surroundings(left: Value, right: Value, scope: Scope) -> Value:
    """What stands after `in` or `on`. There a way stands for its cells, except among ways."""
    return right if scope.session.kinds(left) & {Kind.WAY, Kind.WORD} else scope.cells_for_ways(right)


def within(sentence: Sentence, left: Value, right: Value, scope: Scope) -> Value:
    right = surroundings(left, right, scope)
    if _lies_on(left, right, scope):
        return lying(left, right, scope)
    check_comparable(sentence, left, right, scope)
    return builders.common(left, right)


def is_within(sentence: Sentence, one: Value, right: Value, scope: Scope) -> Value:
    right = surroundings(one, right, scope)
    if _lies_on(one, right, scope):
        return builders.member(place_of(one, scope), right)
    check_comparable(sentence, one, right, scope)
    return builders.member(one, right)


def check_comparable(sentence: Sentence, left: Value, right: Value, scope: Scope) -> None:
    session = scope.session
    if not session.compatible(left.type, right.type):
        a, b = sentence.parts[0].span.text, sentence.parts[-1].span.text
        message = f"`{a}` gives {session.describe(left.type)} and `{b}` gives {session.describe(right.type)}"
        cure = " For where it stands, write `on`." if _lies_on(left, right, scope) else ""
        spells_a_card = any(scope.world.things[id].name == a for id in scope.world.things.of_kind(Kind.CARD))
        if session.kinds(left) == {Kind.WORD} and session.kinds(right) <= PLACES and spells_a_card:
            cure = f" For the card, write `any cards in {b} where ... of it is {a}`."
        raise fault("wrong-type", sentence.span, f"{message}, so they never match.{cure}")


def comparison(sentence: Sentence, scope: Scope) -> Value:
    being, *words = sentence.text.split()
    negated = words[:1] == ["not"]
    relation = " ".join(words[negated:])
    subject, other = sentence.parts
    left = scope.value(subject)
    if being == "are" and negated:
        message = "`are not` can be read two ways. Write `none of ...`, or `not (... are ...)`."
        raise fault("grouping", sentence.span, message)
    if left.type.sort is Sort.TRUTH and (being == "are" or other.word == "none"):
        raise scope.mismatch(subject, left, "some values", " Write the condition alone, or after `not`.")
    if other.word == "none" and not relation:
        empty = builders.denied(builders.some(left))
        return builders.denied(empty) if negated else empty
    if being == "is" and not left.type.single:
        text = subject.span.text
        message = f"`{text}` can give several {scope.session.describe(left.type)}, and `is` takes one."
        raise fault("several", subject.span, f"{message} For all of them write `are`; for some, `any of {text} ...`.")

    def holds(one: Value) -> Value:
        if relation in ("in", "on"):
            return is_within(sentence, one, scope.value(other), scope)
        if relation in ("", "one of"):
            right = scope.value(other)
            check_comparable(sentence, one, right, scope)
            doubts.comparison(sentence, relation, one, right, scope)
            return builders.member(one, right)
        a, b = scope.expect(subject, "number", one), scope.one(other, "number")
        doubts.comparison(sentence, relation, a, b, scope)
        a, b = (a, b) if relation in ("less than", "at most") else (b, a)
        return builders.folded((v.Less if "than" in relation else v.AtMost)(builders.TRUE.type, a, b))

    if being == "is":
        return builders.denied(holds(left)) if negated else holds(left)
    failing = builders.filtered(left, lambda one: builders.denied(holds(one)))
    return builders.both(
        builders.TRUE if left.type.certain else builders.some(left), builders.denied(builders.some(failing))
    )
