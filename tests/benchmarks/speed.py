"""Speed and memory, each as a ratio within one run. Needs the `research` extra, for OpenSpiel."""

import json
import os
import random
import statistics
import subprocess
import sys
import time

import pyspiel

from patamat.dsl.read.files import shipped

RACES = {
    "tic-tac-toe": ("tic_tac_toe", ["tic-tac-toe"]),
    "connect-four": ("connect_four", ["connect-four"]),
    "breakthrough": ("breakthrough", ["breakthrough"]),
    "pig": ("pig", ["pig"]),
    "reversi": ("othello", ["reversi"]),
    "kalah": ("mancala", ["kalah"]),
    "hex": ("hex", ["hex"]),
    "Ludo, 2 players": ("maedn(players=2)", ["clovece-german", "--players", "2"]),
    "Ludo, 4 players": ("maedn(players=4)", ["clovece-german", "--players", "4"]),
}
#: OpenSpiel ends some of these by rules of its own, so they are raced in moves a second.
WIDER = {
    "chess": "chess",
    "go": "go(board_size=9)",
    "quoridor": "quoridor",
    "hearts": "hearts",
    "gin-rummy": "gin_rummy",
}
ROUNDS = 3


def measured(*arguments):
    """A Python process's output, wall seconds and peak megabytes."""
    began = time.perf_counter()
    with subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode == 0, arguments
    return output, time.perf_counter() - began, usage.ru_maxrss / 1024


def simulated(arguments, games, jobs=1):
    output, _, megabytes = measured("-m", "patamat", "simulate", *arguments, "--games", games, "--jobs", jobs, "--json")
    return games / json.loads(output)["seconds"], megabytes


def open_spiel_rate(name, games):
    """A search of one simulation only evaluates its root, which is that many random games inside C++."""
    game = pyspiel.load_game(name)
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[0])
    searcher = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(games, 1), 2.0, 1, 100, False, 1, False)
    began = time.perf_counter()
    searcher.mcts_search(state)
    return games / (time.perf_counter() - began)


def race():
    ratios = []
    print("| Game | OpenSpiel | Patamat | Ratio |\n|---|--:|--:|--:|")
    for title, (peer, arguments) in RACES.items():
        games = max(2000, int(open_spiel_rate(peer, 300)))
        rounds = [(open_spiel_rate(peer, games), simulated(arguments, games)[0]) for _ in range(ROUNDS)]
        theirs, ours = map(max, zip(*rounds, strict=True))
        ratios.append(ours / theirs)
        print(f"| {title} | {theirs:,.0f} | {ours:,.0f} | {ratios[-1]:.1f} |", flush=True)
    print(f"| Geometric mean | | | {statistics.geometric_mean(ratios):.1f} |")


def open_spiel_length(name):
    game, chance, moves = pyspiel.load_game(name), random.Random(1), 0
    for _ in range(300):
        state = game.new_initial_state()
        while state.is_chance_node():
            state.apply_action(state.legal_actions()[0])
        while not state.is_terminal():
            state.apply_action(chance.choice(state.legal_actions()))
            moves += 1
    return moves / 300


def moves_a_second(name, games):
    output = measured("-m", "patamat", "simulate", name, "--games", games, "--jobs", 1, "--json")[0]
    return json.loads(output)["moves"] / json.loads(output)["seconds"]


def wider():
    print("| Game | OpenSpiel | Patamat | Ratio |\n|---|--:|--:|--:|")
    for name, peer in WIDER.items():
        games, length = max(200, int(open_spiel_rate(peer, 100) / 2)), open_spiel_length(peer)
        rounds = [(open_spiel_rate(peer, games) * length, moves_a_second(name, games)) for _ in range(ROUNDS)]
        theirs, ours = map(max, zip(*rounds, strict=True))
        print(f"| {name} | {theirs:,.0f} | {ours:,.0f} | {ours / theirs:.1f} |", flush=True)


def mean_length(name):
    return json.loads(measured("-m", "patamat", "simulate", name, "--games", 50, "--json")[0])["moves"] // 50


def every_game():
    """Ours alone, with the fewest players: the slowest and the quickest, in times the median."""
    names = [name for name, path in shipped().items() if path.parent.name not in ("parts", "variants")]
    rates = {name: moves_a_second(name, 1_000_000 // mean_length(name) + 1) for name in names}
    median = statistics.median(rates.values())
    print(f"the median of {len(rates)} games: {median:,.0f} moves a second")
    for name in sorted(rates, key=rates.get)[:5] + sorted(rates, key=rates.get)[-1:]:
        print(f"{name}: {rates[name]:,.0f} ({rates[name] / median:.2f} times that)")


def scaling():
    one, two = (max(simulated(["clovece"], 100_000, jobs)[0] for _ in range(ROUNDS)) for jobs in (1, 2))
    print(f"two cores against one: {two / one:.2f} times")
    few, many = (simulated(["napij-se", "--players", "4"], games, 2)[1] for games in (500, 20_000))
    print(f"peak memory, napij-se: {few:.0f} MB for 500 games, {many:.0f} MB for 20,000 ({many / few:.2f} times)")


def starting():
    def quickest(*arguments):
        return min(measured(*arguments)[1] for _ in range(5))

    imports = quickest("-c", "import lark, yaml, networkx")
    print(f"importing lark, yaml and networkx: {imports:.2f} s")
    program = (
        "from patamat import load; import time; t = time.time(); load('napij-se', 4).start(); print(time.time() - t)"
    )
    seconds = min(float(measured("-c", program)[0]) for _ in range(5))
    print(f"loading and compiling napij-se: {seconds:.2f} s ({seconds / imports:.1f} times that)")


PARTS = {"race": race, "wider": wider, "all": every_game, "scaling": scaling, "starting": starting}

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
