"""Numbers every move that a game could ever offer, so that one spelling is one number."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass, field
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
from patamat.dsl.model.values import Value
from patamat.dsl.read.normalising import normalise
from patamat.interpreter.abi.combinations import Combinations, TooMany
from patamat.interpreter.abi.layout import none_of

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


@dataclass(eq=False)
class Shape:
    """Moves of one length, whose every word is one of a list of texts. Their numbers are a mixed radix from `first`."""

    texts: list[dict[str, int]]
    spellings: list[Spelling] = field(default_factory=list)
    first: int = 0

    @property
    def size(self) -> int:
        return prod(map(len, self.texts))

    def overlaps(self, other: "Shape") -> bool:
        pairs = zip(self.texts, other.texts, strict=False)
        return len(self.texts) == len(other.texts) and all(not a.keys().isdisjoint(b) for a, b in pairs)

    def absorb(self, other: "Shape") -> None:
        self.spellings += other.spellings
        for mine, theirs in zip(self.texts, other.texts, strict=True):
            for text in theirs:
                mine.setdefault(text, len(mine))


def _first_overlapping(shape: Shape, places: dict[Shape, int], beginning_with: dict[str, set[Shape]]) -> Shape | None:
    near = set[Shape]().union(*(beginning_with[text] for text in shape.texts[0]))
    return min(
        (other for other in near if other in places and other.overlaps(shape)), key=places.__getitem__, default=None
    )


class Spellings:
    """The players' moves come first: `decisions` of them. Chance's follow, up to `total`."""

    def __init__(self, checked: CheckedGame) -> None:
        self.world = checked.world
        self._combinations: dict[Type, Combinations] = {}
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
        self._texts = [[list(texts) for texts in shape.texts] for shape in self.shapes]

    def texts_of(self, word: Word, span: Span) -> dict[tuple[int, ...], str]:
        """A word's text for each combination of its values."""
        if several := several_in(word):
            return self.combinations(several, span).texts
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

    def combinations(self, several: Value, span: Span) -> Combinations:
        type = several.type
        if type not in self._combinations:
            names = {value: self._spell(type.sort, value) for value in spelt_values(type, True)}
            try:
                self._combinations[type] = Combinations(names, type.most, type.distinct, limits.SPELT_WORDS)
            except TooMany:
                message = f"These values make more than {limits.SPELT_WORDS:,} different words."
                raise fault("too-large", span, f"{message} Pick from fewer, or one at a time.") from None
        return self._combinations[type]

    def _spell(self, sort: Sort, value: int) -> str:
        return "none" if sort is Sort.NUMBER and value == none_of(sort) else self.world.spell(sort, value)

    def _shapes(self, spellings: list[Spelling]) -> list[Shape]:
        shapes: dict[Shape, int] = {}
        #: Two shapes can overlap only if they can begin alike.
        beginning_with: dict[str, set[Shape]] = defaultdict(set)
        places = count()
        for spelling in dict.fromkeys(spellings):
            texts = [
                dict.fromkeys(self.texts_of(word, spelling.span).values()) or {"none": None} for word in spelling.words
            ]
            shape = Shape([{text: index for index, text in enumerate(word)} for word in texts], [spelling])
            while other := _first_overlapping(shape, shapes, beginning_with):
                del shapes[other]
                other.absorb(shape)
                shape = other
            shapes[shape] = next(places)
            for text in shape.texts[0]:
                beginning_with[text].add(shape)
        return list(shapes)

    def text(self, number: int) -> str:
        index = bisect_right(self._firsts, number) - 1
        rest, words = number - self._firsts[index], []
        for texts in reversed(self._texts[index]):
            rest, digit = divmod(rest, len(texts))
            words.append(texts[digit])
        return " ".join(reversed(words))
