"""How the cost of `patamat check` grows with the board and the rules, and how quickly `--static` starts.

Run it with no arguments. All is in processor time. The start is measured in turns with the imports.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from patamat.interpreter.lint import Request, check_files


def race(cells, rules):
    lines = "".join(
        f"  r{n}: {{after: go, if: my pawn is on t{n % (cells - 2) + 2}, do: add 1 to tolls}}\n" for n in range(rules)
    )
    return (
        f"patamat: 1\nseats: 2\nboard: {{track: t1..t{cells}}}\npieces: {{pawn: {{per: player, begins: t1}}}}\n"
        "dice: {die: {faces: 1..6}}\nvariables: {tolls: {begins: 0}}\n"
        "turn:\n  throw: roll die\n  play: choose from moves\n  home: win if my pawn is on last of track\n"
        "moves: {go: {pick piece: my pawn, pick target: walk from origin along track by die}}\n"
        f"rules:\n{lines}"
    )


def seconds_to_check(text, play):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "race.rules")
        path.write_text(text)
        before = time.process_time()
        (verdict,) = check_files([str(path)], Request(play))
        assert not verdict.has_errors, verdict.diagnostics
        return time.process_time() - before


def seconds_to_run(*arguments):
    before = os.times()
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def main():
    seconds_to_check(race(10, 1), play=True)  # so that no import is counted
    for what, small, large in (("board", (100, 5), (1000, 5)), ("rules", (100, 50), (100, 500))):
        for play in (False, True):
            one, ten = (seconds_to_check(race(*size), play) for size in (small, large))
            print(
                f"ten times the {what}{'' if play else ', --static'}: {one:.2f} s to {ten:.2f} s, {ten / one:.1f} times"
            )
    for game in ("pig", "clovece", "uklid", "napij-se"):
        calls = [("-c", "import lark, yaml, networkx"), ("-m", "patamat", "check", "--static", game)]
        rounds = [[seconds_to_run(*call) for call in calls] for _ in range(9)]
        imports, taken = map(median, zip(*rounds, strict=True))
        print(f"check --static {game}: {taken:.2f} s, {taken / imports:.1f} times importing lark, yaml and networkx")


if __name__ == "__main__":
    main()
