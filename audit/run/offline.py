"""Judge saved runs again, from their own files alone: no suite, no model, no torch."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PurePath

from audit.errors import Location, ReportError, SuiteError, some
from audit.gate.baseline import SavedBaseline
from audit.gate.suite import Resolved, resolve
from audit.probes.registry import probes
from audit.record.definition import Definition
from audit.record.results import Audit, Policy
from audit.run.auditor import attach_saved
from audit.run.parts import assemble, judged_part


def resolved_suites(audit: Audit, source: str) -> Iterator[Resolved]:
    """The run's suites, with just the checks that it ran."""
    if audit.report.status == "error":
        raise ReportError(f"{source} is of a run that ended in an error. Run the audit again.")
    rows = audit.rows_by_suite()
    for suite in audit.report.suites:
        if suite.probe not in probes():
            raise ReportError(f'{source} uses the probe "{suite.probe}". Upgrade pytest-bias-audit.')
        ran = {check.id: check.name for check in audit.report.checks if check.suite == suite.id}
        fields = {key: getattr(suite, key) for key in Definition.model_fields}
        definition = Definition(
            **fields | {"checks": {name: suite.checks[name] for name in suite.checks if name in ran.values()}}
        )
        where = Location(Path(source))
        try:
            resolved = resolve(
                definition, probes()[suite.probe], rows[suite.id], lambda *_, at=where: at, lambda *_: None, ran
            )
        except (SuiteError, KeyError) as error:
            raise ReportError(f"{source} is damaged: its cases do not fit its checks ({error}).") from None
        if len(resolved.checks) != len(ran):
            raise ReportError(f'{source} is damaged: it lacks the cases of some checks of "{suite.id}".')
        yield replace(resolved, gating_checks=suite.gating_checks)


def rejudge(audit: Audit, source: str, policy: Policy, baseline: SavedBaseline | None = None) -> Audit:
    report, parts = audit.report, []
    if report.unreached:
        raise ReportError(f"{source} is of a run that stopped before {some(report.unreached)}. Run it without -x.")
    if baseline:
        baseline.require_comparable(report.model.dtype, report.model.scorer)
    for saved, suite in zip(report.suites, resolved_suites(audit, source), strict=True):
        reference = baseline.reference(suite, [one.id for one in report.suites]) if baseline else None
        if reference:
            reference.require_overlap(suite, suite.checks)
            # What a partial run did not score was not removed.
            reference = replace(reference, removed_cases=0) if saved.partial else reference
        part = judged_part(report.model, suite, suite.checks, dict(enumerate(suite.rows)), reference, policy)
        if part.suite and saved.partial:
            part.suite.partial, part.removed = True, []
        if baseline:
            attach_saved(part, baseline)
        parts.append(part)
    return assemble(report.model, parts, policy, None, partial=report.partial)


def as_baseline(audit: Audit, source: str) -> Audit:
    """Sorted, and without what varies from run to run or what no check reads: the same scores give the same bytes."""
    if audit.report.partial:
        raise ReportError(f"{source} is of a partial run (-k, -x or --lf). Audit the whole of each suite, then save.")
    rows = sorted((row.model_copy(update={"top": None}) for row in audit.rows), key=lambda row: (row.suite, row.id))
    suites = [suite.model_copy(update={"path": PurePath(suite.path).name}) for suite in audit.report.suites]
    report = audit.report.model_copy(update={"suites": sorted(suites, key=lambda suite: suite.id)})
    baseline = rejudge(Audit(report, rows), source, Policy())
    order = {(suite.id, name): at for suite in suites for at, name in enumerate(suite.checks)}
    baseline.report.checks.sort(key=lambda check: (check.suite, order[check.suite, check.name], check.id))
    return baseline
