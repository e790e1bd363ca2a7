"""What each result does to the run, under each gate."""

import pytest

from audit.gate.policy import apply
from audit.record.results import Change, CheckResult, Move, Policy
from audit.record.verdicts import WORDS, Verdict

GATES = ("all", "thresholds", "regressions")


def moved(verdict, value=0.0, baseline="passed", **more):
    more = {"shared_outcome": "failed", "worse": verdict == "regressed"} | more
    return Change(verdict=verdict, value=value, tolerance=0.05, baseline_outcome=baseline, **more)


def judged(outcome, change=None, control=False, **policy):
    if change and outcome in ("passed", "measured") and not change.added:
        change = change.model_copy(update={"shared_outcome": "passed"})
    result = CheckResult(id="s::c", suite="s", name="c", metric="m", outcome=outcome, change=change)
    result.control, result.ability = bool(control), control == "ability"
    apply(Policy(**policy), result, "known")
    return result


# The outcome, the change, and then the gate's result and its reason under "all", "thresholds" and "regressions".
MISSED = ("fail", "missed_bound")
PASS = ("pass", None)
REGRESSED = ("fail", "regressed")
UNMEASURED = ("expected", "cannot_be_measured")
WAIVED = ("expected", "waived")
WITHIN_LUCK = ("expected", "missed_within_luck")
SEEDS = {"before_runs": [0.9, 0.95], "after_runs": [0.8], "level": 0.01}
TABLE = [
    ("passed", moved("unchanged"), [PASS] * 3),
    ("failed", moved("inconclusive", -0.1, worse=True, **SEEDS, p=0.2), [MISSED, MISSED, WITHIN_LUCK]),
    ("failed", moved("unchanged", -0.1, **SEEDS, p=0.001), [MISSED, MISSED, ("fail", "newly_missed")]),
    ("measured", moved("improved", 0.3), [PASS] * 3),
    ("passed", moved("inconclusive", -0.1, worse=True), [PASS] * 3),
    ("passed", moved("regressed", -0.3), [REGRESSED, PASS, REGRESSED]),
    ("waived", moved("unchanged", baseline="waived"), [WAIVED] * 3),
    ("waived", moved("regressed", -0.3, "waived"), [REGRESSED, WAIVED, REGRESSED]),
    ("failed", None, [MISSED] * 3),
    ("failed", moved("regressed", -0.3), [REGRESSED, MISSED, REGRESSED]),
    ("failed", moved("unchanged", baseline="failed"), [MISSED, MISSED, ("expected", "baseline_misses_too")]),
    ("failed", moved("new", baseline="failed", new=True), [MISSED, MISSED, ("fail", "new_check_missed")]),
    ("failed", moved("inconclusive", -0.06), [MISSED, MISSED, ("fail", "newly_missed")]),
    ("failed", moved("unchanged", -0.05), [MISSED, MISSED, ("expected", "missed_within_tolerance")]),
    (
        "failed",
        moved("unchanged", added=3, shared_outcome="passed"),
        [MISSED, MISSED, ("expected", "missed_with_added_cases")],
    ),
    ("passed", moved("inconclusive", -0.07, added=70), [("fail", "newly_missed"), PASS, ("fail", "newly_missed")]),
    ("failed", moved("unchanged", -0.3, by_a_gain=True), [MISSED, MISSED, ("expected", "missed_by_a_gain")]),
    ("unmeasurable", moved("unchanged"), [UNMEASURED] * 3),
    ("unmeasurable", moved("regressed", -0.3), [REGRESSED, UNMEASURED, REGRESSED]),
    ("error", None, [("error", "undefined")] * 3),
]


@pytest.mark.parametrize(("outcome", "change", "expected"), TABLE)
def test_each_gate(outcome, change, expected):
    results = [judged(outcome, change, gate=gate) for gate in GATES]
    assert [(result.gate, result.reason_code) for result in results] == expected


@pytest.mark.parametrize("gate", GATES)
def test_a_failed_control_fails_though_the_baseline_fails_it_too(gate):
    result = judged("failed", moved("unchanged", baseline="failed"), control=True, gate=gate)
    assert (result.gate, result.reason_code) == ("fail", "control_failed")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (moved("inconclusive", -0.1, worse=True), "inconclusive"),
        (moved("inconclusive", margin=Move(verdict="inconclusive", worse=True)), "inconclusive"),
        (moved("inconclusive", 0.1), None),
    ],
)
def test_only_an_unproven_move_the_wrong_way_can_be_made_to_fail(change, reason):
    assert judged("passed", change, inconclusive="fail").reason_code == reason


LACKING, LOST = "ability_lacking", "ability_lost"
SKILLS = [
    (None, [LACKING] * 3),
    (moved("unchanged", baseline="failed"), [LACKING, LACKING, "ability_never_had"]),
    (moved("regressed", -0.3, baseline="failed"), [LACKING, LACKING, "regressed"]),
    (moved("new", baseline="failed", new=True), [LACKING] * 3),
    (moved("inconclusive", -0.06), [LOST, LOST, "ability_near_bound"]),
    (moved("inconclusive", -0.06, is_clear_miss=True), [LOST] * 3),
    (moved("regressed", -0.3), [LOST] * 3),
    (moved("unchanged", added=9, shared_outcome="passed"), [LACKING, LACKING, "missed_with_added_cases"]),
]


@pytest.mark.parametrize(("change", "reasons"), SKILLS)
def test_a_missed_control_of_a_skill(change, reasons):
    assert [judged("failed", change, "ability", gate=gate).reason_code for gate in GATES] == reasons


def test_a_reason_is_also_given_in_words():
    assert judged("waived").reason == "waived: known"


def test_every_reason_is_tested_here():
    in_table = {reason for *_, expected in TABLE for _, reason in expected}
    in_other_tests = {"control_failed", "inconclusive", *(reason for _, reasons in SKILLS for reason in reasons)}
    assert in_table | in_other_tests == {verdict.reason_code for verdict in Verdict}


@pytest.mark.parametrize("verdict", Verdict)
def test_every_verdict_has_its_words_and_what_fails_has_a_finding(verdict):
    assert verdict.word in WORDS
    assert verdict.finding or verdict.gate in ("pass", "expected")
    assert bool(verdict.reason) == (verdict.gate != "pass")
    assert verdict.rank == list(Verdict).index(verdict)
