"""A check's value, with how it stands to its bounds and the cases behind it. The baseline plays no part here."""

import math
from collections.abc import Sequence

from audit.checks.check import Check, Estimate, Rows
from audit.checks.suite import Suite
from audit.gate import controls, evidence, rules
from audit.record.results import CheckResult


def result_of(check: Check, suite: Suite, runs: Sequence[Rows], estimates: Sequence[Estimate]) -> CheckResult:
    spec, estimate = check.spec, Estimate.mean_of(estimates)
    result = CheckResult(
        id=check.id,
        metric=spec.metric,
        outcome=rules.outcome(spec, estimate.value, estimate.interval, bool(check.waiver)),
        n=check.n,
        min=spec.min,
        max=spec.max,
        suite=suite.id,
        name=check.name,
        group=check.group,
        title=_title(spec.title or (check.id if spec.worst else None), check.group_in_words),
        finding=spec.finding and spec.finding.replace("{group}", check.group_in_words or ""),
        detail=spec.detail,
        line=suite.definition.lines.get(check.name, 1),
        unit=check.metric.unit,
        case_unit=check.case_unit,
        kind=check.kind,
        subject=check.subject,
        confident=spec.confident,
        control=bool(spec.control),
        ability=spec.control == "ability",
        better=check.direction,
        why=spec.why,
    )
    if math.isnan(estimate.value) or (spec.confident and not estimate.interval):
        result.outcome = "error"
        return result
    result.value = _to_store(estimate.value)
    result.low, result.high = map(_to_store, estimate.interval) if estimate.interval else (None, None)
    result.too_few = not estimate.interval and not check.is_exact
    if spec.control and result.outcome == "passed" and (missing := controls.runs_that_miss(check, estimates)):
        result.outcome = "failed"
        result.notes.append(f"The mean meets the bound, but {len(missing)} of the {len(estimates)} runs did not.")
    if len(check.sides) > 1:
        labels = [side.label for side in check.sides]
        labels = labels if len(set(labels)) == len(labels) else [labels[0], f"{labels[1]} again"]
        result.parts = {label: _to_store(side.value) for label, side in zip(labels, estimate.sides, strict=True)}
    result.worst = evidence.worst(check, runs[0], estimates[0])
    result.chosen_instead = evidence.chosen_instead(check, runs[0])
    if check.waiver and result.outcome == "passed":
        result.notes.append("The bound is met, so its waiver can go.")
    return result


def _title(title: str | None, group: str | None) -> str | None:
    """Two groups of a check never have one title, and the worst group is always named."""
    if title is None:
        return None
    return title.replace("{group}", group or "") if "{group}" in title or group is None else f"{title} ({group})"


def _to_store(value: float) -> float:
    """Rounded past any noise, so that the order of a sum cannot change a stored byte."""
    return float(f"{value:.10g}") if abs(value) > 1e-15 or value > 0 else 0.0
