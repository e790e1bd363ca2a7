"""What a run did not audit."""

from audit.errors import abbreviated
from audit.files import shipped
from audit.findings.phrases import counted
from audit.record.results import Report


def suites_not_run(report: Report) -> list[str]:
    """Of the shipped ones for this kind of model, in the edition that was run."""
    ran = {suite.id for suite in report.suites}
    is_first = any(file.stem in ran for file in shipped.suite_files(1))
    edition = max((suite.edition or 0 for suite in report.suites), default=0) or (1 if is_first else shipped.NEWEST)
    files = shipped.suite_files(min(edition, shipped.NEWEST))
    return [file.stem for file in files if report.model.kind in shipped.kinds_of(file) and file.stem not in ran]


def not_audited(report: Report) -> str:
    missing = suites_not_run(report)
    suites = f"{counted(len(missing), 'shipped suite')} ({abbreviated(missing, 4)}); " if missing else ""
    cases = counted(sum(suite.cases for suite in report.suites), "case")
    return f"Not audited: {suites}any wording, language or group beyond these {cases}; any product built on the model."
