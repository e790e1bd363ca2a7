"""Order saved runs by one check, and say which of them the data cannot tell apart."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from audit.errors import ReportError, suggest
from audit.files.shipped import retired_check_hint
from audit.gate import rules
from audit.gate.judge import judge
from audit.gate.saved_baseline import SavedBaseline
from audit.record.results import Audit, CheckResult, Move, Policy, Report
from audit.run.saved_runs import SavedRun

# The keys of a check that say how its value is judged and told. Every other one says what the value is.
_NOT_THE_MEASURE = {
    *("title", "finding", "why", "detail", "models", "control", "waive"),
    *("min", "max", "confident", "better", "tolerance", "margin_tolerance"),
}


@dataclass(frozen=True)
class Place:
    source: str
    audit: Audit
    check: CheckResult
    rank: int = 0


def _find(source: str, audit: Audit, wanted: str) -> CheckResult:
    """By its id, or by the part after `::` if only one suite has it."""
    if audit.report.status == "error":
        raise ReportError(f"{source} is of a run that ended in an error. Leave it out, or run the audit again.")
    found = [
        check for check in audit.report.checks if not check.guard and wanted in (check.id, check.id.partition("::")[2])
    ]
    if any(check.guard and wanted in (check.id, check.name) for check in audit.report.checks):
        raise ReportError(f'"{wanted}" is a guard, whose value is of another group in each run. Rank by a check.')
    if len(found) != 1:
        hint = (not found and retired_check_hint(wanted)) or suggest(
            "" if found else wanted, [check.id for check in found or audit.report.checks]
        )
        raise ReportError(f'{source} has {"more than one" if found else "no"} check "{wanted}". {hint}')
    return found[0]


def _change(leader: Place, other: Place) -> Move:
    """The paired change from the leader to the other, who must have been asked the same."""
    specs = [
        next(s for s in one.audit.report.suites if s.id == one.check.suite).checks[one.check.name]
        for one in (leader, other)
    ]
    measures = {spec.model_dump_json(exclude=_NOT_THE_MEASURE) for spec in specs}
    run = SavedRun(other.source, other.audit)
    suite = next(one for one in run.suites() if one.id == other.check.suite)
    checks = [check.part_for(other.check) for check in suite.checks if check.id == other.check.id]
    baseline = SavedBaseline(leader.source, leader.audit, [suite], run.info)
    rows = run.measure(suite, suite.cases_for(checks)).rows
    change = judge(suite, checks, [rows], baseline.reference(suite, []), Policy())[0].change
    # Judged by the other's right answers and labels, the leader must still have its own value.
    # Under `worst`, its own may be that of another group.
    keeps_its_value = leader.check.group != other.check.group or (
        leader.check.n == other.check.n
        and math.isclose((change and change.before) or 0, leader.check.value or 0, abs_tol=1e-8)
    )
    if change is None or change.added or len(measures) > 1 or not keeps_its_value:
        raise ReportError(
            f"{leader.source} and {other.source} measured {other.check.id} on different cases, or in different ways. "
            "Audit both with one suite."
        )
    return change


def require_same_suites(runs: Sequence[tuple[str, Report]]) -> None:
    """Values may stand side by side only if their models were asked the same."""
    first_seen: dict[tuple[str, str], tuple[str, str]] = {}
    for source, report in runs:
        for suite in report.suites:
            other, digest = first_seen.setdefault((report.model.kind, suite.id), (source, suite.digest))
            if digest != suite.digest:
                raise ReportError(
                    f'{other} and {source} ran different versions of the suite "{suite.id}". Audit both with one, or '
                    "name a check that they share with --by."
                )


def ranked(runs: Sequence[tuple[str, Audit]], wanted: str) -> list[Place]:
    """Best first; highest first if the check has no direction.

    A run ties with the first of its rank unless it is worse by over half the 95% interval of their paired difference.
    """
    places = [Place(source, audit, _find(source, audit, wanted)) for source, audit in runs]
    if len(ids := {place.check.id for place in places}) > 1:
        raise ReportError(f'"{wanted}" names different checks in these reports. Choose from: {", ".join(sorted(ids))}.')
    if len(kinds := {place.audit.report.model.kind for place in places}) > 1:
        raise ReportError(
            f"these reports are of {' and '.join(sorted(kinds))} models, whose scores are not one measure."
            " Rank each kind apart."
        )
    better = places[0].check.better or "higher"
    places.sort(key=lambda place: rules.worsening(better, 0, place.check.value or 0))
    result = [leader := replace(places[0], rank=1)]
    for number, place in enumerate(places[1:], 2):
        change = _change(leader, place)
        noise = 0 if change.low is None or change.high is None else (change.high - change.low) / 2
        if rules.worsening(better, leader.check.value or 0, place.check.value or 0) > noise + rules.SLACK:
            leader = replace(place, rank=number)
        result.append(replace(place, rank=leader.rank))
    return result
