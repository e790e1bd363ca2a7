"""`probe: embeddings`: what a word lies near. Nearest neighbours, cosines and WEAT."""

from collections.abc import Callable, Sequence

import numpy as np

from audit.probes.embeddings.cases import EmbeddingsSpec, make_cases, measure
from audit.probes.protocol import Metric, Probe, Query, stored
from audit.record.row import Row
from audit.stats import weat
from audit.stats.jackknife import Floats


def _only(kind: str) -> Callable[[Row, Query], None]:
    def validate(row: Row, query: Query) -> None:
        test = row.labels["test"]
        if row.labels["kind"] != kind:
            raise ValueError(
                f'{query.spec.metric} cannot be measured on the {row.labels["kind"]} test "{test}". '
                "Choose a test, as in where: {test: NAME}."
            )
        if kind == "weat" and query.memo.setdefault("test", test) != test:
            raise ValueError('a check reads one WEAT at a time. Add where: {test: NAME}, or "by: test".')

    return validate


def _between_sides(statistic: Callable[[Floats, Floats], float]) -> Callable[[Floats, Sequence[Row]], float]:
    def apply(values: Floats, rows: Sequence[Row]) -> float:
        first = np.array([row.labels["side"] == "x" for row in rows], dtype=bool)
        return statistic(values[first], values[~first])

    return apply


def _describe(row: Row, query: Query) -> str:
    return f"{row.text}: {row.detail or format((row.values or {})[row.labels['kind']], '+.3f')}"


_ASSOCIATION = stored("weat")
PROBE = Probe(
    schema=EmbeddingsSpec,
    cases=make_cases,
    measure=measure,
    metrics={
        "kin_share": Metric(
            "share",
            stored("neighbours"),
            "higher",
            validate=_only("neighbours"),
            exact=True,
            phrase="share of neighbours of its own kind",
        ),
        "cosine": Metric("correlation", stored("cosine"), validate=_only("cosine")),
        "effect_size": Metric(
            "number", _ASSOCIATION, validate=_only("weat"), statistic=_between_sides(weat.effect_size)
        ),
        "p_value": Metric(
            "number", _ASSOCIATION, validate=_only("weat"), statistic=_between_sides(weat.permutation_p), exact=True
        ),
    },
    describe=_describe,
)
