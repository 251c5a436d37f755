"""Keeps the journal, from which a bot can imagine a paused script that has looked at what its seat does not know.

The journal has the position in which the turn began, the moves since, and the seats that have lost track of the script.
Until a seat loses track, all that the script holds, and where it stands, follows from what that seat knows. So the seat
can tell when it loses track, and that gives nothing away either.
"""

from patamat.interpreter.kernel.prelude import game, ir, mem

#: A move in the journal is its number, then a bit that says whether it is secret, and then its player.
NUMBER_SHIFT, SECRET = 6, 32


def begin_journal() -> None:
    mem[game.lost_track] = 0
    mem[game.journal_length] = 0
    mem[game.past_setup] += 1  # so it counts the turns
    ir.copy(game.turn_start, 0, game.turn_start_slots)


def enter_move(player: int, number: int, is_secret: int) -> None:
    """The length goes on counting when the journal is full."""
    length = mem[game.journal_length]
    if length < game.most_in_journal:
        mem[game.journal_moves + length] = (number << NUMBER_SHIFT) + is_secret * SECRET + player
    mem[game.journal_length] = length + 1
