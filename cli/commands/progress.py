"""A bar on standard error, if that is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from patamat.cli.presentation.plain_text import plain

#: It takes a label, how many are done, how many there are, and what they are.
Show = Callable[[str, int, int, str], None]


@contextmanager
def progress_bar(is_timed: bool = True) -> Iterator[Show]:
    """The time that is left is known only where the total does not grow."""
    if not sys.stderr.isatty():
        yield lambda *_: None
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TextColumn("{task.completed:,} of {task.total:,} {task.fields[unit]}"),
        progress.TimeRemainingColumn() if is_timed else progress.TimeElapsedColumn(),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=0, unit="", visible=False)
        yield lambda label, done, total, unit: bar.update(
            task, description=plain(label), completed=done, total=total, unit=unit, visible=True
        )
