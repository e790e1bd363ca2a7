"""Findings and wrong cases for a saved run, from its own files."""

from collections.abc import Sequence
from typing import Any

from audit.checks.check import Check
from audit.checks.suite import Suite
from audit.errors import SuiteError
from audit.findings import standing
from audit.findings.explain import explain
from audit.findings.joining import findings_of
from audit.findings.wrong_cases import wrong_cases
from audit.probes.registry import probes
from audit.record.results import Audit, CheckResult, SuiteInfo
from audit.record.row import Row


def suite_of(info: SuiteInfo, rows: Sequence[Row[Any]], results: Sequence[CheckResult]) -> Suite | None:
    """None where a later release made the run, or a partial one lacks cases. Its numbers can still be shown."""
    try:
        return Suite.from_report(info, [row.case for row in rows], results) if results else None
    except (SuiteError, KeyError):
        return None


def with_findings(audit: Audit) -> Audit:
    """For a report from before findings were stored. It lacks the baseline's rows, so no cause is named."""
    if audit.report.findings or not any(map(standing.needs_attention, audit.report.checks)):
        return audit
    report, rows = audit.report.model_copy(deep=True), audit.rows_by_suite()
    for info in report.suites:
        results = {check.id: check for check in report.checks if check.suite == info.id}
        if suite := suite_of(info, rows[info.id], list(results.values())):
            explain(suite, suite.checks, [results[check.id] for check in suite.checks], dict(enumerate(rows[info.id])))
    report.findings = findings_of(report)
    return Audit(report, audit.rows)


def beyond_a_bound(info: SuiteInfo, rows: Sequence[Row[Any]], results: Sequence[CheckResult]) -> set[int]:
    """The cases behind the missed bounds. They need have no right answer, as where a job decides the pronoun."""
    missed = {result.id: result for result in results if standing.missed(result) and not result.guard}
    quoted = {example.case for result in missed.values() for example in result.worst}
    cases = {at for at, row in enumerate(rows) if row.case.id in quoted}
    suite = suite_of(info, rows, [one for one in missed.values() if one.unit == "share" and one.kind == "value"])
    for part in (part for check in (suite.checks if suite else ()) for part in check.parts):
        side, least, most = part.sides[0], part.spec.min, part.spec.max
        for case, value in zip(side.cases, side.values(dict(enumerate(rows))).tolist(), strict=True):
            if (least is not None and value < least) or (most is not None and value > most):
                cases.add(case)
    return cases


def wrong_in(info: SuiteInfo, rows: Sequence[Row[Any]], results: Sequence[CheckResult]) -> dict[int, bool]:
    def checks() -> list[Check]:
        suite = suite_of(info, rows, [result for result in results if result.unit == "rate"])
        return suite.checks if suite else []

    return wrong_cases(probes()[info.probe], info, dict(enumerate(rows)), checks)
