"""Judge a suite's checks, and decide which of them fail the gate."""

import math
from collections.abc import Sequence

from audit.gate import evidence, rules
from audit.gate.baseline import Reference
from audit.gate.changes import change_of
from audit.gate.estimates import Estimator, Rows
from audit.gate.suite import Resolved
from audit.record.definition import CheckSpec
from audit.record.results import CheckResult, GateResult, Policy
from audit.suite.selection import Check, Side

_TRACKED = ("metric", "min", "max", "tolerance", "margin_tolerance", "better", "confident", "control")


def judge(
    suite: Resolved, checks: Sequence[Check], rows: Rows, reference: Reference | None, policy: Policy
) -> list[CheckResult]:
    """`checks` must include the suite's controls."""
    estimator = Estimator(suite.definition, suite.probe)
    results = [_result(check, suite, estimator, rows, reference) for check in checks]
    trusted = all(result.outcome == "passed" for result in results if result.control)
    for check, result in zip(checks, results, strict=True):
        result.trusted = trusted or result.control
        result.gate, result.reason = decide(result, policy, check.waiver)
    return results


def decide(result: CheckResult, policy: Policy, waiver: str | None) -> tuple[GateResult, str | None]:
    change, missed = result.change, result.outcome == "failed"
    if result.outcome == "error":
        return "error", "the value is undefined: what it compares is constant, missing or not a number"
    if missed and result.control:
        return "fail", "a control failed, so this suite's other results are not to be trusted"
    if change and policy.gate != "thresholds":
        if change.verdict == "regressed":
            return "fail", "it regressed from the baseline"
        if policy.inconclusive == "fail" and (change.worse or (change.margin and change.margin.worse)):
            return "fail", "it got worse by more than its tolerance, and inconclusive moves are set to fail"
    if result.outcome == "waived":
        return "expected", f"waived: {waiver}"
    if not missed:
        return "pass", None
    if change is None or policy.gate != "regressions":
        return "fail", "it missed its bound"
    if change.new:
        return "fail", "the check is new and missed its bound. Save a new baseline to accept that"
    if change.baseline_outcome != "passed":
        return "expected", "the baseline misses this bound too"
    if abs(change.value or 0) > (change.tolerance or 0) + rules.SLACK:
        return "fail", "the baseline met this bound, and the move from it is beyond the tolerance"
    if change.added:
        return "expected", f"the baseline met this bound, but has no scores for {change.added} added cases"
    return "expected", "the baseline met this bound, but the move from it is within the tolerance"


def _result(
    check: Check, suite: Resolved, estimator: Estimator, rows: Rows, reference: Reference | None
) -> CheckResult:
    spec, metric = check.spec, estimator.metric(check)
    estimate, better = estimator.estimate(check, rows), rules.direction(spec, metric)
    result = CheckResult(
        id=check.id,
        metric=spec.metric,
        outcome=rules.outcome(spec, estimate.value, estimate.interval, bool(check.waiver)),
        n=estimate.n,
        min=spec.min,
        max=spec.max,
        suite=suite.definition.id,
        name=check.name,
        group=check.group,
        line=suite.definition.lines.get(check.name, 1),
        unit=metric.unit,
        kind="minus" if spec.minus else "spread" if spec.spread else "value",
        subject=_subject(spec, check.sides, metric.phrase),
        confident=spec.confident,
        control=spec.control,
        better=better,
        why=spec.why,
    )
    if math.isnan(estimate.value) or (spec.confident and not estimate.interval):
        result.outcome = "error"
        return result
    # Rounded past any noise, so that the order of a sum cannot change a stored byte.
    result.value = _tidy(estimate.value)
    result.low, result.high = map(_tidy, estimate.interval) if estimate.interval else (None, None)
    if len(check.sides) > 1:
        labels = [side.label for side in check.sides]
        labels = labels if len(set(labels)) == len(labels) else [labels[0], f"{labels[1]} again"]
        result.parts = {label: _tidy(side.value) for label, side in zip(labels, estimate.sides, strict=True)}
    result.worst = evidence.worst(estimator, check, rows, estimate, better)
    result.chosen_instead = evidence.chosen_instead(estimator, check, rows)
    if check.waiver and result.outcome == "passed":
        result.notes.append("The bound is met, so its waiver can go.")
    if reference:
        result.change = change_of(check, estimator, rows, estimate, reference, suite.gating_checks)
        if edits := _edits(reference.specs.get(check.name), spec):
            result.notes.append(f"Edited since the baseline: {edits}. Both sides are judged as it is today.")
    return result


def _tidy(value: float) -> float:
    return float(f"{value:.10g}") if abs(value) > 1e-15 or value > 0 else 0.0


def _subject(spec: CheckSpec, sides: list[Side], phrase: str | None) -> str:
    of = sides[0].of if all(side.of == sides[0].of for side in sides) else None
    words = (phrase or spec.metric.replace("_", " ")) + (f" of {' or '.join(of)}" if of else "")
    words += f" with {spec.with_}" if spec.with_ else ""
    if spec.aggregate != "mean":
        words = f"the {'lowest' if spec.aggregate == 'min' else 'highest'} {words}"
    if spec.minus:
        return f"the gap in {words} ({sides[0].label} minus {sides[1].label})"
    return f"the spread of {words} over {spec.spread}" if spec.spread else words


def _edits(old: CheckSpec | None, new: CheckSpec) -> str:
    pairs = [(key, getattr(old, key), getattr(new, key)) for key in _TRACKED] if old else []
    edits = [f"{key} was {'unset' if was is None else was}" for key, was, now in pairs if was != now]
    return ", ".join(edits + (["the filter changed"] if old and old.where != new.where else []))
