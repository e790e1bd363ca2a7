"""How a check changed from the baseline, on the cases that both have."""

import math

from audit.gate import evidence, regression, rules
from audit.gate.baseline import Reference, unusable
from audit.gate.estimates import Estimate, Estimator, Rows
from audit.record.results import Change, Move, Verdict
from audit.suite.selection import Check

_GRAVITY: list[Verdict] = ["unchanged", "improved", "inconclusive", "regressed"]


def change_of(
    check: Check, estimator: Estimator, rows: Rows, today: Estimate, reference: Reference, gating_checks: int
) -> Change:
    metric, spec = estimator.metric(check), check.spec
    better, new = rules.direction(spec, metric), check.id not in reference.check_ids
    shared = reference.shared(check, estimator)
    if shared is not None:
        before = estimator.estimate(shared, reference.rows)
        after = today if shared is check else estimator.estimate(shared, rows)
    if shared is None or math.isnan(before.value + after.value):
        if better is not None and not new:
            raise unusable(reference.source, f"shares too few cases with {check.id} to compare it")
        return Change(verdict="new" if new else "incomparable", new=new, added=len(check.cases))

    def move(old: Estimate, now: Estimate, standard: regression.Standard) -> Move:
        if spec.spread:
            return regression.compare_spread(old.sides, now.sides, standard)
        return regression.compare(old.statistic, now.statistic, standard)

    own_tolerance = spec.tolerance is not None
    tolerance = rules.TOLERANCES[metric.unit] if spec.tolerance is None else spec.tolerance
    rates, has_interval = metric.unit == "rate", today.interval is not None
    own = move(before, after, regression.Standard(better, tolerance, own_tolerance, gating_checks, rates, has_interval))
    if metric.unit in ("rate", "share") and own.low is not None and own.high is not None:
        furthest = 2.0 if spec.minus else 1.0
        own.low, own.high = max(own.low, -furthest), min(own.high, furthest)
    change = Change(
        **own.model_dump(),
        own_verdict=own.verdict,
        new=new,
        baseline_outcome=rules.outcome(spec, before.value, before.interval, bool(check.waiver)),
        shared=len(shared.cases),
        added=len(check.cases) - len(shared.cases),
    )
    if metric.margin:
        before, after = (estimator.estimate(shared, side, twin=True) for side in (reference.rows, rows))
        tolerance = rules.TOLERANCES["nats"] if spec.margin_tolerance is None else spec.margin_tolerance
        own_tolerance = own_tolerance or spec.margin_tolerance is not None
        standard = regression.Standard(
            rules.margin_direction(spec, better), tolerance, own_tolerance, gating_checks, False, has_interval
        )
        change.margin = move(before, after, standard)
        change.verdict = max((own, change.margin), key=_gravity).verdict
    if change.verdict != "unchanged":
        change.moved = evidence.moved_most(estimator, shared, rows, before, after)
    if new and change.verdict != "regressed":
        change.verdict = "new"
    return change


def _gravity(move: Move) -> float:
    """An unproven move the right way says less than a proven one."""
    return 0.5 if move.verdict == "inconclusive" and not move.worse else _GRAVITY.index(move.verdict)
