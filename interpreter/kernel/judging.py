"""How the bots judge a position."""

from patamat.interpreter.abi.bot_memory import UNIT
from patamat.interpreter.abi.layout import NO_NUMBER
from patamat.interpreter.kernel.play import progress_of
from patamat.interpreter.kernel.prelude import game, ir, mem, mind

OWN_WEIGHT = 16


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


def measure_leads(leads: int) -> None:
    """A seat's progress, less a little of the other sides'. With more, it would rather block them than get on."""
    for seat in range(1, game.seats + 1):
        mem[mind.rewards + seat] = progress_or_zero(seat)
    for seat in range(1, game.seats + 1):
        lead = 0
        partners = ir.bit_count(mem[game.team + seat])
        for other in range(1, game.seats + 1):
            is_partner = mem[game.team + seat] >> other & 1
            lead += mem[mind.rewards + other] * (
                OWN_WEIGHT * max(game.seats - partners, 1) if is_partner else -partners
            )
        mem[leads + seat] = lead


def judge_by_hints() -> None:
    """Squashes each seat's gain since the root into a reward, on the scale of the usual gain."""
    measure_leads(mind.leads)
    gain = mem[mind.leads + mem[mind.seat]] - mem[mind.root_leads + mem[mind.seat]]
    scale = mem[mind.usual_gain]
    if max(gain, -gain) >= OWN_WEIGHT:  # it creeps towards the median, which a few large gains do not drown
        step = 1 + scale // 16
        mem[mind.usual_gain] = scale + step if 16 * max(gain, -gain) > scale else scale - step
    for seat in range(1, game.seats + 1):
        gain = mem[mind.leads + seat] - mem[mind.root_leads + seat]
        size = 16 * max(gain, -gain)
        share = UNIT * 7 // 16 * size // (size + scale)
        mem[mind.rewards + seat] = UNIT // 2 + (share if gain > 0 else -share)
