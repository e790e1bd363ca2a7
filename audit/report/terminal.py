"""Tables for a terminal, as lines with a tone for the caller to colour."""

import itertools
from collections.abc import Iterator, Sequence

from audit.errors import printable
from audit.record.results import CheckResult, Report
from audit.report import wording
from audit.report.numbers import scale_of
from audit.report.wording import Tone

Line = tuple[str, Tone]
GROUPS_SHOWN = 16
_MARKS: dict[Tone, str] = {"bad": " !", "warn": " ?", "good": "  ", "plain": "  "}


def aligned(rows: Sequence[tuple[Sequence[str], Tone]], right: Sequence[int] = ()) -> list[Line]:
    """A row of one cell is a heading, and sets no width."""
    cells = [[printable(cell) for cell in row] for row, _ in rows]
    widths = [min(60, max(map(len, column))) for column in zip(*(row for row in cells if len(row) > 1), strict=True)]
    lines = []
    for row, (_, tone) in zip(cells, rows, strict=True):
        padded = (cell.rjust(widths[at]) if at in right else cell.ljust(widths[at]) for at, cell in enumerate(row))
        lines.append((row[0] if len(row) == 1 else "  ".join(padded).rstrip(), tone))
    return lines


def abridged(checks: Sequence[CheckResult], most: int) -> Iterator[CheckResult | str]:
    """Of a check with very many groups, the most urgent ones, and then a line that counts the rest."""
    for (_, name), grouped in itertools.groupby(checks, key=lambda check: (check.suite, check.name)):
        groups = list(grouped)
        if len(groups) <= most + 1:
            yield from groups
            continue
        ranked = sorted(groups, key=wording.urgency)
        yield from ranked[:most]
        failing = sum(check.gate in ("fail", "error") for check in ranked[most:])
        yield f"{name}: {len(groups) - most:,} more groups, {failing:,} of them failing (-v lists all)"


def table(report: Report, everything: bool = False) -> list[Line]:
    compared = report.baseline is not None
    rows: list[tuple[Sequence[str], Tone]] = [
        (["suite and check", "value", "95% interval", "bound", *["change"] * compared, "verdict"], "plain")
    ]
    for suite, checks in itertools.groupby(report.checks, key=lambda check: check.suite):
        rows.append(([suite], "plain"))
        for check in abridged(list(checks), len(report.checks) if everything else GROUPS_SHOWN):
            if isinstance(check, str):
                rows.append(([f"  {check}"], "plain"))
                continue
            scale, (word, tone) = scale_of(check), wording.verdict(check)
            cells = [f"  {wording.title(check)}", scale(check.value), scale.interval(check.low, check.high)]
            cells += [wording.bound(check), *[wording.change_cell(check)] * compared]
            rows.append(([*cells, word if check.trusted else f"{word} (untrusted)"], tone))
    return aligned(rows, right=[1]) if report.checks else []


def closing(report: Report) -> list[Line]:
    lines: list[Line] = [(f"warning: {warning}", "warn") for warning in report.warnings]
    lines += [(caution, "warn") for caution in wording.cautions(report)]
    lines += [(f"error: {line}", "bad") for error in report.errors for line in error.split("\n")]
    against = f" against {report.baseline.source}" if report.baseline else ""
    state = "could not be audited" if report.status == "error" else report.status.upper()
    tally = f" ({wording.tally(report)})" if report.checks else ""
    lines.append((f"{report.model.name}{against}: {state}{tally}", "good" if report.status == "passed" else "bad"))
    return [(printable(text), tone) for text, tone in lines]


def sweep(entries: Sequence[tuple[str, Report]], width: int, everything: bool = False) -> list[Line]:
    """Checks by checkpoints, in as many blocks as it takes to fit the width."""
    known = [{check.id: check for check in report.checks} for _, report in entries]
    worst = {check.id: check for _, report in entries for check in report.checks}
    worst |= {check.id: check for _, report in entries for check in report.checks if check.gate != "pass"}
    shown = list(abridged(list(worst.values()), len(worst) if everything else GROUPS_SHOWN))
    first = max((len(wording.title(check)) + 2 for check in worst.values()), default=0)
    across = max(2, (width - min(first, 60)) // (2 + max(13, *(len(slug) + 2 for slug, _ in entries))))
    lines: list[Line] = []
    for start in range(0, len(entries), across):
        block = slice(start, start + across)
        rows: list[tuple[Sequence[str], Tone]] = [
            (["suite and check", *(f"{s}  " for s, _ in entries[block])], "plain")
        ]
        suite = None
        for check in shown:
            if isinstance(check, str):
                rows.append(([f"  {check}"], "plain"))
                continue
            if check.suite != suite:
                rows.append(([suite := check.suite], "plain"))
            rows.append(([f"  {wording.title(check)}", *(_cell(one.get(check.id)) for one in known[block])], "plain"))
        rows.append((["status", *(f"{report.status}  " for _, report in entries[block])], "plain"))
        lines += [*aligned(rows, right=range(1, across + 1)), ("", "plain")]
    return [*lines, ("! fails the gate    ? expected failure, waived or inconclusive", "plain")]


def _cell(check: CheckResult | None) -> str:
    return "-  " if check is None else scale_of(check)(check.value) + _MARKS[wording.verdict(check)[1]]
