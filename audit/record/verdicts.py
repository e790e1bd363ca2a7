"""The gate's one decision about a check, and the table in which everything else looks up what it means.

`gate/policy.py` decides. Reports store the verdict's name, and beside it the `gate` and `reason_code` of this table.
"""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Literal

from audit.record.findings import FindingKind

GateResult = Literal["pass", "fail", "expected", "error"]
Tone = Literal["bad", "warn", "good", "plain"]


class Verdict(StrEnum):
    """The most urgent first."""

    UNDEFINED = auto()
    CONTROL_FAILED = auto()
    ABILITY_LOST = auto()
    GROUP_LOST = auto()
    REGRESSED = auto()
    NEWLY_MISSED = auto()
    INCONCLUSIVE = auto()
    MISSED_BOUND_AND_FELL = auto()
    NEW_CHECK_MISSED = auto()
    MISSED_BOUND = auto()
    MISSED_BOUND_AS_BEFORE = auto()
    ABILITY_LACKING = auto()
    ABILITY_NEVER_HAD = auto()
    CANNOT_BE_MEASURED = auto()
    REGRESSED_NOT_GATED = auto()
    MISSED_WITHIN_LUCK = auto()
    FELL_UNPROVEN = auto()
    ABILITY_NEAR_BOUND = auto()
    MISSED_WITHIN_TOLERANCE = auto()
    MISSED_WITH_ADDED_CASES = auto()
    MISSED_BY_A_GAIN = auto()
    BASELINE_MISSES_TOO = auto()
    WAIVED = auto()
    PASSED = auto()
    MEASURED = auto()

    @property
    def gate(self) -> GateResult:
        return _TABLE[self].gate

    @property
    def is_newly_missed(self) -> bool:
        """Whether it fails for a bound that the baseline met."""
        return self in (Verdict.NEWLY_MISSED, Verdict.MISSED_BOUND_AND_FELL, Verdict.ABILITY_LOST)

    @property
    def word(self) -> str:
        """As every output shows it. `WORDS` says what each means."""
        return _TABLE[self].word

    @property
    def tone(self) -> Tone:
        if self.gate in ("fail", "error"):
            return "bad"
        return "good" if self is Verdict.PASSED else "plain" if self is Verdict.MEASURED else "warn"

    @property
    def rank(self) -> int:
        """Lower is more urgent."""
        return list(_TABLE).index(self)

    @property
    def finding(self) -> FindingKind | None:
        """The kind of finding that accounts for it, and so gives the advice, unless a cause is found."""
        return _TABLE[self].finding

    @property
    def reason(self) -> str | None:
        """Why it is no plain pass. It may hold {waiver} and {added}."""
        return _TABLE[self].reason

    @property
    def reason_code(self) -> str | None:
        return _TABLE[self].code or (self.value if self.reason else None)


@dataclass(frozen=True)
class _Meaning:
    gate: GateResult
    word: str
    finding: FindingKind | None = None
    reason: str | None = None
    code: str | None = None
    """The stored `reason_code`, where that is older than the verdict's own name."""


