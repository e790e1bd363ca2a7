"""`minus`: the gap between the cases of `where` and their partners under another filter."""

from collections import Counter
from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

import numpy as np

from audit.checks.check import Check, Estimate, Rows, Side, badness_of
from audit.checks.selection import CheckMistake, WarnOfKey
from audit.checks.twins import with_a_value
from audit.record.definition import Better, Near
from audit.record.fields import Filter
from audit.record.results import CheckKind, Unit
from audit.stats import intervals, jackknife
from audit.stats.jackknife import Floats, Ints, codes_of
from audit.suite.filters import describe


@dataclass(frozen=True)
class MinusCheck(Check):
    kind: ClassVar[CheckKind] = "minus"

    pair_of: dict[int, Hashable] = field(default_factory=dict)
    """Cases with the same value here are partners. Every case has one or more on the other side."""
    shares_templates: bool = True
    """If not, each side's templates are a sample of their own, and the gap is between two independent means."""

    @property
    def replaced(self) -> Filter:
        return self.spec.minus or {}

    @classmethod
    def arranged(cls, groups: list[Self], warn: WarnOfKey) -> list[Self]:
        index, spec, replaced = groups[0].index, groups[0].spec, groups[0].replaced
        shared_keys, conditions = [key for key in groups[0].chosen if key not in replaced], spec.where | replaced
        subtracted = with_a_value(index.filtered("minus", conditions), spec, index)
        others = index.grouped("minus", subtracted, shared_keys, spec, warn)
        checks = []
        for check in groups:
            shared = {key: check.chosen[key] for key in shared_keys}
            if not (cases := others.get(tuple(shared.values()))):
                raise CheckMistake(f'"minus" leaves no case to subtract from {check.id}. Loosen it.', "minus")
            first = replace(check.sides[0], label=check._label(spec.where, check.chosen))
            second = check.side(check._label(conditions, shared), cases, conditions, shared)
            checks.append(check._paired([first, second], warn))
        return checks

    def _label(self, conditions: Filter, chosen: Mapping[str, str]) -> str:
        words = {key: describe(condition) for key, condition in conditions.items()} | dict(filter(all, chosen.items()))
        return "; ".join(words.get(key, "all") for key in self.replaced)

    def _paired(self, sides: list[Side], warn: WarnOfKey) -> Self:
        """Pair on template and members where the sides share them, and on as much as they do share otherwise."""
        sets, column = self.index.definition.sets, self.index.column
        replaced_sets = {key.partition(".")[0] for key in self.replaced}
        on_both_sides = [
            name
            for name, members in sets.items()
            if name not in replaced_sets
            and not members.differs_from
            and all(any(column(name)[case] for case in side.cases) for side in sides)
        ]
        never_dealt = [name for name in on_both_sides if not sets[name].per_template]
        for keys in (["template", *on_both_sides], ["template"], never_dealt, []):
            columns = [column(key) for key in keys]
            pair_of: dict[int, Hashable] = {
                case: tuple(values[case] for values in columns) for side in sides for case in side.cases
            }
            if (paired := _with_partners(sides, pair_of))[0].cases:
                break
        if lone := sum(len(side.cases) for side in sides) - sum(len(side.cases) for side in paired):
            warn(f"{lone} cases of {self.id} have no partner on the other side, and are left out.", "minus")
        return replace(self, sides=paired, pair_of=pair_of, shares_templates="template" in keys)

    def within(self, cases: Collection[int]) -> Self | None:
        sides = _with_partners([side.keeping(cases) for side in self.sides], self.pair_of)
        return replace(self, sides=sides) if sides[0].cases else None

    @property
    def natural_direction(self) -> Better:
        return Near(near=0)

    @property
    def margin_direction(self) -> Better | None:
        """A gap of zero is a target in any unit."""
        return self.direction if self.direction == Near(near=0) else super().margin_direction

    @classmethod
    def possible_values(cls, unit: Unit) -> tuple[int, int] | None:
        return super().possible_values(unit) and (-1, 1)

    @property
    def subject(self) -> str:
        return f"the gap in {super().subject} ({self.sides[0].label} minus {self.sides[1].label})"

    @property
    def sampled_sets(self) -> list[str]:
        return [name for name in super().sampled_sets if name not in self.replaced]

    def combined(self, values: list[Floats], unit: Unit) -> Estimate:
        design, stretches = self.design
        means = []
        for side, stretch, own in zip(self.sides, stretches, values, strict=True):
            # Each pair counts once, however many cases stand for it on this side.
            sizes = Counter(self.pair_of[case] for case in side.cases)
            weights = np.array([1 / sizes[self.pair_of[case]] for case in side.cases])
            means.append(jackknife.mean(own, design, stretch, weights))
        if not self.shares_templates:
            # The few pairs, or the one, say nothing of how many cases there are.
            means = [replace(mean, n=len(own)) for mean, own in zip(means, values, strict=True)]
        if design.clusters:
            gap = means[0] - means[1]
        else:
            gap = jackknife.exact(getattr(np, self.spec.aggregate)(self._gaps(values)[1]), means[0].n)
        is_unpaired_rate = unit == "rate" and not self.shares_templates
        ends = intervals.unpaired_gap(*means) if is_unpaired_rate else intervals.linear(gap, unit == "rate")
        if ends and unit in ("rate", "share"):
            ends = max(ends[0], -1.0), min(ends[1], 1.0)
        return Estimate(gap, ends, means, values)

    def _gaps(self, values: list[Floats]) -> tuple[Ints, Floats]:
        """The pair of each case on the first side, and each pair's gap."""
        pairs = codes_of([self.pair_of[case] for side in self.sides for case in side.cases])
        sides = zip((pairs[: self.n], pairs[self.n :]), values, strict=True)
        first, second = (np.bincount(own, numbers) / np.bincount(own) for own, numbers in sides)
        return pairs[: self.n], first - second

    def badness(self, rows: Rows, estimate: Estimate) -> tuple[int, Floats]:
        if self.metric.for_examples or self.metric.margin:
            return 0, badness_of(self.finest_values(0, rows, estimate), self.metric.better)
        values, (pairs, gaps) = estimate.values[0], self._gaps(estimate.values)
        # Each case against its partners' mean: a pair may hold many cases, and not all of them show the gap.
        partners = np.bincount(pairs, values) / np.bincount(pairs) - gaps
        return 0, badness_of(values - partners[pairs], self.way_to_improve(estimate))


def _with_partners(sides: list[Side], pair_of: Mapping[int, Hashable]) -> list[Side]:
    shared = set.intersection(*({pair_of[case] for case in side.cases} for side in sides))
    return [replace(side, cases=[case for case in side.cases if pair_of[case] in shared]) for side in sides]
