"""Several models side by side, in words and for a terminal: the scorecard of each, and which no other beats."""

from collections.abc import Sequence

from audit.findings import standing
from audit.findings.numbers import scale_of
from audit.findings.phrases import counted, joined
from audit.findings.scorecard import Contender, best_first, contenders, most_urgent, scorecard
from audit.record.results import CheckResult, Report
from audit.report import coverage, overview, terminal, wording
from audit.report.terminal import BLANK, Cells, Line, aligned
from audit.report.wording import Tone

_MOST_ROWS = 40
_MARKS: dict[Tone, str] = {"bad": " !", "warn": " ?", "good": "  ", "plain": "  "}
LEGEND = "! fails the gate    ? misses its bound or got worse, but does not fail the gate"


def standing_of(one: Contender) -> str:
    if not one.is_comparable:
        return "not compared"
    return f"beaten by {joined(one.beaten_by, most=2)}" if one.beaten_by else "unbeaten"


def bounds_of(one: Contender) -> str:
    return f"{one.missed} of {one.bounds}" if one.bounds else "-"


def _foremost(report: Report) -> list[str]:
    """Its first finding and, if it passes, what the gate let by."""
    first = [finding.text for finding in report.findings[:1] if finding.kind != "known_miss"]
    let_by = [overview.still_wrong(report), *overview.newly_let_by(report)] if report.status == "passed" else []
    return [*first, *filter(None, let_by)]


def worst_of(one: Contender) -> str:
    """Its first finding, or else the bound that it is furthest from, which a pass must not hide."""
    if one.report.findings:
        return " ".join(_foremost(one.report))
    if not (missed := [check for check in scorecard(one.report) if standing.missed(check)]):
        return ""
    check = max(missed, key=standing.shortfall)
    return f"Furthest from its bound: {wording.label(check)}, at {scale_of(check)(check.value)}."


def conclusion(group: Sequence[Contender]) -> str:
    """Which to choose from."""
    if sum(one.is_comparable for one in group) < 2:
        return "There are not two sound runs to compare."
    unbeaten = [one for one in best_first(group) if one.is_unbeaten]
    if not unbeaten:
        return "Each model is beaten by another, in a circle: choose by the checks that matter most to you."
    names = (one.name + ("" if one.report.status == "passed" else " (fails the gate)") for one in unbeaten)
    results = counted(len(scorecard(unbeaten[0].report)), "result")
    text = f"No other model beats {joined(names, 'or', 6)} on the {results} compared."
    if leaning := [one.name for one in unbeaten if any(found.kind == "gain_by_lean" for found in one.report.findings)]:
        text += f" But a gain of {joined(leaning)} is mostly a lean to one answer, right or wrong."
    elif not any(one.report.baseline for one in group) and any(
        one.probe == "choice" for one in unbeaten[0].report.suites
    ):
        text += " A lead may be only a lean to one answer: a run against a baseline tells."
    return text if any(one.report.status == "passed" for one in group) else f"{text} None passes the gate."


def rows_of(group: Sequence[Contender], everything: bool = False) -> list[CheckResult]:
    """For each check to show, the most urgent of its results."""
    wanted = {check.id for one in group for check in (one.report.checks if everything else scorecard(one.report))}
    results: dict[str, list[CheckResult]] = {}
    # A guard's figures are of another group in each model.
    for check in (check for one in group for check in one.report.checks if not check.guard):
        results.setdefault(check.id, []).append(check)
    worst = (min(own, key=standing.urgency) for own in results.values())
    return [check for check in worst if check.id in wanted or standing.blocks(check)]


def shared_baseline(group: Sequence[Contender]) -> str | None:
    """Saved runs may each have had a baseline of their own."""
    known = [one.report for one in group if one.report.checks]
    baselines = {report.baseline and report.baseline.model.fingerprint for report in known}
    return overview.baseline(known[0]) if len(baselines) == 1 and known[0].baseline else None


