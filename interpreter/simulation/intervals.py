"""Estimates with their confidence intervals. `risk` is the chance that an interval misses the truth."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import hypot, inf, sqrt
from statistics import NormalDist

RISK = 0.05
#: With fewer values, a mean is too far from normal for an interval to be trusted.
FEWEST = 30


@dataclass(frozen=True)
class Estimate:
    value: float
    #: Both are None if there were too few games.
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Sample:
    size: int
    mean: float
    variance: float
    least: float

    @staticmethod
    def of(counts: Mapping[int, int] | Mapping[Fraction, int]) -> "Sample":
        """From how often each value came. The sums are exact, so their order does not matter."""
        size = sum(counts.values())
        total, squares = (Fraction(sum(value**power * n for value, n in counts.items())) for power in (1, 2))
        variance = (squares - total**2 / size) / (size - 1) if size > 1 else 0
        least = min((value for value, n in counts.items() if n), default=0)
        return Sample(size, float(total / size) if size else 0.0, float(variance), float(least))

    @property
    def error(self) -> float:
        """The standard error of the mean."""
        return sqrt(self.variance / self.size)

    def wary_error(self, step: float) -> float:
        """The same, had two more values been `step` away, so that a run of like values does not prove much."""
        return sqrt((self.variance + 2 * step**2 / self.size) / self.size)


def _normal(risk: float) -> float:
    return NormalDist().inv_cdf(1 - risk / 2)


def student(risk: float, size: int) -> float:
    """The quantile of Student's t, by its series in 1/freedom."""
    z, freedom = _normal(risk), size - 1
    return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)


def _wilson(hits: float, size: int, risk: float) -> tuple[float, float]:
    z = _normal(risk)
    centre, reach = hits + z * z / 2, z * sqrt(hits * (size - hits) / size + z * z / 4)
    low, high = ((centre + side) / (size + z * z) for side in (-reach, reach))
    return low if hits else 0.0, high if hits < size else 1.0


def _corrected_wilson(hits: int, size: int, risk: float) -> tuple[float, float]:
    """With the correction for continuity, without which a handful of games passes for proof."""
    return _wilson(max(hits - 0.5, 0), size, risk)[0], _wilson(min(hits + 0.5, size), size, risk)[1]


def share(hits: int, size: int, risk: float = RISK) -> Estimate:
    """Wilson's interval, which also holds near 0 and 1."""
    return Estimate(hits / size, *_wilson(hits, size, risk))


def mean(sample: Sample, risk: float = RISK) -> Estimate:
    if sample.size < FEWEST:
        return Estimate(sample.mean)
    reach = student(risk, sample.size) * sample.error
    return Estimate(sample.mean, sample.mean - reach, sample.mean + reach)


def share_difference(old: tuple[int, int], new: tuple[int, int], risk: float) -> Estimate:
    """Newcombe's interval, from the hits and size of two independent samples."""
    (old_low, old_high), (new_low, new_high) = _corrected_wilson(*old, risk), _corrected_wilson(*new, risk)
    before, after = old[0] / old[1], new[0] / new[1]
    below, above = hypot(after - new_low, old_high - before), hypot(new_high - after, before - old_low)
    return Estimate(after - before, after - before - below, after - before + above)


def bounded_difference(old: Sample, new: Sample, risk: float) -> Estimate:
    """Of means of values in a range 1 wide."""
    difference, size = new.mean - old.mean, min(old.size, new.size)
    if size < FEWEST:
        return Estimate(difference)
    reach = student(risk, size) * hypot(old.wary_error(1), new.wary_error(1))
    return Estimate(difference, difference - reach, difference + reach)


def relative_difference(old: Sample, new: Sample, risk: float) -> Estimate | None:
    """The new mean over the old, less 1, with Fieller's interval. None if either mean is 0.

    It excludes 0 only if Student's test tells the means apart. Of two like samples of one size, the differences are
    symmetric however skewed the values are, and then that test stays near or below its risk (Efron, 1969).
    """
    if not (old.mean and new.mean):
        return None
    ratio, size = new.mean / old.mean, min(old.size, new.size)
    if size < FEWEST:
        return Estimate(ratio - 1)
    old_reach, new_reach = (student(risk, size) * each.wary_error(each.mean) for each in (old, new))
    # The ends are the roots r of (new.mean - r * old.mean)² = new_reach² + (r * old_reach)².
    a, b, c = old.mean**2 - old_reach**2, old.mean * new.mean, new.mean**2 - new_reach**2
    root = b + sqrt(max(b * b - a * c, 0))
    # Where a few huge values make up the old mean, there is no upper root. Its least value then stands in for it.
    ceiling = max((new.mean + new_reach) / max(old.least, 1), ratio, 1)
    return Estimate(ratio - 1, max(c / root, 0) - 1, min(root / a if a > 0 else inf, ceiling) - 1)
