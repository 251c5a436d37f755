"""Conditions that can come out only one way, and values that are not what they seem."""

from patamat.dsl import limits
from patamat.dsl.checker.scope import Scope
from patamat.dsl.model.entities import ITEMS, Kind
from patamat.dsl.model.types import Sort, Type
from patamat.dsl.model.values import Constant, Value, row_of
from patamat.dsl.parse.game_tree import Written
from patamat.dsl.parse.sentence_tree import Sentence
from patamat.dsl.wording import folded, listed

_MOST_NAMED = 4
#: A parameter's name is the only sign of whether its author thinks of one cell or of many.
_ONE_CELL = frozenset({"cell", "spot", "square", "place", "field", "space", "pile", "pit", "pole", "policko", "misto"})
_MANY_CELLS = frozenset(
    {"way", "lane", "track", "row", "column", "line", "path", "route", "road", "area", "region", "cesta", "rada"}
)


def comparison(sentence: Sentence, relation: str, left: Value, right: Value, scope: Scope) -> None:
    """`left` is one value, or one of those that `are` speaks of."""
    subject, other = sentence.parts
    being, *words = sentence.text.split()
    holds, message = _foregone(relation, left.type, right), None
    is_meant = isinstance(left, Constant) and isinstance(right, Constant)
    is_meant |= _is_adjustable(subject, left, scope) or _is_adjustable(other, right, scope)
    if subject.span.text == other.span.text and being == "is":
        message = f"`{sentence.span.text}` compares `{subject.span.text}` with itself."
    elif _counts_a_whole_kind(subject, scope) and other.form == "number" and not isinstance(left, Constant):
        message = f"`{sentence.span.text}` never changes in play, since {_wherever(subject.parts[1], scope)}"
    elif holds is not None and not is_meant and (being == "is" or not holds):
        sides = [(part, value) for part, value in ((subject, left), (other, right)) if not isinstance(value, Constant)]
        because = " and ".join(f"`{part.span.text}` can only be {_extent(value.type, scope)}" for part, value in sides)
        message = (
            f"`{sentence.span.text}` is {'always' if holds != ('not' in words) else 'never'} true, since {because}."
        )
    scope.session.weigh("always-same", sentence.span, message)


def _counts_a_whole_kind(sentence: Sentence, scope: Scope) -> bool:
    is_count = sentence.form == "of" and sentence.parts[0].word == "count" and "count" not in scope.world.names
    return is_count and _is_a_whole_kind(sentence.parts[1], scope)


def _foregone(relation: str, one: Type, right: Value) -> bool | None:
    """What the types alone say of the comparison, if they settle it."""
    other = right.type
    if one.sort is not other.sort or not one.most or not other.most:
        return None
    if one.sort is Sort.THING:
        return False if one.things and other.things and one.things.isdisjoint(other.things) else None
    if one.sort is not Sort.NUMBER:
        return None
    if relation in ("", "one of"):
        spans = [(number, number) for number in row_of(right)] or [(other.low, other.high)]
        return None if any(low <= one.high and one.low <= high for low, high in spans) else False
    less, more = (one, other) if relation in ("less than", "at most") else (other, one)
    gap = 1 if "than" in relation else 0
    if less.low + gap > more.high:
        return False
    return True if less.high + gap <= more.low and one.certain and other.certain else None


def _is_adjustable(sentence: Sentence, value: Value, scope: Scope) -> bool:
    """A named constant is there to be changed, so its value may well switch a rule off."""
    named = (scope.world.names.get(part.text) for part in sentence.walk() if part.word)
    return isinstance(value, Constant) and any(each and each.what in ("a definition", "an option") for each in named)


def _extent(type: Type, scope: Scope) -> str:
    if type.sort is Sort.THING:
        return listed(dict.fromkeys(map(scope.world.things.label, sorted(type.things))), most=_MOST_NAMED)
    if type.high >= limits.NUMBER or type.low <= -limits.NUMBER:
        return f"{type.low} or more" if type.high >= limits.NUMBER else f"{type.high} or less"
    return str(type.low) if type.size == 1 else f"{type.low} to {type.high}"


def pair(sentence: Sentence, scope: Scope) -> None:
    """`A is not 1 or A is not 2`, and `A is 1 and A is 2`."""
    first, second = sentence.parts
    first = first.parts[1] if first.form == sentence.form else first
    being = "is not" if sentence.form == "either" else "is"
    if any((part.form, part.text) != ("comparison", being) for part in (first, second)):
        return
    (subject, one), (again, other) = first.parts, second.parts
    rows = [_literal(part, scope) for part in (one, other)]
    if subject.span.text == again.span.text and all(rows) and set(rows[0]).isdisjoint(rows[1]):
        span, outcome = first.span.through(second.span), "always" if being == "is not" else "never"
        cure = f"{subject.span.text} {being} one of ({one.text}, {other.text})"
        message = f"`{span.text}` is {outcome} true, since nothing is both at once. Write `{cure}`."
        scope.session.weigh("always-same", span, message)


