"""Solves a game for a command: its progress bar, and a rule that fails."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import typer

from patamat.cli.commands.progress import progress_bar
from patamat.dsl.diagnostics import RulesError
from patamat.interpreter.lint.witness import notes_for, sample_of
from patamat.interpreter.play.game import Game
from patamat.interpreter.play.internals import checked_of, compiled_of
from patamat.interpreter.solve.book import NoPerfectPlay, book_of
from patamat.interpreter.solve.solver import Progress, RuleFailed

_STAGES = {"walking": "Walking", "random": "Random play", "perfect": "Perfect play"}


@contextmanager
def solving(game: Game) -> Iterator[Progress]:
    try:
        with progress_bar(is_timed=False) as show:
            yield lambda stage, done, total: show(_STAGES[stage], done, total, "positions")
    except RuleFailed as failed:
        checked, found = checked_of(game), failed.diagnostics[0]
        files = [layer.source.path for layer in checked.rules.asked]
        notes = notes_for(sample_of(checked), failed.moves, files, is_shortest=True)
        raise RulesError([replace(found, notes=(*found.notes, *notes))]) from None


def prepare_perfect(game: Game, flag: str) -> None:
    """Finds out before the first move whether there can be a perfect robot."""
    try:
        with solving(game) as progress:
            book_of(compiled_of(game), progress)
    except NoPerfectPlay as error:
        raise typer.BadParameter(f"{error}. Take search:hard.", param_hint=flag) from None
