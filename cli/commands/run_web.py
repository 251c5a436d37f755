"""`patamat run --web` and `--watch`."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

import typer

from patamat.cli.presentation.plain_text import plain
from patamat.cli.server.one_game import open_in_browser
from patamat.cli.web.page import page_of
from patamat.cli.web.settings import settings_of
from patamat.dsl.checker.declare.seats import WrongSetting, seatings
from patamat.dsl.diagnostics import Diagnostic, RulesError
from patamat.dsl.merge.merger import merge
from patamat.dsl.model.world import OptionValue
from patamat.dsl.read.files import Finder
from patamat.dsl.wording import listed
from patamat.interpreter.lint import Request, check_files


def run_in_browser(
    game: str,
    house: Sequence[str],
    players: int | None,
    options: Mapping[str, OptionValue],
    seats: Mapping[str, str],
    names: Mapping[str, str],
    seed: int | None,
    language: str | None,
    watch: bool,
) -> None:
    def build(finder: Finder) -> str:
        settings = settings_of(merge(game, house, finder), players, options)
        return page_of(settings, language=language, seats=seats, names=names, seed=seed, watch=watch)

    def check(with_play: bool) -> list[Diagnostic]:
        """An example of the base that a house rule makes untrue is only a warning, but it fails all the same."""
        try:
            (verdict,) = check_files([game], Request(with_play, tuple(house), players, options))
        except WrongSetting as error:
            return error.diagnostics
        return [it for it in verdict.diagnostics if it.severity == "error" or it.code in ("example", "claim")]

    with suppress(*[RulesError] * watch):
        known = {seat: None for seating in seatings(merge(game, house).root).values() for seat in seating}
        for seat in {*seats, *names} - known.keys():
            message = f"this game has no seat `{seat}`. It has {listed(known, 'and')}."
            raise typer.BadParameter(plain(message), param_hint="--seat" if seat in seats else "--name")
    open_in_browser(build, check if watch else None, language)
