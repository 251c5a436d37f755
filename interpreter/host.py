"""The machine that this runs on."""

import os

_SLICE_SECONDS = 0.05  # Python sees a Ctrl-C only between calls into a machine


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def next_slice(size: int, seconds: float) -> int:
    """How much work to ask a machine for, if so much has just taken so long."""
    return max(1, min(4 * size, int(size * _SLICE_SECONDS / (seconds + 1e-6))))
