"""Numbers every move that a game could ever offer, so that one spelling is one number."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count, product
from math import prod

from patamat.dsl import limits
from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.diagnostics import Span, fault
from patamat.dsl.model import builders
from patamat.dsl.model.entities import Kind
from patamat.dsl.model.moves import Spelling
from patamat.dsl.model.statements import Roll, Shuffle
from patamat.dsl.model.symbols import Binding
from patamat.dsl.model.types import Sort, Type, one_of
from patamat.dsl.model.values import Value, binding_of
from patamat.dsl.read.normalising import normalise
from patamat.interpreter.abi.combinations import EMPTY, JOINER, Combinations, TooMany
from patamat.interpreter.abi.layout import none_of
from patamat.interpreter.abi.texts import Texts

Word = tuple[str | Value, ...]
_ROOMY = 2**32  # spellings of one move; far enough below the limit of a whole game


def tidied(move: str) -> str:
    """A move as somebody typed it, spelt as the game spells it."""
    return " ".join(normalise(move).split())


def spelt_values(type: Type, is_crowded: bool) -> list[int]:
    """The values that a word can spell. A number gets a bound if it has none of its own, or too wide a one."""
    if type.sort is Sort.NUMBER and type.size > (2 * limits.SPELT_NUMBER + 1 if is_crowded else limits.COLLECTION):
        return list(range(max(type.low, -limits.SPELT_NUMBER), min(type.high, limits.SPELT_NUMBER) + 1)) or [0]
    return list(type.values())


def _is_crowded(spelling: Spelling) -> bool:
    """Whether the move would have too many spellings if each of its numbers had its whole range."""
    sizes = [
        prod(len(spelt_values(part.type, False)) + 1 for part in word if not isinstance(part, str))
        for word in spelling.words
    ]
    return max(sizes) > limits.SPELT_WORDS or prod(sizes) > _ROOMY or any(map(several_in, spelling.words))


def several_in(word: Word) -> Value | None:
    """The collection that a word spells, if it is not made of single values."""
    return word[0] if not isinstance(word[0], str) and not word[0].type.single else None


def amount_in(word: Word, spelling: Spelling) -> Value | None:
    """The number that a word spells, if it was picked from a range with steps."""
    return (
        word[0] if not isinstance(word[0], str) and not word[1:] and binding_of(word[0]) in spelling.amounts else None
    )


@dataclass(eq=False)
class Shape:
    """Moves of one length, whose every word is one of some texts. Their numbers are a mixed radix from `first`."""

    texts: list[Texts]
    spellings: list[Spelling] = field(default_factory=list)
    first: int = 0

    @property
    def size(self) -> int:
        return prod(map(len, self.texts))

    @property
    def beginnings(self) -> frozenset[str]:
        """Two shapes can overlap only if they share one of these. The empty text stands for every number."""
        first = self.texts[0]
        return (
            first.plain | {""}
            if first.amounts or any(text.lstrip("-").isdigit() for text in first.plain)
            else first.plain
        )

    def overlaps(self, other: "Shape") -> bool:
        return len(self.texts) == len(other.texts) and all(map(Texts.overlaps, self.texts, other.texts))

    def absorb(self, other: "Shape") -> None:
        self.spellings += other.spellings
        self.texts = [mine | theirs for mine, theirs in zip(self.texts, other.texts, strict=True)]
        if any(texts.parts and texts.amounts for texts in self.texts):
            message = "Another move begins alike, and has several values where one of the two has an amount."
            raise fault("wrong-shape", self.spellings[-1].span, f"{message} Give them different words in `reads`.")


def _first_overlapping(shape: Shape, places: dict[Shape, int], beginning_with: dict[str, set[Shape]]) -> Shape | None:
    near = set[Shape]().union(*(beginning_with[text] for text in shape.beginnings))
    return min(
        (other for other in near if other in places and other.overlaps(shape)), key=places.__getitem__, default=None
    )


class Spellings:
    """The players' moves come first: `decisions` of them. Chance's follow, up to `total`."""

    def __init__(self, checked: CheckedGame) -> None:
        self.world = checked.world
        statements = list(checked.statements())
        self.shuffled = Binding("card", one_of(self.world.things.of_kind(Kind.CARD)))
        self.shuffle = Spelling((("shuffle",), (builders.ref(self.shuffled),)), checked.rules.root.span)
        chosen = [move.spelling for menu in checked.menus() for move in menu.moves]
        by_chance = [statement.spelling for statement in statements if isinstance(statement, Roll)]
        by_chance += [self.shuffle] * any(isinstance(statement, Shuffle) for statement in statements)
        #: The moves whose large numbers are cut short.
        self.crowded = {spelling.span for spelling in (*chosen, *by_chance) if _is_crowded(spelling)}
        self.shapes = self._shapes(chosen)
        self.decisions = sum(shape.size for shape in self.shapes)
        self.shapes += self._shapes(by_chance)
        self.total = 0
        for shape in self.shapes:
            shape.first, self.total = self.total, self.total + shape.size
            if self.total > limits.MOVE_NUMBERS:
                raise fault("too-large", shape.spellings[0].span, "This move can be spelt in too many ways.")
        self.shape_of = {spelling: shape for shape in self.shapes for spelling in shape.spellings}
        self._firsts = [shape.first for shape in self.shapes]
        #: A move's spelling, by its number. The same moves are offered again and again.
        self.text = lru_cache(maxsize=4_096)(self._text)

    def as_spelt(self, typed: str) -> str:
        """A move as somebody typed it, tidied, and with the members of each part in the game's order."""
        move = tidied(typed)
        if JOINER not in move:
            return move
        words = move.split()
        for shape in (shape for shape in self.shapes if len(shape.texts) == len(words)):
            ordered = [texts.in_order(word) for texts, word in zip(shape.texts, words, strict=True)]
            if all(map(Texts.__contains__, shape.texts, ordered)):
                return " ".join(ordered)
        return move

    def texts_of(self, word: Word, spelling: Spelling) -> Texts:
        if several := several_in(word):
            sort, most, distinct = several.type.sort, several.type.most, several.type.distinct
            names = {(sort, value): self._spell(sort, value) for value in spelt_values(several.type, True)}
            return Texts(parts=Combinations(names, most, distinct))
        if amount := amount_in(word, spelling):
            return Texts(amounts=range(amount.type.low, amount.type.high + 1))
        return Texts(self.table_of(word, spelling.span).values() or [EMPTY])

    def table_of(self, word: Word, span: Span) -> dict[tuple[int, ...], str]:
        """The text of a word of single values, for each combination of them."""
        types = [part.type for part in word if not isinstance(part, str)]
        domains = [
            spelt_values(type, span in self.crowded) + [none_of(type.sort)] * (not type.certain) for type in types
        ]
        if prod(map(len, domains)) > limits.SPELT_WORDS:
            raise fault("too-large", span, "One word of this move can be spelt in too many ways. Make several of it.")

        def text(combination: tuple[int, ...]) -> str:
            pending = iter(combination)
            return "".join(
                part if isinstance(part, str) else self._spell(part.type.sort, next(pending)) for part in word
            )

        return {combination: text(combination) for combination in product(*domains)}

    def _spell(self, sort: Sort, value: int) -> str:
        return "none" if sort is Sort.NUMBER and value == none_of(sort) else self.world.spell(sort, value)

    def _shapes(self, spellings: list[Spelling]) -> list[Shape]:
        shapes: dict[Shape, int] = {}
        beginning_with: dict[str, set[Shape]] = defaultdict(set)
        places = count()
        for spelling in dict.fromkeys(spellings):
            try:
                shape = Shape([self.texts_of(word, spelling) for word in spelling.words], [spelling])
                while other := _first_overlapping(shape, shapes, beginning_with):
                    del shapes[other]
                    other.absorb(shape)
                    shape = other
            except TooMany:
                message = "The values of this move can be put together in too many ways."
                raise fault("too-large", spelling.span, f"{message} Say how many it takes: `pick 1..5 NAME`.") from None
            shapes[shape] = next(places)
            for text in shape.beginnings:
                beginning_with[text].add(shape)
        return list(shapes)

    def _text(self, number: int) -> str:
        index = bisect_right(self._firsts, number) - 1
        rest, words = number - self._firsts[index], []
        for texts in reversed(self.shapes[index].texts):
            rest, digit = divmod(rest, len(texts))
            words.append(texts[digit])
        return " ".join(reversed(words))
