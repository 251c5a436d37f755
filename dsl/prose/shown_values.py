"""The values that a `text` shows. They are read apart from the rules, so no text can change or stop a game."""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from typing import NamedTuple

from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.checker import expressions
from patamat.dsl.checker.declare.items import for_owner
from patamat.dsl.checker.scope import Scope
from patamat.dsl.checker.session import Session
from patamat.dsl.diagnostics import RulesError, fault
from patamat.dsl.merge.rules import paths_named
from patamat.dsl.model.symbols import Row
from patamat.dsl.model.types import Sort
from patamat.dsl.parse import parser
from patamat.dsl.parse.sentence_tree import Sentence
from patamat.dsl.parse.templates import Gap, Piece, pieces_of
from patamat.dsl.read.nodes import Node, Scalar


class Fixed(NamedTuple):
    sort: Sort
    row: Row


class ShownValues:
    def __init__(self, checked: CheckedGame) -> None:
        self._checked, self._known = checked, dict[str, Fixed | None]()

    def pieces(self, text: Scalar) -> list[Piece]:
        """Whatever stands in `<` and `>` and is no value to show stays a part of the text."""
        return pieces_of(text, lambda gap: self.shown(gap) is not None)

    def gaps(self, text: Scalar) -> Iterator[Gap]:
        return (piece for piece in self.pieces(text) if isinstance(piece, Gap))

    def shown(self, gap: Gap) -> Fixed | None:
        if gap.value.text not in self._known:
            self._known[gap.value.text] = None
            with suppress(RulesError, RecursionError):
                self._known[gap.value.text] = self.read(gap.value)
        return self._known[gap.value.text]

    def read(self, written: Scalar) -> Fixed:
        """Raises `RulesError` with the reason why it cannot be shown."""
        if written.text != written.text.strip():
            raise fault("syntax", written.span, "No space may stand next to `<` or `>`.")
        sentence = parser.expression(written)
        try:
            value = self.fixed(sentence)
        except RulesError:
            if not (part := self._part_named(written.text)):
                raise
            return self._worth_showing(self.fixed(parser.expression(part)), written)
        world, words = self._checked.world, {part.text for part in sentence.walk() if part.word}
        # `<pawn>`, `<red>` and `<3>` say only themselves, and a text may well have them for another reason.
        if not (words & {*world.outline.definitions, *world.options} or (words and value.sort is Sort.NUMBER)):
            raise fault("wrong-type", written.span, "A text shows numbers, definitions and options.")
        return self._worth_showing(value, written)

    def fixed(self, sentence: Sentence) -> Fixed:
        """What is known before play, and is the same for every player."""
        world = copy(self._checked.world)
        world.variables = dict(world.variables)  # some words add a tally when they are read
        scope = Scope(Session(world, self._checked.vocabulary, expressions.resolve))
        if "stuck" in self._words_under(sentence):
            raise fault("not-fixed", sentence.span, f"`{sentence.span.text}` is not known before play begins.")
        values = [for_owner(sentence, seat, scope) for seat in world.seats]
        first, *others = (Fixed(value.type.sort, scope.fixed(sentence, "value", value)) for value in values)
        if any(other != first for other in others):
            raise fault("several", sentence.span, f"`{sentence.span.text}` is not the same for every player.")
        return first

    def _words_under(self, sentence: Sentence) -> set[str]:
        outline, words = self._checked.world.outline, {part.text for part in sentence.walk()}
        called = [group[word].origin for group in (outline.definitions, outline.walks) for word in words & {*group}]
        return words.union(*map(self._checked.vocabulary.words_under, called))

    def _part_named(self, name: str) -> Node | None:
        """`copies of pawn`, as a house rule would name it."""
        parts = {part.path: part.entry.value for part in self._checked.rules.parts()} if " of " in name else {}
        paths = paths_named(name, parts)
        return parts[paths[0]] if len(paths) == 1 else None

    @staticmethod
    def _worth_showing(value: Fixed, written: Scalar) -> Fixed:
        if value.sort is Sort.TRUTH or not value.row:
            gives = "is a condition" if value.row else "gives nothing"
            raise fault("wrong-type", written.span, f"`{written.text}` {gives}.")
        return value
