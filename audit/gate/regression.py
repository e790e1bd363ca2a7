"""The test of whether a check moved from its baseline by more than cases and training seeds would explain."""

from dataclasses import dataclass
from statistics import fmean

from audit.gate.rules import SLACK, has_crossed, worsening
from audit.record.definition import Better
from audit.record.fields import Range
from audit.record.results import Move, Trend
from audit.stats.seeds import Difference, Noise, noise_of

LEVEL = 0.01
# A move of this many tolerances needs no test of its cases. Otherwise most templates could collapse and still not be
# "significant", because they collapsed unevenly.
LARGE = 4
# With several runs, a large move must also be this many standard errors of the seeds' luck. benchmarks/seeds.py
# shows what other choices of this and of LEVEL would cost.
BEYOND_LUCK = 6


@dataclass(frozen=True)
class RegressionRule:
    better: Better | None
    tolerance: float
    own_tolerance: bool
    """Whether the suite set it. Only then can a value with no interval regress."""
    gating_checks: int
    rates: bool
    has_interval: bool = False
    """Whether the whole check has one, though the cases that it shares with the baseline may be too few for it."""
    bounds: Range | None = None

    @property
    def level(self) -> float:
        return LEVEL / max(1, self.gating_checks)


def compare(difference: Difference, rule: RegressionRule) -> Move:
    before, after, noise = fmean(difference.before), fmean(difference.after), noise_of(difference, rule.rates)
    moved, crossed = after - before, has_crossed(rule.bounds, before, after)
    worse_by = abs(moved) if crossed else worsening(rule.better, before, after)
    half, p = noise.threshold(), noise.p_value(difference.change.value * (1 if moved > 0 else -1))
    limits = _limits(difference, noise, rule) if rule.better else {}
    move = Move(
        value=moved,
        low=None if half is None else moved - half,
        high=None if half is None else moved + half,
        verdict="unchanged",
        before=before,
        after=after,
        before_runs=list(difference.before),
        after_runs=list(difference.after),
        tolerance=rule.tolerance,
        worse=worse_by > rule.tolerance + SLACK,
        crossed=crossed,
        p=None if p is None else min(1.0, p * difference.comparisons),
        level=rule.level,
        smallest_fall=max(rule.tolerance, min(limits.values())) if limits else None,
    )
    size = abs(worse_by if rule.better else moved)
    if size <= rule.tolerance + SLACK:
        return move
    if "exact" in limits:
        move.basis = "exact"
    elif "significant" in limits and move.p is not None and move.p < rule.level:
        move.basis = "significant"
    elif "large" in limits and size > limits["large"] + SLACK:
        move.basis = "large"
    proven: Trend = "regressed" if move.worse else "improved"
    move.verdict = proven if move.basis else "inconclusive"
    return move


def _limits(difference: Difference, noise: Noise, rule: RegressionRule) -> dict[str, float]:
    """Each way in which this check's move could be proven, and the size of move that it takes."""
    limits, can_be_tested = {}, bool(difference.change.clusters) or rule.own_tolerance
    if (threshold := noise.threshold(rule.level / difference.comparisons)) is None:
        if rule.own_tolerance:
            return {"exact": 0.0}
    elif can_be_tested:
        limits["significant"] = threshold
    if can_be_tested or rule.has_interval:
        limits["large"] = max(LARGE * rule.tolerance, BEYOND_LUCK * noise.luck)
    return limits
