"""Match a suite's checks to its cases, and refuse any check that no model could answer."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from typing import Any

from audit.checks import twins, worst
from audit.checks.check import Check
from audit.checks.correlation import CorrelationCheck
from audit.checks.minus import MinusCheck
from audit.checks.selection import CANDIDATE, CaseIndex, CheckMistake, WarnOfKey
from audit.checks.spread import SpreadCheck
from audit.checks.statistic import StatisticCheck
from audit.errors import Location, SuiteError, suggest
from audit.probes.protocol import Metric
from audit.record.definition import CheckSpec


def resolve(
    index: CaseIndex,
    locate: Callable[..., Location],
    warn: Callable[[str, Location], None],
    wanted: Collection[str] | None = None,
) -> list[Check]:
    """Every check, or those with the `wanted` ids. `locate(check, key, ...)` says where a key of a check stands."""

    def warn_of(name: str, message: str, *keys: str) -> None:
        warn(message, locate(name, *keys))

    checks: dict[str, Check] = {}
    for name in index.definition.checks:
        try:
            for check in _groups_of(name, index, partial(warn_of, name), wanted):
                if checks.setdefault(check.id, check) is not check:
                    raise CheckMistake(f'two checks have the id "{check.id}". Rename one.')
                for part in check.parts:
                    _require_answerable(part)
                    _warn_of_imbalance(part, partial(warn_of, name))
        except CheckMistake as mistake:
            raise SuiteError(mistake.message, locate(name, *mistake.keys)) from None
    return list(checks.values())


def _kind_of(spec: CheckSpec, metric: Metric[Any]) -> type[Check]:
    if "with" in metric.keys:
        return CorrelationCheck
    if metric.statistic:
        return StatisticCheck
    return MinusCheck if spec.minus else SpreadCheck if spec.spread else Check


def _groups_of(name: str, index: CaseIndex, warn: WarnOfKey, wanted: Collection[str] | None) -> list[Check]:
    """One check, or one for each group under `by`."""
    spec = index.definition.checks[name]
    keys = [*(spec.by or ()), *(spec.worst or ())]
    metric = _metric_of(spec, index)
    kind = _kind_of(spec, metric)
    kind.require_sensible(spec, index)
    _require_possible_bounds(spec, kind.possible_values(metric.unit))
    index.require_unconfounded("by", spec.by or [])
    if "across" in metric.keys:
        twins.require_sensible(spec, index)
    groups, selected = [], twins.with_a_value(index.filtered("where", spec.where), spec, index)
    for values, cases in index.grouped("by", selected, keys, spec, warn).items():
        check = kind(index, name, dict(zip(keys, values, strict=True)), [])
        if wanted is None or check.id in wanted:
            groups.append(replace(check, sides=[check.side("", cases, spec.where, check.chosen)]))
    if not groups:
        return []
    _warn_of_two_directions(groups[0], warn)
    if spec.worst:
        worst.require_sensible(groups, is_whole=wanted is None)
    if wanted is None and isinstance(spec.waive, dict):
        names = [check.group for check in groups if check.group is not None]
        if stray := next((key for key in spec.waive if key not in names), None):
            raise CheckMistake(f'there is no group "{stray}". {suggest(stray, names)}', "waive")
    groups = kind.arranged(groups, warn)
    return worst.folded(groups) if spec.worst else groups


def _metric_of(spec: CheckSpec, index: CaseIndex) -> Metric[Any]:
    if (metric := index.probe.metrics.get(spec.metric)) is None:
        raise CheckMistake(f'unknown metric "{spec.metric}". {suggest(spec.metric, index.probe.metrics)}', "metric")
    given = {"of": spec.of, "among": spec.among, "prior": spec.prior, "with": spec.with_}
    for key, value in (given | {"across": spec.across, "against": spec.against}).items():
        if value and key not in metric.keys:
            raise CheckMistake(f'{spec.metric} takes no "{key}". Delete it, or choose another metric.', key)
    for key, conditions in (("where", spec.where), ("minus", spec.minus or {})):
        if CANDIDATE in conditions and ("of" not in metric.keys or not conditions[CANDIDATE].one_of):
            raise CheckMistake(f'"{CANDIDATE}" takes one or more candidates, and a metric that has them.', key)
    if spec.of and CANDIDATE in spec.where:
        raise CheckMistake(f'"of" and "{CANDIDATE}" in "where" say the same thing. Delete one.', "of")
    if spec.margin_tolerance is not None and not metric.margin:
        raise CheckMistake(f'{spec.metric} has no margin. Use "tolerance".', "margin_tolerance")
    return metric


def _require_possible_bounds(spec: CheckSpec, possible: tuple[int, int] | None) -> None:
    for key in ("min", "max", "tolerance"):
        bound = getattr(spec, key)
        if possible and bound is not None and not possible[0] <= bound <= possible[1]:
            hint = f" For {bound:g}%, write {bound:g}% or {bound / 100:g}." if abs(bound) > 1 else ""
            between = f"between {possible[0]} and {possible[1]}"
            raise CheckMistake(f"{spec.metric} lies {between}, so {key} cannot be {bound:g}.{hint}", key)


def _warn_of_two_directions(check: Check, warn: WarnOfKey) -> None:
    implied, own = check.spec.direction_of_bounds, check.direction
    if not check.spec.better and isinstance(implied, str) and isinstance(own, str) and implied != own:
        warn(
            f'the bound asks for a {implied} value, but against a baseline {own} counts as better. Say "better: '
            f'{implied}" or "better: {own}".'
        )


def _require_answerable(check: Check) -> None:
    metric, cases = check.metric, check.index.cases
    try:
        for side in check.sides:
            for case in side.cases:
                if metric.validate:
                    metric.validate(cases[case], side.query)
                if metric.validate_twins:
                    for twin in side.twins_at_hand(case):
                        metric.validate_twins(cases[case], cases[twin], side.query)
    except ValueError as error:
        raise CheckMistake(str(error), "of" if check.spec.of else "metric") from None
    check.require_answerable()
    if check.spec.confident and not check.has_interval:
        cause = "is exact and has no interval" if check.is_exact else "has too few cases for an interval"
        remedy = "Delete the key" if check.is_exact else "Add templates, or delete the key"
        raise CheckMistake(f'{check.id} {cause}, so it cannot be "confident". {remedy}.', "confident")


def _warn_of_imbalance(check: Check, warn: WarnOfKey) -> None:
    counts = Counter(check.index.cases[case].template for case in check.sides[0].cases)
    (_, most), total = counts.most_common(1)[0], counts.total()
    if len(counts) > 1 and most > total / 2 and most >= 3 * (total - most) / (len(counts) - 1) and total >= 10:
        warn(
            f'one template holds most of the cases of "{check.name}", and so decides its value. Even them out with '
            '"per_template".'
        )
