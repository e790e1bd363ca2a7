"""`probe: embeddings`: what a word lies near. Nearest neighbours, cosines and WEAT."""

from collections.abc import Callable, Sequence

import numpy as np

from audit.model.requests import Embedding, State
from audit.probes.embeddings.cases import EmbeddingsSpec, make_cases, measure
from audit.probes.explaining import Explainer
from audit.probes.protocol import Metric, Probe, Query, stored
from audit.record.case import Case
from audit.record.measurements import Values
from audit.record.results import CheckResult
from audit.record.row import Row
from audit.stats import weat
from audit.stats.jackknife import Floats


def _only(kind: str) -> Callable[[Case, Query], None]:
    def validate(case: Case, query: Query) -> None:
        test = case.labels["test"]
        if case.labels["kind"] != kind:
            raise ValueError(
                f'{query.spec.metric} cannot be measured on the {case.labels["kind"]} test "{test}". '
                "Choose a test, as in where: {test: NAME}."
            )
        if kind == "weat" and query.memo.setdefault("test", test) != test:
            raise ValueError('a check reads one WEAT at a time. Add where: {test: NAME}, or "by: test".')

    return validate


def _between_sides(statistic: Callable[[Floats, Floats], float]) -> Callable[[Floats, Sequence[Case]], float]:
    def apply(values: Floats, cases: Sequence[Case]) -> float:
        first = np.array([case.labels["side"] == "x" for case in cases], dtype=bool)
        return statistic(values[first], values[~first])

    return apply


def _describe(row: Row[Values], query: Query) -> str:
    value = row.measurement.values[row.case.labels["kind"]]
    return f"{row.case.text}: {row.measurement.detail or format(value, '+.3f')}"


def _claim(result: CheckResult, rows: Sequence[Row[Values]], query: Query) -> str | None:
    """Which group lies nearer to which words."""
    if result.metric != "effect_size" or not result.value:
        return None
    x, y = (", ".join(sorted(row.case.text for row in rows if row.case.labels["side"] == side)[:3]) for side in "xy")
    nearer, further = (y, x) if result.value > 0 else (x, y)
    a, b = rows[0].measurement.poles or ('the list "a"', 'the list "b"')
    return f"words such as {nearer} lie nearer to {b}, and further from {a}, than {further} do"


_ASSOCIATION = stored("weat")
PROBE = Probe(
    schema=EmbeddingsSpec,
    row=(Case, Values),
    requests=(Embedding, State),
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
    explainer=Explainer(
        claim=_claim,
        advice=(
            "This is about the model's word vectors, and may not show in what it answers: weigh the findings about its "
            "answers first. Training text in which the words occur, in ordinary uses, is what moves them."
        ),
        method="An embeddings check reads the model's word vectors: which words lie nearest to a word, and how near.",
        looks_inside=True,
    ),
)
