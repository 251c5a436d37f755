"""The module's observations, held against `State.view`. So they can hold no secret that a view does not."""

import hashlib
import json
from collections import Counter

import numpy as np
import pytest
from support import ROOT, game, played_at_random, write

import patamat
from patamat.interpreter.research.episodes import Arena

SECRETS = """
    patamat: 1
    seats: 3
    grid: {columns: 2, rows: 2}
    zones:
      deck: {seen-by: nobody}
      hand: {per: player, seen-by: owner}
    pieces:
      spy: {per: player, copies: 2, seen-by: owner}
    cards:
      tile: {begins: deck, every: {n: 1..9}, reads: t<n>}
    variables:
      bid: {per: player, begins: 0, seen-by: owner}
      wear: {per: tile, begins: 1}
      kept: {per: player, holds: 3, seen-by: owner}
      last: {begins: none}
      flag: {begins: false}
    setup: {mix: [shuffle deck, deal 2 from deck to hand of players]}
    turn: {play: choose from moves}
    moves:
      note: {secret: true, pick amount: -2..2, do: set my bid to amount}
      keep: {secret: true, pick spot: grid, if: count of my kept is less than 3, do: add spot to my kept}
      hide: {secret: true, pick spot: grid, do: send first of my spy to spot}
      draw: {do: [deal 1 from deck to my hand, set last to first of cards in my hand, set flag to true]}
      lay: {pick one: cards in my hand, pick spot: grid, do: [send one to spot, subtract 3 from wear of one]}
      wait: {do: miss a turn}
    score: my bid
"""


def look(item):
    name = item.get("piece") or item.get("card") or "?"
    return f"{name} of {item['owner']}" if "owner" in item else name


def by_the_manual(view, names):
    """The table of docs/research.md."""
    found = Counter({f"{key}/{view[key]}": 1 for key in ("seat", "turn", "actor") if view[key] not in (None, "chance")})
    for key in ("scores", "finished"):
        found.update({f"{key}/{seat}": number or 0 for seat, number in (view[key] or {}).items()})
    found.update(f"{key}/{seat}" for key in ("plays_again", "misses_a_turn") for seat in view[key])
    for place, items in (view["cells"] | view["zones"]).items():
        found.update(f"count/{place}/{look(item)}" for item in items)
        if cards := [item for item in items if "card" in item]:
            found.update([f"top/{place}/{look(cards[0])}", f"bottom/{place}/{look(cards[-1])}"])
    for name, value in (view["dice"] | view["variables"]).items():
        for owner, own in value.items() if isinstance(value, dict) else [(None, value)]:
            key = f"value/{name}/{owner}" if owner else f"value/{name}"
            for position, member in enumerate(own if isinstance(own, list) else [own], 1):
                at = f"{key}/{position}" if f"{key}/1/?" in names else key
                found.update({f"{at}/=": int(member)} if isinstance(member, int) else [f"{at}/{member or '?'}"])
    return {name: amount for name, amount in found.items() if amount}


def assert_observations_follow_views(loaded, moves, every):
    arena = Arena(loaded, 1)
    names, seen = arena.features.names, set()
    all_names = set(names)
    for state in list(played_at_random(loaded, 1, moves))[::-every]:
        for number, seat in enumerate(loaded.players, 1):
            vector = arena.observation(state, number)
            observed = {names[at]: vector[at] for at in np.flatnonzero(vector)}
            assert observed == by_the_manual(state.view(seat), all_names)
            seen |= set(observed)
    return seen


@pytest.mark.parametrize("name", ["clovece", "kvarteto", "battleships", "landscape", "sealed-bids"])
def test_an_observation_is_the_view_in_numbers(name):
    assert len(assert_observations_follow_views(game(name), 100, 3)) > 15


@pytest.mark.parametrize("engine", ["wasm", "python"])
def test_hidden_pieces_cards_variables_and_scores_stay_hidden(tmp_path, engine):
    seen = assert_observations_follow_views(patamat.load(write(tmp_path, SECRETS), engine=engine), 90, 1)
    assert {"value/bid/p1/?", "value/bid/p1/=", "value/kept/p2/1/?", "count/hand of p3/?", "value/last/?"} <= seen
    for part in ("/spy of p", "value/wear/", "value/kept/p1/2/", "value/last/t", "misses_a_turn/", "scores/"):
        assert any(part in name for name in seen), part


FROZEN = json.loads((ROOT / "tests/frozen/observations-1/first-seat.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", FROZEN)
def test_the_released_layout_is_kept(name):
    loaded, released = patamat.load(ROOT / f"tests/frozen/1/{name}.rules"), FROZEN[name]
    arena, state = Arena(loaded, 1), loaded.start()
    for move in released["moves"]:
        state.play(move)
    vector = arena.observation(state, 1)
    assert hashlib.sha256("\n".join(arena.features.names).encode()).hexdigest() == released["names"]
    assert {str(at): vector[at] for at in np.flatnonzero(vector)} == released["nonzero"]
