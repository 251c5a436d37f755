"""How well the bots play, with seats swapped from game to game. Give names to run only those."""

import sys
import time

import pyspiel

import patamat

#: The game, how many to play, and a level at which a move takes about 50 ms or less.
AGAINST_RANDOM = {
    "tic-tac-toe": (100, 40_000),
    "rady": (50, 2_500),
    "connect-four": (50, 25_000),
    "pexeso": (30, 1_000),
    "uklid": (20, 400),
    "clovece": (150, 2_000),
}
MOST_MOVES = 3_000


class Timed:
    def __init__(self, choose):
        self.choose, self.seconds, self.decisions = choose, 0.0, 0

    def __call__(self, state, seed):
        began = time.process_time()
        move = self.choose(state, seed)
        if len(state.moves()) > 1:
            self.seconds, self.decisions = self.seconds + time.process_time() - began, self.decisions + 1
        return move

    @property
    def milliseconds(self):
        return 1000 * self.seconds / self.decisions


def player(name, level=None):
    return Timed(lambda state, seed: patamat.bot(name, seed, level).choose(state))


def played(game, players, seed):
    state, moves, chance = game.start(), 0, patamat.bot("random", seed)
    while not state.over and moves < MOST_MOVES:
        state.play(players[state.actor](state, seed) if state.actor in players else chance.choose(state))
        moves += 1
    return state, moves


def match(name, ours, theirs, games):
    game, results = patamat.load(name), dict.fromkeys(("won", "drawn", "lost", "unfinished"), 0)
    for seed in range(games):
        us, them = game.players[:: 1 if seed % 2 else -1]
        places = played(game, {us: ours, them: theirs}, seed)[0].places
        results[
            "unfinished" if places is None else "lost" if places[us] > 1 else "won" if places[them] > 1 else "drawn"
        ] += 1
    return ", ".join(f"{count} {result}" for result, count in results.items() if count)


def open_spiel_player(simulations):
    game = pyspiel.load_game("connect_four")

    def choose(state, seed):
        theirs = game.new_initial_state()
        for event in state.history(state.actor):
            if event["event"] == "move":
                theirs.apply_action("abcdefg".index(event["move"][-1]))
        bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, seed), 2.0, simulations, 1000, True, seed, False)
        return f"drop {'abcdefg'[bot.step(theirs)]}"

    return Timed(choose)


def against_open_spiel(games=100):
    """OpenSpiel's C++ search, with its solver on, gets as many simulations as take it as long as ours."""
    level, simulations = AGAINST_RANDOM["connect-four"][1], 5_000
    for count in (6, 10, games):
        ours, theirs = player("search", level), open_spiel_player(simulations)
        result = match("connect-four", ours, theirs, count)
        times = f"{ours.milliseconds:.0f} ms a move against {theirs.milliseconds:.0f} ms"
        report = f"{result}; {times} ({simulations} simulations)"
        simulations = round(simulations * ours.milliseconds / theirs.milliseconds)
    print(f"search against OpenSpiel's MCTSBot, connect-four: {report}", flush=True)


def mazes(games=20):
    for name in ("uklid", "zavody"):
        for players in (2, 3, 4):
            game = patamat.load(name, players)
            lengths = [played(game, dict.fromkeys(game.players, player("greedy")), seed)[1] for seed in range(games)]
            print(f"greedy, {name}, {players} players: {sum(lengths) / games:.0f} moves on average", flush=True)


def default_level():
    """Over the first moves of each game of the box, with the most players."""
    for name, players in {
        "rady": 4,
        "uklid": 4,
        "zavody": 4,
        "napij-se": 4,
        "pexeso": 8,
        "kvarteto": 8,
        "hex": 2,
    }.items():
        state, search = patamat.load(name, players).start(), player("search")
        while search.decisions < 20 and not state.over:
            state.play(search(state, 1) if state.actor != "chance" else patamat.bot("random", 1).choose(state))
        print(f"search at its default level, {name}: {search.milliseconds:.0f} ms a move", flush=True)


if __name__ == "__main__":
    others = {"openspiel": against_open_spiel, "mazes": mazes, "default": default_level}
    for name in sys.argv[1:] or [*AGAINST_RANDOM, *others]:
        if name in others:
            others[name]()
        else:
            count, level = AGAINST_RANDOM[name]
            search = player("search", level)
            result = match(name, search, player("random"), count)
            print(f"search:{level} against random, {name}: {result}; {search.milliseconds:.0f} ms a move", flush=True)
