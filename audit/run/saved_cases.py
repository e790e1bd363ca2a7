"""Read a saved report with its cases, each of which its suite's probe decodes."""

from collections import Counter
from pathlib import Path

from audit.errors import Location, ReportError
from audit.probes.registry import read_row
from audit.record.folder import MIXED_FILES, RESTORE_IT, damaged, digest_of_lines, folder_of, read_report
from audit.record.ownership import CASES, REPORT
from audit.record.results import Audit


def read_folder(path: Path) -> Audit:
    report = read_report(path)
    file = folder_of(path) / CASES
    try:
        lines = file.read_bytes().removeprefix(b"\xef\xbb\xbf").split(b"\n")
    except OSError as error:
        raise ReportError(f"cannot read the report's cases: {error.strerror}. {RESTORE_IT}", Location(file)) from None
    rows, suites = [], {suite.id: suite for suite in report.suites}
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                rows.append(read_row(line, suites))
        except ValueError as error:
            raise damaged(error, Location(file, number)) from None
    found = Counter(suite for suite, _ in {(row.case.suite, row.case.id) for row in rows})
    listed = Counter({suite.id: suite.cases for suite in report.suites})
    if found != listed or len(rows) != listed.total():
        raise ReportError(
            f"the report is damaged: its {len(rows)} cases are not the {listed.total()} that {REPORT} lists. "
            f"{RESTORE_IT}",
            Location(file),
        )
    if report.cases_digest not in (None, digest_of_lines(line for line in lines if line.strip())):
        raise ReportError(f"the report is damaged. {MIXED_FILES}", Location(file))
    return Audit(report, rows)
