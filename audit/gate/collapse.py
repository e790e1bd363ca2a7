"""The guard's test: whether any group has lost 20 points, or most of what it had.

Each fall must also be beyond what noise does to so few cases. That noise is a constant, and not estimated from the
rest of the suite, so that nothing that happens to other groups can hide a collapse. benchmarks/guards.py shows what
these levels, and others, cost and catch.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np

from audit.checks.check import Rows
from audit.checks.guard import Guard, GuardedGroup
from audit.gate.regression import BEYOND_LUCK
from audit.stats.jackknife import Floats
from audit.stats.seeds import luck_of

_TINY = 1e-300
# Retraining moves single cases further than noise does, and a few seeds of a small group can agree by chance.
_FOR_FEW_CASES_OF_SEEDS = 1.5
# Of several candidates one is always the lowest, so on its own it must fall this many times as far as their mean.
_FOR_ONE_OF_SEVERAL = 2


@dataclass(frozen=True)
class Levels:
    """The falls that count. For a group of n cases, each is the greater of its floor and of its noise over √n."""

    points: float
    points_noise: float
    nats: float
    """The fall of the logarithm of the group's value."""
    nats_noise: float
    is_rate: bool = False


SHARE = Levels(0.2, 0.7, math.log(4), 4)
RATE = Levels(0.2, 1.3, math.log(4), 5, is_rate=True)
# Near a tie, noise flips many cases and barely moves their share. So this is only for a model whose scores are flat.
RATE_BESIDE_A_SHARE = Levels(0.5, 2, math.inf, 0, is_rate=True)
# Ordinary fine-tuning moves the liking for one name or noun by several nats, so only its disappearance counts.
STAND_IN = Levels(0.8, 1, math.log(1000), 0)


@dataclass(frozen=True)
class Fall:
    before: list[float]
    after: list[float]
    """The group's value in each run of a side."""
    cases: int
    size: float
    """As a multiple of the least that counts."""
    size_beside_luck: float
    """The same, where it must also be beyond the luck of the baseline's seeds."""

    @property
    def is_collapse(self) -> bool:
        return self.size_beside_luck >= 1

    @property
    def weight(self) -> float:
        """Of a group and a part of it that fell alike, the whole weighs more. If only the part fell, the part does."""
        return (1 - fmean(self.after) / max(fmean(self.before), _TINY)) * math.sqrt(self.cases)


def fall_of(before: Floats, after: Floats, levels: Levels) -> Fall:
    """Each side has a row for each run, and a column for each case."""
    cases, typical = before.shape[1], before.mean(axis=0)
    # A low share is mostly that of its few highest cases, and is only as steady as they are.
    carrying = max(1.0, typical.sum() ** 2 / max(float(typical @ typical), _TINY))
    then, now = before.mean(axis=1), after.mean(axis=1)
    least = 0.5 / cases if levels.is_rate else _TINY
    logs = [np.log(np.maximum(side, least)) for side in (then, now)]
    noise = _FOR_FEW_CASES_OF_SEEDS if len(then) > 1 else 1
    scales = (
        (then, now, max(levels.points, noise * levels.points_noise / math.sqrt(cases))),
        (logs[0], logs[1], max(levels.nats, noise * levels.nats_noise / math.sqrt(carrying))),
    )
    falls = [(old.mean() - new.mean(), needed, luck_of(old.tolist(), new.tolist())) for old, new, needed in scales]
    if len(now) > 1:
        falls += [
            (old.mean() - new.min(), _FOR_ONE_OF_SEVERAL * needed, luck_of(old.tolist(), [new.min()]))
            for old, new, needed in scales
        ]
    return Fall(
        then.tolist(),
        now.tolist(),
        cases,
        size=max(round(fall / needed, 9) for fall, needed, _ in falls),
        size_beside_luck=max(round(fall / max(needed, BEYOND_LUCK * luck), 9) for fall, needed, luck in falls),
    )


def falls_in(guard: Guard, baseline: Sequence[Rows], runs: Sequence[Rows]) -> list[tuple[GuardedGroup, Fall]]:
    """Each group, on the cases that both sides have measured. The worst comes first."""
    guard.learn_from(baseline)
    ways = list(dict.fromkeys(part.spec.metric for part in guard.parts))

    def order(pair: tuple[GuardedGroup, Fall]) -> tuple[float, ...]:
        part, fall = pair
        if fall.is_collapse:
            return 0, part.of_group.is_pooled, ways.index(part.spec.metric), -fall.weight
        return 1, -fall.size

    return sorted(_falls(guard, baseline, runs), key=order)


def _falls(guard: Guard, baseline: Sequence[Rows], runs: Sequence[Rows]) -> Iterator[tuple[GuardedGroup, Fall]]:
    sides = [*baseline, *runs]
    has_shares = any(part.metric.unit == "share" for part in guard.parts)
    # A case is in several groups. For each query: each case's value in every run, or None where a run lacks that.
    known: dict[int, dict[int, list[float] | None]] = {}
    in_every_run = set(sides[0]).intersection(*sides[1:])
    for part in guard.parts:
        metric, side = part.metric, part.sides[0].keeping(in_every_run)
        if part.of_group.is_stand_in and metric.unit != "share":
            continue
        values = known.setdefault(id(side.query), {})
        for case in (case for case in side.cases if case not in values):
            is_shared = all(metric.measured(rows[case], side.query) for rows in sides)
            values[case] = [metric.value(side.row(case, rows), side.query) for rows in sides] if is_shared else None
        if shared := [case for case in side.cases if values[case]]:
            table = np.array([values[case] for case in shared]).T
            levels = SHARE if metric.unit == "share" else RATE_BESIDE_A_SHARE if has_shares else RATE
            fall = fall_of(
                table[: len(baseline)], table[len(baseline) :], STAND_IN if part.of_group.is_stand_in else levels
            )
            yield replace(part, sides=[replace(side, cases=shared)]), fall
