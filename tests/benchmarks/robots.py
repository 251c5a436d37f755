"""What the bots do without a formula: how they fare with no hints, what they infer, and what the easy one forgets.

Give the names of parts to run only those. `released` needs the git history.
"""

import io
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import patamat
from patamat.dsl.read.files import GAMES

RELEASE = "5759e67"
MOST_MOVES = 20_000
#: It is given the moves since it was last asked, and answers with its own.
OPPONENT = """
import json, sys, patamat
for line in sys.stdin:
    name, moves, seed, level = json.loads(line)
    state = patamat.load(name).start() if name else state
    for move in moves:
        state.play(move)
    print(patamat.bot("search", seed, level).choose(state), flush=True)
"""


def played(game, choose, seed):
    """The last state, and the moves. `choose` takes the state and the moves so far."""
    state, moves, chance = game.start(), [], patamat.bot("random", seed)
    while not state.over and len(moves) < MOST_MOVES:
        moves.append(chance.choose(state) if state.actor == "chance" else choose(state, moves))
        state.play(moves[-1])
    return state, moves


def against_release(name="kvarteto", games=150, level=1_000, release=RELEASE):
    """Today's search takes each seat in turn, with the same deals, and the released one takes all the others."""
    game, firsts = patamat.load(name), 0
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", release], cwd=GAMES.parent, capture_output=True, check=True).stdout
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(Path(folder, "patamat"), filter="data")
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
        with subprocess.Popen(
            [sys.executable, "-c", OPPONENT], cwd=folder, env=os.environ | {"PYTHONPATH": folder}, **pipes
        ) as old:
            for number in range(games):
                seed, index = divmod(number, len(game.players))
                seat, told = game.players[index], [None]

                def choose(state, moves, seed=seed, seat=seat, told=told):
                    if state.actor == seat:
                        return patamat.bot("search", seed, level).choose(state)
                    print(
                        json.dumps([name if told[0] is None else None, moves[told[0] :], seed, level]), file=old.stdin
                    )
                    told[0] = len(moves)
                    return old.stdout.readline().strip()

                places = list(played(game, choose, seed)[0].places.items())
                firsts += (dict(places)[seat] == 1) / sum(place == 1 for _, place in places)
    even = 1 / len(game.players)
    print(f"{name}, search:{level} against {release}: {firsts / games:.1%} of {games} first places; {even:.1%} is even")


def without_hints(level=300):
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(GAMES, folder, dirs_exist_ok=True)
        for path in Path(folder).rglob("*.rules"):
            path.write_text(re.sub(r"(?m)^hints:.*\n(?:(?: .*)?\n)*", "", path.read_text("utf-8")), "utf-8")
        for path in sorted(Path(folder).rglob("*.rules")):
            if path.parent.name not in ("parts", "variants"):
                bot = patamat.bot("search", 1, level)
                state, moves = played(patamat.load(path), lambda state, _, bot=bot: bot.choose(state), 1)
                print(f"{path.stem}: {'over' if state.over else 'NOT over'} after {len(moves):,} moves", flush=True)


def second_looks(games=4):
    """In the hunt for gold of `uklid`, a card that was seen and left lying is of no use."""
    flips = again = 0
    for seed in range(games):
        bot = patamat.bot("search", seed)
        _, moves = played(patamat.load("uklid"), lambda state, _, bot=bot: bot.choose(state), seed)
        state, seen = patamat.load("uklid").start(), set()
        for move in moves:
            before = len(state.history("red"))
            state.play(move)
            shown = [it for it in state.history("red")[before:] if it["event"] == "show"]
            if move.startswith("flip"):
                flips, again = flips + 1, again + (move.split()[1] in seen)
            seen |= {it["at"] for it in shown if "gold" not in str(it["card"])}
    print(f"uklid: {again} of {flips} flips were of a card that had been seen, and was no gold")


def forgetting():
    """The other player remembers the last so many tiles that were turned up, takes a pair if it knows one, and else
    turns up a tile that it does not remember."""
    for level, games in (("easy", 40), ("normal", 10)):
        for memory in (4, 8):
            wins = sum(_beats_the_bot(level, memory, seed) for seed in range(games))
            print(
                f"pexeso: a player who remembers {memory} tiles beats search:{level} in {wins} of {games}", flush=True
            )


def _beats_the_bot(level, memory, seed):
    game, bot, anything = patamat.load("pexeso"), patamat.bot("search", seed, level), random.Random(seed)
    seat, turned = game.players[seed % 2], []

    def choose(state, _):
        if state.actor != seat:
            return bot.choose(state)
        shown = [(it["at"], it["card"]) for it in state.history(seat) if it["event"] == "show"]
        free = [move.split()[1] for move in state.moves()]
        known = {cell: item for cell, item in shown[-memory:] if cell in free}
        pictures = list(known.values())
        wanted = [shown[-1][1]] if turned else [item for item in pictures if pictures.count(item) > 1]
        cells = [cell for cell in known if known[cell] in wanted] or [cell for cell in free if cell not in known]
        turned[:] = [] if turned else [True]
        return f"flip {anything.choice(cells or free)}"

    places = played(game, choose, seed)[0].places
    return places[seat] == 1 and list(places.values()).count(1) == 1


PARTS = {"released": against_release, "hints": without_hints, "looks": second_looks, "forgetting": forgetting}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
