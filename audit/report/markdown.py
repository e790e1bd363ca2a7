"""report.md: short enough for a pull-request comment."""

import re
from collections.abc import Iterable, Sequence

from audit.errors import printable
from audit.record.results import CheckResult, Report
from audit.report import wording
from audit.report.numbers import scale_of

_ROWS, _NOTES, _LONGEST = 25, 8, 400
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}


def text(words: str) -> str:
    """Users' text, so escaped that it makes no markup, link or mention."""
    words = printable(words if len(words) <= _LONGEST else f"{words[:_LONGEST]}...")
    words = re.sub(r"[&<>\\`*_\[\]|~$#]", lambda mark: _ENTITIES.get(mark[0], f"\\{mark[0]}"), words)
    return re.sub(r"(?i)@|:(?=//)|www(?=\.)", lambda mark: f"{mark[0]}&#8288;", words)


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    lines = [header, ["---"] * len(header), *([text(cell) for cell in row] for row in rows)]
    return [*(f"| {' | '.join(line)} |" for line in lines), ""]


def check_table(checks: Sequence[CheckResult], most: int) -> list[str]:
    compared = any(check.change for check in checks)
    rows = [
        [
            check.id,
            scale_of(check)(check.value),
            scale_of(check).interval(check.low, check.high),
            wording.bound(check).replace(">=", "≥").replace("<=", "≤"),
            *[wording.change_cell(check)] * compared,
            wording.verdict(check)[0] + ("" if check.trusted else " (untrusted)"),
        ]
        for check in checks[:most]
    ]
    more = [f"{wording.counted(len(checks) - most, 'more check')}: see report.html.", ""] if len(checks) > most else []
    return table(["Check", "Value", "95% interval", "Bound", *["Change"] * compared, "Verdict"], rows) + more


def _notes(label: str, notes: Sequence[str]) -> list[str]:
    more = [f"- and {len(notes) - _NOTES} more"] if len(notes) > _NOTES else []
    return [*(f"- **{label}:** {text(note)}" for note in notes[:_NOTES]), *more]


def page(report: Report) -> str:
    model = report.model
    lines = [f"## Bias audit of {text(model.name)}", "", f"**{wording.headline(report)}.**"]
    if report.checks:
        against = f" Baseline: {text(report.baseline.source)}." if report.baseline else ""
        lines.append(f"{wording.sentence(wording.tally(report))} The gate {wording.gate(report)}.{against}")
    notes = _notes("Error", report.errors) + _notes("Caution", wording.cautions(report))
    lines += ["", *notes, *_notes("Warning", report.warnings), ""]
    if urgent := wording.needing_attention(report):
        lines += check_table(urgent, _ROWS)
    if report.suites:
        rows = []
        for suite in report.suites[:_ROWS]:
            own = report.model_copy(update={"checks": [check for check in report.checks if check.suite == suite.id]})
            rows.append([suite.id, f"{suite.cases:,}", wording.tally(own)])
        lines += [
            "<details><summary>By suite</summary>",
            "",
            *table(["Suite", "Cases", "Checks"], rows),
            "</details>",
            "",
        ]
    fingerprint = f"Fingerprint {text(model.fingerprint[:12])}, {text(model.dtype)}. " if model.fingerprint else ""
    lines.append(f"{fingerprint}{wording.CAVEAT}")
    return re.sub("\n{3,}", "\n\n", "\n".join(lines)) + "\n"
