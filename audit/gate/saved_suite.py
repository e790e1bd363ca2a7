"""One suite of a saved run, with its checks as they were then."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from audit.checks.check import Check
from audit.checks.suite import Suite
from audit.errors import ReportError, SuiteError
from audit.record.folder import MIXED_FILES
from audit.record.results import Audit, CheckResult, SuiteInfo
from audit.record.row import Row


@dataclass(frozen=True)
class SavedSuite:
    source: str
    info: SuiteInfo
    rows: Sequence[Row[Any]]
    results: Sequence[CheckResult]
    has_digest: bool
    """Whether the report names its rows by their hash. Those of the first release do not."""

    @cached_property
    def suite(self) -> Suite:
        """With just the checks that the run judged."""
        try:
            suite = Suite.from_report(self.info, [row.case for row in self.rows], self.results)
        except (SuiteError, KeyError) as error:
            raise self._damaged(f"its cases do not fit its checks ({error})") from None
        if len(suite.checks) != len(self.gates):
            raise self._damaged(f'it lacks the cases of some checks of "{self.info.id}"')
        return suite

    @cached_property
    def checks(self) -> dict[str, Check]:
        return {check.id: check for check in self.suite.checks}

    @cached_property
    def gates(self) -> dict[str, bool]:
        """Whether each check could fail against a baseline, when it was saved. The guard is none of them."""
        return {one.id: one.better is not None and not one.detail for one in self.results if not one.guard}

    def _damaged(self, cause: str) -> ReportError:
        return ReportError(f"{self.source} is damaged: {cause}. Restore it, or run the audit again and save a new one.")

    def require_own_rows(self) -> None:
        """Where no hash ties the two files together, the stored values must follow from the stored rows."""
        rows = dict(enumerate(self.rows))
        for result in () if self.has_digest else (one for one in self.results if not one.guard):
            check = self.checks[result.id].part_for(result)
            try:
                value = check.estimate(rows).value
            except KeyError:
                raise self._damaged(f"a case of {check.id} lacks a value") from None
            # With another number of cases, it is this release that reads the check's filter differently.
            if result.value is not None and check.n == result.n and not math.isclose(value, result.value, abs_tol=1e-6):
                raise ReportError(
                    f"{self.source} is damaged: it gives {check.id} as {result.value:.4g}, and its cases give "
                    f"{value:.4g}. {MIXED_FILES}"
                )


def saved_suites(source: str, audit: Audit) -> dict[str, SavedSuite]:
    report, rows = audit.report, audit.rows_by_suite()
    if report.runs:
        raise ReportError(f"{source} holds the mean of several runs, and the cases of only one. Name those runs.")
    return {
        info.id: SavedSuite(
            source,
            info,
            rows[info.id],
            [check for check in report.checks if check.suite == info.id],
            report.cases_digest is not None,
        )
        for info in report.suites
    }
