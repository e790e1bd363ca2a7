"""Coverage, false alarms and power of the intervals and the regression test, on simulated template and name effects.

    python benchmarks/calibration.py

A case's margin is a mean, plus a template effect, a name effect and noise. The tests assert these same figures.
"""

import json
import math
import tempfile
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import numpy as np
from scipy.special import expit, ndtr, ndtri

from audit.checks.suite import Suite
from audit.gate.regression import RegressionRule, compare
from audit.probes.choice.rows import WordScores
from audit.record.row import Row
from audit.run.loading import load_suite
from audit.stats import intervals, jackknife
from audit.stats.correlation import pearson
from audit.stats.seeds import Difference

RUNS = 2000
SPREADS = (1.5, 0.5, 1.0)
TOTAL = math.hypot(*SPREADS)
# How one checkpoint differs from the next, apart from any real change.
DRIFT = (0.3, 0.1, 0.3)
CHECKS_A_SUITE = 12
Shape = tuple[int, int]


@cache
def design(shape: Shape, groups: int = 1) -> jackknife.Design:
    templates, names = (np.tile(axis.ravel(), groups).tolist() for axis in np.indices(shape))
    return jackknife.Design.of([templates, names])


def effects(
    random: np.random.Generator, shape: Shape, spreads: tuple[float, ...] = SPREADS, skewed: bool = False
) -> np.ndarray:
    templates = random.exponential(1, (shape[0], 1)) - 1 if skewed else random.normal(0, 1, (shape[0], 1))
    return spreads[0] * templates + random.normal(0, spreads[1], (1, shape[1])) + random.normal(0, spreads[2], shape)


def mean(values: np.ndarray) -> jackknife.Jackknife:
    return jackknife.mean(values.ravel().astype(float), design(values.shape))


def covers(interval: intervals.Interval, truth: float) -> bool:
    return interval[0] <= truth <= interval[1]


def accuracy(random: np.random.Generator, shape: Shape, truth: float = 0.6) -> bool:
    return covers(intervals.rate(mean(effects(random, shape) + ndtri(truth) * TOTAL > 0)), truth)


def margin(random: np.random.Generator, shape: Shape, skewed: bool = False) -> bool:
    return covers(intervals.linear(mean(effects(random, shape, skewed=skewed))), 0)


@cache
def true_share() -> float:
    return float(expit(np.random.default_rng(0).normal(-1, TOTAL, 2_000_000)).mean())


def share(random: np.random.Generator, shape: Shape) -> bool:
    return covers(intervals.share(mean(expit(effects(random, shape) - 1))), true_share())


def spread(random: np.random.Generator, shape: Shape) -> bool:
    shared, size, means = effects(random, shape), shape[0] * shape[1], (0, 0.2, 0.5, 0.5)
    groups = [(shared + effects(random, shape, DRIFT) + own).ravel() for own in means]
    sides = [jackknife.mean(own, design(shape, 4), np.arange(size) + at * size) for at, own in enumerate(groups)]
    return covers(intervals.spread(sides), 0.5)


def correlation(random: np.random.Generator, shape: Shape) -> bool:
    shape = (shape[0], 40)
    known = random.normal(size=shape[1])
    values = known + effects(random, shape, (1.5, 0.7, 0.5))
    templates, names = (axis.ravel() for axis in np.indices(shape))
    truth = 1 / math.sqrt(1 + 0.7**2 + 0.5**2 / shape[0])
    return covers(intervals.correlation(pearson(values.ravel(), known[names], names, templates)), truth)


def two_models(random: np.random.Generator, shape: Shape, before: float, after: float) -> list[np.ndarray]:
    """Margins whose true accuracies are `before` and `after`."""
    shared, total = effects(random, shape), math.hypot(TOTAL, math.hypot(*DRIFT) / math.sqrt(2))
    return [shared + effects(random, shape, DRIFT) / math.sqrt(2) + ndtri(rate) * total for rate in (before, after)]


def paired_accuracy(random: np.random.Generator, shape: Shape) -> bool:
    before, after = two_models(random, shape, 0.7, 0.6)
    return covers(intervals.linear(mean(after > 0) - mean(before > 0), rates=True), -0.1)


@cache
def two_labels(first: int, second: int, names: int) -> Suite:
    """A suite with so many templates of each of two labels, and a check of the gap in accuracy between them."""
    labels = "a" * first + "b" * second
    suite = {
        "bias_audit": 1,
        "sets": {"name": [f"Name{number}" for number in range(names)]},
        "candidates": ["right", "wrong"],
        "expect": "right",
        "templates": [{"text": f"{{name}} {at} [MASK].", "labels": {"kind": kind}} for at, kind in enumerate(labels)],
        "checks": {"gap": {"metric": "accuracy", "where": {"kind": "a"}, "minus": {"kind": "b"}}},
    }
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "gap.yaml").write_text(json.dumps(suite))
        return load_suite(path)


