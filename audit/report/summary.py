"""summary.json and summary.html: several models side by side."""

import json
import re
from collections.abc import Sequence

from audit.record.results import FORMAT, CheckResult, Report, Status
from audit.report import wording
from audit.report.axes import Axis
from audit.report.html import environment
from audit.report.numbers import Scale, scale_of

JSON, HTML = "summary.json", "summary.html"
Entries = Sequence[tuple[str, Report]]
_KEYS = {"id", "metric", "outcome", "gate", "trusted", "value", "low", "high", "n", "min", "max"}
_MOST_PLOTS = 300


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
    keys = dict.fromkeys(_KEYS, True) | {"change": {"value", "low", "high", "verdict"}}
    numbered = steps(entries)
    models = [
        {
            "name": report.model.name,
            "folder": slug,
            "step": numbered and numbered[at],
            "fingerprint": report.model.fingerprint,
            "status": report.status,
            "partial": report.partial,
            "errors": report.errors,
            "checks": [check.model_dump(mode="json", include=keys) for check in report.checks],
        }
        for at, (slug, report) in enumerate(entries)
    ]
    summary = {"format": FORMAT, "status": status(entries, errors), "errors": list(errors), "models": models}
    return json.dumps(summary, indent=1, ensure_ascii=False) + "\n"


def page(entries: Entries, errors: Sequence[str]) -> str:
    numbered = steps(entries)
    places = numbered or list(range(1, len(entries) + 1))
    series: dict[str, list[tuple[int, str, CheckResult]]] = {}
    for place, (slug, report) in sorted(zip(places, entries, strict=True), key=lambda pair: pair[0]):
        for check in report.checks:
            if check.value is not None:
                series.setdefault(check.id, []).append((place, slug, check))
    kept = set(sorted(series, key=lambda key: min(wording.urgency(check) for *_, check in series[key]))[:_MOST_PLOTS])
    suites: dict[str, list[tuple[CheckResult, list[tuple[int, str, CheckResult]], Axis]]] = {}
    for points in (points for key, points in series.items() if key in kept):
        ends = (end for *_, check in points for end in (check.value, check.low, check.high, check.min, check.max))
        first = points[0][2]
        suites.setdefault(first.suite, []).append((first, points, Axis.covering(ends, scale_of(first))))
    low, high = min(places, default=0), max(places, default=1)
    return (
        environment()
        .get_template("summary.html")
        .render(
            entries=entries,
            errors=errors,
            status=status(entries, errors),
            suites=suites,
            left_out=len(series) - len(kept),
            over_steps=numbered is not None,
            places=places,
            x=Axis(low, max(high, low + 1), 1, Scale("number")),
        )
    )
