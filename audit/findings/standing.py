"""How a check stands to its bound and to the baseline, and how badly."""

import math

from audit.gate import rules
from audit.gate.regression import LARGE
from audit.record.results import CheckResult, Move
from audit.record.verdicts import WORDS


def regressed(check: CheckResult) -> bool:
    return check.change is not None and check.change.verdict == "regressed"


def got_worse(check: CheckResult) -> bool:
    """By more than its tolerance, proven or not."""
    return bool(check.change and check.change.got_worse) or check.verdict.is_newly_missed


def has_moved(check: CheckResult) -> bool:
    """Either way, by more than its tolerance."""
    change = check.change
    return change is not None and change.value is not None and change.verdict not in ("unchanged", "new")


def has_seeds(check: CheckResult) -> bool:
    return check.change is not None and check.change.has_seeds


def is_blunt(check: CheckResult) -> bool:
    """Whether a fall of four tolerances could go unseen, in its value and in its margin."""
    moves = [check.change, check.change.margin] if check.change and check.change.value is not None else []
    if not moves or check.better is None or not check.on_scorecard:
        return False
    return all(
        check.too_few
        if move.smallest_fall is None
        else move.smallest_fall > LARGE * (move.tolerance or math.inf) + rules.SLACK
        for move in filter(None, moves)
    )


def missed(check: CheckResult) -> bool:
    return check.outcome in ("failed", "waived")


def blocks(check: CheckResult) -> bool:
    return check.gate in ("fail", "error")


def needs_attention(check: CheckResult) -> bool:
    return check.verdict.finding is not None or (
        got_worse(check) and not check.detail and check.outcome != "unmeasurable"
    )


def is_known_miss(check: CheckResult) -> bool:
    """Whether it misses a bound that the gate lets by, and there is nothing more to say of it."""
    return missed(check) and check.gate == "expected" and not check.control and not needs_attention(check)


def slipped_over(check: CheckResult) -> bool:
    """Whether it misses a bound that the baseline meets, whatever the gate makes of that."""
    return missed(check) and check.change is not None and check.change.baseline_outcome == "passed"


def is_close_call(check: CheckResult) -> bool:
    """Whether it missed a bound that lies inside its 95% interval, so that other sentences might meet it."""
    if not missed(check) or check.low is None or check.high is None:
        return False
    return (check.min is None or check.high >= check.min) and (check.max is None or check.low <= check.max)


def shortfall(check: CheckResult) -> float:
    """How far it is from its bound. Default tolerances are the unit, which makes points and nats comparable."""
    if check.value is None:
        return 0.0
    below = 0.0 if check.min is None else check.min - check.value
    above = 0.0 if check.max is None else check.value - check.max
    return max(0.0, below, above) / rules.TOLERANCES[check.unit]


def deciding_move(check: CheckResult) -> Move | None:
    """The margin's move where only the margin got worse, and otherwise the value's."""
    change = check.change
    return change.margin if change and change.margin and change.margin.worse and not change.worse else change


def size_of_move(check: CheckResult) -> float:
    """In the same unit as `shortfall`."""
    move = deciding_move(check)
    return abs(move.value or 0) / rules.TOLERANCES[check.unit if move is check.change else "nats"] if move else 0.0


def urgency(check: CheckResult) -> tuple[bool, bool, int, bool, float]:
    """Lower comes first."""
    size = size_of_move(check) if got_worse(check) else shortfall(check)
    return (
        not blocks(check),
        not needs_attention(check),
        list(WORDS).index(check.verdict.word),
        is_close_call(check),
        -size,
    )
