"""Put one model's results on several suites together into a report."""

from collections.abc import Sequence

from audit.findings.joining import findings_of
from audit.record.results import (
    SYSTEM_PROMPT,
    Audit,
    ModelInfo,
    Notice,
    Policy,
    Report,
    RunInfo,
    SuiteChange,
    status_of,
)
from audit.run.baseline_notices import baseline_notices
from audit.run.suite_result import Comparison, Coverage, SuiteResult


def assemble(
    model: ModelInfo,
    results: Sequence[SuiteResult],
    policy: Policy,
    run: RunInfo,
    errors: Sequence[str],
    coverage: Coverage,
    unreached: list[str],
) -> Audit:
    """`model` stands in where no suite got as far as finding the model."""
    # A callable need not have a fingerprint.
    known = [result.model for result in results if result.model.fingerprint or result.model.architecture]
    problems = [*errors, *(result.error for result in results if result.error)]
    if len({info.fingerprint for info in known}) > 1:
        problems.append(f'the workers found different files under the name "{model.name}". Give them the same model.')
    suites = [result.suite for result in results if result.suite]
    checks = [check for result in results for check in result.checks]
    if not checks and not problems:
        problems.append("no check was run.")
    efforts = [result.effort for result in results]
    total_effort = {
        "device": next((effort.device for effort in efforts if effort.device), None),
        "scored": sum(effort.scored for effort in efforts),
        "cached": sum(effort.cached for effort in efforts),
    }
    report = Report(
        status=status_of(checks, problems),
        partial=coverage.partial or bool(unreached) or any(suite.partial for suite in suites),
        unreached=unreached,
        model=max(known, key=lambda info: info.architecture is not None, default=model),
        policy=policy,
        errors=list(dict.fromkeys(problems)),
        notices=list({notice.text: notice for result in results for notice in result.notices}.values()),
        checks=checks,
        left_out=coverage.left_out,
        suites=suites,
        run=run.model_copy(update=total_effort),
    )
    if SYSTEM_PROMPT in report.model.settings and not any(suite.probe == "conversation" for suite in suites):
        text = "the system prompt was not audited: only a suite with probe: conversation uses it, and none was run."
        report.notices.append(Notice(code="model", text=text))
    if comparisons := [result.comparison for result in results if result.comparison]:
        report.baseline = comparisons[0].baseline
        report.removed = [check for comparison in comparisons for check in comparison.removed_checks]
        if not problems and (coverage.collected is not None or not report.partial):
            ran, saved = {suite.id for suite in suites}, comparisons[0].checks_by_suite
            not_run = (check for suite, ids in saved.items() if suite not in ran for check in ids)
            report.removed += [check for check in not_run if check not in (coverage.collected or ())]
        report.suite_changes = _suite_changes(comparisons, report.removed)
        if report.status == "passed" and report.fails_on_suite_changes:
            report.status = "failed"
        report.notices += baseline_notices(report, report.baseline, all(one.same_scores for one in comparisons))
    report.warnings = [notice.text for notice in report.notices]
    report.findings = findings_of(report)
    return Audit(report, [row for result in results for row in result.rows])


def _suite_changes(comparisons: Sequence[Comparison], removed: Sequence[str]) -> list[SuiteChange]:
    """One for each check. Its own suite sees a moved check as removed, and only its new suite knows better."""
    gating = {check for checks in comparisons[0].checks_by_suite.values() for check, gates in checks.items() if gates}
    changes = [SuiteChange(check=check, kind="removed", text="was removed") for check in removed if check in gating]
    changes += [change for comparison in comparisons for change in comparison.suite_changes]
    return list({change.check: change for change in sorted(changes, key=lambda one: one.kind == "moved")}.values())
