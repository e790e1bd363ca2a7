"""How a control stands in several runs. The baseline's runs and the candidate's are read by one rule."""

from collections.abc import Callable, Sequence

from audit.checks.check import Check, Estimate
from audit.errors import ReportError, abbreviated
from audit.gate import rules
from audit.gate.baseline import Reference
from audit.record.results import Outcome


def runs_that_miss(check: Check, runs: Sequence[Estimate]) -> list[int]:
    """A mean over seeds cannot be trusted if one of them is broken, so a control must hold in each."""
    return [at for at, run in enumerate(runs) if rules.outcome(check.spec, run.value, run.interval, False) == "failed"]


def is_clear_miss(check: Check, run: Estimate) -> bool:
    """Whether the whole interval lies beyond a bound."""
    (low, high), spec = run.interval or (run.value, run.value), check.spec
    is_under = spec.min is not None and high < spec.min - rules.SLACK
    return is_under or (spec.max is not None and low > spec.max + rules.SLACK)


def outcome_of_baseline(
    check: Check,
    runs: Sequence[Estimate],
    reference: Reference,
    is_proven_fall: Callable[[Sequence[Estimate], Estimate], bool],
) -> Outcome:
    """Refuses a baseline in which a run fails a control that others pass: its luck would excuse almost any fall.

    As for a candidate, a run has lost an `ability` only if it clearly misses the bound, or is proven to be worse.
    """
    missing = runs_that_miss(check, runs)
    passing = [run for at, run in enumerate(runs) if at not in missing]
    if not passing:
        return "failed"
    broken = [
        reference.info.runs[at].source
        for at in missing
        if check.spec.control != "ability" or is_clear_miss(check, runs[at]) or is_proven_fall(passing, runs[at])
    ]
    if broken:
        raise ReportError(
            f"the baseline {reference.info.source} cannot be used: {abbreviated(broken)} "
            f"{'fails' if len(broken) == 1 else 'fail'} the control {check.id}, which its other runs pass. Such luck "
            "would excuse a real fall. Leave out what failed, or train it again."
        )
    return "passed"
