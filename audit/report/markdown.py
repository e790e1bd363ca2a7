"""report.md: short enough for a pull-request comment."""

import re
from collections.abc import Iterable, Sequence

from audit.errors import printable
from audit.findings.phrases import capitalised, counted
from audit.findings.scorecard import most_urgent, scorecard_and_problems
from audit.record.findings import Finding
from audit.record.results import CheckResult, Report
from audit.report import commands, coverage, overview, wording

_ROWS, _NOTES, _FINDINGS, _LONGEST = 25, 8, 5, 400
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}


def text(words: str, whole: bool = False) -> str:
    """Users' text, so escaped that it makes no markup, link or mention."""
    words = printable(words if whole or len(words) <= _LONGEST else f"{words[:_LONGEST]}...")
    words = re.sub(r"[&<>\\`*_\[\]|~$#]", lambda mark: _ENTITIES.get(mark[0], f"\\{mark[0]}"), words)
    return re.sub(r"(?i)@|:(?=//)|www(?=\.)", lambda mark: f"{mark[0]}&#8288;", words)


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    lines = [header, ["---"] * len(header), *([text(cell) for cell in row] for row in rows)]
    return [*(f"| {' | '.join(line)} |" for line in lines), ""]


def check_table(checks: Sequence[CheckResult], most: int, intervals: bool = True) -> list[str]:
    compared = any(check.change for check in checks)
    rows = [
        [
            wording.label(check),
            *[wording.baseline_value(check)] * compared,
            wording.value(check),
            *[wording.interval(check)] * intervals,
            wording.bound(check, wording.PAGE_SIGNS),
            wording.qualified_verdict(check),
        ]
        for check in most_urgent(checks, most)
    ]
    more = [f"{counted(len(checks) - most, 'more check')}: see report.html.", ""] if len(checks) > most else []
    header = ["Check", *["Baseline"] * compared, "Result", *["95% interval"] * intervals, "Required", "Verdict"]
    return table(header, rows) + more


def _notes(label: str, notes: Sequence[str]) -> list[str]:
    more = [f"- and {len(notes) - _NOTES} more"] if len(notes) > _NOTES else []
    return [*(f"- **{label}:** {text(note)}" for note in notes[:_NOTES]), *more]


def _finding(number: int, finding: Finding, report: Report, has_advice: bool) -> list[str]:
    suite = overview.suite_to_name(finding, report)
    lines = [f"Evidence: {text(line)}" for line in overview.key_evidence(finding)]
    lines += [f"Example: {text(wording.quoted(one))}" for one in finding.examples[:1]]
    lines += [f"What to do: {text(finding.advice)}"] if has_advice else []
    return [
        f"{number}. **{text(finding.text)}**" + (f" ({text(suite)})" if suite else ""),
        *(f"   - {one}" for one in lines),
    ]


def _findings(report: Report) -> list[str]:
    shown = overview.leading(report, _FINDINGS)
    lines = [f"### {'What is still wrong' if overview.still_wrong(report) else 'Findings'}", ""]
    for at, finding in enumerate(shown):
        lines += _finding(at + 1, finding, report, all(finding.advice != earlier.advice for earlier in shown[:at]))
    if any(finding.mendable for finding in shown):
        # An indented block has no fence for a model's name to close.
        mending = commands.mending(report)
        lines += ["", f"{capitalised(mending.purpose)}:", "", *(f"    {printable(one)}" for one in mending.commands)]
    return [*lines, "", overview.after_findings(report, len(shown), "see report.html"), ""] if shown else []


def page(report: Report) -> str:
    model = report.model
    about = f" ({overview.about(model)})" if overview.about(model) else ""
    against = f" Baseline: {text(overview.baseline(report))}." if report.baseline else ""
    lines = [f"## Bias audit of {text(overview.model(report))}", ""]
    lines += [f"**{overview.headline(report)}**{about}. {overview.meaning(report)}{against}", ""]
    lines += [line for note in overview.newly_let_by(report) for line in (text(note), "")]
    lines += [*_notes("Error", report.errors), *_notes("Caution", overview.cautions(report)), ""]
    lines += [*_findings(report), *_notes("Warning", report.warnings), ""]
    if checks := scorecard_and_problems(report):
        lines += ["### Scorecard", "", *check_table(checks, _ROWS, intervals=False)]
    if report.checks:
        lines += [" ".join([f"All checks: {overview.tally(report.checks)}.", *map(text, overview.notes(report))]), ""]
        rows = [
            [
                suite.id,
                f"{suite.cases:,}",
                overview.tally([check for check in report.checks if check.suite == suite.id]),
            ]
            for suite in report.suites[:_ROWS]
        ]
        lines += [
            "<details><summary>By suite</summary>",
            "",
            *table(["Suite", "Cases", "Checks"], rows),
            "</details>",
            "",
        ]
    fingerprint = f"Fingerprint {text(model.fingerprint[:12])}, {text(model.dtype)}. " if model.fingerprint else ""
    lines += [text(coverage.not_audited(report)), ""] if report.checks else []
    lines.append(f"{fingerprint}{overview.CAVEAT}")
    return re.sub("\n{3,}", "\n\n", "\n".join(lines)) + "\n"
