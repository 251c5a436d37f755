"""How the cost of starting a game grows with each thing that a file can have many of.

Give it the names of some shapes, or none for all. Each game is loaded, compiled and played for one move in a process of
its own, at one size and at four times that. The figures are processor time without the imports, and peak memory.
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PLAY = "turn: {play: choose from moves}\n"
HEAD = "patamat: 1\nseats: 2\nvariables: {n: {begins: 0}}\nsetup: {count: add 1 to n}\n"


def lines(form, count, first=0):
    return "".join(form.format(i=i, before=i - 1) + "\n" for i in range(first, count))


def doing(script):
    return f"{HEAD}{PLAY}moves:\n  go:\n    do:\n{script}"


def doubling(count):
    depth = count.bit_length() - 1
    return (
        f"{HEAD}{PLAY}grid: {{columns: 9, rows: 9}}\npieces: {{mark: {{per: player, copies: 41}}}}\n"
        f"moves: {{go: {{do: add q_{depth} to n}}}}\n"
        "define:\n  q_0: longest-line of my mark through first of free cells\n"
        + lines("  q_{i}: q_{before} - q_{before}", depth + 1, 1)
    )


#: Each shape's file for a size, and the smaller size to try.
SHAPES = {
    "steps": (lambda n: f"{HEAD}moves: {{go: {{}}}}\nturn:\n" + lines("  s{i}: choose from moves", n), 250),
    "statements": (lambda n: doing(lines("      - add {i} to n if n is less than {i}", n)), 500),
    "pauses": (lambda n: doing(lines("      - roll die if n is at most {i}", n)) + "dice: {die: {faces: 1..6}}", 250),
    "branches": (
        lambda n: doing("      - if n is 0: [play again]\n" + lines("      - else if n is {i}: [add 1 to n]", n, 1)),
        50,
    ),
    "rules": (
        lambda n: (
            doing("      - add 1 to n\nrules:\n") + lines("  r{i}: {{after: go, if: n is {i}, do: play again}}", n)
        ),
        250,
    ),
    "forbids": (lambda n: doing("      - add 1 to n\nrules:\n") + lines("  r{i}: {{forbid: n is {i} + 9000}}", n), 250),
    "moves": (
        lambda n: f"{HEAD}{PLAY}moves:\n" + lines("  m{i}: {{pick k: 1..3, if: n is not k, do: add k to n}}", n),
        250,
    ),
    "actions": (lambda n: doing(lines("      - a{i}", n)) + "actions:\n" + lines("  a{i}: add {i} to n", n), 250),
    "sums": (lambda n: doing(lines("      - set n to " + " + ".join(["n"] * 30), n)), 125),
    "definitions": (doubling, 512),
}


def start(path, engine):
    import patamat.interpreter.executors.wasm

    before = time.process_time()
    state = patamat.load(path, engine=engine).start()
    state.play(state.moves()[0])
    print(json.dumps([time.process_time() - before, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024]))


def cost(text, engine):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.rules")
        path.write_text(text)
        done = subprocess.run([sys.executable, __file__, "--start", path, engine], capture_output=True, text=True)
    return json.loads(done.stdout) if done.returncode == 0 else sys.exit(done.stderr[-300:])


def main(names):
    for name in names or SHAPES:
        shape, size = SHAPES[name]
        (one, _), (four, memory) = (cost(shape(count), "wasm") for count in (size, 4 * size))
        print(f"{4 * size:,} {name}: {four:.1f} s and {memory} MB, {four / one:.1f} times the time of {size:,}")


if __name__ == "__main__":
    start(*sys.argv[2:]) if sys.argv[1:2] == ["--start"] else main(sys.argv[1:])
