"""On generated games: twins, which differ only in moves that a seat did not see, look the same to it and its bots.

`python -m interpreter.test_twins FIRST END`, in `tests/`, tries more seeds.
"""

import random
import sys
from collections import Counter
from contextlib import suppress

from reference.generator import generate

import patamat
from patamat.interpreter.ir.nodes import Mode
from patamat.interpreter.kernel.imagining import imagine_for_actor
from patamat.interpreter.play import history
from patamat.interpreter.play.game import Game
from patamat.interpreter.runner import Position, Runner

SECRETS = [
    ["hidden-cards", "questions"],
    ["secret-moves", "questions", "secret-variables"],
    ["hidden-cards", "card-scripts", "score"],
    ["secret-dice", "secret-variables", "loops", "score"],
    ["hidden-pieces", "secret-moves", "reactions"],
]
BOTS = [patamat.bot("greedy", 1), patamat.bot("search", 2, level=20), patamat.bot("search", 3, level=101)]


def last_events(state, seat):
    return history.events(state._game._observer, [state._past.trace], state._game._seat(seat))


def moves_of(state):
    return [past.move for past in state._past.from_the_start()[1:]]


def played_on(state, rng, moves):
    """The states that follow, with these moves where they are legal."""
    for move in moves:
        if state.over:
            return
        state = state.copy()
        try:
            state.play(move if move in state.moves() else rng.choice(state.moves()))
        except patamat.RulesError:
            return
        yield state


def in_any_order(events):
    """Only cards among backs may change places. A rule that lets a secret order its other deeds tells that secret."""
    cards = [event for event in events if event["event"] == "send" and "card" in event]
    if all(event["card"] for event in cards):
        return events
    by_route = sorted(
        cards, key=lambda event: str([value for key, value in event.items() if key != "card" or not value])
    )
    return by_route, [event for event in events if event not in cards]


def without_depths(view):
    """A view rightly tells how deep in a pile a seen card lies, which a history does not."""

    def unordered(places):
        return {place: items if "hand of" in place else sorted(items, key=str) for place, items in places.items()}

    return view | {"cells": unordered(view["cells"]), "zones": unordered(view["zones"])}


def twins(game, rng):
    """A seat, and two states up to which it has been told the same things, if perhaps in another order."""
    line = [game.start()]
    line += played_on(line[0], rng, [None] * 30)
    moves = moves_of(line[-1])
    for seat in game.players:
        unseen = [
            at for at, state in enumerate(line[1:]) if all(e.get("move") != moves[at] for e in last_events(state, seat))
        ]
        for at in rng.sample(unseen, min(4, len(unseen))):
            others = played_on(line[at], rng, [None, *moves[at + 1 :]])
            for state, twin in zip(line[at + 1 :], others, strict=False):
                if state.actor != twin.actor or in_any_order(last_events(state, seat)) != in_any_order(
                    last_events(twin, seat)
                ):
                    break
                if state.actor == seat and state.moves() != twin.moves():
                    break  # the menu tells a secret, as its author wrote it
                if moves_of(state) != moves_of(twin):
                    yield seat, state, twin
                if state.view(seat) != twin.view(seat):
                    break


def imagined(runner, state):
    """All that every seat would see of a game that the actor's bot imagines, and of how it goes on."""
    game, found = state._game, []
    with suppress(patamat.RulesError):
        runner.call("play_at_random", 0, on=state._position)
        for _ in range(3 * runner.call("imagine_for_actor", 0)):
            position = Position(runner.machine.read(0, runner.slot(runner.layout.stack_pointer)))
            found.append([game._observer.view(position, game._seat(seat)) for seat in game.players])
            runner.call("play_at_random", 2)
    return found


def compare_twins(seed, tally):
    generated = generate(seed, having=SECRETS[seed % len(SECRETS)], lacking=["faults", "large-grid"])
    try:
        game = Game(generated.checked())
        pairs = list(twins(game, random.Random(seed)))
    except patamat.RulesError:
        return
    runner = None
    for seat, state, twin in pairs:
        where = f"seed {seed}, {seat}, after {moves_of(state)} or {moves_of(twin)}"
        tally["twins"] += 1
        assert last_events(state, seat) == last_events(twin, seat), f"history: {where}"
        if state.over:  # the result may tell
            continue
        assert without_depths(state.view(seat)) == without_depths(twin.view(seat)), f"view: {where}"
        if state.actor == seat and state.view(seat) == twin.view(seat):
            runner = runner or Runner(game._compiled, "wasm", Mode.FAST, [imagine_for_actor])
            tally["decisions"] += 1
            tally["lost track"] += state._position.slots[runner.layout.lost_track] >> game._seat(seat) & 1
            assert imagined(runner, state) == imagined(runner, twin), f"imagined: {where}"
            assert [bot.choose(state) for bot in BOTS] == [bot.choose(twin) for bot in BOTS], f"bots: {where}"


def test_twins_look_the_same_to_the_seat_and_to_its_bots():
    tally = Counter()
    for seed in range(25):
        compare_twins(seed, tally)
    assert tally["decisions"] >= 50 and tally["lost track"] >= 10


if __name__ == "__main__":
    tally = Counter()
    for seed in range(*map(int, sys.argv[1:])):
        try:
            compare_twins(seed, tally)
        except AssertionError as difference:
            tally["differences"] += 1
            print(difference, flush=True)
    print(dict(tally))
