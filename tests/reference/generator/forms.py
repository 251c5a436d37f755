"""The notation in which `value_forms` and `statement_forms` are written: one form of sentence on each line.

| Written | Means |
|---|---|
| `{cell}`, `{cell?}`, `{cells}` | A hole for one cell, for at most one, and for any number of them. |
| `{cell-test it}` | A condition about the cell `it`. With no name, it is about any one cell. |
| `{statement @:cell}` | A hole that sees one more name, here of one cell. |
| `$` | What a test or a key is about. |
| `@` | A new name. |
| `X` | Each of `KINDS` in turn. |
| `[faults] ...` | Only in a game with that feature. |

A form is used only where all its words are known, so one that says `deck` is left out of a game that has none.
"""

import re
from typing import NamedTuple

#: What a collection can be made of. Ways are left out, since a single way stands for its cells.
KINDS = ("number", "player", "cell", "piece", "card", "zone", "word")
HOLE = re.compile(r"\{([^ }]+) ?([^}]*)\}")
_FEATURE = re.compile(r"\[([\w-]+)\] ")
_WORD = re.compile(r"(?<![\w-])[a-z][\w-]*")
_SHARE_OF_EACH_KIND = 0.3
#: What a hole of each type needs. The rest can be filled in any game.
_NEEDS = {"cell": "cells", "way": "cells", "lane": "lap", "place": "cells", "piece": "pieces", "own-piece": "pieces"}
_NEEDS |= {"card": "cards", "own-card": "cards", "zone": "deck", "word": "sunny"}


class Form(NamedTuple):
    text: str
    needs: frozenset[str]
    weight: float = 1

    @property
    def is_atom(self):
        return "{" not in self.text


def kind_of(type):
    return re.sub(r"(\?|s|-test|-key)$", "", type)


def words_for(type):
    return {_NEEDS[kind_of(type)]} if kind_of(type) in _NEEDS else set()


def form(line, weight=1):
    text = _FEATURE.sub("", line)
    needs = {f"[{feature}]" for feature in _FEATURE.findall(line)} | set(_WORD.findall(HOLE.sub("", text)))
    return Form(text, frozenset(needs.union(*(words_for(type) for type, _ in HOLE.findall(text)))), weight)


def by_type(*tables):
    """Reads tables that give, for each type, the lines that make one."""
    found = {}
    for type, lines in (pair for table in tables for pair in table.items()):
        for line in filter(None, map(str.strip, lines.splitlines())):
            is_general = "X" in type + line
            weight = _SHARE_OF_EACH_KIND if is_general and "X" not in type else 1
            for kind in KINDS if is_general else [""]:
                found.setdefault(type.replace("X", kind), []).append(form(line.replace("X", kind), weight))
    return found
