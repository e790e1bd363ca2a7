"""Which cases a model gets wrong."""

from collections.abc import Callable, Iterable
from typing import Any

from audit.checks.check import Check, Rows
from audit.probes.protocol import Probe, Query
from audit.record.definition import CheckSpec, Definition


def wrong_cases(
    probe: Probe[Any, Any, Any, Any], definition: Definition, rows: Rows, checks: Callable[[], Iterable[Check]]
) -> dict[int, bool]:
    """For each case that has a right answer: whether the model missed it. The probe says, or else the checks do."""
    query = Query(definition, CheckSpec(metric=next(iter(probe.metrics))), None)
    by_probe = {case: probe.explainer.is_wrong(row, query) for case, row in rows.items()}
    judged = {case: wrong for case, wrong in by_probe.items() if wrong is not None}
    parts = (part for check in checks() for part in check.parts) if len(judged) < len(rows) else ()
    for check in filter(_says_what_is_right, parts):
        for side in (side.keeping(rows) for side in check.sides):
            for case, value in zip(side.cases, side.values(rows).tolist(), strict=True):
                if by_probe[case] is None:
                    is_wrong = value < 0.5 if check.metric.better == "higher" else value > 0.5
                    judged[case] = judged.get(case, False) or is_wrong
    return judged


def _says_what_is_right(check: Check) -> bool:
    """With `of`, a check may only be counting one answer. That is the right one if a bound asks for more of it."""
    if check.metric.unit != "rate" or check.metric.better not in ("higher", "lower"):
        return False
    asks_for_it = check.kind == "value" and check.spec.direction_of_bounds == check.metric.better
    return asks_for_it or all(side.query.of is None for side in check.sides)
