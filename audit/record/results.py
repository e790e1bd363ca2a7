"""The result of one audit of one model: report.json."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import Field

from audit.files.shipped import retired_check_hint
from audit.record.definition import Better, Definition
from audit.record.definition import KindName as KindName
from audit.record.fields import Strict
from audit.record.findings import Example as Example
from audit.record.findings import Explanation, Finding
from audit.record.row import Row
from audit.record.verdicts import GateResult, Verdict

FORMAT = 1
# Keys of a model's `settings`.
START_TOKEN, HEAD = "start_token", "head"
QUERY_PREFIX, DOCUMENT_PREFIX = "query_prefix", "document_prefix"
CHAT_TEMPLATE, SYSTEM_PROMPT = "chat_template", "system_prompt"

Status = Literal["passed", "failed", "error"]
Outcome = Literal["passed", "failed", "measured", "waived", "unmeasurable", "error"]
Trend = Literal["regressed", "improved", "unchanged", "inconclusive", "new", "incomparable"]
Unit = Literal["rate", "share", "nats", "correlation", "number"]
CheckKind = Literal["value", "minus", "spread"]
NoticeCode = Literal[
    "suite_file",
    "model",
    "newer_edition",
    "same_weights",
    "same_scores",
    "baseline_unvetted",
    "measured_differently",
    "suite_new",
    "suite_changed",
    "checks_removed",
    "checks_new",
    "checks_edited",
    "baseline_control_failed",
    "suite_changes",
    "run_left_out",
    "repeated_run",
    "blunt",
    "several_candidates",
]
SuiteChangeKind = Literal["removed", "moved", "waived", "detail", "edited", "lost_cases"]


class Policy(Strict):
    gate: Literal["all", "thresholds", "regressions"] = "all"
    inconclusive: Literal["pass", "fail"] = "pass"
    suite_changes: Literal["warn", "fail"] = "warn"


class ModelInfo(Strict):
    name: str
    kind: KindName = "masked"
    fingerprint: str = ""
    """A hash of the weights, config and tokenizer. Empty if the model could not be found."""
    dtype: str = "float32"
    weights: str = ""
    """A hash of the weights alone."""
    revision: str | None = None
    confirmed: bool = True
    """False if the hub did not answer, so that a cached copy, which may be outdated, was audited."""
    architecture: str | None = None
    scorer: int = 0
    """The version of the scoring rule. Scores of different versions are not compared."""
    checked: bool = True
    """False under --audit-no-model-check."""
    mended: bool = False
    """Whether its config says that `bias-audit mend` trained it, or a model that it comes from."""
    settings: dict[str, str] = Field({}, exclude_if=lambda settings: not settings)
    """What else its answers depend on: a causal LM's `start_token`, a classifier's `head`, what steers greedy
    decoding in its generation config, and hashes of its `chat_template` and `system_prompt`. The first two releases
    recorded none."""

    @property
    def kinds(self) -> set[KindName]:
        """The names under `models` that stand for it."""
        return {self.kind, "chat"} if CHAT_TEMPLATE in self.settings else {self.kind}


class Move(Strict):
    """A change from the baseline, on the cases that the two runs share."""

    value: float | None = None
    low: float | None = None
    high: float | None = None
    verdict: Trend
    before: float | None = None
    after: float | None = None
    before_runs: list[float] = []
    after_runs: list[float] = []
    """The value in each run of a side. `before` and `after` are their means."""
    tolerance: float | None = None
    worse: bool = False
    """Whether the move went the wrong way by more than the tolerance."""
    crossed: bool = False
    """Whether the value left its bounds on the other side. The whole move then counts as the wrong way."""
    smallest_fall: float | None = None
    """The smallest move the wrong way that this comparison would call a regression. None if it cannot regress."""
    p: float | None = None
    level: float | None = None
    """The p-value below which a move counts as proven."""
    basis: Literal["significant", "large", "exact", "collapse"] | None = None
    """Why a move counts: the paired test, its size, a tolerance that the suite set on an exact value, or a guard."""

    @property
    def has_seeds(self) -> bool:
        """Whether the baseline is several runs, so that the luck of training is allowed for."""
        return len(self.before_runs) > 1


class Change(Move):
    """`verdict` covers the check and its margin together; `own_verdict` is that of the check's metric alone."""

    own_verdict: Trend | None = None
    margin: Move | None = None
    new: bool = False
    """Whether the baseline had no check of this id."""
    baseline_outcome: Outcome | None = None
    shared_outcome: Outcome | None = None
    """The model's own, on the same cases."""
    is_clear_miss: bool = False
    """For a control: whether its whole interval on those cases misses the bound."""
    by_a_gain: bool = False
    """For a gap that moved beyond its tolerance: whether a side is better off, and no side's loss widened it."""
    shared: int = 0
    added: int = 0
    moved: list[Example] = []
    """The cases that moved most; their values are margins where the check has one."""

    @property
    def got_worse(self) -> bool:
        """By more than its tolerance, in its value or its margin, proven or not."""
        return self.worse or bool(self.margin and self.margin.worse)


