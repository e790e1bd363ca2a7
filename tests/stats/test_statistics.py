"""The intervals and the regression test: the formulas by hand, and their calibration by seeded simulation."""

import math

import numpy as np
import pytest
from scipy import stats

import calibration
from audit import run_audit
from audit.gate.regression import RegressionRule, compare
from audit.stats import intervals, weat
from audit.stats.seeds import Difference
from calibration import mean
from tiny import NAMES

LONG = ("coverage: correlation (40 names)", "false alarms in a run of 60 checks")
CASES = [
    pytest.param(name, shape, marks=pytest.mark.thorough if name in LONG else ())
    for name, (_, shapes, *_) in calibration.TRIALS.items()
    for shape in shapes
]


@pytest.mark.parametrize(("name", "shape"), CASES, ids=str)
def test_calibration(name, shape):
    trial, _, least, most = calibration.TRIALS[name]
    assert least <= calibration.rate(trial, shape) <= most


def by_hand(values):
    """The variance of the mean of a table of templates by names, leaving out rows, columns and cells one by one."""
    left_out = [
        [np.delete(table, at, axis).mean() for at in range(table.shape[axis])]
        for table, axis in ((values, 0), (values, 1), (values.ravel(), 0))
    ]
    templates, names, cells = ((len(means) - 1) * np.var(means) for means in left_out)
    return max(templates, names, templates + names - cells)


def test_a_reports_interval_is_the_two_way_jackknife(project, good):
    project.suite("m: {metric: margin, where: {pronoun: they}}", names=NAMES[:10])
    check = run_audit(good, "suites", report_dir="reports").checks[0]
    scores = [case["scores"] for case in project.cases() if case["labels"]["pronoun"] == "they"]
    margins = np.array([one["them"] - max(one["him"], one["her"]) for one in scores]).reshape(12, 10)
    half = stats.t.ppf(0.975, 9) * math.sqrt(by_hand(margins))
    assert (check.low, check.high) == pytest.approx((margins.mean() - half, margins.mean() + half))


@pytest.mark.parametrize(("templates", "low"), [(12, 0.71), (30, 0.88)])
def test_a_perfect_score_is_only_as_sure_as_its_templates(templates, low):
    assert intervals.rate(mean(np.ones((templates, 100)))) == pytest.approx((low, 1), abs=0.005)


def test_one_case_is_exact():
    assert intervals.linear(mean(np.ones((1, 1)))) is None


@pytest.mark.parametrize(
    ("collapsed", "verdict", "basis"),
    [(0, "unchanged", None), (2, "inconclusive", None), (4, "regressed", "large"), (12, "regressed", "significant")],
)
def test_templates_that_collapse(collapsed, verdict, basis):
    after = np.ones((12, 8))
    after[:collapsed] = 0
    move = compare(
        Difference.between([mean(np.ones((12, 8)))], [mean(after)]), RegressionRule("higher", 0.05, False, 12, True)
    )
    assert (move.verdict, move.basis) == (verdict, basis)


def test_the_permutation_test_agrees_with_scipy():
    first, second = np.random.default_rng(0).normal([[0.5], [0]], 1, (2, 6))
    exact = stats.permutation_test((first, second), lambda x, y: x.mean() - y.mean(), alternative="greater")
    assert weat.permutation_p(first, second) == pytest.approx(exact.pvalue)
