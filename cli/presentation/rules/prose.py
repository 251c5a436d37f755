"""A file's texts in one language, with the values of the rules filled in."""

from collections.abc import Callable

from patamat.cli.presentation.phrases.catalogue import _plural_category
from patamat.cli.presentation.plain_text import plain
from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.model.types import Sort
from patamat.dsl.parse.templates import Gap
from patamat.dsl.prose.shown_values import ShownValues
from patamat.dsl.read.nodes import Node, Scalar, prose


class Prose:
    def __init__(self, checked: CheckedGame, language: str, name: Callable[[str], str] = str) -> None:
        self.checked, self.language, self.values, self.name = checked, language, ShownValues(checked), name

    def text(self, node: Node | None, key: str = "text") -> str:
        return self.filled(prose(node, key, self.language) or "")

    def filled(self, text: str) -> str:
        said, last = [], [""]
        for piece in self.values.pieces(Scalar(self.checked.rules.root.span, text)):
            if isinstance(piece, str):
                said.append(piece)
            elif isinstance(piece, Gap):
                value = self.values.shown(piece)
                assert value
                last = [
                    str(n) if value.sort is Sort.NUMBER else self.name(self.checked.world.things.label(n))
                    for n in value.row
                ]
                said.append(", ".join(last))
            else:
                count = int(last[0]) if len(last) == 1 and last[0].isdigit() else len(last)
                index = {"one": 0, "few": 1}.get(_plural_category(self.language, count), -1)
                said.append(piece.words[index])
        return plain("".join(said))
