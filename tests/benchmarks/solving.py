"""What solving costs: each game's positions, with the time in times that of tic-tac-toe, and the peak memory."""

import json

from speed import measured

GAMES = ["tic-tac-toe", "pretahovana", "pretahovana --players 3", "fox-and-hounds", "pig"]

if __name__ == "__main__":
    print("| Game | Positions | Seconds | Times the first | MB |\n|---|--:|--:|--:|--:|")
    first = None
    for game in GAMES:
        output, seconds, megabytes = measured("-m", "patamat", "solve", *game.split(), "--json")
        first = first or seconds
        positions = json.loads(output)["positions"]
        print(f"| `{game}` | {positions:,} | {seconds:.1f} | {seconds / first:.1f} | {megabytes:.0f} |", flush=True)
