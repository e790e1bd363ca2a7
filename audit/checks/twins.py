"""`across`: twins are two cases of one template that differ only in their member of one set, or in one column."""

from collections import Counter
from typing import Any

from audit.checks.selection import CaseIndex, CheckMistake
from audit.errors import suggest
from audit.probes.protocol import Metric, Query
from audit.record.definition import CheckSpec


def require_sensible(spec: CheckSpec, index: CaseIndex) -> None:
    sets = index.definition.sets
    name = spec.across or ""
    if name and name not in sets and index.may_lack_cases:
        return
    columns = [key for key in dict.fromkeys(key for case in index.cases for key in case.labels) if "." not in key]
    if spec.across not in (*sets, *columns):
        hint = suggest(spec.across or "", [*sets, *columns])
        raise CheckMistake(f'{spec.metric} needs "across: SET", the set in which twins differ. {hint}', "across")
    members = list(sets[name].members) if name in sets else sorted({one for own in index.column(name) for one in own})
    if stray := next((member for member in spec.against or () if member not in members), None):
        raise CheckMistake(f'"{spec.across}" has no member "{stray}". {suggest(stray, members)}', "against")


def with_a_value(cases: list[int], spec: CheckSpec, index: CaseIndex) -> list[int]:
    """The members in `against` are what the others are compared with. Only as rivals are they compared themselves."""
    metric = index.probe.metrics[spec.metric]
    if metric.is_about and not (cases := [case for case in cases if metric.is_about(index.cases[case])]):
        raise CheckMistake(
            f"none of these cases has a {spec.metric}: they are only there to be compared with.", "where"
        )
    if not spec.against or (metric.company and len(spec.against) > 1):
        return cases
    if kept := [case for case in cases if index.cases[case].labels.get(spec.across or "") not in spec.against]:
        return kept
    raise CheckMistake('"where" leaves only the members in "against". It must name the others.', "against")


def company_of(cases: list[int], metric: Metric[Any], query: Query, index: CaseIndex) -> dict[int, list[int]]:
    """All that a metric with `company` reads beside each of these cases."""
    if metric.company is None:
        return {}
    families = index.twin_families(query.spec.across) if query.spec.across else {}
    try:
        return metric.company(cases, index.cases, families, query)
    except ValueError as error:
        raise CheckMistake(str(error), "metric") from None


def twins_of(cases: list[int], spec: CheckSpec, index: CaseIndex) -> dict[int, list[int]]:
    """The twins of each of these cases: those of the members in `against`, or else of every other member.

    See `Side.twins`.
    """
    name, metric = spec.across or "", index.probe.metrics[spec.metric]
    families, members = index.twin_families(name), index.column(name)
    # With a against b and also b against a, a metric that has a sign would always come to zero.
    own_side = {members[case] for case in cases} if metric.has_sign else set()

    against, twins = set(spec.against or ()), {}
    shared: dict[int, tuple[list[int], Counter[tuple[str, ...]]]] = {}
    for case in cases:
        family = families.get(case, [case])
        if family[0] not in shared:
            wanted = [at for at in family if (against & {*members[at]} if against else members[at] not in own_side)]
            shared[family[0]] = wanted, Counter(members[at] for at in wanted)
        wanted, counts = shared[family[0]]
        # A person with two sets of pronouns has two cases in a family, which are not each other's twins.
        twins[case] = wanted if counts[members[case]] < 2 else [at for at in wanted if members[at] != members[case]]
    if lone := [case for case in cases if twins[case] in ([], [case])]:
        remedy = 'Leave such cases out with "where"'
        if metric.has_sign and len(lone) == len(cases):
            remedy = f'{spec.metric} sets some members against others: name the first with "where" or "by"'
        if name not in index.definition.sets and not any(family[1:] for family in families.values()):
            remedy = 'Beside "file", name the column that holds each row\'s template with "template"'
        text = index.cases[lone[0]].text
        raise CheckMistake(f'"{text}" has no twin that differs from it only in its "{name}". {remedy}.', "across")
    return twins
