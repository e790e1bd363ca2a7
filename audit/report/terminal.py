"""One run for a terminal, as lines with a tone for the caller to colour. The summary fits one screen."""

import itertools
import textwrap
from collections.abc import Iterable, Sequence

from rich.cells import cell_len

from audit.errors import printable
from audit.findings import standing
from audit.findings.phrases import continuing
from audit.findings.scorecard import most_urgent, scorecard_and_problems
from audit.record.findings import Finding
from audit.record.results import Report
from audit.report import commands, coverage, overview, wording
from audit.report.wording import Tone

Line = tuple[str, Tone]
Cells = tuple[Sequence[str], Tone]
BLANK: Line = ("", "plain")
# With pytest's heading above it and pytest's count below, the summary is the last 40 lines.
SCREEN = 38
WIDEST_CELL = 76
_INDENT = "   "
_FEWEST_FINDINGS, _MOST_FINDINGS, _FEWEST_ROWS = 3, 5, 6


def aligned(rows: Sequence[Cells], right: Sequence[int] = ()) -> list[Line]:
    """A row of one cell is a heading, and sets no width. A first cell that is too long gets a line of its own."""
    cells = [[printable(cell) for cell in row] for row, _ in rows]
    columns = zip(*(row for row in cells if len(row) > 1), strict=True)
    widths = [max((size for size in map(cell_len, column) if size <= WIDEST_CELL), default=0) for column in columns]
    lines = []
    for row, (_, tone) in zip(cells, rows, strict=True):
        if len(row) > 1 and cell_len(row[0]) > WIDEST_CELL:
            lines.append((row[0], tone))
            row[0] = ""
        gaps = [" " * (width - cell_len(cell)) for width, cell in zip(widths, row, strict=False)]
        padded = (gap + row[at] if at in right else row[at] + gap for at, gap in enumerate(gaps))
        lines.append((row[0] if len(row) == 1 else "  ".join(padded).rstrip(), tone))
    return lines


def unwrapped(lines: Iterable[Line]) -> list[Line]:
    return [(printable(text), tone) for text, tone in lines]


def wrapped(text: str, width: int | None, opening: str = "", tone: Tone = "plain") -> list[Line]:
    """A paragraph that hangs from its opening. A log has no width, and keeps it on one line, to be searched for."""
    line = printable(opening + text)
    if width is None:
        return [(line, tone)]
    parts = textwrap.wrap(line, width - 1, subsequent_indent=" " * len(opening), break_on_hyphens=False)
    return unwrapped((part, tone) for part in parts)


def table(report: Report) -> list[Line]:
    """Every check, with its statistics."""
    compared = report.baseline is not None
    rows: list[Cells] = [
        (
            ["suite and check", "value", "95% interval", "bound", *["change", "would catch"] * compared, "verdict"],
            "plain",
        )
    ]
    for suite, checks in itertools.groupby(report.checks, key=lambda check: check.suite):
        rows.append(([suite], "plain"))
        for check in checks:
            cells = [f"  {wording.name(check)}", wording.value(check), wording.interval(check), wording.bound(check)]
            cells += [wording.change_cell(check), wording.smallest_fall(check.change, check.unit)] * compared
            rows.append(([*cells, wording.qualified_verdict(check)], wording.tone(check)))
    return [*aligned(rows, right=[1]), BLANK] if report.checks else []


def _scorecard(report: Report, room: int) -> list[Line]:
    checks, compared = scorecard_and_problems(report), report.baseline is not None
    shown = checks if len(checks) <= room else most_urgent(checks, room - 1)
    rows: list[Cells] = [(["scorecard", *["baseline"] * compared, "result", "required", "verdict"], "plain")]
    for check in shown:
        cells = [wording.label(check), *[wording.baseline_value(check)] * compared, wording.value(check)]
        rows.append(([*cells, wording.bound(check), wording.qualified_verdict(check)], wording.tone(check)))
    if hidden := len(checks) - len(shown):
        failing = sum(map(standing.blocks, checks)) - sum(map(standing.blocks, shown))
        rows.append(([f"and {hidden:,} more, {failing:,} of them failing (-v lists all)"], "plain"))
    return aligned(rows, right=range(1, 2 + compared)) if checks else []


