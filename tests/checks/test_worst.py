"""`worst`: one result, which is that of the group that fares worst."""

import pytest

from audit import AuditError
from audit.run.loading import load_suite
from audit.run.ranking import ranked
from ruled import Ruled, failing, gated, right_in, ruled_suite
from synthetic import audit

pytestmark = pytest.mark.usefixtures("here")


def result(keys, **counts):
    ruled_suite(f"c: {{metric: accuracy, {keys}}}")
    return audit(Ruled(lead=right_in(**counts))).report.checks


def test_it_has_the_value_and_the_name_of_the_lowest_group():
    (check,) = result('worst: pronoun, min: 0.6, title: "Keeps {group}"', she=20, they=30)
    assert (check.id, check.title, check.value, check.n, check.gate) == ("s::c", "Keeps she", 0.5, 40, "fail")
    assert check.parts == {"he": 1, "she": 0.5, "they": 0.75}


def test_it_goes_with_by_and_with_minus():
    checks = result("by: kind, worst: pronoun, where: {pronoun: [she, they]}, minus: {pronoun: he}", she=30, they=10)
    assert [(check.id, check.group, check.value) for check in checks] == [
        ("s::c[plain]", "plain, they", -0.5),
        ("s::c[hard]", "hard, they", -1),
    ]


def test_waiving_one_group_leaves_the_others():
    (check,) = result("worst: pronoun, min: 0.9, waive: {she: Known.}", she=0, they=30)
    assert (check.group, check.gate) == ("they", "fail")


def test_it_regresses_if_any_group_does_though_the_lowest_gains():
    ruled_suite("c: {metric: accuracy, worst: pronoun}", groups="none")
    report = gated(right_in(they=0), right_in(they=10, she=25))
    assert (failing(report), report.checks[0].group, report.checks[0].change.before) == (["c"], "she", 1)
    assert report.checks[0].notes[-1].endswith("Its own worst group was: they.")


def test_runs_are_ranked_by_their_own_worst_groups():
    ruled_suite("c: {metric: accuracy, worst: pronoun}")
    runs = [
        (name, audit(Ruled(name, lead=rule))) for name, rule in {"a": right_in(he=5), "b": right_in(she=30)}.items()
    ]
    assert [(place.source, place.rank) for place in ranked(runs, "c")] == [("b", 1), ("a", 2)]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("metric: accuracy, worst: pronuon", 'Did you mean "pronoun"'),
        ("metric: accuracy, worst: kind, by: kind", "under both"),
        ("metric: share, of: him, worst: kind", "which way is better"),
    ],
)
def test_a_mistake_in_it(keys, message):
    with pytest.raises(AuditError, match=rf"s.yaml:\d+.*{message}"):
        load_suite(ruled_suite(f"c: {{{keys}}}"))
