"""The test for several seeds: against scipy, and in seeded simulation."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import seeds
from audit.stats import intervals, jackknife
from audit.stats.seeds import Difference, noise_of
from calibration import mean

VALUES = st.lists(st.integers(-50, 50), min_size=2, max_size=6, unique=True)


def between(before, after):
    return Difference.between(*([jackknife.exact(value, 1) for value in side] for side in (before, after)))


@given(VALUES, st.integers(-50, 50))
def test_with_no_variance_from_cases_and_sides_alike_it_is_students_test(before, shift):
    after = [value + shift for value in before]
    expected = stats.ttest_ind(after, before, alternative="greater").pvalue
    assert noise_of(between(before, after)).p_value(shift) == pytest.approx(expected)


@given(VALUES, VALUES)
def test_the_candidates_spread_never_asks_for_more_than_the_baselines_luck_does(before, after):
    error = np.std(before, ddof=1) * np.sqrt(1 / len(before) + 1 / len(after))
    assert noise_of(between(before, after)).threshold(0.005) <= stats.t.ppf(0.995, len(before) - 1) * error + 1e-9


@pytest.mark.parametrize("rates", [False, True])
def test_with_one_run_a_side_it_is_the_paired_test(rates):
    before, after = map(mean, np.random.default_rng(0).random((2, 12, 8)))
    low, high = intervals.linear(after - before, rates)
    assert noise_of(Difference.between([before], [after]), rates).threshold() == pytest.approx((high - low) / 2)


def test_false_alarms_and_power_in_a_short_simulation():
    assert seeds.firing_rate(seeds.trials(seeds.Scenario(seed_nats=0.6), 200)) <= 0.1
    assert seeds.firing_rate(seeds.trials(seeds.Scenario(candidates=5, templates=240, fall=0.15), 200)) >= 0.8


@pytest.mark.thorough
@pytest.mark.parametrize("name", seeds.HARMLESS)
def test_five_seeds_give_false_alarms_in_at_most_one_run_in_ten(name):
    assert seeds.firing_rate(seeds.trials(seeds.HARMLESS[name])) <= 0.1