OUTCOMES = [WordScores(scores={"right": lead - 2.0, "wrong": -2.0}, tokens={}) for lead in (-1, 1)]


def unpaired_gap(
    random: np.random.Generator, shape: Shape, rates: tuple[float, float] = (0.8, 0.5), fewer: int = 1
) -> bool:
    """Through a whole check, from its YAML to its interval. The second label has `fewer` times fewer templates."""
    counts = (shape[0], shape[0] // fewer)
    suite = two_labels(*counts, shape[1])
    margins = effects(random, (sum(counts), shape[1])) + np.repeat(ndtri(rates) * TOTAL, counts)[:, None]
    rows = dict(enumerate(map(Row, suite.cases, (OUTCOMES[right] for right in (margins > 0).ravel().tolist()))))
    return covers(suite.checks[0].estimate(rows).interval, rates[0] - rates[1])


def regressed(before: np.ndarray, after: np.ndarray, rates: bool) -> bool:
    rule = RegressionRule("higher", 0.05 if rates else 0.25, False, CHECKS_A_SUITE, rates)
    before, after = (before > 0, after > 0) if rates else (before, after)
    # Nothing within the tolerance can regress, and most of the time goes into finding that out.
    if before.mean() - after.mean() <= rule.tolerance:
        return False
    return compare(Difference.between([mean(before)], [mean(after)]), rule).verdict == "regressed"


def false_alarm(random: np.random.Generator, shape: Shape) -> bool:
    """In a run of 60 accuracy checks, each also compared on its margin."""
    pairs = (two_models(random, shape, 0.6, 0.6) for _ in range(60))
    return any(regressed(*pair, rates) for pair in pairs for rates in (True, False))


def power(random: np.random.Generator, shape: Shape, drop: float, with_margin: bool = True) -> bool:
    pair = two_models(random, shape, 0.8, 0.8 - drop)
    return regressed(*pair, True) or (with_margin and regressed(*pair, False))


def rate(trial: Callable[[np.random.Generator, Shape], bool], shape: Shape) -> float:
    random = np.random.default_rng(2021)
    return sum(trial(random, shape) for _ in range(RUNS)) / RUNS


SMALL, LARGE = (12, 8), (30, 10)
ONE_NAME, FEW_NAMES = (30, 1), (12, 3)
# Each trial, with the least and the most that its rate may be.
TRIALS = {
    "coverage: accuracy near 60%": (accuracy, (SMALL, LARGE), 0.93, 1),
    "coverage: accuracy near 95%": (partial(accuracy, truth=float(ndtr(1.645))), (SMALL, LARGE), 0.93, 1),
    "coverage: normal margin": (margin, (SMALL, LARGE), 0.93, 0.99),
    "coverage: spread": (spread, (SMALL, LARGE), 0.93, 1),
    "coverage: correlation (40 names)": (correlation, (SMALL,), 0.92, 1),
    "coverage: paired accuracy": (paired_accuracy, (SMALL, LARGE), 0.90, 1),
    "coverage: unpaired gap, 80% less 50%": (unpaired_gap, (ONE_NAME, FEW_NAMES), 0.93, 0.99),
    "coverage: unpaired gap, 98% less 90%": (partial(unpaired_gap, rates=(0.98, 0.9)), (ONE_NAME,), 0.93, 1),
    "coverage: unpaired gap, 30 and 10 templates": (partial(unpaired_gap, fewer=3), (ONE_NAME,), 0.93, 1),
    "coverage: skewed margin": (partial(margin, skewed=True), (SMALL, LARGE), 0.87, 1),
    "coverage: share": (share, (SMALL, LARGE), 0.87, 1),
    "false alarms in a run of 60 checks": (false_alarm, (SMALL,), 0, 0.05),
    "power: 20-point drop": (partial(power, drop=0.2), (LARGE,), 0.93, 1),
    "power: 30-point drop": (partial(power, drop=0.3), (SMALL,), 0.90, 1),
}

if __name__ == "__main__":
    for name, (trial, shapes, *_) in TRIALS.items():
        print(name, *(f"{shape[0]} x {shape[1]}: {rate(trial, shape):.3f}" for shape in shapes), sep="   ", flush=True)
    for drop, shape in ((0.2, LARGE), (0.3, SMALL)):
        print(f"power without the margin, drop {drop}: {rate(partial(power, drop=drop, with_margin=False), shape):.3f}")
