"""The machine that this runs on, and the copy of Patamat that is installed on it."""

import gc
import hashlib
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

_SLICE_SECONDS = 0.03


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def limits_address_space() -> bool:
    """Whether `ulimit -v` is set, as batch systems do."""
    if sys.platform == "win32":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY


@contextmanager
def without_collecting() -> Iterator[None]:
    """Compiling makes many small objects and hardly any garbage, and each search for it goes through them all."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@cache
def patamat_version() -> str:
    """The release, and a hash of the source that decides how games go, which tells two commits apart."""
    from importlib.metadata import version

    root, digest = Path(__file__).parent.parent, hashlib.sha256()
    files = (file for pattern in ("dsl/**/*.py", "dsl/**/*.lark", "interpreter/**/*.py") for file in root.glob(pattern))
    for file in sorted(files, key=Path.as_posix):
        digest.update(file.read_text(encoding="utf-8").encode())  # as text, so that line ends do not count
    return f"{version('patamat')}+{digest.hexdigest()[:10]}"


class Slicer:
    """Cuts long work into short calls, since Python sees a Ctrl-C only between calls into a machine."""

    def __init__(self) -> None:
        self._size = 64

    def run(self, work: Callable[[int], object]) -> bool:
        """Has `work` do one slice of the given size. It says whether it used all of it, and so does this."""
        began = time.perf_counter()
        is_used_up = bool(work(self._size))
        fitting = int(self._size * _SLICE_SECONDS / (time.perf_counter() - began + 1e-6))
        # A slice that ended early says nothing of how long a larger one would take.
        self._size = max(1, min(fitting, 4 * self._size if is_used_up else self._size))
        return is_used_up
