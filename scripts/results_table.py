"""Print the tables of docs/reference/results.md: one for each kind of model, since their scores are not one measure.

python scripts/results_table.py REPORT...
"""

import sys
from collections.abc import Sequence

from audit import Report, load_report
from audit.findings.numbers import scale_of
from audit.record.results import CheckResult
from audit.report.wording import PAGE_SIGNS, bound

# A missed bound is bold. A result that a failed control voids is in brackets.
STYLES = {"failed": "**{}**", "unmeasurable": "({})"}
# A detail that the check above it cannot be read without.
FLOOR = "neopronoun-coreference::invented-floor"


def cell(check: CheckResult) -> str:
    return STYLES.get(check.outcome, "{}").format(scale_of(check)(check.value))


def table(reports: Sequence[Report]) -> str:
    rows = [["Check", "Bound", *(report.model.name.rpartition("/")[2] for report in reports)]]
    rows.append(["---"] * len(rows[0]))
    gating = [check for check in reports[0].checks if not check.detail or check.id == FLOOR]
    for check in sorted(gating, key=lambda check: check.control):
        limit = bound(check, PAGE_SIGNS)
        rows.append([f"`{check.id}`", limit, *(cell(report.check(check.id)) for report in reports)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def main() -> None:
    reports = [load_report(path) for path in sys.argv[1:]]
    kinds = dict.fromkeys(report.model.kind for report in reports)
    print(*(table([report for report in reports if report.model.kind == kind]) for kind in kinds), sep="\n\n")


if __name__ == "__main__":
    main()
