"""Compiles a game as the commands do, so that `check` refuses whatever they would."""

from collections.abc import Collection

from patamat.interpreter.abi.move_numbers import Spellings
from patamat.interpreter.compiler import Compiled
from patamat.interpreter.lint.settings import Reading, Setting


def prepare_quickly(reading: Reading) -> None:
    """Numbers the moves of every setting, and compiles the first of those with the most players."""
    largest = max(reading.checked_games, key=lambda setting: setting.players)
    for setting, checked in reading.checked_games.items():
        if not reading.errors:
            with reading.noting_errors(setting):
                (Compiled if setting == largest else Spellings)(checked)
    reading.raise_errors()


def prepare_the_rest(reading: Reading, compiled: Collection[Setting]) -> None:
    """Compiles all that were read, and those that change several things at once as far as a page offers them."""
    for setting, checked in (reading.checked_games | reading.combinations()).items():
        if setting not in compiled and not reading.errors:
            with reading.noting_errors(setting):
                Compiled(checked)
    reading.raise_errors()