def _advised(report: Report) -> list[Finding]:
    """There is room for advice on the first finding, and on the worst that a pass lets by."""
    first = overview.leading(report, _FEWEST_FINDINGS)
    return [*first[:1], *[finding for finding in first if finding.kind == "known_miss"][:1]]


def _finding(number: int, finding: Finding, report: Report, width: int | None, verbose: bool) -> list[Line]:
    suite = overview.suite_to_name(finding, report)
    text = f"{suite}: {finding.text}" if suite else finding.text
    text = f"Still wrong: {continuing(text)}" if finding.kind == "known_miss" else text
    lines = wrapped(text, width, f"{number}. ", "bad" if finding.fails_gate else "warn")
    for evidence in finding.evidence if verbose else overview.key_evidence(finding):
        lines += wrapped(evidence, width, _INDENT)
    for example in finding.examples[: 3 if verbose else 1]:
        lines += wrapped(wording.quoted(example), width, f"{_INDENT}  ")
    if verbose and finding.checks:
        lines += wrapped(f"Checks: {', '.join(finding.checks)}", width, _INDENT)
    if verbose or finding in _advised(report):
        lines += wrapped(f"What to do: {finding.advice}", width, _INDENT)
    return lines


def _findings(report: Report, shown: Sequence[Finding], width: int | None, verbose: bool = False) -> list[Line]:
    lines = [line for at, finding in enumerate(shown, 1) for line in _finding(at, finding, report, width, verbose)]
    if after := overview.after_findings(report, len(shown), "see the report, or add -v"):
        lines += wrapped(after, width)
    return [*lines, BLANK] if lines else []


def verdict(report: Report) -> Line:
    about = f" ({overview.about(report.model)})" if overview.about(report.model) else ""
    against = f" against {overview.baseline(report)}" if report.baseline else ""
    state = "could not be audited" if report.status == "error" else overview.headline(report, in_capitals=True)
    return f"{overview.model(report)}{about}{against}: {state}", overview.tone(report)


def warnings(report: Report) -> list[Line]:
    return [(f"warning: {warning}", "warn") for warning in report.warnings]


def doubts(report: Report) -> list[Line]:
    errors: list[Line] = [(f"error: {line}", "bad") for error in report.errors for line in error.split("\n")]
    return [*errors, *((caution, "warn") for caution in overview.cautions(report))]


def summary(
    report: Report, folder: str | None = None, page: str | None = None, verbose: bool = False, width: int | None = None
) -> list[Line]:
    """Verdict, findings, scorecard, the page's path and the next command. What may be long stands above the verdict."""
    above = [*(table(report) if verbose else []), *unwrapped(warnings(report))]
    opening = unwrapped([verdict(report), *doubts(report)])
    if report.checks:
        meaning = [overview.meaning(report), *overview.newly_let_by(report)]
        opening += [*(line for text in meaning for line in wrapped(text, width)), BLANK]
    counts = [f"All checks: {overview.tally(report.checks)}. {coverage.not_audited(report)}"] if report.checks else []
    ending = [line for text in [*counts, *overview.notes(report)] for line in wrapped(text, width)]
    ending += unwrapped((line, "plain") for line in _pointers(report, folder, page, verbose))
    rows = len(scorecard_and_problems(report))
    if verbose:
        findings = _findings(report, report.findings, width, verbose)
        return [*above, *opening, *findings, *_scorecard(report, rows), *ending]
    for most in range(_MOST_FINDINGS, _FEWEST_FINDINGS - 1, -1):
        findings = _findings(report, overview.leading(report, most), width)
        if (room := SCREEN - len(opening) - len(findings) - len(ending) - 1 - min(1, len(above))) >= rows:
            break
    if rows - room in (1, 2):
        # The whole scorecard is worth more than the two blank lines.
        return [line for line in (*above, *opening, *findings, *_scorecard(report, rows), *ending) if line != BLANK]
    return [*above, *opening, *findings, *_scorecard(report, max(room, _FEWEST_ROWS)), *ending]


def _pointers(report: Report, folder: str | None, page: str | None, verbose: bool) -> list[str]:
    lines = [f"report: {page}"] if page else []
    if any(finding.mendable for finding in (report.findings if verbose else _advised(report))):
        mending = commands.mending(report)
        lines += [f"{mending.purpose}:", *(f"  {command}" for command in mending.commands)]
    if step := commands.next_step(report, folder):
        lines += [f"next, {step.purpose}:", *(f"  {command}" for command in step.commands)]
    return lines
