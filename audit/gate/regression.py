"""The paired test of whether a check moved from its baseline."""

from dataclasses import dataclass

import numpy as np

from audit.gate.rules import SLACK, worsening
from audit.record.definition import Better
from audit.record.results import Move, Verdict
from audit.stats import intervals
from audit.stats.jackknife import Jackknife

LEVEL = 0.01
# Without this, most templates could collapse and still not be "significant", because they collapsed unevenly.
LARGE = 4


@dataclass(frozen=True)
class Standard:
    better: Better | None
    tolerance: float
    own_tolerance: bool
    """Whether the suite set it. Only then can a value with no interval regress."""
    gating_checks: int
    rates: bool
    has_interval: bool = False
    """Whether the whole check has one, though the cases that it shares with the baseline may be too few for it."""


def compare(before: Jackknife, after: Jackknife, standard: Standard) -> Move:
    return _judged(before.value, after.value, after - before, 1, standard)


def compare_spread(before: list[Jackknife], after: list[Jackknife], standard: Standard) -> Move:
    """The test is on the two groups furthest apart on the wider side, and pays for having picked them."""
    old, new = (np.array([group.value for group in groups]) for groups in (before, after))
    wider = new if np.ptp(new) >= np.ptp(old) else old
    top, bottom = int(wider.argmax()), int(wider.argmin())
    change = (after[top] - after[bottom]) - (before[top] - before[bottom])
    return _judged(float(np.ptp(old)), float(np.ptp(new)), change, len(after) * (len(after) - 1), standard)


def _judged(before: float, after: float, change: Jackknife, picks: int, standard: Standard) -> Move:
    moved, worse_by = after - before, worsening(standard.better, before, after)
    ends = intervals.linear(change, standard.rates)
    p = intervals.p_value(change, 1 if moved > 0 else -1, standard.rates)
    move = Move(
        value=moved,
        low=ends and ends[0] - change.value + moved,
        high=ends and ends[1] - change.value + moved,
        verdict="unchanged",
        before=before,
        after=after,
        tolerance=standard.tolerance,
        worse=worse_by > standard.tolerance + SLACK,
        p=None if p is None else min(1.0, p * picks),
        level=LEVEL / max(1, standard.gating_checks),
    )
    if abs(worse_by if standard.better else moved) <= standard.tolerance + SLACK:
        return move
    if standard.better is None:
        move.basis = None
    elif move.p is None and standard.own_tolerance:
        move.basis = "exact"
    elif move.p is not None and move.p < (move.level or 0):
        move.basis = "significant"
    elif (move.p is not None or standard.has_interval) and abs(worse_by) > LARGE * standard.tolerance + SLACK:
        move.basis = "large"
    proven: Verdict = "regressed" if move.worse else "improved"
    move.verdict = proven if move.basis else "inconclusive"
    return move