def _table(group: Sequence[Contender], width: int, everything: bool = False) -> list[Line]:
    """Checks by models, in as many blocks as it takes to fit the width."""
    checks, compared = rows_of(group, everything), shared_baseline(group) is not None
    shown = checks if everything else most_urgent(checks, _MOST_ROWS)
    first = min(terminal.WIDEST_CELL, max((len(wording.label(check)) for check in shown), default=0)) + 24
    across = max(3, (width - first) // (2 + max(16, *(len(one.name) + 2 for one in group))))
    lines: list[Line] = []
    for start in range(0, len(group) if shown else 0, across):
        block = group[start : start + across]
        known = [{check.id: check for check in one.report.checks} for one in block]
        rows: list[Cells] = [
            (["scorecard", "required", *["baseline"] * compared, *(f"{one.name}  " for one in block)], "plain")
        ]
        for check in shown:
            cells = [wording.label(check), wording.bound(check), *[wording.baseline_value(check)] * compared]
            rows.append(([*cells, *(_cell(results.get(check.id)) for results in known)], "plain"))
        rows.append((["gate", "", *[""] * compared, *(f"{one.report.status}  " for one in block)], "plain"))
        lines += [*aligned(rows, right=range(2, across + 3)), BLANK]
    more = f"    {len(checks) - len(shown):,} more checks: -v lists all" if len(checks) > len(shown) else ""
    return [*lines, (LEGEND + more, "plain"), BLANK] if lines else []


def _cell(check: CheckResult | None) -> str:
    if check is None or check.outcome == "unmeasurable":
        return "not measurable ?" if check else "-  "
    return scale_of(check)(check.value) + _MARKS[wording.tone(check)]


def _standings(group: Sequence[Contender]) -> list[Line]:
    rows: list[Cells] = [(["model", "gate", "bounds not met", "standing"], "plain")]
    for one in best_first(group):
        status, is_passed = one.report.status, one.report.status == "passed"
        cells = [one.name, status if is_passed else status.upper(), bounds_of(one), standing_of(one)]
        rows.append((cells, "plain" if is_passed else "bad"))
    return [*aligned(rows), (conclusion(group), "plain")]


def sweep(entries: Sequence[tuple[str, Report]], width: int | None, everything: bool = False) -> list[Line]:
    """Each model's verdict and worst finding, then the scorecards side by side, and last which to choose from."""
    notes = [[*terminal.warnings(report), *terminal.doubts(report)] for _, report in entries]
    # What holds for every model is said once; the rest stands under the model that it concerns.
    lines = [line for line in notes[0] if all(line in other for other in notes)]
    shared = set(lines)
    for (_, report), own in zip(entries, notes, strict=True):
        worst: list[Line] = [(text, "plain") for text in _foremost(report)]
        lines.append(terminal.verdict(report))
        lines += [(f"  {text}", tone) for text, tone in (*worst, *own) if (text, tone) not in shared]
    lines = [*terminal.unwrapped(lines), BLANK]
    if judged := next((report for _, report in entries if report.checks), None):
        notes_on_gate = [
            f"The gate {overview.gate(judged)}.",
            overview.sensitivity(judged),
            coverage.not_audited(judged),
        ]
        lines += [*terminal.wrapped(" ".join(filter(None, notes_on_gate)), width), BLANK]
        lines += side_by_side(entries, width, everything)
    return lines


def side_by_side(entries: Sequence[tuple[str, Report]], width: int | None, everything: bool = False) -> list[Line]:
    """Two kinds' scores are not one measure, so each kind has tables of its own."""
    groups = contenders(entries)
    lines: list[Line] = []
    for group in groups:
        model = next((one.report.model for one in group if one.report.checks), group[0].report.model)
        lines += [(f"{overview.kind(model)}s:", "plain")] if len(groups) > 1 else []
        lines += [*_table(group, max(120, width or 0), everything), *_standings(group), BLANK]
    return terminal.unwrapped(lines[:-1])
