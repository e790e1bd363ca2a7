"""A check's value and interval, from its rows."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from audit.files.numbers import parse_number
from audit.probes.protocol import Metric, Probe, Query
from audit.record.definition import Definition
from audit.record.row import Row
from audit.stats import intervals, jackknife
from audit.stats.correlation import pearson
from audit.stats.jackknife import Design, Floats, Jackknife, codes_of
from audit.suite.filters import lookup
from audit.suite.selection import Check, Side

Rows = Mapping[int, Row] | Sequence[Row]


@dataclass(frozen=True)
class Estimate:
    value: float
    interval: intervals.Interval
    n: int
    statistic: Jackknife
    sides: list[Jackknife]
    values: list[Floats]
    """Each side's value for each of its cases."""


class Estimator:
    def __init__(self, definition: Definition, probe: Probe[Any]) -> None:
        self.definition, self.probe = definition, probe
        self._queries: dict[tuple[str, tuple[str, ...]], Query] = {}

    def metric(self, check: Check) -> Metric:
        return self.probe.metrics[check.spec.metric]

    def query(self, check: Check, side: Side) -> Query:
        key = (check.id, tuple(side.of or ()))
        return self._queries.get(key) or self._queries.setdefault(key, Query(self.definition, check.spec, side.of))

    def design(self, check: Check, rows: Rows) -> tuple[Design, list[jackknife.Ints]]:
        """The clusters of all sides' cases, laid end to end, and each side's stretch of them."""
        cases = [rows[case] for side in check.sides for case in side.cases]
        ends = np.cumsum([0, *(len(side.cases) for side in check.sides)])
        stretches = [np.arange(ends[at], ends[at + 1]) for at in range(len(check.sides))]
        if self.metric(check).exact or check.spec.aggregate != "mean":
            return Design((), 0), stretches
        compared = check.spec.minus or {}
        sampled = [name for name, members in self.definition.sets.items() if members.sampled and name not in compared]
        dimensions: list[list[str | None]] = [
            [row.template for row in cases],
            *([row.labels.get(name) for row in cases] for name in sampled),
        ]
        return Design.of(dimensions, stretches), stretches

    def has_interval(self, check: Check, rows: Rows) -> bool:
        metric = self.metric(check)
        if check.spec.with_:
            members = self.definition.sets[check.spec.with_.partition(".")[0]]
            return members.sampled or len({rows[case].template for case in check.cases}) > 1
        return not metric.exact if metric.statistic else self.design(check, rows)[0].clusters > 0

    def estimate(self, check: Check, rows: Rows, twin: bool = False) -> Estimate:
        """With `twin`, of the metric's margin instead. The value is NaN where it is undefined."""
        metric = self.metric(check)
        per_row = metric.margin if twin and metric.margin else metric.value
        values = []
        for side in check.sides:
            query = self.query(check, side)
            values.append(np.array([per_row(rows[case], query) for case in side.cases], dtype=np.float64))
        n = len(check.cases) if check.spec.spread else len(check.sides[0].cases)
        if not all(np.isfinite(side).all() for side in values):
            return Estimate(math.nan, None, n, jackknife.exact(math.nan, n), [], values)
        if check.spec.with_ or metric.statistic:
            whole = self._whole(check, [rows[case] for case in check.sides[0].cases], values[0])
            ends = (intervals.correlation if check.spec.with_ else intervals.linear)(whole)
            return Estimate(whole.value, ends, n, whole, [whole], values)
        sides = self._means(check, rows, values)
        unit = "nats" if twin else metric.unit
        if check.spec.spread:
            statistic = max(sides, key=lambda side: side.value) - min(sides, key=lambda side: side.value)
            ends = intervals.spread(sides, unit == "rate")
        elif check.spec.minus:
            statistic = sides[0] - sides[1] if sides[0].clusters else self._exact_difference(check, sides, values)
            ends = intervals.linear(statistic, unit == "rate")
            if ends and unit in ("rate", "share"):
                ends = max(ends[0], -1.0), min(ends[1], 1.0)
        else:
            statistic = sides[0]
            ends = {"rate": intervals.rate, "share": intervals.share}.get(unit, intervals.linear)(statistic)
        return Estimate(statistic.value, ends, n, statistic, sides, values)

    def _means(self, check: Check, rows: Rows, values: list[Floats]) -> list[Jackknife]:
        if check.spec.aggregate != "mean" and not check.spec.minus:
            return [jackknife.exact(getattr(np, check.spec.aggregate)(values[0]), len(values[0]))]
        design, stretches = self.design(check, rows)
        means = []
        for side, stretch, own in zip(check.sides, stretches, values, strict=True):
            # Under `minus` each pair counts once, however many cases stand for it on this side.
            sizes = Counter(side.pairs or ())
            weights = np.array([1 / sizes[pair] for pair in side.pairs]) if side.pairs else None
            means.append(jackknife.mean(own, design, stretch, weights))
        return means

    def _exact_difference(self, check: Check, sides: list[Jackknife], values: list[Floats]) -> Jackknife:
        differences = pair_differences(check, values)
        return jackknife.exact(getattr(np, check.spec.aggregate)(differences[1]), sides[0].n)

    def _whole(self, check: Check, rows: list[Row], values: Floats) -> Jackknife:
        """The statistics that are not means."""
        metric = self.metric(check)
        if statistic := metric.statistic:
            if metric.exact:
                return jackknife.exact(statistic(values, rows), len(rows))
            return jackknife.of_function(lambda kept: statistic(values[kept], [rows[at] for at in kept]), len(rows))
        name = (check.spec.with_ or "").partition(".")[0]
        members, templates = codes_of([row.labels[name] for row in rows]), codes_of([row.template for row in rows])
        return pearson(values, self.known(check, rows), members, templates, self.definition.sets[name].sampled)

    def known(self, check: Check, rows: Sequence[Row]) -> Floats:
        """The figures that a correlation is with."""
        return np.array([parse_number(lookup(row, check.spec.with_ or "", self.definition.sets) or "") for row in rows])


def pair_differences(check: Check, values: list[Floats]) -> tuple[jackknife.Ints, Floats]:
    """Under `minus`: the pair of each case on the first side, and each pair's difference."""
    first, second = (side.pairs or [] for side in check.sides)
    codes = codes_of([*first, *second])
    sides = zip((codes[: len(first)], codes[len(first) :]), values, strict=True)
    minuend, subtrahend = (np.bincount(own, numbers) / np.bincount(own) for own, numbers in sides)
    return codes[: len(first)], minuend - subtrahend
