"""Whether a check's fall lies in one register, form or group of its cases, and leaves the others as they were."""

from collections.abc import Iterator
from statistics import fmean

from audit.checks.check import Check, Rows
from audit.findings.numbers import Scale
from audit.findings.phrases import counted, in_words

# The other cases move by at most this part of what the group's cases do.
_MOST_ELSEWHERE = 0.15
_FEWEST_CASES = 8


def confined(check: Check, before: Rows, after: Rows) -> str | None:
    """A sentence that names the group. The check reads only cases that both sides have."""
    if check.kind != "value" or check.spec.aggregate != "mean" or check.spec.with_ or check.metric.statistic:
        return None
    side, moves = check.sides[0], _moves(check, before, after)
    found = []
    for key, value, inside in _groups(check):
        there, elsewhere = (fmean(moves[case] for case in moves if (case in inside) is own) for own in (True, False))
        if there * fmean(moves.values()) > 0 and abs(elsewhere) <= _MOST_ELSEWHERE * abs(there):
            found.append((abs(there), key, value, inside))
    if not found:
        return None
    _, key, value, inside = max(found, key=lambda group: group[:3])
    scale = Scale(check.metric.unit)

    def levels(cases: set[int]) -> list[str]:
        return [scale(float(side.keeping(cases).values(rows).mean())) for rows in (before, after)]

    where = f'the {counted(len(inside), "case")} where {in_words(key)} is "{value}"'
    if side.twins:
        return f"The change is in {where}."
    (old, new), (old_rest, new_rest) = levels(inside), levels(moves.keys() - inside)
    rest = f"stayed at {new_rest}" if old_rest == new_rest else f"went from {old_rest} to {new_rest}"
    return f"The change is in {where}: from {old} to {new}, while the others {rest}."


def _moves(check: Check, before: Rows, after: Rows) -> dict[int, float]:
    """In nats where the probe can: a lean that is the same everywhere moves a share most where that is near a half."""
    side = check.sides[0]
    margin = check.index.probe.metrics.get("accuracy") if check.spec.metric == "share" else check.metric
    if margin and margin.margin:
        old, new = ([margin.margin(side.row(at, rows), side.query) for at in side.cases] for rows in (before, after))
    else:
        old, new = side.values(before).tolist(), side.values(after).tolist()
    return {case: now - then for case, then, now in zip(side.cases, old, new, strict=True)}


def _groups(check: Check) -> Iterator[tuple[str, str, set[int]]]:
    index, cases = check.index, check.sides[0].cases
    keys = {*(index.definition.groups or ()), *(key for case in cases for key in index.cases[case].labels)}
    for key in sorted(keys):
        column, groups = index.column(key), dict[str, set[int]]()
        for case in cases:
            for value in column[case]:
                groups.setdefault(value, set()).add(case)
        for value, inside in groups.items():
            # A value such as "b" is a suite's own code, and would tell a reader nothing.
            if len(value) > 1 and _FEWEST_CASES <= len(inside) <= len(cases) - _FEWEST_CASES:
                yield key, value, inside
