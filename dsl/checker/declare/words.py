"""Plain words. They need no declaring where they are a die's faces or an attribute's values."""

from collections.abc import Iterator

from patamat.dsl.checker.declare.items import Family, attribute_entries
from patamat.dsl.checker.declare.seats import declare_word
from patamat.dsl.diagnostics import fault
from patamat.dsl.model import builders
from patamat.dsl.model.values import Constant
from patamat.dsl.model.world import World
from patamat.dsl.parse import parser
from patamat.dsl.parse.outline import section
from patamat.dsl.parse.sentence_tree import KEYWORDS, Sentence, check_name, name_of
from patamat.dsl.read.nodes import Block, Scalar, as_list, as_scalar

_NUMERAL = "a number"


def declare_words(world: World, root: Block, found: list[Family]) -> None:
    for item in as_list(root.get("words")):
        word = as_scalar(item, "a word")
        if word.text in world.names and world.names[word.text].what not in ("a word", "a seat"):
            world.declare(word.text, word.span, "a word", builders.NONE)
        declare_word(world, name_of(word), word.span)
    taken = {entry.key.text for key in ("zones", "pieces", "cards", "variables") for entry in section(root, key)}
    taken |= {plural.text for family in found if isinstance(plural := family.block.get("plural"), Scalar)}
    taken |= {entry.key.text for family in found for entry in attribute_entries(family)}
    taken |= {*world.board.compass, *KEYWORDS}
    written = [part for die in world.outline.dice.values() if die.faces.form == "list" for part in _members(die.faces)]
    for family in found:
        for entry in attribute_entries(family):
            sentence = parser.expression(entry.value)
            if entry not in section(family.block, "every"):
                written += _members(sentence)
            elif sentence.form == "list":
                _name_numbers(world, entry.key.text, list(_members(sentence)), taken)
                written += _members(sentence)
    for sentence in written:
        if sentence.word and sentence.text not in taken:
            declare_word(world, check_name(sentence.text, sentence.span), sentence.span)


def _members(sentence: Sentence) -> Iterator[Sentence]:
    """A list's members, those that `usual` stands for among them."""
    if sentence.form not in ("list", "group"):
        yield sentence
        return
    for part in sentence.parts:
        yield from _members(part)


def _ends(member: Sentence) -> tuple[int, int] | None:
    ends = member.parts if member.form == "range" else (member, member)
    is_plain = all(end.form == "number" and len(end.text) < 10 for end in ends)
    return (int(ends[0].text), int(ends[1].text)) if is_plain else None


def _name_numbers(world: World, attribute: str, members: list[Sentence], taken: set[str]) -> None:
    """Words among numbers count on with them: in `[A, 2..10, J, Q, K]`, `A` is 1 and `J` is 11."""
    plain = {index: ends for index, member in enumerate(members) if (ends := _ends(member))}
    if not plain:
        return
    number = plain[min(plain)][0] - min(plain) - 1
    for index, member in enumerate(members):
        number = plain[index][1] if index in plain else number + 1
        old = world.names.get(member.text)
        if not member.word or member.text in taken or (old and old.what != _NUMERAL):
            continue
        numerals = world.numerals.setdefault(attribute, {})
        is_listed = any(low <= number <= high for low, high in plain.values())
        if is_listed or numerals.setdefault(number, member.text) != member.text:
            message = f"Counting on makes `{member.text}` {number}, but `{attribute}` has {number} already."
            raise fault("duplicate-name", member.span, message)
        if not (old and isinstance(old.meaning, Constant) and old.meaning.row == (number,)):
            world.declare(member.text, member.span, _NUMERAL, builders.whole_number(number), may_be_hidden=True)
