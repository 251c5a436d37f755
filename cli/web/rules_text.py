"""The prose of a rules file, for the page's "Rules" button."""

from typing import TypedDict

from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.read.nodes import Node, prose


class Passage(TypedDict):
    section: str
    name: str
    title: str | None
    text: str


def rules_text(checked: CheckedGame, language: str) -> list[Passage]:
    rules = checked.rules
    nodes: list[tuple[str, str, Node]] = [("game", "", rules.root)]
    nodes += [("house", layer.name, layer.root) for layer in rules.house_rules]
    nodes += [(part.path[0], part.path[-1], part.entry.value) for part in rules.parts() if part.path[0] != "look"]
    return [
        Passage(section=section, name=name, title=prose(node, "title", language), text=text)
        for section, name, node in nodes
        if (text := prose(node, "text", language))
    ]
