from contextlib import closing

import pytest
from support import write

from patamat.interpreter.simulation.comparison import Run
from patamat.interpreter.simulation.cores import Cores
from patamat.interpreter.simulation.scheduling import play_all
from patamat.interpreter.simulation.tally import Plan, Player, Tally


@pytest.fixture(scope="session")
def play():
    def play(game, games, jobs=1, bots=None, **details):
        plan, tally = Plan(games, tuple(bots or [Player()] * len(game.players)), **details), Tally()
        with closing(Cores(game, plan, jobs)) as cores:
            play_all(cores, plan, tally)
        return Run(game, plan, tally)

    return play


@pytest.fixture
def dice_game(tmp_path):
    """Writes a game in which each turn is a roll of a die and then `outcome`."""

    def dice_game(outcome, more="", seats=2, faces="1..6"):
        text = f"patamat: 1\nseats: {seats}\ndice:\n  die: {{faces: {faces}}}\nturn:\n  throw: roll die\n"
        return write(tmp_path, f"{text}  outcome: {outcome}\n{more}")

    return dice_game


@pytest.fixture
def faulty(tmp_path):
    """It divides by zero on a shuffled card, a roll and a choice together, in about one game of 60."""
    return write(
        tmp_path,
        """
        patamat: 1
        seats: 2
        zones:
          deck: {seen-by: nobody}
        cards:
          prize: {plural: prizes, reads: prize<worth>, begins: deck, every: {worth: 1..3}}
        dice:
          die: {faces: 1..30}
        variables:
          total: {begins: 0}
        setup:
          mix: shuffle deck
        turn:
          throw: roll die
          play: choose from moves
          finish: win
        moves:
          divide:
            do: set total to 100 / (die - 1)
          rest:
            do: set total to 1
        """,
    )
