"""Works out a move's number from the values that its spelling names."""

from itertools import chain

from patamat.dsl import limits
from patamat.dsl.model.moves import Spelling
from patamat.dsl.model.types import Sort, Type
from patamat.dsl.model.values import Value
from patamat.interpreter.abi.combinations import Combinations
from patamat.interpreter.abi.layout import NO_NUMBER
from patamat.interpreter.abi.move_numbers import amount_in, several_in, spelt_values
from patamat.interpreter.ir.nodes import ZERO, Expr, any_of, expr, load
from patamat.interpreter.kernel.lists import sort_by_keys
from patamat.interpreter.lower.tables import Key, table_entry
from patamat.interpreter.lower.unit import Listed
from patamat.interpreter.lower.values import Values


def move_number(f: Values, spelling: Spelling) -> Expr:
    shape, number = f.unit.spellings.shape_of[spelling], ZERO
    for position, texts in enumerate(shape.texts):
        number = number * len(texts) + word_index(f, spelling, position)
    return number + shape.first


def may_be_too_large(f: Values, spelling: Spelling) -> bool:
    """Whether one of its numbers can pass the limit of what is spelt."""
    numbers = (part.type.member() for part in spelling.fields if part.type.sort is Sort.NUMBER)
    return any(len(spelt_values(type, True)) < type.size for type in numbers)


def word_index(f: Values, spelling: Spelling, position: int) -> Expr:
    """Which of its shape's texts a word is."""
    spellings, word = f.unit.spellings, spelling.words[position]
    texts = spellings.shape_of[spelling].texts[position]
    if texts.parts and (several := several_in(word)):
        return _combination(f, several, texts.parts, spelling) + len(texts.listed)
    if amount := amount_in(word, spelling):
        return f.b.keep(f.one(amount) - texts.amounts.start + len(texts.listed))
    table, fields = spellings.table_of(word, spelling.span), [part for part in word if not isinstance(part, str)]
    keys = [_key(f, f.b.keep(f.one(f.unit.tabulate(part))), part.type, spelling) for part in fields]

    def index(key: tuple[int, ...]) -> int:
        values = (
            NO_NUMBER if type.sort is Sort.NUMBER and not type.certain and one == type.low else one
            for one, (_, type) in zip(key, keys, strict=True)
        )
        return texts.index(table.get(tuple(values), "")) or 0

    return table_entry(f, keys, index) if keys else expr(index(()))


def _combination(f: Values, several: Value, parts: Combinations, spelling: Spelling) -> Expr:
    """As `Combinations.index`."""
    type, b = several.type, f.b
    ranks = Listed(f.scratch(type.most), b.variable(0))

    def gather(member: Expr) -> None:
        key = _key(f, member, type.member(), spelling)
        rank = table_entry(f, [key], lambda one: parts.ranks.get(parts.spelt.get((type.sort, one[0]), ""), 0))
        f.append(ranks, type.most, rank)

    f.each(f.unit.tabulate(several), gather)
    f.kernel(sort_by_keys, ranks.start, ranks.start, ranks.length)
    ways, width = f.layout.table(chain.from_iterable(parts.ways)), len(parts.ways[0])
    index = b.variable(load(ranks.length + f.layout.table(parts.ends)) - 1)
    with b.count(0, ranks.length) as at:
        b.set(index, index - load((ranks.length - at) * width + load(ranks.start + at) + ways + 1))
    return index


def _key(f: Values, one: Expr, type: Type, spelling: Spelling) -> Key:
    if type.sort is not Sort.NUMBER:
        return one, type
    numbers = spelt_values(type, spelling.span in f.unit.spellings.crowded)
    low, high, key = numbers[0], numbers[-1], f.b.variable(one)
    if (low, high) != (type.low, type.high):
        cause = (
            "With its whole range, the move could be spelt in too many ways. Pick its values in separate moves"
            if type.size <= limits.COLLECTION
            else "To spell a larger one, pick it from a range with steps, such as `1..my chips by 1`"
        )
        with f.b.when(f.present(one, type)):
            text = f"a number in a move is not within {low}..{high}. {cause}"
            f.fail_if(any_of(one < low, one > high), "limit", text, spelling.span)
    if not type.certain:  # none takes the place just below the numbers
        low -= 1
        with f.b.when(one.eq(NO_NUMBER)):
            f.b.set(key, low)
    return key, type._replace(low=low, high=high)
