"""Plants faults in a copy of the lowering, one at a time, and says whether the seeds that CI plays catch each."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[2]
#: The file in `interpreter/lower/`, a text in it, and what takes that text's place.
FAULTS = {
    "a move loses a condition when it is listed without a branch": (
        "specialise.py", "if step.args != (store.args[0] + 1,):", "if False:"),
    "bit sets give cells in their own order": ("bitsets.py", "list(row) == sorted(row)", "True"),
    "a table is made for a key that can be none": ("tabulate.py", " and key.type.certain", ""),
    "playouts do not merge like spellings": (
        "duplicate_spellings.py", "Twins(always, crowded,", "Twins(False, None,"),
    "an `after` rule forgets the jump that it held up": ("flow.py", "set(f.jump, pending)", "set(f.jump, 0)"),
    "a negative number is divided as if it were not": ("numbers.py", "value.left.type.low >= 0 and ", ""),
    "a list stays in scratch space while a script pauses": ("call_graph.py", "Call | Decision", "Call"),
    "a counted walk never comes to a cell again": ("walks.py", "visited.clear()", "pass"),
    "short cuts reorder what may fail": ("failing.py", "return self._known[value]", "return False"),
    "`prefer` takes away moves that it does not cover": ("candidates.py", "len(covered) < len(menu.moves)", "False"),
}  # fmt: skip
SEARCH = """
from reference.generator import SEEDS
from reference.seeds import game_for, trouble_in
seed = next((seed for seed in SEEDS if trouble_in(game_for(seed))), None)
print("missed" if seed is None else f"caught by seed {seed}")
"""


def outcome(name, old, new):
    with TemporaryDirectory() as folder:
        copy = Path(shutil.copytree(ROOT, Path(folder, "patamat"), ignore=shutil.ignore_patterns(".*", "build")))
        path = copy / "interpreter" / "lower" / name
        text = path.read_text(encoding="utf-8")
        if text.count(old) != 1:
            return "not planted, since the code has changed"
        path.write_text(text.replace(old, new), encoding="utf-8")
        details = {"cwd": copy / "tests", "env": os.environ | {"PYTHONPATH": folder}, "text": True}
        return subprocess.check_output([sys.executable, "-c", SEARCH], **details).strip()


if __name__ == "__main__":
    for number, (fault, change) in enumerate(FAULTS.items(), 1):
        if str(number) in sys.argv[1:] or not sys.argv[1:]:
            print(f"{number}. {fault}: {outcome(*change)}", flush=True)
