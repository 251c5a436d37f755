"""Changes a game's text a little, as a slip of the hand would. The result may or may not be a sound game."""

import re
from dataclasses import replace
from random import Random

_WORD = re.compile(r"\w[\w-]*")
_ODD_WORDS = ["0", "1", "13", "40", "1000", "none", "cards", "cells", "players", "true", "ruzova"]


def mutated(game, seed):
    random = Random(seed)
    name = random.choice(sorted(game.files))
    lines = game.files[name].splitlines(keepends=True)
    at = random.randrange(len(lines))
    words = list(_WORD.finditer(lines[at]))
    if not words or random.random() < 0.25:
        del lines[at]
    else:
        word = random.choice([*words, words[-1], words[-1]])
        other = random.choice(random.choice([_ODD_WORDS, _WORD.findall(game.files[name])]))
        lines[at] = lines[at][: word.start()] + other + lines[at][word.end() :]
    return replace(game, files=game.files | {name: "".join(lines)})
