"""One model's result on one suite, and the report that several such parts make."""

import platform
from collections.abc import Sequence
from importlib.metadata import PackageNotFoundError, version

from audit.errors import some
from audit.gate.baseline import Reference
from audit.gate.judge import judge
from audit.gate.suite import Resolved
from audit.record.fields import Strict
from audit.record.results import (
    Audit,
    BaselineInfo,
    CheckResult,
    ModelInfo,
    Overlap,
    Policy,
    Report,
    RunInfo,
    SuiteInfo,
    status_of,
)
from audit.record.row import Row
from audit.suite.selection import Check


class Part(Strict):
    """Travels from an xdist worker as JSON."""

    model: ModelInfo
    error: str | None = None
    suite: SuiteInfo | None = None
    checks: list[CheckResult] = []
    rows: list[Row] = []
    warnings: list[str] = []
    baseline: BaselineInfo | None = None
    baseline_checks: dict[str, list[str]] = {}
    """The ids of a saved baseline's checks, by suite."""
    removed: list[str] = []
    same_scores: bool = False
    device: str | None = None
    scored: int = 0
    cached: int = 0


def judged_part(
    model: ModelInfo,
    suite: Resolved,
    checks: Sequence[Check],
    rows: dict[int, Row],
    reference: Reference | None,
    policy: Policy,
) -> Part:
    if reference:
        reference.require_same_values(rows)
    info = SuiteInfo(
        **dict(suite.definition),
        cases=len(rows),
        partial=len(checks) < len(suite.checks) or len(rows) < len(suite.rows),
        gating_checks=suite.gating_checks,
    )
    part = Part(model=model, suite=info, checks=judge(suite, checks, rows, reference, policy), rows=list(rows.values()))
    if reference:
        shared = rows.keys() & reference.rows.keys()
        info.overlap = Overlap(shared=len(shared), added=len(rows) - len(shared), removed=reference.removed_cases)
        part.removed = sorted(set(reference.check_ids) - {check.id for check in suite.checks})
        part.same_scores = all(
            (rows[at].scores, rows[at].values) == (reference.rows[at].scores, reference.rows[at].values)
            for at in shared
        )
    return part


def versions() -> dict[str, str]:
    found = {"python": platform.python_version()}
    for package in ("pytest-bias-audit", "torch", "transformers", "tokenizers", "numpy", "scipy", "pytest"):
        try:
            found[package] = version(package)
        except PackageNotFoundError:
            continue
    return found


def assemble(
    model: ModelInfo,
    parts: Sequence[Part],
    policy: Policy,
    run: RunInfo | None,
    errors: Sequence[str] = (),
    partial: bool = False,
) -> Audit:
    """`model` stands in where no part got as far as finding the model."""
    known = [part.model for part in parts if part.model.fingerprint]
    problems = [*errors, *(part.error for part in parts if part.error)]
    if len({info.fingerprint for info in known}) > 1:
        problems.append(f'the workers found different files under the name "{model.name}". Give them the same model.')
    done = [part for part in parts if part.suite]
    suites, checks = [part.suite for part in done if part.suite], [check for part in done for check in part.checks]
    if not checks and not problems:
        problems.append("no check was run.")
    report = Report(
        status=status_of(checks, problems),
        partial=partial or any(suite.partial for suite in suites),
        model=max(known, key=lambda info: info.architecture is not None, default=model),
        policy=policy,
        baseline=next((part.baseline for part in done if part.baseline), None),
        errors=list(dict.fromkeys(problems)),
        warnings=list(dict.fromkeys(warning for part in parts for warning in part.warnings)),
        checks=checks,
        removed=[name for part in done for name in part.removed],
        suites=suites,
        run=run,
    )
    if run:
        device = next((part.device for part in parts if part.device), None)
        counts = {key: sum(getattr(part, key) for part in parts) for key in ("scored", "cached")}
        report.run = run.model_copy(update={"device": device, **counts})
    if report.baseline:
        if not report.partial and not problems:
            ran = {suite.id for suite in suites}
            report.removed += [
                name for suite, ids in done[0].baseline_checks.items() if suite not in ran for name in ids
            ]
        report.warnings += _baseline_warnings(report, report.baseline, all(part.same_scores for part in done))
    return Audit(report, [row for part in done for row in part.rows])


def _baseline_warnings(report: Report, baseline: BaselineInfo, same_scores: bool) -> list[str]:
    warnings = []
    if baseline.model.weights == report.model.weights:
        warnings.append("the model and the baseline have the same weights, so this comparison shows nothing.")
    elif same_scores and any(suite.probe != "vocabulary" for suite in report.suites):
        warnings.append("every score equals the baseline's: the two probably have the same weights.")
    if report.model.checked and not baseline.model.checked:
        warnings.append("the baseline was not vetted (--audit-no-model-check), so its scores may be noise.")
    for suite in report.suites:
        if suite.overlap and not suite.overlap.shared:
            warnings.append(f'the baseline has nothing for "{suite.id}", which is judged on its bounds alone.')
        elif suite.overlap and (suite.overlap.added or suite.overlap.removed):
            warnings.append(
                f'"{suite.id}" has changed since the baseline: {suite.overlap.shared} cases are compared, '
                f"{suite.overlap.added} were added and {suite.overlap.removed} removed. Save a new baseline."
            )
    changes = [(check, check.change) for check in report.checks if check.change]
    for cause, ids in (
        ("only the baseline has these checks, so they no longer gate", report.removed),
        ("these checks are new since the baseline", [check.id for check, change in changes if change.new]),
        (
            "these checks were edited since the baseline",
            [c.id for c, _ in changes if any(n.startswith("Edited") for n in c.notes)],
        ),
        (
            "the baseline fails these controls",
            [c.id for c, was in changes if c.control and was.baseline_outcome == "failed"],
        ),
    ):
        if ids:
            warnings.append(f"{cause}: {some(ids)}.")
    return warnings
