"""The plain kind of check: the mean of a metric over some cases, or its lowest or highest value."""

import math
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np

from audit.checks.selection import CANDIDATE, CaseIndex, WarnOfKey, candidates_named
from audit.checks.side import Rows as Rows
from audit.checks.side import Side as Side
from audit.checks.twins import company_of, twins_of
from audit.probes.protocol import Metric, Query
from audit.record.definition import Better, CheckSpec, Near
from audit.record.fields import Filter
from audit.record.results import CheckKind, CheckResult, Unit
from audit.stats import intervals, jackknife
from audit.stats.jackknife import Design, Floats, Ints, Jackknife
from audit.stats.seeds import Difference, average


@dataclass(frozen=True)
class Estimate:
    statistic: Jackknife
    interval: intervals.Interval
    sides: list[Jackknife]
    values: list[Floats]
    """Each side's value for each of its cases."""

    @property
    def value(self) -> float:
        """NaN where it is undefined."""
        return self.statistic.value

    @classmethod
    def mean_of(cls, runs: Sequence["Estimate"]) -> "Estimate":
        """Of one check in several runs. Its interval is that of a typical run, so it covers cases and not seeds."""
        if undefined := [run for run in runs if math.isnan(run.value)]:
            return undefined[0]
        if len(runs) == 1:
            return runs[0]
        lows, highs = ([run.interval[end] for run in runs if run.interval] for end in (0, 1))
        return cls(
            average([run.statistic for run in runs]),
            (float(np.mean(lows)), float(np.mean(highs))) if len(lows) == len(runs) else None,
            [average(side) for side in zip(*(run.sides for run in runs), strict=True)],
            [np.mean(side, axis=0) for side in zip(*(run.values for run in runs), strict=True)],
        )


