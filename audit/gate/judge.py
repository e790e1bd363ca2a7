"""Judge a suite's checks: each one's value, its evidence, its change from the baseline, and its effect on the run."""

from collections.abc import Sequence
from functools import partial

from audit.checks.check import Check, Rows
from audit.checks.guard import Guard
from audit.checks.suite import Suite
from audit.errors import abbreviated
from audit.gate import rules
from audit.gate.baseline import Reference, unusable
from audit.gate.changes import change_of
from audit.gate.guarding import guard_result
from audit.gate.policy import apply
from audit.gate.values import result_of
from audit.record.results import CheckResult, Policy
from audit.record.verdicts import Verdict

_MOST_GROUPS_LISTED = 12


def judge(
    suite: Suite, checks: Sequence[Check], runs: Sequence[Rows], reference: Reference | None, policy: Policy
) -> list[CheckResult]:
    """`checks` must include the suite's controls. `runs` has the rows of the candidate, or of each of its seeds."""
    judged = partial(_judged, suite=suite, runs=runs, reference=reference, policy=policy)
    results = {check.id: judged(check) for check in checks if check.spec.control}
    failed = [result for result in results.values() if result.undermines_its_suite]
    lacks_skill = any(result.ability and result.outcome == "failed" for result in failed)
    for check in (check for check in checks if not check.spec.control):
        results[check.id] = result = judged(check, lacks_skill=lacks_skill)
        result.trusted = not failed
    return [results[check.id] for check in checks]


def _judged(
    check: Check,
    suite: Suite,
    runs: Sequence[Rows],
    reference: Reference | None,
    policy: Policy,
    lacks_skill: bool = False,
) -> CheckResult:
    """The result of the part that fares worst."""
    if isinstance(check, Guard):
        assert reference is not None
        apply(policy, result := guard_result(check, suite, runs, reference))
        return result
    results = []
    for part in check.parts:
        estimates = [part.estimate(rows) for rows in runs]
        result = result_of(part, suite, runs, estimates)
        if reference and result.outcome != "error":
            gating_checks = _gating_checks(suite, reference, policy)
            result.change = change_of(part, runs, estimates, reference, gating_checks, policy.gate != "thresholds")
            _note_edits(result, reference)
        if lacks_skill and result.on_scorecard:
            result.outcome = "unmeasurable"
        apply(policy, result, part.waiver)
        results.append(result)
    if reference and check.is_gating and all(one.change and one.change.verdict == "incomparable" for one in results):
        raise unusable(reference.info.source, f"shares too few cases with {check.id} to compare it")
    return _worst_of(results) if check.spec.worst else results[0]


def _gating_checks(suite: Suite, reference: Reference, policy: Policy) -> int:
    """Where changes to the suites fail, adding many checks may not blunt the test of all the others."""
    had = reference.checks_by_suite.get(suite.id, {}) if policy.suite_changes == "fail" else {}
    return (
        sum(len(check.parts) for check in suite.checks if check.is_gating and had.get(check.id)) or suite.gating_checks
    )


def _note_edits(result: CheckResult, reference: Reference) -> None:
    if edits := reference.edits.get(result.id):
        result.edited = list(edits)
        listed = ", ".join(edits.values())
        result.notes.append(f"Edited since the baseline: {listed}. Both sides are judged as it is today.")


def _worst_of(groups: Sequence[CheckResult]) -> CheckResult:
    """A group that fails the gate comes first, then one that misses its bound, then one that fell."""

    def order(result: CheckResult) -> tuple[int, bool, bool, float]:
        rank = result.verdict.rank if result.gate in ("fail", "error") else len(Verdict)
        has_fallen = result.gate == "pass" and result.verdict.finding is not None
        # Of the groups that regressed, the news is the one that fell furthest, not the one that was always lowest.
        start = result.change.before if result.gate == "fail" and result.change and result.change.got_worse else 0
        harm = rules.worsening(result.better, start or 0, result.value or 0)
        return rank, result.gate != "expected", not has_fallen, -harm

    worst = min(groups, key=order)
    worst.parts = worst.parts or {one.group or "": one.value for one in groups if one.value is not None}
    if others := [one.group or "" for one in groups if one.gate == "fail" and one is not worst]:
        worst.notes.append(f"Other groups that fail: {abbreviated(others, _MOST_GROUPS_LISTED)}.")
    if fallen := [one.group or "" for one in groups if one.gate != "fail" and one.change and one.change.got_worse]:
        worst.notes.append(f"Fell by more than the tolerance: {abbreviated(fallen, _MOST_GROUPS_LISTED)}.")
    before = {one.group: one.change.before for one in groups if one.change and one.change.before is not None}
    was_worst = max(before, key=lambda group: rules.worsening(worst.better, 0, before[group]), default=worst.group)
    if worst.group in before and before[was_worst] != before[worst.group]:
        worst.notes.append(f"The baseline's figure is for this same group. Its own worst group was: {was_worst}.")
    falls = [one.change.smallest_fall for one in groups if one.change and one.change.smallest_fall is not None]
    if worst.change and falls:
        worst.change.smallest_fall = max(falls)
    return worst
