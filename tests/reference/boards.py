"""Games that do nothing but ask questions of a full board, in the forms for which the lowering has short cuts.

The other generated games seldom have such sentences. In `tests/`, `python -m reference.boards FIRST END` holds a range
of these against the reference, and shrinks each game on which the two differ.
"""

import re
import sys
from collections import Counter
from random import Random

import yaml

from patamat.dsl.diagnostics import RulesError

from .comparing import Difference, Setting, compare
from .generator import GeneratedGame
from .shrinking import shrunk

_STRAIGHT = ["north", "east", "south", "west"]
_SIZES = [(4, 3), (5, 5), (8, 8), (9, 8), (3, 23), (11, 12)]
_WALKS = {
    "slide": {"if": "no previous or here is free"},
    "glide": {"if": "(step is 1 or here is free) and {test there}"},
    "creep": {"if": "{test there}"},
    "shoot": {"until": "{test there}"},
    "flank": {"if": "{test there}", "until": "{test there}", "gives": "path"},
    "trail": {"if": "{test here}", "gives": "path"},
    "chain": {"along": "neighbours", "if": "{test there}"},
    "spill": {"along": "{ways}", "if": "{step}"},
    "seek": {"along": "neighbours", "if": "{step}", "until": "{test there}"},
    "stroll": {"along": "neighbours", "if": "{step}", "cost": 2},
}
#: A hole is a kind, and perhaps the name that its forms call `_`. Of each kind, the first three do not nest.
_FORMS = {
    "way": ["north", "west", "my ahead", "east", "south", "lap", "reverse of my ahead"],
    "ways": ["directions", "(north, east)", "neighbours", "{way}", "(my ahead, west)", "(south, west, lap)"],
    "cell": ["spot", "b2", "place of my king", "first of {cells}", "{way} of spot", "last of grid"],
    "items": [
        *("my stones", "opposing pieces", "stones", "pieces", "my king", "opposing (kings, stones)", "rocks"),
        *("stones of others", "{items} on {cells}", "{items} where {test (place of it)}", "(rocks, my stones)"),
        "opposing (stones where any chain from place of it)",
    ],
    "cells": [
        *("grid", "neighbours of spot", "spots", "free cells", "{cells} where {test it}", "({cells}, {cell})"),
        *("{ways} of {cells}", "place of ({items} on grid)", "{cells} except {cells}", "different of {cells}"),
        *("if {truth} then {cells} else {cells}", "{cells} in {cells}", "(place of {items}) in grid"),
        *("{walk {cell}}", "{walk {cell}}", "{walk {cell}}", "{walk {cells}}", "{walk {cells}}"),
    ],
    "walk": [
        *("slide from _ along directions", "chain from _", "seek from _", "spill from _", "stroll from _ by 1"),
        *(f"{name} from _ along {{{way}}}" for name in list(_WALKS)[:6] for way in ("way", "ways")),
        *("stroll from _", "spill from _ by 2", "seek from _ by 3", "chain from _ by (stride + 1)"),
    ],
    "test": [
        *("_ is free", "any of my stones on _", "_ is not free", "any {items} on _", "no {items} on _"),
        *("_ is one of {cells}", "{test _} or {test _}", "{test _} and {test _}", "not {test _}", "{truth}"),
        *("any free ({ways} of _)", "any {items} on ({ways} of _)", "any {items} on {walk _}", "any {walk _}"),
        *("{cell} is one of {walk _}", "row-number of _ is 2", "if {test _} then {test _} else {test _}"),
        *("owner of first of pieces on _ is me", "last of pieces on _ is my king", "me is one of owner of pieces on _"),
        *(
            "any (pieces on _) where owner of it is not me",
            "count of {walk _} is 0",
            "count of rocks on _ is 0",
        ),
        *("row-number of _ is stride", "column-number of _ is more than stride", "any free ({way} of {way} of _)"),
    ],
    "step": [
        *("{test there}", "{test here}", "no previous or {test here}", "{test here} or {test there}"),
        *("{test there} and (step is more than 1 or {test here})", "there is not previous and {test there}"),
        *("owner of first of stones on there is owner of first of stones on here", "{test there}"),
        *("owner of stones on there are owner of stones on here", "any stones of (owner of kings on here) on there"),
        *("row-number of there is at least row-number of here", "not ({test here} and {test there})"),
    ],
    "truth": [
        *("stride is 2", "spot is free", "any rocks on grid", "any {cells}", "any {items} on {cells}"),
        *("{cell} is one of {cells}", "{test {cell}}", "any free {cells}", "any {items} on {cell}"),
    ],
    "number": [
        *("count of {cells}", "count of different of {cells}", "count of ({items} on {cells})", "count of {items}"),
        *("if {truth} then 1 else 0", "if {truth} then 1 else 0", "stroll from {cell} to {cells}"),
        *("spill from {cell} to {cells}", "longest-line of {items} through spot", "position of spot in {cells}"),
        *("count of ({items} on grid)", "longest-line of {items}", "distance from {cell} to (a1, b3) along {way}"),
    ],
    "question": ["{number}", "{number}", "{cells}", "member at 2 in {cells}", "place of first of ({items} on {cells})"],
}
_ON_EDGES = ["(edge from here to there) is free", "no rocks on (edge from here to there) and {test there}"]
_ON_EDGES += ["any rocks on (edge from here to there) or {test here}"]