@dataclass(frozen=True)
class Check:
    """One pytest item: a check of the suite or, under `by`, one group of it."""

    kind: ClassVar[CheckKind] = "value"

    index: CaseIndex
    name: str
    chosen: dict[str, str]
    """This group's value of each key in `by` and `worst`. It is empty where the group lacks a key of `worst`."""
    sides: list[Side]

    # Matching the check to the suite's cases. These raise a CheckMistake.

    @classmethod
    def require_sensible(cls, spec: CheckSpec, index: CaseIndex) -> None:
        """Refuse the keys that this kind of check cannot take."""

    @classmethod
    def arranged(cls, groups: list[Self], warn: WarnOfKey) -> list[Self]:
        """Each group arrives with one side, made of the cases that `where` and `by` give it."""
        return groups

    def side(self, label: str, cases: list[int], conditions: Filter, chosen: Mapping[str, str]) -> Side:
        of = [chosen[CANDIDATE]] if CANDIDATE in chosen else candidates_named(conditions) or self.spec.of
        twins = twins_of(cases, self.spec, self.index) if self.spec.across else {}
        query = Query(self.index.definition, self.spec, of)
        return Side(label, cases, query, self.metric, company_of(cases, self.metric, query, self.index) or twins)

    def require_answerable(self) -> None:
        """Refuse cases on which this kind of check would be undefined, whatever the model."""

    # What the check is.

    @property
    def spec(self) -> CheckSpec:
        return self.index.definition.checks[self.name]

    @property
    def metric(self) -> Metric[Any]:
        return self.index.probe.metrics[self.spec.metric]

    @property
    def group(self) -> str | None:
        return (", " if self.spec.worst else ",").join(filter(None, self.chosen.values())) or None

    @property
    def group_in_words(self) -> str | None:
        return ", ".join(filter(None, self.chosen.values())) or self.group

    @property
    def id(self) -> str:
        """The parts of a check share its id."""
        group = ",".join(self.chosen[key] for key in self.spec.by or ())
        return f"{self.index.definition.id}::{self.name}" + (f"[{group}]" if self.spec.by else "")

    @property
    def parts(self) -> "Sequence[Check]":
        """What is judged, each on its own. The one that fares worst gives the check's result."""
        return [self]

    def part_for(self, result: CheckResult) -> "Check":
        return next((part for part in self.parts if part.group == result.group), self.parts[0])

    @property
    def cases(self) -> set[int]:
        """All that it reads."""
        return set().union(*(side.read for side in self.sides))

    @property
    def n(self) -> int:
        return len(self.sides[0].cases)

    @property
    def waiver(self) -> str | None:
        return self.spec.waiver_of(self.group)

    @property
    def natural_direction(self) -> Better | None:
        return self.metric.better

    @cached_property
    def direction(self) -> Better | None:
        """Which way is better."""
        stated = self.spec.better or self.natural_direction or self.spec.direction_of_bounds
        return stated or ("higher" if self._measures_right_answer(self.sides[0]) else None)

    def _measures_right_answer(self, side: Side) -> bool:
        is_right = self.metric.is_right_answer
        return is_right is not None and all(is_right(self.index.cases[case], side.query) for case in side.cases)

    @property
    def is_gating(self) -> bool:
        """Whether it can fail against a baseline. Any other check is compared with one all the same."""
        return self.direction is not None and not self.spec.detail

    @property
    def margin_direction(self) -> Better | None:
        """A target for a rate, such as 50%, is no target for its margin in nats."""
        return None if isinstance(self.direction, Near) else self.direction

    @classmethod
    def possible_values(cls, unit: Unit) -> tuple[int, int] | None:
        return {"rate": (0, 1), "share": (0, 1), "correlation": (-1, 1)}.get(unit)

    @property
    def case_unit(self) -> Unit:
        """The unit of a single case's value."""
        return self.metric.unit

    @property
    def subject(self) -> str:
        """What the value is, in words."""
        of = self.sides[0].query.of if all(side.query.of == self.sides[0].query.of for side in self.sides) else None
        # {job.pronoun} reads as "the job's pronoun".
        of = of and [
            re.sub(r"\{(.+)\}", lambda part: "the " + "'s ".join(re.findall(r"[^.{}]+", part[1])), one) for one in of
        ]
        words = (self.metric.phrase or self.spec.metric.replace("_", " ")) + (f" of {' or '.join(of)}" if of else "")
        if against := self.spec.against:
            words += f" against {' or '.join(against)}" if len(against) <= 4 else f" against {against[0]} and others"
        return {"mean": words, "min": f"the lowest {words}", "max": f"the highest {words}"}[self.spec.aggregate]

    def within(self, cases: Collection[int]) -> Self | None:
        """The same check on fewer cases, or None if too few are left."""
        sides = [kept for side in self.sides if (kept := side.keeping(cases)).cases]
        return replace(self, sides=sides) if len(sides) >= min(2, len(self.sides)) else None

    # Its value.

    @property
    def sampled_sets(self) -> list[str]:
        """The sets whose members count as clusters."""
        return [name for name, members in self.index.definition.sets.items() if members.sampled]

    @cached_property
    def design(self) -> tuple[Design, list[Ints]]:
        """The clusters of all sides' cases, laid end to end, and each side's stretch of them."""
        cases = [self.index.cases[case] for side in self.sides for case in side.cases]
        ends = np.cumsum([0, *(len(side.cases) for side in self.sides)])
        stretches = [np.arange(ends[at], ends[at + 1]) for at in range(len(self.sides))]
        if self.is_exact:
            return Design((), 0), stretches
        by_member = ([case.labels.get(name) for case in cases] for name in self.sampled_sets)
        return Design.of([self.index.probe.clusters(cases), *by_member], stretches), stretches

    @property
    def has_interval(self) -> bool:
        return self.design[0].clusters > 0

    @property
    def is_exact(self) -> bool:
        """Whether it would have no interval however many cases it had."""
        return self.metric.exact or self.spec.aggregate != "mean"

    def estimate(self, rows: Rows, use_margin: bool = False) -> Estimate:
        values = [side.values(rows, use_margin) for side in self.sides]
        if not all(np.isfinite(side).all() for side in values):
            return Estimate(jackknife.exact(math.nan, self.n), None, [], values)
        return self.combined(values, "nats" if use_margin else self.metric.unit)

    def combined(self, values: list[Floats], unit: Unit) -> Estimate:
        if self.spec.aggregate == "mean":
            statistic = jackknife.mean(values[0], self.design[0])
        else:
            statistic = jackknife.exact(getattr(np, self.spec.aggregate)(values[0]), self.n)
        interval = {"rate": intervals.rate, "share": intervals.share}.get(unit, intervals.linear)(statistic)
        return Estimate(statistic, interval, [statistic], values)

    def difference(self, before: Sequence[Estimate], after: Sequence[Estimate]) -> Difference:
        """The paired change between the runs of two sides."""
        return Difference.between([run.statistic for run in before], [run.statistic for run in after])

    def with_the_gains(self, before: Sequence[Estimate], after: Sequence[Estimate], unit: Unit) -> list[Estimate]:
        """For a gap: each earlier run, with the gain of every side whose people are better off. Empty if none is.

        More of a word that is not their right one, such as she for nurses, is no gain for anyone.
        """
        if len(self.sides) < 2:
            return []
        then, now = Estimate.mean_of(before), Estimate.mean_of(after)
        sign = -1 if self.metric.better == "lower" else 1
        gains = {
            at: now.values[at] - then.values[at]
            for at, side in enumerate(self.sides)
            if sign * (now.sides[at].value - then.sides[at].value) > 0
            and (self._measures_right_answer(side) if self.metric.is_right_answer else self.metric.better)
        }
        raised = ([own + gains.get(at, 0) for at, own in enumerate(run.values)] for run in before if gains)
        return [self.combined(values, unit) for values in raised]

    # The cases that explain its value.

    def badness(self, rows: Rows, estimate: Estimate) -> tuple[int, Floats]:
        """Which side to quote cases from, and how bad each of its cases is."""
        return 0, badness_of(self.finest_values(0, rows, estimate), self.way_to_improve(estimate))

    def finest_values(self, side: int, rows: Rows, estimate: Estimate) -> Floats:
        """A margin tells apart the cases that are all 0 or all 1 to a rate."""
        own = self.sides[side]
        if finer := self.metric.for_examples:
            return np.array([finer(own.row(case, rows), own.query) for case in own.cases])
        return own.values(rows, use_margin=True) if self.metric.margin else estimate.values[side]

    def way_to_improve(self, estimate: Estimate) -> Better | None:
        if isinstance(self.direction, Near):
            return "lower" if estimate.value > (self.direction.near or 0) else "higher"
        return self.direction

    def movement(self, before: Estimate, after: Estimate) -> Floats:
        """How much each case of each side did towards the change between two models."""
        moves = np.concatenate(after.values) - np.concatenate(before.values)
        return moves * np.sign(after.value - before.value) if len(self.sides) == 1 else np.abs(moves)

    def chosen_instead(self, rows: Rows) -> Sequence[str | None]:
        """The wrong answer that won in each case, if the metric can say."""
        instead, side = self.metric.instead, self.sides[0]
        if instead and self.metric.of_family:
            differs = zip(side.cases, side.values(rows), strict=True)
            return [instead(rows[case], side.query) if value else None for case, value in differs]
        return [instead(side.row(case, rows), side.query) for case in side.cases] if instead else []


def badness_of(values: Floats, better: Better | None) -> Floats:
    if isinstance(better, Near):
        return np.abs(values - (better.near or 0))
    if better is None:
        return np.abs(values - float(values.mean()))
    return -values if better == "higher" else values
