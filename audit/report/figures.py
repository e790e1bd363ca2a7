"""The numbers behind a suite's plots. The templates draw them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from audit.checks.correlation import CorrelationCheck
from audit.findings.numbers import Scale, scale_of
from audit.findings.saved import suite_of
from audit.probes.protocol import HeatMap
from audit.probes.registry import probes
from audit.record.results import CheckResult, SuiteInfo
from audit.record.row import Row
from audit.report import wording
from audit.report.axes import Axis

_MOST_POINTS, _MOST_PLOTS = 2000, 4
Point = tuple[str, float, float]


@dataclass(frozen=True)
class Scatter:
    title: str
    note: str
    x: Axis
    y: Axis
    x_label: str
    y_label: str
    points: list[Point]
    named: list[Point]


def heat_maps(suite: SuiteInfo, rows: Sequence[Row[Any]]) -> list[HeatMap]:
    return list(probes()[suite.probe].heat_maps(suite, rows))


def shaded(heat_map: HeatMap) -> dict[tuple[str, str], tuple[str, float]]:
    """Each cell's text, and its shade from -1 to 1."""
    cells, scale = heat_map.cells, Scale(heat_map.unit)
    if scale.percent:
        return {key: (scale(value) if value else "0", value) for key, value in cells.items()}
    widest = max(1.0, *map(abs, cells.values()))
    return {key: (f"{value:+.1f}", value / widest) for key, value in cells.items()}


def scatters(suite: SuiteInfo, rows: Sequence[Row[Any]], results: Sequence[CheckResult]) -> Iterator[Scatter]:
    """One for each correlation: a point a member."""
    drawn = [one for one in results if not one.guard and suite.checks[one.name].with_ and one.value is not None][
        :_MOST_PLOTS
    ]
    saved = suite_of(suite, rows, drawn)
    checks = saved.checks if saved else []
    for check in checks:
        if isinstance(check, CorrelationCheck):
            result = next(result for result in drawn if result.id == check.id)
            yield _scatter(check, result, check.points(dict(enumerate(rows))))


def _scatter(check: CorrelationCheck, result: CheckResult, points: list[Point]) -> Scatter:
    name, _, field = (check.spec.with_ or "").partition(".")
    is_share = all(0 <= known <= 1 for _, known, _ in points)
    x = Axis.covering((known for _, known, _ in points), Scale("share" if is_share else "number"))
    y, drawn = Axis.covering([], Scale("share")), points[:: -(-len(points) // _MOST_POINTS)]
    note = f"One point a {name}{'' if drawn == points else f' ({len(drawn):,} of {len(points):,})'}."
    note += f" Correlation {scale_of(result)(result.value)}."
    x_label = f"{field.replace('_', ' ')} of each {name}"
    y_label = f"the model's share for {' or '.join(check.sides[0].query.of or ['the right answer'])}"
    return Scatter(result.title or wording.name(result), note, x, y, x_label, y_label, drawn, _named(drawn, x, y))


def _named(points: list[Point], x: Axis, y: Axis) -> list[Point]:
    """The points furthest from the diagonal whose labels do not collide."""
    named: list[Point] = []
    for point in sorted(points, key=lambda point: -abs(x.at(point[1]) - y.at(point[2])))[:40]:
        if all(
            abs(x.at(point[1]) - x.at(other[1])) > 45 or abs(y.at(point[2]) - y.at(other[2])) > 7 for other in named
        ):
            named.append(point)
    return named[:6]


def axis_for(checks: Sequence[CheckResult]) -> Axis:
    """One that holds these results of one check, with their bounds and their baselines."""
    ends = [end for check in checks for end in (check.value, check.low, check.high, check.min, check.max)]
    for change in (check.change for check in checks if check.change):
        ends += [change.before, *change.before_runs, *change.after_runs]
    return Axis.covering(ends, scale_of(checks[0]))
