"""Holds the engine against the reference on the generated games of a range of seeds.

In `tests/`, `python -m reference.seeds 0 20000` prints each difference and goes on. With `--shrink`, it also prints
the smallest files that still show it.
"""

import argparse
import gc
import sys
from collections import Counter
from dataclasses import replace

from patamat.dsl.diagnostics import RulesError

from .comparing import Difference, Setting, compare, folding_watched
from .generator import SEEDS, generate
from .shrinking import shrunk


def setting_for(seed):
    """WebAssembly takes longer to compile than a small game takes to play, so it gets one game in four."""
    setting = Setting(
        "wasm" if seed % 4 == 0 else "python", short_cuts=seed % 5 != 0, dear=0 if seed % 11 < 8 else Setting.dear
    )
    return replace(setting, large=4) if seed % 7 == 0 else setting


def game_for(seed):
    """Of the later seeds, each third is sure to have sentences that may fail, and each sixth to look ahead."""
    having = ["faults"] if seed % 3 == 0 else ["look-ahead"] if seed % 6 == 1 else []
    return generate(seed, having=[] if seed in SEEDS else having)


def compared(game):
    try:
        with folding_watched():
            checked = game.checked()
        return compare(checked, game.seed, setting_for(game.seed)) + Counter(games=1)
    except RulesError:
        return Counter(refused=1)


def trouble_in(game, tally=None):
    """A crash on either side counts as a difference too."""
    try:
        found = compared(game)
    except Exception as error:
        return error
    if tally is not None:
        tally += found
    return None


def _kind(trouble):
    return trouble.what if isinstance(trouble, Difference) else type(trouble)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int)
    parser.add_argument("end", type=int, nargs="?", help="the seed after the last")
    parser.add_argument("--shrink", action="store_true")
    arguments, tally = parser.parse_args(), Counter()
    gc.set_threshold(100_000)
    for seed in range(arguments.first, arguments.end or arguments.first + 1):
        game = game_for(seed)
        if trouble := trouble_in(game, tally):
            tally["differences"] += 1
            if arguments.shrink:
                kind = _kind(trouble)
                game = shrunk(game, lambda smaller, kind=kind: _kind(trouble_in(smaller)) == kind)
                trouble = trouble_in(game)
                print(game)
            print(f"Seed {seed}, {type(trouble).__name__}:", trouble, *getattr(trouble, "__notes__", ()), flush=True)
        if seed % 500 == 499:
            print(f"Up to seed {seed}: {dict(tally)}", file=sys.stderr)
    print(dict(tally))
    return int(tally["differences"] > 0)


if __name__ == "__main__":
    sys.exit(main())
