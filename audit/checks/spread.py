"""`spread`: the highest group's mean less the lowest's. Each group is a side."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar, Self

import numpy as np

from audit.checks.check import Check, Estimate, Rows, badness_of
from audit.checks.selection import CaseIndex, CheckMistake, WarnOfKey
from audit.record.definition import Better, CheckSpec
from audit.record.results import CheckKind, Unit
from audit.stats import intervals, jackknife
from audit.stats.jackknife import Floats
from audit.stats.seeds import Difference


class SpreadCheck(Check):
    kind: ClassVar[CheckKind] = "spread"

    @classmethod
    def require_sensible(cls, spec: CheckSpec, index: CaseIndex) -> None:
        index.require_unconfounded("spread", [spec.spread or ""])

    @classmethod
    def arranged(cls, groups: list[Self], warn: WarnOfKey) -> list[Self]:
        return [check._split(check.spec.spread or "", warn) for check in groups]

    def _split(self, key: str, warn: WarnOfKey) -> Self:
        groups = self.index.grouped("spread", self.sides[0].cases, [key], self.spec, warn)
        if len(groups) < 2:
            raise CheckMistake(f'"spread" needs two or more groups of "{key}".', "spread")
        sides = [
            self.side(value, cases, self.spec.where, self.chosen | {key: value}) for (value,), cases in groups.items()
        ]
        return replace(self, sides=sides)

    @property
    def n(self) -> int:
        return len({case for side in self.sides for case in side.cases})

    @property
    def natural_direction(self) -> Better:
        return "lower"

    @property
    def subject(self) -> str:
        return f"the spread of {super().subject} over {self.spec.spread}"

    def combined(self, values: list[Floats], unit: Unit) -> Estimate:
        design, stretches = self.design
        means = [jackknife.mean(own, design, stretch) for own, stretch in zip(values, stretches, strict=True)]
        spread = max(means, key=lambda mean: mean.value) - min(means, key=lambda mean: mean.value)
        return Estimate(spread, intervals.spread(means, unit == "rate"), means, values)

    def difference(self, before: Sequence[Estimate], after: Sequence[Estimate]) -> Difference:
        """The test is on the top and bottom groups of whichever model has the wider spread.

        Any ordered pair of groups could have been those two, so the p-value is multiplied by the number of pairs.
        With several baseline runs, each has its own top and bottom, and their variance pays for picking them.
        """
        if len(before) > 1:
            return super().difference(before, after)
        old, new = before[0], Estimate.mean_of(after)
        wider = [mean.value for mean in (new if new.value >= old.value else old).sides]
        top, bottom = int(np.argmax(wider)), int(np.argmin(wider))
        change = (new.sides[top] - new.sides[bottom]) - (old.sides[top] - old.sides[bottom])
        return Difference([old.value], [run.value for run in after], change, len(wider) * (len(wider) - 1))

    def badness(self, rows: Rows, estimate: Estimate) -> tuple[int, Floats]:
        """Cases are quoted from the group that fares worst."""
        means = [mean.value for mean in estimate.sides]
        worst = int(np.argmax(means) if self.metric.better == "lower" else np.argmin(means))
        return worst, badness_of(self.finest_values(worst, rows, estimate), self.metric.better)

    def chosen_instead(self, rows: Rows) -> Sequence[str | None]:
        return []
