"""Opens a saved game, and makes sure that a new one destroys nothing."""

import json
import sys
from pathlib import Path

import typer

from patamat.cli.files import claim
from patamat.cli.presentation.plain_text import plain
from patamat.dsl.merge.rules import Rules
from patamat.interpreter.play import saves
from patamat.interpreter.play.game import State


def open_save(path: Path) -> tuple[saves.Save, State]:
    try:
        save = saves.read(path)
        return save, save.state()
    except saves.DamagedSave as error:
        print(plain(f"patamat: cannot open `{path}`: {str(error).removesuffix('.')}."), file=sys.stderr)
        raise typer.Exit(1) from None


def claim_for_save(path: Path, rules: Rules, language: str) -> None:
    """Only a game of the same rules that bots alone played is replaced without asking."""

    def is_spare(content: bytes) -> bool:
        try:
            record = json.loads(content)
            return record["rules"] == saves.rules_record(rules) and saves.HUMAN not in record["seats"].values()
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            return False

    claim(path, is_spare, language)