def _literal(sentence: Sentence, scope: Scope) -> tuple[int, ...]:
    if sentence.form == "number":
        return (int(sentence.text),)
    declared = scope.world.names.get(sentence.word or "")
    is_plain = (
        declared and declared.what in ("a word", "a seat", "a cell", "a number") and sentence.text not in scope.names
    )
    return declared.meaning.row if declared and is_plain and isinstance(declared.meaning, Constant) else ()


def presence(sentence: Sentence, value: Value, scope: Scope) -> None:
    """`no opposing pawns` asks about the box, and not about the board."""
    if not _is_a_whole_kind(asked := sentence.parts[0], scope):
        return
    world, message = scope.world, None
    sides = {world.teams.get(world.things[id].owner) for id in value.type.things} - {None}
    if len(sides) > 1 if any(part.word == "opposing" for part in asked.walk()) else value.type.certain:
        outcome = "always" if sentence.form == "some" else "never"
        message = f"`{sentence.span.text}` is {outcome} true, since {_wherever(asked, scope)}"
    scope.session.weigh("always-same", sentence.span, message)


def _is_a_whole_kind(sentence: Sentence, scope: Scope) -> bool:
    """Whether it is no more than `pawns`, `my pawns` or `opposing pawns`."""
    names, words = scope.world.names, [part.text for part in sentence.walk() if part.word]
    if any(part.form not in ("word", "mine", "nouns") for part in sentence.walk()) or scope.names.keys() & words:
        return False
    *adjectives, noun = words
    is_kind = names[noun].what in ("a piece", "a card") if noun in names else noun in ("pieces", "cards")
    return is_kind and set(adjectives) <= {"opposing"} - names.keys()


def _wherever(kind: Sentence, scope: Scope) -> str:
    text, place = kind.span.text, "on cells" if scope.world.board.cells else "in ..."
    return f"`{text}` counts them wherever they are, even in the supply. Say where: `{text} {place}`."


def narrowing(sentence: Sentence, collection: Value, scope: Scope) -> None:
    """`players where my points is 0` asks about me each time."""
    source, name, body = sentence.parts
    parts = list(body.walk())
    asks_of_each = any(part.word == name.text or part.form == "theirs" for part in parts)
    asks_of_me = any(part.form == "mine" for part in parts) and scope.session.kinds(collection) == {Kind.PLAYER}
    if name.text == "it" and not asks_of_each and (asks_of_me or sentence.form == "sorted_by"):
        message = f"`{body.span.text}` is the same for each of `{source.span.text}`, since it has no `it` or `their`."
        scope.session.weigh("misread", body.span, message + " Write `their` for `my`." * asks_of_me)


def fraction(sentence: Sentence, scope: Scope) -> None:
    """`1/2` is not what it is on paper."""
    numbers = [int(part.text) for part in sentence.parts if part.form == "number"]
    if sentence.text == "/" and len(numbers) == 2 and 0 < numbers[0] < numbers[1]:
        message = f"`{sentence.span.text}` gives 0, since division rounds down. Multiply first, and divide last."
        scope.session.weigh("misread", sentence.span, message)


def way_as_one(callee: Written, role: str, given: Sentence, value: Value, result: Type | None, scope: Scope) -> None:
    """A way is one value, even for a definition or an action that looks at one cell. An action has no `result`."""
    if scope.session.kinds(value) != {Kind.WAY} or not value.type.single or (result and result.sort is Sort.TRUTH):
        return
    parameter, parts = callee.parameters[role].text, list(callee.body.walk())
    uses = sum(part.word == parameter for part in parts)
    lain_on = sum(part.form == "within" and part.parts[1].word == parameter for part in parts)
    names = set(folded(parameter).split("-"))
    gives_one_item = result and result.single and scope.world.things.kinds(result.things) & ITEMS
    if 0 < uses == lain_on and (names & _ONE_CELL or (gives_one_item and not names & _MANY_CELLS)):
        way, name = given.span.text, callee.origin.name
        message = (
            f"`{way}` is one way, so `{name}` is used once, with all its cells as `{parameter}`. For each cell, "
            f"write `(cells of {way})` here. If once is right, write `cells of {parameter}` in `{name}`."
        )
        scope.session.weigh("misread", given.span, message)
