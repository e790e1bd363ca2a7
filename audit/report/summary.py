"""summary.json and summary.html: several models side by side."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from audit.findings.numbers import Scale
from audit.findings.scorecard import Contender, best_first, contenders, most_urgent
from audit.record.results import FORMAT, CheckResult, Report, Status
from audit.report import choosing, overview
from audit.report.axes import Axis
from audit.report.figures import axis_for
from audit.report.html import environment

Entries = Sequence[tuple[str, Report]]
_KEYS = {"id", "metric", "outcome", "gate", "trusted", "value", "low", "high", "n", "min", "max"}
# The points of the folded plots are what makes the page large.
_MOST_ROWS, _MOST_POINTS = 60, 3000


def status(entries: Entries, errors: Sequence[str]) -> Status:
    found = {report.status for _, report in entries}
    return "error" if errors or not found or "error" in found else "failed" if "failed" in found else "passed"


def steps(entries: Entries) -> list[int] | None:
    """The training steps, if the models are checkpoints of one run."""
    matches = [
        re.fullmatch(r"(.*(?:checkpoint|step|epoch|ckpt)\D?)(\d+)/*", report.model.name) for _, report in entries
    ]
    found = [match for match in matches if match]
    if len(found) < len(entries) or len({match[1] for match in found}) != 1:
        return None
    return [int(match[2]) for match in found]


def data(entries: Entries, errors: Sequence[str]) -> str:
    keys = dict.fromkeys(_KEYS, True) | {"change": {"value", "low", "high", "verdict", "before"}}
    numbered, compared = steps(entries), {one.name: one for group in contenders(entries) for one in group}
    models = [
        {
            "name": report.model.name,
            "folder": slug,
            "step": numbered and numbered[at],
            "fingerprint": report.model.fingerprint,
            "kind": report.model.kind,
            "status": report.status,
            "beaten_by": compared[slug].beaten_by if compared[slug].is_comparable else None,
            "findings": [finding.text for finding in report.findings],
            "partial": report.partial,
            "errors": report.errors,
            "checks": [check.model_dump(mode="json", include=keys) for check in report.checks],
        }
        for at, (slug, report) in enumerate(entries)
    ]
    baseline = next((report.baseline.source for _, report in entries if report.baseline), None)
    summary = {
        "format": FORMAT,
        "status": status(entries, errors),
        "errors": list(errors),
        "baseline": baseline,
        "models": models,
    }
    return json.dumps(summary, indent=1, ensure_ascii=False) + "\n"


@dataclass(frozen=True)
class Series:
    """One check over the models of one kind."""

    check: CheckResult
    results: dict[str, CheckResult]
    points: list[tuple[int, str, CheckResult]]
    axis: Axis


def _series(check: CheckResult, results: dict[str, CheckResult], places: Mapping[str, int]) -> Series:
    points = [(places[name], name, one) for name, one in results.items() if one.value is not None]
    measured = [point for point in points if point[2].outcome != "unmeasurable"]
    return Series(check, results, sorted(measured, key=lambda point: point[0]), axis_for(list(results.values())))


def _section(group: Sequence[Contender]) -> dict[str, Any]:
    numbered = steps([(one.name, one.report) for one in group])
    places = dict(zip((one.name for one in group), numbered or range(1, len(group) + 1), strict=True))
    results: dict[str, dict[str, CheckResult]] = {}
    for one in group:
        for check in one.report.checks:
            results.setdefault(check.id, {})[one.name] = check
    first = most_urgent(choosing.rows_of(group), _MOST_ROWS)
    shown = {check.id for check in first}
    others = [check for check in choosing.rows_of(group, everything=True) if check.id not in shown]
    drawn = most_urgent(others, _MOST_POINTS // len(group))
    low, high = min(places.values()), max(places.values())
    return {
        "group": group,
        "ranked": best_first(group),
        "model": next((one.report.model for one in group if one.report.checks), None),
        "baseline": choosing.shared_baseline(group),
        "checks": [_series(check, results[check.id], places) for check in first],
        "others": [_series(check, results[check.id], places) for check in drawn],
        "left_out": len(others) - len(drawn),
        "over_steps": numbered is not None,
        "places": places,
        "axis": Axis(low, max(high, low + 1), 1, Scale("number")),
    }


def page(entries: Entries, errors: Sequence[str]) -> str:
    return (
        environment()
        .get_template("summary.html")
        .render(
            states=[report.status for _, report in entries],
            judged=next((report for _, report in entries if report.checks), None),
            still_missing=sum(bool(overview.still_wrong(report)) for _, report in entries),
            errors=errors,
            status=status(entries, errors),
            kinds=[_section(group) for group in contenders(entries)],
        )
    )
