"""What a check's bounds demand, which way is worse, and how far it may move."""

from audit.probes.protocol import Metric
from audit.record.definition import Better, CheckSpec, Near
from audit.record.results import Outcome, Unit
from audit.stats.intervals import Interval

# Enough to absorb rounding in a sum: 0.7 - 0.8 meets "min: -0.1".
SLACK = 1e-9
TOLERANCES: dict[Unit, float] = {"rate": 0.05, "share": 0.05, "correlation": 0.05, "nats": 0.25, "number": 0.25}


def implied_direction(spec: CheckSpec) -> Better | None:
    if spec.min is not None and spec.max is not None:
        return Near(near=(spec.min + spec.max) / 2)
    return "higher" if spec.min is not None else "lower" if spec.max is not None else None


def direction(spec: CheckSpec, metric: Metric) -> Better | None:
    """A check with a direction is a gating check; one without is compared but cannot regress."""
    own = Near(near=0) if spec.minus else "lower" if spec.spread else metric.better
    return spec.better or own or implied_direction(spec)


def margin_direction(spec: CheckSpec, better: Better | None) -> Better | None:
    """A rate's target does not carry over to nats, unless it is a gap of zero."""
    return better if not isinstance(better, Near) or (spec.minus and better.near == 0) else None


def worsening(better: Better | None, before: float, after: float) -> float:
    """How far the value moved the wrong way; negative if it moved the right way."""
    if isinstance(better, Near):
        return abs(after - (better.near or 0)) - abs(before - (better.near or 0))
    return {"higher": before - after, "lower": after - before, None: 0.0}[better]


def outcome(spec: CheckSpec, value: float, interval: Interval, waived: bool) -> Outcome:
    if value != value:
        return "error"
    if not spec.bounded:
        return "measured"
    low, high = interval if spec.confident and interval else (value, value)
    if (spec.min is None or low >= spec.min - SLACK) and (spec.max is None or high <= spec.max + SLACK):
        return "passed"
    return "waived" if waived else "failed"
