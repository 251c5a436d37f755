"""What one game calls its things in one language."""

import re
from collections import Counter
from collections.abc import Mapping

from patamat.cli.presentation.narration.declension import declined
from patamat.cli.presentation.narration.format import Vocabulary, Zone
from patamat.cli.presentation.narration.prose import Prose
from patamat.cli.presentation.narration.templates import offer_wordings, sentences_of
from patamat.cli.presentation.narration.wording import Words
from patamat.cli.presentation.phrases.catalogue import phrases
from patamat.cli.presentation.plain_text import one_line
from patamat.cli.presentation.scene import Scene, scene_of
from patamat.cli.presentation.scene.format import Face
from patamat.dsl.checked_game import CheckedGame
from patamat.dsl.look.wording_reader import Forms
from patamat.dsl.merge.layers import Layer
from patamat.dsl.merge.rules import SCRIPTS, Rules
from patamat.dsl.model.entities import Audience, Kind
from patamat.dsl.model.statements import Choose, Transfer, all_statements
from patamat.dsl.model.symbols import Variable
from patamat.dsl.model.world import World
from patamat.dsl.parse.outline import section
from patamat.dsl.read.nodes import Block, Node, Scalar, prose

#: The kind that an event's `by` gives to the entries of each section.
_KINDS = {"rules": "rule", "cards": "card", "actions": "action", "turn": "step", "setup": "step"}
_MOST_BOUNCED = 24  # steps


def title_of(rules: Rules, language: str) -> str:
    return one_line(prose(rules.root, "title", language) or rules.main.game.name)


def house_rule_title(layer: Layer, language: str) -> str:
    return one_line(prose(layer.root, "title", language) or layer.name)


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
    places = {*scene["cells"], *(zone["name"] for zone in scene["zones"].values())}  # a card may be spelt like one
    names = {name: title for name, title in cards.items() if name != title and name not in places} | names
    forms = declined(checked, language, [*names.values(), *_card_titles(checked, language)])
    vocabulary: Vocabulary = {
        "language": language,
        "names": names,
        "cards": cards,
        "verbs": _verbs(checked, language),
        "faces": _faces(scene, names),
        "seats": list(scene["seats"]),
        "spelt": [name for name in (*scene["cells"], *cards) if name not in names],
        "forms": forms,
        "counted": _counted(checked, language, forms),
        "texts": _texts(checked, language),
        "sentences": sentences_of(checked, language),
        "offers": offer_wordings(checked, language),
        "endings": {
            f"step {name}": _ending(name, node, language) for (section, name), node in entries if section in SCRIPTS
        },
        "house_rules": {
            f"rule {name}": house_rule_title(layer, language)
            for name, rule in world.outline.rules.items()
            if (layer := checked.rules.house_rule_of(rule.origin.span))
        },
        "attempts": _attempts(checked),
        "ends": _ends(world),
        "zones": _zones(world),
        "reasons": reasons,
        "told": [name for name, variable in world.variables.items() if _is_told(variable, world, scene)],
    }
    texts = Prose(checked, Words(vocabulary))
    for quoted in (vocabulary["texts"], vocabulary["reasons"], vocabulary["endings"]):
        quoted.update({key: texts.filled(text) for key, text in quoted.items()})
    return vocabulary


def prose_of(checked: CheckedGame, language: str) -> Prose:
    return Prose(checked, Words(vocabulary_of(checked, language)))


def _names(scene: Scene, language: str) -> dict[str, str]:
    """The file's own titles; and for what has none, the language's words for common things."""
    groups: list[Mapping[str, Face]] = [scene["words"], scene["variables"], scene["dice"], scene["pieces"]]
    labels = {name: face["label"] for group in groups for name, face in group.items()}
    labels |= {zone["name"]: zone["label"] for zone in scene["zones"].values()}
    labels |= _cell_names(scene)
    return phrases(language)["names"] | {name: label for name, label in labels.items() if label != name}


