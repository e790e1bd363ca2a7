"""What a baseline gives the gate, whether it is a saved report, a model that is scored in this run, or several."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from audit.checks.check import Check, Rows
from audit.checks.suite import Suite
from audit.errors import ReportError, abbreviated
from audit.probes.classification.rows import Labels
from audit.record.results import BaselineInfo, Notice, SuiteChange


def unusable(source: str, cause: str) -> ReportError:
    remedy = (
        "To save a new one, audit the shipped model with today's suites, then run: bias-audit baseline save REPORT DIR"
    )
    return ReportError(f"the baseline {source} {cause}", remedy=remedy)


@dataclass(frozen=True)
class Reference:
    """A baseline's side of one suite."""

    info: BaselineInfo
    runs: Sequence[Rows]
    """For each of its runs: today's cases, with its measurement of each. A case that it lacks has no row."""
    check_ids: Collection[str]
    removed_cases: int = 0
    checks_by_suite: Mapping[str, dict[str, bool]] = field(default_factory=dict)
    """The ids of all the baseline's checks, and whether each gates, to notice a suite that is no longer run."""
    edits: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """By check: what was edited since the baseline, each with the words for that."""
    suite_changes: Sequence[SuiteChange] = ()
    notices: Sequence[Notice] = ()

    @property
    def rows(self) -> Rows:
        """Of the first run. All have the same cases."""
        return self.runs[0]

    def shared(self, check: Check) -> Check | None:
        """The check on the cases that both sides have measured."""
        measured, query, read = check.metric.measured, check.sides[0].query, check.cases
        cases = {at for at in read if all(at in rows and measured(rows[at], query) for rows in self.runs)}
        return check if cases == read else check.within(cases)

    def require_same_names(self, rows: Rows) -> None:
        for at in rows.keys() & self.rows.keys():
            now = rows[at].measurement
            if then := next((run[at].measurement for run in self.runs if run[at].measurement.names != now.names), None):
                if isinstance(now, Labels):
                    theirs, ours = (abbreviated(sorted(one.names)) for one in (then, now))
                    raise unusable(self.info.source, f"has the labels {theirs}, and the model has {ours}")
                raise unusable(self.info.source, f'or this run is damaged: one lacks a value of "{rows[at].case.text}"')

    def without(self, weights: Collection[str]) -> "Reference":
        """Less the runs that have these weights. Counted among the baseline's, a bad candidate would pass for luck."""
        kept = [at for at, run in enumerate(self.info.runs) if run.model.weights not in set(weights) - {""}]
        if len(kept) in (0, len(self.runs)):
            return self
        sources = abbreviated([run.source for at, run in enumerate(self.info.runs) if at not in kept])
        notice = Notice(code="run_left_out", text=f"the baseline is used without {sources}, which is being judged.")
        info = BaselineInfo.of(self.info.source, [self.info.runs[at] for at in kept])
        return replace(self, info=info, runs=[self.runs[at] for at in kept], notices=[*self.notices, notice])


class Baseline(Protocol):
    @property
    def info(self) -> BaselineInfo: ...

    @property
    def models(self) -> "Sequence[Baseline]":
        """Those of its runs that have yet to be scored: none, if it was saved."""

    def reference(self, suite: Suite, checks: Sequence[Check]) -> Reference:
        """Enough to compare these checks. Raises an AuditError if a regression in one could go unseen."""
