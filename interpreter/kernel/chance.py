"""The random generator that both executors share: the high bits of a 63-bit linear congruential one."""

from patamat.interpreter.kernel.prelude import game, inline, mem

MASK = (1 << 63) - 1
MULTIPLIER, INCREMENT = 6364136223846793005, 1442695040888963407


def scramble(bits: int) -> int:
    bits = ((bits ^ (bits >> 30)) * 0x3F58476D1CE4E5B9) & MASK
    bits = ((bits ^ (bits >> 27)) * 0x14D049BB133111EB) & MASK
    return bits ^ (bits >> 31)


def seed_random(seed: int, stream: int) -> None:
    """Each stream of a seed is a sequence of its own, so game n is the same whoever plays it."""
    mem[game.random] = scramble((scramble((seed + 1) & MASK) + stream * 0x1E3779B97F4A7C15) & MASK)


@inline
def below(count: int) -> int:
    state = (mem[game.random] * MULTIPLIER + INCREMENT) & MASK
    mem[game.random] = state
    return ((state >> 31) * count) >> 32


def draw(seed: int, stream: int, count: int) -> int:
    """One number below `count`. A game's n-th chance move uses stream n, so undoing a move does not roll anew."""
    seed_random(seed, stream)
    return below(count)
