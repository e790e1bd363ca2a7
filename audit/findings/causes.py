"""Why checks got worse: take the model's new lean out of its scores, and see how much of each fall is left."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from audit.checks.check import Check, Rows
from audit.checks.selection import CaseIndex
from audit.findings import standing
from audit.gate.rules import SLACK
from audit.probes.explaining import Diagnosis
from audit.probes.protocol import Query
from audit.record.definition import CheckSpec
from audit.record.findings import Cause
from audit.record.results import CheckResult
from audit.record.row import Row

# A lean is the cause of a move if no more than this part of the move is left without it.
_MOST_LEFT = 0.5
_MOST_TWINS = 20


def causes_of(moved: Sequence[tuple[Check, CheckResult]], before: Rows, after: Rows) -> dict[str, Cause]:
    """The checks are of one suite, and read only cases that both sides have."""
    if not moved or (diagnose := (index := moved[0][0].index).probe.explainer.diagnose) is None:
        return {}
    twins = _twins(index, [case for case in after if case in before])
    query = Query(index.definition, CheckSpec(metric=moved[0][0].spec.metric), None)
    diagnosis: Diagnosis[Any] = diagnose(_with_twins(before, twins), _with_twins(after, twins), query)
    without_lean = {case: diagnosis.without_lean(after[case]) for case in twins}
    causes = {}
    for check, result in moved:
        move = standing.deciding_move(result)
        use_margin = move is not result.change
        old, new, undone = (check.estimate(rows, use_margin).value for rows in (before, after, without_lean))
        # With several seeds these are the first runs, which say nothing of a move that they did not share in.
        if move is None or (new - old) * (move.value or 0) <= 0:
            continue
        is_lean = abs(new - old) > SLACK and (undone - old) / (new - old) <= _MOST_LEFT
        # A gap between groups that is left without the lean is a matter of those groups, not of following sentences.
        if is_lean or (check.kind == "value" and not result.guard and standing.needs_attention(result)):
            side = check.sides[0]
            if cause := diagnosis.cause(side.cases, side.query, is_lean):
                causes[check.id] = cause
    return causes


def _twins(index: CaseIndex, cases: list[int]) -> dict[int, list[int]]:
    """For each case, those that differ from it in one member of a fixed set, and in their right answer."""
    twins: dict[int, list[int]] = {case: [] for case in cases}
    for name in (name for name, members in index.definition.sets.items() if not members.sampled):
        families = index.twin_families(name)
        found: dict[tuple[object, ...], list[int]] = {}
        for case in (case for case in cases if case in families):
            family, expected = families[case], index.cases[case].expected
            if (key := (family[0], *expected)) not in found:
                others = (other for other in family if other in twins and index.cases[other].expected != expected)
                found[key] = list(islice(others, _MOST_TWINS))
            twins[case] += found[key]
    return twins


def _with_twins(rows: Rows, twins: dict[int, list[int]]) -> dict[int, Row[Any]]:
    return {case: replace(rows[case], twins=tuple(rows[twin] for twin in own)) for case, own in twins.items()}