class _Writer:
    def __init__(self, random, forms):
        self.random, self.forms = random, forms

    def fill(self, text, depth=3):
        while (start := text.find("{")) >= 0:
            end = next(
                at
                for at in range(start, len(text))
                if text[start : at + 1].count("{") == text[start : at + 1].count("}")
            )
            kind, _, name = text[start + 1 : end].partition(" ")
            form = self.random.choice(self.forms[kind][: None if depth > 0 else 3])
            said = re.sub(r"\b_\b", self.fill(name, depth - 1), self.fill(form, depth - 1))
            text = f"{text[:start]}({said}){text[end + 1 :]}"
        return text


def board_game(seed, questions=8):
    random = Random(seed)
    columns, rows = random.choice(_SIZES)
    cells = [f"{column}{row + 1}" for row in range(rows) for column in "abcdefghijk"[:columns]]
    grid = {"columns": columns, "rows": rows}
    grid |= random.choice([{}, {"directions": _STRAIGHT}, {"directions": [*_STRAIGHT, "north-west", "south-east"]}])
    has_edges = grid.get("directions") == _STRAIGHT and len(cells) < 100
    edges = [f"{cell}-{other}" for cell, other in zip(cells, cells[columns:], strict=False)] * has_edges
    forms = _FORMS | {"step": _ON_EDGES + _FORMS["step"]} if has_edges else _FORMS
    writer, each = _Writer(random, forms), len(cells) // random.choice([3, 4, 8])
    # A walk's own conditions name no walk, since none may rest on itself.
    is_flat = re.compile("walk|cell|items}|truth").search
    flat = _Writer(random, {kind: [form for form in forms[kind] if not is_flat(form)] for kind in forms})
    taken = random.choices(cells, k=2 * each) if random.random() < 0.3 else random.sample(cells, 2 * each)
    rocks = random.sample(edges, len(edges) * random.choice([1, 3]) // 4) if has_edges else random.sample(cells, 1)
    lap = random.sample(cells, min(len(cells), 40))
    root = {
        "patamat": 1,
        "seats": 2,
        "grid": grid,
        "board": {"lap": dict(zip(lap, lap[1:] + lap[:1], strict=True))},
        **({"between": "edges"} if has_edges else {}),
        "pieces": {
            "stone": {
                "plural": "stones",
                "per": "player",
                "copies": each + 1,
                "begins": {"p1": taken[:each], "p2": taken[each:]},
            },
            "king": {"plural": "kings", "per": "player", "begins": {"p1": cells[0], "p2": cells[-2]}},
            "rock": {"plural": "rocks", "copies": len(rocks) + 1, "begins": rocks},
        },
        "variables": {
            "spot": {"begins": random.choice(cells)},
            "spots": {"holds": 4, "begins": random.choices(cells, k=3)},
            "stride": {"begins": 2},
            "tally": {"holds": 9},
        },
        "walks": {name: {key: flat.fill(str(text), 2) for key, text in walk.items()} for name, walk in _WALKS.items()},
        "define": {"ahead": {"p1": "north", "p2": "south"}},
        "turn": {"ask": ["set tally to none"], "shake": "choose from shaking", "play": "choose from moves"},
        "menus": {
            "shaking": {
                "shift": {
                    "pick target": random.sample(cells, 6),
                    "do": [
                        "send first of my stones on grid to target",
                        "send last of opposing stones on grid to spot",
                        "set spot to target",
                        "set stride to (remainder of (stride + 1) by 4)",
                    ],
                }
            }
        },
        "moves": {"wait": {"do": "set stride to stride"}},
    }
    for number in range(questions):
        root["moves"][f"ask-{'abcdefghijkl'[number]}"] = {
            "pick answer": writer.fill("{question}", random.choice([3, 4]))
        }
    for _ in range(2):
        uses = ["count of different of named", "count of ({items} on named)", "position of spot in named"]
        uses += ["if any free named then 1 else 0", "if spot is one of named then 1 else 0", "count of named"]
        script = [f"let named be {writer.fill('{cells}')}"]
        script += [f"add ({writer.fill(use, 1)}) to tally" for use in random.sample(uses, 2)]
        root["turn"]["ask"].append({"if stride is at most 3": script})
    text = yaml.dump(root, sort_keys=False, width=10_000, default_flow_style=None)
    return GeneratedGame(seed, frozenset(), {"game.rules": text}, 2, {}, [2])


def compared(game):
    """WebAssembly takes longer to compile, so it gets one game in three."""
    return compare(game.checked(), game.seed, Setting("python" if game.seed % 3 else "wasm", moves=6, playout=2))


def _differs(game):
    try:
        compared(game)
    except (RulesError, Difference) as trouble:
        return isinstance(trouble, Difference)
    return False


if __name__ == "__main__":
    tally = Counter()
    for seed in range(*map(int, sys.argv[1:])):
        try:
            tally += compared(board_game(seed)) + Counter(games=1)
        except RulesError as error:
            print(f"Seed {seed} is refused: {error.diagnostics[0].message}", flush=True)
        except Difference as difference:
            print(f"Seed {seed}: {difference}\n{shrunk(board_game(seed), _differs)}", flush=True)
    print(dict(tally))
