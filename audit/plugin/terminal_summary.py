"""The audit's section of pytest's terminal summary, and of a GitHub job's."""

import os
import shutil
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from audit.errors import printable, shown
from audit.record.ownership import HTML, SUMMARY_HTML
from audit.record.results import Report
from audit.report import choosing, markdown, terminal
from audit.run.output import Output

_COLOURS = {"bad": {"red": True}, "warn": {"yellow": True}, "good": {"green": True}, "plain": {}}


def write(
    reporter: Any, output: Output, reports: Mapping[str, Report], errors: Sequence[str], suite_warnings_listed: bool
) -> None:
    verbose = reporter.config.getoption("verbose") > 0
    width = shutil.get_terminal_size().columns if reporter.isatty else None
    entries = [(slug, reports[name]) for name, slug in output.slugs.items() if name in reports]
    entries = [(slug, _without_suite_warnings(one) if suite_warnings_listed else one) for slug, one in entries]
    in_reports = {error for report in reports.values() for error in report.errors}
    lines: list[terminal.Line] = [(printable(f"error: {error}"), "bad") for error in errors if error not in in_reports]
    if len(entries) > 1:
        lines += choosing.sweep(entries, width, verbose)
        lines.append((printable(f"report: {shown(output.root / SUMMARY_HTML)}"), "plain"))
    elif entries:
        folder = output.root / entries[0][0]
        page = output.root / SUMMARY_HTML if output.sweep else folder / HTML
        lines += terminal.summary(entries[0][1], shown(folder), shown(page), verbose, width)
    reporter.section("bias audit")
    for text, tone in lines:
        reporter.write_line(text, **_COLOURS[tone])


def _without_suite_warnings(report: Report) -> Report:
    return report.model_copy(update={"warnings": [one.text for one in report.notices if one.code != "suite_file"]})


def append_to_github_summary(reports: list[Report]) -> None:
    """A convenience: the gate does not depend on it."""
    if target := os.environ.get("GITHUB_STEP_SUMMARY"):
        try:
            with Path(target).open("a", encoding="utf-8") as file:
                file.writelines(f"\n{markdown.page(report)}" for report in reports)
        except OSError as error:
            print(f"bias audit: cannot append to $GITHUB_STEP_SUMMARY: {error.strerror}.", file=sys.stderr)
