"""`patamat why`"""

from typing import Annotated

import typer

from patamat.cli.commands.arguments import HouseRules, Options, Players
from patamat.cli.commands.position import (
    ExampleName,
    GameOrSave,
    Given,
    Moves,
    as_spelt,
    make_moves,
    past_setup,
    starting,
)
from patamat.cli.presentation.phrases.catalogue import Language, choose_language
from patamat.cli.presentation.plain_text import plain
from patamat.cli.reports.authoring.explaining import played, refused
from patamat.interpreter.abi.move_numbers import tidied
from patamat.interpreter.explain.refusals import why_not


def command(
    game: GameOrSave,
    move: Annotated[str, typer.Argument(metavar="MOVE", help='The move, in quotes: "move t3".')],
    given: Given = None,
    example: ExampleName = None,
    moves: Moves = "",
    house: HouseRules = None,
    players: Players = None,
    options: Options = None,
    lang: Language = None,
) -> None:
    """Tell which rule refuses a move, or what each rule does when it is played."""
    state, _ = starting(game, given, example, house, players, options)
    make_moves(state, moves)
    move, language = as_spelt(past_setup(state, tidied(move)), tidied(move)), choose_language(lang)
    refusal = why_not(state, move, reveal=True)
    print(plain("\n".join(refused(state, move, refusal, language) if refusal else played(state, move, language))))
