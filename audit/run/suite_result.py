"""One model's result on one suite. It travels from an xdist worker as JSON."""

from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator, ValidationInfo

from audit.probes.registry import read_row
from audit.record.fields import Strict
from audit.record.results import BaselineInfo, CheckResult, ModelInfo, Notice, SuiteChange, SuiteInfo
from audit.record.row import Row


def _read_back(row: Row[Any] | str, so_far: ValidationInfo) -> Row[Any]:
    return row if isinstance(row, Row) else read_row(row, {so_far.data["suite"].id: so_far.data["suite"]})


_RowAsLine = Annotated[Row[Any], PlainSerializer(Row.to_json), PlainValidator(_read_back)]


class Effort(Strict):
    """What it took to measure the rows."""

    device: str | None = None
    scored: int = 0
    cached: int = 0


class Comparison(Strict):
    """What a report needs to know of the baseline, beyond each check's change."""

    baseline: BaselineInfo
    checks_by_suite: dict[str, dict[str, bool]]
    """The baseline's checks, and whether each gates."""
    removed_checks: list[str]
    suite_changes: list[SuiteChange]
    """But for the checks that were removed."""
    same_scores: bool


class SuiteResult(Strict):
    model: ModelInfo
    error: str | None = None
    """Why the suite could not be audited. The rest is then empty."""
    suite: SuiteInfo | None = None
    checks: list[CheckResult] = []
    rows: list[_RowAsLine] = []
    notices: list[Notice] = []
    comparison: Comparison | None = None
    effort: Effort = Effort()


class Coverage(Strict):
    """How much of the suites a run asks of one model."""

    planned: list[str] = []
    """The suites that were selected, in order."""
    partial: bool = False
    """Whether the selection left out a whole suite, or may have."""
    collected: list[str] | None = None
    """The ids of all checks, selected or not. Without them, a partial run cannot tell that a suite has gone."""
    left_out: list[str] = []
    """The checks that are for other kinds of model."""


class Delivery(Strict):
    """A result on its way to the collector, which may be in another process and knows no suite."""

    model: str
    suite: str
    result: SuiteResult
    coverage: Coverage