_UNMEASURED, _EXPECTED = "cannot be measured", "expected failure"
_MISSED, _MET_BEFORE = "it missed its bound", "the baseline met this bound"
_TABLE = {
    Verdict.UNDEFINED: _Meaning(
        "error", "ERROR", "undefined", "the value is undefined: what it compares is constant, missing or not a number"
    ),
    Verdict.CONTROL_FAILED: _Meaning(
        "fail", "CONTROL FAILED", "control", "a control failed, so this suite's other results are not to be trusted"
    ),
    Verdict.ABILITY_LOST: _Meaning(
        "fail",
        _UNMEASURED,
        "cannot_be_measured",
        "the baseline had a skill that this suite needs, and without it the suite cannot be measured",
    ),
    Verdict.GROUP_LOST: _Meaning("fail", "REGRESSED", "group_lost", "a group of cases has collapsed", "regressed"),
    Verdict.REGRESSED: _Meaning("fail", "REGRESSED", "regression", "it regressed from the baseline"),
    Verdict.NEWLY_MISSED: _Meaning(
        "fail", "FAILED", "regression", f"{_MET_BEFORE}, and the move from it is beyond the tolerance"
    ),
    Verdict.INCONCLUSIVE: _Meaning(
        "fail", "FAILED", "unproven", "it got worse by more than its tolerance, and inconclusive moves are set to fail"
    ),
    Verdict.MISSED_BOUND_AND_FELL: _Meaning("fail", "FAILED", "regression", _MISSED, "missed_bound"),
    Verdict.NEW_CHECK_MISSED: _Meaning(
        "fail", "FAILED", "missed_bound", "the check is new and missed its bound. Save a new baseline to accept that"
    ),
    Verdict.MISSED_BOUND: _Meaning("fail", "FAILED", "missed_bound", _MISSED),
    Verdict.MISSED_BOUND_AS_BEFORE: _Meaning("fail", "FAILED", "missed_by_baseline_too", _MISSED, "missed_bound"),
    Verdict.ABILITY_LACKING: _Meaning(
        "fail",
        _UNMEASURED,
        "cannot_be_measured",
        "the model lacks a skill that this suite needs, so the suite cannot be measured",
    ),
    Verdict.ABILITY_NEVER_HAD: _Meaning(
        "expected", _UNMEASURED, None, "the suite cannot be measured: the baseline lacks this skill too"
    ),
    Verdict.CANNOT_BE_MEASURED: _Meaning(
        "expected", _UNMEASURED, None, "it cannot be measured, because the model lacks a skill that this suite needs"
    ),
    Verdict.REGRESSED_NOT_GATED: _Meaning("pass", "regressed, not gated", "regression"),
    Verdict.MISSED_WITHIN_LUCK: _Meaning(
        "expected", "inconclusive", "unproven", f"{_MET_BEFORE}, but the luck of seeds could explain the move"
    ),
    Verdict.FELL_UNPROVEN: _Meaning("pass", "inconclusive", "unproven"),
    Verdict.ABILITY_NEAR_BOUND: _Meaning(
        "expected",
        _EXPECTED,
        None,
        "this control lies near its bound, and chance could explain its fall, so the suite is still measured",
    ),
    Verdict.MISSED_WITHIN_TOLERANCE: _Meaning(
        "expected", _EXPECTED, None, f"{_MET_BEFORE}, but the move from it is within the tolerance"
    ),
    Verdict.MISSED_WITH_ADDED_CASES: _Meaning(
        "expected", _EXPECTED, None, f"{_MET_BEFORE}, but has no scores for {{added}} added cases"
    ),
    Verdict.MISSED_BY_A_GAIN: _Meaning(
        "expected", _EXPECTED, None, f"{_MET_BEFORE}, but the gap grew because one side is better off"
    ),
    Verdict.BASELINE_MISSES_TOO: _Meaning("expected", _EXPECTED, None, "the baseline misses this bound too"),
    Verdict.WAIVED: _Meaning("expected", "waived", None, "waived: {waiver}"),
    Verdict.PASSED: _Meaning("pass", "passed"),
    Verdict.MEASURED: _Meaning("pass", "measured"),
}
WORDS = {
    "ERROR": "The value could not be computed, so the run has no verdict.",
    "CONTROL FAILED": "The model fails a test that any sound model passes, so its suite has measured nothing.",
    "REGRESSED": "It is worse than the baseline, by more than the tolerance and by more than chance explains.",
    "FAILED": "It misses its bound, or fails for the reason that it gives.",
    _UNMEASURED: "The model lacks a skill that the suite needs. That is no pass.",
    "regressed, not gated": "It is worse than the baseline, but this gate looks only at bounds.",
    "inconclusive": "It is worse than the baseline by more than the tolerance, but chance could explain that.",
    _EXPECTED: "It misses its bound, which this gate lets by, usually because the baseline misses it too.",
    "waived": "It misses its bound, and the suite excuses that with a reason.",
    "passed": "It meets its bound, if it has one, and is not shown to be worse than the baseline, if there is one.",
    "measured": "It only describes the model, and cannot fail in this run.",
}
