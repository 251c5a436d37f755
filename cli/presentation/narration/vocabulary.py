"""What one game calls its things in one language. It is plain data, so that the browser page can carry it."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import TypedDict

from patamat.cli.presentation.phrases.catalogue import phrases
from patamat.cli.presentation.plain_text import one_line
from patamat.cli.presentation.scene import Scene, scene_of
from patamat.cli.presentation.scene.format import Face
from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.merge.rules import Rules
from patamat.dsl.model.entities import Kind
from patamat.dsl.model.symbols import Variable
from patamat.dsl.model.world import World
from patamat.dsl.read.nodes import Block, Node, prose

#: The kind that an event's `by` gives to the entries of each section.
_KINDS = {"rules": "rule", "cards": "card", "actions": "action", "turn": "step", "setup": "step"}


class Zone(TypedDict):
    name: str
    owner: str | None
    #: Its owner's pieces begin there.
    home: bool


class Vocabulary(TypedDict):
    language: str
    #: What to show for a name of the file. One that is missing is shown as it is.
    names: dict[str, str]
    #: The same for each face of a card, which may be spelt like something else.
    cards: dict[str, str]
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


def first_sentence(text: str) -> str:
    return re.split(r"(?<=[^\d\s][.!?])\s", one_line(text), maxsplit=1)[0]


def vocabulary_of(checked: CheckedGame, language: str, scene: Scene | None = None) -> Vocabulary:
    world, scene = checked.world, scene or scene_of(checked, language)
    entries = [(part.path, part.entry.value) for part in checked.rules.parts() if len(part.path) == 2]
    names = _names(scene, language)
    reasons = {
        f"{_KINDS[section]} {name}": reason
        for (section, name), node in entries
        if section in _KINDS and (reason := _reason(section, name, node, language))
    }
    cards = {
        name: card["label"] if card["label"] != name else names.get(name, name) for name, card in scene["cards"].items()
    }
    return {
        "language": language,
        "names": names,
        "cards": cards,
        "verbs": _verbs(checked, language),
        "owners": {seat: _as_owner(names.get(seat, seat), language) for seat in scene["seats"]},
        "zones": _zones(world),
        "reasons": reasons,
        "told": [name for name, variable in world.variables.items() if _is_told(variable, world, scene)],
    }


def _names(scene: Scene, language: str) -> dict[str, str]:
    """The file's own titles; and for what has none, the language's words for common things."""
    groups: list[Mapping[str, Face]] = [scene["words"], scene["variables"], scene["dice"], scene["pieces"]]
    labels = {name: face["label"] for group in groups for name, face in group.items()}
    labels |= {zone["name"]: zone["label"] for zone in scene["zones"].values()}
    # "nail" may be the title of four cells, and then it does not say which.
    uses = Counter(cell["label"] for cell in scene["cells"].values())
    labels |= {name: cell["label"] for name, cell in scene["cells"].items() if uses[cell["label"]] == 1}
    return phrases(language)["names"] | {name: label for name, label in labels.items() if label != name}


def _as_owner(seat: str, language: str) -> str:
    forms = ((re.fullmatch(pattern, seat), form) for pattern, form in phrases(language)["owners"].items())
    return next((match.expand(form) for match, form in forms if match), seat)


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
    return str(phrases(language)["names"].get(name, name.replace("-", " ")))


def _verbs(checked: CheckedGame, language: str) -> dict[str, str]:
    """A move's title stands for its first word, unless moves with other titles begin with that word too."""
    nodes = {part.entry.key.span: part.entry.value for part in checked.rules.parts()}
    titles: dict[str, set[str | None]] = {}
    for move in (move for menu in checked.menus() for move in menu.moves):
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


def _is_told(variable: Variable, world: World, scene: Scene) -> bool:
    """What a player keeps from turn to turn is news. The rest is bookkeeping, or is seen on the board."""
    if not variable.declared or variable.lasts_a_turn or scene["variables"][variable.name]["show"] == "none":
        return False
    return variable.owners is not None and set(variable.owners) <= set(world.seats)
