"""The audit's section of pytest's terminal summary."""

import shutil
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from audit.errors import printable
from audit.record.folder import HTML
from audit.record.results import Report
from audit.report import summary, terminal
from audit.run.output import Output

_COLOURS = {"bad": {"red": True}, "warn": {"yellow": True}, "good": {"green": True}, "plain": {}}


def write(
    reporter: Any, output: Output, reports: Mapping[str, Report], errors: Sequence[str], warned: Collection[str]
) -> None:
    """`warned` holds the warnings that pytest has listed already."""
    everything = reporter.config.getoption("verbose") > 0
    entries = [(slug, reports[name]) for name, slug in output.slugs.items() if name in reports]
    lines: list[terminal.Line] = []
    if len(entries) > 1:
        lines += terminal.sweep(entries, max(120, shutil.get_terminal_size().columns), everything)
    elif entries:
        lines += terminal.table(entries[0][1], everything)
    lines += [("", "plain")] if lines else []
    closings = [terminal.closing(_without(report, warned)) for _, report in entries]
    # What holds for every model is said once; the rest stands under the model that it concerns.
    shared = [line for line in closings[0][:-1] if all(line in other for other in closings)] if closings else []
    lines += shared
    for *notes, verdict in closings:
        lines += [verdict, *((f"  {text}", tone) for text, tone in notes if (text, tone) not in shared)]
    told = {error for report in reports.values() for error in report.errors}
    lines += [(printable(f"error: {error}"), "bad") for error in errors if error not in told]
    if entries:
        page = output.root / summary.HTML if output.sweep else output.root / entries[0][0] / HTML
        lines.append((printable(f"report: {page}"), "plain"))
    reporter.section("bias audit")
    for text, tone in lines:
        reporter.write_line(text, **_COLOURS[tone])


def _without(report: Report, warned: Collection[str]) -> Report:
    fresh = [warning for warning in report.warnings if not any(map(printable(warning).endswith, warned))]
    return report.model_copy(update={"warnings": fresh})
