"""One suite's side of a baseline, and whether it can be compared with today's suite."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from audit.errors import ReportError
from audit.gate import rules
from audit.gate.estimates import Estimator
from audit.gate.suite import Resolved
from audit.record.definition import CheckSpec
from audit.record.results import Audit, ModelInfo
from audit.record.row import Row
from audit.suite.selection import Check


def unusable(source: str, cause: str) -> ReportError:
    return ReportError(
        f"the baseline {source} {cause}. To save a new one, audit the shipped model with today's suites, then run: "
        "bias-audit baseline save REPORT DIR"
    )


@dataclass(frozen=True)
class Reference:
    """The baseline's measurements of today's cases, by index, and the checks that it knew."""

    source: str
    rows: dict[int, Row]
    removed_cases: int
    check_ids: Collection[str]
    specs: dict[str, CheckSpec]

    @classmethod
    def scored_now(cls, source: str, suite: Resolved, rows: dict[int, Row]) -> "Reference":
        return cls(source, rows, 0, {check.id for check in suite.checks}, suite.definition.checks)

    def shared(self, check: Check, estimator: Estimator) -> Check | None:
        """The check on the cases that both sides have measured."""
        metric, query = estimator.metric(check), estimator.query(check, check.sides[0])
        cases = {case for case in check.cases if case in self.rows and metric.measured(self.rows[case], query)}
        return check if cases == check.cases else check.within(cases)

    def require_same_values(self, rows: dict[int, Row]) -> None:
        for at in rows.keys() & self.rows.keys():
            if (rows[at].values or {}).keys() != (self.rows[at].values or {}).keys():
                raise unusable(self.source, f'or this run is damaged: one lacks a value of "{rows[at].text}"')

    def require_overlap(self, suite: Resolved, checks: Iterable[Check]) -> None:
        estimator = Estimator(suite.definition, suite.probe)
        for check in checks:
            gating = rules.direction(check.spec, estimator.metric(check)) is not None
            # A new check is excused, unless a suite that the baseline has was rewritten from end to end.
            known = check.id in self.check_ids or (self.removed_cases and not self.rows)
            if gating and known and self.shared(check, estimator) is None:
                raise unusable(self.source, f"shares no case with {check.id}, so a regression there would go unseen")


class SavedBaseline:
    def __init__(self, source: str, audit: Audit) -> None:
        self.source, self.report, self._rows = source, audit.report, audit.rows_by_suite()
        self._suites = {suite.id: suite for suite in audit.report.suites}
        if audit.report.status == "error":
            raise unusable(source, "is of a run that ended in an error")

    def require_comparable(self, dtype: str, scorer: int) -> None:
        model: ModelInfo = self.report.model
        if model.dtype != dtype:
            raise unusable(self.source, f"was scored in {model.dtype}, and this run uses {dtype}")
        if model.scorer != scorer:
            raise unusable(self.source, f"was made by version {model.scorer} of the scorer, and this is {scorer}")

    def reference(self, suite: Resolved, in_run: Collection[str]) -> Reference:
        """`in_run` holds the ids of all of this run's suites."""
        name = suite.definition.id
        saved = self._suites.get(name)
        if saved.partial if saved else self.report.partial:
            raise unusable(self.source, f'is of a partial run (-k, -x or --lf) that lacks some of "{name}"')
        if saved is None:
            self._require_truly_new(name, suite.rows, in_run)
            return Reference(self.source, {}, 0, (), {})
        old = {row.question: row for row in self._rows[name]}
        # Two templates can give one sentence and mask different words of it for a prior.
        own = {(row.question, row.template): row for row in self._rows[name]}
        rows = {}
        for index, row in enumerate(suite.rows):
            if (match := own.get((row.question, row.template)) or old.get(row.question)) is not None:
                if (match.scores or {}).keys() != (row.scores or {}).keys() or not (match.scores or match.values):
                    raise unusable(self.source, f'is damaged: the case "{row.text}" lacks scores')
                rows[index] = row.measured_as(match)
        today = {row.question for row in suite.rows}
        removed = sum(row.question not in today for row in self._rows[name])
        ids = {check.id for check in self.report.checks if check.suite == name}
        return Reference(self.source, rows, removed, ids, saved.checks)

    def _require_truly_new(self, name: str, rows: Sequence[Row], in_run: Collection[str]) -> None:
        """A new suite is judged on its bounds alone, so a wrong baseline or a renamed suite must not pass for one."""
        if not self._suites.keys() & set(in_run):
            raise unusable(self.source, f'shares no case with this run: it has no suite "{name}"')
        for gone in sorted(self._suites.keys() - set(in_run)):
            if any(_mostly_shared(rows, self._rows[gone], key) for key in ("template", "text")):
                raise unusable(
                    self.source,
                    f'shares no case with "{name}", which looks like its "{gone}" renamed (add "id: {gone}")',
                )


def _mostly_shared(one: Sequence[Row], other: Sequence[Row], key: str) -> bool:
    first, second = ({getattr(row, key) for row in rows} for rows in (one, other))
    return len(first & second) > min(len(first), len(second)) / 2