def _cell_names(scene: Scene) -> dict[str, str]:
    """The first that no other cell has: its title, its number, or both. Only the longest run's numbers stand alone."""
    cells, found = scene["cells"], dict[str, str]()
    runs = {name: match for name in cells if (match := re.fullmatch(r"(.*?)([0-9]+)", name))}
    lengths = Counter(match[1] for match in runs.values())
    longest = {run for run in lengths if lengths[run] == max(lengths.values())}
    titles = {name: cell["label"] for name, cell in cells.items() if cell["label"] != name}
    is_grid = bool(scene["axes"]["rows"])
    numbers = {
        name: match[2]
        for name, match in runs.items()
        if {match[1]} == longest and cells[name]["caption"] != name and not is_grid
    }
    for texts in (
        titles,
        numbers,
        {name: f"{title} {runs[name][2]}" for name, title in titles.items() if name in runs},
    ):
        left = {name: text for name, text in texts.items() if name not in found}
        uses = Counter([*found.values(), *left.values()])
        found |= {name: text for name, text in left.items() if uses[text] == 1}
    return found


def _faces(scene: Scene, names: Mapping[str, str]) -> dict[str, dict[str, str]]:
    return {
        name: {
            word: face["label"]
            for word, face in die["faces"].items()
            if face["label"] != names.get(word, face["label"])
        }
        for name, die in scene["dice"].items()
    }


def _card_titles(checked: CheckedGame, language: str) -> list[str]:
    return [prose(entry.value, "title", language) or "" for entry in section(checked.rules.root, "cards")]


def _counted(checked: CheckedGame, language: str, forms: Mapping[str, Forms]) -> list[str]:
    kinds, titles = section(checked.rules.root, "cards"), _card_titles(checked, language)
    if len(kinds) != 1 or not isinstance(kind := kinds[0].value, Block):
        return []
    if counted := forms.get(titles[0], {}).get("counted"):
        return counted.split("|")
    plural, name = kind.get("plural"), kinds[0].key.text
    is_own_name = titles[0] == name or (not titles[0] and language == "en")
    return [name, plural.text] if isinstance(plural, Scalar) and is_own_name else []


def _texts(checked: CheckedGame, language: str) -> dict[str, str]:
    world, texts = checked.world, {}
    for entry in section(checked.rules.root, "cards"):
        faces = {world.things[card].name for card in world.families.get(entry.key.text, ())}
        if len(faces) == 1 and (text := prose(entry.value, "text", language)):
            texts[faces.pop()] = one_line(text)
    return texts


def _ending(name: str, node: Node, language: str) -> str:
    text = prose(node, "text", language) or prose(node, "ruling", language)
    return first_sentence(text).removesuffix(".") if text else name.replace("-", " ")


def _attempts(checked: CheckedGame) -> list[str]:
    """Where anything but a card's face can be hidden, a move that shows no effect may still have had one."""
    world, firsts = checked.world, dict[object, bool]()
    pieces = map(world.things.__getitem__, world.things.of_kind(Kind.PIECE))
    if ({it.seen_by for it in world.variables.values()} | {it.seen_by for it in pieces}) - {Audience.EVERYONE}:
        return []
    for choice in (each for each in checked.statements() if isinstance(each, Choose)):
        for move, effect in zip(choice.menu.moves, choice.effects, strict=True):
            first = move.spelling.words[0][0]
            may_send = any(isinstance(each, Transfer) for each in all_statements(effect.body))
            firsts[first] = firsts.get(first, True) and may_send and bool(move.choices)
    return [first for first, is_attempt in firsts.items() if is_attempt and isinstance(first, str)]


def _ends(world: World) -> dict[str, tuple[str, int]]:
    board, found = world.board, dict[str, tuple[str, int]]()
    for way, cells in board.members.items():
        is_track = way not in board.jumps and way in board.drawn and not board.grid and len(cells) > 1
        if is_track and all(start != cells[-1] for start, _ in board.edges.get(way, ())):
            for steps, cell in enumerate(map(world.things.label, cells[: -_MOST_BOUNCED - 1 : -1])):
                if cell not in found or steps < found[cell][1]:
                    found[cell] = world.things.label(cells[-1]), steps
    return found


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
