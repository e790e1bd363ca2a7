"""What a suite's details say of the cases of a check that failed."""

from collections.abc import Iterator, Sequence

from audit.checks.check import Check
from audit.findings.numbers import scale_of
from audit.findings.phrases import in_words, one_line, sentence
from audit.record.results import CheckResult

_MOST = 4


def breakdown(check: Check, judged: Sequence[tuple[Check, CheckResult]]) -> list[str]:
    """Of the details that ask the same of the same cases, or of a part of them."""
    side, cases = check.sides[0], set(check.sides[0].cases)
    families: dict[str, list[tuple[Check, CheckResult]]] = {}
    for detail, result in judged:
        is_part = detail.sides[0].query.of == side.query.of and cases.issuperset(detail.sides[0].cases)
        if result.detail and result.value is not None and result.kind == "value" and is_part:
            families.setdefault(detail.name, []).append((detail, result))
    return list(_ranges(check, list(families.values())))[:_MOST]


def _group(detail: Check, result: CheckResult) -> str:
    keys = " and ".join(map(in_words, detail.chosen))
    return one_line(result.title) if result.title else f"{keys}: {result.group}"


def _ranges(check: Check, families: Sequence[Sequence[tuple[Check, CheckResult]]]) -> Iterator[str]:
    def spread(groups: Sequence[tuple[Check, CheckResult]]) -> float:
        values = [result.value or 0 for _, result in groups]
        return max(values) - min(values)

    # The same measure by group comes first, and of those the grouping that matters most.
    for groups in sorted(families, key=lambda groups: (groups[0][0].spec.metric != check.spec.metric, -spread(groups))):
        (detail, lowest), *_ = ranked = sorted(groups, key=lambda pair: pair[1].value or 0)
        highest = ranked[-1][1]
        low, high = (scale_of(result)(result.value) for result in (lowest, highest))
        if len(groups) > 1 and low != high:
            least, most = (_group(detail, result) for result in (lowest, highest))
            yield f"The {lowest.subject} runs from {low} ({least}) to {high} ({most})."
        elif len(groups) == 1 and lowest.title and detail.spec.metric != check.spec.metric:
            yield sentence(f"{one_line(lowest.title)}: {low}")
