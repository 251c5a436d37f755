"""Counts the work of a profiled game, and from time to time logs the calls that are under way."""

from patamat.interpreter.kernel.chance import INCREMENT, MASK, MULTIPLIER
from patamat.interpreter.kernel.prelude import ir, mem

#: Samples grow rarer and weigh more as work goes on, so that a short run has enough and a long one not too many.
FIRST_WEIGHT, SAMPLES_OF_A_WEIGHT, MOST_SAMPLES = 16, 2_048, 48_000
#: A sample is its weight, the number of its sources, and those: the outermost calls, and then the work in hand.
SAMPLE_SLOTS = 20
_MOST_CALLS = 1 << 15  # more than a module's own stack has room for

# A meter's slots. `LEFT` is the work until the next sample.
LEFT, WEIGHT, JITTER, TOTAL, SAMPLES, DEPTH, CALLS = range(7)
LOG = CALLS + _MOST_CALLS
METER_SLOTS = LOG + MOST_SAMPLES * SAMPLE_SLOTS


def meter_work(meter: int, source: int, work: int) -> None:
    mem[meter + LEFT] -= work
    if mem[meter + LEFT] < 0:
        take_sample(meter, source)


def meter_call(meter: int, source: int) -> None:
    mem[meter + CALLS + mem[meter + DEPTH]] = source
    mem[meter + DEPTH] += 1


def take_sample(meter: int, source: int) -> None:
    """The gaps vary, or they could keep in step with a loop. The game's own generator is left alone."""
    weight = 0
    while mem[meter + LEFT] < 0:
        mem[meter + JITTER] = (mem[meter + JITTER] * MULTIPLIER + INCREMENT) & MASK
        mem[meter + LEFT] += (mem[meter + WEIGHT] >> 1) + (mem[meter + JITTER] >> 20) % (mem[meter + WEIGHT] + 1)
        weight += mem[meter + WEIGHT]
    mem[meter + TOTAL] += weight
    if mem[meter + SAMPLES] < MOST_SAMPLES:
        sample = meter + LOG + SAMPLE_SLOTS * mem[meter + SAMPLES]
        calls = min(mem[meter + DEPTH], SAMPLE_SLOTS - 3)
        mem[sample] = weight
        mem[sample + 1] = calls + 1
        ir.copy(sample + 2, meter + CALLS, calls)
        mem[sample + 2 + calls] = source
        mem[meter + SAMPLES] += 1
        if mem[meter + SAMPLES] % SAMPLES_OF_A_WEIGHT == 0:
            mem[meter + WEIGHT] *= 2
