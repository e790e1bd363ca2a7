"""The guard's one result, however many groups it holds."""

from collections.abc import Sequence

from audit.checks.check import Estimate, Rows
from audit.checks.guard import Guard
from audit.checks.suite import Suite
from audit.errors import abbreviated
from audit.gate import collapse, evidence
from audit.gate.baseline import Reference
from audit.gate.changes import rule_for
from audit.gate.regression import compare
from audit.gate.values import result_of
from audit.record.results import Change, CheckResult, Trend

_MOST_GROUPS_LISTED = 8


def guard_result(guard: Guard, suite: Suite, runs: Sequence[Rows], reference: Reference) -> CheckResult:
    """With the figures of the group that collapsed worst, or else came nearest to it."""
    falls = collapse.falls_in(guard, reference.runs, runs)
    title = f"No group is lost in {suite.id}"
    if not falls:
        change = Change(verdict="incomparable", added=len(guard.cases))
        named = {"id": guard.id, "suite": suite.id, "name": guard.name, "title": title, "metric": guard.spec.metric}
        return CheckResult.model_validate(named | {"outcome": "measured", "guard": True, "change": change})
    group, fall = falls[0]
    before, after = ([group.estimate(rows) for rows in side] for side in (reference.runs, runs))
    result = result_of(group, suite, runs, after)
    result.guard, result.title = True, f"{title} ({group.group})"
    move = compare(group.difference(before, after), rule_for(group, 1, has_interval=False))
    trend: Trend = "regressed" if fall.is_collapse else "inconclusive" if fall.size >= 1 else "unchanged"
    result.change = Change(
        **move.model_dump(include={"value", "low", "high", "before", "after", "before_runs", "after_runs"}),
        verdict=trend,
        own_verdict=trend,
        tolerance=collapse.SHARE.points,
        worse=trend != "unchanged",
        basis="collapse" if fall.is_collapse else None,
        shared=fall.cases,
        moved=evidence.moved_most(group, runs[0], Estimate.mean_of(before), after[0]) if fall.size >= 1 else [],
    )
    lost = [part.of_group for part, fall in falls if fall.is_collapse and not part.of_group.is_pooled]
    whole = {one.answer.name for one in lost if one.split is None}
    listed = (one.label for one in lost if one.split is None or one.answer.name not in whole)
    if others := [f'"{label}"' for label in dict.fromkeys(listed) if label != group.group]:
        result.notes.append(f"Also lost: {abbreviated(others, _MOST_GROUPS_LISTED)}.")
    return result
