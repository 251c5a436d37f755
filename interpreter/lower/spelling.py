"""Works out a move's number from the values that its spelling names."""

from patamat.dsl import limits
from patamat.dsl.model.moves import Spelling
from patamat.dsl.model.types import Sort
from patamat.dsl.model.values import Value
from patamat.interpreter.abi.layout import NO_NUMBER
from patamat.interpreter.abi.move_numbers import several_in, spelt_values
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


def word_index(f: Values, spelling: Spelling, position: int) -> Expr:
    """Which of its shape's texts a word is."""
    spellings, word = f.unit.spellings, spelling.words[position]
    texts, indexes = spellings.texts_of(word, spelling.span), spellings.shape_of[spelling].texts[position]
    if several := several_in(word):
        return load(_combination(f, several, spelling) + f.layout.table(indexes[text] for text in texts.values()))
    keys = [_key(f, f.unit.tabulate(part), part, spelling) for part in word if not isinstance(part, str)]

    def index(key: tuple[int, ...]) -> int:
        values = (
            NO_NUMBER if type.sort is Sort.NUMBER and not type.certain and one == type.low else one
            for one, (_, type) in zip(key, keys, strict=True)
        )
        return indexes.get(texts.get(tuple(values), ""), 0)

    return table_entry(f, keys, index) if keys else expr(index(()))


def _combination(f: Values, several: Value, spelling: Spelling) -> Expr:
    tree, most = f.unit.spellings.combinations(several, spelling.span), several.type.most
    ranks, node = Listed(expr(f.layout.reserve(most)), f.b.variable(0)), f.b.variable(0)

    def gather(member: Expr) -> None:
        f.append(ranks, most, table_entry(f, [(member, several.type.member())], lambda key: tree.ranks.get(key[0], 0)))

    f.each(f.unit.tabulate(several), gather)
    f.kernel(sort_by_keys, ranks.start, ranks.start, ranks.length)
    f.each_listed(ranks, most, lambda rank: f.b.set(node, load(node + f.layout.table(tree.onward)) + rank))
    return node


def _key(f: Values, value: Value, written: Value, spelling: Spelling) -> Key:
    type, one = written.type, f.b.keep(f.one(value))
    if type.sort is not Sort.NUMBER:
        return one, type
    numbers = spelt_values(type, spelling.span in f.unit.spellings.crowded)
    low, high, key = numbers[0], numbers[-1], f.b.variable(one)
    if (low, high) != (type.low, type.high):
        cause = (
            "With its whole range, the move could be spelt in too many ways. Pick its values in separate moves"
            if type.size <= limits.COLLECTION
            else f"To spell a larger one, pick it from a fixed range of up to {limits.COLLECTION:,} numbers, "
            "and narrow that with `where`"
        )
        with f.b.when(f.present(one, type)):
            text = f"a number in a move is not within {low}..{high}. {cause}"
            f.fail_if(any_of(one < low, one > high), "limit", text, spelling.span)
    if not type.certain:  # none takes the place just below the numbers
        low -= 1
        with f.b.when(one.eq(NO_NUMBER)):
            f.b.set(key, low)
    return key, type._replace(low=low, high=high)
