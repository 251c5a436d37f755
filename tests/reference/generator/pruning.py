"""Takes out of a game what none of its sentences says: it would cost time to load, and test nothing."""

import re
from collections import Counter

_SECTIONS = ("variables", "define", "walks", "actions", "menus")


def prune(draft, house_rules):
    game = draft.root
    while unused := _unused(game, house_rules):
        for section, heading in unused:
            del game[section][heading]
            draft.scope = draft.scope.without(heading.split()[0])
            if not game[section]:
                del game[section]


def _unused(game, house_rules):
    said = Counter(re.findall(r"\w[\w-]*", repr([game, house_rules])))
    return [
        (section, heading)
        for section in _SECTIONS
        for heading, body in game.get(section, {}).items()
        if all(said[name] == 1 for name in (heading.split()[0], *(body if section == "menus" else ())))
    ]
