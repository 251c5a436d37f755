"""What one game calls its things in one language. It is plain data, so that the browser page can carry it."""

import re
from typing import TypedDict

from patamat.cli.words.language import phrases
from patamat.dsl.definition import Definition
from patamat.dsl.merge import Rules
from patamat.dsl.nodes import Block, Node, prose
from patamat.dsl.things import Kind
from patamat.dsl.tree import Variable
from patamat.dsl.world import World

#: The kind that an event's `by` gives to the entries of each section.
_KINDS = {"rules": "rule", "cards": "card", "actions": "action", "turn": "step", "setup": "step"}
_TITLED = ("zones", "pieces", "cards", "dice", "variables")


class Zone(TypedDict):
    name: str
    owner: str | None
    #: Its owner's pieces begin there.
    home: bool


class Book(TypedDict):
    phrases: dict[str, str]
    #: What to show for a name of the file. One that is missing is shown as it is.
    names: dict[str, str]
    #: The same for the first word of a move.
    verbs: dict[str, str]
    #: Each seat as an owner: "red's".
    owners: dict[str, str]
    #: By label, such as `yard of red`.
    zones: dict[str, Zone]
    #: By an event's `by`. A cause that is missing is not worth naming.
    reasons: dict[str, str]
    #: The variables whose changes are told. The others are bookkeeping.
    told: list[str]


def title_of(rules: Rules, language: str) -> str:
    return one_line(prose(rules.root, "title", language) or rules.main.game.name)


def one_line(text: str) -> str:
    return " ".join(text.split())


def first_sentence(text: str) -> str:
    return re.split(r"(?<=[^\d\s][.!?])\s", one_line(text), maxsplit=1)[0]


def book_of(definition: Definition, language: str) -> Book:
    world, words = definition.world, phrases(language)
    entries = [(part.path, part.entry.value) for part in definition.rules.parts() if len(part.path) == 2]
    titles = {path: one_line(title) for path, node in entries if (title := prose(node, "title", language))}
    names = words["names"] | {name: title for (section, name), title in titles.items() if section in _TITLED}
    seats = [world.things[seat].name for seat in world.things.of_kind(Kind.PLAYER)]
    # A family of many faces lends its title to none of them, and a card's `reads` may differ from its key.
    for family, items in world.families.items():
        faces = {world.things[item].name for item in items}
        if len(faces) == 1 and family in names and (face := faces.pop()) not in world.names:
            names[face] = names[family]
    reasons = {
        f"{_KINDS[section]} {name}": reason
        for (section, name), node in entries
        if section in _KINDS and (reason := _reason(section, name, node, language))
    }
    return {
        "phrases": words["events"],
        "names": names,
        "verbs": _verbs(definition, language),
        "owners": {seat: words["owners"].get(seat, words["events"]["owner"].format(player=seat)) for seat in seats},
        "zones": _zones(world),
        "reasons": reasons,
        "told": [
            name for name, each in world.variables.items() if _is_told(each, world, ("variables", name) in titles)
        ],
    }


def _reason(section: str, name: str, node: Node, language: str) -> str | None:
    """Rules and cards are always named; steps and actions only where the author gave them a title."""
    if title := prose(node, "title", language):
        return one_line(title)
    if section not in ("rules", "cards"):
        return None
    text = prose(node, "text", language)
    is_translated = text != prose(node, "text", "en")  # then it says more to this reader than an English name does
    if text and (section == "cards" or is_translated):
        return first_sentence(text).removesuffix(".")
    return phrases(language)["names"].get(name, name.replace("-", " "))


def _verbs(definition: Definition, language: str) -> dict[str, str]:
    """A move's title stands for its first word, unless moves with other titles begin with that word too."""
    nodes = {part.entry.key.span: part.entry.value for part in definition.rules.parts()}
    titles: dict[str, set[str | None]] = {}
    for move in (move for each in definition.statements() if each.menu for move in each.menu.moves):
        first, node = move.spelling.words[0], nodes.get(move.origin.span)
        if len(first) == 1 and isinstance(first[0], str):
            titles.setdefault(first[0], set()).add(prose(node, "title", language) if isinstance(node, Block) else None)
    common = phrases(language)["names"]
    return {
        word: one_line((found.pop() if len(found) == 1 else None) or common.get(word, word))
        for word, found in titles.items()
    }


def _zones(world: World) -> dict[str, Zone]:
    things = world.things
    homes = {place for item, place in world.begins.items() if things[item].kind is Kind.PIECE}
    return {
        things.label(zone.id): Zone(
            name=zone.name,
            owner=things[zone.owner].name if zone.owner and zone.name != "supply" else None,
            home=zone.id in homes and bool(zone.owner) and zone.name != "supply",
        )
        for zone in map(things.__getitem__, things.of_kind(Kind.ZONE))
    }


def _is_told(variable: Variable, world: World, has_title: bool) -> bool:
    """What a player keeps from turn to turn is news. What lies on cells and pieces is seen on the board."""
    if not variable.declared or variable.lasts_a_turn:
        return False
    return set(variable.owners) <= set(world.seats) if variable.owners else has_title and bool(variable.holds)
