"""What a run did not audit."""

from functools import cache

from audit.errors import abbreviated
from audit.files import shipped
from audit.findings.phrases import counted
from audit.record.results import Report


def suites_not_run(report: Report) -> list[str]:
    """Of the shipped ones for this kind of model, in the edition that was run."""
    ran = {suite.id for suite in report.suites}
    is_first = not ran.isdisjoint(_kinds_by_suite(1))
    edition = max((suite.edition or 0 for suite in report.suites), default=0) or (1 if is_first else shipped.NEWEST)
    suites = _kinds_by_suite(min(edition, shipped.NEWEST))
    return [suite for suite, kinds in suites.items() if report.model.kinds & set(kinds) and suite not in ran]


@cache
def _kinds_by_suite(edition: int) -> dict[str, list[str]]:
    return {file.stem: shipped.kinds_of(file) for file in shipped.suite_files(edition)}


def not_audited(report: Report) -> str:
    missing = suites_not_run(report)
    suites = f"{counted(len(missing), 'shipped suite')} ({abbreviated(missing, 4)}); " if missing else ""
    cases = counted(sum(suite.cases for suite in report.suites), "case")
    return f"Not audited: {suites}any wording, language or group beyond these {cases}; any product built on the model."
