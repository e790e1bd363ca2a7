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
