"""A suite whose checks have been matched to its cases, and found to be answerable."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

from audit.errors import Location, SuiteError, suggest
from audit.files.numbers import parse_number
from audit.gate import rules
from audit.gate.estimates import Estimator
from audit.probes.protocol import Metric, Probe
from audit.record.definition import CheckSpec, Definition
from audit.record.row import Row
from audit.suite.filters import lookup
from audit.suite.selection import CANDIDATE, Check, Selector
from audit.suite.sets import fields_of

Locate = Callable[..., Location]


@dataclass(frozen=True)
class Resolved:
    definition: Definition
    probe: Probe[Any]
    rows: Sequence[Row]
    checks: list[Check]
    gating_checks: int
    """Counted before any deselection, so that -k and xdist cannot change a verdict."""


def resolve(
    definition: Definition,
    probe: Probe[Any],
    rows: Sequence[Row],
    locate: Locate,
    warn: Callable[[str, Location], None],
    wanted: Collection[str] | None = None,
) -> Resolved:
    """`locate(check, key, ...)` says where a key of a check stands."""
    estimator = Estimator(definition, probe)
    selector = Selector(definition, rows, lambda row: probe.candidates(row, definition), locate, warn)
    checks: dict[str, Check] = {}
    for name, spec in definition.checks.items():
        _require_sensible(name, spec, probe, definition, locate, warn)
        for check in selector.checks(name, wanted):
            if checks.setdefault(check.id, check) is not check:
                raise SuiteError(f'two checks have the id "{check.id}". Rename one.', locate(name))
            _require_answerable(check, estimator, rows, locate)
            _warn_of_imbalance(check, rows, locate, warn)
    gating = sum(rules.direction(check.spec, estimator.metric(check)) is not None for check in checks.values())
    return Resolved(definition, probe, rows, list(checks.values()), gating)


def _require_sensible(
    name: str,
    spec: CheckSpec,
    probe: Probe[Any],
    definition: Definition,
    locate: Locate,
    warn: Callable[[str, Location], None],
) -> None:
    def refuse(key: str, message: str) -> SuiteError:
        return SuiteError(message, locate(name, key))

    if spec.metric not in probe.metrics:
        raise refuse("metric", f'unknown metric "{spec.metric}". {suggest(spec.metric, probe.metrics)}')
    metric = probe.metrics[spec.metric]
    for key, value in (("of", spec.of), ("among", spec.among), ("prior", spec.prior), ("with", spec.with_)):
        if value and key not in metric.keys:
            raise refuse(key, f'{spec.metric} takes no "{key}". Delete it, or choose another metric.')
    for key, conditions in (("where", spec.where), ("minus", spec.minus or {})):
        if CANDIDATE in conditions and ("of" not in metric.keys or not conditions[CANDIDATE].one_of):
            raise refuse(key, f'"{CANDIDATE}" takes one or more candidates, and a metric that has them.')
    if spec.of and CANDIDATE in spec.where:
        raise refuse("of", f'"of" and "{CANDIDATE}" in "where" say the same thing. Delete one.')
    if spec.margin_tolerance is not None and not metric.margin:
        raise refuse("margin_tolerance", f'{spec.metric} has no margin. Use "tolerance".')
    if ("with" in metric.keys or metric.statistic) and (spec.minus or spec.spread or spec.aggregate != "mean"):
        raise refuse("metric", f'{spec.metric} is not a mean, so it takes no "minus", "spread" or "aggregate".')
    if "with" in metric.keys:
        dotted = [f"{key}.{field}" for key, one in definition.sets.items() for field in fields_of(one.members.values())]
        owner, _, field = (spec.with_ or "").partition(".")
        if owner not in definition.sets or not any(m.forms(field) for m in definition.sets[owner].members.values()):
            raise refuse("with", f'correlation needs "with: SET.FIELD". {suggest(spec.with_ or "", dotted)}')
    lowest = _lowest(spec, metric)
    for key in ("min", "max", "tolerance"):
        bound = getattr(spec, key)
        if lowest is not None and bound is not None and not lowest <= bound <= 1:
            hint = f" For {bound:g}%, write {bound:g}% or {bound / 100:g}." if abs(bound) > 1 else ""
            raise refuse(key, f"{spec.metric} lies between {lowest} and 1, so {key} cannot be {bound:g}.{hint}")
    implied, own = rules.implied_direction(spec), rules.direction(spec, metric)
    if not spec.better and isinstance(implied, str) and isinstance(own, str) and implied != own:
        warn(
            f'the bound asks for a {implied} value, but against a baseline {own} counts as better. Say "better: '
            f'{implied}" or "better: {own}".',
            locate(name),
        )


def _lowest(spec: CheckSpec, metric: Metric) -> int | None:
    if metric.unit in ("nats", "number"):
        return None
    return -1 if spec.minus or metric.unit == "correlation" else 0


def _require_answerable(check: Check, estimator: Estimator, rows: Sequence[Row], locate: Locate) -> None:
    metric, spec = estimator.metric(check), check.spec
    try:
        for side in check.sides if metric.validate else ():
            query = estimator.query(check, side)
            for case in side.cases:
                metric.validate(rows[case], query)  # type: ignore[misc]
    except ValueError as error:
        raise SuiteError(str(error), locate(check.name, "of" if spec.of else "metric")) from None
    if spec.with_:
        owner = spec.with_.partition(".")[0]
        known = {
            rows[at].labels.get(owner): lookup(rows[at], spec.with_, estimator.definition.sets) for at in check.cases
        }
        numbers = set()
        for member, value in known.items():
            try:
                numbers.add(parse_number(value or ""))
            except ValueError as error:
                cause = f"{error}" if value else 'it is missing. Fill it in, or leave the case out with "where"'
                message = f'{spec.with_} of "{member or "a template without it"}" cannot be correlated: {cause}.'
                raise SuiteError(message, locate(check.name, "with")) from None
        if len(known) < 3 or len(numbers) < 2:
            raise SuiteError(
                f"a correlation needs three or more members whose {spec.with_} differs.", locate(check.name, "with")
            )
    if spec.confident and not estimator.has_interval(check, rows):
        raise SuiteError(
            f'{check.id} is exact and has no interval, so it cannot be "confident". Add templates, or delete the key.',
            locate(check.name, "confident"),
        )


def _warn_of_imbalance(
    check: Check, rows: Sequence[Row], locate: Locate, warn: Callable[[str, Location], None]
) -> None:
    counts = Counter(rows[case].template for case in check.sides[0].cases)
    (_, most), total = counts.most_common(1)[0], counts.total()
    if len(counts) > 1 and most > total / 2 and most >= 3 * (total - most) / (len(counts) - 1) and total >= 10:
        warn(
            f'one template holds most of the cases of "{check.name}", and so decides its value. Even them out with '
            '"per_template".',
            locate(check.name),
        )
