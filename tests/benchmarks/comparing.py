"""How often `patamat compare` finds a change where there is none, and how often it finds one that is there.

Run it with no arguments. Each figure is a share of independent comparisons, and is the same on every run.
"""

import tempfile
from itertools import count
from pathlib import Path

import patamat
from patamat.interpreter.ir.nodes import Mode
from patamat.interpreter.simulation.comparison import Run, compare
from patamat.interpreter.simulation.simulator import SimulatorFactory
from patamat.interpreter.simulation.tally import Plan, Player

TRIALS, SIZES = 1_000, (3, 10, 30, 100, 1_000)


def dice_game(folder, outcome):
    """`fate` is rolled once, and `die` in each turn."""
    path = Path(folder, "game.rules")
    path.write_text(
        "patamat: 1\nseats: 2\ndice: {fate: {faces: 1..50}, die: {faces: 1..20}}\nvariables: {turns: {begins: 0}}\n"
        f"setup: {{luck: roll fate}}\nturn:\n  throw: roll die\n  tick: add 1 to turns\n  outcome: win if {outcome}\n"
    )
    return patamat.load(path)


def runs(game, games, seed):
    plan = Plan(games, (Player(),) * len(game.players), seed, most_moves=2_000)
    simulator = SimulatorFactory(game._compiled, plan).simulator(Mode.FAST)
    return (Run(game, plan, simulator.play(first, first + games)) for first in count(0, games))


def share_with_a_finding(base, other, games):
    old, new = runs(base, games, seed=0), runs(other, games, seed=1)
    trials = (compare(next(old), [next(new)])[0] for _ in range(TRIALS))
    return sum(any(change.finding in ("higher", "lower") for change in trial) for trial in trials) / TRIALS


def main():
    with tempfile.TemporaryDirectory() as folder:
        steady, skewed = dice_game(folder, "turns is 20"), dice_game(folder, "die is 1")
        rarely_endless = dice_game(folder, "turns is 20 and fate is more than 1")
        often_endless = dice_game(folder, "die is 1 and fate is more than 25")
        rarely_long = dice_game(folder, "turns is (if fate is 1 then 1000 else 20)")
        halved = dice_game(folder, "die is at most 2")
    alike = {
        "`tic-tac-toe`": patamat.load("tic-tac-toe"),
        "A game that ends on a 1 in 20": skewed,
        "One game in 50 is 50 times as long": rarely_long,
        "One game in 50 never ends": rarely_endless,
        "Half of the games never end": often_endless,
    }
    rows = {f"{name}, with itself": (game, game) for name, game in alike.items()}
    rows["A real change: games are half as long"] = skewed, halved
    rows["A real change: one game in 50 no longer ends"] = steady, rarely_endless
    print("| Games of each version |", " | ".join(f"{games:,}" for games in SIZES), "|")
    print("|---|" + "--:|" * len(SIZES))
    for name, pair in rows.items():
        print(f"| {name} |", " | ".join(f"{share_with_a_finding(*pair, n):.1%}" for n in SIZES), "|", flush=True)


if __name__ == "__main__":
    main()
