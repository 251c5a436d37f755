"""Swarm testing: each game has a random few of the features, so that it is small and they meet in every combination."""

from typing import NamedTuple


class Feature(NamedTuple):
    #: Of the richest games that have what it rests on.
    share: float
    rests_on: str = ""


#: A feature stands after the one that it rests on.
FEATURES = {
    "teams": Feature(0.12),
    "options": Feature(0.15),
    "board": Feature(0.9),
    "grid": Feature(0.6, "board"),
    "large-grid": Feature(0.15, "grid"),  # over 64 cells, so that a set of cells takes two slots
    "junctions": Feature(0.35, "board"),
    "ladders": Feature(0.25, "board"),
    "tracks": Feature(0.25, "board"),
    "between": Feature(0.25, "board"),
    "walks": Feature(0.45, "board"),
    "pieces": Feature(0.8, "board"),
    "twins": Feature(0.55, "pieces"),  # pieces that are spelt alike
    "stones": Feature(0.4, "pieces"),
    "spares": Feature(0.25, "twins"),
    "tiles": Feature(0.3, "pieces"),  # only on a grid
    "yards": Feature(0.3, "pieces"),
    "hidden-pieces": Feature(0.2, "pieces"),
    "cards": Feature(0.45),
    "hidden-cards": Feature(0.7, "cards"),
    "card-copies": Feature(0.3, "cards"),
    "card-scripts": Feature(0.4, "cards"),
    "keyed-zones": Feature(0.25, "cards"),
    "dice": Feature(0.4),
    "secret-dice": Feature(0.3, "dice"),
    "words": Feature(0.2),
    "lists": Feature(0.4),
    "pairs": Feature(0.2),
    "secret-variables": Feature(0.25),
    "secret-moves": Feature(0.2),
    "pick-some": Feature(0.2),
    "shared-spellings": Feature(0.15),
    "questions": Feature(0.35),  # a second menu, mostly for another player
    "tables": Feature(0.25),
    "definitions": Feature(0.35),
    "definition-lines": Feature(0.5, "definitions"),
    "recursive-definitions": Feature(0.5, "definitions"),
    "actions": Feature(0.3),
    "recursion": Feature(0.4, "actions"),
    "legality": Feature(0.45),
    "look-ahead": Feature(0.5, "legality"),
    "repetition": Feature(0.15),
    "reactions": Feature(0.5),
    "loops": Feature(0.25),
    "jumps": Feature(0.35),
    "rounds": Feature(0.35, "jumps"),
    "turn-order": Feature(0.3),
    "next-player": Feature(0.15),
    "places": Feature(0.35),
    "ranking": Feature(0.35),
    "score": Feature(0.5),
    "house-rules": Feature(0.25),
    "part": Feature(0.1),
    "probes": Feature(0.4),
    "none": Feature(0.3),
    "faults": Feature(0.25),  # sentences that may fail in play
    "large-numbers": Feature(0.4, "faults"),
    "remarks": Feature(0.0),  # `look`, prose, hints and examples, which never affect play
}
#: Most games have fewer features than their shares say.
_RICHNESS = (0.35, 0.5, 0.7, 1)


def chosen_features(random, having, lacking):
    wanted = set()
    for name in having:
        while name:
            wanted.add(name)
            name = FEATURES[name].rests_on
    if unknown := set(lacking) - set(FEATURES):
        raise KeyError(unknown)
    chosen, richness = set(), random.choice(_RICHNESS)
    for name, feature in FEATURES.items():
        is_drawn = random.random() < feature.share * (1 if feature.rests_on else richness) and feature.rests_on in (
            "",
            *chosen,
        )
        if name in wanted or (is_drawn and name not in lacking):
            chosen.add(name)
    return frozenset(chosen)
