"""The entry points that start a game and play it on."""

from patamat.dsl import limits
from patamat.interpreter.kernel.items import place_all_items
from patamat.interpreter.kernel.prelude import game, inline, ir, lowered, mem


@inline
def run(resuming: int) -> None:
    mem[game.resuming] = resuming
    mem[game.work] = limits.WORK
    mem[game.trace_length] = 0
    lowered.main()


def start(example: int) -> None:
    """Plays up to the first move. `example` counts from 1, and sets its position up after the game's own set-up."""
    for address in range(game.stack):
        mem[address] = 0
    mem[game.stack_pointer] = game.stack
    mem[game.playing] = game.everyone
    mem[game.turn] = 1
    mem[game.example] = example
    mem[game.auto] = 0
    place_all_items()
    lowered.begin_variables()
    run(0)


def play(payload: int) -> None:
    """Makes a move that the paused game offered."""
    mem[game.choice] = payload
    mem[game.redo] = 0
    mem[game.auto] = 0
    run(1)


def play_at_random(moves: int) -> int:
    """Makes up to so many moves, each spelling as likely as another, and gives their number.

    With 0, the game only offers its moves again, as it must once another state has been copied in.
    """
    if mem[game.over]:
        return 0
    mem[game.redo] = 1
    mem[game.auto] = moves
    run(1)
    return moves - mem[game.auto]


@inline
def save_state(target: int) -> None:
    ir.copy(target, 0, mem[game.stack_pointer])


@inline
def restore_state(source: int) -> None:
    ir.copy(0, source, mem[source + game.stack_pointer])


@inline
def test_claims_here() -> None:
    if game.has_claims and not mem[game.in_setup]:
        lowered.test_claims()


def score_of(player: int) -> int:
    mem[game.work] = limits.WORK
    return lowered.score(player)


def score_viewers_of(player: int) -> int:
    mem[game.work] = limits.WORK
    return lowered.score_viewers(player)


def all_scores() -> int:
    """Gives their address."""
    for seat in range(game.seats):
        mem[game.scores + seat] = score_of(seat + 1)
    return game.scores


def progress_of(player: int) -> int:
    mem[game.work] = limits.WORK
    return lowered.progress(player)
