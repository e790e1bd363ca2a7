"""The change between two sets of runs on the same cases, where each set repeats one training recipe.

The cases and the seeds both add to its variance. With one run on each side it is the plain paired test.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import NamedTuple

import numpy as np
from scipy.special import stdtr, stdtrit

from audit.stats.intervals import ALPHA, difference_variance
from audit.stats.jackknife import Jackknife, exact

_TYPICAL_LEVEL = 0.005


def average(runs: Sequence[Jackknife]) -> Jackknife:
    """The mean of one statistic over several runs. A cluster leaves all the runs together."""
    value = fmean(run.value for run in runs)
    if not all(run.clusters for run in runs):
        return exact(value, runs[0].n)
    by_dimension = zip(*(run.replicates for run in runs), strict=True)
    return replace(runs[0], value=value, replicates=tuple(np.mean(each, axis=0) for each in by_dimension))


class Difference(NamedTuple):
    """A statistic in each run of two sides, and the paired change that is tested."""

    before: Sequence[float]
    after: Sequence[float]
    change: Jackknife
    comparisons: int = 1
    """How many changes this one was picked from."""

    @classmethod
    def between(cls, before: Sequence[Jackknife], after: Sequence[Jackknife]) -> "Difference":
        return cls([run.value for run in before], [run.value for run in after], average(after) - average(before))


@dataclass(frozen=True)
class Noise:
    """How far a change would stray from zero by chance."""

    error: float
    """The standard error, from cases and seeds together."""
    degrees: int
    """Of freedom. Zero when there is nothing to estimate an error from."""
    luck: float
    """The standard error from the earlier side's seeds alone."""

    def threshold(self, level: float = ALPHA / 2) -> float | None:
        """The size of change whose one-sided p-value is `level`. By default, half the width of its 95% interval."""
        return float(stdtrit(self.degrees, 1 - level)) * self.error if self.degrees else None

    def p_value(self, change: float) -> float | None:
        """One-sided: the chance of a change of this much or more, were the true change zero."""
        if not self.degrees:
            return None
        return float(stdtr(self.degrees, -change / self.error)) if self.error else float(change <= 0)


def noise_of(difference: Difference, rates: bool = False) -> Noise:
    """Luck is the earlier side's. Later runs that agree may sharpen the test, but their spread never blunts it.

    Seeds are no dimension of the jackknife: with one later run, that would leave out its own luck.
    """
    before, after, change, _ = difference
    from_cases = difference_variance(change, rates) if change.clusters else 0.0

    def judging_by(*sides: Sequence[float]) -> Noise:
        from_seeds = _pooled_variance(*sides) * (1 / len(before) + 1 / len(after))
        # The smaller of the two, not Satterthwaite's blend, which trusts a few seeds most when they agree by chance.
        counts = (change.clusters - 1, sum(len(side) - 1 for side in sides))
        degrees = min((count for count in counts if count > 0), default=0)
        return Noise(math.sqrt(from_cases + from_seeds), degrees, luck_of(before, after))

    if len(before) == 1 or len(after) == 1:
        return judging_by(before)
    return min(judging_by(before), judging_by(before, after), key=lambda noise: noise.threshold(_TYPICAL_LEVEL) or 0)


def luck_of(before: Sequence[float], after: Sequence[float]) -> float:
    """See `Noise.luck`. Zero for one earlier run."""
    return math.sqrt(_pooled_variance(before) * (1 / len(before) + 1 / len(after))) if len(before) > 1 else 0.0


def _pooled_variance(*sides: Sequence[float]) -> float:
    """Between the runs of a side. Zero if no side has two."""
    squares = sum(len(side) * float(np.var(side)) for side in sides if len(side) > 1)
    return squares / max(1, sum(len(side) - 1 for side in sides))
