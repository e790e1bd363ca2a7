"""How a check changed from the baseline, on the cases that both have."""

import math
from collections.abc import Sequence
from dataclasses import replace

from audit.checks.check import Check, Estimate, Rows
from audit.gate import controls, evidence, rules
from audit.gate.baseline import Reference
from audit.gate.regression import RegressionRule, compare
from audit.record.fields import Range
from audit.record.results import Change, Move, Outcome, Unit

Runs = Sequence[Estimate]


def change_of(
    check: Check, runs: Sequence[Rows], today: Runs, reference: Reference, gating_checks: int, vets_baseline: bool
) -> Change:
    """`today` has the estimate of the whole check in each of the candidate's runs."""
    metric, spec, new = check.metric, check.spec, check.id not in reference.check_ids
    shared = reference.shared(check)
    if shared is not None:
        before = [shared.estimate(rows) for rows in reference.runs]
        after = today if shared is check else [shared.estimate(rows) for rows in runs]
    if shared is None or any(math.isnan(one.value) for one in (*before, *after)):
        return Change(verdict="new" if new else "incomparable", new=new, added=len(check.cases))
    rule = rule_for(check, gating_checks, has_interval=today[0].interval is not None)
    own, by_a_gain = _move(shared, before, after, rule, metric.unit)
    change = Change(
        **own.model_dump(),
        own_verdict=own.verdict,
        new=new,
        baseline_outcome=_outcome(check, before),
        shared_outcome=_outcome(check, after),
        is_clear_miss=bool(spec.control) and any(controls.is_clear_miss(check, run) for run in after),
        by_a_gain=by_a_gain,
        shared=len(shared.cases),
        added=len(check.cases) - len(shared.cases),
    )
    if spec.control and vets_baseline:
        change.baseline_outcome = controls.outcome_of_baseline(
            check,
            before,
            reference,
            lambda rest, run: compare(check.difference(rest, [run]), rule).verdict == "regressed",
        )
    if metric.margin and spec.margin_tolerance != "none":
        before, after = ([shared.estimate(rows, use_margin=True) for rows in side] for side in (reference.runs, runs))
        change.margin, _ = _move(shared, before, after, _rule_for_margin(check, rule, spec.margin_tolerance), "nats")
        change.verdict = max((own, change.margin), key=_severity).verdict
    if change.verdict != "unchanged":
        change.moved = evidence.moved_most(shared, runs[0], Estimate.mean_of(before), after[0])
    if new and change.verdict != "regressed":
        change.verdict = "new"
    if spec.detail:
        for move in filter(None, (change, change.margin)):
            move.smallest_fall = None
    return change


def rule_for(check: Check, gating_checks: int, has_interval: bool) -> RegressionRule:
    spec, unit = check.spec, check.metric.unit
    return RegressionRule(
        better=check.direction,
        tolerance=rules.TOLERANCES[unit] if spec.tolerance is None else spec.tolerance,
        own_tolerance=spec.tolerance is not None,
        gating_checks=gating_checks,
        rates=unit == "rate",
        has_interval=has_interval,
        bounds=Range(min=spec.min, max=spec.max),
    )


def _outcome(check: Check, runs: Runs) -> Outcome:
    if check.spec.control and controls.runs_that_miss(check, runs):
        return "failed"
    typical = Estimate.mean_of(runs)
    return rules.outcome(check.spec, typical.value, typical.interval, bool(check.waiver))


def _move(check: Check, before: Runs, after: Runs, rule: RegressionRule, unit: Unit) -> tuple[Move, bool]:
    """A gap is worse only by what its sides lost. The second value says whether it moved with no such loss."""
    move = compare(check.difference(before, after), rule)
    if unit in ("rate", "share") and move.low is not None and move.high is not None:
        lowest, highest = check.possible_values(unit) or (0, 1)
        move.low, move.high = max(move.low, float(lowest - highest)), min(move.high, float(highest - lowest))
    if abs(move.value or 0) <= rule.tolerance or not (raised := check.with_the_gains(before, after, unit)):
        return move, False
    loss = compare(check.difference(raised, after), rule)
    if move.worse:
        move.verdict = loss.verdict if loss.worse else "unchanged"
        move.worse, move.basis, move.p = loss.worse, loss.basis if loss.worse else None, loss.p
    return move, not loss.worse


def _rule_for_margin(check: Check, rule: RegressionRule, tolerance: float | None) -> RegressionRule:
    return replace(
        rule,
        better=check.margin_direction,
        tolerance=rules.TOLERANCES["nats"] if tolerance is None else tolerance,
        own_tolerance=rule.own_tolerance or tolerance is not None,
        rates=False,
        bounds=None,
    )


def _severity(move: Move) -> int:
    """The order for combining a metric's verdict with its margin's: the more severe one stands for both."""
    order = [("unchanged", False), ("inconclusive", False), ("improved", False), ("inconclusive", True)]
    return len(order) if move.verdict == "regressed" else order.index((move.verdict, move.worse))
