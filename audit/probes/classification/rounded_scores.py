"""A probability that a service rounded to 0 or 1 has no log-odds, and is only known to be near there."""

import math
from collections.abc import Mapping, Sequence

from audit.probes.classification.rows import LabelRow
from audit.record.rounding import rounding_error
from audit.record.row import Row

Rows = Mapping[int, LabelRow]


def with_one_floor(runs: Sequence[Rows]) -> list[Rows]:
    """Each run's margins are read no more finely than the coarsest run allows."""
    least = max(map(_floor_of, runs))
    if not least:
        return list(runs)
    return [
        {at: Row(row.case, row.measurement.model_copy(update={"least": least})) for at, row in rows.items()}
        for rows in runs
    ]


def _floor_of(rows: Rows) -> float:
    probabilities = {math.exp(score) for row in rows.values() for score in row.measurement.scores.values()}
    error = rounding_error(probabilities)
    return error if any(min(one, 1 - one) < error for one in probabilities) else 0.0
