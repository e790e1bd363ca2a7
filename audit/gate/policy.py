"""The gate's one decision about each check. `record/verdicts.py` says what each verdict does to the run.

Under `regressions`, a proven fall fails, whatever surrounds it, and a gain for anyone never does.
"""

from audit.gate.regression import BEYOND_LUCK
from audit.gate.rules import SLACK
from audit.record.results import Change, CheckResult, Policy
from audit.record.verdicts import Verdict
from audit.stats.seeds import luck_of


def verdict_for(result: CheckResult, policy: Policy) -> Verdict:
    """The first rule that applies decides."""
    change, missed = result.change, result.outcome == "failed"
    if result.detail:
        return Verdict.MEASURED
    if result.outcome == "error":
        return Verdict.UNDEFINED
    if missed and result.control and not result.ability:
        return Verdict.CONTROL_FAILED
    fall = _failing_fall(result, policy)
    if result.ability and (lack := _lack_of_skill(result, policy)):
        # Where the skill is lost or lacking, that says more than the fall does.
        return lack if lack.gate == "fail" else fall or lack
    if fall:
        return fall
    if result.outcome == "unmeasurable":
        return Verdict.CANNOT_BE_MEASURED
    if result.outcome == "waived":
        return Verdict.WAIVED
    against_baseline = _miss_beside_baseline(change) if change else None
    if missed and (against_baseline is None or policy.gate != "regressions"):
        return _MISSED_UNDER_OTHER_GATES.get(against_baseline, Verdict.MISSED_BOUND)
    # Easy cases that were added can keep the value within its bound, though the shared ones now miss it.
    if against_baseline and (missed or (against_baseline is Verdict.NEWLY_MISSED and policy.gate != "thresholds")):
        return against_baseline
    return result.passing_verdict


_MISSED_UNDER_OTHER_GATES: dict[Verdict | None, Verdict] = {
    Verdict.NEWLY_MISSED: Verdict.MISSED_BOUND_AND_FELL,
    Verdict.BASELINE_MISSES_TOO: Verdict.MISSED_BOUND_AS_BEFORE,
}


def _failing_fall(result: CheckResult, policy: Policy) -> Verdict | None:
    if result.change is None or policy.gate == "thresholds":
        return None
    if result.change.verdict == "regressed":
        return Verdict.GROUP_LOST if result.guard else Verdict.REGRESSED
    return Verdict.INCONCLUSIVE if policy.inconclusive == "fail" and result.change.got_worse else None


def _miss_beside_baseline(change: Change) -> Verdict:
    """What a missed bound would be under `regressions`. It is judged on the cases that both sides have."""
    if change.new:
        return Verdict.NEW_CHECK_MISSED
    if change.baseline_outcome not in ("passed", None):
        return Verdict.BASELINE_MISSES_TOO
    if change.shared_outcome != "failed":
        return Verdict.MISSED_WITH_ADDED_CASES
    if change.by_a_gain:
        return Verdict.MISSED_BY_A_GAIN
    if abs(change.value or 0) <= (change.tolerance or 0) + SLACK:
        return Verdict.MISSED_WITHIN_TOLERANCE
    return Verdict.MISSED_WITHIN_LUCK if _could_be_luck(change) else Verdict.NEWLY_MISSED


def _could_be_luck(change: Change) -> bool:
    """Where a recipe lies near a bound, some of its seeds miss it. Few cases are no excuse, as with one run."""
    is_significant = change.p is not None and change.p < (change.level or 0)
    if is_significant or change.basis:
        return False
    return abs(change.value or 0) <= BEYOND_LUCK * luck_of(change.before_runs, change.after_runs)


def _lack_of_skill(result: CheckResult, policy: Policy) -> Verdict | None:
    """For a control of `ability`. None if the model has the skill."""
    change, missed = result.change, result.outcome == "failed"
    if change is None or change.baseline_outcome is None:
        return Verdict.ABILITY_LACKING if missed else None
    is_lenient = policy.gate == "regressions" and not change.new
    if change.baseline_outcome != "passed":
        # Only a control that the baseline had as it is. Or else one that no model passes could excuse a suite's bounds.
        never_had = Verdict.ABILITY_NEVER_HAD if is_lenient and not result.edited else Verdict.ABILITY_LACKING
        return never_had if missed else None
    if change.shared_outcome != "failed":
        return (Verdict.MISSED_WITH_ADDED_CASES if is_lenient else Verdict.ABILITY_LACKING) if missed else None
    is_proven = (change.verdict == "regressed" or change.is_clear_miss) and not change.by_a_gain
    if (missed and not is_lenient) or (is_proven and policy.gate != "thresholds"):
        return Verdict.ABILITY_LOST
    return Verdict.ABILITY_NEAR_BOUND if missed else None


def apply(policy: Policy, result: CheckResult, waiver: str | None = None) -> None:
    """Fill in the result's `verdict`, and the older keys that follow from it."""
    result.verdict = verdict = verdict_for(result, policy)
    result.gate, result.reason_code = verdict.gate, verdict.reason_code
    result.reason = verdict.reason and verdict.reason.format(waiver=waiver, added=result.change and result.change.added)
