"""report.html: one file that needs no network. Jinja escapes all that users wrote."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from audit.errors import without_controls
from audit.findings import numbers, phrases, standing
from audit.findings.scorecard import most_urgent, scorecard_and_problems
from audit.probes.registry import probes
from audit.record.results import Audit, CheckResult, Report, SuiteInfo
from audit.record.row import Row
from audit.record.verdicts import WORDS
from audit.report import case_table, choosing, commands, coverage, figures, overview, wording
from audit.report.axes import Axis

_FOLDED_FROM, _LONGEST_SCORECARD = 24, 60


def _clean(value: Any) -> Any:
    return without_controls(value) if isinstance(value, str) and not isinstance(value, Markup) else value


@cache
def environment() -> Environment:
    made = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_clean,
        trim_blocks=True,
        lstrip_blocks=True,
        # A page is drawn once or twice in a process, so optimising its template costs more than it saves.
        optimized=False,
    )
    for module in (case_table, choosing, coverage, figures, numbers, overview, phrases, standing, wording):
        made.globals[module.__name__.rpartition(".")[2]] = module
    made.globals["Axis"] = Axis
    return made


@dataclass(frozen=True)
class Family:
    """The groups of one check, which share an axis. Beyond a screenful, the least urgent are folded away."""

    shown: list[CheckResult]
    folded: list[CheckResult]
    axis: Axis


def _families(checks: Sequence[CheckResult]) -> list[Family]:
    families = []
    for _, grouped in itertools.groupby(checks, key=lambda check: check.name):
        groups = list(grouped)
        groups = sorted(groups, key=standing.urgency) if len(groups) > _FOLDED_FROM else groups
        families.append(Family(groups[:_FOLDED_FROM], groups[_FOLDED_FROM:], figures.axis_for(groups)))
    return families


def _section(suite: SuiteInfo, report: Report, rows: Sequence[Row[Any]], prominent: set[str]) -> dict[str, Any]:
    checks = [check for check in report.checks if check.suite == suite.id]
    first = {check.name for check in checks if check.control or check.id in prominent}
    return {
        "info": suite,
        "tally": overview.tally(checks),
        "families": _families([check for check in checks if check.name in first]),
        "details": _families([check for check in checks if check.name not in first]),
        "grids": figures.heat_maps(suite, rows),
        "scatters": list(figures.scatters(suite, rows, checks)),
    }


def page(audit: Audit, in_sweep: bool = False, folder: str | None = None) -> str:
    """`folder` is where it will lie, for the commands that it gives."""
    report, rows, scorecard = audit.report, audit.rows_by_suite(), scorecard_and_problems(audit.report)
    prominent, verdicts = {check.id for check in scorecard}, {check.verdict.word for check in report.checks}
    methods = (probes()[suite.probe].explainer.method for suite in report.suites)
    return (
        environment()
        .get_template("report.html")
        .render(
            report=report,
            in_sweep=in_sweep,
            by_id={check.id: check for check in report.checks},
            scorecard=most_urgent(scorecard, _LONGEST_SCORECARD),
            not_on_scorecard=max(0, len(scorecard) - _LONGEST_SCORECARD),
            suites=[_section(suite, report, rows[suite.id], prominent) for suite in report.suites],
            rows={row.case.id: row for row in audit.rows},
            anchors={check.id: f"check-{at}" for at, check in enumerate(report.checks)},
            verdicts={word: meaning for word, meaning in WORDS.items() if word in verdicts},
            methods=[method for method in dict.fromkeys(methods) if method],
            step=commands.next_step(report, folder),
            mending=commands.mending(report),
            command=commands.repeat(report),
            cases=case_table.data(audit),
        )
    )
