"""What the bots share: imagining the game, finding a move by its number, and judging a position."""

from patamat.interpreter.abi.bot_memory import UNIT
from patamat.interpreter.abi.layout import NO_NUMBER
from patamat.interpreter.kernel.chance import seed_random
from patamat.interpreter.kernel.play import play_at_random, progress_of, restore_state, save_state
from patamat.interpreter.kernel.prelude import game, mem, mind
from patamat.interpreter.kernel.redeal import redeal


def imagine() -> None:
    """Sets up one game that the bot's seat cannot tell from the real one, with its moves on offer."""
    restore_state(mind.real)
    if game.has_secrets:
        redeal(mem[mind.seat])
    play_at_random(0)


def imagine_for_actor(stream: int) -> int:
    """For trying moves outside a bot. It takes the paused game with its moves on offer, and gives 0 if it fails."""
    save_state(mind.real)
    mem[mind.seat] = mem[game.actor]
    seed_random(0, stream)
    imagine()
    return 1


def offer_numbered(number: int) -> int:
    """The offer's index, or -1."""
    for index in range(mem[game.offers]):
        if mem[game.offer_numbers + index] == number:
            return index
    return -1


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
