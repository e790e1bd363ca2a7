"""One of the means that a check is made of. A plain check has one; `minus` and `spread` have several."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

import numpy as np

from audit.probes.protocol import Metric, Query
from audit.record.row import Row
from audit.stats.jackknife import Floats

# One model's rows, by the position of their cases in the suite.
Rows = Mapping[int, Row[Any]]
# Where twins are compared a family at a time, this many of a case's twins serve to vet it and to quote it.
_TWINS_AT_HAND = 50


@dataclass(frozen=True)
class Side:
    label: str
    cases: list[int]
    query: Query
    metric: Metric[Any]
    twins: Mapping[int, list[int]] = field(default_factory=dict)
    """Under `across`, the cases that each of `cases` is compared with. Cases share one list wherever they can, so that
    the work grows with their number and not with its square. A case in its own list is no twin of itself."""

    def families(self) -> Iterator[tuple[list[int], list[int]]]:
        """The cases that share a list of twins, with that list."""
        sharing: dict[int, list[int]] = {}
        for case in self.cases if self.twins else ():
            sharing.setdefault(id(self.twins[case]), []).append(case)
        return ((cases, self.twins[cases[0]]) for cases in sharing.values())

    @property
    def read(self) -> set[int]:
        """Its cases and their twins."""
        return set(self.cases).union(*(twins for _, twins in self.families()))

    def twins_at_hand(self, case: int) -> Iterator[int]:
        others = (twin for twin in self.twins.get(case, ()) if twin != case)
        return islice(others, _TWINS_AT_HAND if self.metric.of_family else None)

    def keeping(self, cases: Collection[int]) -> "Side":
        """A case stays while it has a twin left."""
        if not self.twins:
            return replace(self, cases=[case for case in self.cases if case in cases])
        twins: dict[int, list[int]] = {}
        for own, family in self.families():
            left = [twin for twin in family if twin in cases]
            twins |= {case: left for case in own if case in cases and left not in ([], [case])}
        return replace(self, cases=[case for case in self.cases if case in twins], twins=twins)

    def row(self, case: int, rows: Rows) -> Row[Any]:
        """As the metric reads it."""
        row = rows[case]
        if not self.twins:
            return row
        return Row(row.case, row.measurement, tuple(rows[twin] for twin in self.twins_at_hand(case)))

    def values(self, rows: Rows, use_margin: bool = False) -> Floats:
        per_row = self.metric.margin if use_margin and self.metric.margin else self.metric.value
        if not (of_family := self.metric.of_family):
            return np.array([per_row(self.row(case, rows), self.query) for case in self.cases], dtype=np.float64)
        values: dict[int, float] = {}
        for own, family in self.families():
            sums, members = of_family([rows[at] for at in own], [rows[at] for at in family], self.query), set(family)
            values |= {case: total / (len(family) - (case in members)) for case, total in zip(own, sums, strict=True)}
        return np.array([values[case] for case in self.cases], dtype=np.float64)
