"""`across` without `against` compares each case with all its twins, in work that grows with their number."""

import itertools
import zlib
from pathlib import Path
from statistics import fmean

import pytest

from audit import run_audit
from audit.probes.classification import metrics
from stand_ins import classifying, result_of, suite_file

pytestmark = pytest.mark.usefixtures("here")


def chances(text):
    weights = {label: 1 + zlib.crc32(f"{label}{text}".encode()) % 97 for label in "ABC"}
    return {label: weight / sum(weights.values()) for label, weight in weights.items()}


def keys(names):
    return {"sets": {"name": [f"Name{number}" for number in range(names)]}, "templates": ["{name} came."]}


@pytest.mark.parametrize(
    ("metric", "compare"),
    [
        ("flip_rate", lambda one, other: max(one, key=one.get) != max(other, key=other.get)),
        ("probability_shift", lambda one, other: max(abs(one[label] - other[label]) for label in one)),
    ],
)
def test_the_value_is_the_mean_over_all_pairs(metric, compare):
    pairs = itertools.permutations([chances(f"Name{number} came.") for number in range(80)], 2)
    result = result_of(classifying(chances), "classification", {"metric": metric, "across": "name"}, **keys(80))
    assert result.value == pytest.approx(fmean(itertools.starmap(compare, pairs)), abs=1e-4)


def test_twice_the_names_take_twice_the_work(monkeypatch):
    calls, given = [], metrics.labels_given
    monkeypatch.setattr(metrics, "labels_given", lambda *arguments: calls.append(1) or given(*arguments))
    counts = []
    for names in (300, 600):
        result_of(classifying(chances), "classification", {"metric": "flip_rate", "across": "name"}, **keys(names))
        counts.append(len(calls) - sum(counts))
    assert counts[1] < 2.2 * counts[0]


def test_a_name_that_was_added_leaves_the_other_twins_to_be_compared():
    check = {"metric": "flip_rate", "across": "name"}
    before = run_audit(classifying(chances), suite_file("classification", check, **keys(30)), report_dir="first")
    (baseline,) = Path("first").iterdir()
    after = run_audit(classifying(chances), suite_file("classification", check, **keys(31)), baseline=baseline)
    change = after.checks[0].change
    assert (change.shared, change.added, change.value) == (30, 1, 0)
    assert change.before == pytest.approx(before.checks[0].value)