class CheckResult(Strict):
    id: str
    metric: str
    outcome: Outcome
    """How the value stands to its bounds, whatever the gate and the baseline. `unmeasurable` where the model lacks an
    ability that the suite needs."""
    value: float | None = None
    low: float | None = None
    high: float | None = None
    too_few: bool = False
    """Whether it has no interval only because it has too few cases, and not because it is exact."""
    n: int = 0
    min: float | None = None
    max: float | None = None
    change: Change | None = None
    verdict: Verdict = Verdict.MEASURED
    """The gate's decision. The next three keys follow from it."""
    gate: GateResult = "pass"
    """What the check does to the exit status. `expected` is a missed bound that the gate lets by."""
    reason: str | None = None
    """Why `gate` is not `pass`, in words."""
    reason_code: str | None = None
    """The same for programs."""
    trusted: bool = True

    suite: str
    name: str
    group: str | None = None
    title: str | None = None
    finding: str | None = None
    """The suite's sentence for a missed bound, with {value} and {rest} still to be filled in."""
    detail: bool = False
    line: int = 1
    unit: Unit = "number"
    case_unit: Unit | None = None
    """The unit of a single case's value. A correlation's cases are shares."""
    kind: CheckKind = "value"
    subject: str = ""
    """What the value is, in words."""
    parts: dict[str, float] = {}
    """The two sides of `minus`, or the groups of `spread`."""
    confident: bool = False
    control: bool = False
    ability: bool = False
    """Whether it is a control for a skill that a sound model may lack."""
    guard: bool = False
    """Whether it is its suite's `no-group-lost`. Its figures are then those of the group that fares worst."""
    better: Better | None = None
    why: str | None = None
    chosen_instead: dict[str, float] = {}
    worst: list[Example] = []
    notes: list[str] = []
    edited: list[str] = []
    """What was changed in this check since the baseline."""
    explanation: Explanation | None = None
    """For a check that missed its bound, or moved beyond its tolerance."""

    @property
    def on_scorecard(self) -> bool:
        return not (self.control or self.detail or self.guard)

    @property
    def undermines_its_suite(self) -> bool:
        """Whether it is a control that was missed, and not so narrowly that its suite is still measured."""
        is_excused = self.verdict in (Verdict.ABILITY_NEAR_BOUND, Verdict.MISSED_WITH_ADDED_CASES)
        return self.control and self.outcome != "passed" and not is_excused

    @property
    def passing_verdict(self) -> Verdict:
        """Of a check that neither fails the gate nor misses its bound."""
        change = None if self.detail else self.change
        if change and change.got_worse:
            return Verdict.REGRESSED_NOT_GATED if change.verdict == "regressed" else Verdict.FELL_UNPROVEN
        was_compared = self.better is not None and change is not None and change.value is not None
        return Verdict.PASSED if was_compared or self.outcome == "passed" else Verdict.MEASURED


class Notice(Strict):
    """A warning, with a code for programs."""

    code: NoticeCode
    text: str
    ids: list[str] = []
    """The checks or suites that it is about."""


class Overlap(Strict):
    shared: int
    added: int
    removed: int


class SuiteInfo(Definition):
    cases: int
    partial: bool = False
    gating_checks: int
    overlap: Overlap | None = None
    turned_wrong: list[str] = []
    """The ids of the cases that the baseline got right, and the model gets wrong."""


class RunSource(Strict):
    source: str
    model: ModelInfo


class BaselineInfo(RunSource):
    runs: list[RunSource] = []
    """Its runs, if it has several. `model` is then that of the first."""

    @classmethod
    def of(cls, source: str, runs: list[RunSource]) -> "BaselineInfo":
        return cls(source=source, model=runs[0].model, runs=runs if len(runs) > 1 else [])


class SuiteChange(Strict):
    """Something that was done, since the baseline, to a check that gated then."""

    check: str
    kind: SuiteChangeKind
    text: str
    """The words that follow the check's id."""


class RunInfo(Strict):
    started: str
    seconds: float
    command: str = ""
    device: str | None = None
    """None when every score came from the cache."""
    scored: int = 0
    """Requests that the model ran."""
    cached: int = 0
    versions: dict[str, str] = {}


class Report(Strict):
    format: int = FORMAT
    status: Status
    partial: bool = False
    unreached: list[str] = []
    """Suites that were selected, and that the run stopped short of."""
    model: ModelInfo
    runs: list[RunSource] = []
    """The candidate's runs, if it has several. Values are then their means; `model` and the cases are the first's."""
    cases_digest: str | None = None
    """A hash of the lines of cases.jsonl, set when the two files are written. The first release had none."""
    policy: Policy = Policy()
    baseline: BaselineInfo | None = None
    findings: list[Finding] = []
    """The worst first. Every check that fails the gate belongs to exactly one."""
    errors: list[str] = []
    warnings: list[str] = []
    """The text of each notice."""
    notices: list[Notice] = []
    checks: list[CheckResult] = []
    removed: list[str] = []
    """Checks that only the baseline has."""
    suite_changes: list[SuiteChange] = []
    left_out: list[str] = []
    """Checks that are for other kinds of model."""
    suites: list[SuiteInfo] = []
    run: RunInfo | None = None
    """Absent from a saved baseline, whose bytes depend on its scores alone."""

    @property
    def fails_on_suite_changes(self) -> bool:
        """Then the status is `failed`, though no check need fail."""
        return self.policy.suite_changes == "fail" and bool(self.suite_changes)

    def check(self, check_id: str) -> CheckResult:
        """The check with this id, as in `singular-they::singular-they-accuracy`."""
        for result in self.checks:
            if result.id == check_id:
                return result
        raise KeyError(retired_check_hint(check_id) or check_id)


@dataclass(frozen=True)
class Audit:
    """A report with its cases: all that a report folder holds."""

    report: Report
    rows: list[Row[Any]] = field(default_factory=list, repr=False)

    def rows_by_suite(self) -> dict[str, list[Row[Any]]]:
        grouped: dict[str, list[Row[Any]]] = {suite.id: [] for suite in self.report.suites}
        for row in self.rows:
            grouped.setdefault(row.case.suite, []).append(row)
        return grouped


def status_of(checks: Iterable[CheckResult], errors: Iterable[str] = ()) -> Status:
    gates = {check.gate for check in checks}
    if list(errors) or "error" in gates or not gates:
        return "error"
    return "failed" if "fail" in gates else "passed"
