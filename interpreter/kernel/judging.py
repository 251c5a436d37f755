"""How the bots judge a position."""

from patamat.interpreter.abi.bot_memory import UNIT
from patamat.interpreter.abi.layout import NO_NUMBER
from patamat.interpreter.kernel.play import progress_of
from patamat.interpreter.kernel.prelude import game, mem


def reward(seat: int) -> int:
    """From 0 to `UNIT` in a finished game: the share of the other sides that the seat beat, a tie counting half."""
    place = mem[game.rank + seat]
    halves = 0
    rivals = 0
    for other in range(1, game.seats + 1):
        if not mem[game.team + seat] >> other & 1:
            rivals += 1
            halves += (place < mem[game.rank + other]) + (place <= mem[game.rank + other])
    return UNIT * halves // (2 * rivals) if rivals else UNIT * (place == 1)


def progress_or_zero(seat: int) -> int:
    progress = progress_of(seat)
    return 0 if progress == NO_NUMBER else progress
