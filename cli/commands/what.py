"""`patamat what`"""

from typing import Annotated

import typer

from patamat.cli.commands.arguments import HouseRules, Options, Players
from patamat.cli.commands.position import ExampleName, GameOrSave, Given, Moves, make_moves, past_setup, starting
from patamat.cli.presentation.plain_text import plain
from patamat.dsl.diagnostics import Source, Span
from patamat.dsl.parse import parser
from patamat.dsl.read.nodes import Scalar
from patamat.dsl.read.normalising import normalise
from patamat.interpreter.examples.asking import answer


def command(
    game: GameOrSave,
    sentence: Annotated[
        str, typer.Argument(metavar="SENTENCE", help='A value or a condition, in quotes: "count of my pawns on ring".')
    ],
    given: Given = None,
    example: ExampleName = None,
    moves: Moves = "",
    house: HouseRules = None,
    players: Players = None,
    options: Options = None,
) -> None:
    """Tell what a sentence gives in a position."""
    text = " ".join(normalise(sentence).split())
    if not text:
        raise typer.BadParameter('write a value or a condition, as in "count of players".', param_hint="SENTENCE")
    asked = parser.expression(Scalar(Span(Source("SENTENCE", text), 0, len(text)), text))
    state, start = starting(game, given, example, house, players, options)
    make_moves(state, moves)
    found = answer(asked, past_setup(state), start)
    lines = [f"For {found.me}, `{text}` gives {', '.join(found.members) or 'none'}."]
    print(plain("\n".join([*lines, *(f"  {finding}" for finding in found.findings)])))
