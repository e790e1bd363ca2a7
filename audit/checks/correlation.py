"""`with`: Pearson's r between the mean value of each member of a set and a figure that is known for it."""

from collections import defaultdict
from statistics import fmean

import numpy as np

from audit.checks.check import Estimate, Rows
from audit.checks.selection import CaseIndex, CheckMistake
from audit.checks.statistic import StatisticCheck
from audit.errors import suggest
from audit.files.numbers import parse_number
from audit.record.definition import CheckSpec
from audit.record.results import Unit
from audit.stats import intervals
from audit.stats.correlation import pearson
from audit.stats.jackknife import Floats, codes_of
from audit.suite.filters import lookup
from audit.suite.sets import fields_of


class CorrelationCheck(StatisticCheck):
    @classmethod
    def require_sensible(cls, spec: CheckSpec, index: CaseIndex) -> None:
        super().require_sensible(spec, index)
        sets, (owner, _, field) = index.definition.sets, (spec.with_ or "").partition(".")
        if owner not in sets or not any(member.forms(field) for member in sets[owner].members.values()):
            dotted = [f"{name}.{field}" for name in sets for field in fields_of(sets[name].members.values())]
            raise CheckMistake(f'correlation needs "with: SET.FIELD". {suggest(spec.with_ or "", dotted)}', "with")

    @property
    def set_name(self) -> str:
        return (self.spec.with_ or "").partition(".")[0]

    def _members_and_figures(self) -> list[tuple[str, str]]:
        """For each case. Either is empty where the case lacks it."""
        cases, sets = (self.index.cases[case] for case in self.sides[0].cases), self.index.definition.sets
        return [(case.labels.get(self.set_name, ""), lookup(case, self.spec.with_ or "", sets) or "") for case in cases]

    def _known(self) -> Floats:
        return np.array([parse_number(figure) for _, figure in self._members_and_figures()])

    def require_answerable(self) -> None:
        figures, numbers = dict(self._members_and_figures()), set()
        for member, figure in figures.items():
            try:
                numbers.add(parse_number(figure))
            except ValueError as error:
                cause = f"{error}" if figure else 'it is missing. Fill it in, or leave the case out with "where"'
                message = f'{self.spec.with_} of "{member or "a template without it"}" cannot be correlated: {cause}.'
                raise CheckMistake(message, "with") from None
        if len(figures) < 3 or len(numbers) < 2:
            raise CheckMistake(f"a correlation needs three or more members whose {self.spec.with_} differs.", "with")

    @property
    def case_unit(self) -> Unit:
        return "share"

    @property
    def subject(self) -> str:
        return f"{super().subject} with {self.spec.with_}"

    @property
    def has_interval(self) -> bool:
        return self.set_name in self.sampled_sets or len({self.index.cases[case].template for case in self.cases}) > 1

    def combined(self, values: list[Floats], unit: Unit) -> Estimate:
        cases = [self.index.cases[case] for case in self.sides[0].cases]
        members = codes_of([case.labels[self.set_name] for case in cases])
        templates = codes_of([case.template for case in cases])
        r = pearson(values[0], self._known(), members, templates, self.set_name in self.sampled_sets)
        return Estimate(r, intervals.correlation(r), [r], values)

    def badness(self, rows: Rows, estimate: Estimate) -> tuple[int, Floats]:
        """The distance from the line of best fit."""
        values, known = estimate.values[0], self._known()
        return 0, np.abs(values - np.polyval(np.polyfit(known, values, 1), known))

    def points(self, rows: Rows) -> list[tuple[str, float, float]]:
        """Each member, its known figure and its mean value."""
        values: dict[tuple[str, str], list[float]] = defaultdict(list)
        for member, value in zip(self._members_and_figures(), self.sides[0].values(rows).tolist(), strict=True):
            values[member].append(value)
        return [(member, parse_number(figure), fmean(own)) for (member, figure), own in values.items()]
