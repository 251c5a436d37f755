"""A file's texts in one language, with the values of the rules filled in."""

from patamat.cli.presentation.narration.wording import Words
from patamat.cli.presentation.plain_text import plain
from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.model.types import Sort
from patamat.dsl.parse.templates import Agreement, Gap
from patamat.dsl.prose.shown_values import ShownValues
from patamat.dsl.read.nodes import Node, Scalar, prose


class Prose:
    def __init__(self, checked: CheckedGame, words: Words) -> None:
        self.checked, self.words, self.values = checked, words, ShownValues(checked)
        self.language = words.vocabulary["language"]

    def text(self, node: Node | None, key: str = "text") -> str:
        return self.filled(prose(node, key, self.language) or "")

    def filled(self, text: str) -> str:
        said, last, label = [], list[object](), self.checked.world.things.label
        for piece in self.values.pieces(Scalar(self.checked.rules.root.span, text)):
            match piece:
                case Gap() if value := self.values.shown(piece):
                    last = [each if value.sort is Sort.NUMBER else label(each) for each in value.row]
                    said.append(self.words.listed(last, piece.form))
                case Agreement():
                    said.append(self.words.agreeing(last, piece.words))
                case str():
                    said.append(piece)
        return plain("".join(said))
