"""Explain one suite's results while its rows, and the baseline's, are at hand. Findings are joined from these later."""

from collections.abc import Sequence

from audit.checks.check import Check, Rows
from audit.checks.suite import Suite
from audit.findings import sentences, standing
from audit.findings.breakdown import breakdown
from audit.findings.causes import causes_of
from audit.findings.confined import confined
from audit.findings.wrong_cases import wrong_cases
from audit.gate import evidence
from audit.record.findings import Explanation
from audit.record.results import CheckResult

# Two checks are about one thing if this much of the smaller one's cases are also the other's.
_SAME_CASES = 0.9


def explain(
    suite: Suite, checks: Sequence[Check], results: Sequence[CheckResult], rows: Rows, baseline: Rows | None = None
) -> list[str]:
    """Fill in each result's `explanation`. Returns the ids of the cases that went from right to wrong."""
    declared = [check for check, result in zip(checks, results, strict=True) if not result.guard]
    turned_wrong, turned_right = _turned(suite, declared, rows, baseline) if baseline else (set(), set())
    judged = [(check.part_for(one), one) for check, one in zip(checks, results, strict=True) if not _is_idle(one)]
    notable = [
        (check, one) for check, one in judged if standing.blocks(one) or standing.missed(one) or _has_changed(one)
    ]
    shared = {
        check.id: on_both_sides
        for check, result in notable
        if baseline and _has_changed(result)
        if (on_both_sides := check.within(baseline.keys()))
    }
    causes = causes_of([(shared[one.id], result) for one, result in notable if one.id in shared], baseline or {}, rows)
    topics = _topics([check for check, result in notable if standing.needs_attention(result)])
    topics |= _topics([check for check, result in notable if standing.is_known_miss(result)])
    explainer = suite.probe.explainer
    for check, result in notable:
        own = {case for side in check.sides for case in side.cases}
        examples = result.change.moved if result.change and standing.got_worse(result) else []
        group = None
        if baseline and check.id in shared and standing.got_worse(result):
            before, after = (shared[check.id].estimate(side, use_margin=True) for side in (baseline, rows))
            examples = evidence.moved_most(shared[check.id], rows, before, after, baseline, turned_wrong)
            group = None if result.guard else confined(shared[check.id], baseline, rows)
        change = result.change if _has_changed(result) else None
        result.explanation = Explanation(
            text=sentences.of_value(check, result, rows),
            change=sentences.of_change(check, result, change, rows) if change else None,
            examples=examples if standing.needs_attention(result) else [],
            breakdown=breakdown(check, judged) if standing.missed(result) else [],
            turned_wrong=len(own & turned_wrong),
            turned_right=len(own & turned_right),
            cause=causes.get(check.id),
            confined=group,
            topic=topics.get(check.id, check.id),
            advice=explainer.advice,
            looks_inside=explainer.looks_inside,
        )
    return sorted(rows[case].case.id for case in turned_wrong)


def _is_idle(result: CheckResult) -> bool:
    """A guard that found no collapse has nothing to explain."""
    return result.guard and not standing.got_worse(result)


def _has_changed(result: CheckResult) -> bool:
    return standing.has_moved(result) or standing.got_worse(result)


def _turned(suite: Suite, checks: Sequence[Check], rows: Rows, baseline: Rows) -> tuple[set[int], set[int]]:
    """The cases that went from right to wrong, and those that went the other way."""
    both = rows.keys() & baseline.keys()
    then, now = (
        wrong_cases(suite.probe, suite.definition, {case: side[case] for case in both}, lambda: checks)
        for side in (baseline, rows)
    )
    changed = {case for case in now.keys() & then.keys() if now[case] != then[case]}
    return {case for case in changed if now[case]}, {case for case in changed if then[case]}


def _topics(checks: Sequence[Check]) -> dict[str, str]:
    """The groups of one check are one topic, and so are checks that ask about the same answer on the same cases."""
    families: dict[str, list[Check]] = {}
    for check in checks:
        families.setdefault(check.name, []).append(check)
    leaders: list[tuple[Check, set[int]]] = []
    topics: dict[str, str] = {}
    for groups in families.values():
        first = groups[0]
        sides = (side for check in groups for side in (check.sides[:1] if check.kind == "minus" else check.sides))
        cases = {case for side in sides for case in side.cases}
        alike = (
            leader
            for leader, theirs in leaders
            if leader.sides[0].query.of == first.sides[0].query.of
            and len(cases & theirs) >= _SAME_CASES * min(len(cases), len(theirs))
        )
        leader = next(alike, first)
        leaders.append((leader, cases))
        topics |= {check.id: leader.id for check in groups}
    return topics
