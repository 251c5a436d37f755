"""What each seat gets for a finished game, in a learner's eyes."""

from patamat.interpreter.abi.layout import NO_NUMBER
from patamat.interpreter.kernel.play import score_of
from patamat.interpreter.kernel.prelude import game, inline, mem


def write_rewards(target: int, score_sign: int) -> None:
    """Each seat's score times the sign. With a sign of 0: the opponents it has beaten, less those it has lost to."""
    for seat in range(1, game.seats + 1):
        if score_sign:
            score = score_of(seat)
            mem[target + seat - 1] = 0 if score == NO_NUMBER else score * score_sign
        else:
            mem[target + seat - 1] = against_the_game() if game.sides == 1 else against_opponents(seat)


@inline
def against_the_game() -> int:
    for seat in range(1, game.seats + 1):
        if mem[game.rank + seat] == 1:
            return 1
    return -1


@inline
def against_opponents(seat: int) -> int:
    place = mem[game.rank + seat]
    beaten = 0
    for other in range(1, game.seats + 1):
        if not mem[game.team + seat] >> other & 1:
            beaten += (place < mem[game.rank + other]) - (place > mem[game.rank + other])
    return beaten
